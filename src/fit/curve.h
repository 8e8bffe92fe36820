// Distributions in doubles, which are enough to rank candidates. The distances that are shown are then worked
// out again exactly.
#pragma once

#include "fit/target.h"

namespace odds::fit {

struct Curve {
  Outcome low = 0;
  std::vector<double> chances;  ///< Of `low` and on. Negligible ends are left out.

  [[nodiscard]] Outcome high() const { return low + std::ssize(chances) - 1; }
};

/// For a roll of whole numbers.
Curve curve_of(const query::Distribution& roll);

Curve operator+(const Curve& a, const Curve& b);
Curve operator-(Curve a);
Curve absolute(const Curve& a);
/// The higher of two rolls.
Curve higher_of(const Curve& a, const Curve& b);
/// Whether they are the same, apart from a constant.
bool have_same_shape(const Curve& a, const Curve& b);

/// How a roll is best set against the target.
struct Placing {
  double distance = 1;
  Outcome constant = 0;
  /// For a target with labels: the least roll of each but the first.
  std::vector<Outcome> thresholds;
  std::vector<double> chances;  ///< Of those labels.
};

class Scorer {
 public:
  explicit Scorer(const Target& target);

  /// With `may_shift`, it also finds the best constant to add. It may stop once the distance is sure to be
  /// more than `limit`.
  [[nodiscard]] Placing place(const Curve& curve, bool may_shift, double limit) const;

 private:
  [[nodiscard]] double distance_at(const std::vector<double>& below, Outcome low, double limit) const;
  [[nodiscard]] Placing with_thresholds(const std::vector<double>& below, Outcome low) const;

  const Target& target_;
  std::vector<double> chances_;  ///< Of the bins.
  double elsewhere_;
  /// The edge between bins that is nearest to the median, and the chance of less than it.
  Outcome middle_ = 0;
  double below_middle_ = 2;
};

}  // namespace odds::fit
