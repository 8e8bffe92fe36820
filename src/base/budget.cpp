#include "base/budget.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <utility>

#include "base/advice.h"
#include "base/allocation.h"
#include "base/failure.h"
#include "base/system.h"

namespace odds {
namespace {

constexpr double kWorkPerPoll = 1e6;
constexpr double kWorkPerSecond = 1e9;
/// The work that a stored byte implies, since it is later copied, summed and printed.
constexpr double kWorkPerByte = 3;
constexpr double kMebibyte = 1024.0 * 1024;
/// About what the program and its libraries hold before any calculation. It counts towards the limit.
constexpr double kOwnBytes = 8 * kMebibyte;
/// A message never blames a table that is smaller than this.
constexpr double kBytesWorthNaming = 16 * 1024;
/// Freeing what a job holds is a part of its time. Many small blocks take this long, and it was never
/// measured at more than this share of the job.
constexpr double kSecondsToFreeAByte = 2e-3 / kMebibyte;
constexpr double kMostShareToFree = 0.3;
constexpr const char* kTooLarge = "its closed form is too large";
constexpr const char* kEntries = "entries in one table";
constexpr const char* kDigits = "digits in one number";

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string count_text(double count) {
  if (!std::isfinite(count)) return "over 1e308";
  return count < 1e15 ? fmt::format("{:.0f}", count) : fmt::format("{:.3g}", count);
}

/// Such as ", for 3000000 rows to print". Empty if nothing is to blame.
std::string blame(const Demand& demand) {
  if (demand.things == nullptr) return "";
  std::string text = fmt::format(", for {} {}", count_text(demand.count), demand.things);
  if (demand.things == kEntries && demand.bytes > 1000 * demand.count)
    text += fmt::format(", at {} KiB each", count_text(demand.bytes / demand.count / 1024));
  return text;
}

std::string smaller_or_raise(Option limit) {
  return "use fewer or smaller dice, or " + raise_limit(limit);
}

[[noreturn]] void out_of_memory(const Limits& limits, const Demand& demand) {
  limit_reached(fmt::format("this needs more than the memory limit of {:.0f} MiB{}", limits.bytes / kMebibyte,
                            blame(demand)),
                smaller_or_raise(Option::mebibytes));
}

[[noreturn]] void out_of_time(const Limits& limits, const Demand& demand) {
  limit_reached(fmt::format("this needs more than the time limit of {:g} s{}", limits.seconds, blame(demand)),
                smaller_or_raise(Option::seconds));
}

[[noreturn]] void out_of_work(const Limits& limits, const Demand& demand) {
  limit_reached(fmt::format("this needs more than the work limit of {:g}{}", limits.work / kWorkPerSecond,
                            blame(demand)),
                smaller_or_raise(Option::work));
}

[[noreturn]] void out_of_size(const Limits& limits, const Demand& demand, double entries) {
  const double most = std::floor(limits.size / std::round(entries / demand.count));
  const bool counts_singly = !std::isfinite(entries) || entries == demand.count;
  limit_reached(
      fmt::format("this needs {} {}, past the {}size limit of {:.0f}", count_text(demand.count),
                  demand.things, counts_singly ? "" : count_text(most) + " that fit the ", limits.size),
      smaller_or_raise(Option::size));
}

void announce(const Demand& demand, double entries, double work) {
  if (work_meter.spent + work > work_meter.closed_form_end) throw NoClosedForm(kTooLarge);
  const double in_all = work_meter.speculates_exactly ? std::max(work, kWorkPerByte * demand.bytes) : work;
  if (work_meter.spent + in_all > work_meter.speculative_end) throw TooCostly(in_all);
  if (work_meter.budget == nullptr) return;
  const Limits& limits = work_meter.budget->limits();
  const bool too_many = entries > limits.size;
  const bool too_big = demand.bytes > limits.bytes;
  if (!too_many && !too_big && work <= std::min(limits.seconds * kWorkPerSecond, limits.work)) {
    if (demand.bytes > std::max(work_meter.largest.bytes, kBytesWorthNaming)) work_meter.largest = demand;
    return;
  }
  if (work_meter.optional) throw NoClosedForm(kTooLarge);
  if (work_meter.speculative_end != WorkMeter::kEndless) throw TooCostly(WorkMeter::kEndless);
  if (too_many) out_of_size(limits, demand, entries);
  if (too_big) out_of_memory(limits, demand);
  if (work > limits.work) out_of_work(limits, demand);
  out_of_time(limits, demand.count > 0 ? demand : work_meter.largest);
}

double bytes_for(double entries, double bits_each) {
  // A number past one word lives on the heap, behind two headers.
  return entries * (bits_each > 62 ? bits_each / 8 + 48 : 16);
}

}  // namespace

Budget::Budget(const Limits& limits) : limits_(limits), outer_(std::exchange(work_meter, {this})) {
  const Budget* outer = outer_.budget;
  const double held = resident_bytes();
  held_at_start_ = outer != nullptr ? outer->held_at_start_ : held;
  ceiling_ = held - std::min({held, kOwnBytes, limits.bytes / 2}) + limits.bytes;
  if (outer != nullptr) ceiling_ = std::min(ceiling_, outer->ceiling_);
  deadline_ =
      std::min(seconds_now() + limits.seconds, outer != nullptr ? outer->deadline_ : WorkMeter::kEndless);
  restart_allocation_count(limits.bytes);
}

Budget::Budget(const Budget* whole, const Demand& largest)
    : limits_(whole->limits_),
      outer_(std::exchange(work_meter, {this})),
      deadline_(whole->deadline_),
      held_at_start_(whole->held_at_start_),
      ceiling_(whole->ceiling_) {
  limits_.threads = 1;
  limits_.states = nullptr;
  work_meter.largest = largest;
}

Budget::~Budget() {
  work_meter = outer_;
}

const Budget* Budget::current() {
  return work_meter.budget;
}

void Budget::poll(double bytes, double work) const {
  if (limits_.cancel != nullptr && limits_.cancel->load()) {
    throw Failure(Failure::Kind::cancelled, "the calculation was cancelled", "");
  }
  double held = resident_bytes();
  const double to_free =
      std::clamp((held - held_at_start_) * kSecondsToFreeAByte, 0.0, kMostShareToFree * limits_.seconds);
  if (seconds_now() + work / kWorkPerSecond + to_free > deadline_) out_of_time(limits_, work_meter.largest);
  const auto fits = [&] { return held + claimed_bytes() + bytes <= ceiling_; };
  if (fits()) return;
  return_free_memory();
  held = resident_bytes();
  if (!fits()) out_of_memory(limits_, work_meter.largest);
}

void check_limits(double work) {
  if (work_meter.spent > work_meter.closed_form_end) throw NoClosedForm(kTooLarge);
  if (work_meter.spent > work_meter.speculative_end) throw TooCostly(work);
  if (work_meter.spent > work_meter.next_poll) {
    if (work_meter.budget != nullptr && work_meter.spent > work_meter.budget->limits().work)
      out_of_work(work_meter.budget->limits(), work_meter.largest);
    poll_limits();
    work_meter.next_poll = work_meter.spent + kWorkPerPoll;
  }
  work_meter.next_check =
      std::min({work_meter.next_poll, work_meter.closed_form_end, work_meter.speculative_end});
}

void poll_limits() {
  if (work_meter.budget != nullptr) work_meter.budget->poll();
}

void reserve(double entries, double bits_each, double work) {
  announce({entries, kEntries, bytes_for(entries, bits_each)}, entries, work);
}

void reserve(const Things& things, double count, double bits_each, double work) {
  const double entries = things.entries_each * count;
  announce({count, things.name, bytes_for(entries, bits_each)}, entries, work);
}

void reserve_number(double bits, double work) {
  // Scratch space takes about eight times the number's own.
  announce({bits * std::log10(2.0), kDigits, bytes_for(1, 8 * bits)}, 1, work);
}

void report_states(std::size_t found, std::size_t solved) {
  const auto* tell = work_meter.budget != nullptr ? work_meter.budget->limits().states : nullptr;
  if (tell == nullptr || !*tell) return;
  const Unmetered callers_own;
  (*tell)(found, solved);
}

void retain(double bytes) {
  work_meter.retained += bytes;
}

ClosedFormBudget::ClosedFormBudget(double work)
    : outer_end_(work_meter.closed_form_end), outer_optional_(work_meter.optional) {
  work_meter.closed_form_end = std::min(outer_end_, work_meter.spent + work);
  work_meter.optional = true;
  work_meter.next_check = 0;
}

ClosedFormBudget::~ClosedFormBudget() {
  work_meter.closed_form_end = outer_end_;
  work_meter.optional = outer_optional_;
}

SpeculativeBudget::SpeculativeBudget(double work, bool exact)
    : outer_end_(work_meter.speculative_end), outer_exact_(work_meter.speculates_exactly) {
  work_meter.speculative_end = std::min(outer_end_, work_meter.spent + work);
  work_meter.speculates_exactly = exact;
  work_meter.next_check = 0;
}

SpeculativeBudget::~SpeculativeBudget() {
  work_meter.speculative_end = outer_end_;
  work_meter.speculates_exactly = outer_exact_;
}

SpeculativeBudget::Pause::Pause() {
  if (std::exchange(work_meter.speculates_exactly, false))
    left_ = std::exchange(work_meter.speculative_end, WorkMeter::kEndless) - work_meter.spent;
}

SpeculativeBudget::Pause::~Pause() {
  if (!left_) return;
  work_meter.speculative_end = work_meter.spent + *left_;
  work_meter.speculates_exactly = true;
  work_meter.next_check = 0;
}

std::int64_t Budget::nesting() const {
  return depth_ / DepthGuard::kLevel;
}

DepthGuard::DepthGuard(int steps) : steps_(steps) {
  Budget* budget = work_meter.budget;
  if (budget == nullptr) return;
  if (budget->depth_ > std::int64_t{kLevel} * budget->limits_.nesting) {
    limit_reached(fmt::format("this is nested more than {} levels deep", budget->limits_.nesting),
                  "flatten it, or " + raise_limit(Option::nesting));
  }
  budget->depth_ += steps_;
}

DepthGuard::~DepthGuard() {
  if (work_meter.budget != nullptr) work_meter.budget->depth_ -= steps_;
}

}  // namespace odds
