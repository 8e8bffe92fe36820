#include "symbolic/expression.h"

#include <algorithm>

namespace odds::symbolic {
namespace {

bool is_geometric(const Indeterminate& atom) {
  return atom->kind == Atom::Kind::geometric;
}

/// The product of the monomial's atoms, if some of its powers can be multiplied into one.
std::optional<Expr> with_powers_joined(const Monomial& monomial) {
  std::map<Expr, Expr> bases;
  Monomial rest;
  bool joins = false;
  for (const auto& [atom, count] : monomial) {
    if (!is_geometric(atom)) {
      rest.emplace(atom, count);
      continue;
    }
    const auto [place, is_new] = bases.try_emplace(atom->operands[1], 1);
    place->second = place->second * power_of(atom->operands[0], count);
    joins = joins || !is_new || count > 1;
  }
  if (!joins) return std::nullopt;
  Expr product(Polynomial{{rest, 1}});
  for (const auto& [exponent, base] : bases) product = product * geometric(base, exponent);
  return product;
}

Polynomial with_factors(Polynomial p, const Factors& wanted, const Factors& held) {
  for (const auto& [factor, count] : wanted) {
    for (int i = held.contains(factor) ? held.at(factor) : 0; i < count; ++i) p = times(p, factor);
  }
  return p;
}

}  // namespace

Expr::Expr(Polynomial numerator, Factors denominator)
    : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
  for (auto term = numerator_.begin(); term != numerator_.end(); ++term) {
    if (std::ranges::none_of(term->first, is_geometric, &Monomial::value_type::first)) continue;
    if (const std::optional<Expr> joined = with_powers_joined(term->first)) {
      const Expr one = *joined * Expr(constant_polynomial(term->second), denominator_);
      numerator_.erase(term);
      *this = Expr(numerator_, denominator_) + one;
      return;
    }
  }
  for (auto& [factor, count] : denominator_) {
    for (; count > 0; --count) {
      std::optional<Polynomial> rest = divided(numerator_, factor);
      if (!rest) break;
      numerator_ = std::move(*rest);
    }
  }
  std::erase_if(denominator_, [](const auto& factor) { return factor.second == 0; });
}

std::optional<Fraction> Expr::constant() const {
  return denominator_.empty() ? constant_of(numerator_) : std::nullopt;
}

std::optional<std::int64_t> Expr::whole() const {
  const std::optional<Fraction> value = constant();
  return value && value->is_whole() ? value->numerator().to_int64() : std::nullopt;
}

const Atom* Expr::as_atom() const {
  if (!denominator_.empty() || numerator_.size() != 1) return nullptr;
  const auto& [monomial, coefficient] = *numerator_.begin();
  const bool is_alone = coefficient == 1 && monomial.size() == 1 && monomial.begin()->second == 1;
  return is_alone ? monomial.begin()->first.atom.get() : nullptr;
}

bool Expr::has(const std::function<bool(const Atom&)>& test) const {
  const auto in = [&](const Polynomial& p) {
    return std::ranges::any_of(indeterminates_of(p), [&](const Indeterminate& each) {
      return test(*each.atom) ||
             std::ranges::any_of(each->operands, [&](const Expr& operand) { return operand.has(test); });
    });
  };
  return in(numerator_) || std::ranges::any_of(denominator_, in, &Factors::value_type::first);
}

bool Expr::mentions(const Expr& symbol) const {
  const std::string& key = symbol.as_atom()->key;
  return has([&](const Atom& atom) { return atom.key == key; });
}

Expr operator+(const Expr& a, const Expr& b) {
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
  Factors common = a.denominator_;
  for (const auto& [factor, count] : b.denominator_) common[factor] = std::max(common[factor], count);
  return Expr(plus(with_factors(a.numerator_, common, a.denominator_),
                   with_factors(b.numerator_, common, b.denominator_)),
              common);
}

Expr operator*(const Expr& a, const Expr& b) {
  Factors both = a.denominator_;
  for (const auto& [factor, count] : b.denominator_) both[factor] += count;
  return Expr(times(a.numerator_, b.numerator_), std::move(both));
}

Expr operator-(const Expr& a) {
  Expr negated = a;
  negated.numerator_ = scaled(std::move(negated.numerator_), -1);
  return negated;
}

Expr inverse(const Expr& a) {
  if (a.is_zero()) throw Intractable();
  Factored below = factored(a.numerator_);
  Expr above(with_factors(constant_polynomial(inverse(below.constant)), a.denominator_, {}));
  std::erase_if(below.factors, [&](const auto& factor) {
    const Expr alone(factor.first);
    const Atom* atom = alone.as_atom();
    if (atom == nullptr || atom->kind != Atom::Kind::geometric) return false;
    above = above * geometric(atom->operands[0], atom->operands[1] * -factor.second);
    return true;
  });
  return above * Expr(constant_polynomial(1), std::move(below.factors));
}

Expr substituted(const Expr& e, const Expr& atom, const Expr& value) {
  const std::string& key = atom.as_atom()->key;
  return rewritten(e,
                   [&](const Atom& each) { return each.key == key ? std::optional(value) : std::nullopt; });
}

std::optional<std::vector<Expr>> coefficients_in(const Expr& e, const Expr& symbol) {
  if (Expr(constant_polynomial(1), e.denominator()).mentions(symbol)) return std::nullopt;
  const Indeterminate& variable = symbol.numerator().begin()->first.begin()->first;
  std::vector<Polynomial> by_degree(1);
  for (const auto& [monomial, coefficient] : e.numerator()) {
    Monomial rest = monomial;
    const auto power = rest.extract(variable);
    const std::size_t degree = power ? power.mapped() : 0;
    by_degree.resize(std::max(by_degree.size(), degree + 1));
    by_degree[degree].emplace(std::move(rest), coefficient);
  }
  std::vector<Expr> coefficients;
  for (Polynomial& each : by_degree) {
    if (coefficients.emplace_back(std::move(each), e.denominator()).mentions(symbol)) return std::nullopt;
  }
  return coefficients;
}

}  // namespace odds::symbolic
