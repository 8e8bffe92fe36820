// A formula for a figure in its parameters: derived if it can be, and otherwise guessed and confirmed. Either
// way it is held against the evaluator, as it will be printed.
#pragma once

#include "formula/candidate.h"

namespace odds::formula {

struct Finding {
  enum class Ground : std::uint8_t { derived, every_value, some_values };

  std::optional<Candidate> formula;
  Ground ground = Ground::derived;
  std::vector<Values> tried;  ///< Each point at which the evaluator's value was found.
  std::string obstacle;       ///< Why there are no exact values, if that is why there is no formula.
};

Finding find_formula(const Problem& problem);

}  // namespace odds::formula
