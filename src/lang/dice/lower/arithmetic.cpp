// What `/` and `%` mean where they stand, and how a tool rounds at the end of a roll.
#include <algorithm>
#include <array>

#include "base/budget.h"
#include "base/scoped.h"
#include "lang/dice/lower/doubles.h"
#include "lang/dice/lower/hands.h"
#include "lang/dice/lower/lower.h"

namespace odds::dice {
namespace {

using core::NodePtr;
using core::Type;

/// Whether it is, or calls, something that passes the test.
bool reaches(const Expr& start, bool (*test)(const Expr&)) {
  std::set<const Definition*> seen;
  for (std::vector<const Expr*> pending{&start}; !pending.empty();) {
    spend(20);
    const Expr& expr = *pending.back();
    pending.pop_back();
    if (test(expr)) return true;
    if (expr.definition != nullptr && seen.insert(expr.definition).second)
      pending.push_back(expr.definition->body.get());
    for (const ExprPtr& operand : expr.operands) {
      if (operand) pending.push_back(operand.get());
    }
  }
  return false;
}

bool is_arithmetic(const Builtin& builtin) {
  constexpr std::array kFunctions{Function::abs,   Function::min,  Function::max,  Function::clamp,
                                  Function::floor, Function::ceil, Function::round};
  return std::ranges::count(kFunctions, builtin.function) > 0;
}

bool rounds(const Builtin& builtin) {
  return builtin.function == Function::floor || builtin.function == Function::ceil ||
         builtin.function == Function::round;
}

/// The remainder that takes the sign of the dividend, which is the innermost name.
NodePtr signed_remainder(const Type& dividend, const NodePtr& divisor, const core::Origin& origin) {
  const NodePtr name = make(core::Variable{.type = dividend}, {}, origin);
  const NodePtr size = make(core::Function::abs, {divisor}, origin);
  const NodePtr below =
      core::arithmetic({Op::remainder}, {name, make(core::Function::negate, {size}, origin)}, origin);
  return make(core::If{},
              {core::arithmetic({Op::less}, {name, core::whole(0)}, origin), below,
               core::arithmetic({Op::remainder}, {name, size}, origin)},
              origin);
}

}  // namespace

Lowering::Division Lowering::division_within(const Expr& expr, Division outer) {
  if (outer == Division::at_table) return outer;
  const bool is_other_function = expr.builtin != nullptr && !is_arithmetic(*expr.builtin);
  if (outer == Division::in_factor &&
      (is_test(expr) || (expr.builtin != nullptr && rounds(*expr.builtin)) ||
       (is_other_function && expr.builtin->function != Function::sum) || expr.term))
    return Division::at_table;
  const bool starts_roll = expr.term || expr.definition != nullptr || is_test(expr) || is_other_function;
  return expr.rolls && starts_roll ? Division::at_table : outer;
}

bool Lowering::may_drop_remainder(const Expr& expr, const Scope& scope) {
  if (!scope.is_users() || scope.division != Division::at_table || expr.rolls) return false;
  return reaches(expr, [](const Expr& part) { return std::ranges::count(part.ops, Op::divide) > 0; });
}

NodePtr Lowering::lower_in(Division division, const Expr& expr, Scope& scope, Want want) {
  const Scoped<Division> place(scope.division, division);
  return lower(expr, scope, want);
}

bool Lowering::is_roll(const core::Node& node, const Scope& scope) {
  if (scope.is_typed || node.rolls) return node.type.rolled;
  const std::size_t parameters = scope.definition->parameters.size();
  return node.type.rolled && !node.free.empty() && node.free.front().index + parameters < scope.depth;
}

NodePtr Lowering::chain(const Expr& expr, Scope& scope) {
  if (dialect_ != Dialect::standard && scope.is_users()) return chain_in_tool(expr, scope);
  std::vector<NodePtr> operands = totals(expr, scope);
  const core::Origin whole = origin(expr.span, scope);
  if (expr.ops == std::vector{Op::equal}) {
    if (NodePtr counts = shows_hand(*operands[0], *operands[1], whole)) return counts;
  }
  const bool multiplies = std::ranges::count(expr.ops, Op::multiply) > 0;
  std::vector<bool> rolls(multiplies ? operands.size() : 0);
  for (std::size_t i = 0; i < rolls.size(); ++i) rolls[i] = is_roll(*operands[i], scope);
  const auto is_factor = [&](std::size_t i) {
    return multiplies && scope.is_users() && scope.division == Division::at_table &&
           multiplies_roll(expr.ops, rolls, i);
  };
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (is_factor(i) && may_drop_remainder(*expr.operands[i], scope))
      operands[i] = lower_in(Division::in_factor, *expr.operands[i], scope, Want::total);
  }
  // A quotient that the operators cannot say ends the chain so far, and starts the next.
  std::vector<std::unique_ptr<DepthGuard>> levels;
  std::vector<Op> ops;
  std::vector<NodePtr> terms{operands[0]};
  for (std::size_t i = 0; i < expr.ops.size(); ++i) {
    const NodePtr& right = operands[i + 1];
    const bool is_plain = expr.ops[i] != Op::divide || right->type.is(Type::kFraction) ||
                          (scope.division == Division::at_table && !is_factor(i + 1));
    if (is_plain || (&expr == scope.floored && i + 1 == expr.ops.size())) {
      ops.push_back(is_plain ? expr.ops[i] : Op::divide_down);
      terms.push_back(right);
      continue;
    }
    levels.push_back(std::make_unique<DepthGuard>(2));
    const auto upto = [&](std::size_t last) {
      const std::size_t begin = expr.operands[0]->span.begin;
      return origin({.begin = begin, .end = expr.operands[last]->span.end}, scope);
    };
    const NodePtr left = ops.empty() ? terms[0] : core::arithmetic(std::exchange(ops, {}), terms, upto(i));
    const bool is_figure = scope.division == Division::in_figure;
    terms = {left->type.is(Type::kFraction) ||
                     (is_figure && (is_roll(*left, scope) || is_roll(*right, scope)))
                 ? core::arithmetic({Op::divide_exactly}, {left, right}, upto(i + 1))
                 : make(is_figure ? core::Function::quotient : core::Function::even_quotient, {left, right},
                        upto(i + 1))};
  }
  return ops.empty() ? terms[0] : core::arithmetic(std::move(ops), std::move(terms), whole);
}

