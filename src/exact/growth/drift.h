// How many calls a recursion makes when a parameter drifts towards a barrier, as hit points do towards 0.
//
// Say that no call is made once the parameter x is below some c, and that for some θ a call multiplies
// exp(θx) by at most ρ < 1 on average. Then more than n calls have a chance of at most ρⁿ·exp(θ(x − c)),
// which is Chernoff's bound. Mirroring does the same for a parameter that rises.
#pragma once

#include "core/node.h"
#include "distribution/growth_bound.h"

namespace odds::exact {

class Evaluator;

/// For a definition that calls only itself, and at most once on any path. `arguments` bounds the first ones.
GrowthBound calls_by_drift(Evaluator& evaluator, const core::Definition& definition, GrowthBound arguments);

}  // namespace odds::exact
