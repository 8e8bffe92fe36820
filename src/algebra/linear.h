#pragma once

#include <vector>

#include "algebra/fraction.h"

namespace odds {

using Matrix = std::vector<std::vector<Fraction>>;

/// Gauss–Jordan elimination: turns the square part at the left, which is invertible, into the identity.
void eliminate(Matrix& rows);

}  // namespace odds
