// The total of a chain in exact numbers. No component may be a trap.
#pragma once

#include "markov/analysis.h"

namespace odds {

/// For a chain with no rewards.
Pmf exact_exits(const Chain& chain, const Condensation& components);
/// The mean, or with the order 2 the variance, for a complete chain.
Fraction exact_moment(const Chain& chain, const Condensation& components, int order);
/// About the work of either of those.
double work_of_exact_flow(const Chain& chain, const ChainAnalysis& analysis);

RationalFunction generating_function(const Chain& chain, const Condensation& components);

/// Steps the table of totals through the chain. Unless it is `truncated`, it must come to an end. With a
/// ceiling, nothing that is added is negative, and a total that reaches it stops there.
Pmf stepped_total(const Chain& chain, const Condensation& components, bool truncated,
                  std::optional<Outcome> ceiling = {});

}  // namespace odds
