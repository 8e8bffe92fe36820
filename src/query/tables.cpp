#include "query/tables.h"

#include <algorithm>
#include <deque>

#include "query/comparisons.h"
#include "query/groups.h"
#include "query/rows.h"
#include "source/text.h"

namespace odds::query {
namespace {

/// A shortened joint table that is longer than this merges the rows that round to zero.
constexpr std::size_t kComfortableJointRows = 120;

report::Rolls one_roll(const Distribution& roll, bool is_condition, const Request& request) {
  return {.each = {{.summary = roll.summary, .is_condition = is_condition}},
          .table = rows_of({&roll}, request)};
}

report::JointTable joint_table(Records records, const Request& request) {
  report::JointTable joint{.rows = std::move(records.rows), .missing_mass = records.missing_mass};
  for (std::size_t f = 0; f < records.names.size(); ++f) {
    joint.fields.push_back(
        {.name = records.names[f], .marginal = one_roll(records.fields[f], false, request)});
    for (const auto& label : records.fields[f].labels) joint.fields.back().labels.push_back(label.first);
  }
  if (!request.shorten || request.range || joint.rows.size() <= kComfortableJointRows) return joint;
  joint.least_listed = request.negligible();
  for (const auto& [cells, chance] : joint.rows) {
    if (chance < joint.least_listed) joint.unlisted += chance;
  }
  return joint;
}

/// Moves the settings and the content.
void move_into(report::Result& plain, Result result, bool is_condition, const Request& request) {
  plain.settings = std::move(result.settings);
  plain.certain = std::move(result.certain);
  if (auto* value = std::get_if<Interval>(&result.content)) plain.value = std::move(*value);
  if (auto* roll = std::get_if<Distribution>(&result.content))
    plain.roll = one_roll(*roll, is_condition, request);
  if (auto* records = std::get_if<Records>(&result.content))
    plain.joint = joint_table(std::move(*records), request);
}

report::Question question_of(Series& series) {
  report::Question question{.name = series.name, .is_chance = series.is_chance};
  question.answers.reserve(series.results.size());
  for (Result& result : series.results) {
    question.answers.push_back({.value = std::get<Interval>(std::move(result.content)),
                                .settings = std::move(result.settings),
                                .label = std::move(result.label)});
  }
  return question;
}

report::Rolls side_by_side(std::span<const Series> group, const Request& request, bool compare) {
  report::Rolls rolls;
  std::deque<Distribution> certain;
  std::vector<const Distribution*> columns;
  for (const Series& series : group) {
    for (const Result& result : series.results) {
      const auto* roll = std::get_if<Distribution>(&result.content);
      if (roll == nullptr) roll = &certain.emplace_back(as_certain_roll(result, request).value());
      columns.push_back(roll);
      rolls.each.push_back(
          {.name = group.size() == 1 ? settings_text(result.settings) : full_name(series, result),
           .summary = roll->summary,
           .is_condition = series.is_condition});
    }
  }
  // This goes first, so that its working space is free again before the table is made.
  if (compare) rolls.comparisons = comparisons_among(rolls.each, columns);
  rolls.table = rows_of(columns, request);
  return rolls;
}

void fill(report::Group& plain, std::span<Series> group, const Request& request, bool compare) {
  Series& first = group[0];
  switch (plain.shape) {
    case Shape::value:
    case Shape::list:
    case Shape::grid:
      for (Series& series : group) plain.questions.push_back(question_of(series));
      break;
    case Shape::rolls:
      if (group.size() == 1)
        plain.title = first.results.size() == 1 ? full_name(first, first.results[0]) : first.name;
      plain.rolls = side_by_side(group, request, compare);
      break;
    case Shape::other:
      for (Result& result : first.results) {
        plain.results.push_back({.name = first.name, .is_chance = first.is_chance});
        move_into(plain.results.back(), std::move(result), first.is_condition, request);
      }
      break;
  }
}

const std::vector<std::string>& fields_of(const Result& result) {
  static const std::vector<std::string> unnamed(1);
  const auto* records = std::get_if<Records>(&result.content);
  return records != nullptr ? records->names : unnamed;
}

/// A statement that rolls nothing and gives labels or records becomes a question for each field.
void add_as_questions(std::vector<Series>& all, Series series) {
  const std::vector<std::string> fields = fields_of(series.results[0]);
  const auto is_answer = [&](const Result& result) {
    return (std::holds_alternative<Interval>(result.content) || !result.certain.empty()) &&
           fields_of(result) == fields;
  };
  if (std::ranges::all_of(series.results, [](const Result& result) { return result.certain.empty(); }) ||
      !std::ranges::all_of(series.results, is_answer))
    return all.push_back(std::move(series));
  const std::vector<Result> results = std::exchange(series.results, {});
  for (std::size_t f = 0; f < fields.size(); ++f) {
    Series& question = all.emplace_back(series);
    question.may_roll = false;
    if (!fields[f].empty())
      question.name = is_digit(fields[f][0]) ? series.name + "[" + fields[f] + "]" : fields[f];
    question.is_chance = series.chance_fields.contains(fields[f]);
    for (const Result& result : results) {
      Result& answer =
          question.results.emplace_back(Result{.settings = result.settings, .accuracy = result.accuracy});
      if (result.certain.empty()) {
        answer.content = result.content;
      } else if (const auto* label = std::get_if<std::string>(&result.certain[f])) {
        answer.label = *label;
      } else {
        answer.content = std::get<Interval>(result.certain[f]);
      }
    }
  }
}

}  // namespace

void tabulate_each(Series series, const Request& request,
                   const std::function<void(const report::Result&)>& take) {
  report::Result plain{
      .name = series.name, .is_chance = series.is_chance, .readings = std::move(series.readings)};
  for (Result& result : series.results) {
    plain.value.reset();
    plain.roll.reset();
    plain.joint.reset();
    plain.notes = series.notes;
    add_notes_on(plain.notes, result.accuracy);
    if (const auto certain = series.may_roll ? as_certain_roll(result, request) : std::nullopt)
      plain.roll = one_roll(*certain, series.is_condition, request);
    move_into(plain, std::move(result), series.is_condition, request);
    take(plain);
  }
}

void tabulate_groups(std::vector<Series> given, const Request& request, bool compare,
                     const std::function<void(report::Group&)>& take) {
  std::vector<Series> all;
  all.reserve(given.size());
  for (Series& series : given) add_as_questions(all, std::move(series));
  std::size_t start = 0;
  for (const Group& group : groups_of(all)) {
    const std::span<Series> its = std::span(all).subspan(start, group.series.size());
    start += its.size();
    report::Group plain{.shape = group.shape, .notes = group.notes()};
    for (const Series& series : its) {
      report::add_new(plain.readings, series.readings);
      report::add_new(plain.asides, series.asides);
    }
    fill(plain, its, request, compare);
    for (Series& series : its) series = {};
    take(plain);
  }
}

}  // namespace odds::query
