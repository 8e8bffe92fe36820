#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace odds {

/// An integer of any size. It has the layout of FLINT's `fmpz`, so a vector of them is a FLINT vector.
class Integer {
 public:
  Integer() = default;
  Integer(std::int64_t value);  // NOLINT(google-explicit-constructor): an integer is an Integer
  Integer(const Integer& other);
  Integer(Integer&& other) noexcept : word_(std::exchange(other.word_, 0)) {}
  Integer& operator=(const Integer& other);
  Integer& operator=(Integer&& other) noexcept {
    std::swap(word_, other.word_);
    return *this;
  }
  ~Integer() {
    if (word_ != 0) release();
  }

  /// `digits` holds decimal digits only.
  static Integer parse(const std::string& digits);

  [[nodiscard]] bool is_zero() const { return word_ == 0; }
  [[nodiscard]] bool is_one() const { return word_ == 1; }
  [[nodiscard]] int sign() const;
  [[nodiscard]] std::int64_t bits() const;
  /// Nothing when the value lies outside the range of an outcome.
  [[nodiscard]] std::optional<std::int64_t> to_int64() const;
  [[nodiscard]] std::string to_string() const;

  Integer& operator+=(const Integer& other);
  Integer& operator-=(const Integer& other);
  Integer& operator*=(const Integer& other);
  /// `*this += a * b` without a temporary.
  void add_product(const Integer& a, const Integer& b);
  /// `divisor` divides this value.
  void divide_exactly(const Integer& divisor);

  friend bool operator==(const Integer& a, const Integer& b);
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b);

 private:
  void release();

  std::intptr_t word_ = 0;
};

Integer operator+(const Integer& a, const Integer& b);
Integer operator-(const Integer& a, const Integer& b);
Integer operator*(const Integer& a, const Integer& b);
Integer operator-(const Integer& a);
Integer operator<<(const Integer& a, std::int64_t bits);
Integer operator>>(const Integer& a, std::int64_t bits);

Integer abs(const Integer& a);
Integer exact_quotient(const Integer& a, const Integer& b);
Integer floor_quotient(const Integer& a, const Integer& b);
Integer gcd(const Integer& a, const Integer& b);
Integer lcm(const Integer& a, const Integer& b);
/// `exponent` is not negative. Refused when the result would not fit in the budget.
Integer power(const Integer& base, std::int64_t exponent);
Integer binomial(std::int64_t n, std::int64_t k);
/// C(n, 0) up to C(n, last).
std::vector<Integer> binomials(std::int64_t n, std::int64_t last);
Integer floor_sqrt(const Integer& a);

/// The double nearest to `top / bottom`, where `bottom` is positive.
double nearest_double(const Integer& top, const Integer& bottom);
/// About the base-2 logarithm of the magnitude, and 0 for 0. For estimates.
double log2_size(const Integer& a);
/// About the work of multiplying numbers with these many bits.
double multiply_work(double bits_a, double bits_b);

}  // namespace odds
