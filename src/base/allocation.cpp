#include "base/allocation.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>
#include <utility>

#include "base/budget.h"

namespace odds {
namespace {

constexpr double kPollsPerLimit = 256;
constexpr double kLeastStep = 64 * 1024;
constexpr double kMostStep = 2 * 1024 * 1024;

constinit thread_local bool unmetered = false;
std::atomic<double> claimed = 0;

void claim_bytes(double bytes) {
  for (double old = claimed; !claimed.compare_exchange_weak(old, old + bytes);) continue;
}

}  // namespace

double claimed_bytes() {
  return claimed;
}

const Budget* budget_for_allocations() {
  // Whatever allocates while the stack unwinds must not throw.
  return unmetered || std::uncaught_exceptions() > 0 ? nullptr : Budget::current();
}

void restart_allocation_count(double limit) {
  bytes_before_poll = static_cast<std::int64_t>(std::clamp(limit / kPollsPerLimit, kLeastStep, kMostStep));
}

void poll_allocations() {
  const Budget* budget = budget_for_allocations();
  restart_allocation_count(budget != nullptr ? budget->limits().bytes : 0);
  if (budget != nullptr) budget->poll();
}

Claim::Claim(double bytes, double work) : bytes_(std::floor(bytes)) {
  if (const Budget* budget = budget_for_allocations()) budget->poll(bytes, work);
  claim_bytes(bytes_);
}

Claim::~Claim() {
  claim_bytes(-bytes_);
}

void Claim::use(double bytes) {
  claim_bytes(-bytes);
  bytes_ -= bytes;
}

Unmetered::Unmetered() : outer_(std::exchange(unmetered, true)) {}

Unmetered::~Unmetered() {
  unmetered = outer_;
}

}  // namespace odds
