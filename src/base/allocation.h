// Brings every allocation under the budget, so that code need not predict its own memory.
//
// The library is linked with `--wrap` for `operator new`, and FLINT and GMP report what they take. A large
// block is checked before it is taken. Small ones are added up, and the budget is polled after every so many
// bytes. On a thread with no budget, `operator new` does what it always would.
#pragma once

#include <cstddef>
#include <cstdint>

namespace odds {

class Budget;

/// The bytes that this thread may still take before it must call `poll_allocations`.
inline constinit thread_local std::int64_t bytes_before_poll = 0;

inline void count_allocation(std::size_t size) {
  constexpr std::int64_t kOverhead = 16;
  bytes_before_poll -= static_cast<std::int64_t>(size) + kOverhead;
}

/// Sets the bytes before the next poll, to suit a limit.
void restart_allocation_count(double limit);

/// The budget that may refuse an allocation here and now, or null.
const Budget* budget_for_allocations();

/// Throws if time or memory has run out, or the caller has cancelled.
void poll_allocations();

/// Memory that is about to be used, by a step that cannot stop half way. Other threads count it as taken.
class Claim {
 public:
  /// Throws unless the bytes, and the time for the work, are within what is left of the budget.
  explicit Claim(double bytes, double work = 0);
  ~Claim();
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  /// Some of the bytes are now resident.
  void use(double bytes);

 private:
  double bytes_;
};

/// What all claims hold that is not resident yet.
double claimed_bytes();

/// While one is alive, no limit stops an allocation on this thread. It is for the caller's own code.
class Unmetered {
 public:
  Unmetered();
  ~Unmetered();
  Unmetered(const Unmetered&) = delete;
  Unmetered& operator=(const Unmetered&) = delete;

 private:
  bool outer_;
};

}  // namespace odds
