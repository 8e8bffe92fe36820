// Limits on time, memory, size and nesting for the calculation on this thread.
//
// Work is counted in units of about a nanosecond. Loops call `spend` as they go, and anything large calls
// `reserve` first, so that a hopeless job is refused before it starts and its message says what was too
// large. Allocations poll the limits too: see base/allocation.h.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <optional>

namespace odds {

struct Limits {
  double seconds = 30;
  double bytes = 2048.0 * 1024 * 1024;
  double size = 1e7;  ///< Entries in one table, polynomial or set of states.
  int nesting = 500;
  const std::atomic<bool>* cancel = nullptr;
  unsigned threads = 0;                                   ///< 0 for as many as there are cores.
  double work = std::numeric_limits<double>::infinity();  ///< For each job. Unlike time, it is repeatable.
  const std::function<void(std::size_t found, std::size_t solved)>* states =
      nullptr;  ///< See `report_states`.
};

class Budget;

/// What a refusal says was too large, such as 3000000 "rows to print".
struct Demand {
  double count = 0;
  const char* things = nullptr;
  double bytes = 0;
};

/// What one thread has spent, and may still spend.
struct WorkMeter {
  static constexpr double kEndless = std::numeric_limits<double>::infinity();

  Budget* budget = nullptr;
  double spent = 0;
  double next_check = 0;  ///< No limit can be passed before this much is spent.
  double next_poll = 0;
  double retained = 0;
  double closed_form_end = kEndless;
  double speculative_end = kEndless;
  bool optional = false;
  bool speculates_exactly = false;
  Demand largest;  ///< The largest so far, which the message names if a limit is passed.
};

/// Puts limits in force on this thread for its lifetime. Without one, nothing is limited.
class Budget {
 public:
  /// Within another, it ends no later than that one does, and counts the memory which that has used.
  explicit Budget(const Limits& limits);
  /// For a job that is a part of `whole`, perhaps on another thread. It has the same deadline and memory,
  /// counts its work from nothing, and starts no threads.
  Budget(const Budget* whole, const Demand& largest);
  ~Budget();
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  /// Null if there is none on this thread.
  static const Budget* current();
  [[nodiscard]] const Limits& limits() const { return limits_; }
  /// The levels of nesting that are open now.
  [[nodiscard]] std::int64_t nesting() const;

  /// Throws if the caller has cancelled, or if there is no room for this many more bytes or time for this
  /// work.
  void poll(double bytes = 0, double work = 0) const;

 private:
  friend class DepthGuard;

  Limits limits_;
  WorkMeter outer_;
  double deadline_ = 0;  ///< In seconds, on the steady clock.
  double held_at_start_ = 0;
  double ceiling_ = 0;  ///< The most bytes that the process may hold.
  std::int64_t depth_ = 0;
};

/// Only this file and its source may change it.
inline constinit thread_local WorkMeter work_meter;

void check_limits(double work);

/// Counts work done. Throws when time or memory has run out, or the caller has cancelled.
inline void spend(double work) {
  work_meter.spent += work;
  if (work_meter.spent > work_meter.next_check) check_limits(work);
}

/// Announces a job of `entries` numbers of `bits_each` bits that takes `work`. Throws if it cannot fit.
void reserve(double entries, double bits_each, double work = 0);

/// Things other than a table's entries, for a refusal to name.
struct Things {
  const char* name;         ///< In the plural, such as "cells in one grid".
  double entries_each = 1;  ///< What one counts as towards the size limit. 0 if they are not stored.
};

/// The same for `count` things, where each entry has `bits_each` bits.
void reserve(const Things& things, double count, double bits_each, double work = 0);

/// The same for one long number, with the scratch space to work on it.
void reserve_number(double bits, double work);

/// Throws as `spend` does, but counts no work.
void poll_limits();

/// For a loop of tiny steps that counts no work: calls `poll_limits` once in 65,536 calls.
class Poller {
 public:
  void operator()() {
    if (++steps_ == 0) poll_limits();
  }

 private:
  std::uint16_t steps_ = 0;
};

/// Tells the caller how far the states of a large Markov chain have got.
void report_states(std::size_t found, std::size_t solved);

/// Counts bytes that a cache has taken on.
void retain(double bytes);

/// The counts so far on this thread. Unlike clocks, they are the same on every run.
inline const WorkMeter& work_so_far() {
  return work_meter;
}

/// Marks an optional job. While one is alive, passing its work or a size limit throws `NoClosedForm`, so
/// the caller can take a cheaper route. It counts work, not time, so the choice is repeatable.
class ClosedFormBudget {
 public:
  explicit ClosedFormBudget(double work);
  ~ClosedFormBudget();
  ClosedFormBudget(const ClosedFormBudget&) = delete;
  ClosedFormBudget& operator=(const ClosedFormBudget&) = delete;

 private:
  double outer_end_;
  bool outer_optional_;
};

/// A `SpeculativeBudget` has run out. `work` is the least that it would have needed.
struct TooCostly : std::exception {
  explicit TooCostly(double needed) : work(needed) {}
  double work;
};

/// Tries one of two ways to do a job. While one is alive, passing its work or a size limit throws
/// `TooCostly`. That says nothing about what is possible, so unlike `NoClosedForm` it is never remembered.
class SpeculativeBudget {
 public:
  /// With `exact`, nothing switches to floating point while it is alive.
  SpeculativeBudget(double work, bool exact);
  ~SpeculativeBudget();
  SpeculativeBudget(const SpeculativeBudget&) = delete;
  SpeculativeBudget& operator=(const SpeculativeBudget&) = delete;

  static bool is_exact() { return work_so_far().speculates_exactly; }

  /// Suspends an exact speculation, for work that floating point would need too.
  class Pause {
   public:
    Pause();
    ~Pause();
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;

   private:
    std::optional<double> left_;
  };

 private:
  double outer_end_;
  bool outer_exact_;
};

/// Counts native recursion over the user's program.
class DepthGuard {
 public:
  /// One level of nesting, as a user sees it, can take this many steps to evaluate.
  static constexpr int kLevel = 4;

  explicit DepthGuard(int steps = kLevel);
  ~DepthGuard();
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;

 private:
  int steps_;
};

}  // namespace odds
