// Sparse polynomials in several variables, with rational coefficients.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "algebra/fraction.h"

namespace odds::symbolic {

struct Atom;

/// An atom, as an indeterminate. Two are equal if they have the same structure.
struct Indeterminate {
  std::shared_ptr<const Atom> atom;

  const Atom* operator->() const { return atom.get(); }
  friend std::strong_ordering operator<=>(const Indeterminate& a, const Indeterminate& b);
  friend bool operator==(const Indeterminate& a, const Indeterminate& b) { return std::is_eq(a <=> b); }
};

/// The positive exponents. The greatest indeterminate comes first, so maps compare in lexicographic order.
using Monomial = std::map<Indeterminate, int, std::greater<>>;

/// No coefficient is 0, and the leading term is the last.
using Polynomial = std::map<Monomial, Fraction>;

Polynomial constant_polynomial(const Fraction& value);
/// Nothing unless it is a constant.
std::optional<Fraction> constant_of(const Polynomial& p);
Fraction constant_term(const Polynomial& p);
std::set<Indeterminate> indeterminates_of(const Polynomial& p);

void add_term(Polynomial& sum, const Monomial& monomial, const Fraction& coefficient);
Polynomial plus(Polynomial a, const Polynomial& b);
Polynomial times(const Polynomial& a, const Polynomial& b);
Polynomial scaled(Polynomial p, const Fraction& factor);
/// `a / b`, if nothing is left over.
std::optional<Polynomial> divided(Polynomial a, const Polynomial& b);

/// The positive number that leaves coprime integers when the coefficients are divided by it. 0 for 0.
Fraction content_of(const Polynomial& p);

/// Each has coprime integer coefficients and a positive leading term, and maps to its multiplicity.
using Factors = std::map<Polynomial, int>;

struct Factored {
  Fraction constant;
  Factors factors;
};

/// `p` is not 0. The factors are irreducible, unless `p` is too large for that to be quick.
Factored factored(const Polynomial& p);

}  // namespace odds::symbolic
