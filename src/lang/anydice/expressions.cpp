#include <fmt/core.h>

#include "lang/anydice/interpreter.h"
#include "lang/anydice/numbers.h"
#include "lang/anydice/parse/advice.h"
#include "source/diagnostic.h"

namespace odds::anydice {

using Kind = Expr::Kind;

Value Interpreter::evaluate_slowly(const Expr& expr) {
  try {
    return expr.kind == Kind::chain ? chain(expr) : evaluate_node(expr);
  } catch (Failure& failure) {
    if (!failure.span) failure.span = expr.span;
    throw;
  }
}

Value Interpreter::evaluate_node(const Expr& expr) {
  switch (expr.kind) {
    case Kind::variable:
      return variable(expr);
    case Kind::constant:
      if (!constants_[expr.index].is_ready() || !options_.shortcuts.memory)
        constants_[expr.index] = evaluate(expr.operands[0]);
      return constants_[expr.index];
    case Kind::sequence:
      return sequence(expr);
    case Kind::call:
      return call(expr);
    case Kind::number:
      return expr.number;
    case Kind::chain:
      return chain(expr);
    case Kind::die:
    case Kind::negate:
    case Kind::opposite:
    case Kind::length:
      return unary(expr);
    case Kind::range:
    case Kind::repeat:
      break;
  }
  throw std::logic_error("a range or a repeat stands outside a sequence");
}

Value Interpreter::variable(const Expr& expr) {
  Value& slot = slots_[expr.index];
  if (slot.kind() == Value::Kind::pending) return slot = slot.source().owner->choose(slot.source());
  if (slot.kind() == Value::Kind::carried) throw Expansion::Restart(slot.owner(), 0, true);
  const std::string& name = program_.variables[expr.index];
  std::vector<std::string> known;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].kind() != Value::Kind::unset) known.push_back(program_.variables[i]);
  }
  const std::string likely = closest(name, known);
  std::string fix = name == "F" && expr.span.begin > 0 && program_.text[expr.span.begin - 1] == 'd'
                        ? likely_slip("dF")
                        : "";
  if (fix.empty())
    fix = likely.empty() ? fmt::format("set it first, as in `{}: 3`", name)
                         : fmt::format("did you mean `{}`?", likely);
  mistake(fmt::format("`{}` has no value here", name), fix);
}

Value Interpreter::unary(const Expr& expr) {
  const Value value = evaluate(expr.operands[0]);
  if (expr.kind == Kind::die) return dist_ops_.die(value);
  if (expr.kind == Kind::negate) return value.is_dice() ? dist_ops_.negate(value) : -sum_of(value);
  if (expr.kind == Kind::opposite)
    return value.is_dice() ? dist_ops_.apply(Op::equal, value, 0) : on_numbers(Op::equal, sum_of(value), 0);
  note_use_of_count(value);
  if (value.is_dice() && value.dice().empty()) note_use_of(value.dice());
  if (value.is_dice()) return value.dice().count;
  return value.is_number() ? digits_in(value.number()) : size_of(value);
}

/// For an expression like `A` or `A + 3`, where `A` is a number that is not chosen yet: it, and what is
/// added.
std::optional<std::pair<Source*, Outcome>> Interpreter::pending_term(const Expr& expr) const {
  const bool is_sum =
      expr.kind == Kind::chain && expr.operands.size() == 2 && expr.operands[1].op <= Op::subtract;
  const Expr& name = is_sum ? expr.operands[0] : expr;
  if (name.kind != Kind::variable || slots_[name.index].kind() != Value::Kind::pending) return std::nullopt;
  Source& source = slots_[name.index].source();
  // Any outcome may then stand in for another, with no overflow.
  const auto is_small = [](std::optional<Outcome> number) {
    return number && std::abs(*number) < (Outcome{1} << 29);
  };
  if (source.as_sequence || !is_small(source.dice.dice().total().bounds().low) ||
      !is_small(source.dice.dice().total().bounds().high))
    return std::nullopt;
  if (!is_sum) return std::pair(&source, 0);
  const Expr& term = expr.operands[1];
  const Value added = term.kind == Kind::number     ? term.number
                      : term.kind == Kind::variable ? slots_[term.index]
                                                    : Value();
  if (!added.is_number() || !is_small(added.number())) return std::nullopt;
  return std::pair(&source, term.op == Op::add ? added.number() : -added.number());
}

