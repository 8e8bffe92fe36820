// The floating-point methods for large pools, against the exact ones.
#include <gtest/gtest.h>

#include "bounds.h"
#include "distribution/summary.h"
#include "pool/order_statistics/keep.h"
#include "pool/statistics/fullest_face.h"
#include "pool/statistics/statistics.h"

namespace odds {
namespace {

TEST(LargePools, TheFullestFace) {
  Random random;
  for (int i = 0; i < rounds(40); ++i) {
    const Outcome count = random.between(1, 80);
    const Outcome sides = random.between(2, 80);
    const PoolStatistic statistic{define_largest_set().make(0),
                                  {pools::dice(Dist(count), uniform(1, sides))}};
    expect_bounds(to_table(fullest_face(count, sides, random.depth())),
                  statistic.rule->by_formula(statistic).value().table());
  }
}

TEST(LargePools, KeepingWithARolledNumberOfTopDice) {
  Random random;
  for (int i = 0; i < rounds(40); ++i) {
    const TabulatedDice rest{.count = random.between(1, 30), .die = uniform(1, random.between(1, 6)).table()};
    const Outcome top = rest.die.outcomes.back() + random.between(0, 2);
    const Outcome kept = random.between(1, rest.count);
    const Pmf more = uniform(0, random.between(1, 40)).table();
    PmfBuilder<Integer> expected;
    for (const Outcome count : more.outcomes) {
      std::vector groups{rest};
      if (count > 0) groups.push_back({.count = count, .die = Pmf::certain(top)});
      expected.add(kept_table(groups, {true, 0, kept, 0}), 1, more.total);
    }
    expect_bounds(to_table(kept_with_top_dice(rest, FloatPmf(more, random.depth()), top, kept)),
                  expected.finish());
  }
}

}  // namespace
}  // namespace odds
