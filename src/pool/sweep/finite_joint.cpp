// Plans a sweep: the order of the faces, which total to carry, and which faces are as good as one.
#include "pool/sweep/finite_joint.h"

#include <algorithm>

#include "pool/sweep/face_classes.h"
#include "pool/sweep/relay.h"

namespace odds {
namespace {

using Kind = PoolNode::Kind;
using InputGroups = std::vector<InputDice>;
using Values = std::vector<Outcome>;

/// Past this a total is not kept as a dense polynomial.
constexpr double kWidestPolynomial = 4e6;

/// Whether each die adds to the total whatever the others show.
bool counts_die_by_die(const Pool& pool) {
  if (pool->kind == Kind::shared) return true;
  const bool sifts_alone =
      pool->kind == Kind::only || pool->kind == Kind::relabel || pool->kind == Kind::join;
  return sifts_alone && std::ranges::all_of(pool->parts, counts_die_by_die);
}

/// What one die of an input adds to each statistic, when all of them count die by die.
class Gains {
 public:
  Gains(const std::vector<PoolStatistic>& statistics, std::size_t inputs)
      : machine_(statistics, true, {}), inputs_(inputs) {}

  Values operator()(std::size_t input, Outcome face) {
    spend(200);
    Machine::State state = machine_.start();
    std::vector<Outcome> counts(inputs_);
    counts[input] = 1;
    machine_.step(state, face, counts);
    return machine_.readings(state);
  }

