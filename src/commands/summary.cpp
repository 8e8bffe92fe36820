#include "commands/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/advice.h"
#include "report/writers/json.h"

namespace odds {
namespace {

/// Each text is a list of plain numbers.
std::vector<report::Setting> numbers_given(Option option, const std::vector<std::string>& texts,
                                           const char* example) {
  std::vector<report::Setting> all;
  for (const std::string& text : texts) {
    try {
      const query::Variable list = query::parse_variables({"x=" + text})[0];
      std::ranges::copy(list.settings, std::back_inserter(all));
      if (list.definitions.empty() &&
          std::ranges::all_of(all, [](const report::Setting& it) { return it.number.has_value(); }))
        continue;
    } catch (const Failure& failure) {
      if (failure.kind != Failure::Kind::mistake) throw;
    }
    mistake(option_with(option, text) + " is not a list of numbers",
            fmt::format("write it like `{}`", example));
  }
  return all;
}

}  // namespace

SummaryTable::SummaryTable(const Job& job) : job_(job) {
  using Kind = Column::Kind;
  const oddsmith::Summary& wanted = job.options().summary.value();
  if (job.form() == report::Form::charts || job.options().range)
    mistake(option_name(Option::summary) +
            " gives a table of figures, so it has no chart and no range of outcomes");
  std::map<Fraction, std::string> levels{{Fraction(1, 2), "median"}};
  for (const report::Setting& level : numbers_given(
           Option::quantiles,
           wanted.quantiles.empty() ? std::vector<std::string>{"10%,90%"} : wanted.quantiles, "25%,75%")) {
    if (level.number <= Fraction() || level.number >= Fraction(1))
      mistake(fmt::format("in {}, {} is not between 0% and 100%", option_name(Option::quantiles), level.text),
              "write it like `25%,75%`");
    levels.emplace(level.number.value(), level.text);
  }
  columns_ = {{.name = "mean", .kind = Kind::mean},
              {.name = "sd", .kind = Kind::sd},
              {.name = "lowest", .kind = Kind::lowest}};
  for (const auto& [level, name] : levels)
    columns_.push_back({.name = name, .kind = Kind::quantile, .number = level});
  columns_.push_back({.name = "highest", .kind = Kind::highest});
  for (const report::Setting& least : numbers_given(Option::at_least, wanted.at_least, "10,15"))
    columns_.push_back({.name = least.text + "+", .kind = Kind::at_least, .number = least.number.value()});
  if (wanted.sort.empty() || wanted.sort == "name" ||
      std::ranges::count(columns_, wanted.sort, &Column::name) > 0)
    return;
  std::vector<std::string> names{"name"};
  for (const Column& column : columns_) names.push_back(column.name);
  mistake(fmt::format("{} names no column `{}`", option_name(Option::sort), wanted.sort),
          fmt::format("choose one of {}", fmt::join(names, ", ")));
}

std::optional<Interval> SummaryTable::figure_of(const query::Distribution& roll, const Column& column) {
  const report::Summary& facts = roll.summary.value();
  const auto value_of = [&](std::optional<Outcome> code) {
    return code ? std::optional(roll.scale.value(*code)) : std::nullopt;
  };
  switch (column.kind) {
    case Column::Kind::mean:
      return facts.mean;
    case Column::Kind::sd:
      return facts.sd;
    case Column::Kind::lowest:
      return value_of(facts.lowest);
    case Column::Kind::highest:
      return value_of(facts.highest);
    case Column::Kind::quantile:
      return value_of(column.name == "median" ? facts.median : roll.quantile_at(column.number));
    case Column::Kind::at_least:
      break;
  }
  return roll.chance_of_at_least(column.number);
}

bool SummaryTable::add(const query::Series& series) {
  const auto is_roll = [&](const query::Result& result) {
    return result.certain.empty() && (!std::holds_alternative<Interval>(result.content) ||
                                      (series.may_roll && is_certain_outcome(result)));
  };
  if (!std::ranges::all_of(series.results, is_roll)) return false;
  report::add_new(notes_, series.notes);
  report::add_new(asides_, series.asides);
  for (const query::Result& result : series.results) {
    const std::optional<query::Distribution> certain = as_certain_roll(result, job_.request());
    const query::Distribution* roll = certain ? &*certain : std::get_if<query::Distribution>(&result.content);
    if (roll == nullptr || !roll->summary) {
      mistake(
          fmt::format("`{}` does not give plain numbers, so it has no summary", full_name(series, result)),
          "read one field of a record, or give each label a number with `match` or `rank`");
    }
    Row& row = rows_.emplace_back(Row{.name = series.name, .settings = result.settings});
    for (const Column& column : columns_) row.cells.push_back(figure_of(*roll, column));
    std::vector<std::string> its;
    add_notes_on(its, result.accuracy);
    for (const std::string& note : its) notes_.push_back(full_name(series, result) + ": " + note);
  }
  return true;
}

void SummaryTable::finish(std::span<const std::string>& names) {
  if (rows_.empty()) mistake(option_name(Option::summary) + " is for rolls, and there are none here");
  const bool is_one_roll =
      std::ranges::count(rows_, rows_[0].name, &Row::name) == std::ssize(rows_) && !rows_[0].settings.empty();
  for (Row& row : rows_) {
    row.name = is_one_roll ? report::settings_text(row.settings) : report::full_name(row.name, row.settings);
    if (names.empty()) continue;
    row.name = names.front();
    names = names.subspan(1);
  }
  const std::string& sort = job_.options().summary->sort;
  if (sort == "name") std::ranges::stable_sort(rows_, {}, &Row::name);
  const auto column = std::ranges::find(columns_, sort, &Column::name);
  if (column == columns_.end()) return;
  // A roll with no highest outcome has the highest of all.
  std::ranges::stable_sort(rows_, std::greater(), [&](const Row& row) {
    const std::optional<Interval>& cell = row.cells[column - columns_.begin()];
    return std::pair(cell.has_value() != (column->kind == Column::Kind::highest),
                     cell ? cell->middle() : Fraction());
  });
}

report::Section SummaryTable::section() const {
  const report::Style& style = job_.style();
  report::TextTable table{.header = {"roll"}};
  for (const Column& column : columns_) table.header.push_back(column.name);
  for (const Row& row : rows_) {
    std::vector<std::string>& cells = table.rows.emplace_back(1, row.name);
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      const Column::Kind kind = columns_[c].kind;
      const std::optional<Interval>& cell = row.cells[c];
      cells.push_back(!cell ? ""
                      : kind == Column::Kind::sd
                          ? report::decimal_text(*cell, style)
                          : report::figure_text(*cell, kind == Column::Kind::at_least, style));
    }
  }
  return {.tables = {std::move(table)}, .notes = notes_, .asides = asides_};
}

std::string SummaryTable::json() const {
  report::JsonWriter json;
  json.open('[');
  for (const Row& row : rows_) {
    json.open('{');
    json.key("name").value(row.name);
    if (!row.settings.empty()) add_settings(json, row.settings);
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      json.any_key(columns_[c].name);
      const std::optional<Interval>& cell = row.cells[c];
      if (!cell) json.null();
      if (!cell) continue;
      json.open('{');
      add_value(json, *cell, job_.style());
      json.close('}');
    }
    json.close('}');
  }
  json.close(']');
  return ", \"summary\": " + std::string(json.text());
}

}  // namespace odds
