// A formula as it would be printed, and its test against exact values.
#pragma once

#include "formula/samples.h"

namespace odds::formula {

struct Case {
  symbolic::Region region;  ///< With only the constraints that the box does not imply.
  symbolic::Tree value;
  std::vector<Values> points;  ///< Some that lie in it, from the least.
};

class Candidate {
 public:
  /// With `joins`, a case is left out where its neighbour's expression serves. Throws `Intractable` if there
  /// are too many cases to read.
  Candidate(const symbolic::Piecewise& pieces, Box box, const std::set<std::int64_t>& landmarks, bool joins);

  /// Nothing if it has no value there.
  [[nodiscard]] std::optional<Fraction> at(const Values& values) const;
  /// Whether it has a value at each small point, and gives the evaluator's at some points of each case.
  [[nodiscard]] bool is_borne_out(Samples& samples) const;
  /// Whether it gives each value in its box that is known so far.
  [[nodiscard]] bool fits(const Samples& samples) const;
  [[nodiscard]] bool has_series() const { return has_series_; }

  [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }
  [[nodiscard]] std::size_t length() const;

 private:
  Box box_;
  std::vector<Case> cases_;
  bool has_series_ = false;
};

}  // namespace odds::formula
