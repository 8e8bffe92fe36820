// Only the outcomes within a few standard deviations are kept, so the sum of n dice has about √n of them, and
// doubling costs about n multiply-adds in all. Past some length an exact product of the rounded weights is
// cheaper, at about √n · log n.
//
// Each doubling also doubles the error so far. So the early ones, which are short, are done on long integers.
#include "dist/rough_sum.h"

#include <bit>

#include "algebra/convolve.h"

namespace odds {
namespace {

constexpr int kDoublingsInDoubles = 5;

std::vector<double> doubles_on(const Rough& x, std::uint64_t step) {
  const std::vector<Real> dense = to_lattice(x.table, step);
  return {dense.begin(), dense.end()};
}

Rough add_as_integers(const Rough& a, const Rough& b) {
  Rough sum(add(quantised(a), quantised(b)), a.depth);
  sum.error += a.error + b.error + 2 * kQuotientRounding;
  sum.stray = a.stray + b.stray + 4 * sum.floor * (lattice_points(a.table, 1) + lattice_points(b.table, 1));
  return sum;
}

}  // namespace

Rough add(const Rough& a, const Rough& b) {
  if (a.table.empty() || b.table.empty()) return combine(a, b, checked_add);
  const std::optional<std::uint64_t> step = common_lattice(a.table, b.table);
  if (!step) return combine(a, b, checked_add);
  const double points_a = lattice_points(a.table, *step);
  const double points_b = lattice_points(b.table, *step);
  const double bits = (points_a + points_b) * 2 * a.depth;
  if (convolution_work(points_a, points_b) > 300 * (points_a + points_b) + multiply_work(bits, bits) / 2) {
    return add_as_integers(a, b);
  }
  const Outcome first = checked_add(a.table.outcomes.front(), b.table.outcomes.front());
  checked_add(a.table.outcomes.back(), b.table.outcomes.back());
  spend(15 * (points_a + points_b));
  const Convolution product =
      convolve(doubles_on(a, *step), doubles_on(b, *step), static_cast<double>(a.floor * Rough::kUnit));
  Rough sum = rough_result(from_lattice<Real>({product.values.begin(), product.values.end()}, first, *step,
                                              Rough::kUnit * Rough::kUnit),
                           0, a, &b);
  sum.error += (product.roundings + 2) * kRounding<double>;
  sum.stray += product.left_out * sum.floor;
  return sum;
}

Rough Multiples::doubled(Outcome n, int levels) const {
  if (n <= 1) return n == 1 ? one_ : Rough::certain(0, one_.depth);
  if (levels <= 0 && die_) {
    const auto spare_bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(n)));
    return {add_cut_copies(*die_, n, one_.depth + spare_bits), one_.depth};
  }
  const Rough half = doubled(n / 2, levels - 1);
  return n % 2 == 0 ? add(half, half) : add(add(half, half), one_);
}

const Rough& Multiples::operator[](Outcome n) {
  const auto known = known_.find(n);
  return known != known_.end() ? known->second
                               : known_.emplace(n, doubled(n, kDoublingsInDoubles)).first->second;
}

/// Estrin's scheme, with the counts taken from that at `first`.
Rough Multiples::compound(const Rough& count, std::size_t first, std::size_t end) {
  if (end - first == 1) {
    Rough none(one_.depth);
    none.table.append(0, count.table.weights[first]);
    return none;
  }
  const std::size_t middle = first + std::bit_floor(end - first - 1);
  const Rough& gap = (*this)[count.table.outcomes[middle] - count.table.outcomes[first]];
  const Rough upper = add(compound(count, middle, end), gap);
  return merged(compound(count, first, middle), upper);
}

Rough Multiples::compound(const Rough& count) {
  if (count.table.empty()) return count;
  Rough sum = compound(count, 0, count.table.size());
  if (count.table.outcomes[0] > 0) sum = add(sum, (*this)[count.table.outcomes[0]]);
  sum.error += count.error;
  sum.stray += count.stray;
  return sum;
}

}  // namespace odds
