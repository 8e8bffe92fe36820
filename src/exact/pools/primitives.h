// The primitives that draw, change and read pools. Each takes its numbers value by value, and leaves the
// choice of algorithm to src/pool, which by then knows them all.
#pragma once

#include "exact/use.h"

namespace odds::exact {

class Evaluator;

Evaluated evaluate_draw(Evaluator& evaluator, const Node& node, Frame& frame, Use use);
Evaluated evaluate_transform(Evaluator& evaluator, const Node& node, Frame& frame, Use use);
Evaluated evaluate_measure(Evaluator& evaluator, const Node& node, Frame& frame, Use use);

/// The total of a pool such as `repeat(2, f)`, where the call is not solved yet and gives a symbol. Nothing
/// for any other pool.
Partial<std::optional<Value>> total_of_calls(Evaluator& evaluator, const Node& pool, Frame& frame, Use use);

/// A mistake if there is none.
Outcome highest_outcome(const Dist& roll);

}  // namespace odds::exact
