// A figure's exact values, from the evaluator.
#pragma once

#include "formula/derive.h"

namespace odds::formula {

class Samples {
 public:
  explicit Samples(const Problem& problem) : problem_(problem) {}

  /// Nothing if it would take more than this work. A mistake if the figure has no exact value there.
  std::optional<Fraction> at(const Values& values, double work);
  /// Every value that has been worked out.
  [[nodiscard]] const std::map<Values, Fraction>& known() const { return known_; }

 private:
  Fraction computed(const Values& values);

  const Problem& problem_;
  std::map<int, exact::Evaluator> evaluators_;  ///< By the level of precision.
  std::map<Values, Fraction> known_;
};

/// The sizes at which the figure might start to behave differently: its constants, and what its arithmetic
/// and its dice make of them. `min(n, 5 * 10)` looks like n up to 50.
std::set<std::int64_t> landmarks_of(const Problem& problem);

}  // namespace odds::formula
