// How results are printed. Nothing here changes what is computed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace odds::report {

enum class Measure : std::uint8_t { exactly, at_least, at_most };

inline const char* name_of(Measure measure) {
  if (measure == Measure::exactly) return "exactly";
  return measure == Measure::at_least ? "at least" : "at most";
}

/// What a picture is drawn for. On a screen, each colour follows the page's light or dark theme.
enum class Medium : std::uint8_t { colour, black_and_white, screen };

struct PictureSize {
  double width = 0;  ///< In CSS pixels, 96 to the inch.
  double height = 0;
  bool is_physical = false;  ///< It was given in a unit of length.
};

struct ChartStyle {
  std::optional<bool> lines;  ///< Or else bars. By default, whichever suits.
  Measure measure = Measure::exactly;
  bool logarithmic = false;
  Medium medium = Medium::colour;
  std::optional<PictureSize> size;
  std::string x_label;  ///< Empty for the chart's own. Each also heads that part of a table.
  std::string y_label;
};

inline std::string label_or(const std::string& label, const std::string& otherwise) {
  return label.empty() ? otherwise : label;
}

struct Style {
  bool for_reading = true;   ///< For people rather than programs: percentages, summaries and bars.
  bool interactive = false;  ///< For the web page, which shows charts beside the tables.
  bool fractions = false;
  bool counts = false;        ///< Chances as "5 in 36".
  std::optional<int> digits;  ///< Decimal places of a percentage, or of any other number.
  bool truncates = false;     ///< Figures are cut off, and not rounded.
  bool percents = false;      ///< Chances are percentages even for programs.
  std::string title;
  std::size_t columns = 0;  ///< Of the terminal; 0 for no limit.
  bool colour = false;
  char separator = ',';  ///< Of CSV.
  ChartStyle chart;

  [[nodiscard]] int places() const { return digits.value_or(for_reading ? 4 : 10); }
};

}  // namespace odds::report
