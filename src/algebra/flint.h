// The bridge to FLINT, for source files in this folder only. It uses what FLINT 2.9 and 3 share.
// Every call that may allocate goes through `guarded`.
#pragma once

// clang-format off: FLINT 3 wants GMP first.
#include <gmp.h>
#include <flint/flint.h>
#include <flint/fmpz.h>
#include <flint/fmpq.h>
#include <flint/fmpz_vec.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly_factor.h>
#include <flint/ulong_extras.h>
// clang-format on

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "algebra/guard.h"
#include "algebra/integer.h"

namespace odds {

static_assert(sizeof(Integer) == sizeof(fmpz));

inline fmpz* raw(Integer& value) {
  return reinterpret_cast<fmpz*>(&value);
}
inline const fmpz* raw(const Integer& value) {
  return reinterpret_cast<const fmpz*>(&value);
}
inline fmpz* raw(std::vector<Integer>& values) {
  return reinterpret_cast<fmpz*>(values.data());
}
inline const fmpz* raw(const std::vector<Integer>& values) {
  return reinterpret_cast<const fmpz*>(values.data());
}
inline slong length(const std::vector<Integer>& values) {
  return static_cast<slong>(values.size());
}

inline std::size_t limbs(const Integer& value) {
  return COEFF_IS_MPZ(*raw(value)) ? mpz_size(COEFF_TO_PTR(*raw(value))) : 1;
}

/// Whatever is done with numbers of this many limbs in all is a small call.
inline constexpr std::size_t kFewLimbs = std::size_t{64} * 1024 / sizeof(mp_limb_t);

/// For a copy, a sum or a shift that gives this many limbs.
inline Cost linear_cost(double length) {
  const double bytes = length * sizeof(mp_limb_t);
  return {bytes, bytes + 64};
}

/// For a product, a quotient, a root or a gcd of numbers with these many limbs, which takes as long as
/// `products` products. Measured peaks are 2 to 7.3 times the operands, and less if one is far shorter.
inline Cost product_cost(double a, double b, double products) {
  const double bytes = (a + b) * sizeof(mp_limb_t);
  return {bytes, 2 * bytes + std::min(6 * bytes, 64 * std::min(a, b) * sizeof(mp_limb_t)),
          products * multiply_work(a * FLINT_BITS, b * FLINT_BITS)};
}

template <class Call>
decltype(auto) guarded_linear(std::size_t length, const Call& call) {
  return length <= kFewLimbs ? guarded(call) : guarded(linear_cost(static_cast<double>(length)), call);
}

template <class Call>
decltype(auto) guarded_product(std::size_t a, std::size_t b, double products, const Call& call) {
  if (a + b <= kFewLimbs) return guarded(call);
  return guarded(product_cost(static_cast<double>(a), static_cast<double>(b), products), call);
}

/// For a routine on polynomials whose largest has `terms` coefficients of `bits` bits. FLINT packs them into
/// one number, and measured peaks are 4 to 10 times its size.
inline Cost polynomial_cost(double terms, double bits, double work) {
  const double packed = terms * bits / 8;
  return {packed, 10 * packed + terms * (bits > FLINT_BITS - 2 ? 64 : 16), work};
}

/// Takes the coefficients, and leaves zeros.
inline std::vector<Integer> take_coefficients(fmpz_poly_struct& poly) {
  std::vector<Integer> result(static_cast<std::size_t>(poly.length));
  std::swap_ranges(poly.coeffs, poly.coeffs + poly.length, raw(result));
  return result;
}

/// Lends a vector to FLINT as an `fmpz_poly` to read.
class PolyView {
 public:
  explicit PolyView(const std::vector<Integer>& of)
      : poly_{const_cast<fmpz*>(raw(of)), length(of), length(of)} {
    _fmpz_poly_normalise(&poly_);
  }

  [[nodiscard]] const fmpz_poly_struct* get() const { return &poly_; }

 private:
  fmpz_poly_struct poly_;
};

/// Owns an `fmpz_poly` for FLINT to write.
class FlintPoly {
 public:
  FlintPoly() { fmpz_poly_init(&poly_); }
  ~FlintPoly() {
    for (slong i = 0; i < poly_.alloc; ++i) {
      Integer coefficient;
      std::swap(*raw(coefficient), poly_.coeffs[i]);
    }
    fmpz_poly_clear(&poly_);
  }
  FlintPoly(const FlintPoly&) = delete;
  FlintPoly& operator=(const FlintPoly&) = delete;

  fmpz_poly_struct* get() { return &poly_; }
  std::vector<Integer> take() { return take_coefficients(poly_); }

 private:
  fmpz_poly_struct poly_{};
};

}  // namespace odds
