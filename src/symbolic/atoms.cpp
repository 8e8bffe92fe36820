// Makes each kind of atom, or something simpler where its operands allow.
#include <fmt/core.h>

#include "base/budget.h"
#include "symbolic/expression.h"

namespace odds::symbolic {
namespace {

using Kind = Atom::Kind;

/// A series, a binomial coefficient or a power is multiplied out up to this many terms or factors.
constexpr std::int64_t kMostWrittenOut = 100;
constexpr std::int64_t kMostFactors = 24;
constexpr std::size_t kLongestWithoutLetter = 40;

std::string key_of(const Polynomial& p) {
  std::string key;
  for (const auto& [monomial, coefficient] : p) {
    key += "+" + coefficient.to_string();
    for (const auto& [atom, exponent] : monomial) key += fmt::format(" {}^{}", atom->key, exponent);
  }
  return key;
}

std::string key_of(const Expr& e) {
  std::string key = key_of(e.numerator());
  for (const auto& [factor, count] : e.denominator()) key += fmt::format("/({})^{}", key_of(factor), count);
  return key;
}

Expr atom_of(Kind kind, std::vector<Expr> operands) {
  // The tilde puts it after every symbol.
  std::string key = fmt::format("~{}(", static_cast<int>(kind));
  for (const Expr& operand : operands) key += key_of(operand) + ",";
  spend(500 + 20 * static_cast<double>(key.size()));
  return Expr(Indeterminate{
      std::make_shared<const Atom>(Atom{.kind = kind, .operands = std::move(operands), .key = key + ")"})});
}

/// The whole multiples of `b` that can be taken out of `a`. A constant term is left in `-b + 1..0`, so that
/// faces 1 to 6 of a d6 share a quotient, unless something is taken from it, as in `19 - n`.
Expr multiples_in(const Expr& a, const Expr& b) {
  const std::optional<Fraction> divisor = b.constant();
  if (!divisor) return a == b ? 1 : 0;
  Polynomial multiples;
  for (const auto& [monomial, coefficient] : a.numerator()) {
    const Fraction share = coefficient / *divisor;
    if (monomial.empty() ? a.constant() || a.numerator().rbegin()->second.sign() > 0 : share.is_whole())
      add_term(multiples, monomial, a.constant() ? share.floor() : -(-share).floor());
  }
  return Expr(multiples);
}

Expr whole_power(const Expr& base, std::int64_t exponent) {
  if (exponent < 0) return whole_power(inverse(base), -exponent);
  if (const std::optional<Fraction> number = base.constant()) return power(*number, exponent);
  if (exponent > kMostWrittenOut) throw Intractable();
  Expr product = 1;
  for (std::int64_t i = 0; i < exponent; ++i) product = product * base;
  return product;
}

Expr remade(Kind kind, const std::vector<Expr>& operands) {
  switch (kind) {
    case Kind::quotient:
      return quotient_of(operands[0], operands[1]);
    case Kind::remainder:
      return remainder_of(operands[0], operands[1]);
    case Kind::binomial:
      return binomial_of(operands[0], operands[1]);
    case Kind::abbreviation:
      return abbreviated(operands[0]);
    case Kind::geometric:
      return geometric(operands[0], operands[1]);
    case Kind::power:
      return power_of(operands[0], operands[1]);
    case Kind::series:
    case Kind::symbol:
      break;
  }
  return series(operands[0], operands[1], operands[2], operands[3]);
}

class Rewriter {
 public:
  explicit Rewriter(const std::function<std::optional<Expr>(const Atom&)>& rule) : rule_(rule) {}

  Expr of(const Expr& e) {
    Expr result = of(e.numerator());
    for (const auto& [factor, count] : e.denominator()) result = result / whole_power(of(factor), count);
    return result;
  }

 private:
  Expr of(const Polynomial& p) {
    Expr sum;
    Polynomial unchanged;
    for (const auto& [monomial, coefficient] : p) {
      Monomial kept;
      std::optional<Expr> changed;
      for (const auto& [atom, exponent] : monomial) {
        const std::optional<Expr>& value = of(atom);
        value ? void(changed = changed.value_or(1) * whole_power(*value, exponent))
              : void(kept.emplace(atom, exponent));
      }
      changed ? void(sum += *changed * Expr(Polynomial{{kept, coefficient}}))
              : void(unchanged.emplace(monomial, coefficient));
    }
    return sum + Expr(unchanged);
  }

