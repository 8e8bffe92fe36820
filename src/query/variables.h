// Names that take several values, as given with `--for`.
#pragma once

#include <string>
#include <vector>

#include "exact/values/value.h"
#include "lang/dice/reading/sketch.h"
#include "query/result.h"

namespace odds::query {

struct Variable {
  std::string name;
  /// The global that takes the values. It is the name itself, unless `definitions` gives the name its
  /// meaning.
  std::string global;
  std::string
      definitions;  ///< For rolls, and names that vary together: each picks from a list by the global.
  std::vector<exact::Value> values;
  std::vector<Setting> settings;  ///< One for each value.
  dice::Sketch sketch;
};

/// Each text is like `n=1..15`, `p=10%..50% by 10%`, `w=d8,2d6` or `level=1,5 with bonus=2,3`.
std::vector<Variable> parse_variables(const std::vector<std::string>& texts);

/// `choices` has the index of each variable's value.
exact::Globals globals_of(const std::vector<Variable>& variables, const std::vector<std::size_t>& choices);

}  // namespace odds::query
