// A multitype Galton–Watson process that adds up a total, as when a 6 becomes two more dice.
#pragma once

#include <map>

#include "distribution/dist.h"

namespace odds {

/// One thing that an individual may do.
struct Birth {
  Fraction chance;
  Dist reward;
  std::map<std::size_t, Outcome> children;  ///< How many there are of each type.
};

/// For each type. It starts with one individual of type 0.
using BranchingProcess = std::vector<std::vector<Birth>>;

/// Nothing unless the process is subcritical, and no chance is missing from it.
std::optional<Dist> total_of(BranchingProcess process);

}  // namespace odds
