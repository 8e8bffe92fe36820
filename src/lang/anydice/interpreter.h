#pragma once

#include <deque>
#include <functional>

#include "lang/anydice/builtins.h"
#include "lang/anydice/dist_ops.h"
#include "lang/anydice/expansion.h"
#include "lang/anydice/sequences.h"

namespace odds::anydice {

/// How deep calls go and whether loops are solved, until the program sets "maximum function depth".
struct CallDepth {
  Outcome depth = kUsualDepth;
  bool closes_loops = false;
};

/// Something that is not a chance depends on the depth limit, so only a deeper run can say anything.
struct TooShallow : std::exception {};

/// Walks a program. Each variable has one slot, and a call saves the slots that it may set.
///
/// Its parts are in the files that are named below.
class Interpreter {
 public:
  Interpreter(const Program& program, const RunOptions& options, CallDepth call_depth);
  /// Throws `TooShallow` and `OpenLoop`.
  std::vector<Output> run();

  /// The first call that was too deep for the `CallDepth`.
  [[nodiscard]] std::optional<Span> first_too_deep() const { return first_too_deep_; }
  [[nodiscard]] bool has_closed_loop() const { return has_closed_loop_; }

 private:
  /// What a shape of call means at this point in the program.
  struct Callee {
    const Function* function = nullptr;
    const Builtin* builtin = nullptr;
    int lookups = 0;
    int misses = 0;

    /// For a call that rolls nothing.
    [[nodiscard]] bool is_remembered() const;
  };

  /// A call that has not ended. These are kept only while loops are being closed.
  struct OpenCall {
    const Function* function;
    std::vector<Value> values;  ///< Its arguments, and then its inputs.
    bool rolls;
    const OpenCall* term_of;  ///< The call whose result adds this one to something, if any.
  };

  /// A body whose pool is being swept.
  struct Swept {
    RollSweep* sweep = nullptr;
    const Function* function = nullptr;
    Outcome depth = -1;
    RollSweep::Key rounds;  ///< Of the loops that are open.
  };

  // statements.cpp
  void assign(const Statement& statement);
  /// True once a result is given.
  bool execute(const Block& block, Value& result);
  bool execute(const Statement& statement, Value& result);
  bool loop(const Statement& statement, Value& result);
  bool loop_over_names(const Statement& statement, Value& result);
  bool swept_round(const Statement& statement, const Value& over, Outcome place, Value& result);
  bool holds(const Expr& condition);
  void output(const Statement& statement);
  void set(const Statement& statement);

  // expressions.cpp
  Value evaluate(const Expr& expr) {
    if (expr.kind == Expr::Kind::variable && slots_[expr.index].is_ready()) return slots_[expr.index];
    return expr.kind == Expr::Kind::number ? expr.number : evaluate_slowly(expr);
  }
  Value evaluate_slowly(const Expr& expr);
  Value evaluate_node(const Expr& expr);
  Value variable(const Expr& expr);
  Value unary(const Expr& expr);
  Value chain(const Expr& expr);
  [[nodiscard]] std::optional<std::pair<Source*, Outcome>> pending_term(const Expr& expr) const;
  Value apply(Op op, const Value& a, const Value& b);
  Value at(const Value& places, const Value& from);
  Value sequence(const Expr& expr);
  void add_part(SequenceBuilder& builder, const Expr& part, Outcome times);
  Outcome whole_number(const Expr& expr, const char* what);
  /// For dice whose outcomes decide something that is not a die.
  void note_use_of(const Dice& dice) {
    if (dice.each.is_in_doubt()) throw TooShallow();
    limits_in_numbers_ |= dice.each.limits;
  }
  /// For a value of which it matters whether it is the empty die, or how many dice it is.
  static void note_use_of_count(const Value& value) {
    if (value.is_dice() && value.dice().each.doubt >= 1) throw TooShallow();
  }

  // calls.cpp
  Value call(const Expr& expr, bool is_term = false);
  Value past_depth_limit(const Expr& call);
  /// The value of a variable, for telling one call from another.
  const Value& input(std::size_t variable);
  [[noreturn]] void no_such_function(const Expr& expr) const;
  Value remembered(Callee& callee, std::span<Value> arguments, bool rolls);
  Value invoke(const Function& function, std::span<Value> arguments, bool rolls);
  Value run_body(const Function& function, std::span<const Value> arguments);
  static void add_sources(Expansion& expansion, std::span<const Parameter> parameters,
                          std::span<const Value> arguments);

  // loops.cpp
  /// For a result, or a part that is added to the rest of one.
  Value evaluate_as_term(const Expr& expr);
  Value call_or_repeat(Callee& callee, std::span<Value> arguments, bool rolls, bool is_term);

  // builtins.cpp
  Value call_builtin(const Builtin& builtin, std::span<Value> arguments, bool rolls);
  std::optional<Value> on_dice(const Builtin& builtin, std::span<const Value> arguments);
  Value on_constants(const Builtin& builtin, std::span<const Value> arguments);
  Value keep(const Builtin& builtin, Outcome count, std::span<const Value> pools);
  /// What `read` gives for each sorted roll of all the pools together.
  Value by_listing(std::span<const Value> pools, bool highest_first,
                   const std::function<Outcome(const Value&)>& read);

  const Program& program_;
  const RunOptions& options_;
  StatisticCache cache_;
  DistOps dist_ops_;
  Memo results_;
  std::vector<Value> slots_;
  std::vector<Value> saved_;
  std::vector<Value> constants_;
  std::vector<Callee> callees_;
  std::deque<std::vector<Value>> arguments_;  ///< For each call that is being evaluated, and spares.
  std::size_t open_calls_ = 0;
  Value no_result_ = Value::empty_die();
  Value too_deep_ = Value::empty_die({.limits = DepthLimitMass::unset_depth, .doubt = 1});
  std::optional<Span> first_too_deep_;

  Swept swept_;
  bool closes_loops_;
  bool has_closed_loop_ = false;
  const OpenCall* open_ = nullptr;
  const OpenCall* repeated_ = nullptr;  ///< The open call that the result in hand has made again.

  bool highest_first_ = true;
  Outcome most_depth_;
  Outcome explode_depth_ = 2;
  Outcome depth_ = 0;
  Outcome version_ = 0;  ///< Changes with each `set` and each new definition, as a part of memo keys.
  std::uint8_t limits_in_numbers_ = 0;
  std::vector<Output> outputs_;
};

}  // namespace odds::anydice
