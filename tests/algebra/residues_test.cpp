#include "algebra/residues.h"

#include <gtest/gtest.h>

#include "random.h"

namespace odds {
namespace {

TEST(Residues, GiveBackFractionsOfAnyLength) {
  Random random;
  for (int i = 0; i < rounds(30); ++i) {
    const auto some = [&] {
      return power(Fraction(random.between(-99, 99), random.between(1, 99)), random.between(1, 150));
    };
    const Fraction a = some();
    const Fraction b = some();
    // The largest prime that is used divides this, and is spoilt by it.
    const Fraction c = Fraction(2'147'483'647) * random.between(1, 9);
    const ScaledPoly found = from_residues([&](Moduli& moduli) {
      Moduli::Residues sum = moduli.of(a);
      moduli.add_product(sum, moduli.of(b), moduli.inverse(moduli.of(c)));
      return std::vector{moduli.of(0), sum, moduli.difference(moduli.of(a), moduli.of(b))};
    });
    ASSERT_EQ(found.numerator[0], 0);
    ASSERT_EQ(Fraction(found.numerator[1], found.denominator), a + b / c);
    ASSERT_EQ(Fraction(found.numerator[2], found.denominator), a - b);
  }
}

}  // namespace
}  // namespace odds
