// An expression in the shape that it is printed in. Evaluating this, and not the normal form, checks just
// what a reader gets: `0^(n - 1)` has no value at n = 0, whatever it is multiplied by.
#pragma once

#include "symbolic/expression.h"

namespace odds::symbolic {

struct Tree {
  /// Each comment lists the parts.
  enum class Kind : std::uint8_t {
    number,        ///< None.
    symbol,        ///< None.
    sum,           ///< Any number.
    product,       ///< Any number.
    fraction,      ///< The numerator and the denominator.
    power,         ///< The base and the exponent.
    quotient,      ///< The dividend and the divisor.
    remainder,     ///< The same.
    binomial,      ///< The upper and the lower number.
    series,        ///< The index's first and last value, and the term.
    abbreviation,  ///< What it stands for.
  };

  Kind kind = Kind::number;
  Fraction number;
  std::string name;  ///< Of a symbol or a series' index.
  std::vector<Tree> parts;

  /// About how many characters it takes.
  [[nodiscard]] std::size_t length() const;
};

/// Values by the names of their symbols.
using Point = std::map<std::string, Fraction>;

/// Factored where that is shorter. Factors are turned so that they are positive at the typical point.
Tree tree_of(const Expr& e, const Point& typical);

/// Nothing if it has no value there.
std::optional<Fraction> evaluated(const Tree& tree, const Point& point);

}  // namespace odds::symbolic
