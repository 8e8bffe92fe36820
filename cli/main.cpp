// The command. It holds the whole output until it is ready, so Ctrl-C, which keeps its default action,
// stops it at once and leaves nothing half written.
#include <cstdlib>

#include "commands.h"
#include "system.h"
#include "terminal.h"

namespace cli {
namespace {

int run(const Call& call) {
  if (call.watch && !call.reply) watch(call);
  if (call.words.empty() && !call.reply && terminal_at(Stream::input) && terminal_at(Stream::output))
    return prompt(call);
  return deliver(answer(call), call);
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  const std::vector<std::string> arguments = cli::start(argc, argv);
  const int status = cli::exit_status_of(cli::asks_for_json(arguments).value_or(false), [&] {
    cli::Call call = cli::parse_arguments(arguments);
    if (!call.output) cli::fit_terminal(call.options);
    return cli::run(call);
  });
#ifdef ODDSMITH_SANITIZED
  return status;  // Leaks are looked for after this.
#else
  std::_Exit(status);  // Nothing is buffered, and the system frees the memory more quickly.
#endif
}
