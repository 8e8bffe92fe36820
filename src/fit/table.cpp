// A printed table as a target. Its cells, rows, columns and headings are found as for a check. But there is
// no roll to try each reading against, so a column is read in the first way that could be true of any roll.
#include <fmt/core.h>

#include <algorithm>

#include "check/claims/columns.h"
#include "check/notation/figure.h"
#include "check/notation/words.h"
#include "fit/target.h"

namespace odds::fit {
namespace {

using check::Cell;
using check::MistakeAtLine;
using check::Sense;
using check::Table;

constexpr std::ptrdiff_t kMostColumnsOfOneRoll = 8;

/// The cells of one column of figures, each with its row's outcomes.
struct Column {
  std::string name;
  check::Heading heading;
  std::vector<std::pair<Range, const Cell*>> cells;
};

Column column_of(const Table& table, std::size_t labels, std::size_t figures, const check::Context& context) {
  // A roll's name says whose the figures are, and not what they are.
  std::vector<std::string_view> words = check::words_of(context.glossary.meaning_of(table, figures));
  std::erase_if(words, check::names_dice);
  Column column{.name = table.name_of(figures), .heading = check::heading_in(check::joined(words))};
  // A difficulty is there to be reached, even if the chances happen to add up to 100%.
  if (column.heading.senses.empty() && check::heading_in(table.name_of(labels)).of_targets)
    column.heading.is_cumulative = true;
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    const Cell& cell = table.at(r, figures);
    const check::Label label = context.label_of(table.at(r, labels));
    if (cell.content == check::Content::blank || label.statistic || label.is_total) continue;
    if (label.ranges.size() != 1)
      throw MistakeAtLine(cell.line,
                          fmt::format("`{}` is not one outcome or one range", table.at(r, labels).text),
                          "write it like `7`, `7-9` or `10+`");
    if (check::figures_in(cell.text).empty())
      throw MistakeAtLine(cell.line, fmt::format("`{}` is not a figure", cell.text),
                          "write it like `2.78%` or `1/36`");
    column.cells.emplace_back(label.ranges[0], &cell);
  }
  return column;
}

std::optional<Target> read_as(const Column& column, Sense sense, const Fraction& total, bool is_whole) {
  std::vector<Stated> rows;
  for (const auto& [range, cell] : column.cells) {
    std::optional<Stated> row = stated_in(cell->text, total, total > 100);
    if (!row) return std::nullopt;
    row->bin.range = range;
    rows.push_back(std::move(*row));
  }
  std::optional<Target> target = target_of_rows(std::move(rows), sense, is_whole);
  if (target)
    target->readings = {fmt::format("{}: the chance of {} each outcome", column.name, name_of(sense))};
  return target;
}

/// The sum of the figures, if they are all counts.
std::optional<Fraction> count_total(const Column& column) {
  Fraction total;
  for (const auto& entry : column.cells) {
    const check::Figure figure = check::figures_in(entry.second->text)[0];
    if (!figure.is_whole() && (figure.per != 0 || !figure.first.may_group)) return std::nullopt;
    total += figure.first.digits;
  }
  return total.sign() > 0 ? std::optional(total) : std::nullopt;
}

/// A table of targets, such as `7+` and `8+`, is not meant to have rows that are apart.
void require_apart(Column column) {
  if (std::ranges::all_of(column.cells, [](const auto& entry) { return entry.first.is_tail(); })) return;
  std::ranges::stable_sort(column.cells, {}, [](const auto& entry) { return entry.first; });
  const auto before = std::ranges::adjacent_find(
      column.cells, [](const auto& a, const auto& b) { return a.first.last >= b.first.first; });
  if (before == column.cells.end()) return;
  throw MistakeAtLine(before[1].second->line,
                      fmt::format("the rows for {} and for {} overlap", to_text(before->first, {}),
                                  to_text(before[1].first, {})),
                      "give each outcome one row");
}

Target target_of_column(const Column& column, std::size_t line) {
  const check::Heading& heading = column.heading;
  std::vector<Sense> senses = heading.senses;
  if (senses.empty() || senses.size() > 2) senses = {Sense::exactly, Sense::at_least, Sense::at_most};
  if (heading.is_cumulative) std::erase(senses, Sense::exactly);
  const std::vector<Fraction> totals =
      heading.out_of ? std::vector<Fraction>{*heading.out_of} : std::vector<Fraction>{1, 100};
  for (const Sense sense : heading.is_unclear ? std::vector<Sense>() : senses) {
    for (const Fraction& total : totals) {
      if (std::optional<Target> target = read_as(column, sense, total, true)) return *target;
    }
  }
  std::vector<Target> possible;
  const std::optional<Fraction> counted = heading.out_of ? std::nullopt : count_total(column);
  for (const Sense sense : heading.is_unclear ? std::vector<Sense>() : senses) {
    std::optional<Target> target =
        counted && sense == Sense::exactly ? read_as(column, sense, *counted, true) : std::nullopt;
    for (const Fraction& total : totals) target = target ? target : read_as(column, sense, total, false);
    if (target) possible.push_back(std::move(*target));
  }
  if (possible.size() == 1) return possible[0];
  require_apart(column);
  if (possible.empty() && !heading.is_unclear)
    throw MistakeAtLine(
        line, fmt::format("no roll could have the chances under `{}`", column.name),
        "chances of each outcome add up to at most 100%, and those of at least each never rise");
  check::ask(line, column.name,
             fmt::format("what do the figures under `{}` give the chance of?", column.name), "exactly",
             "or `at least`, `at most` or `ignore`");
}

/// Whether two columns could be of one roll: their chances of at most each outcome are close.
bool are_alike(const Target& a, const Target& b) {
  std::map<Outcome, double> at_most;
  double sum = 0;
  for (const Bin& bin : a.bins) at_most[bin.range.last] = sum += bin.chance.to_double();
  sum = 0;
  return !a.elsewhere.is_zero() || !b.elsewhere.is_zero() || std::ranges::all_of(b.bins, [&](const Bin& bin) {
    constexpr double kNearEnough = 0.02;
    sum += bin.chance.to_double();
    return !at_most.contains(bin.range.last) || std::abs(at_most[bin.range.last] - sum) <= kNearEnough;
  });
}

Target target_of_outcomes(const Table& given, const check::Context& context) {
  Table table = lies_sideways(given, context) ? transposed(given) : given;
  if (std::optional<Table> whole = unstacked(table, blocks_of(table, context))) table = std::move(*whole);
  std::optional<Target> first;
  for (const check::Block& block : blocks_of(table, context)) {
    const auto is_wanted = [&](std::size_t column) {
      return context.glossary.meaning_of(table, column) != "ignore";
    };
    if (const auto count = std::ranges::count_if(block.figures, is_wanted); count > kMostColumnsOfOneRoll) {
      throw MistakeAtLine(
          table.first_line(),
          fmt::format("this table has {} rows or columns of figures, and a fit has one target", count),
          "keep the outcomes and just one of them");
    }
    for (const std::size_t figures : block.figures) {
      if (!is_wanted(figures)) continue;
      const Column column = column_of(table, block.labels[0], figures, context);
      if (column.heading.holds_no_chances() || column.cells.empty()) continue;
      Target target = target_of_column(column, table.first_line());
      if (first && !are_alike(*first, target))
        check::ask(
            table.first_line(), column.name,
            fmt::format("`{}` is not of the same roll as the column before it, and a fit has one target",
                        column.name),
            "ignore", "or ignore the other");
      if (!first) first = std::move(target);
    }
  }
  if (!first)
    throw MistakeAtLine(table.first_line(), "this table has no column of chances",
                        "give each outcome its chance, as in `7  16.7%`");
  return *first;
}

bool has_outcomes(const Table& table, const check::Keys& keys) {
  const auto has_one = [&](const std::vector<Cell>& row) {
    return std::ranges::any_of(row,
                               [&](const Cell& cell) { return !cell.is_chance() && keys.is_label(cell); });
  };
  return has_one(table.header) || std::ranges::any_of(table.rows, has_one);
}

/// Its rows go back among the other lines.
void dissolve_table(check::Layout& layout) {
  for (const std::vector<Cell>& row : layout.tables[0].rows)
    layout.prose.push_back({.number = row[0].line, .cells = row});
  std::ranges::stable_sort(layout.prose, {}, &check::Line::number);
  layout.tables.clear();
}

/// Each line that has a name and then a chance.
Target target_of_named_rows(const std::vector<check::Line>& lines) {
  std::vector<Stated> rows;
  for (const check::Line& line : lines) {
    const auto figure = std::ranges::find_if(line.cells, &Cell::is_chance);
    if (figure == line.cells.end()) continue;
    std::optional<Stated> row = stated_in(figure->text, 1);
    if (!row) row = stated_in(figure->text, 100);
    if (!row || figure == line.cells.begin())
      throw MistakeAtLine(line.number, "this is not a name and its chance", "write it like `fail  25%`");
    for (auto cell = line.cells.begin(); cell != figure; ++cell)
      row->bin.label += (cell == line.cells.begin() ? "" : " ") + cell->text;
    std::erase(row->bin.label, '"');
    rows.push_back(std::move(*row));
  }
  if (rows.empty())
    throw MistakeAtLine(lines.empty() ? 1 : lines[0].number,
                        "no line here has an outcome followed by its chance",
                        "give a roll, a table, or wishes such as `fail 25%, partial 45%, success 30%`");
  return target_of_names(rows);
}

}  // namespace

