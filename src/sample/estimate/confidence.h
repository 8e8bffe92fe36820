// Confidence intervals from a tally. Each misses the true value with a chance of at most about `risk`.
#pragma once

#include "sample/estimate/tally.h"

namespace odds::sample {

struct Estimate {
  Value value;
  Value interval;  ///< A number that need not be exact.
};

/// Clopper and Pearson's, which is never too narrow.
std::pair<double, double> chance_interval(std::uint64_t count, std::uint64_t samples, double risk);

/// The answer to a question about what was tallied. `level` is that of a quantile. Throws `Undecided` if the
/// samples are too few to give both ends.
Estimate estimate_of(core::Query query, const Tally& tally, const Fraction& level, double risk);

}  // namespace odds::sample
