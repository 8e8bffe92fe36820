// Puts the arguments of a call in the order of its parameters.
#pragma once

#include "lang/dice/builtins.h"
#include "lang/dice/syntax.h"

namespace odds::dice {

void arrange_arguments(Expr& call, const Definition& definition);
/// Gives the function that is meant: `sum` is another if it starts with `k in ...`.
const Builtin* arrange_arguments(Expr& call, const Builtin& builtin, const Program& program);

/// Such as "write it like abs(d6 - d6)".
std::string usage_of(const Builtin& builtin);

}  // namespace odds::dice
