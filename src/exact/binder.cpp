#include "exact/binder.h"

#include <algorithm>
#include <cmath>

#include "base/precision.h"
#include "base/profile.h"
#include "exact/values/arithmetic.h"

namespace odds::exact {
namespace {

constexpr int kMostRetries = 1000;
constexpr Outcome kLongestPeriod = 10'000;

bool is_plain_constant(const Value& value) {
  return value.integer() != nullptr || value.as<Interval>() != nullptr || value.as<Label>() != nullptr;
}

bool mentions(const Value& value, Symbol symbol) {
  return any_part(value, [&](const Value& part) {
    if (const auto* roll = part.as<RandomNumber>()) return roll->symbols.contains(symbol);
    const auto* record = part.as<Record>();
    return record != nullptr &&
           std::ranges::any_of(record->fields, [&](const Value& field) { return mentions(field, symbol); });
  });
}

Evaluated substitute(const Value& value, Symbol symbol, const Dist& dist) {
  if (!mentions(value, symbol)) return value;
  return map_parts(value, [&](const Value& part) -> Evaluated {
    if (const auto* record = part.as<Record>()) {
      // The fields of a record must stay independent.
      if (std::ranges::count_if(record->fields, [&](const Value& field) { return mentions(field, symbol); }) >
          1)
        return Suspension{.need = Suspension::Need::listed_tail, .symbol = symbol};
      Record result = *record;
      for (Value& field : result.fields) {
        ODDS_TRY(field, substitute(field, symbol, dist));
      }
      return Value::of(std::move(result));
    }
    if (!mentions(part, symbol)) return part;
    RandomNumber roll = *part.as<RandomNumber>();
    roll.dist = roll.dist + affine(dist, roll.symbols.extract(symbol).mapped(), 0);
    return Value::of(std::move(roll));
  });
}

/// A tail of a roll, times `direction`, as start + r + period · `symbol` for each remainder r.
struct LinearTail {
  Symbol symbol = 0;
  Outcome direction = 1;
  Outcome start = 0;
  Outcome period = 1;
};

Partial<std::vector<Mixture::Part>> run_on_tail(const RandomNumber& roll, const Dist& oriented,
                                                const LinearTail& line, Use use, const Then& then) {
  std::vector<Mixture::Part> parts;
  const std::optional<Branch> tail = beyond(oriented, line.start);
  if (!tail) return parts;
  const std::vector<std::optional<Branch>> classes = residue_classes(tail->roll, line.period);
  for (Outcome r = 0; r < line.period; ++r) {
    const std::optional<Branch>& its = classes[r];
    if (!its) continue;
    RandomNumber outcome{.dist = Dist(line.direction * checked_add(line.start, r)),
                         .denominator = roll.denominator,
                         .symbols = roll.symbols};
    outcome.symbols[line.symbol] = line.direction * line.period;
    ODDS_TRY(const Value linear, then(Value::of(std::move(outcome)), use.in_loop()));
    ODDS_TRY(const Value result, substitute(linear, line.symbol, its->roll));
    parts.push_back({.chance = tail->chance * its->chance, .value = result});
  }
  return parts;
}

}  // namespace

Evaluated Binder::bind(const Value& value, Use use, const Then& then) {
  const DepthGuard depth_guard(1);
  if (const auto* roll = value.as<RandomNumber>()) return bind_number(*roll, use, then);
  if (const auto* pool = value.as<ConditionedPool>()) return bind_pool(*pool, use, then);
  if (const auto* record = value.as<Record>()) {
    if (std::ranges::all_of(record->fields, is_plain_constant)) return then(value, use);
    return bind_all(record->fields, use, [&](const std::vector<Value>& fields, Use inner) {
      return then(Value::of(Record{.names = record->names, .fields = fields}), inner);
    });
  }
  if (value.as<Mixture>() == nullptr) return then(value, use);
  return map_parts(value, [&](const Value& part) { return bind(part, use.in_loop(), then); });
}

Evaluated Binder::bind_all(std::vector<Value> values, Use use, const ThenAll& then, std::size_t next) {
  while (next < values.size() && is_plain_constant(values[next])) ++next;
  if (next == values.size()) return then(values, use);
  return bind(Value(values[next]), use, [&](const Value& outcome, Use inner) {
    values[next] = outcome;
    return bind_all(values, inner, then, next + 1);
  });
}

Evaluated Binder::bind_table(const Pmf& table, const RandomNumber& form, Use use, const Then& then) {
  const Profile::Step step("each outcome in turn");
  // Among nested truncations, most combinations are negligible.
  const double negligible = is_complete(table) ? 0 : std::ldexp(1.0, -std::min(Precision::bits(), 1000));
  const bool tracks = negligible > 0 || path_chance_ < 1;
  reserve(0, 0, 100 * static_cast<double>(table.size()));
  Mixer mixer;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Scoped<double> path(path_chance_,
                              tracks ? path_chance_ * nearest_double(table.weights[i], table.total) : 1);
    if (path_chance_ < negligible && Precision::bits() < 1000) continue;
    ODDS_TRY(const Value result, then(outcome_of(form, table.outcomes[i]), use.in_loop()));
    mixer.add(table.weights[i], table.total, result);
  }
  return mixer.finish();
}

