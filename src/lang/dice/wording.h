#pragma once

#include <set>
#include <string>
#include <vector>

#include "lang/dice/syntax.h"

namespace odds::dice {

/// How a statement's rolls were read.
struct Wording {
  std::vector<std::string> readings;  ///< One for each distinct dice term or game, such as "4d6kh3: roll …".
  std::vector<std::string> notes;     ///< Where another tool would read it differently.
  std::set<std::size_t> globals;      ///< Those that it depends on.
  bool is_chance = false;             ///< It is a `P(...)`, so a percentage suits it.
  bool is_condition = false;          ///< It is 1 for yes and 0 for no.
  bool is_question = false;
  bool recurs = false;  ///< It calls a recursive definition.
  /// Those that are used within a dice term, a call or a function of a pool, and not just as a threshold.
  std::set<std::size_t> shaping_globals;
  std::set<std::string> chance_fields;  ///< For a record: those that are a `P(...)`.
};

/// Covers the statement and the program's own definitions that it uses.
Wording wording_of(const Statement& statement, const Program& program);

}  // namespace odds::dice
