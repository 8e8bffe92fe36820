#include "exact/values/constants.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/precision.h"
#include "distribution/summary.h"
#include "exact/values/records.h"
#include "exact/values/words.h"
#include "source/text.h"

namespace odds::exact {
namespace {

Outcome integer_power(Outcome base, Outcome exponent) {
  Outcome result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = checked_multiply(result, base);
    if (exponent > 1) base = checked_multiply(base, base);
  }
  return result;
}

Interval fraction_result(Op op, const Interval& a, const Interval& b) {
  switch (op) {
    case Op::add:
      return a + b;
    case Op::subtract:
      return a + -b;
    case Op::multiply:
      return a * b;
    case Op::maximum:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::minimum:
      return -fraction_result(Op::maximum, -a, -b);
    case Op::power:
      if (!b.is_exact() || !b.low.is_whole()) mistake("an exponent must be a whole number");
      if (b.low.sign() < 0 && sign(a) == 0) division_by_zero();
      return power(a, whole_part(b.low));
    case Op::divide:
    case Op::divide_down:
    case Op::divide_exactly:
    case Op::remainder:
      if (sign(b) == 0) division_by_zero();
      return op == Op::remainder ? a + -b * Interval(floor(a * inverse(b))) : a * inverse(b);
    case Op::equal:
    case Op::not_equal:
    case Op::less:
    case Op::at_most:
    case Op::greater:
    case Op::at_least:
      break;
  }
  throw std::logic_error("a comparison was taken for arithmetic");
}

/// Spells out both readings, if the quotient's own text is at hand.
[[noreturn]] void drops_remainder(const Node& quotient, Outcome dividend, Outcome divisor) {
  const core::Origin& whole = quotient.origin;
  const core::Origin& last = quotient.operands[1]->origin;
  std::string left = "a";
  std::string right = "b";
  if (whole.text && whole.text == last.text && whole.span.begin < last.span.begin) {
    left = core::Origin{.text = whole.text, .span = {whole.span.begin, quotient.operands[0]->origin.span.end}}
               .written();
    right = last.written();
  }
  mistake(fmt::format("{} / {} could be rounded down here, as in a roll, or be exact", dividend, divisor),
          fmt::format("write `{0} // {1}` to round down, or `{0} {2}` for the fraction", left, right,
                      std::ranges::all_of(right, is_digit) ? "/ " + right + ".0" : "* 1.0 / " + right));
}

Value choices(const Value& all, const Value& chosen) {
  const Outcome n = whole_number(all, 0, "the number to choose from");
  const Outcome k = whole_number(chosen, kLowest, "the number to choose");
  if (k < 0 || k > n) return 0;
  const double bits = static_cast<double>(std::min(k, n - k)) * std::log2(static_cast<double>(n) + 1);
  reserve({"digits in one number"}, bits / 3, 8, 30 * bits);
  const Integer ways = binomial(n, std::min(k, n - k));
  const std::optional<Outcome> small = ways.to_int64();
  return small ? Value(*small) : Value::of(Interval(Fraction(ways)));
}

}  // namespace

bool are_equal(const Value& a, const Value& b) {
  const auto* left = a.as<Record>();
  const auto* right = b.as<Record>();
  if (left != nullptr && right != nullptr) return are_equal_records(*left, *right);
  const auto* label = a.as<Label>();
  const auto* other = b.as<Label>();
  if (label != nullptr || other != nullptr)
    return label != nullptr && other != nullptr && label->text == other->text;
  return left == nullptr && right == nullptr && sign(to_interval(a) + -to_interval(b)) == 0;
}

Value apply_to_constants(const Node& function, std::span<const Value> operands) {
  if (function.is(core::Function::rank)) return rank_in(operands[0], operands[1]);
  if (function.is(core::Function::binomial)) return choices(operands[0], operands[1]);
  if (function.is(core::Function::square_root)) {
    const Interval square = to_interval(operands[0]);
    if (square.high.sign() < 0)
      mistake("this can be the square root of a negative number", "guard it with `max(..., 0)`");
    return Value::of(square_root(square));
  }
  if (function.is(core::Function::to_double)) {
    const double nearest = to_interval(operands[0]).middle().to_double();
    if (!std::isfinite(nearest)) overflow();
    return Value::of(Interval(Fraction::of_double(nearest)));
  }
  const Outcome* dividend = operands[0].integer();
  const Outcome* divisor = operands[1].integer();
  if (dividend != nullptr && divisor != nullptr) {
    if (apply_to_integers(Op::remainder, *dividend, *divisor) == 0) return *dividend / *divisor;
    if (function.is(core::Function::even_quotient)) drops_remainder(function, *dividend, *divisor);
  }
  return apply_to_constants(Op::divide_exactly, operands[0], operands[1]);
}

void division_by_zero() {
  mistake("this can divide by zero", "guard it, as in `let n = ... in if n == 0 then 0 else 12 / n`");
}

