#include "report/model/maths.h"

#include "base/budget.h"
#include "source/text.h"

namespace odds::report {
namespace {

using Precedence = Formula::Precedence;

Formula parenthesised(const Formula& part, Precedence needed) {
  if (part.precedence >= needed) return part;
  return {.text = "(" + part.text + ")",
          .latex = part.is_wide() ? "(" + part.latex + ")" : "\\left(" + part.latex + "\\right)"};
}

Formula digits_of(const Integer& number) {
  constexpr std::size_t kDigitsBetweenBreaks = 10;
  Formula digits =
      Formula::of(number.to_string(), number.sign() < 0 ? Precedence::product : Precedence::atom);
  if (!digits.is_wide()) return digits;
  digits.latex.clear();
  for (std::size_t at = 0; at < digits.text.size(); at += kDigitsBetweenBreaks)
    digits.latex += (at == 0 ? "" : "\\allowbreak ") + digits.text.substr(at, kDigitsBetweenBreaks);
  return digits;
}

}  // namespace

Formula Formula::of(const Fraction& number) {
  return digits_of(number.numerator()) / digits_of(number.denominator());
}

bool Formula::is_wide() const {
  constexpr std::size_t kWidest = 50;
  return text.size() > kWidest;
}

Formula operator+(const Formula& a, const Formula& b) {
  if (a.text == "0" || b.text == "0") return a.text == "0" ? b : a;
  const auto joined = [](const std::string& left, const std::string& right) {
    return right.starts_with('-') ? left + " - " + right.substr(1) : left + " + " + right;
  };
  return {.text = joined(a.text, b.text), .latex = joined(a.latex, b.latex), .precedence = Precedence::sum};
}

Formula operator*(const Formula& a, const Formula& b) {
  if (a.text == "1" || b.text == "0") return b;
  if (b.text == "1" || a.text == "0") return a;
  const Formula left = parenthesised(a, Precedence::product);
  const Formula right = parenthesised(b, b.text.starts_with('-') ? Precedence::atom : Precedence::product);
  if (a.text == "-1")
    return {.text = "-" + right.text,
            .latex = "-" + right.latex,
            .precedence = Precedence::product,
            .opposite = b.latex};
  const bool needs_dot =
      (right.latex[0] >= '0' && right.latex[0] <= '9') || right.latex.starts_with("\\frac");
  return {.text = left.text + "*" + right.text,
          .latex = left.latex +
                   (needs_dot                           ? " \\cdot "
                    : left.is_wide() || right.is_wide() ? " \\allowbreak "
                                                        : " ") +
                   right.latex,
          .precedence = Precedence::product};
}

Formula operator/(const Formula& a, const Formula& b) {
  if (b.text == "1" || a.text == "0") return a;
  const bool negative = a.precedence > Precedence::sum && a.latex.starts_with('-');
  const Formula above = parenthesised(a, Precedence::product);
  const Formula below = parenthesised(b, Precedence::atom);
  const std::string size = negative ? above.latex.substr(1) : above.latex;
  // TeX cannot break a stacked fraction. After a bare slash, a later factor would seem to divide too.
  std::string latex = "\\frac{" +
                      (!negative            ? a.latex
                       : a.opposite.empty() ? size
                                            : a.opposite) +
                      "}{" + b.latex + "}";
  if (a.is_wide())
    latex = "\\frac{1}{" + b.latex + "}" +
            (is_digit(size[0]) || size.starts_with("\\frac") ? " \\cdot " : " ") + size;
  if (b.is_wide()) latex = "(" + size + " \\mathbin{/} " + below.latex + ")";
  return {.text = above.text + "/" + below.text,
          .latex = (negative ? "-" : "") + latex,
          .precedence = Precedence::product};
}

Formula raised(const Formula& base, const Formula& exponent) {
  if (exponent.text == "0" || exponent.text == "1") return exponent.text == "0" ? Formula::of("1") : base;
  const Formula whole = parenthesised(base, Precedence::atom);
  return {.text = whole.text + "^" + parenthesised(exponent, Precedence::atom).text,
          .latex = whole.latex + "^{" + exponent.latex + "}"};
}

Formula polynomial(const std::vector<Integer>& coefficients, const std::string& variable, bool falling) {
  Formula sum = Formula::of("0");
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    const std::size_t power = falling ? coefficients.size() - 1 - i : i;
    if (coefficients[power].is_zero()) continue;
    spend(static_cast<double>(sum.text.size()));
    sum = sum + Formula::of(Fraction(coefficients[power])) *
                    raised(Formula::of(variable), Formula::of(std::to_string(power)));
  }
  return sum;
}

}  // namespace odds::report
