#include "algebra/interval.h"

#include <algorithm>
#include <array>

#include "base/precision.h"

namespace odds {
namespace {

/// Bounds on the square root of a fraction that is not negative.
std::pair<Fraction, Fraction> root_bounds(const Fraction& square) {
  const int bits = Precision::bits();
  const Integer scaled = (square.numerator() * square.denominator()) << (std::int64_t{2} * bits);
  const Integer root = floor_sqrt(scaled);
  const Integer denominator = square.denominator() << bits;
  return {{root, denominator}, {root * root == scaled ? root : root + 1, denominator}};
}

}  // namespace

Interval operator+(const Interval& a, const Interval& b) {
  if (a.is_exact() && b.is_exact()) return Interval(a.low + b.low);
  return {a.low + b.low, a.high + b.high};
}

Interval operator-(const Interval& a) {
  return {-a.high, -a.low};
}

Interval operator*(const Interval& a, const Interval& b) {
  if (a.is_exact() && b.is_exact()) return Interval(a.low * b.low);
  const std::array corners{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
  return {std::ranges::min(corners), std::ranges::max(corners)};
}

Interval inverse(const Interval& a) {
  if (sign(a) == 0) throw Undecided();
  return {inverse(a.high), inverse(a.low)};
}

Interval power(const Interval& base, std::int64_t exponent) {
  if (exponent < 0) return power(inverse(base), -exponent);
  if (base.is_exact() || exponent == 0) return Interval(power(base.low, exponent));
  Interval result(power(base.low, exponent), power(base.high, exponent));
  if (result.low > result.high) std::swap(result.low, result.high);
  if (exponent % 2 == 0 && base.low.sign() != base.high.sign()) result.low = 0;
  return result;
}

Interval square_root(const Interval& a) {
  if (a.is_exact()) {
    auto [low, high] = root_bounds(a.low);
    if (low != high) note_truncation("a square root, such as a standard deviation, is irrational here");
    return {std::move(low), std::move(high)};
  }
  return {root_bounds(std::max(a.low, Fraction(0))).first, root_bounds(a.high).second};
}

int sign(const Interval& a) {
  if (a.low.sign() != a.high.sign()) throw Undecided();
  return a.low.sign();
}

Integer floor(const Interval& a) {
  Integer whole = a.low.floor();
  if (whole != a.high.floor()) throw Undecided();
  return whole;
}

}  // namespace odds
