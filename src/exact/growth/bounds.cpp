#include "exact/growth/bounds.h"

#include <algorithm>
#include <cmath>

#include "exact/values/constants.h"
#include "pool/statistic.h"

namespace odds::exact::growth {
namespace {

/// A number that is used as a pool is one die.
GrowthBound as_dice(const Magnitude& value) {
  return larger(value.size, at_most(1));
}

Magnitude joined(const std::vector<Magnitude>& parts) {
  Magnitude all{.size = at_most(0), .dice = at_most(0), .whole = true};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    all.size = all.size + as_dice(parts[i]);
    all.dice = all.dice + parts[i].dice;
    all.odds *= parts[i].odds;
    all.whole = all.whole && parts[i].whole;
  }
  return all;
}

GrowthBound raised(const Magnitude& base, const Magnitude& exponent) {
  if (!exponent.size.is_bounded())
    return base.whole && base.size.is_bounded() && base.size.scale <= 1 ? at_most(1) : GrowthBound{};
  const bool never_negative = exponent.constant && to_interval(*exponent.constant).low.sign() >= 0;
  if (!base.whole && !never_negative) return {};
  const double k = std::max(exponent.size.scale, 1.0);
  const GrowthBound x = as_dice(base);
  return {.scale = std::pow(x.scale, k) * std::pow(k, x.degree * k), .degree = x.degree * k};
}

Magnitude operate(Op op, const Magnitude& a, Magnitude b) {
  if (b.constant && b.constant->as<Label>() != nullptr) b.constant.reset();
  Magnitude result{.odds = a.odds * b.odds,
                   .whole = a.whole && b.whole && op != Op::divide_exactly && op != Op::power};
  if (is_comparison(op)) return number_up_to(at_most(1), result.odds);
  if (op == Op::add || op == Op::subtract) result.size = a.size + b.size;
  if (op == Op::multiply) result.size = a.size * b.size;
  if (op == Op::maximum || op == Op::minimum) result.size = larger(a.size, b.size);
  if (op == Op::remainder) result.size = b.size;
  if (op == Op::power) result.size = raised(a, b);
  if (is_division(op)) {
    const Interval divisor = b.constant ? to_interval(*b.constant) : Interval(b.whole ? 1 : 0);
    if (divisor.low.sign() == divisor.high.sign() && !divisor.low.is_zero())
      result.size =
          a.size * at_most(inverse(std::min(abs(divisor.low), abs(divisor.high))).to_double()) + at_most(1);
  }
  return result;
}

double odds_of_all(const std::vector<Magnitude>& operands) {
  double odds = 1;
  for (const Magnitude& operand : operands) odds *= operand.odds;
  return odds;
}

/// Its `odds` are those of its rarest face.
Magnitude listed_die(const core::Draw& draw, const std::vector<Magnitude>& operands) {
  GrowthBound size = at_most(1);
  GrowthBound weights = at_most(0);
  double lightest = 1;
  bool whole = true;
  auto next = operands.begin();
  for (const core::Draw::Face& face : draw.faces) {
    whole = whole && next->whole;
    GrowthBound its = next++->size;
    if (face.is_range) its = larger(its, next++->size);
    size = larger(size, its);
    const Magnitude weight = face.has_weight ? *next++ : number_up_to(at_most(1));
    weights = weights + weight.size * (face.is_range ? its + its + at_most(1) : at_most(1));
    if (!weight.whole && weight.size.scale > 0)
      lightest = std::min(lightest, weight.constant ? weight.size.scale : 0);
  }
  return {.size = size,
          .odds = weights.is_bounded() ? weights.scale / lightest * odds_of_all(operands) : kInfinite,
          .whole = whole};
}

Magnitude exploded(Magnitude pool, const Magnitude& extra, const core::Transform& how) {
  // Some face does not explode, or the roll would have been refused.
  const GrowthBound more = pool.dice * (how.once ? at_most(1) : tries_until(at_most(extra.odds)));
  pool.face = how.compounds ? GrowthBound{} : larger(largest_face(pool), extra.size + at_most(1));
  pool.size = pool.size + more * (extra.size + at_most(1));
  if (!how.compounds) pool.dice = pool.dice + more;
  pool.odds = kInfinite;
  return pool;
}

}  // namespace