 private:
  Machine machine_;
  std::size_t inputs_;
};

/// Replaces each face by the first that has the same gains, and returns the most faces that a group has left.
std::size_t merge_faces(InputGroups& groups, Gains& gains) {
  std::map<std::pair<std::size_t, Values>, Outcome> first_of;
  std::size_t most = 0;
  for (InputDice& group : groups) {
    const auto stand_in = [&](Outcome face) {
      return first_of.try_emplace({group.input, gains(group.input, face)}, face).first->second;
    };
    if (!group.die.empty()) group.die = reduced(map_outcomes(group.die, stand_in));
    Faces deck;
    for (const auto& [face, count] : group.deck) deck[stand_in(face)] += count;
    group.deck = std::move(deck);
    most = std::max(most, group.die.size());
  }
  return most;
}

/// Packs the readings into one mixed-radix number, so that the joint table is a plain sum of dice.
std::optional<JointPmfMap> packed_sum(const InputGroups& groups, std::size_t statistics, Gains& gains) {
  Values least(statistics);
  std::vector<Values> least_each;
  std::vector<double> spans(statistics, 1);
  for (const InputDice& group : groups) {
    if (group.die.empty()) return std::nullopt;
    Values low(statistics, kHighest);
    Values high(statistics, kLowest);
    for (const Outcome face : group.die.outcomes) {
      const Values gain = gains(group.input, face);
      for (std::size_t r = 0; r < statistics; ++r) {
        low[r] = std::min(low[r], gain[r]);
        high[r] = std::max(high[r], gain[r]);
      }
    }
    for (std::size_t r = 0; r < statistics; ++r) {
      least[r] = checked_add(least[r], checked_multiply(low[r], group.count));
      spans[r] += (width(low[r], high[r]) - 1) * static_cast<double>(group.count);
    }
    least_each.push_back(std::move(low));
  }
  if (std::accumulate(spans.begin(), spans.end(), 1.0, std::multiplies()) > kWidestPolynomial)
    return std::nullopt;
  Dist all;
  for (std::size_t s = 0; s < groups.size(); ++s) {
    const Pmf packed = map_outcomes(groups[s].die, [&](Outcome face) {
      const Values gain = gains(groups[s].input, face);
      Outcome code = 0;
      for (std::size_t r = 0; r < statistics; ++r)
        code = code * static_cast<Outcome>(spans[r]) + (gain[r] - least_each[s][r]);
      return code;
    });
    all = all + sum_of(Dist(groups[s].count), Dist(packed));
  }
  const Pmf& sum = all.table();
  JointPmfMap joint{.total = sum.total, .tolerance = sum.tolerance};
  for (std::size_t i = 0; i < sum.size(); ++i) {
    spend(200);
    Values readings = least;
    Outcome code = sum.outcomes[i];
    for (std::size_t r = statistics; r-- > 0; code /= static_cast<Outcome>(spans[r])) {
      readings[r] = checked_add(readings[r], code % static_cast<Outcome>(spans[r]));
    }
    joint.weights.emplace_hint(joint.weights.end(), std::move(readings), sum.weights[i]);
  }
  return joint;
}

/// The total with the widest range, unless its faces are so far apart that a polynomial would be mostly
/// empty.
std::optional<std::size_t> total_to_carry(const std::vector<PoolStatistic>& statistics) {
  std::optional<std::size_t> best;
  double widest = 0;
  for (std::size_t i = 0; i < statistics.size(); ++i) {
    if (!statistics[i].is_total()) continue;
    const Pool& pool = statistics[i].pools[0];
    const std::vector<Outcome> faces = pools::possible_faces(pool);
    if (faces.empty()) continue;
    const double reach = width(std::min<Outcome>(faces.front(), 0), std::max<Outcome>(faces.back(), 0));
    const double range = reach * static_cast<double>(pool->size.high.value_or(kHighest));
    if (range <= widest || range > kWidestPolynomial || reach > 16 * static_cast<double>(faces.size()) + 100)
      continue;
    widest = range;
    best = i;
  }
  return best;
}

/// For a statistic whose pools are fixed dice.
Outcome read_fixed(const PoolStatistic& statistic) {
  std::vector<Faces> dice;
  dice.reserve(statistic.pools.size());
  for (const Pool& pool : statistic.pools) dice.push_back(pool->faces);
  spend(50 * static_cast<double>(dice[0].size() + 10));
  return statistic.is_total() ? total_of(dice[0]) : statistic.rule->of_dice(dice);
}

/// For statistics that cannot take the faces in this order: lists the dice of their largest parts that can,
/// and scores those afterwards.
JointPmfMap by_listing_parts(const std::vector<PoolStatistic>& statistics, const std::vector<Layout>& inputs,
                             bool descending, FaceCatalog& catalog) {
  std::vector<PoolStatistic> streamed;
  std::vector<std::size_t> first_part;
  const auto listable = [&](const Pool& pool) { return keeps_order(pool, descending); };
  for (const PoolStatistic& statistic : statistics) {
    first_part.push_back(streamed.size());
    if (can_stream(statistic, descending)) {
      streamed.push_back(statistic);
      continue;
    }
    (void)statistic.replaced([&](const Pool& pool) -> Pool {
      if (!listable(pool)) return nullptr;
      streamed.push_back(catalog.listing(pool));
      return pool;
    });
  }
  const JointPmfMap parts = finite_joint(streamed, inputs, catalog);
  JointPmfMap joint{.total = parts.total};
  for (const auto& entry : parts.weights) {
    Values readings;
    for (std::size_t r = 0; r < statistics.size(); ++r) {
      std::size_t next = first_part[r];
      const auto listed = [&](const Pool& pool) {
        return listable(pool) ? pools::fixed(catalog[entry.first[next++]]) : nullptr;
      };
      readings.push_back(can_stream(statistics[r], descending) ? entry.first[next]
                                                               : read_fixed(statistics[r].replaced(listed)));
    }
    joint.weights[readings] += entry.second;
  }
  return joint;
}

}  // namespace

JointPmfMap finite_joint(std::vector<PoolStatistic> statistics, std::vector<Layout> inputs,
                         FaceCatalog& catalog) {
  take_faces_by_class(statistics, inputs);
  // With their sizes known, keeps can be counted from either end.
  std::vector<Pool> sized;
  InputGroups groups;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    sized.push_back(pools::shared(static_cast<Outcome>(i), inputs[i].pool()));
    for (const LazyDice& group : inputs[i].groups) {
      if (group.die.table().empty()) return {};
      groups.push_back({.input = i, .count = group.count.certain().value(), .die = group.die.table()});
    }
    for (const Pool& deal : inputs[i].deals)
      groups.push_back({.input = i, .count = deal->number, .deck = deal->faces});
  }
  std::vector<PoolStatistic> sized_statistics;
  sized_statistics.reserve(statistics.size());
  for (const PoolStatistic& statistic : statistics) {
    sized_statistics.push_back(statistic.replaced(
        [&](const Pool& pool) { return pool->kind == Kind::shared ? sized[pool->number] : nullptr; }));
  }

  const bool descending = prefers_descending(sized_statistics);
  std::vector<PoolStatistic> streamed;
  for (const PoolStatistic& statistic : sized_statistics) {
    std::optional<PoolStatistic> its =
        can_stream(statistic, descending) ? statistic : relayed(statistic, descending);
    if (!its) return by_listing_parts(sized_statistics, inputs, descending, catalog);
    streamed.push_back(std::move(*its));
  }
  if (std::ranges::all_of(sized_statistics, [](const PoolStatistic& statistic) {
        return statistic.is_total() && counts_die_by_die(statistic.pools[0]);
      })) {
    Gains gains(sized_statistics, inputs.size());
    if (merge_faces(groups, gains) > statistics.size() + 1 || statistics.size() <= 2) {
      if (auto joint = packed_sum(groups, statistics.size(), gains)) return std::move(*joint);
    }
  }
  const std::optional<std::size_t> carried = total_to_carry(streamed);
  Machine machine(streamed, descending, carried);
  return sweep(
      {.groups = std::move(groups), .inputs = inputs.size(), .descending = descending, .carried = carried},
      machine);
}

Pmf sole_reading(JointPmfMap joint) {
  Pmf table{.total = std::move(joint.total), .tolerance = joint.tolerance};
  for (auto& [readings, weight] : joint.weights) table.append(readings[0], std::move(weight));
  return table;
}

}  // namespace odds
