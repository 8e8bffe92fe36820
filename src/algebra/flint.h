// The bridge to FLINT, for source files in this folder only. It uses what FLINT 2.9 and 3 share.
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
// clang-format on

#include <new>
#include <vector>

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

inline std::vector<Integer> copy_of(const fmpz* values, slong count) {
  std::vector<Integer> result(static_cast<std::size_t>(count));
  _fmpz_vec_set(raw(result), values, count);
  return result;
}

/// FLINT lists the numbers that it frees, so even freeing can run out of memory. That is then a small leak.
template <class Handle>
void free_safely(void (*clear)(Handle*), Handle* handle) noexcept {
  try {
    clear(handle);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
  }
}

/// Owns an `fmpz_poly`.
class FlintPoly {
 public:
  FlintPoly() { fmpz_poly_init(&poly_); }
  explicit FlintPoly(const std::vector<Integer>& from) {
    fmpz_poly_init2(&poly_, length(from));
    _fmpz_vec_set(poly_.coeffs, raw(from), length(from));
    _fmpz_poly_set_length(&poly_, length(from));
    _fmpz_poly_normalise(&poly_);
  }
  ~FlintPoly() { free_safely(fmpz_poly_clear, &poly_); }
  FlintPoly(const FlintPoly&) = delete;
  FlintPoly& operator=(const FlintPoly&) = delete;

  fmpz_poly_struct* get() { return &poly_; }
  [[nodiscard]] std::vector<Integer> coefficients() const { return copy_of(poly_.coeffs, poly_.length); }

 private:
  fmpz_poly_struct poly_{};
};

}  // namespace odds
