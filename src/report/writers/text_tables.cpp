#include "report/writers/text_tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/advice.h"

namespace odds::report {
namespace {

using Facts = std::vector<std::pair<std::string, std::string>>;

/// A fact that is not known is empty.
Facts facts_of(const NamedRoll& roll, const Style& style) {
  const Summary summary = roll.summary.value_or(Summary{});
  Facts facts{{"mean", summary.mean ? number_text(*summary.mean, style) : ""}};
  if (style.fractions)
    facts.emplace_back("variance", summary.variance ? number_text(*summary.variance, style) : "");
  facts.emplace_back("sd", summary.sd ? decimal_text(*summary.sd, style) : "");
  for (const auto& [name, outcome] :
       {std::pair("median", summary.median), {"lowest", summary.lowest}, {"highest", summary.highest}}) {
    facts.emplace_back(name, outcome ? outcome_text(*outcome, summary.scale, style) : "");
  }
  return facts;
}

std::string summary_line(const NamedRoll& roll, const Style& style) {
  std::string line;
  for (const auto& [name, text] : facts_of(roll, style)) {
    if (!text.empty()) line += fmt::format("{}{} {}", line.empty() ? "" : ", ", name, text);
  }
  return line;
}

TextTable start_table(const Rows& table, std::string caption, bool conditions, const Style& style) {
  TextTable text_table{.caption = std::move(caption),
                       .header = {label_or(style.chart.x_label, style.for_reading ? "roll" : "outcome")}};
  text_table.labels.emplace();
  for (const Row& row : table.rows) {
    if (row.kind == Cell::Kind::label) text_table.labels->insert(row.label);
    const bool yes_or_no = conditions && style.for_reading && row.kind == Cell::Kind::number;
    text_table.rows.push_back({row_text(row, table.scale, style)});
    if (yes_or_no) text_table.rows.back()[0] += row.first == 0 ? " (no)" : " (yes)";
  }
  return text_table;
}

void add_column(TextTable& text_table, std::string name, const Rows& table, const Column& column,
                Measure measure, const Style& style) {
  if (measure != Measure::exactly && column.at_least.empty()) return;
  text_table.header.push_back(std::move(name));
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    // A tail has no far end, so nothing is "at least" the lower one, or "at most" the upper.
    const Cell::Kind kind = table.rows[r].kind;
    const bool blank = measure != Measure::exactly &&
                       (kind == Cell::Kind::label ||
                        kind == (measure == Measure::at_least ? Cell::Kind::at_most : Cell::Kind::at_least));
    text_table.rows[r].push_back(blank ? "" : chance_text(column.chance(r, measure), style, column.finite));
  }
}

void note_grouping(Section& section, const Rows& table) {
  if (table.group_size == 1) return;
  section.notes.push_back(
      fmt::format("Each row groups {} outcomes, and \"at least\" is for its first. {} lists each one.",
                  table.scale.is_whole() ? std::to_string(table.group_size) : "a range of",
                  for_caller("--range A..B or --format csv", "CSV")));
}

TextTable roll_table(Section& section, const Rolls& roll, std::string caption, const Style& style) {
  const NamedRoll& named = roll.each[0];
  const Rows& table = roll.table;
  const Column& column = table.columns[0];
  TextTable text_table = start_table(table, std::move(caption), named.is_condition, style);
  add_column(text_table, "exactly", table, column, Measure::exactly, style);
  if (!named.is_condition || !style.for_reading)
    add_column(text_table, "at least", table, column, Measure::at_least, style);
  if (!style.for_reading || (style.interactive && !named.is_condition))
    add_column(text_table, "at most", table, column, Measure::at_most, style);
  for (std::size_t r = 0; style.for_reading && r < table.rows.size(); ++r) {
    text_table.bars.push_back(table.rows[r].is_tail() ? 0 : nearest_double(column.exactly[r], column.total));
  }
  note_grouping(section, table);
  return text_table;
}

TextTable joint_rows(const JointTable& joint, const Style& style) {
  TextTable text_table{.key_columns = joint.fields.size()};
  for (const JointTable::Field& field : joint.fields) text_table.header.push_back(field.name);
  text_table.header.emplace_back("exactly");
  text_table.labels.emplace();
  for (const JointTable::Field& field : joint.fields)
    text_table.labels->insert(field.labels.begin(), field.labels.end());
  const auto add = [&](std::vector<std::string> cells, const Fraction& chance) {
    cells.push_back(chance_text(Chance::of(chance, joint.missing_mass), style));
    text_table.rows.push_back(std::move(cells));
    text_table.bars.push_back(chance.to_double());
  };
  for (const auto& [cells, chance] : joint.rows) {
    if (!joint.least_listed.is_zero() && chance < joint.least_listed) continue;
    std::vector<std::string> texts;
    texts.reserve(cells.size());
    for (std::size_t f = 0; f < cells.size(); ++f)
      texts.push_back(cell_text(cells[f], joint.fields[f], style));
    add(std::move(texts), chance);
  }
  if (!joint.unlisted.is_zero()) add(std::vector<std::string>(joint.fields.size(), "other"), joint.unlisted);
  return text_table;
}

/// `skipped` rows at the top of the table are not shown.
TextTable::Owner owner_of(std::size_t series, const Column& column, std::size_t skipped) {
  constexpr int kRare = 20;
  const auto row_of = [&](auto found) {
    return std::max(static_cast<std::size_t>(found - column.exactly.begin()), skipped) - skipped;
  };
  if (column.exactly.empty()) return {.series = series};
  const Integer rare = floor_quotient(std::ranges::max(column.exactly), Integer(kRare));
  const auto may_come = [&](const Integer& weight) { return !weight.is_zero() || !column.slack.is_zero(); };
  return {.series = series,
          .first = row_of(std::ranges::find_if(column.exactly, may_come)),
          .likely =
              row_of(std::ranges::find_if(column.exactly, [&](const Integer& each) { return each > rare; })),
          .end = row_of(std::find_if(column.exactly.rbegin(), column.exactly.rend(), may_come).base())};
}

/// Each roll's chance of exactly, at least or at most each outcome.
TextTable measure_table(const std::vector<NamedRoll>& rolls, const Rows& table, Measure measure,
                        const Style& style) {
  TextTable text_table =
      start_table(table, name_of(measure), std::ranges::all_of(rolls, &NamedRoll::is_condition), style);
  // A cumulative table has no figure for one tail, so that row goes.
  const bool has_rows = !table.rows.empty();
  const bool drops_first =
      measure == Measure::at_least && has_rows && table.rows[0].kind == Cell::Kind::at_most;
  const bool drops_last =
      measure == Measure::at_most && has_rows && table.rows.back().kind == Cell::Kind::at_least;
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    add_column(text_table, rolls[i].name, table, table.columns[i], measure, style);
    if (style.interactive && text_table.header.size() > text_table.column_owners.size() + 1)
      text_table.column_owners.push_back(owner_of(i, table.columns[i], drops_first ? 1 : 0));
  }
  if (drops_first) text_table.rows.erase(text_table.rows.begin());
  if (drops_last) text_table.rows.pop_back();
  return text_table;
}

