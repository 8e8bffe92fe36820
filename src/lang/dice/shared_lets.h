#pragma once

#include "lang/dice/syntax.h"

namespace odds::dice {

/// Puts a copy of each `let` that is a statement inside every later question or result that reads it. For a
/// program that is not resolved yet.
void share_out_lets(Program& program);

}  // namespace odds::dice
