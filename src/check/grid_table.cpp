#include "check/grid_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/advice.h"
#include "check/truth.h"

namespace odds::check {
namespace {

std::size_t figures_in(const Line& line) {
  return static_cast<std::size_t>(
      std::count_if(line.cells.begin() + 1, line.cells.end(),
                    [](const std::string& cell) { return figure_in(cell).has_value(); }));
}

bool is_row(const Line& line) {
  return !numbers_in(line.cells[0]).empty() && figures_in(line) > 0;
}

/// The labels of the columns, if the line ends in this many different ones.
std::vector<std::string> labels_in(const Line& line, std::size_t width) {
  if (line.cells.size() < width) return {};
  std::vector<std::string> labels(line.cells.end() - static_cast<std::ptrdiff_t>(width), line.cells.end());
  std::set<std::vector<std::string>> different;
  for (const std::string& label : labels) {
    const std::optional<Figure> figure = figure_in(label);
    if (numbers_in(label).empty() ||
        (figure && (figure->percent || figure->kind == Figure::Kind::fraction)) ||
        !different.insert(numbers_in(label)).second)
      return {};
  }
  return labels;
}

/// With spaces, a heading's corner runs into its first label, as in `Dice 1`. Gives that label, if it is like
/// the next.
std::optional<std::string> label_in_corner(const Line& line) {
  const auto shape = [](std::string text) {
    std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
    return text;
  };
  const std::size_t space = line.cells[0].rfind(' ');
  const std::string last = line.cells[0].substr(space + 1);
  const bool alike = space != std::string::npos && line.cells.size() > 1 && shape(last) != last &&
                     shape(last) == shape(line.cells[1]);
  return alike ? std::optional(last) : std::nullopt;
}

/// The column that each of a short row's cells stands under, or nothing if they are not lined up.
std::vector<std::size_t> columns_under(const Line& heading, std::size_t width, const Line& row) {
  if (heading.places.size() < width || row.places.empty()) return {};
  const std::span labels = std::span(heading.places).last(width);
  std::vector<std::size_t> columns;
  for (const Span& place : std::span(row.places).subspan(1)) {
    const auto overlaps = [&](const Span& label) {
      return label.begin < place.end && place.begin < label.end;
    };
    const auto column = static_cast<std::size_t>(std::ranges::find_if(labels, overlaps) - labels.begin());
    if (std::ranges::count_if(labels, overlaps) != 1 || (!columns.empty() && column <= columns.back()))
      return {};
    columns.push_back(column);
  }
  return columns;
}

/// The value that each label stands for. Of several numbers, as in `3d6` and `4d6`, it is the one that
/// changes.
std::map<std::string, std::string> values_of(const std::set<std::string>& labels, const char* axis) {
  std::set<std::size_t> changing;
  const std::vector<std::string> first = numbers_in(*labels.begin());
  for (const std::string& label : labels) {
    const std::vector<std::string> numbers = numbers_in(label);
    for (std::size_t i = 0; i < std::max(numbers.size(), first.size()); ++i) {
      if (i >= numbers.size() || i >= first.size() || numbers[i] != first[i]) changing.insert(i);
    }
    if (changing.size() > 1 || numbers.size() != first.size()) {
      mistake(
          fmt::format("the {} `{}` and `{}` differ in more than one number, so their values are not clear",
                      axis, *labels.begin(), label),
          "give each one number");
    }
  }
  std::map<std::string, std::string> values;
  for (const std::string& label : labels)
    values[label] = numbers_in(label)[changing.empty() ? 0 : *changing.begin()];
  return values;
}

std::string span_of(const std::vector<std::string>& values) {
  return values.size() <= 8 ? fmt::format("{}", fmt::join(values, ", "))
                            : fmt::format("{}, {}, …, {}", values[0], values[1], values.back());
}

std::vector<std::string> distinct(const auto& cells, auto member) {
  std::vector<std::string> values;
  std::set<std::string> seen;
  for (const auto& cell : cells) {
    if (seen.insert(cell.*member).second) values.push_back(cell.*member);
  }
  return values;
}

/// The outcomes that each column is for: numbers, or a label that one of the rolls can give.
std::vector<Row> columns_named(const Line* heading, std::size_t width, bool by_spaces,
                               const std::vector<report::NamedRoll>& rolls) {
  const char* fix = "head each column with outcomes, as in `Miss` or `7-9`, or give a question for each";
  std::vector<std::string> names = heading == nullptr ? std::vector<std::string>() : heading->cells;
  if (by_spaces) {
    const std::string text = fmt::format("{}", fmt::join(names, " "));
    names.assign(1, "");
    for (const char c : text) c == ' ' ? void(names.emplace_back()) : names.back().push_back(c);
  }
  if (names.size() < width) mistake("this is a roll, but the table has no heading for each column", fix);
  std::vector<Row> columns;
  for (const std::string& name : std::span(names).last(width)) {
    const auto gives_it = [&](const report::NamedRoll& named) {
      return std::ranges::any_of(named.roll->labels,
                                 [&](const auto& label) { return names_label(name, label.first); });
    };
    const auto has_labels = [](const report::NamedRoll& named) { return !named.roll->labels.empty(); };
    const bool may_be_number =
        outcomes_in(name) || (outcomes_named(name) && std::ranges::none_of(rolls, has_labels));
    if (!may_be_number && std::ranges::none_of(rolls, gives_it))
      mistake_at(heading->span, fmt::format("the heading `{}` is no outcome of this roll", name), fix);
    columns.push_back({heading->number, name, outcomes_named(name), {}});
  }
  return columns;
}

}  // namespace

std::string name_the_axes() {
  return std::string("name the table's rows and columns") +
         for_caller(", as in `--rows n --columns s`", " with `rows` and `columns`");
}

GridTable::GridTable(const Cells& cells, std::string row_name, std::string column_name)
    : cells_(cells), row_name_(std::move(row_name)), column_name_(std::move(column_name)) {
  read();
  if (body_.empty()) {
    mistake_at(cells.lines.empty() ? Span() : cells.lines[0].span,
               column_name_.empty()
                   ? "no line here has a number followed by figures"
                   : "there is no line of numbered column labels with rows of figures under it",
               "each row starts with its label, as in `3 dice  65.70  26.01`");
  }
  std::set<std::string> rows;
  std::set<std::string> columns;
  for (const Cell& cell : body_) {
    rows.insert(cell.entry.row);
    columns.insert(cell.entry.column);
  }
  const std::map<std::string, std::string> row_values = values_of(rows, "rows");
  const std::map<std::string, std::string> column_values = values_of(columns, "columns");
  for (Cell& cell : body_) {
    cell.row = row_values.at(cell.entry.row);
    cell.column = column_values.at(cell.entry.column);
  }
}

void GridTable::read() {
  // Titles and headings have numbers too, but the rows outnumber them.
  std::map<std::size_t, std::size_t> widths;
  for (const Line& line : cells_.lines) widths[line.cells.size() - 1] += is_row(line) ? figures_in(line) : 0;
  if (widths.empty()) return;
  widest_ = std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; })->first;
  std::vector<std::string> labels;
  for (std::size_t i = 0; column_name_.empty() && i < widest_; ++i)
    labels.push_back(fmt::format("column {}", i + 2));
  for (const Line& line : cells_.lines) {
    // With spaces, the words of a heading's corner run into its first label.
    const bool has_corner = numbers_in(line.cells[0]).empty();
    const bool starts_with_word = !line.cells[0].empty() && line.cells[0].find_first_of("0123456789") > 1;
    const bool heads = !column_name_.empty() &&
                       (labels.empty() || has_corner ||
                        (cells_.by_spaces && starts_with_word && figures_in(line) < line.cells.size() - 1));
    std::size_t width =
        has_corner && !cells_.by_spaces ? line.cells.size() - 1 : line.cells.size() - (has_corner ? 1 : 0);
    if (!has_corner && width == widest_ + 1) width = widest_;
    const std::optional<std::string> first =
        cells_.by_spaces && starts_with_word && labels.empty() ? label_in_corner(line) : std::nullopt;
    if (first) width = line.cells.size();
    std::vector<std::string> found =
        heads && (width >= widest_ || !labels.empty()) ? labels_in(line, width) : std::vector<std::string>();
    const bool has_decimals = std::ranges::any_of(
        found, [](const std::string& label) { return label.find_first_of(".,") != std::string::npos; });
    if (has_decimals && labels.empty() && !skipped_.empty() && skipped_.back()->cells.size() >= widest_ &&
        is_row(line)) {
      mistake_at(skipped_.back()->span,
                 "this seems to be the heading, but its columns do not each have a number of their own",
                 "label every column, as in `Successes  1  2  3`");
    }
    const bool sums_up = has_decimals && !labels.empty() && !is_row(line);
    if (!found.empty() && !sums_up) {
      labels = std::move(found);
      if (first) labels[0] = *first;
      heading_ = &line;
    } else if (!labels.empty() && is_row(line) &&
               2 * figures_in(line) >=
                   static_cast<std::size_t>(std::ranges::count_if(line.cells, std::not_fn(is_blank)) - 1)) {
      add_row(line, labels);
    } else {
      skipped_.push_back(&line);
    }
  }
}

