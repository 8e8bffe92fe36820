// Weights in floating point: a lower and an upper bound, each rounded outwards at every step.
#pragma once

#include "markov/flow.h"

namespace odds {

/// On a number that is not negative.
struct Bounds {
  double low = 0;
  double high = 0;

  static Bounds of(const Fraction& number);
  [[nodiscard]] Interval to_interval() const { return {Fraction::of_double(low), Fraction::of_double(high)}; }
  /// Allows for three roundings, and for its own.
  [[nodiscard]] Bounds widened() const { return {low * (1 - 0x1.4p-51), high * (1 + 0x1.8p-51)}; }
  friend Bounds operator*(const Bounds& a, const Bounds& b) {
    return Bounds{a.low * b.low, a.high * b.high}.widened();
  }
};

/// Kahan's summation, whose error does not grow with the number of terms.
class BoundsSum {
 public:
  void add(const Bounds& term) {
    add_to(sum_.low, carry_.low, term.low);
    add_to(sum_.high, carry_.high, term.high);
  }
  [[nodiscard]] Bounds value() const { return sum_.widened(); }

 private:
  static void add_to(double& sum, double& carry, double term) {
    const double corrected = term - carry;
    const double next = sum + corrected;
    carry = (next - sum) - corrected;
    sum = next;
  }

  Bounds sum_;
  Bounds carry_;
};

/// The ring of `Bounds` for a chain's flow. What it drops as negligible is counted in `lost`.
class BoundsRing {
 public:
  using Weight = Bounds;
  static constexpr double kWork = 2;
  /// A product of two weights of this size is still a normal double.
  static constexpr int kDeepest = 900;

  /// Weights below 2^-depth are dropped. Iteration goes on until 2^-`iterated_depth` of the weight that
  /// entered a component is left.
  BoundsRing(const Chain& chain, int depth, int iterated_depth);

  static Weight one() { return {.low = 1, .high = 1}; }
  static void add_product(Weight& sum, const Weight& a, const Weight& b) {
    sum = Bounds{sum.low + a.low * b.low, sum.high + a.high * b.high}.widened();
  }
  static void tidy(Weight& /*weight*/) {}
  bool keeps(const Weight& weight) {
    if (weight.high < floor_) lost_ += weight.high;
    return weight.high >= floor_;
  }
  static Weight star(const Weight& loop);
  void solve(const Links& links, std::span<Weight> flow);

  void lose(double weight) { lost_ += weight; }
  /// At least all that was dropped, or that underflowed.
  [[nodiscard]] double lost() const { return 1.001 * lost_ + 0x1p-1000; }

  std::vector<Weight> steps;

 private:
  double floor_;
  double residue_;
  double lost_ = 0;
};

}  // namespace odds
