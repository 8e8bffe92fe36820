// The command. It holds the whole output until it is ready, so Ctrl-C, which keeps its default action,
// stops it at once and leaves nothing half written.
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "commands.h"
#include "terminal.h"

namespace cli {
namespace {

int run(const Call& call) {
  return exit_status_of([&] {
    if (call.watch && !call.reply) watch(call);
    const bool at_terminal = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
    return call.words.empty() && !call.reply && at_terminal ? prompt(call) : deliver(answer(call), call);
  });
}

/// The usual stack holds the default nesting. If this one is too small, a thread gets a larger one.
int run_with_enough_stack(const Call& call) {
#ifdef __SANITIZE_ADDRESS__
  constexpr std::size_t kStackPerLevel = std::size_t{128} << 10U;
#else
  constexpr std::size_t kStackPerLevel = std::size_t{16} << 10U;
#endif
  const std::size_t needed = kStackPerLevel * static_cast<std::size_t>(std::max(call.options.limits.nesting,
                                                                                oddsmith::Limits().nesting));
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur >= needed) return run(call);
  std::pair<const Call*, int> job{&call, kLimit};
  pthread_attr_t attributes{};
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, needed);
  pthread_t thread{};
  const auto body = [](void* argument) -> void* {
    auto* its_job = static_cast<decltype(job)*>(argument);
    its_job->second = run(*its_job->first);
    return nullptr;
  };
  if (pthread_create(&thread, &attributes, body, &job) == 0) {
    pthread_join(thread, nullptr);
  } else {
    write_error("error: there is not enough memory for this --max-nesting\n");
  }
  pthread_attr_destroy(&attributes);
  return job.second;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  return cli::exit_status_of([&] {
    cli::Call call = cli::parse_arguments({argv + 1, argv + argc});
    if (!call.output) cli::fit_terminal(call.options);
    return cli::run_with_enough_stack(call);
  });
}
