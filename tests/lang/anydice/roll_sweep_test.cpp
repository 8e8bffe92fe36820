#include "lang/anydice/roll_sweep.h"

#include <gtest/gtest.h>

#include "pool/rolls.h"
#include "random.h"

namespace odds::anydice {
namespace {

/// A loop that reads a place or a count in each round. What it has read steers it.
struct ReadingLoop {
  template <class At, class Count, class Merged>
  Outcome operator()(const At& at, const Count& count, const Merged& merged) const {
    Outcome state = 0;
    for (Outcome round = 1; round <= 6; ++round) {
      if (merged(RollSweep::Key{round, state})) return 0;
      const Outcome where = round + (state == 2 ? leap : 0);
      const bool reads_place = kind == 0 || (kind == 1 && state == 1);
      state = std::abs(2 * state + (reads_place ? at(where) : count(where - 2))) % 3;
      if (state == stop) break;
    }
    return state;
  }

  Outcome kind;
  Outcome leap;
  Outcome stop;
};

TEST(RollSweep, MatchesListingTheRolls) {
  Random random;
  int merges = 0;
  for (int i = 0; i < rounds(300); ++i) {
    const Pmf die = random.die(6);
    const Outcome size = random.between(1, 6);
    const bool descending = random.between(0, 1) == 0;
    const ReadingLoop loop{
        .kind = random.between(0, 2), .leap = random.between(-3, 2), .stop = random.between(1, 6)};
    std::map<Outcome, Fraction> expected;
    Rolls rolls(die, size, descending);
    rolls.restart();
    do {
      const std::vector<Outcome>& dice = rolls.dice();
      const Outcome result =
          loop([&](Outcome place) { return place >= 1 && place <= size ? dice[as_size(place - 1)] : 0; },
               [&](Outcome face) { return std::ranges::count(dice, face); },
               [](const RollSweep::Key& /*state*/) { return false; });
      expected[result] += Fraction(rolls.weight(), rolls.total());
    } while (rolls.advance());

    RollSweep sweep(die, size);
    const auto count = [&](Outcome sought) {
      return sweep.added_up([&](Outcome face) { return face == sought ? 1 : 0; });
    };
    const auto merged = [&](const RollSweep::Key& state) {
      return sweep.may_merge() && sweep.merged(state) && ++merges > 0;
    };
    while (sweep.advance(loop([&](Outcome place) { return sweep.at(place, descending); }, count, merged))) {
    }
    ASSERT_EQ(chances(sweep.table()), expected);
  }
  EXPECT_GT(merges, 100);
}

}  // namespace
}  // namespace odds::anydice
