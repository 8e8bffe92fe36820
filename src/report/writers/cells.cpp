// The format `cells` is that sheet as JSON, for the web page to make a workbook of.
#include "report/writers/cells.h"

#include <algorithm>
#include <cstdlib>

#include "report/writers/format.h"
#include "report/writers/json_writer.h"
#include "source/text.h"

namespace odds::report {
namespace {

/// A spreadsheet rounds a longer number.
constexpr std::size_t kMostDigits = 15;

/// The exact value of a decimal that `is_figure`.
Fraction decimal_value(std::string_view text) {
  const std::size_t e = std::min(text.find('e'), text.size());
  std::string digits(text.substr(0, e));
  const std::size_t point = digits.find('.');
  std::int64_t exponent =
      point == std::string::npos ? 0 : static_cast<std::int64_t>(point + 1) - std::ssize(digits);
  if (e < text.size()) exponent += std::strtoll(std::string(text.substr(e + 1)).c_str(), nullptr, 10);
  std::erase_if(digits, std::not_fn(is_digit));
  return power(Fraction(10), exponent) * Integer::parse(digits) * (text.starts_with('-') ? -1 : 1);
}

SheetCell text_cell(const std::string& text, bool is_heading = false) {
  return {.text = printable(text), .is_heading = is_heading};
}

/// It is shown with the places that it was written with, up to the style's.
SheetCell figure_cell(const std::string& text, const Style& style) {
  if (!is_figure(text)) return text_cell(text);
  const bool is_percent = text.ends_with('%');
  const std::string_view number = std::string_view(text).substr(0, text.size() - (is_percent ? 1 : 0));
  if (const std::size_t bar = number.find('/'); bar != std::string_view::npos) {
    if (!is_plain_number(number.substr(0, bar)) || !is_plain_number(number.substr(bar + 1)))
      return text_cell(text);
    return {
        .number = (decimal_value(number.substr(0, bar)) / decimal_value(number.substr(bar + 1))).to_double(),
        .format = "0/" + std::string(number.substr(bar + 1))};
  }
  const bool is_whole = number.find_first_of(".e") == std::string_view::npos;
  const double value = (decimal_value(number) / (is_percent ? 100 : 1)).to_double();
  if ((is_whole && !is_plain_number(number)) || (!std::isnormal(value) && !decimal_value(number).is_zero()))
    return text_cell(text);
  auto places = static_cast<std::size_t>(std::min(style.digits.value_or(4), static_cast<int>(kMostDigits)));
  // A figure has fewer places than were asked for only if no more are known.
  if (style.digits) places = std::min(places, is_whole ? 0 : number.size() - number.find('.') - 1);
  const std::string decimals = places == 0 ? "0" : "0." + std::string(places, '0');
  return {.number = value,
          .format = is_percent                  ? decimals + "%"
                    : is_whole || !style.digits ? "General"
                                                : decimals};
}

Printed print_cells(Document& document, const Style& style) {
  JsonWriter json;
  json.open('[');
  for_each_row(document.page, style, [&](const std::vector<SheetCell>& row) {
    json.open('[');
    for (const SheetCell& cell : row) {
      json.open('{');
      cell.number ? json.key("value").value(*cell.number) : json.key("value").value(cell.text);
      json.key("format").value(cell.format);
      json.key("heading").boolean(cell.is_heading);
      json.close('}');
    }
    json.close(']');
  });
  json.close(']');
  return {.text = std::string(json.text())};
}

}  // namespace

bool is_plain_number(std::string_view text) {
  if (text == "-0") return false;
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::string_view whole = text.substr(0, text.find('.'));
  const std::string_view decimals = text.substr(std::min(whole.size() + 1, text.size()));
  return !whole.empty() && (whole[0] != '0' || whole.size() == 1) && std::ranges::all_of(whole, is_digit) &&
         std::ranges::all_of(decimals, is_digit) && whole.size() + decimals.size() <= kMostDigits &&
         (whole.size() == text.size() || (!decimals.empty() && decimals.back() != '0'));
}

bool is_figure(std::string_view cell) {
  if (cell.ends_with('%')) cell.remove_suffix(1);
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const std::size_t minus = cell.find('-');
  return !cell.empty() && is_digit(cell[0]) && std::ranges::all_of(cell, [](char c) {
    return is_digit(c) || c == '.' || c == '/' || c == 'e' || c == '-';
  }) && (minus == std::string_view::npos || cell[minus - 1] == 'e');
}

void for_each_row(const std::vector<Section>& page, const Style& style,
                  const std::function<void(const std::vector<SheetCell>&)>& take) {
  bool needs_gap = false;
  const auto start = [&] {
    if (std::exchange(needs_gap, false)) take({});
  };
  for (const Section& section : page) {
    for (const std::string& heading : section.headings) {
      start();
      // A lone table starts with its header, as programs expect.
      if (page.size() > 1 || !style.title.empty() || section.tables.empty()) take({text_cell(heading, true)});
    }
    for (const TextTable& table : section.tables) {
      start();
      if (!table.caption.empty()) take({text_cell(table.caption, true)});
      std::vector<SheetCell> cells;
      cells.reserve(table.header.size());
      for (const std::string& name : table.header) cells.push_back(text_cell(name, true));
      take(cells);
      for (const std::vector<std::string>& row : table.rows) {
        cells.clear();
        for (std::size_t c = 0; c < row.size(); ++c) {
          spend(2000);
          const bool is_key = c < table.key_columns;
          cells.push_back((is_key ? table.may_be_label(row[c]) : table.texts.contains(row[c]))
                              ? text_cell(row[c])
                              : figure_cell(row[c], is_key ? Style() : style));
        }
        take(cells);
      }
      needs_gap = true;
    }
    for (const std::string& note : section.caveats()) {
      start();
      take({text_cell(note)});
    }
    needs_gap = true;
  }
}

Format cells_format() {
  return {
      .name = "cells", .form = Form::page, .for_reading = false, .is_private = true, .print = print_cells};
}

}  // namespace odds::report
