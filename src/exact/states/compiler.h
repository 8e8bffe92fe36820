#pragma once

#include "exact/states/program.h"

namespace odds::exact::states {

/// A `let` or a call to solve. What it reads of its frame is closed.
struct Task {
  NodePtr node;
  Frame frame;
};

/// Throws `Declined` if a recursive result is used other than as a + call or a − call.
Program compile(const Task& task, Cells& cells, const Globals& globals, const Plan& plan);

}  // namespace odds::exact::states
