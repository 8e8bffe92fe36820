// Keeping among dice that compound on one face.
//
// From some face on, such a die forgets: given that it passes a block of faces one period long, it is the
// same die again, a period higher. The dice that pass the block outrank those that stay in it, so the kept
// total is a finite keep among those that stay, plus the same problem for those that pass. "All of them
// pass" is a loop, solved by one division. n like dice take about n² finite keeps.
#include <algorithm>
#include <numeric>

#include "pool/order_statistics/keep.h"

namespace odds {
namespace {

using Counts = std::vector<Outcome>;

/// One kind of die, split at the end of a block.
struct Split {
  Pmf stays;        ///< Its weights add up to the chance of staying.
  Fraction passes;  ///< The chance of passing.
};

Split split_at(const Dist& die, Outcome end) {
  const Pmf table = die.clamped(std::min(die.bounds().low.value(), end - 1), end);
  if (!is_complete(table)) throw NoClosedForm("its closed form is too large");
  Split split{.stays = table};
  if (table.outcomes.back() == end) {
    split.passes = {table.weights.back(), table.total};
    split.stays.outcomes.pop_back();
    split.stays.weights.pop_back();
  }
  split.stays = reduced(std::move(split.stays));
  return split;
}

/// From `start` on, each chance is a fixed share of the one a period lower.
struct Tail {
  Outcome start;
  Outcome period;
};

Tail tail_of(const Dist& die) {
  const RationalFunction form = die.closed_form().reduced();
  const std::vector<Factor>& factors = form.factors();
  if (!die.bounds().low || factors.size() != 1 || factors[0].power != 1 ||
      stride(factors[0].base) + 1 != factors[0].base.size()) {
    throw NoClosedForm(
        "keeping among dice that can explode in several ways has no closed form of a usable size");
  }
  const Outcome period = std::ssize(factors[0].base) - 1;
  return {.start = checked_add(form.shift(), std::max<Outcome>(std::ssize(form.numerator()) - period, 0)),
          .period = period};
}

class CompoundingRecursion {
 public:
  CompoundingRecursion(const Ranks& ranks, Outcome period, std::vector<Split> blocks)
      : ranks_(ranks), period_(period), blocks_(std::move(blocks)) {}

  /// The kept total of `counts` dice, of which those that pass their split go on from `start`. With
  /// `looping`, the case that all of them pass is left out.
  RationalFunction step(const Counts& counts, const std::vector<Split>& splits, Outcome start, bool looping) {
    RationalFunction sum;
    Counts passed(counts.size());
    do {
      if (looping && passed == counts) break;
      Fraction chance = 1;
      std::vector<TabulatedDice> staying;
      for (std::size_t g = 0; g < counts.size(); ++g) {
        chance = chance * binomial(counts[g], passed[g]) * power(splits[g].passes, passed[g]);
        if (passed[g] < counts[g]) staying.push_back({counts[g] - passed[g], splits[g].stays});
      }
      if (chance.is_zero()) continue;
      const RationalFunction low = among_staying(staying, size(passed), size(counts)) * chance;
      if (!low.is_zero())
        sum += low * beyond_start(passed).shifted(checked_multiply(start, ranks_.kept(size(passed))));
    } while (advance(passed, counts));
    return sum;
  }

 private:
  static Outcome size(const Counts& counts) {
    return std::accumulate(counts.begin(), counts.end(), Outcome{0});
  }

  static bool advance(Counts& digits, const Counts& limits) {
    for (std::size_t g = 0; g < digits.size(); ++g) {
      if (++digits[g] <= limits[g]) return true;
      digits[g] = 0;
    }
    return false;
  }

  [[nodiscard]] RationalFunction among_staying(const std::vector<TabulatedDice>& staying, Outcome above,
                                               Outcome all) const {
    const Outcome take = ranks_.kept(all) - ranks_.kept(above);
    if (take == 0) {
      Fraction chance = 1;
      for (const auto& [count, die] : staying)
        chance = chance * power(Fraction(die.mass(), die.total), count);
      return chance;
    }
    const Pmf table = kept_table(
        staying, {.from_top = true, .skip = std::max<Outcome>(ranks_.skip - above, 0), .take = take});
    return table.empty() ? RationalFunction()
                         : RationalFunction({to_lattice(table, 1), table.total}, table.outcomes.front());
  }

