#include "lang/anydice/dist_ops.h"

#include "base/advice.h"
#include "base/precision.h"
#include "base/sort.h"
#include "distribution/summary.h"
#include "lang/anydice/expansion.h"
#include "lang/anydice/numbers.h"
#include "lang/anydice/pool_views.h"
#include "lang/anydice/sequences.h"
#include "pool/explode.h"

namespace odds::anydice {
namespace {

bool is_empty(const Value& value) {
  return value.is_dice() && value.dice().empty();
}

Dist roll_of(const Value& value) {
  if (!value.is_dice()) return Dist(value.number());
  return value.dice().empty() ? Dist(0) : value.dice().total();
}

DepthLimitMass depth_mass_of(const Value& a, const Value& b) {
  return together(a.is_dice() ? a.dice().depth_mass() : DepthLimitMass(),
                  b.is_dice() ? b.dice().depth_mass() : DepthLimitMass());
}

Pool pool_of(const Dice& dice) {
  return pools::dice(Dist(dice.count), dice.die.value());
}

/// Applies a function to the size of a roll, and gives the result the roll's sign.
template <class Function>
Dist keeping_sign(const Dist& x, const Function& function) {
  if (x.is_complete() && x.bounds().low >= 0) return function(x);
  std::vector<Branch> sides;
  if (const std::optional<Branch> up = passing(x, StepFunction::between(0, kHighest)))
    sides.push_back({up->chance, function(up->roll)});
  if (const std::optional<Branch> down = passing(x, StepFunction::between(kLowest, -1)))
    sides.push_back({down->chance, -function(-down->roll)});
  return mix(std::move(sides));
}

Dist on_rolls(Op op, const Dist& a, const Dist& b) {
  if (op == Op::add || op == Op::subtract) return op == Op::add ? a + b : a + -b;
  if (op == Op::multiply) return a * b;
  const std::optional<Outcome> right = b.certain();
  if (is_comparison(op)) {
    if (const std::optional<Outcome> left = a.certain()) return scored(b, faces_where(mirrored(op), *left));
    return right ? scored(a, faces_where(op, *right)) : scored(a + -b, faces_where(op, 0));
  }
  if (op == Op::both || op == Op::either) {
    const StepFunction holds = faces_where(Op::not_equal, 0);
    return (op == Op::both ? minimum : static_cast<Dist (*)(const Dist&, const Dist&)>(maximum))(
        scored(a, holds), scored(b, holds));
  }
  if (op == Op::divide && right) {
    if (*right == 0) return affine(a, 0, 0);
    return affine(keeping_sign(a, [&](const Dist& size) { return floor_divide(size, std::abs(*right)); }),
                  *right < 0 ? -1 : 1, 0);
  }
  if (!a.bounds().finite() || !b.bounds().finite())
    note_truncation("a power of an unbounded roll, or a division by a roll, has no closed form");
  return Dist(
      tidied(combine(a.table(), b.table(), [op](Outcome x, Outcome y) { return on_numbers(op, x, y); })));
}

}  // namespace

template <class Make>
Value DistOps::once(Job job, std::span<const Value> inputs, const Make& make) {
  const auto counted = [&] {
    spend(500);
    return make();
  };
  if (!remembers_) return counted();
  memo_.start(static_cast<Outcome>(job));
  const bool known = std::ranges::all_of(inputs, [&](const Value& input) { return memo_.add(input); });
  return known ? memo_.result(counted) : counted();
}

Value DistOps::as_dice(const Value& value) {
  if (value.is_dice()) return value;
  const Outcome sum = sum_of(value);
  return once(Job::certain, {sum}, [&] { return Value::of(Dist(sum)); });
}

Value DistOps::die(const Value& faces) {
  if (faces.is_dice()) return faces;
  return once(Job::die, {faces}, [&] {
    if (faces.is_number()) {
      const Outcome sides = faces.number();
      return Value::of(sides > 0 ? uniform(1, sides) : uniform(sides, sides == 0 ? 0 : -1), {}, 1, sides);
    }
    std::vector<Outcome> items = items_of(faces);
    if (items.empty()) return Value::empty_die();
    spend(50 * static_cast<double>(items.size()));
    sort_within_limits(items);
    Pmf table{.total = std::ssize(items)};
    for (const Outcome item : items) table.append(item, 1);
    return Value::of(Dist(reduced(std::move(table))));
  });
}

Value DistOps::roll_rolled(const Dice& count, const Dice& faces) {
  DepthLimitMass in_faces;
  if (faces.each.limits != 0) {
    const Pmf& counts = count.total().table();
    for (std::size_t i = 0; i < counts.size(); ++i) {
      in_faces.add_case(faces.depth_mass().times(static_cast<Real>(std::abs(counts.outcomes[i]))),
                        real_quotient(counts.weights[i], counts.total));
    }
  }
  return Value::of(
      keeping_sign(count.total(), [&](const Dist& size) { return odds::sum_of(size, faces.total()); }),
      entangled(count.depth_mass(), in_faces));
}

Value DistOps::roll(const Value& count, const Value& faces) {
  if (count.is_sequence()) return roll(sum_of(count), faces);
  Value one = die(faces);
  if (count.is_number() && count.number() == 1) return one;
  return once(Job::roll, {count, one}, [&] {
    if (is_empty(count) || is_empty(one))
      return Value::empty_die(depth_mass_of(count, one), count.is_dice() ? 1 : 0);
    if (count.is_dice()) return roll_rolled(count.dice(), one.dice());
    if (count.number() == 0) return Value::of(Dist(0));
    const Dice& its = one.dice();
    const bool positive = count.number() > 0;
    return Value::of(positive ? its.total() : -its.total(), its.depth_mass(), std::abs(count.number()),
                     positive && its.count == 1 ? its.sides : 0);
  });
}

Value DistOps::apply(Op op, const Value& a, const Value& b) {
  return once(Job::apply, {static_cast<Outcome>(op), a, b}, [&] {
    const bool forgives = op == Op::add || op == Op::subtract || op == Op::either;
    if (forgives ? is_empty(a) && is_empty(b) : is_empty(a) || is_empty(b))
      return Value::empty_die(depth_mass_of(a, b));
    // Adding nothing leaves a pool a pool.
    const Value& other = is_empty(b) ? a : b;
    const bool adds_nothing = op == Op::add ? is_empty(a) || is_empty(b) : op == Op::subtract && is_empty(b);
    if (adds_nothing && other.is_dice() && other.dice().count > 1) {
      const Dice& pool = other.dice();
      return Value::of(pool.die.value(), together(pool.each, (is_empty(b) ? b : a).dice().each), pool.count,
                       pool.sides);
    }
    return Value::of(on_rolls(op, roll_of(a), roll_of(b)), depth_mass_of(a, b));
  });
}

Value DistOps::fed_back(const Dice& before, const Value& after) {
  constexpr double kLongBits = 1000;
  constexpr double kLeastGrowth = 1.5;
  const Dice& dice = after.dice();
  if (before.empty() || dice.empty() || dice.count != 1 || before.total().bits() < kLongBits ||
      dice.total().bits() < kLeastGrowth * before.total().bits() || !is_narrow(dice.total()) ||
      !are_too_long(dice.total().bits()))
    return after;
  return once(Job::fed_back, {after}, [&] {
    note_rounding();
    return Value::of(Dist(coarsened(dice.total().table())), dice.each);
  });
}

Value DistOps::negate(const Value& dice) {
  if (is_empty(dice)) return dice;
  return once(Job::negate, {dice},
              [&] { return Value::of(-dice.dice().die.value(), dice.dice().each, dice.dice().count); });
}

Value DistOps::absolute(const Value& dice) {
  return once(Job::absolute, {dice},
              [&] { return Value::of(abs(dice.dice().total()), dice.dice().depth_mass()); });
}

Value DistOps::extreme(bool highest, const Value& a, const Value& b) {
  return once(Job::extreme, {highest ? 1 : 0, a, b}, [&] {
    return Value::of(highest ? maximum(roll_of(a), roll_of(b)) : minimum(roll_of(a), roll_of(b)),
                     depth_mass_of(a, b));
  });
}

Value DistOps::total_of(const Pool& pool, const DepthLimitMass& depth_mass) {
  return Value::of(cache_.alone(PoolStatistic::total_of(pool)), depth_mass);
}

Value DistOps::kept(std::span<const Value> pools, const Ranks& ranks) {
  std::vector<Value> inputs{ranks.from_top ? 1 : 0, ranks.skip, ranks.take};
  inputs.insert(inputs.end(), pools.begin(), pools.end());
  return once(Job::kept, inputs, [&] {
    std::vector<Pool> parts;
    DepthLimitMass depth_mass;
    for (const Value& pool : pools) {
      parts.push_back(pool_of(pool.dice()));
      depth_mass = together(depth_mass, pool.dice().depth_mass());
    }
    return total_of(pools::keep(pools::join(parts), ranks), depth_mass);
  });
}

Value DistOps::at(const Value& places, const Value& dice, bool highest_first) {
  return once(Job::at, {places, dice, highest_first ? 1 : 0}, [&] {
    const Dice& its = dice.dice();
    const std::vector<Outcome> all = places.is_number() ? std::vector{places.number()} : items_of(places);
    const Pool pool = is_one_stretch(its.count, all) ? pool_of(its) : pools::shared(0, pool_of(its));
    return total_of(at_places(pool, its.count, all, highest_first), its.depth_mass());
  });
}

Value DistOps::count(const Value& values, const Value& dice) {
  return once(Job::count, {values, dice}, [&] {
    const Dice& its = dice.dice();
    return Value::of(odds::sum_of(Dist(its.count), scored(its.die.value(), occurrences(items_of(values)))),
                     its.depth_mass());
  });
}

Outcome DistOps::highest_outcome(const Dice& dice) {
  const Dist& total = dice.total();
  if (total.is_complete() && !total.bounds().high)
    mistake("this die has no highest outcome", turn_off(Option::unbounded));
  return total.is_tight() ? total.bounds().high.value() : every_outcome(total).outcomes.back();
}

Value DistOps::explode(const Value& dice, std::optional<Outcome> depth) {
  if (is_empty(dice)) return dice;
  return once(Job::explode, {dice, depth.value_or(-1)}, [&] {
    const Dist& total = dice.dice().total();
    const Outcome top = highest_outcome(dice.dice());
    const Real again = chance_between(total, top, top).middle().to_double();
    if (!depth && total.certain())
      mistake("this die always explodes, so without a depth limit it never ends",
              turn_off(Option::unbounded));
    const Real rolls = depth ? static_cast<Real>(*depth) + 1 : 0;
    DepthLimitMass inner = dice.dice().depth_mass();
    if (inner.limits != 0)
      inner = {.chance = std::min(Real{1}, inner.chance * (again < 1 ? 1 / (1 - again) : rolls)),
               .limits = inner.limits,
               .at_most = true};
    const DepthLimitMass own =
        depth ? DepthLimitMass{.chance = std::pow(again, rolls), .limits = DepthLimitMass::explode_depth}
              : DepthLimitMass();
    return Value::of(compounding(total, {.test = StepFunction::between(top, top), .depth = depth}),
                     entangled(inner, own));
  });
}

}  // namespace odds::anydice
