// Formulas, written at once as plain text and as LaTeX.
#pragma once

#include <string>

#include "algebra/fraction.h"
#include "algebra/poly.h"

namespace odds::report {

struct Maths {
  /// How tightly it holds together, which decides where it needs parentheses.
  enum class Grip : std::uint8_t { sum, product, atom };

  std::string text;
  std::string latex;
  Grip grip = Grip::atom;

  /// For what is written alike in both.
  static Maths of(const std::string& both, Grip grip = Grip::atom) { return {both, both, grip}; }
  static Maths of(const Fraction& number);
};

Maths operator+(const Maths& a, const Maths& b);
Maths operator*(const Maths& a, const Maths& b);
Maths operator/(const Maths& a, const Maths& b);
Maths raised(const Maths& base, const Maths& exponent);

/// Lowest power first, or with `falling` highest first.
Maths polynomial(const Poly& coefficients, const std::string& variable, bool falling = false);

}  // namespace odds::report
