#include "pool/statistics/face_catalog.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace odds {
namespace {

/// With `of_sizes`, each set of like dice is listed as one die that shows its size.
class Listing final : public Statistic {
 public:
  Listing(FaceCatalog& catalog, bool of_sizes) : catalog_(catalog), of_sizes_(of_sizes) {}

  [[nodiscard]] Outcome parameter() const override { return of_sizes_ ? 1 : 0; }

  [[nodiscard]] std::vector<Outcome> start() const override { return {0}; }
  void step(std::span<Outcome> state, const Visit& visit) const override {
    state[0] = of_sizes_ ? with_set(state[0], visit.counts[0])
                         : catalog_.extend(state[0], visit.face, visit.counts[0]);
  }
  /// A roll must have one number, in whichever order its faces came.
  [[nodiscard]] Outcome value(std::span<const Outcome> state) const override {
    return catalog_.id_of(catalog_[state[0]]);
  }
  [[nodiscard]] Order order() const override { return Order::either; }
  [[nodiscard]] std::vector<Outcome> required_faces() const override { return {}; }

  [[nodiscard]] std::optional<Surplus> surplus(std::span<const Outcome> /*paces*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] int pools_blind_to_high_faces() const override { return 0; }

  [[nodiscard]] std::optional<Dist> by_formula(const PoolStatistic& /*self*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] Outcome of_dice(std::span<const Faces> pools) const override {
    if (!of_sizes_) return catalog_.id_of(pools[0]);
    Outcome id = 0;
    for (const auto& entry : pools[0]) id = with_set(id, entry.second);
    return id;
  }

 private:
  [[nodiscard]] Outcome with_set(Outcome id, Outcome size) const {
    if (size == 0) return id;
    const auto [entry, added] = grown_.try_emplace({id, size});
    if (added) {
      spend(500);
      Faces sizes = catalog_[id];
      ++sizes[size];
      entry->second = catalog_.id_of(sizes);
    }
    return entry->second;
  }

  FaceCatalog& catalog_;
  bool of_sizes_;
  mutable boost::unordered_flat_map<std::pair<Outcome, Outcome>, Outcome> grown_;
};

}  // namespace

Outcome FaceCatalog::extend(Outcome id, Outcome face, Outcome count) {
  if (count == 0) return id;
  const auto [entry, added] = ids_.try_emplace({id, face, count}, std::ssize(links_) + 1);
  if (added) links_.push_back(entry->first);
  spend(added ? 1000 : 100);
  return entry->second;
}

Outcome FaceCatalog::id_of(const Faces& faces) {
  Outcome id = 0;
  for (const auto& [face, count] : faces) id = extend(id, face, count);
  return id;
}

Faces FaceCatalog::operator[](Outcome id) const {
  Faces faces;
  for (; id != 0; id = links_[id - 1][0]) faces[links_[id - 1][1]] = links_[id - 1][2];
  return faces;
}

PoolStatistic FaceCatalog::listing(Pool pool) {
  return {.rule = std::make_shared<Listing>(*this, false), .pools = {std::move(pool)}};
}

std::shared_ptr<const Statistic> FaceCatalog::set_sizes() {
  return std::make_shared<Listing>(*this, true);
}

}  // namespace odds
