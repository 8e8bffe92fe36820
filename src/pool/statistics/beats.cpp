// With the dice of two pools paired from the highest down, how many pairs the first wins outright.
#include <algorithm>

#include "pool/statistics/pairing.h"
#include "pool/statistics/statistics.h"

namespace odds {
namespace {

class Beats final : public Statistic {
 public:
  [[nodiscard]] Outcome parameter() const override { return 0; }

  /// The wins so far, and how many more dice the first pool has shown than the second.
  [[nodiscard]] std::vector<Outcome> start() const override { return {0, 0}; }
  void step(std::span<Outcome> state, const Visit& visit) const override {
    state[0] += std::clamp<Outcome>(state[1], 0, visit.counts[1]);
    state[1] += visit.counts[0] - visit.counts[1];
  }
  [[nodiscard]] Outcome value(std::span<const Outcome> state) const override { return state[0]; }
  [[nodiscard]] Order order() const override { return Order::descending; }
  [[nodiscard]] std::vector<Outcome> required_faces() const override { return {}; }

  [[nodiscard]] std::optional<Surplus> surplus(std::span<const Outcome> paces) const override {
    if (paces[0] > 0 && paces[1] > 0) return std::nullopt;
    return Surplus{.enough = 0, .must_outnumber = true, .gain = 0};
  }
  [[nodiscard]] int pools_blind_to_high_faces() const override { return 1; }

  [[nodiscard]] std::optional<Dist> by_formula(const PoolStatistic& self) const override {
    return by_pairing(self);
  }
  [[nodiscard]] Outcome of_dice(std::span<const Faces> pools) const override {
    Outcome wins = 0;
    Faces theirs = pools[1];
    auto rival = theirs.rbegin();
    for (auto mine = pools[0].rbegin(); mine != pools[0].rend(); ++mine) {
      for (Outcome left = mine->second; left > 0 && rival != theirs.rend();) {
        const Outcome pairs = std::min(left, rival->second);
        wins += mine->first > rival->first ? pairs : 0;
        left -= pairs;
        rival->second -= pairs;
        if (rival->second == 0) ++rival;
      }
    }
    return wins;
  }
};

}  // namespace

StatisticDefinition define_beats() {
  return {.name = "beats",
          .pools = {"a", "b"},
          .parameter = std::nullopt,
          .needs = StatisticDefinition::Needs::numbers,
          .range = StatisticDefinition::Range::count,
          .example = "beats(3d6, 2d6)",
          .summary = "How many pairs a wins, with both pools paired from the highest down.",
          .make = [](Outcome /*parameter*/) -> std::shared_ptr<const Statistic> {
            return std::make_shared<Beats>();
          }};
}

}  // namespace odds
