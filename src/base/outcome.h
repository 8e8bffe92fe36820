// Outcomes are 64-bit integers, and arithmetic on them never wraps.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "base/failure.h"

namespace odds {

using Outcome = std::int64_t;

/// The range is symmetric, so negation is always safe.
inline constexpr Outcome kHighest = std::numeric_limits<Outcome>::max();
inline constexpr Outcome kLowest = -kHighest;

[[noreturn]] inline void overflow() {
  mistake("an outcome would overflow: outcomes must lie within ±9223372036854775807");
}

inline Outcome checked_add(Outcome a, Outcome b) {
  Outcome sum = 0;
  if (__builtin_add_overflow(a, b, &sum) || sum < kLowest) overflow();
  return sum;
}

inline Outcome checked_multiply(Outcome a, Outcome b) {
  Outcome product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product < kLowest) overflow();
  return product;
}

/// For thresholds and sizes, where anything past the range is as good as its end.
inline Outcome saturating_add(Outcome a, Outcome b) {
  Outcome sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) return a > 0 ? kHighest : kLowest;
  return std::max(sum, kLowest);
}

inline Outcome saturating_multiply(Outcome a, Outcome b) {
  Outcome product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return (a > 0) == (b > 0) ? kHighest : kLowest;
  return std::max(product, kLowest);
}

/// Rounds down. `b` is not zero.
inline Outcome floor_divide(Outcome a, Outcome b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

inline Outcome ceil_divide(Outcome a, Outcome b) {
  return -floor_divide(-a, b);
}

/// Takes the sign of `b`, which is not zero.
inline Outcome floor_remainder(Outcome a, Outcome b) {
  const Outcome rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/// For a count that is not negative and may not fit a size, which has 32 bits in WebAssembly. Such a count
/// becomes one that no list can reach.
inline std::size_t as_size(Outcome count) {
  constexpr std::uint64_t kMost = std::numeric_limits<std::size_t>::max() / 2;
  return static_cast<std::size_t>(std::min(static_cast<std::uint64_t>(count), kMost));
}

/// How many integers lie in `low..high`, for estimates.
inline double width(Outcome low, Outcome high) {
  if (high < low) return 0;
  return static_cast<double>(static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low)) + 1;
}

}  // namespace odds