void GridTable::add_row(const Line& line, const std::vector<std::string>& labels) {
  const bool is_short = cells_.by_spaces && line.cells.size() <= labels.size();
  const std::vector<std::size_t> under = is_short && heading_ != nullptr
                                             ? columns_under(*heading_, labels.size(), line)
                                             : std::vector<std::size_t>();
  has_short_rows_ = has_short_rows_ || (is_short && under.empty());
  for (std::size_t i = 1; i < line.cells.size(); ++i) {
    if (is_blank(line.cells[i])) continue;
    if (i > labels.size())
      mistake_at(line.span,
                 fmt::format("this row has more cells than the table's {} columns", labels.size()));
    body_.push_back({{line.number, line.cells[0], labels[under.empty() ? i - 1 : under[i - 1]], line.cells[i],
                      figure_in(line.cells[i])},
                     "",
                     ""});
  }
}

std::vector<std::string> GridTable::variables() const {
  std::vector<std::string> all{fmt::format("{}={}", row_name_, fmt::join(distinct(body_, &Cell::row), ","))};
  if (!column_name_.empty())
    all.push_back(fmt::format("{}={}", column_name_, fmt::join(distinct(body_, &Cell::column), ",")));
  return all;
}

Verdict GridTable::start_verdict() const {
  Verdict verdict;
  verdict.readings.push_back(fmt::format("rows: {} = {}, split at {}", row_name_,
                                         span_of(distinct(body_, &Cell::row)), cells_.separator));
  if (!column_name_.empty())
    verdict.readings.push_back(
        fmt::format("columns: {} = {}", column_name_, span_of(distinct(body_, &Cell::column))));
  if (has_short_rows_)
    verdict.notes.emplace_back("Some rows are short. Their figures were taken to fill the first columns.");
  return verdict;
}

