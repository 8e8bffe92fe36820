// The total of the dice at certain ranks.
#pragma once

#include <optional>
#include <vector>

#include "distribution/float_pmf.h"
#include "pool/layout.h"

namespace odds {

/// For a plain pool without cards. Nothing where only the general sweep can do it.
std::optional<Dist> kept_total(const Pool& plain, const Ranks& ranks);

// The methods behind it. In each, `ranks` counts from the top, has no spare, and lies within the pool.

/// Like dice with finitely many faces. Their weights may add up to less than their total.
struct TabulatedDice {
  Outcome count;
  Pmf die;
};

/// With a ceiling, higher totals count as the ceiling.
Pmf kept_table(const std::vector<TabulatedDice>& groups, const Ranks& ranks,
               std::optional<Outcome> ceiling = {});
/// The same in floating point.
FloatPmf kept_float_pmf(const std::vector<TabulatedDice>& groups, const Ranks& ranks, int depth);
/// The highest `k` of some like dice, of which there are at least that many, and of a rolled number that show
/// `top`, which is no lower than any of them.
FloatPmf kept_with_top_dice(const TabulatedDice& rest, const FloatPmf& top_dice, Outcome top, Outcome k);
/// By the general sweep, which takes any ranks.
Pmf kept_by_sweep(const std::vector<TabulatedDice>& groups, const Ranks& ranks);
Fraction kept_mean(const std::vector<TabulatedDice>& groups, const Ranks& ranks);

/// For dice that compound on one face each. Throws `NoClosedForm` for any other unbounded dice.
RationalFunction kept_compounding(const std::vector<LazyDice>& groups, const Ranks& ranks);
/// Its mean, which is far quicker, for one kind of such dice.
Fraction kept_compounding_mean(const LazyDice& dice, const Ranks& ranks);

/// For a plain pool with finitely many faces and any number of dice. Here `ranks` either takes all, or has
/// no spare, and need not lie within the pool.
RationalFunction kept_among_added(const Pool& plain, const Ranks& ranks);

}  // namespace odds
