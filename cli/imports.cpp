#include "imports.h"

#include <filesystem>

#include "terminal.h"

namespace cli {

std::shared_ptr<ImportedPaths> allow_imports(Call& call) {
  auto seen = std::make_shared<ImportedPaths>();
  call.options.import = [seen, limits = call.options.limits, encoding = call.encoding,
                         output = call.output](const std::string& path) {
    namespace fs = std::filesystem;
    {
      const std::lock_guard lock(seen->mutex);
      seen->paths.insert(path);
    }
    std::error_code ignored;
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))
      refuse("cannot import " + path + ": it is not a file", "check the path");
    if (output && fs::equivalent(path, *output, ignored))
      refuse("--output would overwrite " + path + ", which is imported", "choose another name");
    oddsmith::Source source = read_file(path == "-" ? "./-" : path, limits);
    source.encoding = encoding;
    return std::optional(source);
  };
  return seen;
}

}  // namespace cli
