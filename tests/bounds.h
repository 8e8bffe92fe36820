#pragma once

#include <gtest/gtest.h>

#include "distribution/exact_pmf.h"
#include "random.h"

namespace odds {

/// Checks all that a rounded table promises about the exact one, outcome by outcome, and that its bound is
/// tight enough to be of use.
inline void expect_bounds(const Pmf& rounded, const Pmf& exact, int tight_bits = 60) {
  ASSERT_TRUE(rounded.tolerance);
  const Tolerance& near = *rounded.tolerance;
  ASSERT_TRUE(std::ranges::includes(exact.outcomes, rounded.outcomes));
  const Integer scale = near.relative.denominator();
  Integer beyond;  // Over the product of both totals and the scale.
  for (std::size_t i = 0, j = 0; i < exact.size(); ++i) {
    const bool listed = j < rounded.size() && rounded.outcomes[j] == exact.outcomes[i];
    const Integer least = listed ? rounded.weights[j++] * exact.total : 0;
    const Integer truth = exact.weights[i] * rounded.total;
    ASSERT_LE(least, truth) << "at " << exact.outcomes[i];
    beyond += std::max(Integer(0), truth * scale - least * (scale + near.relative.numerator()));
  }
  ASSERT_LE(Fraction(beyond, exact.total * rounded.total * scale), near.absolute_error);
  ASSERT_LT(missing_mass(rounded), Fraction(1, 100'000'000'000));
  ASSERT_LT(near.absolute_error, Fraction(1, Integer(1) << tight_bits));
}

}  // namespace odds
