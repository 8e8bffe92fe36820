#include "pool/sweep/relay.h"

#include <algorithm>
#include <stdexcept>

#include "pool/sweep/machine.h"

namespace odds {
namespace {

/// The state has a count for each label.
constexpr std::size_t kMostLabels = 256;

/// A pool that can take the sweep's order, and the labels that its dice get.
struct Feed {
  Pool pool;
  const StepFunction* score = nullptr;
  Outcome enough = kHighest;  ///< The statistic looks at no more than this many of the dice that come first.

  [[nodiscard]] Outcome label_of(Outcome face) const { return score != nullptr ? (*score)(face) : face; }
};

/// Each label, with the place in the sweep after which no more dice can get it.
std::map<Outcome, Outcome> last_faces(const std::vector<Feed>& feeds, bool descending) {
  std::map<Outcome, Outcome> last;
  for (const Feed& feed : feeds) {
    for (const Outcome face : pools::possible_faces(feed.pool)) {
      const Outcome place = descending ? -face : face;
      Outcome& known = last.try_emplace(feed.label_of(face), place).first->second;
      known = std::max(known, place);
    }
  }
  return last;
}

class Relay final : public Statistic {
 public:
  /// The inner statistic reads shared nodes, one for each feed.
  Relay(PoolStatistic inner, std::vector<Feed> feeds, std::map<Outcome, Outcome> last, bool labels_descend,
        bool descending)
      : inner_{std::move(inner)},
        machine_(inner_, labels_descend, {}),
        feeds_(std::move(feeds)),
        descending_(descending),
        counts_(feeds_.size()) {
    for (const Outcome label : machine_.extra_faces()) last.try_emplace(label, kLowest);
    labels_.assign(last.begin(), last.end());
    if (labels_descend) std::ranges::reverse(labels_);
    for (std::size_t i = 0; i < labels_.size(); ++i) places_[labels_[i].first] = i;
    for (const Pool& pool : inner_[0].pools) {
      pools::for_each_view(pool, [&](const PoolNode& view) {
        if (view.kind != PoolNode::Kind::keep || view.part()->kind != PoolNode::Kind::shared) return;
        const Ranks ranks = arriving_ranks(view, labels_descend).value();
        feeds_[view.part()->number].enough = saturating_add(ranks.skip, ranks.take);
      });
    }
  }

  [[nodiscard]] Outcome parameter() const override { return 0; }

  /// The inner state, how many labels have been passed on, and the counts that are held back.
  [[nodiscard]] std::vector<Outcome> start() const override {
    std::vector<Outcome> state = machine_.start();
    state.resize(state.size() + 1 + labels_.size() * feeds_.size());
    return state;
  }

  void step(std::span<Outcome> state, const Visit& visit) const override {
    spend(20 + 3 * static_cast<double>(state.size()));
    for (std::size_t f = 0; f < feeds_.size(); ++f) {
      if (visit.counts[f] == 0) continue;
      held(state, places_.at(feeds_[f].label_of(visit.face)), f) += visit.counts[f];
      Outcome room = feeds_[f].enough;
      for (std::size_t i = 0; feeds_[f].enough < kHighest && i < labels_.size(); ++i)
        room -= held(state, i, f) = std::min(held(state, i, f), room);
    }
    pass_on(state, descending_ ? -visit.face : visit.face);
  }

  [[nodiscard]] Outcome value(std::span<const Outcome> state) const override {
    std::vector<Outcome> last(state.begin(), state.end());
    pass_on(last, kHighest);
    return machine_.readings(last)[0];
  }

  [[nodiscard]] Order order() const override { return descending_ ? Order::descending : Order::ascending; }
  [[nodiscard]] std::vector<Outcome> required_faces() const override { return {}; }
  [[nodiscard]] std::optional<Surplus> surplus(std::span<const Outcome> /*paces*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] int pools_blind_to_high_faces() const override { return 0; }
  [[nodiscard]] std::optional<Dist> by_formula(const PoolStatistic& /*self*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] Outcome of_dice(std::span<const Faces> /*pools*/) const override {
    throw std::logic_error("a relay left its sweep");
  }

 private:
  [[nodiscard]] Outcome& held(std::span<Outcome> state, std::size_t label, std::size_t feed) const {
    return state[machine_.start().size() + 1 + label * feeds_.size() + feed];
  }

  void pass_on(std::span<Outcome> state, Outcome place) const {
    const std::span own = state.first(machine_.start().size());
    for (Outcome& next = state[own.size()]; next < std::ssize(labels_) && labels_[next].second <= place;
         ++next) {
      for (std::size_t f = 0; f < feeds_.size(); ++f) counts_[f] = std::exchange(held(state, next, f), 0);
      scratch_.assign(own.begin(), own.end());
      machine_.step(scratch_, labels_[next].first, counts_);
      std::ranges::copy(scratch_, own.begin());
    }
  }

  std::vector<PoolStatistic> inner_;
  mutable Machine machine_;
  std::vector<Feed> feeds_;
  bool descending_;
  std::vector<std::pair<Outcome, Outcome>>
      labels_;  ///< In the order that they are passed on, as from `last_faces`.
  std::map<Outcome, std::size_t> places_;
  mutable std::vector<Outcome> counts_;
  mutable Machine::State scratch_;
};

}  // namespace

std::optional<PoolStatistic> relayed(const PoolStatistic& statistic, bool descending) {
  std::vector<Feed> feeds;
  PoolStatistic inner = statistic.replaced([&](const Pool& pool) -> Pool {
    const bool relabels = pool->kind == PoolNode::Kind::relabel;
    const Pool& source = relabels ? pool->part() : pool;
    if (!keeps_order(source, descending)) return nullptr;
    feeds.push_back({.pool = source, .score = relabels ? &pool->score.value() : nullptr});
    return pools::shared(std::ssize(feeds) - 1, pool);
  });
  if (std::ranges::none_of(feeds, [](const Feed& feed) { return feed.score != nullptr; }))
    return std::nullopt;
  std::map<Outcome, Outcome> last = last_faces(feeds, descending);
  // Labels that come in some order are best passed on in that order, since then few are held back.
  const auto place = [](const auto& entry) { return entry.second; };
  const bool rise = std::ranges::is_sorted(last, {}, place);
  bool labels_descend =
      rise || std::ranges::is_sorted(last, std::greater(), place) ? !rise : prefers_descending({inner});
  if (!can_stream(inner, labels_descend)) labels_descend = !labels_descend;
  if (!can_stream(inner, labels_descend) || last.size() > kMostLabels) return std::nullopt;
  PoolStatistic outer;
  for (const Feed& feed : feeds) outer.pools.push_back(feed.pool);
  outer.rule = std::make_shared<Relay>(std::move(inner), std::move(feeds), std::move(last), labels_descend,
                                       descending);
  return outer;
}

}  // namespace odds
