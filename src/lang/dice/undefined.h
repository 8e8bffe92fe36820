// What someone probably meant by a name that is not defined.
#pragma once

#include <string>
#include <vector>

#include "lang/dice/syntax.h"

namespace odds::dice {

struct KnownNames {
  std::vector<std::string> values;  ///< Locals and globals.
  std::vector<std::string> definitions;
  std::vector<std::string> games;
  bool is_for_formula = false;
};

/// Whether it looks like a value for the reader to choose, and not like a slip.
bool may_be_left_open(const Expr& name, const Expr* parent, const KnownNames& known);

/// `parent` is the expression that the name is an operand of, or null.
std::string fix_for_undefined(const Expr& name, const Expr* parent, const KnownNames& known,
                              const Program& program);

}  // namespace odds::dice
