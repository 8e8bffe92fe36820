// Exact fractions by way of their residues modulo primes, where no number ever grows.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "algebra/fraction.h"
#include "algebra/poly.h"

namespace odds {

/// Arithmetic modulo several primes at once, in Montgomery's form.
class Moduli {
 public:
  static constexpr std::size_t kPrimes = 16;
  /// About the length of their product.
  static constexpr double kBits = 31 * kPrimes;
  using Residues = std::array<std::uint32_t, kPrimes>;

  /// The largest primes below 2^31.
  Moduli();
  /// The largest below these.
  [[nodiscard]] Moduli next() const { return Moduli(primes_.back()); }

  [[nodiscard]] const Residues& one() const { return one_; }
  Residues of(const Fraction& number);
  void add_product(Residues& sum, const Residues& a, const Residues& b) const {
    Residues result;
    for (std::size_t i = 0; i < kPrimes; ++i) {
      const std::uint32_t both = sum[i] + times(a[i], b[i], i);
      result[i] = std::min(both, both - primes_[i]);
    }
    sum = result;
  }
  [[nodiscard]] Residues difference(Residues a, const Residues& b) const;
  /// A prime that divides the number is spoilt, and what is worked out modulo that one means nothing.
  Residues inverse(const Residues& number);

  [[nodiscard]] std::uint32_t prime(std::size_t i) const { return primes_[i]; }
  [[nodiscard]] bool is_spoilt(std::size_t i) const { return spoilt_[i]; }
  /// Out of Montgomery's form.
  [[nodiscard]] std::uint32_t plain(const Residues& number, std::size_t i) const {
    return times(number[i], 1, i);
  }

 private:
  explicit Moduli(std::uint32_t below);

  [[nodiscard]] std::uint32_t times(std::uint32_t a, std::uint32_t b, std::size_t i) const {
    const std::uint64_t product = std::uint64_t{a} * b;
    const std::uint32_t multiple = static_cast<std::uint32_t>(product) * opposite_inverses_[i];
    const auto reduced = static_cast<std::uint32_t>((product + std::uint64_t{multiple} * primes_[i]) >> 32U);
    return std::min(reduced, reduced - primes_[i]);
  }
  [[nodiscard]] Residues of_integer(const Integer& number) const;

  Residues primes_{};
  Residues opposite_inverses_{};  ///< −1/p modulo 2^32.
  Residues one_{};
  std::array<bool, kPrimes> spoilt_{};
  std::vector<std::pair<Residues, Residues>> inverses_;  ///< The latest, since a few come up again and again.
};

/// The fractions whose residues `solve` gives, over one denominator. It is called with more primes until
/// each fraction is 96 bits shorter than their product, so that a wrong one would be a 2^-96 coincidence.
ScaledPoly from_residues(const std::function<std::vector<Moduli::Residues>(Moduli&)>& solve);

}  // namespace odds
