#include "algebra/packed_poly.h"

#include <algorithm>
#include <span>
#include <type_traits>

#include "algebra/flint.h"
#include "base/budget.h"

namespace odds {
namespace {

static_assert(std::is_same_v<std::size_t, mp_limb_t>);

/// Past this many passes, a product by FFT is quicker.
constexpr double kMostPasses = 400;
/// A die's weights come in runs, so its differences are sparse, as are the n-th differences of n dice.
constexpr int kMostDifferences = 4;

mp_size_t limb_count(std::size_t size) {
  return static_cast<mp_size_t>(size);
}

/// The limbs of the magnitude. A small one is kept in `word`.
std::span<const mp_limb_t> magnitude_of(const Integer& value, mp_limb_t& word) {
  if (COEFF_IS_MPZ(*raw(value))) return {mpz_limbs_read(COEFF_TO_PTR(*raw(value))), limbs(value)};
  word = static_cast<mp_limb_t>(std::abs(*raw(value)));
  return {&word, value.is_zero() ? 0U : 1U};
}

double passes_for(const Poly& factor) {
  std::int64_t passes = 0;
  for (const Integer& c : factor) passes += (c.bits() + 63) / 64;
  return static_cast<double>(passes);
}

}  // namespace

PackedPoly::PackedPoly(std::size_t bits, std::size_t terms) : bits_(bits), slot_(bits / FLINT_BITS + 1) {
  reserve(static_cast<double>(terms), static_cast<double>(bits));
  limbs_.resize(terms * slot_);
}

PackedPoly::PackedPoly(std::size_t bits, const Poly& p) : PackedPoly(bits, p.size()) {
  spend(work_of_pass());
  mp_limb_t word = 0;
  for (std::size_t i = 0; i < p.size(); ++i) std::ranges::copy(magnitude_of(p[i], word), &limbs_[i * slot_]);
}

double PackedPoly::work_of_pass() const {
  return 20 + static_cast<double>(terms()) * (static_cast<double>(bits_) / 64 + 1) / 2;
}

void PackedPoly::add_product(const PackedPoly& p, const Poly& factor, std::size_t shift) {
  if (shift >= terms() || p.limbs_.empty()) return;
  double fewest = passes_for(factor);
  int order = 0;
  Poly sparsest;
  Poly differences;
  for (int n = 1; n <= kMostDifferences && fewest > 4 * n; ++n) {
    if (n == 1) differences = factor;
    spend(10 * static_cast<double>(differences.size()));
    differences.emplace_back();
    for (std::size_t i = differences.size(); i-- > 1;) differences[i] -= differences[i - 1];
    if (const double passes = passes_for(differences) + 2 * n + 1; passes < fewest) {
      fewest = passes;
      order = n;
      sparsest = differences;
    }
  }
  if (fewest > kMostPasses) return add_dense_product(p, factor, shift);
  spend(fewest * p.work_of_pass());
  if (order == 0) return add_rows(p, factor, shift);
  PackedPoly product(bits_, terms());
  product.add_rows(p, sparsest, shift);
  for (int n = 0; n < order; ++n) product.accumulate();
  mpn_add_n(limbs_.data(), limbs_.data(), product.limbs_.data(), limb_count(limbs_.size()));
}

void PackedPoly::add_rows(const PackedPoly& p, const Poly& factor, std::size_t shift) {
  mp_limb_t word = 0;
  for (std::size_t i = 0; i < factor.size(); ++i) {
    std::size_t start = (shift + i) * slot_;
    for (const mp_limb_t limb : magnitude_of(factor[i], word)) {
      if (start >= limbs_.size()) break;
      const std::size_t length = std::min(p.limbs_.size(), limbs_.size() - start);
      const mp_size_t rest = limb_count(limbs_.size() - start - length);
      mp_limb_t* const row = &limbs_[start++];
      if (factor[i].sign() > 0) {
        const mp_limb_t carry = mpn_addmul_1(row, p.limbs_.data(), limb_count(length), limb);
        if (rest > 0) mpn_add_1(row + length, row + length, rest, carry);
      } else {
        const mp_limb_t borrow = mpn_submul_1(row, p.limbs_.data(), limb_count(length), limb);
        if (rest > 0) mpn_sub_1(row + length, row + length, rest, borrow);
      }
    }
  }
}

void PackedPoly::add_dense_product(const PackedPoly& p, const Poly& factor, std::size_t shift) {
  Poly gains = multiply(p.unpacked(), factor, terms() - shift);
  Poly losses(gains.size());
  for (std::size_t i = 0; i < gains.size(); ++i) {
    if (gains[i].sign() < 0) losses[i] = -std::exchange(gains[i], 0);
  }
  add_product(PackedPoly(bits_, gains), {1}, shift);
  add_product(PackedPoly(bits_, losses), {-1}, shift);
}

void PackedPoly::accumulate() {
  mp_limb_t carry = 0;
  for (std::size_t i = slot_; i < limbs_.size(); ++i) {
    const bool first = __builtin_add_overflow(limbs_[i], limbs_[i - slot_], &limbs_[i]);
    const bool second = __builtin_add_overflow(limbs_[i], carry, &limbs_[i]);
    carry = first || second ? 1 : 0;
  }
}

void PackedPoly::divide_exactly(const Integer& divisor) {
  if (limbs_.empty()) return;
  mp_limb_t word = 0;
  if (const std::span<const mp_limb_t> by = magnitude_of(divisor, word); by.size() == 1) {
    spend(3 * work_of_pass());
    mpn_divexact_1(limbs_.data(), limbs_.data(), limb_count(limbs_.size()), by[0]);
    return;
  }
  Poly whole = unpacked();
  odds::divide_exactly(whole, divisor);
  whole.resize(terms());
  *this = PackedPoly(bits_, whole);
}

Poly PackedPoly::unpacked() const {
  spend(work_of_pass() + 20 * static_cast<double>(terms()));
  Poly p(terms());
  for (std::size_t i = 0; i < p.size(); ++i)
    guarded_linear(slot_,
                   [&] { fmpz_set_ui_array(raw(p[i]), &limbs_[i * slot_], static_cast<slong>(slot_)); });
  drop_trailing_zeros(p);
  return p;
}

}  // namespace odds
