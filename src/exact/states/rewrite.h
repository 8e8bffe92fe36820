// Changes to the core that the compiler makes. They walk a graph as a tree, and decline one that is too
// large.
#pragma once

#include "exact/states/scope.h"

namespace odds::exact::states {

/// Where a part of a node stands.
struct Position {
  std::size_t depth = 0;  ///< The names that are bound between the two.
  bool is_strict = true;  ///< It is evaluated once, whenever the whole is.
  bool repeats = false;

  [[nodiscard]] Position of_operand(const Node& node, std::size_t operand) const;
};

/// Counts the parts that one compilation visits.
class Visits {
 public:
  void count();

 private:
  std::size_t count_ = 0;
};

/// Replaces, from the top down, each part with free variables for which `swap` returns a node.
NodePtr rewritten(const NodePtr& node, const std::function<NodePtr(const NodePtr&, Position)>& swap,
                  Visits& visits, Position position = {});

inline NodePtr variable_for(const Node& node, std::size_t index) {
  const auto* variable = node.as<core::Variable>();
  return core::make(
      core::Variable{.index = index, .type = node.type, .fresh = variable != nullptr && variable->fresh}, {},
      node.origin);
}

/// Some `let`s that name pools, with all that their body reads from those as one record. So the pools are
/// never listed, and the ways to get the same readings are one edge.
struct Projection {
  NodePtr record;
  NodePtr body;
  std::size_t names = 0;
  std::map<Scope::Place, std::string> fields;  ///< For each reading in the body.
};

/// Nothing if the body needs the dice themselves.
std::optional<Projection> project(const NodePtr& let, const Scope& scope, Visits& visits);

}  // namespace odds::exact::states
