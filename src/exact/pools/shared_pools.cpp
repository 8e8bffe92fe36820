#include "exact/pools/shared_pools.h"

#include <algorithm>

#include "exact/values/arithmetic.h"
#include "exact/values/to_dist.h"

namespace odds::exact {
namespace {

bool holds_pool(const Value& value) {
  return any_part(value, [](const Value& part) { return part.as<ConditionedPool>() != nullptr; });
}

}  // namespace

SharedPools::Live* SharedPools::owner(Outcome number) const {
  const auto found = std::ranges::find_if(live_, [&](const Live* live) { return live->paths.owns(number); });
  return found == live_.end() ? nullptr : *found;
}

SharedPools::FreeDraws SharedPools::draws_of(const std::vector<Pool>& pools) const {
  FreeDraws result;
  const auto visit = [&](const auto& self, const Pool& pool) -> void {
    spend(10);
    if (pool->plain || pool->kind == PoolNode::Kind::shared) {
      Live* live = pool->plain ? nullptr : owner(pool->number);
      result.has_free = result.has_free || (live == nullptr && pool->kind != PoolNode::Kind::fixed);
      if (live != nullptr && std::ranges::count(result.owners, &live->paths) == 0)
        result.owners.push_back(&live->paths);
      return;
    }
    for (const Pool& part : pool->parts) self(self, part);
  };
  for (const Pool& pool : pools) visit(visit, pool);
  return result;
}

bool SharedPools::is_closed(const Value& value) const {
  const auto are_closed = [&](const std::vector<Value>& values) {
    const DepthGuard depth_guard;
    spend(10 * static_cast<double>(values.size()));
    // Every value is visited, so that records which are nested past the limit are always refused.
    return std::ranges::count_if(values, [&](const Value& each) { return !is_closed(each); }) == 0;
  };
  if (const auto* roll = value.as<RandomNumber>()) return roll->symbols.empty();
  if (const auto* pool = value.as<ConditionedPool>()) return draws_of({pool->pool}).owners.empty();
  if (const auto* record = value.as<Record>()) return are_closed(record->fields);
  if (const auto* closure = value.as<Closure>())
    return is_closed(closure->value) && are_closed(closure->frame);
  return value.as<Mixture>() == nullptr ||
         !any_part(value, [&](const Value& part) { return !is_closed(part); });
}

bool SharedPools::append_closed_key(const Value& value, Key& key, std::vector<Value>& pinned) const {
  const std::size_t size = key.size();
  if (append_key(value, key)) return true;
  key.resize(size);
  if (!is_closed(value)) return false;
  key.insert(key.end(), {-1, address_key(value.address())});
  pinned.push_back(value);
  return true;
}

/// Gives new numbers to the shared rolls that no live enumerator owns.
ConditionedPool SharedPools::renumbered(const ConditionedPool& pool,
                                        const std::function<Outcome()>& next_number) const {
  std::map<Outcome, Pool> renamed;
  const auto swap = [&](const Pool& node) -> Pool {
    if (node->plain) return node;
    if (node->kind != PoolNode::Kind::shared) return nullptr;
    if (owner(node->number) != nullptr) return node;
    Pool& known = renamed[node->number];
    return known ? known : known = pools::shared(next_number(), node->part());
  };
  ConditionedPool result{.pool = pools::replace(pool.pool, swap)};
  for (const Condition& condition : pool.given)
    result.given.push_back({condition.statistic.replaced(swap), condition.value});
  return result;
}

Pool SharedPools::adopt(const ConditionedPool& pool, PathEnumerator& paths) const {
  const ConditionedPool own = renumbered(pool, [&] { return paths.next_number(); });
  for (const Condition& condition : own.given) paths.assume(condition);
  return pools::replace(own.pool, [&](const Pool& node) -> Pool {
    if (node->plain && node->kind != PoolNode::Kind::fixed) return pools::shared(paths.next_number(), node);
    return node->kind == PoolNode::Kind::shared ? node : nullptr;
  });
}

Evaluated SharedPools::released(const Value& result, PathEnumerator& paths) {
  if (!holds_pool(result)) return result;
  return map_parts(result, [&](const Value& part) -> Evaluated {
    const auto* leaving = part.as<ConditionedPool>();
    if (leaving == nullptr || std::ranges::count(draws_of({leaving->pool}).owners, &paths) == 0) return part;
    if (!paths.open_statistics().empty()) return enumerate(part);
    ConditionedPool known = *leaving;
    for (Condition& condition : paths.conditions()) known.given.push_back(std::move(condition));
    return Value::of(std::move(known));
  });
}

Partial<RandomNumber> SharedPools::as_faces(const Value& value, Outcome also) {
  const Outcome denominator = denominator_of_faces({&value, 1}, also);
  ODDS_TRY(const Value codes, labels_.encoded(numerators(value, denominator)));
  ODDS_TRY(const ScaledDist faces, to_dist(codes));
  return RandomNumber{.dist = faces.dist, .denominator = denominator};
}

Evaluated SharedPools::with_pools(const std::vector<Value>& values, Use use, const ThenPools& then) {
  std::vector<ConditionedPool> all;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const auto* pool = values[i].as<ConditionedPool>()) {
      all.push_back(*pool);
    } else if (values[i].as<Mixture>() == nullptr) {
      ODDS_TRY(const RandomNumber faces, as_faces(values[i]));
      const std::optional<Outcome> known =
          values[i].as<RandomNumber>() == nullptr ? faces.dist.certain() : std::nullopt;
      all.push_back({.pool = known ? pools::fixed({{*known, 1}}) : pools::die(faces.dist),
                     .denominator = faces.denominator});
    } else {
      const DepthGuard depth_guard(1);
      std::vector<Value> chosen = values;
      return map_parts(values[i], [&](const Value& part) {
        chosen[i] = part;
        return with_pools(chosen, use.in_loop(), then);
      });
    }
  }
  return then(all, use);
}

