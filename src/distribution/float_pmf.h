// Tables in floating point, with a running bound on their error.
//
// Nothing here subtracts, so every weight is right to within one factor that they all share, however tiny it
// is. Each operation adds its own roundings to that. Weights below 2^-depth are dropped, and counted apart.
#pragma once

#include <cmath>
#include <functional>

#include "algebra/real.h"
#include "distribution/exact_pmf.h"

namespace odds {

struct FloatPmf {
  /// The weight of certainty. It leaves room for a product of two weights above, and for deep tails below.
  static constexpr int kUnitBits = 500;
  static constexpr Real kUnit = 0x1p500L;
  /// Past the least double, with room for all that is dropped. A narrow `Real` cannot go so far.
  static constexpr int kDeepest = std::numeric_limits<Real>::min_exponent < -2000 ? 1140 : 960;

  explicit FloatPmf(int its_depth) : depth(its_depth), floor(std::ldexp(kUnit, -its_depth)) {}
  /// What the table lacks counts as dropped.
  FloatPmf(const Pmf& from, int its_depth);
  static FloatPmf certain(Outcome outcome, int depth) { return {Pmf::certain(outcome), depth}; }

  /// For a result that takes `count` rolls of a die as if it were complete.
  void allow_for_truncation(const Pmf& die, Outcome count);
  /// Brings the total back to the unit, which is exact, and drops what is below the floor.
  void trim();

  BasicPmf<Real> table{.total = kUnit};
  int depth;
  Real floor;  ///< The weight of 2^-depth.
  /// The true weights are those of the table, each times a factor between e^-error and e^error, plus others
  /// that come to at most `absolute_error`.
  double error = 0;
  Real absolute_error = 0;
};

/// Each weight is rounded down by its error bound, so the result is a truncated table, with a tolerance.
Pmf to_table(const FloatPmf& x);
/// The weights as multiples of 2^-depth, after multiplying them by `factor`.
Pmf quantised(const FloatPmf& x, Real factor = 1);

/// The result of an algorithm of pmf.h on these inputs, each of whose weights took at most `steps` roundings.
FloatPmf float_result(BasicPmf<Real> table, std::size_t steps, const FloatPmf& a,
                      const FloatPmf* b = nullptr);

template <class Function>
FloatPmf map_outcomes(const FloatPmf& x, const Function& function) {
  return float_result(map_outcomes(x.table, function), x.table.size(), x);
}

/// For a function that takes different pairs of outcomes to the same one no more often than `checked_add` or
/// `checked_multiply` does.
template <class Function>
FloatPmf combine(const FloatPmf& a, const FloatPmf& b, const Function& function) {
  return float_result(combine(a.table, b.table, function), a.table.size() + b.table.size(), a, &b);
}

FloatPmf maximum(const FloatPmf& a, const FloatPmf& b);
/// Reached with the chance `weight / kUnit`, which is off by at most `error`.
FloatPmf scaled(FloatPmf x, Real weight, double error);
/// Parts of one roll, together.
FloatPmf merged(const FloatPmf& a, const FloatPmf& b);
/// The same for `count` parts, which are made in order. There is at least one.
FloatPmf merged(std::size_t count, const std::function<FloatPmf(std::size_t)>& part);

/// How many of `n` tries succeed, when the odds are `yes` to `no`.
FloatPmf binomial_roll(Outcome n, const Integer& yes, const Integer& no, int depth);
/// A Poisson count with this mean, given that it is at most `most`.
FloatPmf poisson_roll(const Fraction& mean, Outcome most, int depth);
/// How many of `n` cards are among the `good` ones in a deck with `bad` others.
FloatPmf hypergeometric_roll(Outcome n, Outcome good, Outcome bad, int depth);

}  // namespace odds
