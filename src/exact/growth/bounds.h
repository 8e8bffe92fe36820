// What is known of the size of a value, and how each primitive changes that.
#pragma once

#include <limits>

#include "exact/values/value.h"

namespace odds::exact::growth {

inline constexpr double kInfinite = std::numeric_limits<double>::infinity();

inline GrowthBound at_most(double size) {
  return {.scale = size};
}

struct Magnitude {
  /// Of a number's absolute value. For a pool it is of the sum over its dice, each taken as at least 1.
  GrowthBound size;
  GrowthBound dice = at_most(1);
  GrowthBound face;  ///< Of any one die of a pool, where that is bounded.
  /// Given the names, no way that it can be rolled has a chance under 1 in this many.
  double odds = 1;
  bool whole = false;
  std::optional<Value> constant;
};

Magnitude number_up_to(GrowthBound size, double odds = 1);
/// A number, a pool or a record, of which nothing else is known.
Magnitude any_up_to(GrowthBound size);
Magnitude either_of(const Magnitude& a, const Magnitude& b);
Magnitude copies(const Magnitude& count, const Magnitude& each);
GrowthBound largest_face(const Magnitude& pool);

// Each takes the magnitudes of the node's operands. Those that need the evaluator or a rule are not here.
Magnitude magnitude_of(const core::Arithmetic& chain, const std::vector<Magnitude>& operands);
Magnitude magnitude_of(core::Function function, const std::vector<Magnitude>& operands);
Magnitude magnitude_of(core::Query query, const Magnitude& about);
Magnitude magnitude_of(const core::Draw& draw, const Node& node, const std::vector<Magnitude>& operands);
Magnitude magnitude_of(const core::Transform& how, const std::vector<Magnitude>& operands);
Magnitude magnitude_of(const core::Measure& how, const Node& node, const std::vector<Magnitude>& operands);

}  // namespace odds::exact::growth