/// For programs, every measure is in one table.
TextTable wide_table(const std::vector<NamedRoll>& rolls, const Rows& table, const Style& style) {
  TextTable text_table = start_table(table, "", false, style);
  for (const Measure measure : {Measure::exactly, Measure::at_least, Measure::at_most}) {
    if (measure == Measure::at_most && style.chart.measure != measure) continue;
    for (std::size_t i = 0; i < rolls.size(); ++i) {
      add_column(text_table, fmt::format("{} {}", rolls[i].name, name_of(measure)), table, table.columns[i],
                 measure, style);
    }
  }
  return text_table;
}

void add_side_by_side(Section& section, const std::vector<NamedRoll>& rolls, const Rows& table,
                      const Style& style) {
  note_grouping(section, table);
  if (!style.for_reading) return section.tables.push_back(wide_table(rolls, table, style));
  TextTable summaries{.header = {""}};
  for (const auto& fact : facts_of(rolls[0], style)) summaries.header.push_back(fact.first);
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    if (!rolls[i].summary || rolls[i].is_condition) continue;
    summaries.rows.push_back({rolls[i].name});
    summaries.row_owners.push_back({i});
    for (const auto& fact : facts_of(rolls[i], style)) summaries.rows.back().push_back(fact.second);
  }
  if (!summaries.rows.empty()) section.tables.push_back(std::move(summaries));
  section.tables.push_back(measure_table(rolls, table, Measure::exactly, style));
  if (std::ranges::all_of(rolls, &NamedRoll::is_condition)) return;
  TextTable cumulative = measure_table(
      rolls, table, style.chart.measure == Measure::at_most ? Measure::at_most : Measure::at_least, style);
  if (cumulative.header.size() > 1) section.tables.push_back(std::move(cumulative));
}

void add_comparisons(Section& section, const std::vector<Comparison>& comparisons, const Style& style) {
  TextTable text_table{
      .caption = "head to head", .header = {"roll", "against", "beats", "ties", "loses"}, .key_columns = 2};
  for (const auto& [first, second, chances, series] : comparisons) {
    if (!chances) {
      section.notes.push_back(fmt::format(
          "Comparing {} with {} was left out for its cost; ask for it with `P(... > ...)`.", first, second));
      continue;
    }
    text_table.row_owners.push_back({series[0], series[1]});
    std::vector<std::string>& row = text_table.rows.emplace_back(std::vector{first, second});
    for (const Interval& chance : *chances) row.push_back(figure_text(chance, true, style));
  }
  if (!text_table.rows.empty()) section.tables.push_back(std::move(text_table));
}

}  // namespace

void add_rolls(Section& section, const Rolls& rolls, const Style& style) {
  if (rolls.each.size() > 1) {
    add_side_by_side(section, rolls.each, rolls.table, style);
    add_comparisons(section, rolls.comparisons, style);
    return;
  }
  if (!rolls.each[0].is_condition) section.summary = summary_line(rolls.each[0], style);
  section.tables.push_back(roll_table(section, rolls, "", style));
}

void add_joint_table(Section& section, const JointTable& joint, const Style& style) {
  section.tables.push_back(joint_rows(joint, style));
  if (!style.for_reading) return;
  for (const JointTable::Field& field : joint.fields) {
    const std::string summary = summary_line(field.marginal.each[0], style);
    section.tables.push_back(
        roll_table(section, field.marginal, field.name + (summary.empty() ? "" : ": " + summary), style));
  }
}

}  // namespace odds::report
