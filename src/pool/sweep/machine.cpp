#include "pool/sweep/machine.h"

#include <algorithm>

namespace odds {
namespace {

using Kind = PoolNode::Kind;

/// A new label changes the order of the faces, which only a total can ignore.
bool can_stream(const Pool& pool, bool descending, bool totalled) {
  if (pool->kind == Kind::shared) return true;
  if (pool->kind == Kind::relabel && !totalled) return false;
  if (pool->kind == Kind::keep && !arriving_ranks(*pool, descending)) return false;
  return std::ranges::all_of(pool->parts, [&](const Pool& part) {
    return can_stream(part, descending, totalled && pool->kind == Kind::join);
  });
}

/// How many dice a sweep must place before the pool has shown all that it will.
double dice_needed(const Pool& pool, bool descending) {
  const std::optional<Outcome> size = pool->parts.empty() ? std::nullopt : pool->part()->fixed_size();
  if (pool->kind == Kind::keep && size) {
    const Ranks ranks = pool->ranks.of_size(*size, descending);
    return static_cast<double>(ranks.skip + ranks.take);
  }
  if (pool->kind == Kind::relabel) return dice_needed(pool->part(), descending);
  return static_cast<double>(pool->size.high.value_or(kHighest));
}

}  // namespace

std::optional<Ranks> arriving_ranks(const PoolNode& keep, bool descending) {
  if (const std::optional<Outcome> size = keep.part()->fixed_size())
    return keep.ranks.of_size(*size, descending);
  const std::optional<Ranks> ranks = keep.ranks.from_end(descending);
  return ranks && ranks->spare == 0 ? ranks : std::nullopt;
}

bool keeps_order(const Pool& pool, bool descending) {
  return can_stream(pool, descending, false);
}

bool prefers_descending(const std::vector<PoolStatistic>& statistics) {
  const auto cost = [&](bool descending) {
    std::pair<int, double> misfits_and_dice;
    for (const PoolStatistic& statistic : statistics) {
      misfits_and_dice.first += can_stream(statistic, descending) ? 0 : 1;
      misfits_and_dice.second =
          std::max(misfits_and_dice.second, dice_needed(statistic.pools[0], descending));
    }
    return misfits_and_dice;
  };
  return cost(true) <= cost(false);
}

bool can_stream(const PoolStatistic& statistic, bool descending) {
  const Statistic::Order other = descending ? Statistic::Order::ascending : Statistic::Order::descending;
  if (!statistic.is_total() && statistic.rule->order() == other) return false;
  return std::ranges::all_of(
      statistic.pools, [&](const Pool& pool) { return can_stream(pool, descending, statistic.is_total()); });
}

Machine::Machine(const std::vector<PoolStatistic>& statistics, bool descending,
                 std::optional<std::size_t> carried)
    : descending_(descending) {
  for (std::size_t i = 0; i < statistics.size(); ++i) {
    const PoolStatistic& statistic = statistics[i];
    std::vector<Source> sources;
    for (const Pool& pool : statistic.pools) {
      if (statistic.is_total()) {
        add_terms(pool, sources);
      } else {
        sources.push_back({add_view(pool)});
      }
    }
    const std::vector<Outcome> own = statistic.is_total() ? std::vector<Outcome>{0} : statistic.rule->start();
    components_.push_back(
        {.statistic = &statistic,
         .sources = std::move(sources),
         .slot = start_.size(),
         .width = own.size(),
         .needs_every_face = !statistic.is_total() && !statistic.rule->required_faces().empty(),
         .carried = carried == i});
    start_.insert(start_.end(), own.begin(), own.end());
  }
  shown_.resize(views_.size());
}

std::size_t Machine::add_view(const Pool& pool) {
  View view{.node = pool.get()};
  if (pool->kind != Kind::shared) {
    for (const Pool& part : pool->parts) view.parts.push_back(add_view(part));
  }
  if (pool->kind == Kind::keep) {
    view.ranks = arriving_ranks(*pool, descending_).value();
    view.slot = start_.size();
    start_.push_back(0);
  }
  views_.push_back(std::move(view));
  return views_.size() - 1;
}

void Machine::add_terms(const Pool& pool, std::vector<Source>& sources) {
  if (pool->kind == Kind::join) {
    for (const Pool& part : pool->parts) add_terms(part, sources);
  } else if (pool->kind == Kind::relabel) {
    sources.push_back({add_view(pool->part()), &pool->score.value()});
  } else {
    sources.push_back({add_view(pool)});
  }
}

Outcome Machine::count_of(const View& view, State& state, Outcome face,
                          const std::vector<Outcome>& counts) const {
  if (view.node->kind == Kind::shared) return counts[view.node->number];
  if (view.parts.empty()) return 0;
  const Outcome first = shown_[view.parts[0]];
  switch (view.node->kind) {
    case Kind::only:
      return view.node->score.value().passes(face) ? first : 0;
    case Kind::unique:
      return std::min<Outcome>(first, 1);
    case Kind::without:
      return std::max<Outcome>(first - shown_[view.parts[1]], 0);
    case Kind::matching:
      return first >= view.node->number ? first : 0;
    case Kind::common:
      return std::min(first, shown_[view.parts[1]]);
    case Kind::keep: {
      Outcome& seen = state[view.slot];
      const Outcome kept = view.ranks.kept(seen + first) - view.ranks.kept(seen);
      seen = std::min(seen + first, view.ranks.skip + (view.ranks.takes_all() ? 0 : view.ranks.take));
      return kept;
    }
    case Kind::die:
    case Kind::copies:
    case Kind::deal:
    case Kind::fixed:
    case Kind::join:
    case Kind::choice:
    case Kind::relabel:
    case Kind::shared:
      break;
  }
  Outcome sum = 0;
  for (const std::size_t part : view.parts) sum += shown_[part];
  return sum;
}

Outcome Machine::step_component(const Component& component, State& state, Outcome face) {
  if (!component.statistic->is_total()) {
    counts_.clear();
    for (const Source& source : component.sources) counts_.push_back(shown_[source.view]);
    component.statistic->rule->step({&state[component.slot], component.width},
                                    {.face = face, .counts = counts_, .descending = descending_});
    return 0;
  }
  Outcome gain = 0;
  for (const auto& [view, score] : component.sources)
    gain = checked_add(gain, checked_multiply(shown_[view], score != nullptr ? (*score)(face) : face));
  if (component.carried) return gain;
  state[component.slot] = checked_add(state[component.slot], gain);
  return 0;
}

Outcome Machine::step(State& state, Outcome face, const std::vector<Outcome>& counts) {
  for (std::size_t i = 0; i < views_.size(); ++i) shown_[i] = count_of(views_[i], state, face, counts);
  Outcome gain = 0;
  for (const Component& component : components_) gain += step_component(component, state, face);
  return gain;
}

bool Machine::exhausted(std::size_t view, const State& state) const {
  const View& it = views_[view];
  if (it.node->kind == Kind::shared) return false;
  if (it.node->kind == Kind::keep && it.ranks.kept(state[it.slot]) == it.ranks.take) return true;
  if (it.node->kind == Kind::without) return exhausted(it.parts[0], state);
  return std::ranges::all_of(it.parts, [&](std::size_t part) { return exhausted(part, state); });
}

bool Machine::finished(const State& state) const {
  return std::ranges::all_of(components_, [&](const Component& component) {
    return !component.needs_every_face && std::ranges::all_of(component.sources, [&](const Source& source) {
      return exhausted(source.view, state);
    });
  });
}

std::vector<Outcome> Machine::readings(const State& state) const {
  std::vector<Outcome> values;
  values.reserve(components_.size());
  for (const Component& component : components_) {
    const std::span own(&state[component.slot], component.width);
    values.push_back(component.statistic->is_total() ? own[0] : component.statistic->rule->value(own));
  }
  return values;
}

std::vector<Outcome> Machine::extra_faces() const {
  std::vector<Outcome> faces;
  for (const Component& component : components_) {
    if (component.needs_every_face)
      std::ranges::copy(component.statistic->rule->required_faces(), std::back_inserter(faces));
  }
  return faces;
}

}  // namespace odds