Verdict GridTable::check(const std::vector<report::Series>& all) const {
  const std::size_t wanted = column_name_.empty() ? widest_ : 1;
  if (all.size() != wanted) {
    mistake(fmt::format("the program has {} result{}, but this table needs {}", all.size(),
                        all.size() == 1 ? "" : "s", wanted),
            column_name_.empty()
                ? "give one for each column, or name the columns with " + option_name(Option::columns)
                : "give one question");
  }
  Verdict verdict = start_verdict();
  for (std::size_t s = 0; s < all.size(); ++s) {
    std::map<std::pair<std::string, std::string>, const Estimate*> answers;
    for (const report::Result& result : all[s].results) {
      std::pair<std::string, std::string> place;
      for (const report::Setting& setting : result.settings) {
        if (setting.name == row_name_ || setting.name == column_name_)
          (setting.name == row_name_ ? place.first : place.second) = setting.text;
      }
      const auto* value = std::get_if<Estimate>(&result.content);
      if (value == nullptr)
        mistake("a cell of a grid holds one number, but this is a roll",
                "ask a question, as in `P(n d6 >= s)` or `mean(n d6)`");
      if (!answers.emplace(place, value).second)
        mistake("a name that is not in the table has several values", "give it one");
    }
    const bool uses_rows = !answers.begin()->first.first.empty();
    std::vector<Entry> entries;
    std::vector<const Estimate*> truths;
    for (const Cell& cell : body_) {
      if (column_name_.empty() && cell.column != std::to_string(s + 2)) continue;
      entries.push_back(cell.entry);
      truths.push_back(answers.at({uses_rows ? cell.row : "", column_name_.empty() ? "" : cell.column}));
    }
    const auto truth = [&](std::size_t i) { return *truths[i]; };
    std::vector<Meaning> meanings{{all[s].name, 1, truth}};
    if (all[s].is_chance) meanings.push_back({all[s].name + ", in percent", 100, truth});
    verdict.judge(std::move(entries), meanings,
                  column_name_.empty() ? fmt::format("column {}", s + 2) : "cells");
  }
  for (const Line* line : skipped_) verdict.skip(*line);
  return verdict;
}

Verdict GridTable::check(const std::vector<report::NamedRoll>& rolls) const {
  const std::vector<std::string> values = distinct(body_, &Cell::row);
  if (rolls.size() != values.size())
    mistake("a name that is not in the table has several values", "give it one");
  const Line* heading = nullptr;
  for (const Line* line : skipped_) heading = line->number < body_[0].entry.line ? line : heading;
  const std::vector<Row> columns = columns_named(heading, widest_, cells_.by_spaces, rolls);
  std::map<std::string, Truth> truths;
  for (std::size_t i = 0; i < rolls.size(); ++i) truths.try_emplace(values[i], *rolls[i].roll, columns);
  const auto column_of = [&](const Cell& cell) -> const Row& { return columns[std::stoul(cell.column) - 2]; };
  std::vector<Entry> entries;
  for (const Cell& cell : body_) entries.emplace_back(cell.entry).column = column_of(cell).name;
  const auto truth = [&](std::size_t i) {
    return truths.at(body_[i].row).of(column_of(body_[i]), Relation::exactly);
  };
  Verdict verdict = start_verdict();
  const std::string words = "the chance of the outcomes that head the column";
  verdict.judge(std::move(entries), {{words, 1, truth}, {words + ", in percent", 100, truth}}, "cells");
  for (const Line* line : skipped_) {
    if (line != heading) verdict.skip(*line);
  }
  return verdict;
}

}  // namespace odds::check
