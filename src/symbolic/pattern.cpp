// Both kinds of pattern come from rational reconstruction, by Euclid's algorithm: of the interpolating
// polynomial for a rational function, and of the generating series for a recurrence, which is what
// Berlekamp–Massey finds. Each is tried modulo a prime first, where it is quadratic in the number of values.
// Exact numbers, which would grow without bound on values that have no pattern, then see only those needed.
#include "symbolic/pattern.h"

#include <algorithm>
#include <cmath>

#include "algebra/linear.h"
#include "algebra/roots.h"
#include "base/budget.h"

namespace odds::symbolic {
namespace {

struct Residue {
  static constexpr std::int64_t kPrime = 2'147'483'647;

  Residue(std::int64_t number = 0)  // NOLINT(google-explicit-constructor)
      : value((number % kPrime + kPrime) % kPrime) {}
  static Residue of(const Integer& n) { return (n - floor_quotient(n, kPrime) * kPrime).to_int64().value(); }

  [[nodiscard]] bool is_zero() const { return value == 0; }
  friend Residue operator+(Residue a, Residue b) { return a.value + b.value; }
  friend Residue operator-(Residue a, Residue b) { return a.value - b.value; }
  friend Residue operator*(Residue a, Residue b) { return a.value * b.value; }
  friend Residue inverse(Residue a) {
    Residue result = 1;
    for (std::int64_t rest = kPrime - 2; rest > 0; rest /= 2, a = a * a)
      result = rest % 2 == 1 ? result * a : result;
    return result;
  }

  std::int64_t value;
};

/// `a -= factor · z^shift · b`.
template <class Field>
void take_away(std::vector<Field>& a, const std::vector<Field>& b, const Field& factor, std::size_t shift) {
  spend((std::is_same_v<Field, Residue> ? 20 : 1000) * static_cast<double>(b.size()));
  a.resize(std::max(a.size(), b.size() + shift));
  for (std::size_t i = 0; i < b.size(); ++i) a[i + shift] = a[i + shift] - factor * b[i];
  while (!a.empty() && a.back().is_zero()) a.pop_back();
}

template <class Field>
struct Ratio {
  std::vector<Field> numerator;
  std::vector<Field> denominator;

