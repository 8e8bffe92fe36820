#include "report/maths.h"

#include "base/budget.h"

namespace odds::report {
namespace {

using Grip = Maths::Grip;

Maths held(const Maths& part, Grip needed) {
  if (part.grip >= needed) return part;
  return {"(" + part.text + ")", "\\left(" + part.latex + "\\right)"};
}

}  // namespace

Maths Maths::of(const Fraction& number) {
  const Maths top = of(number.top().to_string(), number.sign() < 0 ? Grip::product : Grip::atom);
  return number.is_whole() ? top : top / of(number.bottom().to_string());
}

Maths operator+(const Maths& a, const Maths& b) {
  if (a.text == "0" || b.text == "0") return a.text == "0" ? b : a;
  const auto joined = [](const std::string& left, const std::string& right) {
    return right.starts_with('-') ? left + " - " + right.substr(1) : left + " + " + right;
  };
  return {joined(a.text, b.text), joined(a.latex, b.latex), Grip::sum};
}

Maths operator*(const Maths& a, const Maths& b) {
  if (a.text == "1" || b.text == "0") return b;
  if (b.text == "1" || a.text == "0") return a;
  const Maths left = held(a, Grip::product);
  const Maths right = held(b, b.text.starts_with('-') ? Grip::atom : Grip::product);
  if (a.text == "-1") return {"-" + right.text, "-" + right.latex, Grip::product};
  const bool needs_dot =
      (right.latex[0] >= '0' && right.latex[0] <= '9') || right.latex.starts_with("\\frac");
  return {left.text + "*" + right.text, left.latex + (needs_dot ? " \\cdot " : " ") + right.latex,
          Grip::product};
}

Maths operator/(const Maths& a, const Maths& b) {
  if (b.text == "1" || a.text == "0") return a;
  const bool negative = a.grip > Grip::sum && a.latex.starts_with('-');
  return {held(a, Grip::product).text + "/" + held(b, Grip::atom).text,
          (negative ? "-\\frac{" + a.latex.substr(1) : "\\frac{" + a.latex) + "}{" + b.latex + "}",
          Grip::product};
}

Maths raised(const Maths& base, const Maths& exponent) {
  if (exponent.text == "0" || exponent.text == "1") return exponent.text == "0" ? Maths::of("1") : base;
  const Maths whole = held(base, Grip::atom);
  return {whole.text + "^" + held(exponent, Grip::atom).text, whole.latex + "^{" + exponent.latex + "}"};
}

Maths polynomial(const Poly& coefficients, const std::string& variable, bool falling) {
  Maths sum = Maths::of("0");
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    const std::size_t power = falling ? coefficients.size() - 1 - i : i;
    if (coefficients[power].is_zero()) continue;
    spend(static_cast<double>(sum.text.size()));
    sum = sum + Maths::of(Fraction(coefficients[power])) *
                    raised(Maths::of(variable), Maths::of(std::to_string(power)));
  }
  return sum;
}

}  // namespace odds::report