Value Interpreter::chain(const Expr& expr) {
  auto operand = expr.operands.begin() + 1;
  const auto compared = [&](const Expr& side, Op op, const Value& other) {
    const auto term = other.is_number() ? pending_term(side) : std::nullopt;
    if (!term) return evaluate(side);
    const auto [source, added] = *term;
    return Value(source->owner->stand_in(*source, op, saturating_add(other.number(), -added)) + added);
  };
  // Of two that are not chosen yet, one must be. One that was compared before is likely to be compared again.
  const auto may_stand_in = [&] {
    const auto term = pending_term(expr.operands[0]);
    const bool is_narrowed = term && term->first->table != nullptr &&
                             term->first->end - term->first->first < term->first->table->size();
    return term && !(is_narrowed && pending_term(*operand));
  };
  Value left;
  if (operand != expr.operands.end() && is_comparison(operand->op) && may_stand_in()) {
    const Value right = evaluate(*operand);
    const Value first = compared(expr.operands[0], operand->op, right);
    left = first.is_number() && right.is_number() ? on_numbers(operand->op, first.number(), right.number())
                                                  : apply(operand->op, first, right);
    ++operand;
  } else {
    left = evaluate(expr.operands[0]);
  }
  for (; operand != expr.operands.end(); ++operand) {
    const Value right = is_comparison(operand->op) && operand->kind != Kind::number
                            ? compared(*operand, mirrored(operand->op), left)
                            : evaluate(*operand);
    const bool plain = left.is_number() && right.is_number() && operand->op < Op::at;
    left = plain ? on_numbers(operand->op, left.number(), right.number()) : apply(operand->op, left, right);
  }
  return left;
}

Value Interpreter::apply(Op op, const Value& a, const Value& b) {
  if (op == Op::at) return at(a, b);
  if (op == Op::roll) return dist_ops_.roll(a, b);
  if (a.is_dice() || b.is_dice())
    return dist_ops_.apply(op, a.is_dice() ? a : sum_of(a), b.is_dice() ? b : sum_of(b));
  if (!is_comparison(op)) {
    const Outcome left = sum_of(a);
    return on_numbers(op, left, sum_of(b));
  }
  if (a.is_number()) return count_where(b, mirrored(op), a.number());
  if (b.is_number()) return count_where(a, op, b.number());
  const std::strong_ordering order = compare(a, b);
  return on_numbers(op, std::is_gt(order) ? 1 : 0, std::is_lt(order) ? 1 : 0);
}

Value Interpreter::at(const Value& places, const Value& from) {
  if (places.is_dice())
    mistake("a position must be a number or a sequence, but this is a die",
            "pass the die to a function whose parameter ends in `:n`");
  const Outcome only = places.is_number() ? places.number() : 0;
  const std::span<const Outcome> all = places.is_number() ? std::span(&only, 1) : std::span(items_of(places));
  if (from.is_sequence()) return sum_at(from, all);
  if (from.is_number()) {
    spend(20 * static_cast<double>(all.size()));
    Outcome sum = 0;
    for (const Outcome place : all) sum += digit_at(from.number(), place, highest_first_);
    return sum;
  }
  note_use_of_count(from);
  const Dice& dice = from.dice();
  if (dice.empty()) return dice.count == 0 || std::ranges::count(all, 1) > 0 ? from : dist_ops_.as_dice(0);
  if (options_.shortcuts.pools) return dist_ops_.at(places, from, highest_first_);
  return by_listing({&from, 1}, highest_first_, [&](const Value& roll) { return sum_at(roll, all); });
}

Outcome Interpreter::whole_number(const Expr& expr, const char* what) {
  const Value value = evaluate(expr);
  if (!value.is_dice()) return sum_of(value);
  mistake_at(expr.span, fmt::format("{} must be a number, but this is a die", what),
             "pass the die to a function whose parameter ends in `:n`");
}

void Interpreter::add_part(SequenceBuilder& builder, const Expr& part, Outcome times) {
  if (part.kind == Kind::repeat)
    return add_part(builder, part.operands[0], whole_number(part.operands[1], "how often to repeat"));
  if (part.kind == Kind::range) {
    const Outcome first = whole_number(part.operands[0], "the start of a range");
    return builder.add_range(first, whole_number(part.operands[1], "the end of a range"), times);
  }
  const Value value = evaluate(part);
  if (value.is_number())
    return times == 1 ? builder.add(value.number())
                      : builder.add_range(value.number(), value.number(), times);
  if (value.is_sequence()) return builder.add(value, times);
  note_use_of(value.dice());
  if (!value.dice().empty()) builder.add(every_outcome(value.dice().total()).outcomes, times);
}

Value Interpreter::sequence(const Expr& expr) {
  SequenceBuilder builder;
  for (const Expr& part : expr.operands) add_part(builder, part, 1);
  return builder.finish();
}

}  // namespace odds::anydice
