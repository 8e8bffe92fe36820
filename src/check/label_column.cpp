#include "check/label_column.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "check/figure.h"

namespace odds::check {
namespace {

struct Found {
  std::size_t column;
  std::size_t width;  ///< Of the lines that have it.
  bool after_index = false;
};

/// Whether the first column only numbers the rows from 0, under no heading, as pandas saves them.
bool starts_with_index(std::span<const Line> lines) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].cells[0] != (i == 0 ? "" : std::to_string(i - 1))) return false;
  }
  return true;
}

/// A heading such as `Ways, Roll`.
std::optional<Found> by_heading(const Cells& cells) {
  const auto names_outcomes = [](const std::string& cell) {
    constexpr std::array kNames{"roll", "result", "outcome", "total", "sum", "successes", "hits"};
    return std::ranges::find(kNames, in_small_letters(cell)) != kNames.end();
  };
  const auto heading =
      std::ranges::find_if(cells.lines, [](const Line& line) { return line.cells.size() > 1; });
  if (heading == cells.lines.end() || std::ranges::count_if(heading->cells, names_outcomes) != 1)
    return std::nullopt;
  const auto column =
      static_cast<std::size_t>(std::ranges::find_if(heading->cells, names_outcomes) - heading->cells.begin());
  const std::size_t width = heading->cells.size();
  const bool has_index = width > 2 && starts_with_index({heading, cells.lines.end()});
  const bool has_chances = std::any_of(heading + 1, cells.lines.end(), [&](const Line& line) {
    return line.cells.size() == width && is_chance(line.cells[column]);
  });
  if (has_chances || !(has_index || speaks_of_chances(heading->cells[0]))) return std::nullopt;
  return Found{column, width, has_index};
}

/// The rows start with chances, and only one column has a different label in each.
std::optional<Found> by_figures(const Cells& cells) {
  std::vector<const Line*> rows;
  std::size_t others = 0;
  for (const Line& line : cells.lines) {
    if (line.cells.size() > 1) is_chance(line.cells[0]) ? rows.push_back(&line) : void(++others);
  }
  if (rows.empty() || 2 * rows.size() < others) return std::nullopt;
  const std::size_t width = rows[0]->cells.size();
  if (std::ranges::any_of(rows, [&](const Line* row) { return row->cells.size() != width; }))
    return std::nullopt;
  std::vector<std::size_t> of_numbers;
  std::vector<std::size_t> of_words;
  for (std::size_t column = 1; column < width; ++column) {
    std::set<std::string> labels;
    for (const Line* row : rows) {
      if (!is_blank(row->cells[column]) && !is_chance(row->cells[column])) labels.insert(row->cells[column]);
    }
    const bool has_words =
        std::ranges::any_of(labels, [](const std::string& label) { return numbers_in(label).empty(); });
    if (labels.size() == rows.size()) (has_words ? of_words : of_numbers).push_back(column);
  }
  const std::vector<std::size_t>& columns = of_numbers.empty() ? of_words : of_numbers;
  return columns.size() == 1 ? std::optional(Found{columns[0], width}) : std::nullopt;
}

}  // namespace

void put_labels_first(Cells& cells) {
  std::optional<Found> found = by_heading(cells);
  if (!found) found = by_figures(cells);
  if (!found) return;
  cells.label_column = found->column;
  for (Line& line : cells.lines) {
    if (line.cells.size() != found->width) continue;
    const auto label = line.cells.begin() + static_cast<std::ptrdiff_t>(found->column);
    std::rotate(line.cells.begin(), label, label + 1);
    if (found->after_index) line.cells.erase(line.cells.begin() + 1);
    line.places.clear();
    while (line.cells.size() > 1 && line.cells.back().empty()) line.cells.pop_back();
  }
}

}  // namespace odds::check
