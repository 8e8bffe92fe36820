// P(100d6! > 100d6!) by the textbook route: partial fractions from an extended gcd. Prints the fraction.
//
// The difference has the generating function N / (A·B), with N = (z + … + z^5)^200, A = (6 − z^6)^100 and
// B = (6·z^6 − 1)^100. If S·A + T·B = 1, the outcomes from 0 up are those of (N·T mod A) / A.
// clang-format off: FLINT 3 wants GMP first.
#include <gmp.h>
#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
// clang-format on

#include <initializer_list>

namespace {

constexpr ulong kDice = 100;

void set_power(fmpq_poly_t result, std::initializer_list<slong> coefficients, ulong exponent) {
  fmpq_poly_init(result);
  slong place = 0;
  for (const slong coefficient : coefficients) fmpq_poly_set_coeff_si(result, place++, coefficient);
  fmpq_poly_pow(result, result, exponent);
}

void ratio_at(fmpq_t result, const fmpq_poly_t top, const fmpq_poly_t bottom, fmpz z) {
  fmpq_t divisor;
  fmpq_init(divisor);
  fmpq_init(result);
  fmpq_poly_evaluate_fmpz(result, top, &z);
  fmpq_poly_evaluate_fmpz(divisor, bottom, &z);
  fmpq_div(result, result, divisor);
}

}  // namespace

int main() {
  fmpq_poly_t n, a, b, one, s, t;
  set_power(n, {0, 1, 1, 1, 1, 1}, 2 * kDice);
  set_power(a, {6, 0, 0, 0, 0, 0, -1}, kDice);
  set_power(b, {-1, 0, 0, 0, 0, 0, 6}, kDice);
  for (fmpq_poly_struct* unknown : {one, s, t}) fmpq_poly_init(unknown);
  fmpq_poly_xgcd(one, s, t, a, b);
  fmpq_poly_mul(t, t, n);
  fmpq_poly_rem(t, t, a);
  fmpq_t from_zero, zero;
  ratio_at(from_zero, t, a, 1);
  ratio_at(zero, t, a, 0);
  fmpq_sub(from_zero, from_zero, zero);
  fmpq_print(from_zero);
}
