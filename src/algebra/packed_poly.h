// A polynomial as one long number, in which each coefficient has a slot of the same width: Kronecker
// substitution. A product by a short or sparse factor is then a few passes over plain memory.
#pragma once

#include <cstddef>
#include <vector>

#include "algebra/poly.h"

namespace odds {

/// It is kept modulo `z^terms`. While products are being added up, its coefficients may be any integers. For
/// any other use they must be at least 0, and less than `2^bits`.
class PackedPoly {
 public:
  /// Zero.
  PackedPoly(std::size_t bits, std::size_t terms);
  PackedPoly(std::size_t bits, const Poly& p);

  [[nodiscard]] std::size_t terms() const { return limbs_.size() / slot_; }

  /// `*this += p · factor · z^shift`, where `p` has the same `bits`, which also bound the product's
  /// coefficients.
  void add_product(const PackedPoly& p, const Poly& factor, std::size_t shift = 0);
  /// `divisor` is positive.
  void divide_exactly(const Integer& divisor);

  [[nodiscard]] Poly unpacked() const;

 private:
  void add_rows(const PackedPoly& p, const Poly& factor, std::size_t shift);
  void add_dense_product(const PackedPoly& p, const Poly& factor, std::size_t shift);
  /// Divides by `1 − z`.
  void accumulate();
  [[nodiscard]] double work_of_pass() const;

  std::size_t bits_;
  std::size_t slot_;  ///< In limbs.
  std::vector<std::size_t> limbs_;
};

}  // namespace odds