std::pair<std::vector<Pool>, std::vector<Condition>> SharedPools::side_by_side(
    const std::vector<ConditionedPool>& pools) {
  if (pools.size() == 1) return {{pools[0].pool}, pools[0].given};
  std::pair<std::vector<Pool>, std::vector<Condition>> result;
  std::optional<Outcome> number;
  for (const ConditionedPool& pool : pools) {
    const ConditionedPool apart =
        renumbered(pool, [&] { return *(number = number ? *number + 1 : cache_.fresh_numbers()); });
    result.first.push_back(apart.pool);
    result.second.insert(result.second.end(), apart.given.begin(), apart.given.end());
  }
  return result;
}

Evaluated SharedPools::read_in(PathEnumerator& paths, const PoolStatistic& statistic) {
  const PathEnumerator::Answer answer = paths.read(statistic);
  if (answer.restart != PathEnumerator::Restart::none) {
    const bool all = answer.restart == PathEnumerator::Restart::all_paths;
    return Suspension{.need = all ? Suspension::Need::rerun_all : Suspension::Need::rerun, .paths = &paths};
  }
  if (!answer.open) return Value(answer.value);
  return (*std::ranges::find_if(live_, [&](const Live* live) { return &live->paths == &paths; }))
      ->open_values[*answer.open];
}

Pool SharedPools::fixed_like(const Pool& pool, Outcome id) {
  Faces faces = cache_.catalog()[id];
  for (const Outcome face : pools::possible_faces(pool)) faces.try_emplace(face, 0);
  return pools::fixed(std::move(faces));
}

/// With the dice that each enumerator but `spared` owns replaced by what they show on its path.
Partial<Pool> SharedPools::with_owners_listed(const Pool& pool, const PathEnumerator* spared) {
  const FreeDraws draws = draws_of({pool});
  if (draws.owners.empty()) return pool;
  if (!draws.has_free && draws.owners.size() == 1) {
    if (draws.owners[0] == spared) return pool;
    ODDS_TRY(const Value id, read_in(*draws.owners[0], cache_.catalog().listing(pool)));
    return fixed_like(pool, *id.integer());
  }
  std::vector<Pool> parts = pool->parts;
  for (Pool& part : parts) {
    ODDS_TRY(part, with_owners_listed(part, spared));
  }
  return pools::rebuilt(pool, parts);
}

