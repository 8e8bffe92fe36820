#include "lang/dice/syntax.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/budget.h"

namespace odds::dice {
namespace {

using Does = Modifier::Kind;
using Kind = Expr::Kind;

}  // namespace

const char* name_of(Dialect dialect) {
  return std::array{"Oddsmith", "Roll20", "Foundry", "Avrae"}[static_cast<std::size_t>(dialect)];
}

std::vector<std::vector<const Modifier*>> DiceTerm::steps() const {
  std::vector<const Modifier*> order;
  order.reserve(modifiers.size());
  for (const Modifier& modifier : modifiers) order.push_back(&modifier);
  const auto place = [](const Modifier* it) { return std::pair(it->stage(), it->kind == Does::reroll_once); };
  if (!as_written()) std::ranges::stable_sort(order, {}, place);
  std::vector<std::vector<const Modifier*>> result;
  for (const Modifier* it : order) {
    const Modifier* last = result.empty() ? nullptr : result.back().back();
    const bool alike = last != nullptr && last->kind == it->kind;
    const bool one_phrase = alike && last->span.begin == it->span.begin;
    const bool pools_tests =
        it->stage() < 2 ? dialect != Dialect::foundry || one_phrase : it->kind == Does::keep_matching;
    const bool counts_too = it->stage() == 4 && !as_written() && last != nullptr && last->stage() == 4;
    if (!it->joins && !counts_too && !(alike && pools_tests)) result.emplace_back();
    result.back().push_back(it);
  }
  return result;
}

ExprPtr copy_of(const Expr& expr) {
  spend(300);
  const DepthGuard depth_guard(1);
  auto copy =
      std::make_unique<Expr>(Expr{.kind = expr.kind,
                                  .span = expr.span,
                                  .ops = expr.ops,
                                  .name = expr.name,
                                  .names = expr.names,
                                  .name_spans = expr.name_spans,
                                  .number = expr.number,
                                  .term = expr.term ? std::make_unique<DiceTerm>(*expr.term) : nullptr,
                                  .called = expr.called,
                                  .is_statement = expr.is_statement,
                                  .parenthesised = expr.parenthesised,
                                  .totalled = expr.totalled});
  for (const ExprPtr& operand : expr.operands)
    copy->operands.push_back(operand ? copy_of(*operand) : nullptr);
  return copy;
}

void set_assertions_apart(Program& program) {
  for (Statement& statement : std::exchange(program.statements, {}))
    (statement.kind == Statement::Kind::result ? program.statements : program.assertions)
        .push_back(std::move(statement));
}

void within_text_of(const Program& program, const std::function<void()>& work) {
  try {
    work();
  } catch (Failure& failure) {
    if (!failure.text) failure.text = std::make_shared<const std::string>(program.text);
    throw;
  }
}

const Expr* list_behind(const Expr& expr) {
  const Expr* at = &expr;
  while (at->definition != nullptr && at->definition->parameters.empty() &&
         at->definition->component == nullptr)
    at = at->definition->body.get();
  return at->kind == Kind::list ? at : nullptr;
}

bool is_test(const Expr& expr) {
  if (expr.kind == Kind::chain) return is_comparison(expr.ops[0]);
  return expr.kind == Kind::member || expr.kind == Kind::both || expr.kind == Kind::either ||
         expr.kind == Kind::opposite;
}

bool is_hyphen_range(const Expr& expr, std::string_view text) {
  if (expr.kind != Kind::chain || expr.ops.size() != 1 || expr.ops[0] != Op::subtract) return false;
  const auto is_bare = [](const ExprPtr& end) {
    return end->kind == Kind::integer && end->name.empty() && !end->parenthesised;
  };
  const Expr& first = *expr.operands[0];
  const Expr& last = *expr.operands[1];
  return std::ranges::all_of(expr.operands, is_bare) && first.number < last.number &&
         text.substr(first.span.end, last.span.begin - first.span.end).find_first_of(" \t\n") ==
             std::string_view::npos;
}

bool is_bare_group(const Expr& expr) {
  return expr.term && expr.term->shape == DiceTerm::Shape::subtotals && expr.term->modifiers.empty() &&
         (!expr.parenthesised || expr.term->dialect != Dialect::avrae);
}

void read_as_faces(Expr& expr, std::string_view text) {
  if (is_hyphen_range(expr, text)) {
    expr.kind = Kind::test;
    expr.ops.clear();
  } else if (is_bare_group(expr) || expr.kind == Kind::set) {
    expr.kind = Kind::set;
    expr.term.reset();
    for (const ExprPtr& member : expr.operands) {
      if (is_hyphen_range(*member, text)) read_as_faces(*member, text);
    }
  }
}

std::string missing_space_fix(const Expr& expr) {
  if (expr.term && !expr.term->modifiers.empty()) {
    const Modifier& last = expr.term->modifiers.back();
    if (last.kind == Modifier::Kind::explode && last.test != Op::equal) {
      return "a test tight after `!` says when to explode; to test the total, put a space after the `!`, as "
             "in `d6! >= 4`";
    }
  }
  const bool arithmetic =
      expr.kind == Kind::negate || (expr.kind == Kind::chain && !is_comparison(expr.ops[0]));
  return arithmetic ? missing_space_fix(*expr.operands.back()) : "";
}

}  // namespace odds::dice
