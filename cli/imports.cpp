#include "imports.h"

#include "system.h"
#include "terminal.h"

namespace cli {

std::shared_ptr<ImportedPaths> allow_imports(Call& call) {
  auto seen = std::make_shared<ImportedPaths>();
  call.options.import = [seen, limits = call.options.limits, encoding = call.encoding,
                         output = call.output](const std::string& path) {
    {
      const std::lock_guard lock(seen->mutex);
      seen->paths.insert(path);
    }
    const std::optional<FileFacts> facts = facts_of(path);
    if (facts && !facts->is_regular) refuse("cannot import " + path + ": it is not a file", "check the path");
    if (output && facts && facts == facts_of(*output))
      refuse("--output would overwrite " + path + ", which is imported", "choose another name");
    oddsmith::Source source = read_file(path == "-" ? "./-" : path, limits);
    source.encoding = encoding;
    return std::optional(source);
  };
  return seen;
}

}  // namespace cli
