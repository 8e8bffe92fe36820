#include <gtest/gtest.h>

#include "bounds.h"
#include "distribution/summary.h"
#include "pool/explode.h"
#include "pool/order_statistics/keep.h"
#include "pool/path_enumerator.h"
#include "pool/rolls.h"
#include "pool/statistics/statistics.h"
#include "pool/sweep/finite_joint.h"
#include "random.h"

namespace odds {
namespace {

/// Lists every roll.
void add_kept(const std::vector<Pmf>& dice, std::vector<Outcome> rolled, const Fraction& chance,
              const Ranks& ranks, std::map<Outcome, Fraction>& totals) {
  if (rolled.size() == dice.size()) {
    std::ranges::sort(rolled, std::greater());
    totals[std::accumulate(rolled.begin() + ranks.skip, rolled.begin() + ranks.skip + ranks.take,
                           Outcome{0})] += chance;
    return;
  }
  const Pmf& die = dice[rolled.size()];
  rolled.push_back(0);
  for (const auto& [face, its_chance] : chances(die)) {
    rolled.back() = face;
    add_kept(dice, rolled, chance * its_chance, ranks, totals);
  }
}

TEST(Keep, EveryMethodMatchesListingTheRolls) {
  Random random;
  for (int i = 0; i < rounds(300); ++i) {
    std::vector<TabulatedDice> groups;
    std::vector<Pmf> dice;
    for (Outcome kinds = random.between(1, 3); kinds > 0 && dice.size() < 4; --kinds) {
      const TabulatedDice& tabulated =
          groups.emplace_back(TabulatedDice{random.between(1, dice.empty() ? 4 : 2), random.die(5)});
      dice.insert(dice.end(), static_cast<std::size_t>(tabulated.count), tabulated.die);
    }
    const Outcome skip = random.between(0, std::ssize(dice) - 1);
    const Ranks ranks{true, skip, random.between(1, std::ssize(dice) - skip), 0};
    std::map<Outcome, Fraction> expected;
    add_kept(dice, {}, 1, ranks, expected);
    ASSERT_EQ(chances(kept_table(groups, ranks)), expected);
    const Outcome ceiling = random.between(-5, 20);
    std::map<Outcome, Fraction> capped;
    Fraction mean;
    for (const auto& [total, chance] : expected) {
      capped[std::min(total, ceiling)] += chance;
      mean += chance * total;
    }
    ASSERT_EQ(chances(kept_table(groups, ranks, ceiling)), capped);
    ASSERT_EQ(kept_mean(groups, ranks), mean);
  }
}

TEST(Keep, TheMeanAmongCompoundingDiceIsThatOfTheClosedForm) {
  Random random;
  for (int i = 0; i < rounds(60); ++i) {
    const Dist tail = affine(geometric(Fraction(random.between(1, 3), 4)), random.between(1, 7), 0);
    Pmf faces = random.die(4);
    if (faces.outcomes.back() > 50) faces = Pmf::certain(-2);
    const Outcome count = random.between(1, 5);
    const Outcome take = random.between(1, count);
    const Ranks ranks{true, random.between(0, count - take), take, 0};
    const LazyDice dice{Dist(count), Dist(faces) + tail};
    ASSERT_EQ(kept_compounding_mean(dice, ranks), derivative(kept_compounding({dice}, ranks)).at_one());
  }
}

TEST(Keep, TheExactAnswerLiesWithinTheFloatingPointBound) {
  Random random;
  for (int i = 0; i < rounds(120); ++i) {
    const Pmf die = random.die(7);
    const Outcome count = random.between(1, die.outcomes.back() > 50 ? 8 : 70);
    const Outcome take = random.between(0, 2) == 0 ? 1 : random.between(1, count);
    const Ranks ranks{true, take == 1 ? random.between(0, count - 1) : random.between(0, 1) * (count - take),
                      take, 0};
    expect_bounds(to_table(kept_float_pmf({{count, die}}, ranks, random.depth())),
                  kept_table({{count, die}}, ranks));
  }
}

SweepPlan random_plan(Random& random, Outcome most_dice) {
  SweepPlan plan{{}, 1, random.between(0, 1) == 0};
  for (Outcome kinds = random.between(1, 2); kinds > 0; --kinds) {
    InputDice& group =
        plan.groups.emplace_back(InputDice{0, random.between(1, most_dice / kinds), random.die(6)});
    if (random.between(0, 3) > 0) continue;
    for (const Outcome face : std::exchange(group.die, {}).outcomes)
      group.deck[face] = group.count + random.between(0, 20);
  }
  return plan;
}

TEST(Sweep, TheExactAnswerLiesWithinTheFloatingPointBound) {
  Random random;
  for (int i = 0; i < rounds(80); ++i) {
    const bool totals = i % 2 == 0;
    SweepPlan plan = random_plan(random, totals ? 12 : 30);
    const Pool input = pools::shared(0, pools::dice(geometric(Fraction(1, 2)), uniform(1, 2)));
    const Pool kept = pools::keep(input, Ranks::keeping(plan.descending, random.between(1, 8)));
    const std::vector<PoolStatistic> statistics{
        totals ? PoolStatistic::total_of(kept) : PoolStatistic{define_largest_set().make(0), {input}}};
    if (totals) plan.carried = 0;
    FaceCatalog catalog;
    Machine machine(statistics, plan.descending, plan.carried);
    expect_bounds(sole_reading(float_sweep(plan, machine, random.depth())),
                  sole_reading(exact_sweep(plan, machine)));
  }
}

TEST(Occupancy, TheFormulasMatchTheSweep) {
  Random random;
  for (int i = 0; i < rounds(150); ++i) {
    const Outcome count = random.between(1, 24);
    const Dist die = uniform(0, random.between(1, 14));
    const std::array kinds{define_largest_set(), define_sets(), define_longest_run()};
    PoolStatistic statistic{kinds[i % 3].make(random.between(1, 5)), {pools::dice(Dist(count), die)}};
    const Dist direct = statistic.rule->by_formula(statistic).value();
    statistic.pools[0] = pools::shared(0, statistic.pools[0]);
    FaceCatalog catalog;
    const Pmf swept = sole_reading(finite_joint({statistic}, {{1, {{Dist(count), die}}, {}}}, catalog));
    const Outcome low = random.between(0, 6);
    ASSERT_EQ(chances(direct.clamped(low, low + 2)), chances(clamp(swept, low, low + 2)));
    ASSERT_EQ(chances(direct.table()), chances(swept));
    ASSERT_EQ(direct.bounds().low, swept.outcomes.front());
    ASSERT_EQ(direct.bounds().high, swept.outcomes.back());
  }
}

using Chances = std::map<Outcome, Fraction>;
using RollChances = std::map<Faces, Fraction>;

/// A pool, and its rolls as listed here. Those of an exploding pool lack a little chance.
struct ListedPool {
  Pool pool = pools::fixed({});
  RollChances rolls{{Faces{}, 1}};
};

ListedPool listed_die(const Pmf& die) {
  ListedPool listed{.pool = pools::die(Dist(die)), .rolls = {}};
  for (const auto& [face, chance] : chances(die)) listed.rolls[{{face, 1}}] = chance;
  return listed;
}

ListedPool joined(const ListedPool& a, const ListedPool& b) {
  ListedPool both{.pool = pools::join({a.pool, b.pool}), .rolls = {}};
  for (const auto& [first, p] : a.rolls) {
    for (const auto& [second, q] : b.rolls) {
      Faces faces = first;
      for (const auto& [face, count] : second) faces[face] += count;
      both.rolls[faces] += p * q;
    }
  }
  return both;
}

ListedPool repeated(const ListedPool& one, Outcome count) {
  ListedPool all;
  for (Outcome i = 0; i < count; ++i) all = joined(all, one);
  all.pool = pools::copies(Dist(count), one.pool);
  return all;
}

ListedPool with_keep(const ListedPool& all, const Ranks& ranks) {
  ListedPool kept{.pool = pools::keep(all.pool, ranks), .rolls = {}};
  for (const auto& [faces, chance] : all.rolls) {
    std::vector<Outcome> dice;
    for (const auto& [face, count] : faces) dice.insert(dice.end(), static_cast<std::size_t>(count), face);
    if (ranks.from_top) std::ranges::reverse(dice);
    Faces left;
    for (Outcome i = ranks.skip; i < std::ssize(dice) - ranks.spare && i - ranks.skip < ranks.take; ++i)
      ++left[dice[i]];
    kept.rolls[left] += chance;
  }
  return kept;
}

/// Explodes on the highest face. Without a depth, only the first 12 extra rolls are listed.
ListedPool exploding_die(Outcome sides, bool compounds, std::optional<Outcome> depth = {},
                         bool penetrates = false) {
  const Explosion explosion{
      .test = StepFunction::between(sides, sides), .penetrates = penetrates, .depth = depth};
  const Dist die = uniform(1, sides);
  ListedPool listed{.pool = compounds ? pools::die(compounding(die, explosion)) : exploding(die, explosion),
                    .rolls = {}};
  Faces before;
  for (Outcome extra = 0; extra <= depth.value_or(12); ++extra) {
    const Outcome penalty = penetrates && extra > 0 ? 1 : 0;
    for (Outcome last = 1; last <= (extra == depth ? sides : sides - 1); ++last) {
      Faces faces = before;
      ++faces[last - penalty];
      listed.rolls[compounds ? Faces{{total_of(faces), 1}} : faces] += power(Fraction(1, sides), extra + 1);
    }
    ++before[sides - penalty];
  }
  return listed;
}

/// Scores each way that the pools can fall with `of_dice`. A null rule is the total.
Chances by_listing(const Statistic* rule, const std::vector<ListedPool>& listed) {
  Chances result;
  std::vector<Faces> dice(listed.size());
  const std::function<void(std::size_t, const Fraction&)> fill = [&](std::size_t i, const Fraction& chance) {
    if (i == listed.size()) {
      result[rule != nullptr ? rule->of_dice(dice) : total_of(dice[0])] += chance;
      return;
    }
    for (const auto& [faces, its] : listed[i].rolls) {
      dice[i] = faces;
      fill(i + 1, chance * its);
    }
  };
  fill(0, 1);
  return result;
}

PoolStatistic statistic_over(std::shared_ptr<const Statistic> rule, const std::vector<ListedPool>& listed) {
  PoolStatistic statistic{.rule = std::move(rule)};
  for (const ListedPool& each : listed) statistic.pools.push_back(each.pool);
  return statistic;
}

/// Each chance must exceed the listed one by no more than the listing lacks, and so equal it if that is 0.
void expect_listed_chances(const std::shared_ptr<const Statistic>& rule,
                           const std::vector<ListedPool>& listed) {
  const Chances expected = by_listing(rule.get(), listed);
  Fraction unlisted = 1;
  for (const auto& [value, chance] : expected) unlisted += -chance;
  ASSERT_LT(unlisted, Fraction(1, 100'000));
  FaceCatalog catalog;
  const Dist found = read_alone(statistic_over(rule, listed), catalog);
  for (const auto& [value, chance] : expected) {
    const Interval bounds = chance_between(found, value, value);
    ASSERT_GE(bounds.high, chance) << "at " << value;
    ASSERT_LE(bounds.low, chance + unlisted) << "at " << value;
    ASSERT_LT(bounds.high - bounds.low, Fraction(1, Integer(1) << 50));
  }
}

/// Runs for each registered statistic, so a new one needs no test of its own here.
class EveryStatistic : public testing::TestWithParam<std::size_t> {
 protected:
  static const StatisticDefinition& definition() { return statistic_definitions()[GetParam()]; }

  std::shared_ptr<const Statistic> random_rule() {
    const auto& parameter = definition().parameter;
    return definition().make(parameter ? parameter->least + random.between(0, 2) : 0);
  }

  Random random;
};

INSTANTIATE_TEST_SUITE_P(Registered, EveryStatistic,
                         testing::Range(std::size_t{0}, statistic_definitions().size()),
                         [](const auto& each) {
                           return std::string(statistic_definitions()[each.param].name);
                         });

TEST_P(EveryStatistic, SweepsInEachOrderThatItAllowsAndKeepsItsRange) {
  for (int i = 0; i < rounds(40); ++i) {
    SweepPlan plan{.inputs = definition().pools.size(), .descending = i % 2 == 0};
    std::vector<ListedPool> listed(plan.inputs);
    std::vector<PoolStatistic> statistics{{.rule = random_rule()}};
    for (std::size_t input = 0; input < plan.inputs; ++input) {
      for (Outcome kinds = random.between(1, 2); kinds > 0; --kinds) {
        plan.groups.push_back({.input = input, .count = random.between(0, 2), .die = random.die(4)});
        listed[input] =
            joined(listed[input], repeated(listed_die(plan.groups.back().die), plan.groups.back().count));
      }
      statistics[0].pools.push_back(pools::shared(static_cast<Outcome>(input), listed[input].pool));
    }
    const Chances expected = by_listing(statistics[0].rule.get(), listed);
    if (definition().range == StatisticDefinition::Range::count) {
      ASSERT_GE(expected.begin()->first, 0);
      ASSERT_LE(expected.rbegin()->first, listed[0].pool->size.high);
    }
    if (!can_stream(statistics[0], plan.descending)) plan.descending = !plan.descending;
    Machine machine(statistics, plan.descending, std::nullopt);
    ASSERT_EQ(chances(sole_reading(exact_sweep(plan, machine))), expected);
  }
}

// `read_alone` takes a statistic's formula wherever it has one.
TEST_P(EveryStatistic, MatchesListingLikeDiceAndKeptDice) {
  for (int i = 0; i < rounds(40); ++i) {
    std::vector<ListedPool> listed;
    while (listed.size() < definition().pools.size()) {
      const Pmf die = i % 2 == 0 ? uniform(1, random.between(2, 5)).table() : random.die(4);
      const ListedPool all = repeated(listed_die(die), random.between(1, 4));
      listed.push_back(i % 3 > 0 ? all : with_keep(all, Ranks::dropping(random.between(0, 1) == 0, 1)));
    }
    expect_listed_chances(random_rule(), listed);
  }
}

TEST_P(EveryStatistic, MatchesListingWhenAPoolIsUnbounded) {
  for (int i = 0; i < rounds(12); ++i) {
    std::vector<ListedPool> listed(definition().pools.size(), repeated(listed_die(uniform(1, 4).table()), 2));
    ListedPool& unbounded = listed[random.between(0, std::ssize(listed) - 1)];
    unbounded =
        joined(repeated(exploding_die(3, i % 2 == 0), random.between(1, 2)), listed_die(random.die(2)));
    expect_listed_chances(random_rule(), listed);
  }
}

TEST(Explode, MatchesListingTheExtraRolls) {
  for (const bool compounds : {false, true}) {
    for (const bool penetrates : {false, true}) {
      for (const std::optional<Outcome> depth : {std::optional<Outcome>(), {0}, {1}, {3}}) {
        const ListedPool die = exploding_die(4, compounds, depth, penetrates);
        expect_listed_chances(nullptr, {die});
        expect_listed_chances(nullptr, {with_keep(die, Ranks::keeping(false, 1))});
      }
    }
  }
}

TEST(Explode, RerollsReplaceFacesAndMustBeAbleToStop) {
  const Dist d6 = uniform(1, 6);
  const StepFunction low = StepFunction::between(1, 2);
  EXPECT_EQ(chances(reroll(d6, low).table()), chances(uniform(3, 6).table()));
  EXPECT_EQ(reroll_once(d6, low, d6).exact_mean(), Fraction(25, 6));
  EXPECT_THROW(reroll(d6, StepFunction(1)), Failure);
  EXPECT_THROW(exploding(d6, {.test = StepFunction(1)}), Failure);
  EXPECT_EQ(compounding(d6, {.test = StepFunction(1), .depth = 1}).exact_mean(), 7);
}

TEST(Keep, AmongExplodingDiceMatchesListingTheRolls) {
  Random random;
  for (int i = 0; i < rounds(24); ++i) {
    const ListedPool all =
        joined(repeated(exploding_die(3, i % 2 == 0), 2), listed_die(uniform(1, 4).table()));
    const Ranks ranks{.from_top = random.between(0, 1) == 0,
                      .skip = random.between(0, 1),
                      .take = i % 3 == 0 ? kHighest : random.between(1, 2)};
    expect_listed_chances(nullptr, {with_keep(all, ranks)});
  }
}

TEST(Rolls, VisitsEachSortedRollOnceWithItsWeight) {
  Random random;
  for (int i = 0; i < rounds(20); ++i) {
    const Pmf die = random.die(4);
    const Outcome count = random.between(1, 4);
    Rolls rolls(die, count, i % 2 == 0);
    RollChances found;
    rolls.restart();
    do {
      Faces faces;
      for (const Outcome face : rolls.dice()) ++faces[face];
      ASSERT_TRUE(found.emplace(faces, Fraction(rolls.weight(), rolls.total())).second);
    } while (rolls.advance());
    ASSERT_EQ(found, repeated(listed_die(die), count).rolls);
  }
}

PoolStatistic count_of(const Pool& pool, Outcome face) {
  return PoolStatistic::total_of(pools::relabel(pool, StepFunction::between(face, face)));
}

// As for `let p = 3d4 in count(p, highest(p))`.
TEST(PathEnumerator, ConditionsEachReadingOnThoseBefore) {
  const ListedPool listed = repeated(listed_die(uniform(1, 4).table()), 3);
  std::map<std::pair<Outcome, Outcome>, Fraction> expected;
  for (const auto& [faces, chance] : listed.rolls) expected[*faces.rbegin()] += chance;

  StatisticCache cache;
  PathEnumerator paths(cache);
  std::map<std::pair<Outcome, Outcome>, Fraction> found;
  do {
    paths.rewind();
    const Pool pool = pools::shared(paths.next_number(), listed.pool);
    const PoolStatistic highest = PoolStatistic::total_of(pools::keep(pool, Ranks::keeping(true, 1)));
    const Outcome face = paths.read(highest).value;
    const Outcome count = paths.read(count_of(pool, face)).value;
    ASSERT_EQ(paths.read(highest).value, face);
    ASSERT_TRUE(found.emplace(std::pair(face, count), paths.chance()).second);
  } while (paths.advance());
  EXPECT_EQ(found, expected);
}

TEST(PathEnumerator, LeavesAnUnboundedReadingOpen) {
  StatisticCache cache;
  PathEnumerator paths(cache);
  const PoolStatistic total =
      PoolStatistic::total_of(pools::shared(paths.next_number(), exploding_die(6, false).pool));
  EXPECT_EQ(paths.read(total).restart, PathEnumerator::Restart::this_path);
  EXPECT_EQ(paths.read(total).open, 0);
  EXPECT_EQ(sole_reading(*paths.open_joint_pmf()).exact_mean(), Fraction(21, 5));
  EXPECT_FALSE(paths.advance());
}

TEST(StatisticCache, NotesAgainWhyAResultIsInexact) {
  StatisticCache cache;
  const PoolStatistic statistic =
      statistic_over(define_largest_set().make(0), {repeated(exploding_die(6, true), 2)});
  std::array<Inexactness, 2> noted;
  std::vector<Dist> results;
  for (Inexactness& each : noted) {
    const InexactnessLog log(each);
    results.push_back(cache.alone(statistic));
  }
  EXPECT_EQ(results[0].node(), results[1].node());
  EXPECT_NE(noted[0].reason, nullptr);
  EXPECT_EQ(noted[1].reason, noted[0].reason);
}

}  // namespace
}  // namespace odds
