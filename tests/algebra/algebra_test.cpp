// Each fast routine against the schoolbook way.
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "algebra/interval.h"
#include "algebra/packed_poly.h"
#include "algebra/partial_fractions.h"
#include "algebra/real.h"
#include "algebra/series.h"
#include "base/precision.h"
#include "random.h"

namespace odds {
namespace {

Poly schoolbook(const Poly& a, const Poly& b) {
  Poly product(a.size() + b.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) product[i + j] += a[i] * b[j];
  }
  drop_trailing_zeros(product);
  return product;
}

/// The coefficients below z^end, by long division in fractions.
std::map<Outcome, Fraction> long_division(const RationalFunction& f, Outcome end) {
  Poly denominator{f.scale()};
  for (const Factor& factor : f.factors()) {
    for (Outcome i = 0; i < factor.power; ++i) denominator = schoolbook(denominator, factor.base);
  }
  std::map<Outcome, Fraction> terms;
  for (Outcome k = f.shift(); k < end; ++k) {
    Fraction rest = k - f.shift() < std::ssize(f.numerator()) ? f.numerator()[k - f.shift()] : 0;
    for (Outcome i = 1; i < std::ssize(denominator); ++i) rest += -terms[k - i] * denominator[i];
    terms[k] = rest / denominator[0];
  }
  return terms;
}

TEST(PackedPoly, SumsOfProductsAreTheSchoolbooks) {
  Random random;
  for (int i = 0; i < rounds(150); ++i) {
    // Sparse, in runs, and dense enough for an FFT; in one limb and in several.
    const auto wide = [&](Poly p) {
      scale(p, power(Integer(7), random.between(0, 1) * random.between(0, 50)));
      return p;
    };
    Poly p = wide(random.poly(40));
    for (Integer& c : p) c = abs(c);
    const Poly signed_factor = wide(random.poly(i % 10 == 0 ? 900 : 30));
    const Poly wanted = schoolbook(Poly(random.between(1, 12), 1), Poly(random.between(1, 12), 1));
    const Integer divisor = power(Integer(6), random.between(0, 40));
    Poly rest;
    add_scaled(rest, wanted, divisor);
    add_scaled(rest, signed_factor, -1);
    const auto shift = static_cast<std::size_t>(random.between(0, 5));
    const auto terms = static_cast<std::size_t>(random.between(0, 70));
    const auto bits =
        static_cast<std::size_t>(height(p) + std::max(height(rest), height(signed_factor))) + 16;

    PackedPoly sum(bits, terms);
    sum.add_product(PackedPoly(bits, p), signed_factor, shift);
    sum.add_product(PackedPoly(bits, p), rest, shift);
    sum.divide_exactly(divisor);
    Poly expected;
    add_scaled(expected, schoolbook(p, wanted), 1, shift, terms);
    drop_trailing_zeros(expected);
    EXPECT_EQ(sum.unpacked(), expected);
  }
}

TEST(Integer, NearestDoubleIsTheMachinesOwnQuotient) {
  Random random;
  for (int i = 0; i < rounds(2000); ++i) {
    const Outcome numerator = random.between(-(Outcome{1} << 52), Outcome{1} << 52);
    const Outcome denominator = random.between(1, Outcome{1} << random.between(1, 52));
    EXPECT_EQ(nearest_double(numerator, denominator),
              static_cast<double>(numerator) / static_cast<double>(denominator));
  }
  EXPECT_EQ(nearest_double(3, Integer(1) << 1075), std::ldexp(1.0, -1073));
  EXPECT_EQ(nearest_double(1, Integer(1) << 1075), 0);
}

TEST(Integer, NearestDoubleOfLongNumbersIsNearest) {
  Random random;
  const auto exactly = [](double value) { return Fraction(integer_below(value, 1100), Integer(1) << 1100); };
  for (int i = 0; i < rounds(3000); ++i) {
    const Integer denominator =
        power(Integer(random.between(2, 9)), random.between(0, 90)) + random.between(0, 1);
    // Half of them lie right beside a point that is midway between two doubles.
    const Integer numerator =
        i % 2 == 0
            ? power(Integer(random.between(2, 9)), random.between(0, 90))
            : denominator * (random.between(Outcome{1} << 53, Outcome{1} << 54) | 1) + random.between(-1, 1);
    const double found = nearest_double(numerator, denominator);
    for (const double other : {std::nextafter(found, 0), std::nextafter(found, 1e300)}) {
      ASSERT_LE(abs(exactly(found) - Fraction(numerator, denominator)),
                abs(exactly(other) - Fraction(numerator, denominator)));
    }
  }
}

TEST(Integer, ArithmeticCrossesTheEdgeOfAWord) {
  const Integer far = Integer(1) << 200;
  for (const Outcome a :
       {kLowest, -(Outcome{1} << 62), Outcome{-3}, Outcome{1} << 31, (Outcome{1} << 62) - 1, kHighest}) {
    for (const Outcome b : {kLowest, Outcome{-1}, Outcome{1}, Outcome{1} << 31, (Outcome{1} << 62) - 1}) {
      EXPECT_EQ(Integer(a) += b, far + a + b - far);
      EXPECT_EQ(Integer(a) -= b, far + a - b - far);
      EXPECT_EQ(Integer(a) * b, (far + a) * b - far * b);
      Integer sum = a;
      sum.add_product(a, b);
      EXPECT_EQ(sum, (far + a) * b - far * b + a);
      EXPECT_EQ(Integer(a) <=> b, a <=> b);
    }
  }
}

TEST(Integer, HoldsEveryOutcome) {
  EXPECT_EQ(Integer(kHighest).to_int64(), kHighest);
  EXPECT_EQ(Integer(kLowest).to_int64(), kLowest);
  EXPECT_EQ((Integer(kHighest) + 1).to_int64(), std::nullopt);
}

TEST(Poly, PowersAreRepeatedProducts) {
  Random random;
  for (int i = 0; i < rounds(150); ++i) {
    const Poly p = random.poly(i % 10 == 0 ? 90 : 9);
    const Outcome n = random.between(0, 9);
    Poly expected{1};
    for (Outcome k = 0; k < n; ++k) expected = schoolbook(expected, p);
    ASSERT_EQ(power(p, n), expected);
    expected.resize(static_cast<std::size_t>(random.between(0, 20)));
    const std::size_t terms = expected.size();
    drop_trailing_zeros(expected);
    ASSERT_EQ(power(p, n, terms), expected);
  }
}

TEST(Series, TermsAndSumsMatchLongDivision) {
  Random random;
  for (int i = 0; i < rounds(60); ++i) {
    const RationalFunction f =
        i % 6 == 0 ? RationalFunction({random.poly(5), 1}, 0, {{random.denominator(), 17}}) : random.series();
    const Outcome end = random.between(-5, i % 5 == 0 ? 200 : 30);
    Fraction sum;
    std::map<Outcome, Fraction> found = long_division(terms_below(f, end), end);
    for (const auto& [k, term] : long_division(f, end)) {
      ASSERT_EQ(found[k], term);
      sum += term;
    }
    ASSERT_EQ(sum_below(f, end), sum);
  }
}

TEST(Series, ResidueClassesAndTermwiseProductsMatchLongDivision) {
  Random random;
  for (int i = 0; i < rounds(40); ++i) {
    const RationalFunction a = random.series();
    const RationalFunction b = i % 2 == 0 ? random.series() : a;
    const Outcome k = random.between(1, 4);
    const Outcome r = random.between(0, k - 1);
    auto left = long_division(a, 170);
    auto right = long_division(b, 40);
    auto part = long_division(residue_class(with_period(a, k), k, r), 40);
    for (Outcome j = -6; j < 40; ++j) ASSERT_EQ(part[j], left[k * j + r]);
    if (a.factors().size() + b.factors().size() > 3) continue;
    auto product = long_division(termwise_product(a, b), 40);
    for (Outcome j = -6; j < 40; ++j) ASSERT_EQ(product[j], left[j] * right[j]);
  }
}

TEST(Split, GivesConvergentTailsThatAddUpToTheFunction) {
  Random random;
  for (int i = 0; i < rounds(80); ++i) {
    const RationalFunction f = random.series() * random.series().stretched(-1);
    const TwoSidedSeries tails = partial_fractions(f);
    ASSERT_TRUE((tails.joined() - f).is_zero());
    for (const RationalFunction& side : {tails.rising, tails.falling}) {
      for (const Factor& factor : side.factors()) ASSERT_TRUE(roots_outside_circle(factor.base));
    }
  }
}

TEST(Split, SeparatesAFactorOnlyWhereItsRootsAreRational) {
  EXPECT_EQ(partial_fractions(RationalFunction({{1}, 1}, 0, {{{2, -5, 2}, 1}})).rising.factors()[0].base,
            (Poly{2, -1}));
  EXPECT_THROW(partial_fractions(RationalFunction({{1}, 1}, 0, {{{1, -4, 1}, 1}})), NoClosedForm);
}

TEST(Roots, ArePlacedWithoutADominantTerm) {
  EXPECT_TRUE(roots_outside_circle(power(Poly{5, -4}, 6)));
  EXPECT_FALSE(roots_outside_circle(multiply(power(Poly{5, -4}, 6), {9, -10})));
  EXPECT_FALSE(roots_outside_circle({3, -4, 1}));
}

TEST(Fraction, StaysInLowestTermsWithAPositiveDenominator) {
  EXPECT_EQ(Fraction(6, -8).to_string(), "-3/4");
  EXPECT_EQ(Fraction(-7, 2).floor(), -4);
  EXPECT_EQ(power(Fraction(-2, 3), -3).to_string(), "-27/8");
  EXPECT_EQ((Fraction(1, 6) + Fraction(5, 6)).to_string(), "1");
}

TEST(Interval, HoldsTheResultForEveryPointOfItsOperands) {
  Random random;
  const auto point = [&] { return Fraction(random.between(-20, 20), random.between(1, 5)); };
  const auto around = [&](const Fraction& x) {
    return Interval(x - random.between(0, 3), x + random.between(0, 3));
  };
  const auto holds = [](const Interval& bounds, const Fraction& x) {
    return bounds.low <= x && x <= bounds.high;
  };
  for (int i = 0; i < rounds(300); ++i) {
    const Fraction x = point();
    const Fraction y = point();
    const Outcome exponent = random.between(0, 4);
    ASSERT_TRUE(holds(around(x) + -around(y), x - y));
    ASSERT_TRUE(holds(around(x) * around(y), x * y));
    ASSERT_TRUE(holds(power(around(x), exponent), power(x, exponent)));
    ASSERT_TRUE(holds(square_root(around(x * x)), abs(x)));
    ASSERT_EQ(square_root(Interval(x * x)), Interval(abs(x)));
  }
}

TEST(Interval, DoesNotGuessWhatItsEndsLeaveOpen) {
  const Interval near_zero(Fraction(-1, 9), Fraction(1, 9));
  EXPECT_THROW(sign(near_zero), Undecided);
  EXPECT_THROW(floor(near_zero), Undecided);
  EXPECT_THROW(inverse(near_zero), Undecided);
  EXPECT_EQ(floor(Interval(Fraction(4, 3), Fraction(5, 3))), 1);
}

TEST(RationalFunction, ArithmeticCommutesWithEvaluation) {
  Random random;
  const Fraction z(1, 2);
  const auto at = [](const RationalFunction& f, const Fraction& x) {
    return evaluate(f, x, [](const Fraction& constant) { return constant; });
  };
  for (int i = 0; i < rounds(100); ++i) {
    const RationalFunction a = random.series();
    const RationalFunction b = random.series();
    ASSERT_EQ(at(a - b, z), at(a, z) - at(b, z));
    ASSERT_EQ(at((a * b).reduced(), z), at(a, z) * at(b, z));
    ASSERT_EQ(at(a.stretched(-2), 2), at(a, z * z));
    ASSERT_EQ(at(derivative(a * b), z), at(derivative(a) * b + a * derivative(b), z));
  }
}

}  // namespace
}  // namespace odds
