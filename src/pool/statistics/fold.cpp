#include "pool/statistics/fold.h"

#include <algorithm>

namespace odds {
namespace {

class FoldStatistic final : public Statistic {
 public:
  explicit FoldStatistic(Fold fold) : fold_(std::move(fold)) {}

  [[nodiscard]] Outcome parameter() const override { return fold_.identity; }

  [[nodiscard]] std::vector<Outcome> start() const override { return {fold_.start}; }
  void step(std::span<Outcome> state, const Visit& visit) const override {
    if (std::ranges::binary_search(fold_.faces, visit.face))
      state[0] = fold_.step(state[0], visit.face, visit.counts);
  }
  [[nodiscard]] Outcome value(std::span<const Outcome> state) const override { return state[0]; }
  [[nodiscard]] Order order() const override {
    return fold_.from_highest ? Order::descending : Order::ascending;
  }
  [[nodiscard]] std::vector<Outcome> required_faces() const override { return fold_.faces; }

  [[nodiscard]] std::optional<Surplus> surplus(std::span<const Outcome> /*paces*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] int pools_blind_to_high_faces() const override { return 0; }

  [[nodiscard]] std::optional<Dist> by_formula(const PoolStatistic& /*self*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] Outcome of_dice(std::span<const Faces> pools) const override {
    Outcome state = fold_.start;
    std::vector<Outcome> counts(pools.size());
    for (std::size_t i = 0; i < fold_.faces.size(); ++i) {
      const Outcome face = fold_.faces[fold_.from_highest ? fold_.faces.size() - 1 - i : i];
      std::ranges::transform(pools, counts.begin(),
                             [&](const Faces& dice) { return dice.contains(face) ? dice.at(face) : 0; });
      state = fold_.step(state, face, counts);
    }
    return state;
  }

 private:
  Fold fold_;
};

}  // namespace

std::shared_ptr<const Statistic> statistic_of(Fold fold) {
  return std::make_shared<FoldStatistic>(std::move(fold));
}

}  // namespace odds
