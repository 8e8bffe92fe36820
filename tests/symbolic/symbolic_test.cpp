#include <gtest/gtest.h>

#include "random.h"
#include "symbolic/sequence.h"
#include "symbolic/tree.h"

namespace odds::symbolic {
namespace {

std::optional<Fraction> value_in(const Expr& e, const Point& point) {
  return evaluated(tree_of(e, point), point);
}

bool lies_in(const Region& region, const Point& point) {
  return std::ranges::all_of(region.constraints(),
                             [&](const Expr& it) { return value_in(it, point) >= Fraction(); });
}

Fraction value_in(const Piecewise& f, const Point& point) {
  Fraction sum;
  for (const Piece& piece : f) sum += lies_in(piece.region, point) ? value_in(piece.value, point).value() : 0;
  return sum;
}

Expr linear_in(Random& random, const std::vector<Expr>& symbols, Outcome most) {
  Expr sum = random.between(-4, 4);
  for (const Expr& each : symbols) sum += each * random.between(-most, most);
  return sum;
}

TEST(Symbolic, AProductIsFactoredIntoItsParts) {
  Random random;
  const std::vector<Expr> symbols{symbol("x"), symbol("y")};
  for (int round = 0; round < rounds(40); ++round) {
    Expr product = 1;
    int parts = 0;
    for (int i = 0; i < 3; ++i) {
      const Expr factor = linear_in(random, symbols, 3);
      if (factor.constant()) continue;
      product = product * factor;
      ++parts;
    }
    const Factored found = factored(product.numerator());
    Expr again = found.constant;
    for (const auto& [factor, count] : found.factors) {
      again = again * geometric(Expr(factor), count);
      parts -= count;
    }
    EXPECT_TRUE(again == product);
    EXPECT_EQ(parts, 0);
  }
}

TEST(Symbolic, ThePrintedShapeHasTheValueOfTheArithmetic) {
  Random random;
  const std::vector<Expr> symbols{symbol("n"), symbol("x")};
  for (int round = 0; round < rounds(40); ++round) {
    const Point point{{"n", random.between(20, 30)}, {"x", random.between(200, 300)}};
    Expr sum;
    Fraction expected;
    for (int i = 0; i < 3; ++i) {
      const Expr above = linear_in(random, symbols, 3);
      const Expr below = symbols[1] + random.between(-3, 3);
      const Fraction base(random.between(1, 5), random.between(1, 6));
      const Outcome shift = random.between(-2, 2);
      sum += above / below * geometric(base, symbols[0] + shift);
      expected += *value_in(above, point) / *value_in(below, point) *
                  power(base, point.at("n").numerator().to_int64().value() + shift);
    }
    EXPECT_EQ(value_in(sum, point), expected);
  }
}

TEST(Symbolic, SumsAndPartitionsAgreeWithAddingUpEveryPoint) {
  Random random;
  const Expr v = symbol("v");
  const Expr t = symbol("t");
  const Region domain = Region().where(t + 6)->where(6 - t).value();
  for (int round = 0; round < rounds(30); ++round) {
    Piecewise f;
    for (int i = 0; i < 2; ++i) {
      std::optional<Region> region = domain.where(v + 8)->where(8 - v);
      for (int j = 0; j < 2 && region; ++j) region = region->where(linear_in(random, {v, t}, 2));
      add_piece(f, region,
                linear_in(random, {v, t}, 2) * v * geometric(Fraction(random.between(1, 2), 2), v));
    }
    const Piecewise sum = summed_over(f, v);
    const Piecewise pieces = partitioned(sum, domain);
    for (Outcome at = -6; at <= 6; ++at) {
      Fraction expected;
      for (Outcome k = -8; k <= 8; ++k) expected += value_in(f, {{"t", at}, {"v", k}});
      EXPECT_EQ(value_in(sum, {{"t", at}}), expected);
      EXPECT_EQ(value_in(pieces, {{"t", at}}), expected);
      EXPECT_EQ(
          std::ranges::count_if(pieces, [&](const Piece& it) { return lies_in(it.region, {{"t", at}}); }), 1);
    }
  }
}

TEST(Symbolic, AnEndlessRunGivesValuesThatItNeverSaw) {
  Random random;
  for (int round = 0; round < rounds(20); ++round) {
    const Outcome period = random.between(1, 3);
    const Outcome start = random.between(0, 5);
    const Outcome offset = random.between(1, 9);
    const Fraction base(random.between(1, 4), 5);
    const auto f = [&](Outcome k) {
      if (k < start) return Fraction(k * k * k % 7);
      return round % 2 == 0 ? Fraction(k * k + k % period, k + offset)
                            : power(base, k / period) * (k + offset) + k % period;
    };
    std::vector<Fraction> values(60);
    for (Outcome k = 0; k < std::ssize(values); ++k) values[k] = f(k);
    const std::optional<Piecewise> found = with_tail(values, 0, symbol("k"), {1, 2, 3});
    ASSERT_TRUE(found);
    for (const Outcome k : {0, 1, 2, 3, 4, 5, 200, 201, 202}) EXPECT_EQ(value_in(*found, {{"k", k}}), f(k));
  }
}

TEST(Symbolic, ValuesWithNoPatternGetNone) {
  Random random;
  std::vector<Fraction> values(80);
  for (Fraction& value : values) value = Fraction(random.between(1, 1000), random.between(1, 1000));
  EXPECT_FALSE(with_tail(values, 1, symbol("k"), {1, 2, 3}));
}

TEST(Symbolic, AShapeThatDividesByZeroHasNoValue) {
  const Expr n = symbol("n");
  EXPECT_EQ(value_in(held_power(symbol("p"), n - 1), {{"p", 0}, {"n", 1}}), Fraction(1));
  EXPECT_FALSE(value_in(n * held_power(symbol("p"), n - 1), {{"p", 0}, {"n", 0}}));
}

}  // namespace
}  // namespace odds::symbolic
