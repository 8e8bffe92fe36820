#pragma once

#include "exact/evaluator.h"
#include "formula/parameters.h"
#include "symbolic/piecewise.h"

namespace odds::formula {

/// A figure, with the parameters that it depends on and the values of its other globals.
struct Problem {
  core::NodePtr figure;
  Box box;
  exact::Globals others;
};

/// Works the figure out by symbolic execution, which proves the result. With `uses_engine`, each roll that no
/// parameter bears on is left to the evaluator, and otherwise its structure is followed too. Nothing if the
/// structure does not close.
std::optional<symbolic::Piecewise> derived(const Problem& problem, bool uses_engine);

}  // namespace odds::formula
