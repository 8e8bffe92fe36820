// Finds the rolls that come closest to a target, by total variation distance: the most by which the chance of
// any set of outcomes differs.
#pragma once

#include "fit/terms.h"
#include "query/result.h"

namespace odds::fit {

struct Fit {
  std::string dice;                 ///< With any constant, but without the thresholds.
  std::vector<Outcome> thresholds;  ///< For a target with labels: the least roll of each but the first.
  std::vector<report::Setting> settings;
  Interval distance;
  std::vector<Interval> chances;  ///< Of the target's bins.
};

struct Fits {
  std::vector<Fit> closest;  ///< In order, and the simplest first among equals.
  std::vector<Fit> simpler;  ///< Further off than those, but each is closer than any that is as simple.
  std::size_t tried = 0;
};

/// Tries every term alone, and sums and differences of two and three, each with the best constant or
/// thresholds. `roughly` and `exactly` differ only in their precision.
Fits search_dice(const Target& target, const Supply& supply, const Evaluate& roughly,
                 const Evaluate& exactly);

/// Tries the user's own rolls, as they are.
Fits search_rolls(const Target& target, const std::vector<query::Series>& all, const query::Request& request);

}  // namespace odds::fit
