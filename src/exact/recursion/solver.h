// Solves the definitions that call themselves and that exact/states cannot compile, without native recursion.
//
// A state is a definition with constant arguments. Where a call's result is only returned or added to, the
// body is evaluated with a symbol in its place, which yields the state's steps in a Markov chain; the chain
// is then solved as a whole. Any other use suspends the body, and the callee becomes a goal on an explicit
// stack. When goals depend on each other in a circle, they are solved as a fixed point (fixed_point.h).
#pragma once

#include <deque>
#include <set>

#include "base/inexactness.h"
#include "exact/recursion/fixed_point.h"

namespace odds::exact {

struct ValuedChain;

/// A recursive definition with its arguments.
struct Invocation {
  const core::Definition* definition = nullptr;
  Frame arguments;
};

class RecursionSolver {
 public:
  using RunBody = std::function<Evaluated(const Invocation&)>;

  RecursionSolver(RunBody run_body, Settle settle)
      : run_body_(std::move(run_body)), settle_(std::move(settle)) {}

  /// The call's result. If it is `linear` (only returned or added to), that may hold a symbol. `asked` says
  /// that it stands inside a question.
  Evaluated result(Invocation call, Key key, bool linear, bool asked);
  /// Null unless that call has been solved.
  [[nodiscard]] const Value* solved(const Key& key) const;
  [[nodiscard]] bool is_solving(const void* component) const { return active_for(component) != nullptr; }
  /// True during a fixed point, when calls give guesses that must not be kept.
  [[nodiscard]] bool is_guessing() const;
  /// Forgets every state, if any depends on a global.
  void globals_changed();

 private:
  struct Step {
    std::size_t to = 0;
    Fraction chance;
    Value reward;
  };

  struct State {
    Invocation call;
    std::optional<Value> solved;
    std::optional<Value> exit;  ///< Set once the steps are known: the parts that make no call.
    std::vector<Step> steps;
    bool is_goal = false;
  };

  /// A state to solve, and those found so far that its steps lead to.
  struct Goal {
    std::vector<std::size_t> reached;
    boost::unordered_flat_map<std::size_t, std::size_t> places;
    std::size_t expanded = 0;
    std::size_t next_review = 0;
    bool asked = false;
  };

  /// A component that is being solved.
  struct Active {
    const void* component = nullptr;
    bool totalled = false;         ///< Of the definition whose body is running.
    const Guess* guess = nullptr;  ///< Answers calls during a fixed point.
    Active* outer = nullptr;
  };

  [[nodiscard]] const Active* active_for(const void* component) const;
  Status solve(std::size_t root);
  void add_goal(std::vector<Goal>& goals, std::size_t state, bool asked);
  void finish_goal(std::vector<Goal>& goals, Value value);
  void drop_goals_above(std::vector<Goal>& goals, std::size_t state);
  Status meet_need(std::vector<Goal>& goals, const Suspension& need);
  Evaluated explore(Goal& goal);
  Status expand(std::size_t state);
  Evaluated run(std::size_t state);
  [[nodiscard]] ValuedChain chain_of(const Goal& goal) const;
  std::optional<Value> as_branching_process(std::size_t root);
  Evaluated as_fixed_point(std::size_t state, bool try_exact);

  RunBody run_body_;
  Settle settle_;
  std::deque<State> states_;
  boost::unordered_flat_map<Key, std::size_t, NumbersHash> ids_;
  std::set<const void*> stepless_;                  ///< Components whose results have no common denominator.
  std::map<const void*, Inexactness> inexactness_;  ///< Of each component's solved states.
  bool reads_globals_ = false;
  Active* active_ = nullptr;
};

}  // namespace odds::exact
