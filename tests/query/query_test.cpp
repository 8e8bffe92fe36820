// The rolls here are built directly, with no language and no print options.
#include <gtest/gtest.h>

#include "query/comparisons.h"
#include "query/formula.h"
#include "query/groups.h"
#include "query/precision_loop.h"
#include "query/rows.h"
#include "query/tables.h"
#include "random.h"

namespace odds::query {
namespace {

Result settled(const Dist& roll, const Request& request = {}) {
  const Outcomes outcomes{.numbers = {{.chance = 1, .roll = roll}}};
  return settle([&](int /*level*/) { return Odds{.cases = {{.chance = 1, .fields = {outcomes}}}}; }, request,
                true);
}

report::Rows rows_for(const Dist& roll, const Request& request) {
  const Result result = settled(roll, request);
  return rows_of({&std::get<Distribution>(result.content)}, request);
}

Series series_of(Result result, bool may_roll = true) {
  return {.name = "x", .may_roll = may_roll, .results = {std::move(result)}};
}

/// 1/3, to as many bits as the precision has.
Odds about_a_third(int /*level*/) {
  note_truncation("it was truncated");
  return {.value =
              Interval(Fraction(1, 3), Fraction(1, 3) + Fraction(1, Integer(1) << (Precision::bits() / 4)))};
}

TEST(PrecisionLoop, AnExactResultHasNoReason) {
  const Result result = settled(uniform(1, 6));
  EXPECT_TRUE(result.accuracy.is_exact());
  EXPECT_EQ(std::get<Distribution>(result.content).summary->mean, Interval(Fraction(7, 2)));
}

TEST(PrecisionLoop, RefinesUntilTheRequestIsMet) {
  for (const int places : {4, 10, 60}) {
    const Accuracy accuracy = settle(about_a_third, {.places = places}, false).accuracy;
    EXPECT_EQ(accuracy.reason, "it was truncated");
    EXPECT_LT(accuracy.error, power(Fraction(10), -places - 2));
  }
}

TEST(PrecisionLoop, RefusesWhatCannotBeExactOrDecided) {
  EXPECT_THROW(settle(about_a_third, {.exact = true}, false), Failure);
  EXPECT_THROW(settle([](int /*level*/) -> Odds { throw Undecided(); }, {}, false), Failure);
}

TEST(Rows, HoldEachChanceAndBothTails) {
  Random random;
  for (int round = 0; round < rounds(100); ++round) {
    const Pmf die = random.die(8);
    const Outcome first = random.between(-2, 6);
    const report::Rows table = rows_for(Dist(die), {.range = std::pair(first, first + random.between(0, 5))});
    const report::Column& column = table.columns.at(0);
    EXPECT_EQ(column.at_least.at(0), column.total);
    for (std::size_t r = 0; r < table.rows.size(); ++r) {
      const report::Row& row = table.rows[r];
      const Interval truth = chance_between(die, row.kind == Cell::Kind::at_most ? kLowest : row.first,
                                            row.kind == Cell::Kind::at_least ? kHighest : row.last);
      EXPECT_EQ(Fraction(column.exactly[r], column.total), truth.low);
    }
  }
}

TEST(Rows, AreGroupedOnlyWhenShortened) {
  EXPECT_EQ(rows_for(uniform(1, 1000), {}).rows.size(), 1000);
  EXPECT_EQ(rows_for(uniform(1, 1000), {.shorten = true}).group_size, 20);
}

TEST(Rivals, AreComparedInPairsUnlessThereAreTooMany) {
  Rivals rivals;
  for (const Outcome sides : {6, 4}) rivals.add(series_of(settled(uniform(1, sides))), {});
  const std::array chances{Interval(Fraction(7, 12)), Interval(Fraction(1, 6)), Interval(Fraction(1, 4))};
  EXPECT_EQ(rivals.comparisons().at(0).chances, chances);
  for (int i = 0; i < 7; ++i) rivals.add(series_of(settled(uniform(1, 2))), {});
  EXPECT_TRUE(rivals.comparisons().empty());
}

TEST(Groups, ANumberJoinsRollsUnlessItAnswersAQuestion) {
  const Result fifteen{.content = Interval(15)};
  const std::vector all{series_of(settled(uniform(1, 20))), series_of(fifteen), series_of(fifteen, false)};
  EXPECT_EQ(groups_of(all).size(), 2);
  std::vector<report::Group> groups;
  tabulate_groups(all, {}, true, [&](const report::Group& group) { groups.push_back(group); });
  EXPECT_EQ(groups.at(0).rolls.comparisons.at(0).chances.value()[0], Interval(Fraction(1, 4)));
  EXPECT_EQ(groups.at(1).questions.at(0).answers.at(0).value, Interval(15));
}

TEST(Tables, AResultKeepsNothingOfTheOneBefore) {
  Series series = series_of(settled(uniform(1, 6)));
  series.results.push_back({.content = Interval(Fraction(1, 2))});
  std::vector<bool> has_roll;
  tabulate_each(series, {},
                [&](const report::Result& result) { has_roll.push_back(result.roll.has_value()); });
  EXPECT_EQ(has_roll, (std::vector{true, false}));
}

TEST(Formulas, AGeometricRoll) {
  const report::Formulas formulas = formulas_of("x", settled(geometric(Fraction(1, 2)), kRequestForFormulas));
  EXPECT_EQ(formulas.parts.at(0).equations.at(0).right.text, "1/(2 - z)");
  EXPECT_THROW(formulas_of("x", {.content = Interval(Fraction(1, 2))}), Failure);
}

}  // namespace
}  // namespace odds::query
