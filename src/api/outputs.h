#pragma once

#include "anydice/run.h"
#include "api/solver.h"

namespace odds {

/// Runs an AnyDice program, and gives each output the precision that its digits need.
std::vector<report::Series> run_anydice(std::string_view text, const anydice::RunOptions& options,
                                        Solver solver);

}  // namespace odds
