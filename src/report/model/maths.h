// Formulas, written at once as plain text and as LaTeX.
#pragma once

#include <string>
#include <vector>

#include "algebra/fraction.h"

namespace odds::report {

struct Formula {
  /// The precedence of its outermost operator, which decides where it needs parentheses.
  enum class Precedence : std::uint8_t { sum, product, atom };

  std::string text;
  std::string latex;
  Precedence precedence = Precedence::atom;
  std::string opposite;  ///< For `-(a + b)`, the LaTeX of `a + b`.

  /// For what is written alike in both.
  static Formula of(const std::string& both, Precedence precedence = Precedence::atom) {
    return {.text = both, .latex = both, .precedence = precedence};
  }
  static Formula of(const Fraction& number);

  /// Whether it may need more than a line. Its LaTeX then has nothing long that TeX could not break.
  [[nodiscard]] bool is_wide() const;
};

Formula operator+(const Formula& a, const Formula& b);
Formula operator*(const Formula& a, const Formula& b);
Formula operator/(const Formula& a, const Formula& b);
Formula raised(const Formula& base, const Formula& exponent);

/// Lowest power first, or with `falling` highest first.
Formula polynomial(const std::vector<Integer>& coefficients, const std::string& variable,
                   bool falling = false);

}  // namespace odds::report
