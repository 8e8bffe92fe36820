// The distribution of a roll with integer outcomes, finite or unbounded.
//
// A Dist is a node of a lazy expression graph, and computes only what is asked of it: a mean needs no table,
// and one chance needs only the outcomes up to its threshold. It is exact wherever that is possible at a
// reasonable cost, and otherwise falls back to a table from which a known, tiny mass is missing, by
// truncation or rounding.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "algebra/interval.h"
#include "distribution/exact_pmf.h"
#include "distribution/growth_bound.h"

namespace odds {

/// No outcome lies outside these, though the ends themselves may be impossible. Nothing means unbounded.
struct Support {
  std::optional<Outcome> low;
  std::optional<Outcome> high;

  [[nodiscard]] bool finite() const { return low && high; }
};

Support operator+(const Support& a, const Support& b);
Support operator*(const Support& a, const Support& b);
/// The least bounds that hold both.
Support hull(const Support& a, const Support& b);

/// Nothing is known unless they are finite.
GrowthBound growth_within(const Support& bounds);

class DistNode;
struct FloatPmf;

class Dist {
 public:
  explicit Dist(Outcome certain = 0);
  explicit Dist(Pmf table);
  explicit Dist(std::shared_ptr<const DistNode> node);

  [[nodiscard]] const Support& bounds() const;
  /// False if it was made from a truncated roll. The bounds then cover only what is left.
  [[nodiscard]] bool is_complete() const;
  /// The outcome, if there is only one.
  [[nodiscard]] std::optional<Outcome> certain() const;

  /// Whether the ends of the bounds are known to be possible.
  [[nodiscard]] bool is_tight() const;
  /// About the length of its exact weights.
  [[nodiscard]] double bits() const;
  /// Whether it is known to be finite and symmetric about the middle of its bounds.
  [[nodiscard]] bool is_symmetric() const;
  /// The point that it is known to be symmetric about, even if it is unbounded.
  [[nodiscard]] std::optional<Fraction> centre() const;
  /// As far as its own structure shows.
  [[nodiscard]] GrowthBound growth() const;

  /// Every outcome. An unbounded roll is truncated at the current precision.
  [[nodiscard]] const Pmf& table() const;
  /// The roll clamped to `low..high`. Truncated only where no exact route exists, or that would be slow.
  [[nodiscard]] Pmf clamped(Outcome low, Outcome high) const;
  /// The table in floating point, without the chances below 2^-depth.
  [[nodiscard]] const FloatPmf& float_pmf(int depth) const;
  /// The exact table, truncated at 2^-depth if it is unbounded. Nothing if that would take long.
  [[nodiscard]] std::optional<Pmf> cheap_table(int depth) const;
  // These ask for the roll's growth if they must be taken from a truncated table, and give nothing if that is
  // not known.
  [[nodiscard]] std::optional<Interval> mean(const std::function<GrowthBound()>& growth = nullptr) const;
  [[nodiscard]] std::optional<Interval> variance(const std::function<GrowthBound()>& growth = nullptr) const;

  // These throw NoClosedForm instead of falling back.
  [[nodiscard]] const RationalFunction& closed_form() const;
  [[nodiscard]] const TwoSidedSeries& tails() const;
  [[nodiscard]] const Fraction& exact_mean() const;
  [[nodiscard]] const Fraction& exact_variance() const;

  /// One node is always the same distribution, so the address can key a cache.
  [[nodiscard]] const DistNode* node() const { return node_.get(); }

 private:
  /// The mean, or with the order 2 the variance.
  [[nodiscard]] std::optional<Interval> moment(int order, const std::function<GrowthBound()>& growth) const;

  std::shared_ptr<const DistNode> node_;
};

/// One branch of a mixture.
struct Branch {
  Fraction chance;
  Dist roll;
};

// Every operand is rolled separately, even when the same Dist is given twice.

Dist uniform(Outcome low, Outcome high);
/// The number of successes before the first failure. `success` is below 1.
Dist geometric(const Fraction& success);
/// The roll with this generating function, whose outcomes lie within `bounds`.
Dist from_closed_form(RationalFunction function, Support bounds);

/// A roll whose chances the user is to see. It is `x` itself, unless floating point is forced.
Dist as_asked(const Dist& x);
/// A function of a roll, with results within `bounds`. It gives all outcomes up to `low` one result, and
/// likewise those from `high` on.
Dist mapped(const Dist& x, Outcome low, Outcome high, std::function<Outcome(Outcome)> function,
            Support bounds);
/// `factor * x + offset`.
Dist affine(const Dist& x, Outcome factor, Outcome offset);
inline Dist operator-(const Dist& x) {
  return affine(x, -1, 0);
}
Dist operator+(const Dist& a, const Dist& b);
Dist operator*(const Dist& a, const Dist& b);
/// The sum of a rolled number of rolls. The count is never negative.
Dist sum_of(const Dist& count, const Dist& x);
/// If the chances add up to less than 1, the rest is missing mass.
Dist mix(std::vector<Branch> branches);

Dist maximum(const Dist& a, const Dist& b);
Dist minimum(const Dist& a, const Dist& b);
Dist abs(const Dist& x);
/// Rounds down. The divisor is not zero.
Dist floor_divide(const Dist& x, Outcome divisor);
/// Takes the sign of the divisor, which is not zero.
Dist floor_remainder(const Dist& x, Outcome divisor);

/// The chance that `x` reaches `start`, and by how much it then exceeds it. Nothing if it never does.
/// Throws `NoClosedForm` if that chance is not known exactly.
std::optional<Branch> beyond(const Dist& x, Outcome start);
/// For a roll that is bounded below, and each remainder modulo `step`: its chance, and `x / step` given it.
/// Throws `NoClosedForm`.
std::vector<std::optional<Branch>> residue_classes(const Dist& x, Outcome step);

}  // namespace odds
