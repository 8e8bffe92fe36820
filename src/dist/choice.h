// The choice between exact numbers and floating point, by cost.
//
// Large jobs announce their work before they start, so a hopeless way is dropped at once. Work is counted
// rather than timed, so the choice is the same on every run and every machine.
#pragma once

#include <algorithm>

#include "base/budget.h"
#include "base/precision.h"

namespace odds {

/// Numbers that are shorter than this are about as fast as floating point.
inline constexpr double kShortBits = 128;

/// The depth to which floating point keeps the tails of a roll.
int rough_depth(bool finite);

/// Calls `exact` if that is cheap, and otherwise `rough` unless that turns out to be dearer still. `patience`
/// multiplies what counts as cheap.
template <class Exact, class Rounded>
void exact_or_rough(const Exact& exact, const Rounded& rough, double patience = 1) {
  constexpr double kRoughTrial = 3e9;
  constexpr double kLongestExact = 2e10;
  if (Trial::is_exact() || Precision::settings().arithmetic == Arithmetic::exact) return exact();
  const auto rounded = [&] {
    rough();
    Precision::note_rounding();
  };
  double needed = 0;
  try {
    const Trial trial(patience * Precision::settings().patience, true);
    return exact();
  } catch (const TooCostly& costly) {
    needed = costly.work;
  }
  if (needed > kLongestExact) return rounded();
  try {
    const Trial trial(std::max(kRoughTrial, 2 * needed), false);
    return rounded();
  } catch (const TooCostly&) {  // NOLINT(bugprone-empty-catch): long tails can favour the exact way after all
  }
  try {
    const Trial trial(kLongestExact, true);
    return exact();
  } catch (const TooCostly&) {
    rounded();
  }
}

}  // namespace odds