Target target_of_table(std::string_view source, const std::vector<std::string>& headings) {
  check::Results no_rolls({}, {},
                          [](const std::string& /*heading*/) { return std::vector<query::Series>(); });
  const check::Glossary glossary(headings);
  check::Verdict unused;
  const check::Judge judge(unused, check::Sampling(0, 0));
  const check::Context context{.results = no_rolls, .glossary = glossary, .judge = judge, .verdict = unused};
  std::optional<Target> target;
  check::at_lines_of(source, [&] {
    // Here `fail` and `success` are names like any other, and not 0 and 1.
    const check::Keys keys{.is_label =
                               [&](const Cell& cell) {
                                 return check::has_digit(cell.text) && context.label_of(cell).is_outcome();
                               },
                           .is_name = [](const std::string& /*title*/) { return false; }};
    check::Layout layout = layout_of(check::lines_of(source), keys);
    if (layout.tables.size() > 1)
      throw MistakeAtLine(layout.tables[1].first_line(),
                          "a second table starts here, and a fit has one target", "keep one of them");
    if (!layout.tables.empty() && !has_outcomes(layout.tables[0], keys)) dissolve_table(layout);
    for (const check::Line& line : layout.tables.empty() ? std::vector<check::Line>() : layout.prose) {
      if (check::has_digit(line.cells[0].text) && line.cells.size() > 1 && line.cells[1].is_chance())
        throw MistakeAtLine(line.number, "this looks like a row, but has no outcome that can be read",
                            "write it like `7-9  41.7%`");
    }
    target = layout.tables.empty() ? target_of_named_rows(layout.prose)
                                   : target_of_outcomes(layout.tables[0], context);
  });
  glossary.require_all_used();
  return std::move(*target);
}

}  // namespace odds::fit
