// One printed number or label.
#pragma once

#include <optional>
#include <string>

#include "base/outcome.h"
#include "dist/estimate.h"

namespace odds::check {

struct Figure {
  enum class Kind : std::uint8_t {
    decimal,
    fraction,  ///< Such as `5/36` or `5 in 36`.
    one_in,    ///< Such as `1 in 7.2`; `digits` and `places` are of the second number.
    below,     ///< Such as `<0.01%`.
    above,
  };

  Kind kind = Kind::decimal;
  Integer digits;  ///< The value is digits / 10^places; for a fraction, digits / bottom.
  std::int64_t places = 0;
  Integer bottom = 1;
  bool percent = false;
  char mark = 0;           ///< The decimal mark, if it has one.
  bool may_group = false;  ///< Like `1,296`, its mark might separate thousands.

  [[nodiscard]] Fraction value() const;
  [[nodiscard]] bool is_whole() const { return kind == Kind::decimal && !percent && places == 0; }

  /// Whether it is the rounded or the cut-off value of some number within these bounds.
  [[nodiscard]] bool shows(const Estimate& truth) const;
  /// Whether it is the truth as a program prints a double in full, which may differ in the last places.
  [[nodiscard]] bool is_nearest_double(const Estimate& truth) const;
  /// The truth, written the way that this is.
  [[nodiscard]] std::string corrected(const Estimate& truth) const;
};

/// The first, if the cell has two.
std::optional<Figure> figure_in(std::string_view text);

/// Of a cell such as `1/4 (25%)` or `1/4 = 25%`.
std::optional<Figure> second_figure_in(std::string_view text);

/// Whether a cell has a figure that could not be an outcome, such as `2.8%`.
bool is_chance(std::string_view text);

/// Whether a heading has a word such as `odds` or `ways`.
bool speaks_of_chances(std::string_view heading);

/// Whether a cell stands for nothing: it is empty, or a dash.
bool is_blank(std::string_view text);

/// The outcomes that a row of a roll's table is for, such as `7`, `41+`, `-1 or less` or `10 to 19`.
std::optional<std::pair<Outcome, Outcome>> outcomes_in(std::string_view text);

/// The numbers in a label such as `3 dice`, `D6` or `n=-2`, as they would be typed.
std::vector<std::string> numbers_in(std::string_view text);

std::string in_small_letters(std::string_view text);

/// The words are in small letters, and the text may be in any.
bool mentions(std::string_view text, std::initializer_list<std::string_view> words);

}  // namespace odds::check
