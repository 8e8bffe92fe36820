#pragma once

#include <map>
#include <optional>
#include <vector>

#include "algebra/fraction.h"

namespace odds {

/// Row by row. No entry is negative.
using SparseMatrix = std::vector<std::map<std::size_t, Fraction>>;

/// The y for which y = b + y·A, where `b` has the first entries of b. Nothing if the powers of A that those
/// reach add up without bound.
std::optional<std::vector<Fraction>> solve_flow(const SparseMatrix& a, const std::vector<Fraction>& b);

}  // namespace odds
