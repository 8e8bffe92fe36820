#include "terminal.h"

#include <cstdlib>

#include "system.h"

namespace cli {
namespace {

void write_json(const oddsmith::Error& error, bool is_internal) {
  try {
    write_all(Stream::output, error_json(error, is_internal));
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the text and the exit status still tell
  }
}

}  // namespace

void write_error(const std::string& text) {
  write_all(Stream::error, text);
}

void fit_terminal(oddsmith::Options& options) {
  const std::optional<Terminal> terminal = terminal_at(Stream::output);
  options.colour =
      terminal && terminal->has_colour && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  if (terminal) options.width = terminal->columns;
  if (const long columns = std::strtol(environment("COLUMNS").c_str(), nullptr, 10); columns > 0)
    options.width = static_cast<std::size_t>(columns);
}

oddsmith::Source read_file(const std::string& path, const oddsmith::Limits& limits) {
  oddsmith::Source source{.name = path == "-" ? "" : with_slashes(path)};
  if (!read_all(path, limits.size, source.text)) {
    const std::string cause = last_error();
    refuse("cannot read " + path + ": " + cause, "check the path", source.name);
  }
  return source;
}

int deliver(const oddsmith::Report& report, const Call& call) {
  for (const std::string& warning : report.warnings) write_error("note: " + warning + "\n");
  if (call.output ? !write_file(*call.output, report.text) : !write_all(Stream::output, report.text)) {
    const std::string cause = last_error();
    refuse("cannot write " + call.output.value_or("the output") + ": " + cause, "check where it is going",
           call.output.value_or(""));
  }
  // It goes where it cannot spoil a table or a file.
  if (!report.explanation.empty()) write_error("\n" + report.explanation);
  return report.ok ? 0 : kNegative;
}

int exit_status_of(bool as_json, const std::function<int()>& work) {
  try {
    return work();
  } catch (const oddsmith::Error& error) {
    write_error(error.what());
    if (as_json) write_json(error, false);
    return error.diagnostic().kind == oddsmith::Diagnostic::Kind::mistake ? kMistake : kLimit;
  } catch (const std::exception& fault) {
    const std::string cause =
        std::string("Oddsmith itself failed, which is a fault worth reporting: ") + fault.what();
    const oddsmith::Error error("error: " + cause + "\n", {.cause = cause});
    write_error(error.what());
    if (as_json) write_json(error, true);
    return kLimit;
  }
}

}  // namespace cli