Evaluated SharedPools::read(const std::shared_ptr<const Statistic>& statistic,
                            const std::vector<ConditionedPool>& pools, Use use) {
  auto [parts, given] = side_by_side(pools);
  PoolStatistic wanted{statistic, std::move(parts)};
  const FreeDraws draws = draws_of(wanted.pools);
  if (draws.owners.empty()) {
    const Dist dist = given.empty() ? cache_.alone(wanted) : sole_reading(*cache_.given(given, {wanted}));
    const std::optional<Outcome> certain = draws.has_free ? std::nullopt : dist.certain();
    return certain ? Value(*certain) : Value::of(dist);
  }
  if (draws.owners.size() == 1 && !draws.has_free) return read_in(*draws.owners[0], wanted);
  if (wanted.is_total() && wanted.pools[0]->kind == PoolNode::Kind::join && given.empty()) {
    // The parts of a total can be read one by one, unless they share a roll that no enumerator keeps track
    // of.
    bool apart = true;
    pools::for_each_shared(wanted.pools[0],
                           [&](const Pool& node) { apart = apart && owner(node->number) != nullptr; });
    Value sum;
    for (std::size_t i = 0; apart && i < wanted.pools[0]->parts.size(); ++i) {
      ODDS_TRY(const Value term, read(nullptr, {{.pool = wanted.pools[0]->parts[i]}}, use));
      ODDS_TRY(sum, apply(Op::add, sum, term));
    }
    if (apart) return sum;
  }
  if (draws.owners.size() == 1 && draws.owners[0] == use.paths &&
      use.paths->may_share(wanted.pools, !given.empty())) {
    for (std::size_t i = 0; i < pools.size(); ++i) wanted.pools[i] = adopt(pools[i], *use.paths);
    return read_in(*use.paths, wanted);
  }
  // List the dice of all owners but the innermost, or of all if something is rolled here.
  const auto innermost = std::find_if(live_.rbegin(), live_.rend(), [&](Live* live) {
    return std::ranges::count(draws.owners, &live->paths) > 0;
  });
  const PathEnumerator* spared = draws.has_free ? nullptr : &(*innermost)->paths;
  std::vector<ConditionedPool> listed = pools;
  for (ConditionedPool& each : listed) {
    ODDS_TRY(each.pool, with_owners_listed(each.pool, spared));
  }
  return read(statistic, listed, use);
}

Evaluated SharedPools::total(const Value& value, Use use) {
  const auto* pool = value.as<ConditionedPool>();
  if (pool == nullptr)
    return holds_pool(value) ? map_parts(value, [&](const Value& part) { return total(part, use.in_loop()); })
                             : value;
  // A single die may show a label.
  const bool labelled = pool->pool->size.high == 1 && labels_.any_in(pool->pool);
  if (!labelled && labels_.any_in(pool->pool)) return total_of_records(*pool, use);
  ODDS_TRY(const Value sum, read(nullptr, {*pool}, use));
  return labelled ? labels_.decoded(sum, pool->denominator) : over(sum, pool->denominator);
}

Evaluated SharedPools::enumerate(const Value& value) {
  return map_parts(value, [&](const Value& part) -> Evaluated {
    const auto* pool = part.as<ConditionedPool>();
    if (pool == nullptr || pool->pool->kind == PoolNode::Kind::fixed) return part;
    ODDS_TRY(const Value ids, read(cache_.catalog().listing(pool->pool).rule, {*pool}, {}));
    Mixer mixer;
    for_each_outcome(ids, [&](const Fraction& chance, const Value& id) {
      mixer.add(chance, Value::of(fixed_like(pool->pool, *id.integer()), pool->denominator));
    });
    return mixer.finish();
  });
}

}  // namespace odds::exact
