// What can be said about the roots of a polynomial without finding them. No argument has a root at 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algebra/poly.h"

namespace odds {

/// A polynomial raised to a positive power.
struct Factor {
  Poly base;
  std::int64_t power = 1;
};

std::vector<Factor> irreducible_factors(const Poly& p);

/// The factors with no repeated root, by how often each divides `p`, without its content.
std::vector<Factor> squarefree_factors(const Poly& p);

/// Whether every root lies strictly outside the unit circle.
bool roots_outside_circle(const Poly& p);

/// A polynomial in `w` that `p(z)` divides once `w = z^k`.
Poly with_roots_raised(const Poly& p, std::size_t k);

/// A polynomial whose roots include each product of a root of `a` and a root of `b`. A product has at
/// least the sum of their multiplicities less one.
Poly with_roots_multiplied(const Poly& a, const Poly& b);

}  // namespace odds
