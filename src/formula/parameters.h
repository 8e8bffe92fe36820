// The names that a formula is in, as given with `--in`.
#pragma once

#include "symbolic/region.h"
#include "symbolic/tree.h"

namespace odds::formula {

struct Parameter {
  std::string name;
  std::int64_t low = 1;
  std::optional<std::int64_t> high;

  [[nodiscard]] bool is_fixed() const { return high == low; }
  [[nodiscard]] bool holds(std::int64_t value) const { return value >= low && value <= high.value_or(value); }
  /// Its symbol, or its only value.
  [[nodiscard]] symbolic::Expr value() const { return is_fixed() ? low : symbolic::symbol(name); }
};

/// Every combination of the parameters' values.
using Box = std::vector<Parameter>;
/// A value for each parameter of a box.
using Values = std::vector<std::int64_t>;

/// Each text is like `n`, `t=2..` or `r=8..11`.
Box parse_parameters(const std::vector<std::string>& texts);

symbolic::Region region_of(const Box& box);
symbolic::Point point_of(const Box& box, const Values& values);
/// Infinite if a range has no end.
double volume_of(const Box& box);

/// Each combination of one choice from each list, with the last varying fastest.
std::vector<Values> combinations(const std::vector<Values>& choices);

}  // namespace odds::formula
