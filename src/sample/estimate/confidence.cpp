#include "sample/estimate/confidence.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "base/precision.h"

namespace odds::sample {
namespace {

/// Long doubles are slow in WebAssembly, and gain nothing here.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

Value between(const Fraction& low, const Fraction& high) {
  return Value::of(Interval(low, high));
}

Fraction number_in(const Tally::Row& row) {
  return exact::to_interval(row.outcome).middle();
}

Fraction share_of(std::uint64_t count, const Tally& tally) {
  return {static_cast<Outcome>(count), static_cast<Outcome>(tally.samples)};
}

Estimate chance_of(const Tally& tally, double risk) {
  std::uint64_t count = 0;
  for (const Tally::Row& row : tally.rows) {
    const Outcome* outcome = row.outcome.integer();
    if (outcome == nullptr || *outcome < 0 || *outcome > 1)
      mistake("`P` needs a condition, but this can be other than 0 or 1",
              "compare it with something, as in `P(2d6 >= 7)`");
    if (*outcome == 1) count = row.count;
  }
  const auto [low, high] = chance_interval(count, tally.samples, risk);
  return {.value = Value::of(Interval(share_of(count, tally))),
          .interval = between(Fraction::of_double(low), Fraction::of_double(high))};
}

/// The mean of some function of the outcomes, and how far off that may be. The first term is the central
/// limit theorem's. The second is Bernstein's for a skewed roll, with the range that was seen.
template <class Function>
std::pair<double, double> mean_of(const Tally& tally, double risk, const Function& function) {
  const auto samples = static_cast<double>(tally.samples);
  std::vector<double> values;
  values.reserve(tally.rows.size());
  double mean = 0;
  for (const Tally::Row& row : tally.rows)
    mean += values.emplace_back(function(row)) * static_cast<double>(row.count) / samples;
  double variance = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    variance += std::pow(values[i] - mean, 2) * static_cast<double>(tally.rows[i].count) / samples;
  const auto [least, most] = std::ranges::minmax(values);
  const double deviations = std::numbers::sqrt2 * boost::math::erfc_inv(risk, InDoubles());
  const double margin =
      deviations * std::sqrt(variance / samples) + std::log(2 / risk) * std::max(most - least, 1.0) / samples;
  if (!std::isfinite(margin)) overflow();
  return {mean, margin};
}

Estimate moment_of(core::Query query, const Tally& tally, double risk) {
  // Outcomes are taken from the first, so that doubles keep the digits that vary.
  const Fraction origin = number_in(tally.rows[0]);
  const auto offset = [&](const Tally::Row& row) {
    spend(200);
    return (number_in(row) - origin).to_double();
  };
  const auto [mean, mean_margin] = mean_of(tally, risk, offset);
  if (query == core::Query::mean) {
    const Fraction value = origin + Fraction::of_double(mean);
    return {.value = Value::of(Interval(value)),
            .interval =
                between(value - Fraction::of_double(mean_margin), value + Fraction::of_double(mean_margin))};
  }
  const auto [variance, margin] = mean_of(
      tally, risk, [&, centre = mean](const Tally::Row& row) { return std::pow(offset(row) - centre, 2); });
  const auto finished = [&](double square) {
    return Fraction::of_double(query == core::Query::sd ? std::sqrt(square) : square);
  };
  return {.value = Value::of(Interval(finished(variance))),
          .interval = between(finished(std::max(variance - margin, 0.0)),
                              finished(variance + margin + mean_margin * mean_margin))};
}

/// Between two order statistics.
Estimate quantile_of(const Tally& tally, const Fraction& level, double risk) {
  std::vector<std::uint64_t> at_most;
  at_most.reserve(tally.rows.size());
  for (const Tally::Row& row : tally.rows)
    at_most.push_back(row.count + (at_most.empty() ? 0 : at_most.back()));
  const auto first_where = [&](const auto& reaches) {
    const auto found =
        std::ranges::partition_point(at_most, [&](std::uint64_t count) { return !reaches(count); });
    if (found == at_most.end() || reaches(0)) throw Undecided();
    return number_in(tally.rows[static_cast<std::size_t>(found - at_most.begin())]);
  };
  const auto interval = [&](std::uint64_t count) { return chance_interval(count, tally.samples, risk); };
  const Fraction low =
      first_where([&](std::uint64_t count) { return interval(count).second >= level.to_double(); });
  const Fraction high =
      first_where([&](std::uint64_t count) { return interval(count).first >= level.to_double(); });
  const Fraction value = first_where([&](std::uint64_t count) { return share_of(count, tally) >= level; });
  return {.value = Value::of(Interval(value)), .interval = between(low, high)};
}

/// From the lowest to the highest outcome that may be as likely as the one that came up most.
Estimate mode_of(const Tally& tally, double risk) {
  const Tally::Row& most = *std::ranges::max_element(tally.rows, {}, &Tally::Row::count);
  const double least =
      chance_interval(most.count, tally.samples, risk / static_cast<double>(tally.rows.size())).first;
  std::uint64_t enough = most.count;
  for (std::uint64_t step = std::bit_floor(enough); step > 0; step /= 2) {
    if (step <= enough && chance_interval(enough - step, tally.samples, risk).second >= least) enough -= step;
  }
  if (enough == 0) throw Undecided();
  const auto may_be = [&](const Tally::Row& row) { return row.count >= enough; };
  return {.value = Value::of(Interval(number_in(most))),
          .interval = between(number_in(*std::ranges::find_if(tally.rows, may_be)),
                              number_in(*std::find_if(tally.rows.rbegin(), tally.rows.rend(), may_be)))};
}

}  // namespace

std::pair<double, double> chance_interval(std::uint64_t count, std::uint64_t samples, double risk) {
  spend(2e4);
  const auto yes = static_cast<double>(count);
  const auto no = static_cast<double>(samples - count);
  return {count == 0 ? 0 : boost::math::ibeta_inv(yes, no + 1, risk / 2, InDoubles()),
          count == samples ? 1 : boost::math::ibetac_inv(yes + 1, no, risk / 2, InDoubles())};
}

Estimate estimate_of(core::Query query, const Tally& tally, const Fraction& level, double risk) {
  switch (query) {
    case core::Query::probability:
      return chance_of(tally, risk);
    case core::Query::mean:
    case core::Query::variance:
    case core::Query::sd:
      return moment_of(query, tally, risk);
    case core::Query::median:
    case core::Query::quantile:
      return quantile_of(tally, level, risk);
    case core::Query::mode:
    case core::Query::top:
      break;
  }
  return mode_of(tally, risk);
}

}  // namespace odds::sample
