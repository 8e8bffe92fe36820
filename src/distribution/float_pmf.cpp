#include "distribution/float_pmf.h"

#include <cmath>

namespace odds {
namespace {

/// The bounds take e^error to be about 1 + error.
constexpr double kWorstError = 1e-3;

/// A fraction that is at least `value / kUnit`.
Fraction above(Real value, int depth) {
  return {integer_below(value * 1.001L, depth - FloatPmf::kUnitBits) + 1, Integer(1) << depth};
}

/// A roll on `low..high` with one peak, from `rise(k)`, the chance of k + 1 over that of k. It is walked out
/// from the peak and then scaled to add up to 1, so no factorial is ever needed.
template <class Rise>
FloatPmf from_ratios(Outcome low, Outcome high, Real near_peak, const Rise& rise, int depth) {
  FloatPmf roll(depth);
  const Real floor = roll.floor;
  Outcome peak = near_peak < static_cast<Real>(high) ? std::max(static_cast<Outcome>(near_peak), low) : high;
  while (peak < high && rise(peak) > 1) ++peak;
  while (peak > low && rise(peak - 1) < 1) --peak;
  std::vector<Real> weights{FloatPmf::kUnit};
  const auto extend = [&](Real weight) {
    if (weights.size() % 65536 == 0) reserve(static_cast<double>(weights.size()), 0);
    weights.push_back(weight);
  };
  Outcome first = peak;
  while (first > low && weights.back() >= floor) extend(weights.back() / rise(--first));
  std::ranges::reverse(weights);
  for (Outcome k = peak; k < high && weights.back() >= floor; ++k) extend(weights.back() * rise(k));
  const auto steps = static_cast<double>(weights.size());
  spend(100 + 25 * steps);
  const Real factor = FloatPmf::kUnit / std::accumulate(weights.begin(), weights.end(), Real{0});
  for (Real& weight : weights) weight *= factor;
  roll.table = from_lattice(std::move(weights), first, 1, FloatPmf::kUnit);
  roll.error = 2 * (steps + 1) * (kQuotientRounding + 9 * kRounding<Real>);
  roll.absolute_error = 2 * floor * static_cast<Real>(width(low, high));
  roll.trim();
  return roll;
}

}  // namespace

FloatPmf::FloatPmf(const Pmf& from, int its_depth) : FloatPmf(its_depth) {
  error = kQuotientRounding;
  spend(static_cast<double>(from.size()) * (150 + multiply_work(size_in_bits(from.total), 0)));
  table.outcomes = from.outcomes;
  table.weights.reserve(from.size());
  for (const Integer& weight : from.weights)
    table.weights.push_back(real_quotient(weight, from.total, kUnitBits));
  const Fraction missing = from.tolerance ? from.tolerance->absolute_error : missing_mass(from);
  absolute_error = real_quotient(missing.numerator(), missing.denominator(), kUnitBits);
  if (from.tolerance) error += 1.001 * from.tolerance->relative.to_double();
  trim();
}

void FloatPmf::allow_for_truncation(const Pmf& die, Outcome count) {
  const Real missing = real_quotient(die.total - die.mass(), die.total, kUnitBits) * static_cast<Real>(count);
  absolute_error += missing;
  error += 2 * static_cast<double>(missing / kUnit);
}

void FloatPmf::trim() {
  spend(20 + 4 * static_cast<double>(table.size()));
  const Real factor = kUnit / std::exchange(table.total, kUnit);

  std::size_t kept = 0;
  for (std::size_t i = 0; i < table.size(); ++i) {
    table.outcomes[kept] = table.outcomes[i];
    table.weights[kept] = table.weights[i] * factor;
    kept += table.weights[kept] >= floor ? 1 : 0;
  }
  // The extra floor covers whatever underflowed on the way here.
  absolute_error += 2 * floor * static_cast<Real>(table.size() - kept + 1);
  table.outcomes.resize(kept);
  table.weights.resize(kept);
}

Pmf quantised(const FloatPmf& x, Real factor) {
  reserve(static_cast<double>(x.table.size()), x.depth / 2.0);
  spend(100 * static_cast<double>(x.table.size()));
  Pmf table{.total = Integer(1) << x.depth};
  for (std::size_t i = 0; i < x.table.size(); ++i) {
    table.append(x.table.outcomes[i],
                 integer_below(x.table.weights[i] * factor, x.depth - FloatPmf::kUnitBits));
  }
  return table;
}

Pmf to_table(const FloatPmf& x) {
  if (x.error > kWorstError) throw Undecided();
  const double error = x.error + 4 * kRounding<Real> + kQuotientRounding;
  Pmf table = quantised(x, 1 - static_cast<Real>(error));
  const Real absolute_error = x.absolute_error + 2 * x.floor * static_cast<Real>(x.table.size());
  table.tolerance = std::make_shared<const Tolerance>(
      Tolerance{above(2.02L * error * FloatPmf::kUnit, 80), above(absolute_error, x.depth)});
  return table;
}

FloatPmf float_result(BasicPmf<Real> table, std::size_t steps, const FloatPmf& a, const FloatPmf* b) {
  FloatPmf result(a.depth);
  result.table = std::move(table);
  result.error = a.error + (b != nullptr ? b->error : 0) + static_cast<double>(steps + 1) * kRounding<Real>;
  result.absolute_error = a.absolute_error + (b != nullptr ? b->absolute_error : 0);
  result.trim();
  return result;
}

FloatPmf maximum(const FloatPmf& a, const FloatPmf& b) {
  return float_result(maximum(a.table, b.table), a.table.size() + b.table.size(), a, &b);
}

FloatPmf scaled(FloatPmf x, Real weight, double error) {
  for (Real& each : x.table.weights) each *= weight;
  x.table.total *= FloatPmf::kUnit;
  x.error += error + kRounding<Real>;
  x.trim();
  return x;
}

FloatPmf merged(const FloatPmf& a, const FloatPmf& b) {
  reserve(static_cast<double>(std::max(a.table.size(), b.table.size())), 0);
  spend(8 * static_cast<double>(a.table.size() + b.table.size()));
  FloatPmf both(a.depth);
  for (std::size_t i = 0, j = 0; i < a.table.size() || j < b.table.size();) {
    const bool from_a =
        j == b.table.size() || (i < a.table.size() && a.table.outcomes[i] <= b.table.outcomes[j]);
    const BasicPmf<Real>& next = from_a ? a.table : b.table;
    const std::size_t at = from_a ? i++ : j++;
    both.table.append(next.outcomes[at], next.weights[at]);
  }
  both.error = std::max(a.error, b.error) + kRounding<Real>;
  both.absolute_error = a.absolute_error + b.absolute_error;
  return both;
}

FloatPmf merged(std::size_t count, const std::function<FloatPmf(std::size_t)>& part) {
  const auto halves = [&](const auto& self, std::size_t first, std::size_t end) -> FloatPmf {
    if (end - first == 1) return part(first);
    const FloatPmf lower = self(self, first, (first + end) / 2);
    return merged(lower, self(self, (first + end) / 2, end));
  };
  return halves(halves, 0, count);
}

FloatPmf binomial_roll(Outcome n, const Integer& yes, const Integer& no, int depth) {
  if (yes.is_zero() || no.is_zero()) return FloatPmf::certain(yes.is_zero() ? 0 : n, depth);
  const Real odds = real_quotient(yes, no);
  const auto rise = [&](Outcome k) { return static_cast<Real>(n - k) * odds / static_cast<Real>(k + 1); };
  return from_ratios(0, n, static_cast<Real>(n) / (1 + 1 / odds), rise, depth);
}

FloatPmf poisson_roll(const Fraction& mean, Outcome most, int depth) {
  const Real rate = real_quotient(mean.numerator(), mean.denominator());
  return from_ratios(0, most, rate, [&](Outcome k) { return rate / static_cast<Real>(k + 1); }, depth);
}

FloatPmf hypergeometric_roll(Outcome n, Outcome good, Outcome bad, int depth) {
  const auto real = [](Outcome count) { return static_cast<Real>(count); };
  const auto rise = [&](Outcome k) {
    return real(good - k) * real(n - k) / (real(k + 1) * real(bad - n + k + 1));
  };
  const Real mean = n == 0 ? 0 : real(n) * real(good) / (real(good) + real(bad));
  return from_ratios(std::max<Outcome>(n - bad, 0), std::min(n, good), mean, rise, depth);
}

}  // namespace odds
