#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/outcome.h"

namespace odds::report {

enum class Format : std::uint8_t { text, json, csv, markdown, svg, latex, layout };

enum class Measure : std::uint8_t { exactly, at_least, at_most };

inline const char* name_of(Measure measure) {
  if (measure == Measure::exactly) return "exactly";
  return measure == Measure::at_least ? "at least" : "at most";
}

struct ChartStyle {
  std::optional<bool> lines;  ///< Or else bars. By default, whichever suits.
  Measure measure = Measure::exactly;
  bool logarithmic = false;
};

struct Style {
  Format format = Format::text;
  bool fractions = false;
  bool counts = false;        ///< Chances as "5 in 36".
  std::optional<int> digits;  ///< Decimal places of a percentage, or of any other number.
  std::optional<std::pair<Outcome, Outcome>> range;
  std::size_t columns = 0;  ///< Of the terminal; 0 for no limit.
  bool colour = false;
  ChartStyle chart;

  /// For people rather than programs: long tables are shortened.
  [[nodiscard]] bool for_reading() const { return format != Format::json && format != Format::csv; }
  [[nodiscard]] int places() const { return digits.value_or(for_reading() ? 4 : 10); }
};

}  // namespace odds::report
