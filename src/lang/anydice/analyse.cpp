// Scope is dynamic: a body sees its callers' variables, and what it sets lasts until the call ends. So a
// call's result depends only on its arguments and on the variables that it may read before setting them.
// Those are found by following each body in order, until the lists of functions that call each other stop
// growing.
#include <algorithm>
#include <set>

#include "base/budget.h"
#include "lang/anydice/syntax.h"

namespace odds::anydice {
namespace {

using Variables = std::set<std::size_t>;

class Walk {
 public:
  /// `by_shape` has the inputs of every function of each shape, as far as they are known.
  Walk(Function& function, const std::vector<Variables>& by_shape)
      : function_(function), by_shape_(by_shape) {
    for (const Parameter& parameter : function.parameters) set(parameter.variable);
    walk(function.body);
    function.locals.assign(locals_.begin(), locals_.end());
    function.inputs.assign(inputs_.begin(), inputs_.end());
    function.carried.clear();
    std::ranges::set_intersection(locals_, inputs_, std::back_inserter(function.carried));
  }

 private:
  void set(std::size_t variable) {
    locals_.insert(variable);
    if (surely_set_.insert(variable).second) order_.push_back(variable);
  }

  void read(std::size_t variable) {
    spend(30);
    if (!surely_set_.contains(variable)) inputs_.insert(variable);
  }

  void walk(const Expr& expr) {
    for (const Expr& operand : expr.operands) walk(operand);
    if (expr.kind == Expr::Kind::variable) read(expr.index);
    if (expr.kind != Expr::Kind::call) return;
    function_.is_light = false;
    for (const std::size_t variable : by_shape_[expr.index]) read(variable);
  }

  /// False if it always gives a result.
  bool walk(const Block& block) {
    return std::ranges::all_of(block, [&](const Statement& statement) { return walk(statement); });
  }

  /// Forgets, and returns, what was set since `order_` was this long.
  Variables undo(std::size_t mark) {
    Variables undone(order_.begin() + static_cast<std::ptrdiff_t>(mark), order_.end());
    spend(50 * static_cast<double>(undone.size()));
    for (const std::size_t variable : undone) surely_set_.erase(variable);
    order_.resize(mark);
    return undone;
  }

  bool walk(const Statement& statement) {
    spend(30);
    for (const Expr& value : statement.values) walk(value);
    const std::size_t mark = order_.size();
    if (statement.kind == Statement::Kind::branch) {
      std::optional<Variables> in_all;
      if (statement.blocks.size() == statement.values.size()) in_all.emplace();
      for (const Block& block : statement.blocks) {
        const bool goes_on = walk(block);
        const Variables its = undo(mark);
        if (goes_on && in_all)
          std::erase_if(*in_all, [&](std::size_t variable) { return !its.contains(variable); });
        if (goes_on && !in_all) in_all = its;
      }
      for (const std::size_t variable : in_all.value_or(Variables{})) set(variable);
      return in_all.has_value();
    }
    if (statement.kind == Statement::Kind::result) return false;
    set(statement.index);
    if (statement.kind == Statement::Kind::loop) {
      function_.is_light = false;
      function_.has_loop = true;
      walk(statement.blocks[0]);
      undo(mark);
    }
    return true;
  }

  Function& function_;
  const std::vector<Variables>& by_shape_;
  Variables locals_;
  Variables inputs_;
  Variables surely_set_;
  std::vector<std::size_t> order_;  ///< The order in which `surely_set_` grew.
};

}  // namespace

void analyse(Program& program) {
  std::vector<Variables> by_shape(program.shapes.size());
  for (bool grew = true; grew;) {
    grew = false;
    for (Function& function : program.functions) {
      const Walk walk(function, by_shape);
      for (const std::size_t variable : function.inputs)
        grew = by_shape[function.shape].insert(variable).second || grew;
    }
  }
}

}  // namespace odds::anydice
