// Tables in floating point, with a running bound on their error.
//
// Nothing here subtracts, so every weight is right to within one factor that they all share, however tiny it
// is. Each operation adds its own roundings to that. Weights below 2^-depth are dropped, and counted apart.
#pragma once

#include <cmath>
#include <functional>

#include "algebra/real.h"
#include "dist/exact_table.h"

namespace odds {

struct Rough {
  /// The weight of certainty. It leaves room for a product of two weights above, and for deep tails below.
  static constexpr int kUnitBits = 500;
  static constexpr Real kUnit = 0x1p500L;
  /// Past the least double, with room for all that is dropped. A narrow `Real` cannot go so far.
  static constexpr int kDeepest = std::numeric_limits<Real>::min_exponent < -2000 ? 1140 : 960;

  explicit Rough(int its_depth) : depth(its_depth), floor(std::ldexp(kUnit, -its_depth)) {}
  /// What the table lacks counts as dropped.
  Rough(const Table& from, int its_depth);
  static Rough certain(Outcome outcome, int depth) { return {Table::certain(outcome), depth}; }

  /// For a result that takes `count` rolls of a die as if nothing had been cut from it.
  void allow_for_cut(const Table& die, Outcome count);
  /// Brings the total back to the unit, which is exact, and drops what is below the floor.
  void trim();

  BasicTable<Real> table{{}, {}, kUnit};
  int depth;
  Real floor;  ///< The weight of 2^-depth.
  /// The true weights are those of the table, each times a factor between e^-error and e^error, plus others
  /// that come to at most `stray`.
  double error = 0;
  Real stray = 0;
};

/// Each weight is rounded down by its error bound, so the result is a cut, with a tolerance.
Table to_table(const Rough& x);
/// The weights as multiples of 2^-depth, after multiplying them by `factor`.
Table quantised(const Rough& x, Real factor = 1);

/// The result of an algorithm of table.h on these inputs, each of whose weights took at most `steps`
/// roundings.
Rough rough_result(BasicTable<Real> table, std::size_t steps, const Rough& a, const Rough* b = nullptr);

template <class Function>
Rough map_outcomes(const Rough& x, const Function& function) {
  return rough_result(map_outcomes(x.table, function), x.table.size(), x);
}

/// For a function that takes different pairs of outcomes to the same one no more often than `checked_add` or
/// `checked_multiply` does.
template <class Function>
Rough combine(const Rough& a, const Rough& b, const Function& function) {
  return rough_result(combine(a.table, b.table, function), a.table.size() + b.table.size(), a, &b);
}

Rough maximum(const Rough& a, const Rough& b);
/// Reached with the chance `weight / kUnit`, which is off by at most `error`.
Rough scaled(Rough x, Real weight, double error);
/// Parts of one roll, together.
Rough merged(const Rough& a, const Rough& b);
/// The same for `count` parts, which are made in order. There is at least one.
Rough merged(std::size_t count, const std::function<Rough(std::size_t)>& part);

/// How many of `n` tries succeed, when the odds are `yes` to `no`.
Rough binomial_roll(Outcome n, const Integer& yes, const Integer& no, int depth);
/// How many of `n` cards are among the `good` ones in a deck with `bad` others.
Rough hypergeometric_roll(Outcome n, Outcome good, Outcome bad, int depth);

}  // namespace odds
