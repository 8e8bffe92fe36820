// Past its polynomial part, the series of N/A is a sum of k^j / root^k over the roots of A. If some power L
// of every root is a fraction, then within each residue class modulo L those are terms q^j · ratio^q. Their
// coefficients follow from the first few chances, by one small linear system.
#include "distribution/tail_formula.h"

#include <map>

#include "algebra/linear.h"
#include "distribution/exact_pmf.h"

namespace odds {
namespace {

constexpr std::size_t kLongestPeriod = 120;
constexpr std::size_t kMostFittedTerms = 30;

/// 1 / root^period, if that is one fraction for all the roots of an irreducible polynomial.
std::optional<Fraction> ratio_of(const Poly& irreducible, std::size_t period) {
  // If it is, it is their mean, and the polynomial divides 1 − ratio · z^period.
  const Poly raised = with_roots_raised(irreducible, period);
  const auto degree = static_cast<Outcome>(raised.size() - 1);
  const Fraction ratio(-raised[1], raised[0] * degree);
  Poly binomial(period + 1);
  binomial.front() = ratio.denominator();
  binomial.back() = -ratio.numerator();
  return !ratio.is_zero() && quotient(binomial, irreducible) ? std::optional(ratio) : std::nullopt;
}

/// The period, and how many terms each ratio has.
std::optional<std::pair<std::size_t, std::map<Fraction, std::size_t>>> ratios_of(
    const std::vector<Factor>& factors) {
  std::map<Poly, std::int64_t> irreducibles;
  for (const Factor& factor : factors) {
    if (factor.base.size() > 4 * kLongestPeriod) return std::nullopt;
    for (const Factor& part : irreducible_factors(factor.base))
      irreducibles[part.base] += part.power * factor.power;
  }
  std::size_t period = 1;
  for (const auto& entry : irreducibles) {
    const std::size_t step = stride(entry.first);
    std::size_t its = (entry.first.size() - 2 + step) / step * step;
    while (its <= kLongestPeriod && !ratio_of(entry.first, its)) its += step;
    period = std::lcm(period, its);
    if (period > kLongestPeriod) return std::nullopt;
  }
  std::map<Fraction, std::size_t> terms;
  for (const auto& [base, power] : irreducibles) {
    std::size_t& count = terms[ratio_of(base, period).value()];
    count = std::max(count, static_cast<std::size_t>(power));
  }
  return std::pair(period, terms);
}

ResidueFormula fitted(const Dist& x, Outcome start, std::size_t period,
                      const std::map<Fraction, std::size_t>& terms, std::size_t size) {
  const Pmf known = x.clamped(start - 1, checked_add(start, static_cast<Outcome>(period * size)));
  if (!is_complete(known)) throw NoClosedForm(kNoClosedForm);
  Matrix rows(size);
  for (Outcome q = 0; q < std::ssize(rows); ++q) {
    for (const auto& [ratio, count] : terms) {
      for (std::size_t j = 0; j < count; ++j)
        rows[q].push_back(power(Fraction(q), static_cast<Outcome>(j)) * power(ratio, q));
    }
    for (Outcome i = 0, k = start + q * static_cast<Outcome>(period); i < static_cast<Outcome>(period);
         ++i, ++k) {
      rows[q].insert(rows[q].end(),
                     {chance_between(known, k, k).low, chance_between(known, k, kHighest).low});
    }
  }
  eliminate(rows);
  ResidueFormula formula{static_cast<Outcome>(period)};
  for (std::size_t column = 0; column < 2 * period; ++column) {
    ResidueFormula::Sum& sum = (column % 2 == 0 ? formula.exactly : formula.at_least).emplace_back();
    auto row = rows.begin();
    for (const auto& [ratio, count] : terms) {
      ResidueFormula::Term& term = sum.emplace_back(ResidueFormula::Term{ratio, {}});
      while (term.coefficients.size() < count) term.coefficients.push_back((*row++)[size + column]);
    }
  }
  return formula;
}

}  // namespace

TailFormula tail_formula(const Dist& x, Outcome pivot) {
  const RationalFunction upper = x.tails().from(pivot).reduced();
  const Outcome last = checked_add(upper.shift(), std::ssize(upper.numerator()) - 1);
  const Poly denominator = expand(upper.factors());
  const Outcome degree = std::ssize(denominator) - 1;
  if (const auto ratios = degree > 0 ? ratios_of(upper.factors()) : std::nullopt) {
    std::size_t size = 0;
    for (const auto& entry : ratios->second) size += entry.second;
    const Outcome start = std::max(pivot, last - degree + 1);
    if (size <= kMostFittedTerms) return {start, fitted(x, start, ratios->first, ratios->second, size), {}};
  }
  // Where there is another tail, the recurrence must not reach back into it.
  return {std::max(last + 1, x.bounds().low ? pivot : checked_add(pivot, degree)), std::nullopt, denominator};
}

}  // namespace odds
