#include "commands/assertions.h"

#include <fmt/core.h>

#include "query/grid.h"
#include "report/writers/json.h"
#include "source/text.h"

namespace odds {
namespace {

using dice::Statement;

/// A condition on dice is true or false only if every roll agrees.
bool is_true(const query::Result& result, const Statement& assertion, const dice::Wording& wording) {
  std::optional<Interval> value;
  if (const auto* number = std::get_if<Interval>(&result.content)) value = *number;
  const auto* roll = std::get_if<query::Distribution>(&result.content);
  if (roll != nullptr && roll->summary && roll->summary->lowest &&
      roll->summary->lowest == roll->summary->highest)
    value = roll->scale.value(*roll->summary->lowest);
  if (!value && wording.is_condition)
    mistake_at(assertion.expr->span, "whether this holds depends on a roll",
               "assert something about its chance, as in `assert P(2d6 >= 7) > 50%`");
  if (!value || !value->is_exact() || (!value->low.is_zero() && value->low != 1) || wording.is_chance)
    mistake_at(assertion.expr->span, "`assert` needs a condition",
               "compare it with something, as in `assert P(2d6 >= 7) > 50%`");
  return value->low == 1;
}

/// Nothing for a roll or a record.
std::optional<report::Question::Answer> answer_in(const query::Result& result) {
  if (const auto* number = std::get_if<Interval>(&result.content)) return {{.value = *number}};
  if (result.certain.size() != 1 || !std::holds_alternative<std::string>(result.certain[0]))
    return std::nullopt;
  return {{.label = std::get<std::string>(result.certain[0])}};
}

}  // namespace

void check_assertions(Job& job, const dice::Program& program, const std::string& file,
                      std::vector<FailedAssertion>& failed) {
  if (program.assertions.empty()) return;
  query::Runner runner = job.runner_for(program);
  for (auto next = program.assertions.begin(); next != program.assertions.end(); ++next) {
    if (next->kind != Statement::Kind::assertion) continue;
    const dice::Wording wording = wording_of(*next, program);
    const query::Grid grid(job.variables(), wording);
    const query::Series series = runner.run(*next, job.used);
    for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
      if (is_true(series.results[cell], *next, wording)) continue;
      spend(static_cast<double>(next->expr->span.begin));
      FailedAssertion& fault =
          failed.emplace_back(FailedAssertion{.file = file,
                                              .place = place_of(program.text, next->expr->span.begin),
                                              .name = full_name(series, series.results[cell])});
      for (auto side = next + 1; side != program.assertions.end() && side->kind == Statement::Kind::side;
           ++side) {
        const dice::Wording its = wording_of(*side, program);
        try {
          if (const auto answer = answer_in(runner.cell(*side, its, grid.choices(cell))))
            fault.sides.push_back({.name = side->name, .is_chance = its.is_chance, .answers = {*answer}});
        } catch (const Failure& failure) {
          // An `and` may have stopped before this side, which then need have no value.
          if (failure.kind != Failure::Kind::mistake) throw;
        }
      }
    }
  }
}

std::vector<std::string> lines_for(const FailedAssertion& failed, const report::Style& style) {
  std::vector<std::string> lines{fmt::format("{}{}{}:{}: failed: {}", failed.file,
                                             failed.file.empty() ? "" : ":", failed.place.line,
                                             failed.place.column, failed.name)};
  for (const report::Question& side : failed.sides) {
    const report::Question::Answer& answer = side.answers[0];
    lines.push_back(
        fmt::format("  {} = {}", side.name,
                    answer.label ? *answer.label : report::value_text(answer.value, side.is_chance, style)));
  }
  for (std::string& line : lines) line = printable(line);
  return lines;
}

std::string json_for(const std::vector<FailedAssertion>& failed, const report::Style& style) {
  if (failed.empty()) return "";
  report::JsonWriter json;
  json.open('[');
  for (const FailedAssertion& each : failed) {
    json.open('{');
    json.key("name").value(each.name);
    each.file.empty() ? json.key("file").null() : json.key("file").value(each.file);
    json.key("line").value(each.place.line);
    json.key("column").value(each.place.column);
    json.key("sides").open('[');
    for (const report::Question& side : each.sides) {
      json.open('{');
      json.key("name").value(side.name);
      side.answers[0].label ? json.key("answer").label(*side.answers[0].label)
                            : add_value(json, side.answers[0].value, style);
      json.close('}');
    }
    json.close(']');
    json.close('}');
  }
  json.close(']');
  return ", \"failed\": " + std::string(json.text());
}

}  // namespace odds
