// A program and the files that it may import. A form feed starts each file, whose first line is its path.
#include <map>
#include <sstream>

#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::Input input(data, size);
  std::istringstream parts(input.text);
  std::getline(parts, input.text, '\f');
  std::map<std::string, std::string> files{{"main.dice", input.text}};
  for (std::string path; std::getline(parts, path);) std::getline(parts, files[path], '\f');
  input.options.limits.seconds = fuzz::kSecondsToRead;
  input.options.import = [&](const std::string& path) -> std::optional<oddsmith::Source> {
    if (!files.contains(path)) return std::nullopt;
    return oddsmith::Source{.text = files.at(path), .name = path};
  };
  input.check_program();
  return 0;
}
