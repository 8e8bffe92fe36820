#include "lang/dice/reading/sketch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/budget.h"
#include "lang/dice/builtins.h"
#include "pool/statistic.h"

namespace odds::dice {
namespace {

using Does = Modifier::Kind;
using Kind = Expr::Kind;
constexpr double kEndless = Sketch::kEndless;

Sketch nothing() {
  return {.low = kEndless, .high = -kEndless, .may_be_number = false, .may_be_plain = false, .whole = true};
}

Sketch any_of(const std::vector<Sketch>& all, std::size_t first, std::size_t end) {
  Sketch result = nothing();
  for (std::size_t i = first; i < end; ++i) result = either(std::move(result), all[i]);
  return result;
}

/// Numbers with these bounds, or whatever else `faces` may show.
Sketch dice_showing(Sketch faces, double low = -kEndless, double high = kEndless) {
  faces.low = low;
  faces.high = high;
  faces.share.clear();
  faces.set = nullptr;
  return faces;
}

Sketch literal(const Expr& expr) {
  const double value = expr.number.to_double();
  const bool whole = expr.kind == Kind::integer;
  const bool is_share = !whole && (expr.name.ends_with('%') || (value > 0 && value < 1));
  return {.low = value, .high = value, .whole = whole, .share = is_share ? expr.name : ""};
}

/// How many dice a modifier leaves of `count`.
Sketch kept(const Modifier& modifier, const Sketch& count, const Sketch& number) {
  if (modifier.kind == Does::explode && !modifier.compounds) return Sketch::between(count.low, kEndless);
  if (modifier.kind == Does::keep_highest || modifier.kind == Does::keep_lowest)
    return combined(Op::minimum, count, number);
  if (modifier.kind == Does::drop_highest || modifier.kind == Does::drop_lowest)
    return combined(Op::maximum, combined(Op::subtract, count, number), Sketch::between(0, 0));
  return modifier.stage() == 3 ? Sketch::between(0, count.high) : count;
}

Sketch dice_term(const Expr& expr, const std::vector<Sketch>& operands) {
  const DiceTerm& term = *expr.term;
  if (term.shape >= DiceTerm::Shape::subtotals) {
    Sketch group = dice_showing(any_of(operands, 0, term.members));
    if (is_bare_group(expr) && !group.rolled) group.set = &expr;
    return group;
  }
  Sketch face = face_of(expr, operands);
  if (term.as_written() && !term.modifiers.empty()) return dice_showing(std::move(face));
  // A named number of dice is seldom none.
  const bool named = expr.operands[0]->kind == Kind::local || expr.operands[0]->kind == Kind::global;
  const double fewest = std::max(operands[0].low, named && !operands[0].rolled ? 1.0 : 0.0);
  Sketch count = Sketch::between(fewest, std::max(operands[0].high, fewest));
  for (const std::vector<const Modifier*>& step : term.steps()) {
    for (const Modifier* modifier : step) {
      const Sketch number = modifier->number ? operands[*modifier->number] : Sketch::between(1, 1);
      count = kept(*modifier, count, number);
      if (modifier->compounds) face = {.low = face.low < 0 ? -kEndless : face.low, .whole = face.whole};
      if (modifier->penetrates) face.low -= 1;
      if (modifier->kind == Does::floor) face = combined(Op::maximum, face, number);
      if (modifier->kind == Does::cap) face = combined(Op::minimum, face, number);
      if (modifier->stage() == 4) face = Sketch::between(step.size() > 1 ? -1 : 0, 1);
    }
  }
  const Sketch total = combined(Op::multiply, count, face);
  return dice_showing(std::move(face), total.low, total.high);
}

Sketch builtin(const Expr& expr, const std::vector<Sketch>& operands) {
  const Sketch& first = operands[0];
  const Function function = expr.builtin->function;
  switch (function) {
    case Function::min:
    case Function::max:
    case Function::clamp: {
      Sketch result = first;
      for (std::size_t i = 1; i < operands.size(); ++i) {
        const bool greater = function == Function::max || (function == Function::clamp && i == 1);
        result = combined(greater ? Op::maximum : Op::minimum, result, operands[i]);
      }
      return result;
    }
    case Function::abs:
      return {.low = std::max({first.low, -first.high, 0.0}),
              .high = std::max(-first.low, first.high),
              .whole = first.whole};
    case Function::floor:
    case Function::ceil:
    case Function::round:
      return Sketch::between(std::floor(first.low), std::ceil(first.high));
    case Function::error:
      return nothing();
    case Function::chance:
      return Sketch::between(0, 1);
    case Function::probability:
      return {.low = 0, .high = 1, .share = "P(...)"};
    case Function::mean:
    case Function::variance:
    case Function::sd:
    case Function::median:
    case Function::mode:
    case Function::quantile:
    case Function::sqrt:
      return {};
    case Function::faces:
    case Function::set_sizes:
      return {.may_be_number = false, .open = true, .is_listing = true};
    case Function::rank:
      return Sketch::between(1, kEndless);
    case Function::match: {
      Sketch result = nothing();
      for (std::size_t i = 2; i < operands.size(); i += 2) result = either(std::move(result), operands[i]);
      return result;
    }
    case Function::choice:
      return any_of(operands, expr.builtin->takes_pool(1) ? 2 : 1, operands.size());
    case Function::reroll:
      return first;
    case Function::loop:
      return dice_showing(expr.builtin->loop >= core::Loop::Kind::argmax ? item_of(first) : operands[1]);
    case Function::sum:
      return dice_showing(first, first.low, first.high);
    case Function::highest:
    case Function::lowest:
    case Function::explode: {
      const bool some_left = function == Function::explode || !expr.operands[1] || operands[1].low >= 1;
      const DiceTerm* term = expr.operands[0]->term.get();
      const bool positive = term != nullptr && term->shape == DiceTerm::Shape::numbered && first.low >= 1;
      return dice_showing(first, some_left && positive ? 1 : -kEndless);
    }
    case Function::pool:
      return dice_showing(any_of(operands, 0, operands.size()));
    case Function::repeat:
    case Function::deal:
    case Function::each:
      return dice_showing(operands[1]);
    case Function::only:
    case Function::unique:
    case Function::without:
    case Function::nth:
    case Function::cards:
    case Function::matching:
    case Function::common:
    case Function::subsets:
      return dice_showing(first);
    case Function::size:
    case Function::count:
    case Function::binomial:
      return Sketch::between(0, kEndless);
    case Function::statistic:
      return Sketch::between(
          expr.builtin->statistic->range == StatisticDefinition::Range::count ? 0 : -kEndless, kEndless);
    case Function::fold:
      break;
  }
  Sketch state = dice_showing(any_of(operands, 0, operands.size()));
  state.whole = false;
  state.open = false;
  state.may_be_plain = true;
  return state;
}

Sketch unrolled_sketch(const Expr& expr, const std::vector<Sketch>& operands) {
  if (expr.term) return dice_term(expr, operands);
  if (expr.builtin != nullptr) return builtin(expr, operands);
  if (is_test(expr)) return Sketch::between(0, 1);
  if (expr.kind == Kind::integer || expr.kind == Kind::fraction) return literal(expr);
  if (expr.kind == Kind::branch) return either(operands[1], operands[2]);
  if (expr.kind == Kind::given) return operands[0];
  if (expr.kind == Kind::index) return item_of(operands[0]);
  if (expr.kind == Kind::negate) return combined(Op::subtract, Sketch::between(0, 0), operands[0]);
  if (expr.kind == Kind::chain) {
    Sketch result = operands[0];
    for (std::size_t i = 0; i < expr.ops.size(); ++i) result = combined(expr.ops[i], result, operands[i + 1]);
    return result;
  }
  Sketch result = any_of(operands, 0, operands.size());
  if (expr.kind == Kind::list) ++result.list_depth;
  if (expr.kind == Kind::label) result.labels.insert(expr.name);
  result.may_be_plain = result.may_be_plain || expr.kind == Kind::label;
  if (expr.kind != Kind::record && expr.kind != Kind::field) return result;
  // The values of a record's fields are not told apart.
  Sketch any{
      .may_be_plain = expr.kind == Kind::field, .open = result.open, .labels = std::move(result.labels)};
  if (expr.kind == Kind::record)
    any.records = {fmt::format("{}", fmt::join(std::set(expr.names.begin(), expr.names.end()), ", "))};
  return any;
}

}  // namespace

Sketch either(Sketch a, const Sketch& b) {
  spend(20 + 50 * static_cast<double>(b.labels.size() + b.records.size()));
  a.low = std::min(a.low, b.low);
  a.high = std::max(a.high, b.high);
  a.may_be_number = a.may_be_number || b.may_be_number;
  a.may_be_plain = a.may_be_plain || b.may_be_plain;
  a.whole = a.whole && b.whole;
  a.rolled = a.rolled || b.rolled;
  a.open = a.open || b.open;
  a.is_listing = a.is_listing || b.is_listing;
  a.list_depth = std::max(a.list_depth, b.list_depth);
  if (a.share.empty()) a.share = b.share;
  if (a.set == nullptr) a.set = b.set;
  a.labels.insert(b.labels.begin(), b.labels.end());
  a.records.insert(b.records.begin(), b.records.end());
  return a;
}

Sketch item_of(Sketch list) {
  list.list_depth = std::max(list.list_depth - 1, 0);
  return list;
}

Sketch combined(Op op, const Sketch& a, const Sketch& b) {
  if (a.is_record() && b.is_record()) {
    Sketch both = either(a, b);
    return {.may_be_plain = false, .rolled = both.rolled, .records = std::move(both.records)};
  }
  Sketch result{.whole = op == Op::divide_down ||
                         (a.whole && b.whole && op != Op::divide_exactly && (op != Op::power || b.low >= 0)),
                .rolled = a.rolled || b.rolled};
  const auto bound = [&](double low, double high) {
    result.low = std::isnan(low) ? -kEndless : low;
    result.high = std::isnan(high) ? kEndless : high;
  };
  const bool divides = is_division(op) && b.low > 0;
  if (op == Op::add) bound(a.low + b.low, a.high + b.high);
  if (op == Op::subtract) bound(a.low - b.high, a.high - b.low);
  if (op == Op::maximum) bound(std::max(a.low, b.low), std::max(a.high, b.high));
  if (op == Op::minimum) bound(std::min(a.low, b.low), std::min(a.high, b.high));
  if (op == Op::multiply || divides) {
    const auto corner = [&](double x, double y) {
      const double factor = divides ? 1 / y : y;
      return x == 0 || factor == 0 ? 0 : x * factor;
    };
    const std::array corners{corner(a.low, b.low), corner(a.low, b.high), corner(a.high, b.low),
                             corner(a.high, b.high)};
    bound(std::ranges::min(corners), std::ranges::max(corners));
    // Whether the quotient rounds down may be unknown.
    if (divides && (result.whole || a.share.empty())) result.low = std::floor(result.low);
  }
  // Percentages stay so when they are added up or halved, but `50% * hp` is a number of hit points.
  const bool joins = op == Op::maximum || op == Op::minimum || (op <= Op::subtract && !a.whole && !b.whole);
  if (a.is_percentage() && (joins || (divides && op != Op::divide_down))) result.share = a.share;
  if (b.is_percentage() && joins) result.share = b.share;
  return result;
}

Sketch sketch_of(const Expr& expr, const std::vector<Sketch>& operands) {
  Sketch sketch = unrolled_sketch(expr, operands);
  const bool asks =
      expr.builtin != nullptr && (expr.builtin->is_question() || expr.builtin->function == Function::cards);
  sketch.rolled = !asks && (expr.rolls || std::ranges::any_of(operands, &Sketch::rolled));
  return sketch;
}

Sketch face_of(const Expr& term, const std::vector<Sketch>& operands) {
  if (term.term->shape == DiceTerm::Shape::numbered) return Sketch::between(1, operands[1].high);
  if (term.term->shape == DiceTerm::Shape::fudge) return Sketch::between(-1, 1);
  Sketch faces = nothing();
  for (const ListedFace& face : term.term->faces) {
    faces = either(std::move(faces), operands[face.first]);
    if (face.last) faces = either(std::move(faces), operands[*face.last]);
  }
  return faces;
}

}  // namespace odds::dice
