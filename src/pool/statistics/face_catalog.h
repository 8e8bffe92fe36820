#pragma once

#include <array>
#include <map>

#include "pool/statistic.h"

namespace odds {

/// Numbers the rolls of a pool, one face at a time. The empty roll is 0.
class FaceCatalog {
 public:
  /// The roll `id` with `count` more dice, showing a face that it lacks.
  Outcome extend(Outcome id, Outcome face, Outcome count);
  Outcome id_of(const Faces& faces);
  [[nodiscard]] Faces operator[](Outcome id) const;

  /// The statistic whose value is the number of the pool's whole roll. The catalogue must outlive it.
  PoolStatistic listing(Pool pool);
  /// Likewise, for a roll that has a die for each set of like dice, which shows the size of that set.
  std::shared_ptr<const Statistic> set_sizes();

 private:
  using Link = std::array<Outcome, 3>;  ///< The arguments of `extend`.
  std::map<Link, Outcome> ids_;
  std::vector<Link> links_;
};

}  // namespace odds
