#include "exact/pools/rules.h"

#include <algorithm>
#include <list>
#include <numeric>
#include <stdexcept>

#include "exact/evaluator.h"
#include "pool/statistics/fold.h"

namespace odds::exact {
namespace {

/// A rule that still tells faces apart this far up is taken to do so for ever.
constexpr Outcome kMostFacesBeforeTail = 10'000;

/// Nothing unless the result is a constant.
Partial<std::optional<Value>> certain_result(const Rules::Rule& rule, const Value& face) {
  ODDS_TRY(const Value result, rule(face));
  if (result.integer() != nullptr) return {result};
  ODDS_CHECK(require_known(result));
  const auto* roll = result.as<RandomNumber>();
  if (roll != nullptr && roll->dist.certain()) return {outcome_of(*roll, roll->dist.certain().value())};
  Key key;
  return append_key(result, key) ? std::optional(result) : std::nullopt;
}

/// Those that a die of any of them could show, in rising order.
std::vector<Outcome> faces_of(const std::vector<ConditionedPool>& pools) {
  std::vector<Outcome> all;
  for (const ConditionedPool& pool : pools) {
    const std::vector<Outcome> before = std::exchange(all, {});
    std::ranges::set_union(before, pools::possible_faces(pool.pool), std::back_inserter(all));
  }
  return all;
}

}  // namespace

/// The face from which the rule is constant, and its value there.
Partial<std::optional<std::pair<Outcome, Value>>> Rules::last_step(Outcome lowest, const Rule& rule) {
  const Symbol symbol = evaluator_.binder.fresh_symbol();
  for (Outcome start = lowest; width(lowest, start) <= kMostFacesBeforeTail;) {
    Partial<std::optional<Value>> result =
        certain_result(rule, Value::of(RandomNumber{.dist = Dist(start), .symbols = {{symbol, 1}}}));
    const Suspension* need = result.suspension();
    if (need == nullptr) {
      const std::optional<Value> value = result.take();
      return value ? std::optional(std::pair(start, *value)) : std::nullopt;
    }
    if (need->symbol != symbol) return *need;
    if (need->need == Suspension::Need::listed_tail || need->period > 1) break;
    start = saturating_add(start, need->skip);
  }
  return {std::nullopt};
}

Partial<std::optional<Rules::Steps>> Rules::as_steps(const Pool& pool, const Rule& rule) {
  const Support bounds = pools::face_bounds(pool).value_or(Support{0, 0});
  if (!bounds.low || (!bounds.high && evaluator_.labels.any_in(pool))) return {std::nullopt};
  std::optional<std::pair<Outcome, Value>> tail;
  Steps steps;
  if (bounds.high) {
    steps.starts = pools::possible_faces(pool);
  } else {
    ODDS_TRY(tail, last_step(*bounds.low, rule));
    if (!tail) return {std::nullopt};
    steps.starts.resize(static_cast<std::size_t>(tail->first - *bounds.low));
    std::iota(steps.starts.begin(), steps.starts.end(), *bounds.low);
  }
  for (const Outcome face : steps.starts) {
    ODDS_TRY(std::optional<Value> value, certain_result(rule, face));
    if (!value) return {std::nullopt};
    steps.results.push_back(std::move(*value));
  }
  if (tail) {
    steps.starts.push_back(tail->first);
    steps.results.push_back(tail->second);
  }
  return {std::move(steps)};
}

Evaluated Rules::replace_dice(const ConditionedPool& pool, const Replace& replace) {
  const std::optional<Pool> plain = pools::as_plain_dice(pool.pool);
  if (!plain) {
    ODDS_TRY(const Value listed, evaluator_.pools.enumerate(Value::of(pool)));
    return map_parts(listed,
                     [&](const Value& dice) { return replace_dice(*dice.as<ConditionedPool>(), replace); });
  }
  // `replace` may suspend, so the dice are gathered first, and then put in place in the same order.
  std::vector<Dist> dice;
  pools::replace_dice(*plain, [&](const Dist& die) { return pools::die(dice.emplace_back(die)); });
  ODDS_TRY(const Replacements found, replace(dice));
  auto next = found.pools.begin();
  return Value::of(pools::replace_dice(*plain, [&](const Dist& /*die*/) { return *next++; }),
                   found.denominator);
}

/// With each face replaced by the first that has the same result, so that there are fewer rolls to list.
Partial<ConditionedPool> Rules::with_like_faces_merged(ConditionedPool pool, const Rule& rule) {
  if (pools::as_plain_dice(pool.pool) || !pools::face_bounds(pool.pool).value_or(Support{}).finite())
    return pool;
  std::map<Key, Outcome> first_of;
  std::vector<Value> results;
  std::vector<StepFunction::Step> steps;
  for (const Outcome face : pools::possible_faces(pool.pool)) {
    ODDS_TRY(results.emplace_back(), rule(face));
    const auto* roll = results.back().as<RandomNumber>();
    Key key;
    if (roll != nullptr && roll->symbols.empty()) {
      key = {-1, address_key(roll->dist.node()), roll->denominator};
    } else if (!append_key(results.back(), key)) {
      key = {-2, address_key(results.back().address())};
    }
    steps.push_back({.from = face, .value = first_of.try_emplace(std::move(key), face).first->second});
  }
  if (first_of.size() < steps.size()) pool.pool = pools::relabel(pool.pool, StepFunction::listed(steps));
  return pool;
}

Evaluated Rules::each(const ConditionedPool& pool, const Rule& rule, Outcome also) {
  const Rule on_code = [&](const Value& code) {
    return rule(evaluator_.labels.decoded(code, pool.denominator));
  };
  ODDS_TRY(const std::optional<Steps> steps, as_steps(pool.pool, on_code));
  if (steps) {
    const Outcome denominator = denominator_of_faces(steps->results, also);
    std::vector<StepFunction::Step> codes;
    for (std::size_t i = 0; i < steps->starts.size(); ++i) {
      ODDS_TRY(const Value code, evaluator_.labels.encoded(numerators(steps->results[i], denominator)));
      codes.push_back({.from = steps->starts[i], .value = *code.integer()});
    }
    return Value::of(ConditionedPool{.pool = pools::relabel(pool.pool, StepFunction::listed(codes)),
                                     .given = pool.given,
                                     .denominator = denominator});
  }
  const Then on_face = [&](const Value& code, Use /*use*/) { return on_code(code); };
  ODDS_TRY(const ConditionedPool merged, with_like_faces_merged(pool, on_code));
  return replace_dice(merged, [&](const std::vector<Dist>& dice) -> Partial<Replacements> {
    std::vector<Value> results;
    for (const Dist& die : dice) {
      ODDS_TRY(results.emplace_back(), evaluator_.binder.bind(Value::of(die), {}, on_face));
    }
    Replacements all{.denominator = denominator_of_faces(results, also)};
    for (const Value& result : results) {
      ODDS_TRY(const RandomNumber faces, evaluator_.pools.as_faces(result, all.denominator));
      all.pools.push_back(pools::die(faces.dist));
    }
    return all;
  });
}

Evaluated Rules::with_like_pools(const std::vector<Value>& values, Use use,
                                 const SharedPools::ThenPools& then) {
  return evaluator_.pools.with_pools(
      values, use, [&](const std::vector<ConditionedPool>& chosen, Use inner) -> Evaluated {
        const auto differ = [](const ConditionedPool& a, const ConditionedPool& b) {
          return a.denominator != b.denominator;
        };
        if (std::ranges::adjacent_find(chosen, differ) == chosen.end()) return then(chosen, inner);
        std::vector<Value> alike;
        alike.reserve(chosen.size());
        for (const ConditionedPool& pool : chosen) alike.push_back(Value::of(pool));
        const Outcome denominator = denominator_of_faces(alike);
        for (std::size_t i = 0; i < chosen.size(); ++i) {
          if (chosen[i].denominator == denominator) continue;
          ODDS_TRY(alike[i], each(chosen[i], [](const Value& face) { return face; }, denominator));
        }
        return evaluator_.pools.with_pools(alike, inner, then);
      });
}

Partial<Outcome> Rules::id_of(const Value& state) {
  Key key;
  ODDS_CHECK(require_known(state));
  if (!append_key(state, key)) mistake("the rule of a `fold` cannot roll dice", "roll them first with `let`");
  if (const auto known = state_ids_.find(key); known != state_ids_.end()) return known->second;
  states_.push_back(state);
  return state_ids_.emplace(std::move(key), std::ssize(states_) - 1).first->second;
}

Partial<Outcome> Rules::next_state(const Node& lambda, Frame& frame, Outcome state, const Value& face,
                                   std::span<const Outcome> counts) {
  const Binding<Value> first(frame, states_[state]);
  const Binding<Value> second(frame, face);
  std::list<Binding<Value>> rest;
  for (const Outcome count : counts) rest.emplace_back(frame, count);
  ODDS_TRY(const Value result, evaluator_.repeatable(lambda.operands[0], frame));
  // Taking the one outcome turns a roll that is certain into a constant.
  ODDS_TRY(const Value constant,
           evaluator_.binder.bind(result, {}, [](const Value& outcome, Use /*use*/) { return outcome; }));
  return id_of(constant);
}

/// Takes each roll of the pools in turn.
Evaluated Rules::fold_listed(const std::vector<ConditionedPool>& pools, Outcome first, const Node& node,
                             Frame& frame) {
  std::vector<Value> listed;
  for (const ConditionedPool& pool : pools) {
    ODDS_TRY(listed.emplace_back(), evaluator_.pools.enumerate(Value::of(pool)));
  }
  return evaluator_.pools.with_pools(
      listed, {}, [&](const std::vector<ConditionedPool>& dice, Use /*use*/) -> Evaluated {
        std::vector<Outcome> faces = faces_of(dice);
        if (node.as<core::Measure>()->from_highest) std::ranges::reverse(faces);
        Outcome state = first;
        std::vector<Outcome> counts(dice.size());
        for (const Outcome face : faces) {
          std::ranges::transform(dice, counts.begin(), [&](const ConditionedPool& its) {
            return its.pool->faces.contains(face) ? its.pool->faces.at(face) : 0;
          });
          ODDS_TRY(state, next_state(*node.operands[2], frame, state,
                                     evaluator_.labels.decoded(face, pools[0].denominator), counts));
        }
        return states_[state];
      });
}

Evaluated Rules::fold(const std::vector<ConditionedPool>& pools, const Value& start, const Node& node,
                      Frame& frame, Use use) {
  const NodePtr& lambda = node.operands[2];
  ODDS_TRY(const Outcome first, id_of(start));
  std::optional<Memo::Entry> entry = evaluator_.closed_entry(lambda, frame);
  const auto is_fixed = [](const ConditionedPool& pool) { return pool.pool->kind == PoolNode::Kind::fixed; };
  // A sweep cannot be suspended, so it takes only a rule that needs nothing from outside.
  if (!entry || lambda->recurs || std::ranges::all_of(pools, is_fixed))
    return fold_listed(pools, first, node, frame);
  Fold rule{.start = first, .faces = faces_of(pools), .from_highest = node.as<core::Measure>()->from_highest};
  entry->inputs.insert(entry->inputs.end(), {first, pools[0].denominator, rule.from_highest ? 1 : 0});
  entry->inputs.insert(entry->inputs.end(), rule.faces.begin(), rule.faces.end());
  ODDS_TRY(const Value identity,
           evaluator_.memo.value_of(std::move(*entry), [&] { return Value(++folds_made_); }));
  rule.identity = *identity.integer();
  rule.step = [this, lambda, denominator = pools[0].denominator, own = captured(*lambda, frame), key = Key(),
               known = boost::unordered_flat_map<Key, Outcome, NumbersHash>()](
                  Outcome state, Outcome face, std::span<const Outcome> counts) mutable {
    key.assign(counts.begin(), counts.end());
    key.insert(key.end(), {state, face});
    if (const auto found = known.find(key); found != known.end()) return found->second;
    Key asked = key;
    Partial<Outcome> next =
        next_state(*lambda, own, state, evaluator_.labels.decoded(face, denominator), counts);
    if (next.suspension() != nullptr) throw std::logic_error("a closed rule was suspended");
    return known[std::move(asked)] = next.take();
  };
  ODDS_TRY(const Value ids, evaluator_.pools.read(statistic_of(std::move(rule)), pools, use));
  Mixer mixer;
  for_each_outcome(
      ids, [&](const Fraction& chance, const Value& id) { mixer.add(chance, states_[*id.integer()]); });
  return mixer.finish();
}

}  // namespace odds::exact
