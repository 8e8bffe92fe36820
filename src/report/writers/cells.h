// A page as the cells of a spreadsheet, where figures are numbers and everything else is text.
#pragma once

#include <functional>

#include "report/writers/page.h"

namespace odds::report {

struct SheetCell {
  std::string text;
  std::optional<double> number;
  std::string format;  ///< For a number, as Excel writes it, such as `0.00%`.
  bool is_heading = false;
};

/// The tables come one under another.
void for_each_row(const std::vector<Section>& page, const Style& style,
                  const std::function<void(const std::vector<SheetCell>&)>& take);

/// True for a number that a spreadsheet shows just as it is written, such as `-12` or `1.5`.
bool is_plain_number(std::string_view text);
/// True for a number or a fraction as this library writes one, such as `-0.25`, `1e-7`, `5%` or `1/6`.
bool is_figure(std::string_view cell);

}  // namespace odds::report
