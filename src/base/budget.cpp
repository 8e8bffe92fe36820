#include "base/budget.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "base/advice.h"
#include "base/failure.h"
#include "base/memory.h"

namespace odds {
namespace {

constexpr double kWorkPerPoll = 1e6;
constexpr double kWorkPerSecond = 1e9;
/// What is stored goes on to be copied, summed and printed.
constexpr double kWorkPerByte = 3;
constexpr double kMebibyte = 1024.0 * 1024;
constexpr const char* kTooLarge = "its closed form is too large";

[[noreturn]] void out_of_memory(const Limits& limits) {
  limit_reached(fmt::format("this needs more than the memory limit of {:.0f} MiB", limits.bytes / kMebibyte),
                "use fewer or smaller dice, or " + raise_limit(Option::mebibytes));
}

[[noreturn]] void out_of_time(const Limits& limits) {
  limit_reached(fmt::format("this needs more than the time limit of {:g} s", limits.seconds),
                "use fewer or smaller dice, or " + raise_limit(Option::seconds));
}

}  // namespace

Budget::Budget(const Limits& limits)
    : limits_(limits), outer_(std::exchange(ledger, {this})), resident_at_start_(resident_bytes()) {}

Budget::Budget(const Budget* whole)
    : limits_(whole->limits_),
      outer_(std::exchange(ledger, {this})),
      start_(whole->start_),
      resident_at_start_(whole->resident_at_start_) {
  limits_.threads = 1;
}

Budget::~Budget() {
  ledger = outer_;
}

const Budget* Budget::current() {
  return ledger.budget;
}

void Budget::poll() const {
  if (limits_.cancel != nullptr && limits_.cancel->load()) {
    throw Failure(Failure::Kind::cancelled, "the calculation was cancelled", "");
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  if (elapsed.count() > limits_.seconds) out_of_time(limits_);
  if (resident_bytes() - resident_at_start_ > limits_.bytes) out_of_memory(limits_);
}

void check_limits(double work) {
  if (ledger.spent > ledger.allowance_end) throw NoClosedForm(kTooLarge);
  if (ledger.spent > ledger.trial_end) throw TooCostly(work);
  if (ledger.spent > ledger.next_poll) {
    if (ledger.budget != nullptr) ledger.budget->poll();
    ledger.next_poll = ledger.spent + kWorkPerPoll;
  }
  ledger.next_check = std::min({ledger.next_poll, ledger.allowance_end, ledger.trial_end});
}

void reserve(double entries, double bits_each, double work) {
  if (ledger.spent + work > ledger.allowance_end) throw NoClosedForm(kTooLarge);
  // A number past one word lives on the heap, behind two headers.
  const double bytes = entries * (bits_each > 62 ? bits_each / 8 + 48 : 16);
  const double in_all = ledger.exact_trial ? std::max(work, kWorkPerByte * bytes) : work;
  if (ledger.spent + in_all > ledger.trial_end) throw TooCostly(in_all);
  if (ledger.budget == nullptr) return;
  const Limits& limits = ledger.budget->limits();
  const bool too_many = entries > limits.size;
  const bool too_big = bytes > limits.bytes;
  if (!too_many && !too_big && work <= limits.seconds * kWorkPerSecond) return;
  if (ledger.optional) throw NoClosedForm(kTooLarge);
  if (ledger.trial_end != Ledger::kEndless) throw TooCostly(Ledger::kEndless);
  if (too_many) {
    limit_reached(fmt::format("this needs a table of {:.3g} entries, past the size limit of {:.0f}", entries,
                              limits.size),
                  "use fewer or smaller dice, or " + raise_limit(Option::size));
  }
  if (too_big) out_of_memory(limits);
  out_of_time(limits);
}

void retain(double bytes) {
  ledger.retained += bytes;
}

Allowance::Allowance(double work) : outer_end_(ledger.allowance_end), outer_optional_(ledger.optional) {
  ledger.allowance_end = std::min(outer_end_, ledger.spent + work);
  ledger.optional = true;
  ledger.next_check = 0;
}

Allowance::~Allowance() {
  ledger.allowance_end = outer_end_;
  ledger.optional = outer_optional_;
}

Trial::Trial(double work, bool exact) : outer_end_(ledger.trial_end), outer_exact_(ledger.exact_trial) {
  ledger.trial_end = std::min(outer_end_, ledger.spent + work);
  ledger.exact_trial = exact;
  ledger.next_check = 0;
}

Trial::~Trial() {
  ledger.trial_end = outer_end_;
  ledger.exact_trial = outer_exact_;
}

Trial::Pause::Pause() {
  if (std::exchange(ledger.exact_trial, false))
    left_ = std::exchange(ledger.trial_end, Ledger::kEndless) - ledger.spent;
}

Trial::Pause::~Pause() {
  if (!left_) return;
  ledger.trial_end = ledger.spent + *left_;
  ledger.exact_trial = true;
  ledger.next_check = 0;
}

Nested::Nested(int steps) : steps_(steps) {
  Budget* budget = ledger.budget;
  if (budget == nullptr) return;
  if (budget->depth_ > std::int64_t{kLevel} * budget->limits_.nesting) {
    limit_reached(fmt::format("this is nested more than {} levels deep", budget->limits_.nesting),
                  "flatten it, or " + raise_limit(Option::nesting));
  }
  budget->depth_ += steps_;
}

Nested::~Nested() {
  if (ledger.budget != nullptr) ledger.budget->depth_ -= steps_;
}

}  // namespace odds
