// What the compiler knows at one place in a body.
#pragma once

#include "exact/states/program.h"

namespace odds::exact::states {

struct Name {
  Register where = 0;
  bool is_rolled = false;  ///< It holds a whole roll, and is read only once.
};

/// A `depth` counts the names that are bound between the scope and a node.
struct Scope {
  /// A node means one thing wherever it has this many names, if it reads none that is newer than the scope.
  using Place = std::pair<const Node*, std::size_t>;

  /// Some of the operands of a sum or its like, joined.
  struct PartialResult {
    Register where = 0;
    std::vector<char> has;
  };

  [[nodiscard]] Place place_of(const Node& node, std::size_t depth = 0) const {
    return {&node, names.size() + depth};
  }
  /// Whether it rolls anything, or reads a name that is rolled then.
  [[nodiscard]] bool draws(const Node& node, std::size_t depth = 0) const {
    return node.rolls || std::ranges::any_of(node.free, [&](const core::FreeVariable& use) {
             return use.index >= depth && at_index(names, use.index - depth).is_rolled;
           });
  }
  /// Whether it reads only names that the scope has.
  static bool has_all_for(const Node& node, std::size_t depth) {
    return node.free.empty() || node.free.front().index >= depth;
  }

  std::vector<Name> names;
  std::map<Place, Register> known;  ///< Parts that were worked out ahead.
  std::map<Place, PartialResult> partly_known;
};

}  // namespace odds::exact::states
