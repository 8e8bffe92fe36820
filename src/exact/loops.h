#pragma once

#include "exact/use.h"

namespace odds::exact {

class Evaluator;

Evaluated evaluate_loop(Evaluator& evaluator, const Node& node, Frame& frame, Use use);

}  // namespace odds::exact
