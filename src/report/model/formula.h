#pragma once

#include <optional>

#include "report/model/maths.h"
#include "report/model/result.h"

namespace odds::report {

struct Equation {
  Formula left;
  Formula right;
  Formula condition;  ///< Such as `r = 1..5`, or empty.
};

/// A roll's generating function, its moments and the formulas for its tails; or a figure in its parameters.
struct Formulas {
  struct Part {
    Formula range;  ///< The outcomes for which the equations hold; empty for the first part.
    std::vector<Equation> equations;
  };

  struct General {
    std::optional<std::string> expression;  ///< As SymPy reads it. Nothing if no formula was found.
    bool is_proved = false;
    std::string standing;  ///< A sentence: whether it is proved, and over what range.
    std::vector<std::string> parameters;
    std::vector<Setting> settings;
  };

  std::string name;
  std::vector<Part> parts;  ///< For a roll, the first has the generating function, the mean and the variance.
  std::optional<General> general;  ///< For a figure.
  std::vector<std::string> readings;
  std::vector<std::string> notes;
};

}  // namespace odds::report
