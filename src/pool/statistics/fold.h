#pragma once

#include <functional>

#include "pool/statistic.h"

namespace odds {

/// A rule that visits each possible face. Its states are numbers that the caller gives meaning.
struct Fold {
  Outcome identity = 0;  ///< Equal for equal rules.
  Outcome start = 0;
  std::vector<Outcome> faces;  ///< In rising order.
  bool from_highest = false;
  /// It is given a count for each pool.
  std::function<Outcome(Outcome state, Outcome face, std::span<const Outcome> counts)> step;
};

std::shared_ptr<const Statistic> statistic_of(Fold fold);

}  // namespace odds
