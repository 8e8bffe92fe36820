// Numbers as text. Every digit is that of the true value, rounded half up unless the style truncates; where
// bounds leave a digit open, it is not printed.
#pragma once

#include <string>

#include "algebra/interval.h"
#include "report/model/style.h"

namespace odds::report {

/// Covers the error of a value and its rounding to a double, and is itself rounded up.
double error_bound(double error, double value);

/// A chance between `weight / total` and `(weight + slack) / total`.
struct Chance {
  Integer weight;
  Integer total = 1;
  Integer slack;

  /// At least `least`, and at most `missing_mass` more.
  static Chance of(const Fraction& least, const Fraction& missing_mass);
  /// The middle of the interval if that is narrow relative to the chance, and otherwise its lower end.
  [[nodiscard]] double to_double() const;
  [[nodiscard]] Interval to_interval() const;
};

/// For a cell of a table. With `common_total`, a count is over the total as it is, not in lowest terms.
std::string chance_text(const Chance& chance, const Style& style, bool common_total = false);
/// As a percentage. One that is too small for the style's places keeps three digits, as in `2.31e-7%`.
std::string small_chance_text(const Chance& chance, const Style& style);

/// For a cell of a table. A whole number has no decimals.
std::string number_text(const Interval& number, const Style& style);
/// `chance_text` or `number_text`.
std::string figure_text(const Interval& value, bool is_chance, const Style& style);
/// Always in decimals, as a standard deviation must be.
std::string decimal_text(const Interval& number, const Style& style);

/// For a value on a line of its own: a tiny one keeps its digits, and a short fraction is given too.
std::string value_text(const Interval& value, bool is_chance, const Style& style);

/// To this many decimal places, or as many as are known.
std::string fixed_text(const Interval& number, std::int64_t places);
/// Such as `1e-15`: a power of ten that the error does not exceed.
std::string bound_text(const Fraction& error);

}  // namespace odds::report
