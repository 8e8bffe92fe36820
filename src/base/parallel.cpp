#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "base/budget.h"

namespace odds {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kStackPerLevel = std::size_t{128} << 10U;
#else
constexpr std::size_t kStackPerLevel = std::size_t{16} << 10U;
#endif

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
  return std::thread::hardware_concurrency();
}

struct Team {
  const Budget* budget;
  const std::function<void(std::size_t)>& job;
  std::vector<std::exception_ptr> failures;
  std::atomic<std::size_t> next = 0;

  void work() {
    for (std::size_t i = next++; i < failures.size(); i = next++) {
      try {
        const Budget part(budget);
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
    unlimited.emplace(Limits{Ledger::kEndless, Ledger::kEndless, Ledger::kEndless});
  Team team{Budget::current(), job, std::vector<std::exception_ptr>(count)};
  const Limits& limits = team.budget->limits();
  const std::size_t threads =
      std::min<std::size_t>(count, limits.threads > 0 ? limits.threads : usable_cores());

  // std::thread cannot be given a stack that holds the deepest nesting.
  std::vector<pthread_t> helpers;
  helpers.reserve(threads);
  pthread_attr_t attributes{};
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackPerLevel * std::max(limits.nesting, Limits().nesting));
  const auto body = [](void* its_team) -> void* {
    static_cast<Team*>(its_team)->work();
    return nullptr;
  };
  for (pthread_t thread{};
       helpers.size() + 1 < threads && pthread_create(&thread, &attributes, body, &team) == 0;) {
    helpers.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  team.work();
  for (const pthread_t helper : helpers) pthread_join(helper, nullptr);
  for (const std::exception_ptr& failure : team.failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace odds
