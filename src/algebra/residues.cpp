// Residues are joined a prime at a time (Garner), and turned into fractions by FLINT's rational
// reconstruction. The fractions of one problem tend to share a denominator, so once that is known each of the
// others costs one product.
#include "algebra/residues.h"

#include "algebra/flint.h"
#include "base/budget.h"

namespace odds {
namespace {

constexpr std::int64_t kSpareBits = 96;
constexpr std::size_t kInversesKept = 8;

std::uint64_t modulo(const Integer& number, std::uint32_t prime) {
  return fmpz_fdiv_ui(raw(number), prime);
}

/// Integers that are known modulo the product of the primes so far.
struct Congruences {
  void include(const Moduli& moduli, const std::vector<Moduli::Residues>& residues) {
    values.resize(residues.size());
    for (std::size_t i = 0; i < Moduli::kPrimes; ++i) {
      if (moduli.is_spoilt(i)) continue;
      const std::uint32_t prime = moduli.prime(i);
      const std::uint64_t inverse = n_invmod(static_cast<ulong>(modulo(modulus, prime)), prime);
      const auto bits = static_cast<double>(modulus.bits());
      reserve(static_cast<double>(values.size()), bits);
      spend(static_cast<double>(values.size()) * (60 + bits / 24));
      for (std::size_t v = 0; v < values.size(); ++v) {
        const std::uint64_t gap = moduli.plain(residues[v], i) + prime - modulo(values[v], prime);
        values[v].add_product(modulus, static_cast<std::int64_t>(gap * inverse % prime));
      }
      modulus *= prime;
    }
  }

  /// Nothing unless it is short enough to be believed.
  [[nodiscard]] std::optional<std::pair<Integer, Integer>> fraction_for(const Integer& residue) const {
    const Integer nearest = (residue << 1) > modulus ? residue - modulus : residue;
    if (nearest.bits() + kSpareBits <= modulus.bits()) return std::pair(nearest, Integer(1));
    const auto bits = static_cast<double>(modulus.bits());
    spend(2000 + 20 * multiply_work(bits, bits));
    Integer numerator;
    Integer denominator;
    const int found = guarded_product(4 * limbs(modulus), 4 * limbs(modulus), 1, [&] {
      return _fmpq_reconstruct_fmpz(raw(numerator), raw(denominator), raw(residue), raw(modulus));
    });
    if (found == 0 || numerator.bits() + denominator.bits() + kSpareBits > modulus.bits())
      return std::nullopt;
    return std::pair(std::move(numerator), std::move(denominator));
  }

  [[nodiscard]] std::optional<ScaledPoly> fractions() const {
    if (modulus.bits() <= kSpareBits) return std::nullopt;
    const auto bits = static_cast<double>(modulus.bits());
    ScaledPoly all;
    for (const Integer& value : values) {
      spend(200 + 2 * multiply_work(bits, bits));
      const Integer scaled = value * all.denominator;
      auto found = fraction_for(scaled - floor_quotient(scaled, modulus) * modulus);
      if (!found) return std::nullopt;
      if (!found->second.is_one()) {
        spend(static_cast<double>(all.numerator.size()) *
              multiply_work(bits, static_cast<double>(found->second.bits())));
        for (Integer& earlier : all.numerator) earlier *= found->second;
      }
      all.numerator.push_back(std::move(found->first));
      all.denominator *= found->second;
    }
    return all;
  }

  Integer modulus = 1;
  std::vector<Integer> values;
};

}  // namespace

Moduli::Moduli() {
  static const Moduli first(std::uint32_t{1} << 31U);
  *this = first;
}

Moduli::Moduli(std::uint32_t below) {
  for (std::size_t i = 0; i < kPrimes; ++i) {
    while (n_is_prime(--below) == 0) {
    }
    primes_[i] = below;
    std::uint32_t inverse = below;  // Each of Newton's steps doubles the bits that are right.
    for (int step = 0; step < 4; ++step) inverse *= 2 - below * inverse;
    opposite_inverses_[i] = -inverse;
    one_[i] = static_cast<std::uint32_t>((std::uint64_t{1} << 32U) % below);
  }
}

Moduli::Residues Moduli::of_integer(const Integer& number) const {
  spend(200 + static_cast<double>(number.bits()) / 2);
  Residues residues;
  for (std::size_t i = 0; i < kPrimes; ++i)
    residues[i] = static_cast<std::uint32_t>((modulo(number, primes_[i]) << 32U) % primes_[i]);
  return residues;
}

Moduli::Residues Moduli::of(const Fraction& number) {
  if (number.is_whole()) return of_integer(number.numerator());
  Residues quotient{};
  add_product(quotient, of_integer(number.numerator()), inverse(of_integer(number.denominator())));
  return quotient;
}

Moduli::Residues Moduli::difference(Residues a, const Residues& b) const {
  for (std::size_t i = 0; i < kPrimes; ++i) a[i] = std::min(a[i] - b[i], a[i] - b[i] + primes_[i]);
  return a;
}

Moduli::Residues Moduli::inverse(const Residues& number) {
  for (const auto& [known, its_inverse] : inverses_) {
    if (known == number) return its_inverse;
  }
  spend(1500);
  // By Fermat's little theorem.
  Residues result = one_;
  Residues square = number;
  for (unsigned bit = 0; bit < 31; ++bit) {
    for (std::size_t i = 0; i < kPrimes; ++i) {
      result[i] = times(result[i], ((primes_[i] - 2) >> bit & 1U) != 0 ? square[i] : one_[i], i);
      square[i] = times(square[i], square[i], i);
    }
  }
  for (std::size_t i = 0; i < kPrimes; ++i) spoilt_[i] = spoilt_[i] || number[i] == 0;
  if (inverses_.size() == kInversesKept) inverses_.erase(inverses_.begin());
  return inverses_.emplace_back(number, result).second;
}

ScaledPoly from_residues(const std::function<std::vector<Moduli::Residues>(Moduli&)>& solve) {
  Congruences known;
  Moduli moduli;
  for (std::size_t rounds = 1, next_try = 1;; ++rounds, moduli = moduli.next()) {
    known.include(moduli, solve(moduli));
    if (rounds < next_try) continue;
    if (std::optional<ScaledPoly> fractions = known.fractions()) return std::move(*fractions);
    next_try = rounds + rounds / 8;
  }
}

}  // namespace odds
