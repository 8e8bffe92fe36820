// Compares the files' contents a few times a second. Unlike a notification from the system, that works for
// every editor's way of saving, and on any file system.
#include <chrono>
#include <utility>

#include "commands.h"
#include "imports.h"
#include "system.h"
#include "terminal.h"

namespace cli {
namespace {

using namespace std::chrono_literals;

/// Nothing while a file is missing, as it may be in the middle of a save.
std::optional<std::vector<std::string>> contents(const Call& call, const std::set<std::string>& imports) {
  std::vector<std::string> texts;
  try {
    for (auto path = call.words.begin() + 1; path != call.words.end(); ++path)
      texts.push_back(read_file(*path, call.options.limits).text);
  } catch (const oddsmith::Error&) {
    return std::nullopt;
  }
  // One that cannot be read is the program's mistake to report.
  for (const std::string& path : imports) {
    try {
      texts.push_back(call.options.import(path).value().text);
    } catch (const oddsmith::Error& error) {
      texts.emplace_back(error.what());
    }
  }
  return texts;
}

}  // namespace

void watch(Call call) {
  if (call.words.size() < 2 || call.words[0] != "run")
    refuse("--watch is for files", "write it like `oddsmith run combat.dice --watch`");
  for (auto path = call.words.begin() + 1; path != call.words.end(); ++path) {
    if (!facts_of(*path).value_or(FileFacts()).is_regular)
      refuse("cannot watch " + *path, "give the path of a file", *path);
  }
  const std::shared_ptr<ImportedPaths> seen = allow_imports(call);
  std::set<std::string> imports;
  for (std::optional<std::vector<std::string>> shown;; pause_for(150ms)) {
    const std::optional<std::vector<std::string>> now = contents(call, imports);
    if (!now || now == shown) continue;
    pause_for(30ms);
    if (contents(call, imports) != now) continue;
    std::optional<oddsmith::Report> report;
    std::exception_ptr failure;
    try {
      report = answer(call);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    // A file that is newly imported may have changed since it was read, so the run is made again.
    if (std::exchange(imports, seen->paths) != seen->paths) continue;
    if (!call.output) deliver({call.options.colour ? "\x1b[H\x1b[2J" : shown ? "\n" : "", {}}, call);
    shown = now;
    exit_status_of(call.errors_as_json, [&] {
      if (failure) std::rethrow_exception(failure);
      return deliver(report.value(), call);
    });
    write_error("Watching for changes; Ctrl-C stops.\n");
  }
}

}  // namespace cli
