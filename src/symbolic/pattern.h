// Finds the expression that gives a list of exact values.
#pragma once

#include <span>

#include "symbolic/expression.h"

namespace odds::symbolic {

/// A sum of polynomials times powers, over a polynomial. Coefficients start with that of the lowest power.
template <class Number>
struct Pattern {
  struct Term {
    Number base;
    std::vector<Number> coefficients;
  };

  std::vector<Term> terms;               ///< The greatest base first.
  std::vector<Number> denominator{{1}};  ///< It is monic.

  [[nodiscard]] Expr at(const Expr& k) const {
    const auto polynomial = [&](const std::vector<Number>& coefficients) {
      Expr sum;
      for (std::size_t i = coefficients.size(); i-- > 0;) sum = sum * k + coefficients[i];
      return sum;
    };
    Expr sum;
    for (const Term& term : terms) sum += polynomial(term.coefficients) * geometric(term.base, k);
    return sum / polynomial(denominator);
  }
};

/// For the values at `first`, `first + 1` and so on: a rational function, or polynomials times powers of
/// fractions. It gives every value, and at least `spare` of them were not needed to find it.
std::optional<Pattern<Fraction>> pattern_of(std::span<const Fraction> values, std::int64_t first,
                                            std::size_t spare);

/// The value at a point. Nothing if it divides by zero there.
std::optional<Fraction> value_at(const Pattern<Fraction>& pattern, std::int64_t k);

}  // namespace odds::symbolic
