// Keeping among many like dice in floating point, where nothing may be subtracted.
//
// Say that the k-th highest die shows v, and j < k dice are above it. The highest k then total k·v, plus the
// excess over v of j dice that are known to be above it. Only the v and j within a few standard deviations
// matter, so for n dice the cost is about that of a few sums of n dice.
#include "distribution/float_sum.h"
#include "pool/order_statistics/keep.h"

namespace odds {
namespace {

/// The chance of each j with the k-th highest of n dice on a face. The weights are of the faces above that
/// one, of itself and of those below.
FloatPmf counts_above(Outcome n, Outcome k, const Integer& above, const Integer& here, const Integer& below,
                      int depth) {
  FloatPmf counts = binomial_roll(n, above, here + below, depth);
  BasicPmf<Real>& table = counts.table;
  double worst = 0;
  bool reaches = true;
  for (std::size_t i = table.size(); i-- > 0;) {
    const Outcome j = table.outcomes[i];
    Real enough = 0;
    if (j < k && reaches) {
      const FloatPmf equal = binomial_roll(n - j, here, below, depth);
      for (std::size_t e = equal.table.size(); e > 0 && equal.table.outcomes[e - 1] >= k - j; --e)
        enough += equal.table.weights[e - 1];
      worst = std::max(worst, equal.error + static_cast<double>(equal.table.size() + 1) * kRounding<Real>);
      // With fewer dice above, enough equal ones are less likely still, so this covers those too.
      counts.absolute_error += equal.absolute_error;
      reaches = enough > 0;
    }
    table.weights[i] *= enough;
  }
  table.total *= FloatPmf::kUnit;
  counts.error += worst;
  counts.trim();
  return counts;
}

/// The highest k dice, or only the k-th highest.
FloatPmf from_top(const TabulatedDice& tabulated, Outcome k, bool only_last, int depth) {
  const Pmf& die = tabulated.die;
  const Integer mass = die.mass();
  Integer below;
  FloatPmf all = merged(die.size(), [&](std::size_t v) {
    const Outcome face = die.outcomes[v];
    const Integer above = mass - below - die.weights[v];
    FloatPmf part = counts_above(tabulated.count, k, above, die.weights[v], below, depth);
    below += die.weights[v];
    if (only_last) return map_outcomes(part, [&](Outcome /*j*/) { return face; });
    if (!above.is_zero() && !part.table.empty()) {
      Pmf excess{.total = above};
      for (std::size_t i = v + 1; i < die.size(); ++i)
        excess.append(checked_add(die.outcomes[i], -face), die.weights[i]);
      part = Multiples(std::move(excess), depth).compound(part);
    }
    for (Outcome& total : part.table.outcomes) total = checked_add(total, checked_multiply(face, k));
    return part;
  });
  all.allow_for_truncation(die, tabulated.count);
  return all;
}

/// The chance that at least k − J of the dice that are not above a face show it, when J top dice come first.
/// Each J has the outcome J · `gap`.
FloatPmf reaching_face(const FloatPmf& equal, const FloatPmf& top_dice, Outcome k, Outcome gap) {
  BasicPmf<Real> table{.total = FloatPmf::kUnit * FloatPmf::kUnit};
  Real enough = 0;
  std::size_t e = equal.table.size();
  for (std::size_t i = 0; i < top_dice.table.size() && top_dice.table.outcomes[i] < k; ++i) {
    for (; e > 0 && equal.table.outcomes[e - 1] >= k - top_dice.table.outcomes[i]; --e)
      enough += equal.table.weights[e - 1];
    table.append(checked_multiply(top_dice.table.outcomes[i], gap), top_dice.table.weights[i] * enough);
  }
  return float_result(std::move(table), equal.table.size() + top_dice.table.size(), equal, &top_dice);
}

/// The part of `kept_with_top_dice` in which the last die that is kept shows the face at `v`. It is Horner's
/// rule over the j dice above that.
FloatPmf ending_on_face(const TabulatedDice& rest, std::size_t v, const FloatPmf& top_dice, Outcome top,
                        Outcome k) {
  const auto& [n, die] = rest;
  const Outcome face = die.outcomes[v];
  Pmf excess;
  for (std::size_t i = v + 1; i < die.size(); ++i)
    excess.append(checked_add(die.outcomes[i], -face), die.weights[i]);
  const Integer above = excess.total = excess.mass();
  const FloatPmf counts = binomial_roll(n, above, die.total - above, top_dice.depth);
  Multiples excesses(above.is_zero() ? Pmf::certain(0) : std::move(excess), top_dice.depth);
  FloatPmf sum(top_dice.depth);
  for (std::size_t i = counts.table.size(); i-- > 0;) {
    const Outcome j = counts.table.outcomes[i];
    if (j >= k) continue;
    const FloatPmf equal =
        binomial_roll(n - j, die.weights[v], die.total - above - die.weights[v], top_dice.depth);
    sum = merged(sum, scaled(reaching_face(equal, top_dice, k - j, checked_add(top, -face)),
                             counts.table.weights[i], counts.error));
    if (!sum.table.empty()) sum = add(sum, excesses[j - (i > 0 ? counts.table.outcomes[i - 1] : 0)]);
  }
  sum.absolute_error += counts.absolute_error;
  for (Outcome& total : sum.table.outcomes) total = checked_add(total, checked_multiply(face, k));
  return sum;
}

}  // namespace

FloatPmf kept_with_top_dice(const TabulatedDice& rest, const FloatPmf& top_dice, Outcome top, Outcome k) {
  BasicPmf<Real> all_top{.total = FloatPmf::kUnit};
  for (std::size_t i = 0; i < top_dice.table.size(); ++i) {
    if (top_dice.table.outcomes[i] >= k) all_top.append(checked_multiply(top, k), top_dice.table.weights[i]);
  }
  return merged(
      float_result(std::move(all_top), top_dice.table.size(), top_dice),
      merged(rest.die.size(), [&](std::size_t v) { return ending_on_face(rest, v, top_dice, top, k); }));
}

FloatPmf kept_float_pmf(const std::vector<TabulatedDice>& groups, const Ranks& ranks, int depth) {
  if (std::ranges::any_of(groups, [](const TabulatedDice& tabulated) { return tabulated.die.empty(); }))
    return {Pmf{}, depth};
  if (groups.size() == 1) {
    const auto& [count, die] = groups[0];
    if (ranks.skip == 0 || ranks.take == 1)
      return from_top(groups[0], ranks.skip + ranks.take, ranks.take == 1, depth);
    if (ranks.skip + ranks.take == count)
      return map_outcomes(from_top({count, negated(die)}, ranks.take, false, depth), std::negate());
  }
  return {kept_by_sweep(groups, ranks), depth};
}

}  // namespace odds
