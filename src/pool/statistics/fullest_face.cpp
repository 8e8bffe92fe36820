// Poissonisation: the counts of the faces are independent Poisson counts, given that they add up to n. So the
// chance that the largest is m takes about 4·log s sums of rolls, by doubling, and nothing is subtracted.
#include "pool/statistics/fullest_face.h"

#include "distribution/float_sum.h"

namespace odds {
namespace {

/// The sum of some faces' counts, in the cases where the largest is below m, and where it is m.
struct SplitSum {
  FloatPmf below;
  FloatPmf at;
};

FloatPmf part_between(FloatPmf roll, Outcome low, Outcome high) {
  BasicPmf<Real> part{.total = roll.table.total};
  for (std::size_t i = 0; i < roll.table.size(); ++i) {
    if (roll.table.outcomes[i] >= low && roll.table.outcomes[i] <= high)
      part.append(roll.table.outcomes[i], roll.table.weights[i]);
  }
  roll.table = std::move(part);
  return roll;
}

SplitSum together(const SplitSum& a, const SplitSum& b) {
  return {.below = add(a.below, b.below), .at = merged(add(a.at, merged(b.below, b.at)), add(a.below, b.at))};
}

SplitSum over_faces(const SplitSum& one, Outcome faces) {
  if (faces == 1) return one;
  const SplitSum half = over_faces(one, faces / 2);
  return faces % 2 == 0 ? together(half, half) : together(together(half, half), one);
}

}  // namespace

FloatPmf fullest_face(Outcome n, Outcome s, int depth) {
  const FloatPmf count = poisson_roll(Fraction(n, s), n, depth);
  FloatPmf fullest(depth);
  fullest.absolute_error = count.absolute_error * static_cast<Real>(s);
  for (const Outcome m : count.table.outcomes) {
    if (m < ceil_divide(n, s)) continue;
    const SplitSum one{.below = part_between(count, 0, m - 1), .at = part_between(count, m, m)};
    const FloatPmf found = part_between(over_faces(one, s).at, n, n);
    if (!found.table.empty()) fullest.table.append(m, found.table.weights[0]);
    fullest.error = std::max(fullest.error, found.error);
    fullest.absolute_error += found.absolute_error;
  }
  fullest.table.total = fullest.table.mass();
  const Real uncertain = fullest.absolute_error / fullest.table.total;
  fullest.error = 2 * (fullest.error + static_cast<double>(uncertain)) +
                  static_cast<double>(fullest.table.size() + 2) * kRounding<Real>;
  fullest.absolute_error = 2 * uncertain * FloatPmf::kUnit;
  fullest.trim();
  return fullest;
}

}  // namespace odds