Magnitude number_up_to(GrowthBound size, double odds) {
  return {.size = size, .odds = odds, .whole = true};
}

Magnitude any_up_to(GrowthBound size) {
  return {.size = size, .dice = size + at_most(1), .odds = kInfinite};
}

GrowthBound largest_face(const Magnitude& pool) {
  return pool.face.is_known() ? pool.face : pool.size;
}

Magnitude either_of(const Magnitude& a, const Magnitude& b) {
  return {.size = larger(a.size, b.size),
          .dice = larger(a.dice, b.dice),
          .odds = a.odds * b.odds,
          .whole = a.whole && b.whole};
}

Magnitude copies(const Magnitude& count, const Magnitude& each) {
  return {.size = count.size * as_dice(each),
          .dice = count.size,
          .face = each.size.is_bounded() ? as_dice(each) : GrowthBound{},
          .odds = count.size.is_bounded() ? count.odds * std::pow(each.odds, count.size.scale) : kInfinite,
          .whole = each.whole};
}

Magnitude magnitude_of(const core::Arithmetic& chain, const std::vector<Magnitude>& operands) {
  Magnitude result = operands[0];
  for (std::size_t i = 0; i < chain.ops.size(); ++i) {
    result = operate(chain.ops[i], result, operands[i + 1]);
  }
  return result;
}

Magnitude magnitude_of(core::Function function, const std::vector<Magnitude>& operands) {
  const Magnitude& first = operands.empty() ? number_up_to(at_most(0)) : operands[0];
  const double odds = odds_of_all(operands);
  switch (function) {
    case core::Function::floor:
    case core::Function::ceil:
    case core::Function::round:
      return number_up_to(first.size + at_most(1), odds);
    case core::Function::clamp:
      return {.size = larger(operands[1].size, operands[2].size),
              .odds = odds,
              .whole = first.whole && operands[1].whole && operands[2].whole};
    case core::Function::all:
    case core::Function::any:
    case core::Function::opposite:
    case core::Function::member:
      return number_up_to(at_most(1), odds);
    case core::Function::square_root:
      return {.size = first.size + at_most(1), .odds = odds};
    case core::Function::binomial:
      return {.size = first.size.is_bounded() ? at_most(std::exp2(first.size.scale)) : GrowthBound{},
              .odds = odds};
    case core::Function::rank:
      return number_up_to(at_most(Budget::current()->limits().size), odds);
    case core::Function::conditioned:
      return any_up_to({});
    case core::Function::error:
    case core::Function::reject:
      return number_up_to(at_most(0));
    case core::Function::quotient:
    case core::Function::even_quotient:
      return operate(Op::divide_exactly, first, operands[1]);
    case core::Function::to_double:
      return {.size = first.size * at_most(2), .odds = odds};
    case core::Function::negate:
    case core::Function::abs:
    case core::Function::total:
    case core::Function::element:
      break;
  }
  return {.size = first.size, .odds = odds, .whole = first.whole};
}

Magnitude magnitude_of(core::Query query, const Magnitude& about) {
  switch (query) {
    case core::Query::probability:
      return {.size = at_most(1)};
    case core::Query::mean:
    case core::Query::sd:
    case core::Query::median:
      return {.size = (about.size + at_most(1)) * at_most(2 * std::exp2(about.size.degree))};
    case core::Query::variance:
      return {.size = as_dice(about) * as_dice(about) * at_most(4)};
    case core::Query::mode:
    case core::Query::quantile:
    case core::Query::top:
      break;
  }
  return {.size = about.size.is_bounded() ? about.size + at_most(1) : GrowthBound{}};
}

