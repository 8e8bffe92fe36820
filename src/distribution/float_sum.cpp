// Only the outcomes within a few standard deviations are kept, so the sum of n dice has about √n of them, and
// doubling costs about n multiply-adds in all. Past some length an exact product of the rounded weights is
// cheaper, at about √n · log n.
//
// Each doubling also doubles the error so far. So the early ones, which are short, are done on long integers.
#include "distribution/float_sum.h"

#include <bit>

#include "algebra/convolve.h"

namespace odds {
namespace {

constexpr int kDoublingsInDoubles = 5;

std::vector<double> doubles_on(const FloatPmf& x, std::uint64_t step) {
  if (lattice_points(x.table, step) == static_cast<double>(x.table.size()))
    return {x.table.weights.begin(), x.table.weights.end()};
  const std::vector<Real> dense = to_lattice(x.table, step);
  return {dense.begin(), dense.end()};
}

/// As `from_lattice`, but with one pass over the long doubles, which are slow to move.
BasicPmf<Real> reals_from(const std::vector<double>& dense, Outcome first, std::uint64_t step) {
  BasicPmf<Real> table{.total = FloatPmf::kUnit * FloatPmf::kUnit};
  table.make_room(dense.size());
  for (std::size_t i = 0; i < dense.size(); ++i) {
    if (dense[i] == 0) continue;
    table.outcomes.push_back(static_cast<Outcome>(static_cast<std::uint64_t>(first) + i * step));
    table.weights.emplace_back(dense[i]);
  }
  return table;
}

FloatPmf add_as_integers(const FloatPmf& a, const FloatPmf& b) {
  FloatPmf sum(add(quantised(a), quantised(b)), a.depth);
  sum.error += a.error + b.error + 2 * kQuotientRounding;
  sum.absolute_error = a.absolute_error + b.absolute_error +
                       4 * sum.floor * (lattice_points(a.table, 1) + lattice_points(b.table, 1));
  return sum;
}

/// So many rolls that they leave no gaps have at least ten standard deviations to each side.
void reserve_many(const BasicPmf<Real>& die, Outcome rolls) {
  constexpr double kFewRolls = 1e6;
  if (static_cast<double>(rolls) < kFewRolls || die.size() < 2) return;
  const std::uint64_t step = spacing(die);
  if (lattice_points(die, step) != static_cast<double>(die.size())) return;
  Real mean = 0;
  Real variance = 0;
  for (std::size_t i = 0; i < die.size(); ++i) mean += die.weights[i] / die.total * static_cast<Real>(i);
  for (std::size_t i = 0; i < die.size(); ++i)
    variance += die.weights[i] / die.total * (static_cast<Real>(i) - mean) * (static_cast<Real>(i) - mean);
  reserve(20 * std::sqrt(static_cast<double>(variance) * static_cast<double>(rolls)), 0);
}

}  // namespace

FloatPmf add(const FloatPmf& a, const FloatPmf& b) {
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
      convolve(doubles_on(a, *step), doubles_on(b, *step), static_cast<double>(a.floor * FloatPmf::kUnit));
  FloatPmf sum = float_result(reals_from(product.values, first, *step), 0, a, &b);
  sum.error += (product.roundings + 2) * kRounding<double>;
  sum.absolute_error += product.left_out * sum.floor;
  return sum;
}

FloatPmf Multiples::doubled(Outcome n, int levels) const {
  if (n <= 1) return n == 1 ? one_ : FloatPmf::certain(0, one_.depth);
  if (levels <= 0 && die_) {
    const auto spare_bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(n)));
    return {add_truncated_copies(*die_, n, one_.depth + spare_bits), one_.depth};
  }
  const FloatPmf half = doubled(n / 2, levels - 1);
  return n % 2 == 0 ? add(half, half) : add(add(half, half), one_);
}

const FloatPmf& Multiples::operator[](Outcome n) {
  reserve_many(one_.table, n);
  const auto known = known_.find(n);
  return known != known_.end() ? known->second
                               : known_.emplace(n, doubled(n, kDoublingsInDoubles)).first->second;
}

/// Estrin's scheme, with the counts taken from that at `first`.
FloatPmf Multiples::compound(const FloatPmf& count, std::size_t first, std::size_t end) {
  if (end - first == 1) {
    FloatPmf none(one_.depth);
    none.table.append(0, count.table.weights[first]);
    return none;
  }
  const std::size_t middle = first + std::bit_floor(end - first - 1);
  const FloatPmf& gap = (*this)[count.table.outcomes[middle] - count.table.outcomes[first]];
  const FloatPmf upper = add(compound(count, middle, end), gap);
  return merged(compound(count, first, middle), upper);
}

FloatPmf Multiples::compound(const FloatPmf& count) {
  if (count.table.empty()) return count;
  FloatPmf sum = compound(count, 0, count.table.size());
  if (count.table.outcomes[0] > 0) sum = add(sum, (*this)[count.table.outcomes[0]]);
  sum.error += count.error;
  sum.absolute_error += count.absolute_error;
  return sum;
}

}  // namespace odds