  /// The kept total of dice that are known to have reached the start of a block, measured from there.
  const RationalFunction& beyond_start(const Counts& counts) {
    if (const auto known = solved_.find(counts); known != solved_.end()) return known->second;
    const Outcome kept = ranks_.kept(size(counts));
    if (kept == 0) return solved_[counts] = Fraction(1);
    Fraction all_pass = 1;
    for (std::size_t g = 0; g < counts.size(); ++g) all_pass = all_pass * power(blocks_[g].passes, counts[g]);
    const RationalFunction loop =
        RationalFunction(1) - RationalFunction(all_pass).shifted(checked_multiply(period_, kept));
    RationalFunction total = step(counts, blocks_, period_, true) * inverse(loop);
    return solved_[counts] = std::move(total);
  }

  Ranks ranks_;
  Outcome period_;
  std::vector<Split> blocks_;
  std::map<Counts, RationalFunction> solved_;
};

}  // namespace

// The mean number of kept dice that are above an outcome is a polynomial in the chance q that one die is.
// Over all outcomes, each power of q adds up to a geometric series.
Fraction kept_compounding_mean(const LazyDice& dice, const Ranks& ranks) {
  const Outcome n = dice.count.certain().value();
  const auto [start, period] = tail_of(dice.die);
  const Outcome low = dice.die.bounds().low.value();
  const Outcome end = checked_add(start, period);
  const Pmf table = reduced(dice.die.clamped(low, end));
  if (!is_complete(table)) throw NoClosedForm("its closed form is too large");
  const auto size = static_cast<double>(n);
  const double bits = size * log2_size(table.total);
  const double work_each = size * multiply_work(size, 0) +
                           static_cast<double>(table.size()) * multiply_work(bits, 64) +
                           8 * multiply_work(size * bits / 4, bits);
  reserve(size + static_cast<double>(table.size()), bits, size * work_each);

  /// The weight above each of some neighbouring outcomes, and how many of those lie before and within the
  /// first period.
  struct Run {
    Integer above;
    Integer before;
    Integer within;
    Integer power = 1;
  };
  std::vector<Run> runs;
  Integer above = table.total;
  Integer reaching = table.total;
  for (std::size_t i = 0; i + 1 < table.size(); ++i) {
    const Outcome from = table.outcomes[i];
    const Outcome to = table.outcomes[i + 1];
    above -= table.weights[i];
    if (from < start) reaching = above;
    const Outcome split = std::clamp(start, from, to);
    runs.push_back({.above = above, .before = Integer(split) - from, .within = Integer(to) - split});
  }
  const Fraction ratio(above, reaching);

  Poly differences;
  for (Outcome j = 0; j <= n; ++j) differences.emplace_back(ranks.kept(j));
  const std::vector<Integer> ways = binomials(n, n);
  Fraction mean = Fraction(table.outcomes.front()) * ranks.take;
  for (Outcome i = 1; i <= n; ++i) {
    spend(work_each);
    for (Outcome j = n; j >= i; --j) differences[j] -= differences[j - 1];
    Integer before;
    Integer within;
    for (Run& run : runs) {
      run.power *= run.above;
      before.add_product(run.power, run.before);
      within.add_product(run.power, run.within);
    }
    if (differences[i].is_zero()) continue;
    const Fraction powers = Fraction(before) + Fraction(within) / (Fraction(1) - power(ratio, i));
    mean += powers * Fraction(ways[i] * differences[i], power(table.total, i));
  }
  return mean;
}

RationalFunction kept_compounding(const std::vector<LazyDice>& groups, const Ranks& ranks) {
  Outcome period = 1;
  Outcome start = kLowest;
  double cases = 1;
  for (const auto& [count, die] : groups) {
    if (die.bounds().finite()) {
      start = std::max(start, checked_add(die.bounds().high.value(), 1));
      continue;
    }
    const Tail tail = tail_of(die);
    period = checked_multiply(period / std::gcd(period, tail.period), tail.period);
    start = std::max(start, tail.start);
    cases *= static_cast<double>(count.certain().value()) + 1;
  }
  // The denominator has a factor for each case.
  const double degree = cases * static_cast<double>(period) * static_cast<double>(ranks.take) / 2;
  reserve(degree, cases * cases, cases * cases * degree * (20 + cases * cases / 64));

  Counts counts;
  std::vector<Split> firsts;
  std::vector<Split> blocks;
  for (const auto& [count, die] : groups) {
    counts.push_back(count.certain().value());
    firsts.push_back(split_at(die, start));
    const std::optional<Branch> rest = beyond(die, start);
    blocks.push_back(rest ? split_at(rest->roll, period) : Split{});
  }
  return CompoundingRecursion(ranks, period, std::move(blocks)).step(counts, firsts, start, false);
}

}  // namespace odds
