// The total of the dice at certain ranks.
#pragma once

#include <optional>
#include <vector>

#include "dist/rough.h"
#include "pool/layout.h"

namespace odds {

/// For a plain pool without cards. Nothing where only the general sweep can do it.
std::optional<Dist> kept_total(const Pool& plain, const Ranks& ranks);

// The methods behind it. In each, `ranks` counts from the top, has no spare, and lies within the pool.

/// Like dice with finitely many faces. Their weights may add up to less than their total.
struct Stack {
  Outcome count;
  Table die;
};

/// With a ceiling, higher totals count as the ceiling.
Table kept_table(const std::vector<Stack>& stacks, const Ranks& ranks, std::optional<Outcome> ceiling = {});
/// The same in floating point.
Rough kept_roughly(const std::vector<Stack>& stacks, const Ranks& ranks, int depth);
/// By the general sweep, which takes any ranks.
Table kept_by_sweep(const std::vector<Stack>& stacks, const Ranks& ranks);
Fraction kept_mean(const std::vector<Stack>& stacks, const Ranks& ranks);

/// For dice that compound on one face each. Throws `NoClosedForm` for any other unbounded dice.
Rational kept_compounding(const std::vector<Group>& groups, const Ranks& ranks);

/// For a plain pool with finitely many faces and any number of dice. Here `ranks` either takes all, or has
/// no spare, and need not lie within the pool.
Rational kept_among_added(const Pool& plain, const Ranks& ranks);

}  // namespace odds