  /// How many values it takes to settle one of these degrees.
  [[nodiscard]] std::size_t freedom(bool is_series) const {
    return is_series ? 2 * std::max(numerator.size(), denominator.size() - 1)
                     : std::max<std::size_t>(numerator.size() + denominator.size() - 1, 1);
  }
};

/// The simplest ratio that has these values at `first` and on, or these first coefficients as a series.
template <class Field>
Ratio<Field> reconstructed(std::span<const Field> values, std::int64_t first, bool is_series) {
  Ratio<Field> earlier{.numerator = {1}};
  Ratio<Field> later{.denominator = {1}};
  std::vector<Field> differences(values.begin(), values.end());
  for (std::int64_t i = 0; i < std::ssize(values); ++i) {
    // Newton's form, where the modulus grows as the basis does.
    take_away(later.numerator, earlier.numerator, Field(0) - differences[i], 0);
    const Field step = inverse(Field(i + 1));
    for (std::int64_t j = std::ssize(values) - 1; !is_series && j > i; --j)
      differences[j] = (differences[j] - differences[j - 1]) * step;
    std::vector<Field> modulus = earlier.numerator;
    modulus.insert(modulus.begin(), 0);
    take_away(modulus, earlier.numerator, Field(is_series ? 0 : first + i), 0);
    earlier.numerator = std::move(modulus);
  }
  Ratio<Field> best = later;
  while (!later.numerator.empty()) {
    const Field unit = inverse(later.numerator.back());
    while (earlier.numerator.size() >= later.numerator.size()) {
      const std::size_t shift = earlier.numerator.size() - later.numerator.size();
      const Field factor = earlier.numerator.back() * unit;
      take_away(earlier.numerator, later.numerator, factor, shift);
      take_away(earlier.denominator, later.denominator, factor, shift);
    }
    std::swap(earlier, later);
    if (later.freedom(is_series) < best.freedom(is_series)) best = later;
  }
  return best;
}

/// Solves for the coefficients of each base's polynomial.
void fit_coefficients(Pattern<Fraction>& pattern, std::span<const Fraction> values, std::int64_t first) {
  Matrix rows(values.size());
  for (std::int64_t r = 0; r < std::ssize(rows); ++r) {
    for (const auto& [base, coefficients] : pattern.terms) {
      for (std::int64_t j = 0; j < std::ssize(coefficients); ++j)
        rows[r].push_back(power(Fraction(first + r), j) * power(base, r));
    }
    rows[r].push_back(values[r]);
  }
  spend(1000 * std::pow(static_cast<double>(rows.size()), 3));
  eliminate(rows);
  std::size_t i = 0;
  for (auto& [base, coefficients] : pattern.terms) {
    for (Fraction& coefficient : coefficients) coefficient = rows[i++].back() * power(base, -first);
  }
}

/// Nothing unless the recurrence holds from the start, and its roots are fractions.
std::optional<Pattern<Fraction>> from_series(const Ratio<Fraction>& series, std::span<const Fraction> values,
                                             std::int64_t first) {
  if (series.numerator.size() >= series.denominator.size() || series.denominator[0].is_zero())
    return std::nullopt;
  Integer common = 1;
  for (const Fraction& coefficient : series.denominator) common = lcm(common, coefficient.denominator());
  Poly recurrence;
  for (const Fraction& coefficient : series.denominator)
    recurrence.push_back((coefficient * common).numerator());
  Pattern<Fraction> pattern;
  for (const Factor& factor :
       recurrence.size() > 1 ? irreducible_factors(recurrence) : std::vector<Factor>()) {
    // A negative base would be read more easily by odd and even.
    if (factor.base.size() > 2 || factor.base[1].sign() > 0) return std::nullopt;
    pattern.terms.push_back({.base = Fraction(-factor.base[1], factor.base[0]),
                             .coefficients = std::vector<Fraction>(factor.power)});
  }
  std::ranges::sort(pattern.terms, std::greater(), &Pattern<Fraction>::Term::base);
  fit_coefficients(pattern, values.first(recurrence.size() - 1), first);
  return pattern;
}

Pattern<Fraction> from_ratio(Ratio<Fraction> ratio) {
  const Fraction unit = inverse(ratio.denominator.back());
  for (std::vector<Fraction>* part : {&ratio.numerator, &ratio.denominator}) {
    for (Fraction& coefficient : *part) coefficient = coefficient * unit;
  }
  return {.terms = {{.base = 1, .coefficients = ratio.numerator}}, .denominator = ratio.denominator};
}

}  // namespace

std::optional<Fraction> value_at(const Pattern<Fraction>& pattern, std::int64_t k) {
  const auto polynomial = [&](const std::vector<Fraction>& coefficients) {
    spend(300 * static_cast<double>(coefficients.size()));
    Fraction sum;
    for (std::size_t i = coefficients.size(); i-- > 0;) sum = sum * k + coefficients[i];
    return sum;
  };
  const Fraction below = polynomial(pattern.denominator);
  if (below.is_zero()) return std::nullopt;
  Fraction sum;
  for (const auto& [base, coefficients] : pattern.terms) sum += polynomial(coefficients) * power(base, k);
  return sum / below;
}

std::optional<Pattern<Fraction>> pattern_of(std::span<const Fraction> values, std::int64_t first,
                                            std::size_t spare) {
  std::vector<Residue> residues;
  for (const Fraction& value : values)
    residues.push_back(Residue::of(value.numerator()) * inverse(Residue::of(value.denominator())));
  for (const bool is_series : {false, true}) {
    const std::size_t needed = reconstructed<Residue>(residues, first, is_series).freedom(is_series);
    if (needed + spare > values.size()) continue;
    const Ratio<Fraction> ratio =
        reconstructed(values.first(std::min(needed + 1, values.size())), first, is_series);
    const auto pattern = is_series ? from_series(ratio, values, first) : from_ratio(ratio);
    std::int64_t k = first;
    if (pattern && std::ranges::all_of(values, [&](const auto& it) { return value_at(*pattern, k++) == it; }))
      return pattern;
  }
  return std::nullopt;
}

}  // namespace odds::symbolic
