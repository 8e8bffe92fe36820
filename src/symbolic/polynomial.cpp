#include "symbolic/polynomial.h"

#include "base/budget.h"

namespace odds::symbolic {

Polynomial constant_polynomial(const Fraction& value) {
  return value.is_zero() ? Polynomial() : Polynomial{{Monomial(), value}};
}

Fraction constant_term(const Polynomial& p) {
  return !p.empty() && p.begin()->first.empty() ? p.begin()->second : Fraction();
}

std::optional<Fraction> constant_of(const Polynomial& p) {
  return p.empty() || p.rbegin()->first.empty() ? std::optional(constant_term(p)) : std::nullopt;
}

std::set<Indeterminate> indeterminates_of(const Polynomial& p) {
  std::set<Indeterminate> all;
  for (const auto& term : p) {
    for (const auto& factor : term.first) all.insert(factor.first);
  }
  return all;
}

void add_term(Polynomial& sum, const Monomial& monomial, const Fraction& coefficient) {
  spend(400 + static_cast<double>(coefficient.denominator().bits()));
  const auto place = sum.try_emplace(monomial).first;
  place->second += coefficient;
  if (place->second.is_zero()) sum.erase(place);
}

Polynomial plus(Polynomial a, const Polynomial& b) {
  for (const auto& [monomial, coefficient] : b) add_term(a, monomial, coefficient);
  return a;
}

Polynomial times(const Polynomial& a, const Polynomial& b) {
  Polynomial product;
  for (const auto& [left, x] : a) {
    for (const auto& [right, y] : b) {
      Monomial both = left;
      for (const auto& [indeterminate, exponent] : right) both[indeterminate] += exponent;
      add_term(product, both, x * y);
    }
  }
  return product;
}

Polynomial scaled(Polynomial p, const Fraction& factor) {
  if (factor.is_zero()) return {};
  for (auto& term : p) term.second = term.second * factor;
  return p;
}

std::optional<Polynomial> divided(Polynomial a, const Polynomial& b) {
  Polynomial quotient;
  while (!a.empty()) {
    Monomial rest = a.rbegin()->first;
    for (const auto& [indeterminate, exponent] : b.rbegin()->first) {
      rest[indeterminate] -= exponent;
      if (rest[indeterminate] < 0) return std::nullopt;
    }
    std::erase_if(rest, [](const auto& factor) { return factor.second == 0; });
    const Fraction coefficient = a.rbegin()->second / b.rbegin()->second;
    quotient.emplace(rest, coefficient);
    a = plus(std::move(a), times({{rest, -coefficient}}, b));
  }
  return quotient;
}

Fraction content_of(const Polynomial& p) {
  Integer numerator;
  Integer denominator = 1;
  for (const auto& term : p) {
    numerator = gcd(numerator, term.second.numerator());
    denominator = lcm(denominator, term.second.denominator());
  }
  return {numerator, denominator};
}

}  // namespace odds::symbolic