void not_a_number(const Value& value) {
  const auto* record = value.as<Record>();
  if (as_list(value) != nullptr)
    mistake("a number is needed here, but this can be a list",
            "take one of its items, as in `ac[1]`, or add them with `sum(x in ac, x)`");
  mistake(fmt::format("a number is needed here, but this can be {}", kind_of(value)),
          record != nullptr
              ? fmt::format("read one of its fields, as in `(...).{}`", record->names[0])
              : "compare a label with `==`, which gives 1 or 0, or give it a number with `match` or `rank`");
}

void not_whole(const char* what) {
  mistake(fmt::format("{} must be a whole number", what),
          "round it with `floor`, `ceil` or `round`, or divide with `//`");
}

void chance_as_condition(const Node& condition) {
  mistake_in(condition, "this is a fraction, such as a chance, and not a condition",
             "write `chance(...)` for something that happens that often, or compare it, as in `... > 50%`");
}

Value value_of(const core::Constant& constant) {
  if (constant.kind == core::Type::kFraction) return Value::of(Interval(constant.number));
  return constant.number.numerator().to_int64().value();
}

Outcome whole_number(const Value& constant, Outcome least, const char* what) {
  Outcome whole = 0;
  if (constant.integer() != nullptr) {
    whole = *constant.integer();
  } else {
    const Interval number = to_interval(constant);
    if (Fraction(floor(number)) != number.high) not_whole(what);
    whole = whole_part(number.high);
  }
  if (whole < least) mistake(fmt::format("{} must be at least {}, not {}", what, least, whole));
  return whole;
}

Interval as_chance(const Value& constant) {
  const Interval chance = to_interval(constant);
  if (chance.high.sign() < 0 || chance.low > 1) {
    const bool percent = chance.is_exact() && chance.low.is_whole() && chance.low > 1 && chance.low <= 100;
    mistake("a chance must be from 0 to 1", fmt::format("write it like `chance({}%)` or `chance(1/6)`",
                                                        percent ? chance.low.to_string() : "30"));
  }
  return {std::max(chance.low, Fraction(0)), std::min(chance.high, Fraction(1))};
}

Partial<bool> passes(const Value& outcome, const core::Test& test, std::span<const Value> operands,
                     const std::function<Partial<bool>(Op, const Value&)>& compare) {
  for (const core::Test::Clause& clause : test.clauses) {
    const std::span<const Value> own = operands.first(clause ? 1 : 2);
    operands = operands.subspan(own.size());
    if ((!clause || (test.skips_labels && clause > Op::not_equal)) && outcome.is_label_or_record()) continue;
    ODDS_TRY(bool passed, compare(clause.value_or(Op::at_least), own[0]));
    if (passed && !clause) {
      ODDS_TRY(passed, compare(Op::at_most, own[1]));
    }
    if (passed) return !test.negated;
  }
  return test.negated;
}

Outcome apply_to_integers(Op op, Outcome a, Outcome b) {
  switch (op) {
    case Op::add:
      return checked_add(a, b);
    case Op::subtract:
      return checked_add(a, -b);
    case Op::multiply:
      return checked_multiply(a, b);
    case Op::divide:
    case Op::divide_down:
    case Op::divide_exactly:
    case Op::remainder:
      if (b == 0) division_by_zero();
      return op == Op::remainder ? floor_remainder(a, b) : floor_divide(a, b);
    case Op::power:
      return integer_power(a, b);
    case Op::maximum:
      return std::max(a, b);
    case Op::minimum:
      return std::min(a, b);
    case Op::equal:
    case Op::not_equal:
    case Op::less:
    case Op::at_most:
    case Op::greater:
    case Op::at_least:
      break;
  }
  return holds(op, (a > b ? 1 : 0) - (a < b ? 1 : 0)) ? 1 : 0;
}

Interval to_interval(const Value& constant) {
  if (const Outcome* integer = constant.integer()) return Interval(*integer);
  if (const auto* fraction = constant.as<Interval>()) return *fraction;
  not_a_number(constant);
}

Value apply_to_constants(Op op, const Value& a, const Value& b) {
  if (a.integer() != nullptr && b.integer() != nullptr && op != Op::divide_exactly &&
      (op != Op::power || *b.integer() >= 0)) {
    return apply_to_integers(op, *a.integer(), *b.integer());
  }
  if (op == Op::equal || op == Op::not_equal) return are_equal(a, b) == (op == Op::equal) ? 1 : 0;
  if (op <= Op::subtract && (a.as<Record>() != nullptr || b.as<Record>() != nullptr)) {
    return field_by_field(a, b, [op](const Value& x, const Value& y) { return apply_to_constants(op, x, y); })
        .take();
  }
  const Interval left = to_interval(a);
  const Interval right = to_interval(b);
  if (op == Op::divide_down) return whole_part(floor(fraction_result(op, left, right)));
  if (!is_comparison(op)) return Value::of(fraction_result(op, left, right));
  const Interval difference = left + -right;
  const bool at_low = holds(op, difference.low.sign());
  if (at_low != holds(op, difference.high.sign())) throw Undecided();
  return at_low ? 1 : 0;
}

}  // namespace odds::exact
