#pragma once

#include <deque>
#include <functional>

#include "anydice/builtins.h"
#include "anydice/expansion.h"
#include "anydice/roller.h"
#include "anydice/sequences.h"

namespace odds::anydice {

/// Walks a program. Each variable has one slot, and a call saves the slots that it may set.
///
/// Its parts are in the files that are named below.
class Interpreter {
 public:
  Interpreter(const Program& program, const RunOptions& options);
  std::vector<Output> run();

 private:
  /// What a shape of call means at this point in the program.
  struct Callee {
    const Function* function = nullptr;
    const Builtin* builtin = nullptr;
    int lookups = 0;
    int misses = 0;
  };

  // statements.cpp
  /// True once a result is given.
  bool execute(const Block& block, Value& result);
  bool execute(const Statement& statement, Value& result);
  bool loop(const Statement& statement, Value& result);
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
  Value apply(Op op, const Value& a, const Value& b);
  Value at(const Value& places, const Value& from);
  Value sequence(const Expr& expr);
  void add_part(Joiner& joiner, const Expr& part, Outcome times);
  Outcome whole_number(const Expr& expr, const char* what);
  /// For dice whose outcomes decide something that is not a die.
  void note_use_of(const Dice& dice) { limits_in_numbers_ |= dice.each.limits; }

  // calls.cpp
  Value call(const Expr& expr);
  [[noreturn]] void no_such_function(const Expr& expr) const;
  Value remembered(Callee& callee, std::span<Value> arguments, bool rolls);
  Value invoke(const Function& function, std::span<Value> arguments, bool rolls);
  Value run_body(const Function& function, std::span<const Value> arguments);
  static void add_sources(Expansion& expansion, std::span<const Parameter> parameters,
                          std::span<const Value> arguments);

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
  Readings readings_;
  Roller roller_;
  Memo results_;
  std::vector<Value> slots_;
  std::vector<Value> saved_;
  std::vector<Value> constants_;
  std::vector<Callee> callees_;
  std::deque<std::vector<Value>> arguments_;  ///< For each call that is being evaluated, and spares.
  std::size_t open_calls_ = 0;
  Value no_result_ = Value::empty_die();
  Value too_deep_ = Value::empty_die({1, Shortfall::function_depth});

  bool highest_first_ = true;
  Outcome most_depth_ = 10;
  Outcome explode_depth_ = 2;
  Outcome depth_ = 0;
  Outcome version_ = 0;  ///< Of the settings and definitions.
  std::uint8_t limits_in_numbers_ = 0;
  std::vector<Output> outputs_;
};

}  // namespace odds::anydice
