#include "algebra/convolve.h"

#include <gtest/gtest.h>

#include "base/budget.h"
#include "random.h"

namespace odds {
namespace {

/// A noisy bell curve with holes, whose values have 30 bits.
std::vector<double> bell(Random& random, Outcome most) {
  std::vector<double> values(static_cast<std::size_t>(random.between(1, most)));
  const auto steepness = static_cast<double>(random.between(0, 3) * 400);
  const bool holes = random.between(0, 3) == 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double place = static_cast<double>(i) / static_cast<double>(values.size()) - 0.5;
    const auto noise =
        static_cast<double>(holes && random.between(0, 1) == 0 ? 0 : random.between(1 << 29, 1 << 30));
    values[i] = std::ldexp(noise, 300 - static_cast<int>(steepness * place * place));
  }
  return values;
}

Poly as_integers(const std::vector<double>& values) {
  Poly integers;
  integers.reserve(values.size());
  for (const double value : values) integers.push_back(integer_below(value, 0));
  return integers;
}

TEST(Convolve, EveryKernelIsWithinItsBoundOfTheExactProduct) {
  Random random;
  for (int i = 0; i < rounds(40); ++i) {
    const std::vector<double> a = bell(random, 1500);
    const std::vector<double> b = bell(random, i % 2 == 0 ? 40 : 1500);
    Poly exact = multiply(as_integers(a), as_integers(b));
    exact.resize(a.size() + b.size() - 1);
    for (const Kernel& kernel : kernels()) {
      const Convolution found = convolve(a, b, 0, kernel);
      const Poly values = as_integers(found.values);
      ASSERT_EQ(values.size(), exact.size());
      for (std::size_t k = 0; k < exact.size(); ++k) {
        ASSERT_LE(abs(values[k] - exact[k]) << 53, exact[k] * std::llround(found.roundings)) << kernel.name;
      }
    }
  }
}

TEST(Convolve, ThreadsChangeNoBit) {
  Random random;
  std::vector<double> a;
  while (a.size() < 15'000) a = bell(random, 20'000);
  const auto with_threads = [&](unsigned threads) {
    Limits limits;
    limits.seconds = 1000;
    limits.threads = threads;
    const Budget budget(limits);
    return convolve(a, a, 1).values;
  };
  EXPECT_EQ(with_threads(1), with_threads(3));
}

}  // namespace
}  // namespace odds
