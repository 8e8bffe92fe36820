#include "exact/values/arithmetic.h"

#include <algorithm>
#include <numeric>

#include "base/precision.h"
#include "distribution/summary.h"
#include "exact/values/constants.h"
#include "exact/values/records.h"

namespace odds::exact {
namespace {

/// A fraction with a longer numerator or denominator is not worked into a roll's scale; the roll is taken
/// value by value.
constexpr std::int64_t kScaleBits = 20;

bool is_number(const Value& value) {
  return value.integer() != nullptr || value.as<Interval>() != nullptr || value.as<RandomNumber>() != nullptr;
}

Value tidy(RandomNumber roll) {
  std::erase_if(roll.symbols, [](const auto& entry) { return entry.second == 0; });
  return Value::of(std::move(roll));
}

std::optional<RandomNumber> as_roll(const Value& value) {
  if (const auto* roll = value.as<RandomNumber>()) return *roll;
  if (const Outcome* integer = value.integer()) return RandomNumber{Dist(*integer), 0, {}};
  const Interval fraction = to_interval(value);
  if (!fraction.is_exact() || fraction.low.numerator().bits() > kScaleBits ||
      fraction.low.denominator().bits() > kScaleBits)
    return std::nullopt;
  return RandomNumber{Dist(whole_part(fraction.low.numerator())), whole_part(fraction.low.denominator()), {}};
}

Outcome unit_of(const RandomNumber& roll) {
  return unit(roll.denominator);
}

/// Whether the result would keep a denominator that leaves room for its numerators.
bool has_room(Op op, const RandomNumber& a, const RandomNumber& b) {
  const bool shares = a.denominator == b.denominator && op != Op::multiply && !is_division(op);
  return shares || saturating_multiply(unit_of(a), unit_of(b)) <= Outcome{1} << (2 * kScaleBits);
}

void to_common_scale(RandomNumber& a, RandomNumber& b) {
  if (a.denominator == b.denominator) return;
  const Outcome denominator = checked_multiply(unit_of(a) / std::gcd(unit_of(a), unit_of(b)), unit_of(b));
  a = rescaled(a, denominator / unit_of(a), denominator);
  b = rescaled(b, denominator / unit_of(b), denominator);
}

RandomNumber sum(RandomNumber a, RandomNumber b) {
  to_common_scale(a, b);
  a.dist = a.dist + b.dist;
  for (const auto& [symbol, slope] : b.symbols) a.symbols[symbol] = checked_add(a.symbols[symbol], slope);
  std::erase_if(a.symbols, [](const auto& entry) { return entry.second == 0; });
  return a;
}

RandomNumber difference(const RandomNumber& a, const RandomNumber& b) {
  return sum(a, rescaled(b, -1, b.denominator));
}

/// The sign of a number with symbols, all along their tails.
Partial<int> sign_on_tails(const RandomNumber& roll) {
  const auto [symbol, slope] = *roll.symbols.rbegin();
  const int sign = slope > 0 ? 1 : -1;
  const std::optional<Outcome> least = affine(roll.dist, sign, 0).bounds().low;
  const bool agree = std::ranges::all_of(
      roll.symbols, [&](const auto& entry) { return entry.first > 0 && (entry.second > 0) == (sign > 0); });
  if (!agree || !least) ODDS_CHECK(require_known(roll));
  if (least <= 0)
    return Suspension{.need = Suspension::Need::narrower_tail,
                      .symbol = symbol,
                      .skip = floor_divide(-least.value(), std::abs(slope)) + 1};
  return sign;
}

Evaluated compare(Op op, const RandomNumber& a, const RandomNumber& b) {
  const RandomNumber gap = difference(a, b);
  if (gap.symbols.empty()) return Value::of(scored(gap.dist, faces_where(op, 0)));
  ODDS_TRY(const int sign, sign_on_tails(gap));
  const Outcome result = holds(op, sign) ? 1 : 0;
  return gap.dist.is_complete() ? Value(result) : Value::of(affine(gap.dist, 0, result));
}

Evaluated extreme(Op op, RandomNumber a, RandomNumber b) {
  to_common_scale(a, b);
  if (a.symbols != b.symbols) {
    ODDS_TRY(const int sign, sign_on_tails(difference(a, b)));
    const bool first = (sign > 0) == (op == Op::maximum);
    return Value::of(first ? sum(a, rescaled({b.dist, b.denominator, {}}, 0, b.denominator))
                           : sum(b, rescaled({a.dist, a.denominator, {}}, 0, a.denominator)));
  }
  a.dist = op == Op::maximum ? maximum(a.dist, b.dist) : minimum(a.dist, b.dist);
  return Value::of(std::move(a));
}

Evaluated product(const RandomNumber& a, const RandomNumber& b) {
  const Outcome denominator =
      a.denominator == 0 && b.denominator == 0 ? 0 : checked_multiply(unit_of(a), unit_of(b));
  if (const std::optional<Outcome> factor = b.dist.certain(); factor && b.symbols.empty()) {
    const Outcome common = denominator == 0 ? 1 : std::gcd(*factor, denominator);
    return tidy(rescaled(a, *factor / common, denominator / common));
  }
  if (a.symbols.empty() && b.symbols.empty())
    return Value::of(RandomNumber{a.dist * b.dist, denominator, {}});
  if (a.symbols.empty()) return product(b, a);
  ODDS_CHECK(require_known(b));
  Mixer mixer;
  for_each_outcome(Value::of(b.dist), [&](const Fraction& chance, const Value& factor) {
    mixer.add(chance, tidy(rescaled(a, *factor.integer(), denominator)));
  });
  return mixer.finish();
}

/// The numerator of the roll, divided and rounded down, or the remainder of that.
Evaluated divide_numerator(RandomNumber roll, Outcome divisor, bool remainder) {
  for (auto& [symbol, slope] : roll.symbols) {
    if (symbol < 0) ODDS_CHECK(require_known(roll));
    if (slope % divisor != 0)
      return Suspension{.need = Suspension::Need::narrower_tail,
                        .symbol = symbol,
                        .period = std::abs(divisor) / std::gcd(slope, divisor)};
    slope = remainder ? 0 : slope / divisor;
  }
  roll.dist = remainder ? floor_remainder(roll.dist, divisor) : floor_divide(roll.dist, divisor);
  if (!remainder) roll.denominator = 0;
  return tidy(std::move(roll));
}

/// `b` is certain.
Evaluated divide_by_constant(Op op, RandomNumber a, RandomNumber b) {
  if (op == Op::remainder) to_common_scale(a, b);
  const Outcome divisor = b.dist.certain().value();
  if (divisor == 0) division_by_zero();
  if (op == Op::remainder || (op != Op::divide_exactly && a.denominator == 0 && b.denominator == 0))
    return divide_numerator(std::move(a), divisor, op == Op::remainder);
  const RandomNumber quotient =
      rescaled(a, divisor < 0 ? -unit_of(b) : unit_of(b), checked_multiply(unit_of(a), std::abs(divisor)));
  return op == Op::divide_down ? divide_numerator(quotient, quotient.denominator, false)
                               : Value::of(quotient);
}

Evaluated pair_by_pair(Op op, const Value& a, const Value& b) {
  ODDS_CHECK(require_known(a));
  ODDS_CHECK(require_known(b));
  Mixer mixer;
  for_each_outcome(a, [&](const Fraction& chance, const Value& left) {
    for_each_outcome(b, [&](const Fraction& its_chance, const Value& right) {
      mixer.add(chance * its_chance, apply_to_constants(op, left, right));
    });
  });
  return mixer.finish();
}

Evaluated divide(Op op, const RandomNumber& a, RandomNumber b) {
  ODDS_CHECK(require_known(b));
  if (b.dist.certain()) return divide_by_constant(op, a, std::move(b));
  const Support& bounds = a.dist.bounds();
  const bool integers = a.denominator == 0 && b.denominator == 0 && op != Op::divide_exactly &&
                        a.symbols.empty() && bounds.finite();
  if (integers && a.dist.is_complete() &&
      (op != Op::remainder || (bounds.low >= 0 && b.dist.bounds().low >= 0))) {
    // Every divisor past the largest dividend gives the same result.
    const Outcome past =
        saturating_add(std::max(std::abs(bounds.low.value()), std::abs(bounds.high.value())), 1);
    b.dist = Dist(b.dist.clamped(-past, past));
  }
  if (!b.dist.bounds().finite()) note_truncation("a division by an unbounded roll has no closed form");
  if (integers)
    return Value::of(Dist(tidied(combine(a.dist.table(), b.dist.table(), [op](Outcome x, Outcome y) {
      return apply_to_integers(op, x, y);
    }))));
  Mixer mixer;
  const Pmf& divisors = b.dist.table();
  for (std::size_t i = 0; i < divisors.size(); ++i) {
    spend(300);
    ODDS_TRY(const Value quotient,
             divide_by_constant(op, a, {.dist = Dist(divisors.outcomes[i]), .denominator = b.denominator}));
    mixer.add(divisors.weights[i], divisors.total, quotient);
  }
  return mixer.finish();
}

Evaluated apply_to_rolls(Op op, const RandomNumber& a, const RandomNumber& b) {
  switch (op) {
    case Op::add:
    case Op::subtract:
      return Value::of(op == Op::add ? sum(a, b) : difference(a, b));
    case Op::multiply:
      return product(a, b);
    case Op::divide:
    case Op::divide_down:
    case Op::divide_exactly:
    case Op::remainder:
      return divide(op, a, b);
    case Op::maximum:
    case Op::minimum:
      return extreme(op, a, b);
    case Op::power:
      return pair_by_pair(op, Value::of(a), Value::of(b));
    case Op::equal:
    case Op::not_equal:
    case Op::less:
    case Op::at_most:
    case Op::greater:
    case Op::at_least:
      break;
  }
  return compare(op, a, b);
}

Op reversed(Op op) {
  if (op == Op::less || op == Op::greater) return op == Op::less ? Op::greater : Op::less;
  if (op == Op::at_most || op == Op::at_least) return op == Op::at_most ? Op::at_least : Op::at_most;
  return op;
}

/// A roll against a constant needs only the threshold, however long the constant's fraction is.
Evaluated compare_with_constant(Op op, const RandomNumber& roll, const Value& constant) {
  const Value scaled =
      roll.denominator == 0 ? constant : apply_to_constants(Op::multiply, constant, roll.denominator);
  const StepFunction test = faces_where(op, scaled);
  if (roll.symbols.empty()) return Value::of(scored(roll.dist, test));
  const RandomNumber numerator{roll.dist, 0, roll.symbols};
  return compare(op, numerator, {Dist(whole_part(floor(to_interval(scaled)))), 0, {}});
}

}  // namespace

Evaluated apply(Op op, const Value& a, const Value& b) {
  if (a.integer() != nullptr && b.integer() != nullptr) return apply_to_constants(op, a, b);
  spend(300);
  if (op <= Op::subtract && a.as<Mixture>() != nullptr && b.as<Mixture>() != nullptr && holds_record(a)) {
    if (std::optional<Value> sum = packed_sum(a, b, op == Op::add ? 1 : -1)) return std::move(*sum);
  }
  if (a.as<Mixture>() != nullptr) return map_parts(a, [&](const Value& part) { return apply(op, part, b); });
  if (b.as<Mixture>() != nullptr) return map_parts(b, [&](const Value& part) { return apply(op, a, part); });
  if (!is_number(a) || !is_number(b)) {
    if (op <= Op::subtract && (holds_record(a) || holds_record(b)))
      return field_by_field(a, b, [op](const Value& x, const Value& y) { return apply(op, x, y); });
    if (op != Op::equal && op != Op::not_equal) not_a_number(is_number(a) ? b : a);
    if (a.as<Record>() != nullptr && b.as<Record>() != nullptr) return pair_by_pair(op, a, b);
    const auto* roll = a.as<RandomNumber>() != nullptr ? a.as<RandomNumber>() : b.as<RandomNumber>();
    if (roll == nullptr) return apply_to_constants(op, a, b);
    return Value::of(affine(roll->dist, 0, op == Op::equal ? 0 : 1));
  }
  const auto* left = a.as<RandomNumber>();
  const auto* right = b.as<RandomNumber>();
  if (left == nullptr && right == nullptr) return apply_to_constants(op, a, b);
  if (is_comparison(op) && right == nullptr) return compare_with_constant(op, *left, b);
  if (is_comparison(op) && left == nullptr) return compare_with_constant(reversed(op), *right, a);
  const std::optional<RandomNumber> x = as_roll(a);
  const std::optional<RandomNumber> y = as_roll(b);
  if (x && y && op != Op::power && has_room(op, *x, *y)) return apply_to_rolls(op, *x, *y);
  if ((left != nullptr && !left->dist.bounds().finite()) ||
      (right != nullptr && !right->dist.bounds().finite())) {
    note_truncation(op == Op::power ? "a power with an unbounded roll has no closed form"
                                    : "its closed form is too large");
  }
  return pair_by_pair(op, a, b);
}

Evaluated negate(const Value& value) {
  return apply(Op::multiply, value, -1);
}

Evaluated absolute(const Value& value) {
  return map_parts(value, [](const Value& part) -> Evaluated {
    const auto* roll = part.as<RandomNumber>();
    if (roll == nullptr)
      return apply_to_constants(Op::maximum, part, apply_to_constants(Op::multiply, part, -1));
    if (roll->symbols.empty())
      return Value::of(RandomNumber{.dist = abs(roll->dist), .denominator = roll->denominator});
    ODDS_TRY(const int sign, sign_on_tails(*roll));
    return sign > 0 ? part : negate(part);
  });
}

Evaluated round_down(const Value& value) {
  return map_parts(value, [](const Value& part) -> Evaluated {
    if (part.integer() != nullptr) return part;
    const auto* roll = part.as<RandomNumber>();
    if (roll == nullptr) return Value(whole_part(floor(to_interval(part))));
    return roll->denominator == 0 ? part : divide_numerator(*roll, roll->denominator, false);
  });
}

bool is_numbers(const Value& value) {
  return !any_part(value, [](const Value& part) { return !is_number(part); });
}

bool may_be_fraction(const Value& value) {
  bool found = false;
  for_each_part(value, [&](const Fraction& /*chance*/, const Value& part) {
    const auto* fraction = part.as<Interval>();
    found = found || (fraction != nullptr && !fraction->low.is_whole()) ||
            (part.as<RandomNumber>() != nullptr && part.as<RandomNumber>()->denominator > 1);
  });
  return found;
}

StepFunction faces_passing(const core::Test& test, std::span<const Value> operands, OtherKinds others) {
  std::vector<StepFunction> passing;
  for (const core::Test::Clause& clause : test.clauses) {
    if (!clause) {
      passing.push_back(StepFunction::combine(faces_where(Op::at_least, operands[0]),
                                              faces_where(Op::at_most, operands[1]), std::multiplies()));
    } else if (clause != Op::equal || others == OtherKinds::refuse || is_number(operands[0])) {
      passing.push_back(faces_where(*clause, operands[0]));
    }
    operands = operands.subspan(clause ? 1 : 2);
  }
  if (passing.empty()) passing.emplace_back();
  // Joining them in pairs keeps a long set from taking quadratic time.
  for (std::size_t i = 0; i + 1 < passing.size(); i += 2)
    passing.push_back(either(passing[i], passing[i + 1]));
  return test.negated ? passing.back().opposite() : passing.back();
}

StepFunction faces_where(Op op, const Value& number) {
  const Interval threshold = to_interval(number);
  // The faces from `from` up are at least the threshold, and those up to `to` at most.
  const Integer from = -floor(-threshold);
  const Integer to = floor(threshold);
  const auto between = [](const Integer& low, const Integer& high) {
    if (low > kHighest || high < kLowest) return StepFunction();
    return StepFunction::between(low.to_int64().value_or(kLowest), high.to_int64().value_or(kHighest));
  };
  if (op == Op::at_least || op == Op::greater) return between(op == Op::at_least ? from : to + 1, kHighest);
  if (op == Op::at_most || op == Op::less) return between(kLowest, op == Op::at_most ? to : from - 1);
  return op == Op::equal ? between(from, to) : between(from, to).opposite();
}

}  // namespace odds::exact
