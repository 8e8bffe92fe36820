#include "report/model/result.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"

namespace odds::report {

std::string settings_text(const std::vector<Setting>& settings) {
  std::string text;
  for (const Setting& setting : settings) {
    text += (text.empty() ? "" : ", ") + setting.name + "=" + setting.text;
    if (!setting.companions.empty()) text += ", " + settings_text(setting.companions);
  }
  return text;
}

std::string full_name(const std::string& name, const std::vector<Setting>& settings) {
  return settings.empty() ? name : fmt::format("{} ({})", name, settings_text(settings));
}

bool Question::has_labels() const {
  return std::ranges::any_of(answers, [](const Answer& answer) { return answer.label.has_value(); });
}

std::string Question::column_name(std::size_t column) const {
  return column < column_names.size() ? column_names[column]
                                      : settings_text({answers[column].settings.back()});
}

void name_series(Group& group, std::span<const std::string>& names) {
  const auto give = [&](std::string& name) {
    if (names.empty()) return;
    name = names.front();
    names = names.subspan(1);
  };
  if (group.shape == Shape::grid) {
    Question& grid = group.questions[0];
    for (const Question::Answer& answer : grid.answers) {
      const bool starts_row = answer.settings.back().text == grid.answers[0].settings.back().text;
      if (names.empty() || (starts_row && !grid.column_names.empty())) return;
      give(grid.column_names.emplace_back());
    }
    return;
  }
  for (Question& question : group.questions) give(question.name);
  for (Result& result : group.results) {
    if (!names.empty()) result.settings.clear();
    give(result.name);
  }
  if (group.rolls.each.size() == 1 && !names.empty()) group.title = names.front();
  for (NamedRoll& roll : group.rolls.each) give(roll.name);
  for (Comparison& pair : group.rolls.comparisons) {
    pair.first = group.rolls.each[pair.series[0]].name;
    pair.second = group.rolls.each[pair.series[1]].name;
  }
}

std::string cell_text(const Cell& cell, const JointTable::Field& field, const Style& style) {
  if (cell.kind == Cell::Kind::label) return field.labels[cell.outcome];
  return row_text({.kind = cell.kind, .first = cell.outcome, .last = cell.outcome},
                  field.marginal.table.scale, style);
}

void add_notes_on(std::vector<std::string>& notes, const Accuracy& accuracy) {
  if (accuracy.is_exact()) return;
  if (!accuracy.error.is_zero()) {
    notes.push_back(fmt::format("Not exact: {}. The error is below {}, and every digit shown is guaranteed.",
                                accuracy.reason, bound_text(accuracy.error)));
  } else {
    notes.push_back(fmt::format(
        "The chances are exact, but the mean and sd are not: {}. Every digit shown is guaranteed.",
        accuracy.reason));
  }
  if (accuracy.lacks_moments)
    notes.emplace_back(
        "A mean or sd is left out where nothing limits how large the outcomes that were cut can be.");
}

void add_new(std::vector<std::string>& lines, const std::vector<std::string>& more) {
  for (const std::string& line : more) {
    spend(10 * static_cast<double>(lines.size()));
    if (std::ranges::find(lines, line) == lines.end()) lines.push_back(line);
  }
}

}  // namespace odds::report