/// Covers the outcomes from some point on in one direction, and returns that point, times the direction.
/// Nothing if the result is not linear there.
Partial<std::optional<Outcome>> Binder::bind_tail(const RandomNumber& roll, Outcome direction, Outcome start,
                                                  Use use, const Then& then, Mixer& mixer) {
  const Profile::Step step("tail as a symbol");
  LinearTail line{.symbol = fresh_symbol(), .direction = direction, .start = start};
  const Dist oriented = affine(roll.dist, direction, 0);
  for (int retries = 0; retries < kMostRetries && line.period <= kLongestPeriod; ++retries) {
    Partial<std::vector<Mixture::Part>> parts = run_on_tail(roll, oriented, line, use, then);
    const Suspension* need = parts.suspension();
    if (need == nullptr) {
      for (const Mixture::Part& part : parts.take()) mixer.add(part.chance, part.value);
      return {line.start};
    }
    if (need->symbol != line.symbol) return *need;
    if (need->need == Suspension::Need::listed_tail) break;
    line.start = checked_add(line.start, checked_multiply(need->skip, line.period));
    line.period = saturating_multiply(line.period, need->period);
  }
  note_truncation("a name for an unbounded roll is used in a way that has no closed form");
  return {std::nullopt};
}

Partial<std::optional<Value>> Binder::bind_unbounded(const RandomNumber& roll, Use use, const Then& then) {
  const Support& bounds = roll.dist.bounds();
  Mixer mixer;
  const Outcome pivot = bounds.low.value_or(bounds.high ? checked_add(*bounds.high, 1) : 0);
  std::array<std::optional<Outcome>, 2> starts{pivot, -checked_add(pivot, -1)};
  for (std::size_t side = 0; side < starts.size(); ++side) {
    if (side == 0 ? bounds.high : bounds.low) continue;
    ODDS_TRY(starts[side], bind_tail(roll, side == 0 ? 1 : -1, *starts[side], use, then, mixer));
    if (!starts[side]) return {std::nullopt};
  }
  const Outcome above = *starts[0];
  const Outcome below = -*starts[1];
  // Each tail's chance is counted already, and missing mass between them could not be told from it.
  const Pmf window = roll.dist.clamped(below, above);
  if (!is_complete(window)) return {std::nullopt};
  Pmf middle;
  for (std::size_t i = 0; i < window.size(); ++i) {
    if (window.outcomes[i] > below && window.outcomes[i] < above)
      middle.append(window.outcomes[i], window.weights[i]);
  }
  middle.total = middle.mass();
  ODDS_TRY(const Value between, bind_table(middle, roll, use, then));
  mixer.add(middle.total, window.total, between);
  return {mixer.finish()};
}

Evaluated Binder::bind_number(const RandomNumber& roll, Use use, const Then& then) {
  if (const std::optional<Outcome> certain = roll.dist.certain())
    return then(outcome_of(roll, *certain), use);
  if (roll.dist.is_complete() && !roll.dist.bounds().finite()) {
    try {
      ODDS_TRY(std::optional<Value> exactly, bind_unbounded(roll, use, then));
      if (exactly) return std::move(*exactly);
    } catch (const NoClosedForm& none) {
      note_truncation(none.reason);
    }
  }
  return bind_table(roll.dist.table(), roll, use, then);
}

Evaluated Binder::bind_pool(const ConditionedPool& pool, Use use, const Then& then) {
  if (!pools_.draws_of({pool.pool}).has_free) return then(Value::of(pool), use);
  if (use.paths != nullptr && use.last && use.paths->may_share({pool.pool}, !pool.given.empty()))
    return then(Value::of(pools_.adopt(pool, *use.paths), pool.denominator), use);
  const Profile::Step step("each reading of a shared pool in turn");
  SharedPools::Live live(pools_);
  Mixer mixer;
  for (bool more = true; more;) {
    if (!live.paths.chance().is_zero()) {
      Evaluated result = run_path(live, pool, use, then);
      if (const Suspension* need = result.suspension()) {
        if (need->paths != &live.paths) return *need;
        if (need->need == Suspension::Need::rerun_all) mixer = Mixer();
        continue;
      }
      mixer.add(live.paths.chance(), result.take());
    }
    more = live.paths.advance();
  }
  return mixer.finish();
}

Evaluated Binder::run_path(SharedPools::Live& live, const ConditionedPool& pool, Use use, const Then& then) {
  const auto run = [&]() -> Evaluated {
    spend(300);
    live.paths.rewind();
    ODDS_TRY(const Value result, then(Value::of(pools_.adopt(pool, live.paths), pool.denominator),
                                      {.linear = use.linear, .paths = &live.paths, .last = true}));
    return pools_.released(result, live.paths);
  };
  if (live.paths.open_statistics().empty()) return run();
  // Each unbounded statistic is a constant plus a multiple of one unbounded roll.
  const std::shared_ptr<const JointPmf> joint = live.paths.open_joint_pmf();
  Mixer mixer;
  for (const JointOutcome& outcome : joint->outcomes) {
    const Then with_hidden = [&](const Value& hidden, Use /*use*/) -> Evaluated {
      live.open_values.clear();
      for (std::size_t i = 0; i < outcome.readings.size(); ++i) {
        const Outcome slope = outcome.growth ? outcome.growth->slopes[i] : 0;
        ODDS_TRY(const Value gain, slope == 0 ? Value(0) : apply(Op::multiply, hidden, slope));
        ODDS_TRY(live.open_values.emplace_back(), apply(Op::add, gain, outcome.readings[i]));
      }
      return run();
    };
    ODDS_TRY(const Value result,
             bind(outcome.growth ? Value::of(outcome.growth->hidden) : 0, use, with_hidden));
    mixer.add(outcome.weight, joint->total, result);
  }
  return mixer.finish();
}

}  // namespace odds::exact
