#pragma once

#include "anydice/run.h"
#include "api/solver.h"

namespace odds {

/// Runs an AnyDice program, and gives each output the precision that its digits need.
void run_anydice(const anydice::Program& program, const anydice::RunOptions& options, Solver solver,
                 const std::function<void(report::Series)>& take);

}  // namespace odds