Magnitude magnitude_of(const core::Draw& draw, const Node& node, const std::vector<Magnitude>& operands) {
  const Magnitude& first = operands[0];
  switch (draw.kind) {
    case core::Draw::Kind::die:
      return number_up_to(first.size, first.size.is_bounded() ? first.size.scale * first.odds : kInfinite);
    case core::Draw::Kind::listed:
      return listed_die(draw, operands);
    case core::Draw::Kind::repeat:
      return copies(first, operands[1]);
    case core::Draw::Kind::deal:
      return {.size = first.size * as_dice(operands[1]),
              .dice = first.size,
              .odds = kInfinite,
              .whole = operands[1].whole};
    case core::Draw::Kind::cards:
      return {.dice = {},
              .face = largest_face(operands[1]),
              .odds = operands[2].odds,
              .whole = operands[1].whole};
    case core::Draw::Kind::chance:
      return number_up_to(at_most(1), kInfinite);
    case core::Draw::Kind::explode:
      break;
  }
  const GrowthBound rolls =
      node.operands[2] ? operands[2].size + at_most(1) : tries_until(at_most(first.odds));
  return {.size = rolls * first.size, .odds = kInfinite, .whole = first.whole};
}

Magnitude magnitude_of(const core::Transform& how, const std::vector<Magnitude>& operands) {
  using Kind = core::Transform::Kind;
  Magnitude pool = operands[0];
  pool.constant.reset();
  pool.odds = odds_of_all(operands);
  switch (how.kind) {
    case Kind::join:
      return joined(operands);
    case Kind::reroll:
      pool.face = pool.face.is_known() ? larger(pool.face, as_dice(operands[2])) : pool.face;
      pool.size = pool.dice.is_bounded() && pool.dice.scale <= 1
                      ? larger(pool.size, operands[2].size)
                      : pool.size + pool.dice * as_dice(operands[2]);
      pool.odds = pool.dice.is_bounded()
                      ? operands[0].odds * operands[1].odds * std::pow(operands[2].odds, pool.dice.scale)
                      : kInfinite;
      break;
    case Kind::explode:
      return exploded(pool, operands[2], how);
    case Kind::raise:
    case Kind::cap:
      pool.size = pool.size + pool.dice * operands[1].size;
      pool.face = {};
      break;
    case Kind::keep_highest:
    case Kind::keep_lowest:
      if (const GrowthBound kept = operands[1].size * pool.face;
          kept.is_bounded() && (pool.size.degree > 0 || kept.scale < pool.size.scale))
        pool.size = kept;
      break;
    case Kind::each:
      return any_up_to({});
    case Kind::drop_highest:
    case Kind::drop_lowest:
    case Kind::only:
    case Kind::unique:
    case Kind::without:
    case Kind::matching:
    case Kind::common:
      break;
  }
  return pool;
}

Magnitude magnitude_of(const core::Measure& how, const Node& node, const std::vector<Magnitude>& operands) {
  const double odds = odds_of_all(operands);
  switch (how.kind) {
    case core::Measure::Kind::nth:
      return {.size = operands[0].size, .odds = odds, .whole = operands[0].whole};
    case core::Measure::Kind::fold:
      return any_up_to({});
    case core::Measure::Kind::statistic:
      if (how.statistic->range != StatisticDefinition::Range::count) return number_up_to({}, odds);
      break;
    case core::Measure::Kind::faces:
    case core::Measure::Kind::set_sizes:
      return number_up_to(at_most(1), odds);
    case core::Measure::Kind::size:
      if (node.operands[0]->type.may_be(core::Type::kRecord))  // It may be a list.
        return number_up_to(operands[0].dice + at_most(Budget::current()->limits().size), odds);
      break;
    case core::Measure::Kind::count:
    case core::Measure::Kind::successes:
      break;
  }
  return number_up_to(operands[0].dice, odds);
}

}  // namespace odds::exact::growth
