// Expressions in whole-number parameters, in a normal form: a rational function of atoms, in lowest terms.
// Equal forms are equal functions. The converse fails only through what an atom hides.
#pragma once

#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "symbolic/polynomial.h"

namespace odds::symbolic {

/// The step has no closed form, or divides by zero. The caller tries another way.
struct Intractable : std::exception {};

class Expr {
 public:
  Expr() = default;
  Expr(std::int64_t value) : Expr(Fraction(value)) {}  // NOLINT(google-explicit-constructor)
  // NOLINTNEXTLINE(google-explicit-constructor)
  Expr(const Fraction& value) : numerator_(constant_polynomial(value)) {}
  explicit Expr(const Indeterminate& atom) : numerator_{{{{atom, 1}}, 1}} {}
  explicit Expr(Polynomial numerator, Factors denominator = {});

  [[nodiscard]] const Polynomial& numerator() const { return numerator_; }
  [[nodiscard]] const Factors& denominator() const { return denominator_; }
  [[nodiscard]] bool is_zero() const { return numerator_.empty(); }
  [[nodiscard]] std::optional<Fraction> constant() const;
  /// Nothing unless it is a whole number that fits.
  [[nodiscard]] std::optional<std::int64_t> whole() const;
  /// Null unless it is just one atom.
  [[nodiscard]] const Atom* as_atom() const;
  /// Whether any atom passes, at any depth.
  [[nodiscard]] bool has(const std::function<bool(const Atom&)>& test) const;
  [[nodiscard]] bool mentions(const Expr& symbol) const;

  friend Expr operator+(const Expr& a, const Expr& b);
  friend Expr operator*(const Expr& a, const Expr& b);
  friend Expr operator-(const Expr& a);
  friend Expr inverse(const Expr& a);
  friend auto operator<=>(const Expr&, const Expr&) = default;

  Expr& operator+=(const Expr& other) { return *this = *this + other; }

 private:
  Polynomial numerator_;
  Factors denominator_;
};

inline Expr operator-(const Expr& a, const Expr& b) {
  return a + -b;
}

inline Expr operator/(const Expr& a, const Expr& b) {
  return a * inverse(b);
}

struct Atom {
  /// Each comment lists the operands.
  enum class Kind : std::uint8_t {
    symbol,
    quotient,      ///< A whole number, and a positive one. It rounds down.
    remainder,     ///< The same.
    binomial,      ///< Two whole numbers, of which the first is not negative.
    abbreviation,  ///< What it stands for. It is printed as a letter.
    geometric,     ///< A base that is not 0, and a monomial. Those with one exponent multiply into one.
    power,         ///< A base and an exponent, which are kept as they are because the base may be 0.
    series,        ///< The index, its first and last value, and the term.
  };

  Kind kind{};
  std::vector<Expr> operands;
  std::string key;  ///< Its structure as text. For a symbol, its name.

  [[nodiscard]] bool is_whole() const { return kind <= Kind::binomial; }
};

Expr symbol(std::string name);
/// One that is unlike all others.
Expr fresh_symbol();

// Each of these simplifies where its operands allow.
Expr quotient_of(const Expr& a, const Expr& b);
Expr remainder_of(const Expr& a, const Expr& b);
Expr binomial_of(const Expr& n, const Expr& k);
Expr power_of(const Expr& base, const Expr& exponent);
/// A power that obeys the laws of exponents, even if its base is not a constant.
Expr geometric(const Expr& base, const Expr& exponent);
// These are to be printed just so.
Expr held_binomial(const Expr& n, const Expr& k);
Expr held_power(const Expr& base, const Expr& exponent);
/// It is `value` itself if that is short.
Expr abbreviated(const Expr& value);
/// A short range is written out.
Expr series(const Expr& index, const Expr& first, const Expr& last, const Expr& term);

/// Replaces each atom for which the rule gives something, from the inside out.
Expr rewritten(const Expr& e, const std::function<std::optional<Expr>(const Atom&)>& rule);
Expr substituted(const Expr& e, const Expr& atom, const Expr& value);

/// The coefficients of the symbol's powers, lowest first. Nothing unless `e` is a polynomial in it.
std::optional<std::vector<Expr>> coefficients_in(const Expr& e, const Expr& symbol);

}  // namespace odds::symbolic
