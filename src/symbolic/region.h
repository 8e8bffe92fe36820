// Sets of whole-number points, given by inequalities.
#pragma once

#include "symbolic/expression.h"

namespace odds::symbolic {

/// Where each of some polynomials is at least 0. Its tests err only towards "there may be such a point".
class Region {
 public:
  /// The part where `e >= 0`, or nothing if that is empty. Throws `Intractable` unless `e` is a polynomial in
  /// whole atoms.
  [[nodiscard]] std::optional<Region> where(const Expr& e) const;
  /// The same for `e < 0`.
  [[nodiscard]] std::optional<Region> unless(const Expr& e) const;
  [[nodiscard]] std::optional<Region> within(const Region& other) const;
  /// Whether `e >= 0` throughout.
  [[nodiscard]] bool implies(const Expr& e) const;
  /// The parts that lie outside the other, which do not overlap.
  [[nodiscard]] std::vector<Region> outside(const Region& other) const;

  /// With only the constraints that pass.
  [[nodiscard]] Region keeping(const std::function<bool(const Expr&)>& test) const;
  /// Without the constraints that follow from the others and from `given`.
  [[nodiscard]] Region beyond(const Region& given) const;
  /// With the atom replaced in each constraint, or nothing if that leaves no point.
  [[nodiscard]] std::optional<Region> at(const Expr& atom, const Expr& value) const;

  /// Each has coprime integer coefficients.
  [[nodiscard]] const std::set<Expr>& constraints() const { return constraints_; }
  friend auto operator<=>(const Region&, const Region&) = default;

 private:
  [[nodiscard]] bool admits(const Expr& constraint) const;

  std::set<Expr> constraints_;
};

/// A constraint, as it is held, that holds just where `e < 0`.
Expr opposite_of(const Expr& e);

}  // namespace odds::symbolic
