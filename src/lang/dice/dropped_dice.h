#pragma once

#include <functional>

#include "lang/dice/syntax.h"

namespace odds::dice {

/// Rewrites a chain such as `4d6-L`, which drops the lowest die, or `2d20-H`, which drops the highest. A
/// letter that the program gives a meaning stays a name.
void drop_by_letter(Expr& sum, const std::function<bool(const Expr&)>& is_undefined);

}  // namespace odds::dice