NodePtr Lowering::chain_in_tool(const Expr& expr, Scope& scope) {
  const core::Origin whole = origin(expr.span, scope);
  std::vector<std::unique_ptr<DepthGuard>> levels;
  std::vector<Op> ops;
  std::vector<NodePtr> terms{lower(*expr.operands[0], scope, Want::total)};
  const auto so_far = [&] {
    levels.push_back(std::make_unique<DepthGuard>(3));
    return ops.empty() ? terms[0] : core::arithmetic(std::exchange(ops, {}), terms, whole);
  };
  for (std::size_t i = 0; i < expr.ops.size(); ++i) {
    const Op op = expr.ops[i];
    if (op == Op::remainder && dialect_ != Dialect::avrae) {
      const NodePtr dividend = so_far();
      const Scoped<std::size_t> named(scope.depth, scope.depth + 1);
      const NodePtr divisor = lower(*expr.operands[i + 1], scope, Want::total);
      terms = {make(core::Let{}, {dividend, signed_remainder(dividend->type, divisor, whole)}, whole)};
      continue;
    }
    NodePtr right = lower(*expr.operands[i + 1], scope, Want::total);
    if (op == Op::divide_down || is_comparison(op)) {
      const NodePtr left = so_far();
      const bool is_near_enough =
          is_comparison(op) && (is_exact_in_doubles(*left) || is_exact_in_doubles(*right));
      const auto as_tool = is_near_enough ? before_rounding : in_doubles;
      terms = {as_tool(left)};
      right = as_tool(right);
    }
    ops.push_back(op);
    terms.push_back(std::move(right));
  }
  return so_far();
}

NodePtr Lowering::number_argument(const Expr& call, std::size_t place, Scope& scope) {
  const Builtin& function = *call.builtin;
  const Expr& operand = *call.operands[place];
  if (function.function == Function::chance || (function.function == Function::quantile && place == 1))
    return lower_in(Division::in_figure, operand, scope, Want::total);
  if (function.is_question()) {
    NodePtr about = lower_in(Division::at_table, operand, scope, Want::total);
    if (!is_roll(*about, scope) && scope.division != Division::at_table)
      about = lower(operand, scope, Want::total);
    return finished(operand, conditioned(operand, about), scope);
  }
  const Scoped<const Expr*> floored(scope.floored, function.function == Function::floor ? &operand : nullptr);
  const NodePtr number = lower(operand, scope, Want::total);
  return rounds(function) && dialect_ != Dialect::standard && scope.is_users() ? before_rounding(number)
                                                                               : number;
}

/// Avrae cuts the fraction off a whole roll, towards zero. The answer to a question is no roll of its own.
NodePtr Lowering::finished(const Expr& expr, const NodePtr& roll, const Scope& scope) const {
  if (dialect_ != Dialect::avrae || !scope.is_users() || !roll->type.may_be(Type::kFraction) ||
      !roll->type.is(Type::kNumbers) ||
      reaches(expr, [](const Expr& part) { return part.builtin != nullptr && part.builtin->is_question(); }))
    return roll;
  const NodePtr total = before_rounding(roll);
  const NodePtr name = make(core::Variable{.type = total->type}, {}, roll->origin);
  const NodePtr cut = make(
      core::If{},
      {core::arithmetic({Op::less}, {name, core::whole(0)}, roll->origin),
       make(core::Function::ceil, {name}, roll->origin), make(core::Function::floor, {name}, roll->origin)},
      roll->origin);
  return make(core::Let{"total"}, {total, cut}, roll->origin);
}

}  // namespace odds::dice
