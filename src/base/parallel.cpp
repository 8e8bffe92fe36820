#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>
#include <vector>

#include "base/advice.h"
#include "base/budget.h"
#include "base/stack.h"
#include "base/system.h"

namespace odds {
namespace {

struct Team {
  const Budget* budget;
  const std::function<void(std::size_t)>& job;
  std::vector<std::exception_ptr> failures;
  std::atomic<std::size_t> next = 0;
  Demand largest = work_so_far().largest;
  bool names_flags = advice_names_flags;

  void work() {
    advice_names_flags = names_flags;
    for (std::size_t i = next++; i < failures.size(); i = next++) {
      try {
        const Budget part(budget, largest);
        job(i);
      } catch (...) {
        failures[i] = std::current_exception();
        next = failures.size();
      }
    }
  }
};

}  // namespace

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::optional<Budget> unlimited;
  if (Budget::current() == nullptr)
    unlimited.emplace(
        Limits{.seconds = WorkMeter::kEndless, .bytes = WorkMeter::kEndless, .size = WorkMeter::kEndless});
  Team team{Budget::current(), job, std::vector<std::exception_ptr>(count)};
  const Limits& limits = team.budget->limits();
  const std::size_t threads =
      std::min<std::size_t>(count, limits.threads > 0 ? limits.threads : usable_cores());

  const std::function<void()> help = [&] { team.work(); };
  std::vector<Join> helpers;
  helpers.reserve(threads);
  while (helpers.size() + 1 < threads) {
    Join helper = start_thread(stack_for(limits.nesting), help);
    if (!helper) break;
    helpers.push_back(std::move(helper));
  }
  team.work();
  for (const Join& join : helpers) join();
  for (const std::exception_ptr& failure : team.failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace odds
