#pragma once

#include <vector>

#include "base/outcome.h"

namespace odds {

/// Each different choice from so many dice of each face, as how many of each it takes. Those with the most
/// dice come first, and among as many, those that take most from the first faces.
std::vector<std::vector<Outcome>> subsets_of(const std::vector<Outcome>& counts);

}  // namespace odds
