// The core, compiled for rolling very often where every value is a whole number or a pool of them.
#pragma once

#include <deque>

#include "sample/sampler.h"

namespace odds::sample {

struct Code {
  enum class Kind : std::uint8_t {
    constant,
    name,
    chain,
    function,
    general,  ///< It has no free variables, and is left to the general sampler.
    test,
    branch,
    let,
    call,
    sum_with_call,  ///< Its last term recurs, so the others are added up on the way.
    die,
    listed_die,
    repeat,
    exploded_total,
    transform,
    measure,
  };

  /// Some faces of a listed die, in a row.
  struct Run {
    Outcome first = 0;
    Outcome each = 0;  ///< The weight of one.
    Outcome end = 0;   ///< The weight of them all, with those of earlier runs.
  };

  Kind kind{};
  Outcome number = 0;  ///< A constant, or the index of a name.
  NodePtr node;
  std::vector<const Code*> operands;  ///< As the node has them, with a lambda's body for the lambda.
  const Code* const* body = nullptr;  ///< Of a call.
  std::vector<Run> runs;
  std::vector<Outcome> totals;  ///< If they are few: one for each equally likely way that its dice can fall.
};

class IntegerCode {
 public:
  /// A test has at most this many operands.
  static constexpr std::size_t kMostLimits = 8;

  /// `sampler` works out the constants. `frame` has the node's free variables.
  IntegerCode(const NodePtr& node, const Frame& frame, Sampler& sampler);

  /// Null if the node needs other values.
  [[nodiscard]] const Code* root() const { return root_; }

 private:
  /// For each name in scope, what to roll at each use, if it is a parameter marked `roll`.
  using Names = std::vector<const Code*>;
  using Bodies = std::map<std::pair<const core::Definition*, Names>, const Code*>;

  const Code* compile(const NodePtr& node, Names& names);
  const Code* compile_form(const NodePtr& node, Names& names);
  const Code* call(Code code, Names& names);
  const Code* listed_die(Code code);
  void list_small_rolls();
  const Code* kept(Code code) { return &all_.emplace_back(std::move(code)); }
  const Code* constant(const Value& value);

  Sampler& sampler_;
  std::deque<Code> all_;
  std::map<const Node*, const Code*> closed_;
  Bodies bodies_;
  std::vector<Bodies::iterator> begun_;
  const Code* root_ = nullptr;
};

}  // namespace odds::sample