  /// Nothing if it stays as it is.
  const std::optional<Expr>& of(const Indeterminate& atom) {
    if (const auto known = done_.find(atom); known != done_.end()) return known->second;
    std::optional<Expr> value = rule_(*atom.atom);
    if (!value) {
      std::vector<Expr> operands;
      for (const Expr& operand : atom->operands) operands.push_back(of(operand));
      if (operands != atom->operands) value = remade(atom->kind, operands);
      if (const Atom* made = value ? value->as_atom() : nullptr) value = rule_(*made).value_or(*value);
    }
    return done_.emplace(atom, std::move(value)).first->second;
  }

  const std::function<std::optional<Expr>(const Atom&)>& rule_;
  std::map<Indeterminate, std::optional<Expr>> done_;
};

}  // namespace

std::strong_ordering operator<=>(const Indeterminate& a, const Indeterminate& b) {
  return a.atom == b.atom ? std::strong_ordering::equal : a->key <=> b->key;
}

Expr symbol(std::string name) {
  return Expr(Indeterminate{std::make_shared<const Atom>(Atom{.key = std::move(name)})});
}

Expr fresh_symbol() {
  // The padding sorts them in the order in which they were made, however many came before.
  static thread_local std::uint64_t made = 0;
  return symbol(fmt::format("#{:012x}", ++made));
}

Expr quotient_of(const Expr& a, const Expr& b) {
  if (b.is_zero()) throw Intractable();
  const Expr whole = multiples_in(a, b);
  const Expr rest = a - whole * b;
  if (const std::optional<Fraction> share = rest.constant() ? (rest / b).constant() : std::nullopt)
    return whole + Fraction(share->floor());
  return whole + atom_of(Kind::quotient, {rest, b});
}

Expr remainder_of(const Expr& a, const Expr& b) {
  if (b.is_zero()) throw Intractable();
  const Expr rest = a - multiples_in(a, b) * b;
  if (rest.is_zero() || (rest.constant() && b.constant())) return rest - quotient_of(rest, b) * b;
  return atom_of(Kind::remainder, {rest, b});
}

Expr binomial_of(const Expr& n, const Expr& k) {
  for (const Expr& chosen : {k, n - k}) {
    const std::optional<std::int64_t> count = chosen.whole();
    if (!count || (*count > kMostFactors && !n.whole())) continue;
    if (*count < 0) return 0;
    if (const std::optional<std::int64_t> all = n.whole(); all && *all >= 0)
      return *count > *all ? Fraction() : Fraction(binomial(*all, *count));
    Expr product = 1;
    for (std::int64_t i = 0; i < *count; ++i) product = product * (n - i) / (i + 1);
    return product;
  }
  return atom_of(Kind::binomial, {n, k});
}

Expr held_binomial(const Expr& n, const Expr& k) {
  return n.constant() && k.constant() ? binomial_of(n, k) : atom_of(Kind::binomial, {n, k});
}

Expr held_power(const Expr& base, const Expr& exponent) {
  if (base == 1) return 1;
  const std::optional<std::int64_t> count = exponent.whole();
  const bool is_small = count && (base.constant() || std::abs(*count) <= kMostFactors);
  return is_small ? whole_power(base, *count) : atom_of(Kind::power, {base, exponent});
}

Expr power_of(const Expr& base, const Expr& exponent) {
  return base.constant() ? geometric(base, exponent) : held_power(base, exponent);
}

Expr geometric(const Expr& base, const Expr& exponent) {
  if (base.is_zero() || base == 1) return held_power(base, exponent);
  if (!exponent.denominator().empty()) throw Intractable();
  Expr product = 1;
  for (const auto& [monomial, coefficient] : exponent.numerator()) {
    const std::optional<std::int64_t> times = Expr(coefficient).whole();
    if (!times) throw Intractable();
    const Expr its = whole_power(base, *times);
    if (its != 1)
      product = product * (monomial.empty() ? its : atom_of(Kind::geometric, {its, Expr({{monomial, 1}})}));
  }
  return product;
}

Expr abbreviated(const Expr& value) {
  const bool is_short = value.constant() || key_of(value).size() <= kLongestWithoutLetter;
  return is_short ? value : atom_of(Kind::abbreviation, {value});
}

Expr series(const Expr& index, const Expr& first, const Expr& last, const Expr& term) {
  if (!term.mentions(index)) return term * (last - first + 1);
  const std::optional<std::int64_t> more = (last - first).whole();
  if (!more || *more >= kMostWrittenOut) {
    const Fraction factor = term.numerator().size() == 1 ? term.numerator().begin()->second : 1;
    return atom_of(Kind::series, {index, first, last, term / factor}) * factor;
  }
  Expr sum;
  for (std::int64_t i = 0; i <= *more; ++i) sum += substituted(term, index, first + i);
  return sum;
}

Expr rewritten(const Expr& e, const std::function<std::optional<Expr>(const Atom&)>& rule) {
  return Rewriter(rule).of(e);
}

}  // namespace odds::symbolic
