// Tries the values of the last name in order, for each setting of the others. Nothing is assumed to be
// monotone.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/advice.h"
#include "base/allocation.h"
#include "commands/job.h"
#include "query/grid.h"
#include "report/model/figures.h"
#include "report/writers/json.h"
#include "source/parts.h"

namespace oddsmith {
namespace {

using odds::Interval;
using odds::dice::Expr;
using odds::query::Result;

/// The sides of the condition's comparisons that are not plain numbers, as they are written.
void add_sides(const Expr& expr, const std::string& text, std::vector<std::string>& sides) {
  const bool compares = expr.kind == Expr::Kind::chain && is_comparison(expr.ops[0]);
  if (!compares && expr.kind != Expr::Kind::both && expr.kind != Expr::Kind::either &&
      expr.kind != Expr::Kind::opposite)
    return;
  for (const odds::dice::ExprPtr& operand : expr.operands) {
    if (!compares) add_sides(*operand, text, sides);
    const bool is_figure = operand->kind > Expr::Kind::global &&
                           (operand->kind != Expr::Kind::negate || !operand->operands[0]->operands.empty());
    if (compares && is_figure)
      odds::report::add_new(sides,
                            {text.substr(operand->span.begin, operand->span.end - operand->span.begin)});
  }
}

/// The program's first statement is the condition, and the rest are the figures to show.
class Search {
 public:
  Search(odds::Job& job, const odds::dice::Program& program)
      : job_(job), program_(program), runner_(job.runner_for(program)) {
    for (const odds::dice::Statement& statement : program.statements)
      wordings_.push_back(wording_of(statement, program));
    for (const std::size_t v : wordings_[0].globals) job.used[v] = true;
    job.require_all_used();
    const odds::query::Grid grid(job.variables(), wordings_[0]);
    const std::size_t across = job.variables().back().values.size();
    for (std::size_t start = 0; start < grid.cells(); start += across) {
      std::size_t place = 0;
      for (; place < across && !holds(grid.choices(start + place)); ++place) {
        const odds::Unmetered callers_own;
        if (job.options().progress) job.options().progress(start + place, grid.cells());
      }
      Answer& answer = answers_.emplace_back(
          Answer{.choices = grid.choices(start + std::min(place, across - 1)), .found = place < across});
      for (std::size_t near = std::max<std::size_t>(place, 1) - 1; near < std::min(place + 2, across); ++near)
        answer.nearby.push_back(step(grid.choices(start + near)));
    }
  }

  [[nodiscard]] bool found_any() const { return std::ranges::any_of(answers_, &Answer::found); }

  [[nodiscard]] odds::report::Section section() const {
    const std::vector<odds::query::Variable>& variables = job_.variables();
    odds::report::Section section{.headings = {program_.statements[0].name},
                                  .readings = wordings_[0].readings};
    odds::report::TextTable text_table{.key_columns = variables.size()};
    text_table.labels.emplace();
    for (const odds::query::Variable& variable : variables) {
      text_table.header.push_back(variable.name);
      for (const odds::report::Setting& setting : variable.settings) {
        if (!setting.number) text_table.labels->insert(setting.text);
      }
    }
    for (std::size_t s = 1; s < program_.statements.size(); ++s)
      text_table.header.push_back(program_.statements[s].name);
    text_table.header.emplace_back("holds");
    for (const Answer& answer : answers_) {
      section.lines.push_back(sentence(answer));
      for (const Step& step : answer.nearby) {
        std::vector<std::string>& row = text_table.rows.emplace_back();
        for (std::size_t v = 0; v < variables.size(); ++v)
          row.push_back(variables[v].settings[step.choices[v]].text);
        for (std::size_t f = 0; f < step.figures.size(); ++f)
          row.push_back(figure_text(step.figures[f], wordings_[f + 1].is_chance, job_.style()));
        row.emplace_back(step.holds ? "yes" : "no");
      }
    }
    section.tables.push_back(std::move(text_table));
    section.asides = section.notes = wordings_[0].notes;
    return section;
  }

  [[nodiscard]] std::string json() const {
    odds::report::JsonWriter json;
    json.open('{');
    json.key("name").value(program_.statements[0].name);
    json.key("solutions").open('[');
    for (const Answer& answer : answers_) {
      json.open('{');
      json.key("found").boolean(answer.found);
      add_settings(json, settings(answer.choices, answer.found));
      json.key("nearby").open('[');
      for (const Step& step : answer.nearby) add_step(json, step);
      json.close(']');
      json.close('}');
    }
    json.close(']');
    json.close('}');
    return std::string(json.text()) + "\n";
  }

 private:
  using Choices = std::vector<std::size_t>;

  struct Step {
    Choices choices;
    bool holds;
    std::vector<Interval> figures;
  };

  struct Answer {
    Choices choices;
    bool found;
    std::vector<Step> nearby;
  };

  Interval number(std::size_t statement, const Choices& choices) {
    const Result result = runner_.cell(program_.statements[statement], wordings_[statement], choices);
    if (const auto* value = std::get_if<Interval>(&result.content)) return *value;
    odds::mistake_at(program_.statements[0].expr->span, "whether this holds depends on a roll",
                     "ask for its chance, as in `P(n d6 >= 20) >= 90%`");
  }

  bool holds(const Choices& choices) {
    const Interval truth = number(0, choices);
    if (!wordings_[0].is_chance && truth.is_exact() && (truth.low.is_zero() || truth.low == 1))
      return truth.low == 1;
    odds::mistake_at(program_.statements[0].expr->span, "`solve` needs a condition, but this is a number",
                     "compare it, as in `P(n d6 >= 20) >= 90%`");
  }

  Step step(const Choices& choices) {
    Step step{.choices = choices, .holds = holds(choices)};
    for (std::size_t s = 1; s < program_.statements.size(); ++s) step.figures.push_back(number(s, choices));
    return step;
  }

  [[nodiscard]] std::vector<odds::report::Setting> settings(const Choices& choices, bool with_last) const {
    std::vector<odds::report::Setting> all;
    for (std::size_t v = 0; v + (with_last ? 0 : 1) < choices.size(); ++v)
      all.push_back(job_.variables()[v].settings[choices[v]]);
    return all;
  }

  [[nodiscard]] std::string sentence(const Answer& answer) const {
    std::string others;
    for (const odds::report::Setting& setting : settings(answer.choices, false))
      others += fmt::format("{}{} = {}", others.empty() ? "With " : " and ", setting.name, setting.text);
    const odds::query::Variable& last = job_.variables().back();
    const std::string outcome = answer.found ? fmt::format("first holds at {} = {}", last.name,
                                                           last.settings[answer.choices.back()].text)
                                             : fmt::format("holds for none of these values of {}", last.name);
    return others.empty() ? fmt::format("It {}.", outcome) : fmt::format("{}, it {}.", others, outcome);
  }

  void add_step(odds::report::JsonWriter& json, const Step& step) const {
    json.open('{');
    add_settings(json, settings(step.choices, true));
    json.key("holds").boolean(step.holds);
    json.key("figures").open('[');
    for (std::size_t f = 0; f < step.figures.size(); ++f) {
      json.open('{');
      json.key("name").value(program_.statements[f + 1].name);
      add_value(json, step.figures[f], job_.style());
      json.close('}');
    }
    json.close(']');
    json.close('}');
  }

  odds::Job& job_;
  const odds::dice::Program& program_;
  odds::query::Runner runner_;
  std::vector<odds::dice::Wording> wordings_;
  std::vector<Answer> answers_;
};

}  // namespace

Report solve(const Source& condition, const Options& options) {
  Report result;
  odds::Job::guard(options, [&] {
    Options its = options;
    its.language = Language::dice;
    odds::Job job(its);
    job.require_format("a solution", odds::is_page_or_json);
    if (options.variables.empty())
      odds::mistake("`solve` needs values to try",
                    "give them like " + option_with(odds::Option::variables, "n=1..50"));
    job.with_program(condition, [&](const odds::AnyProgram& any) {
      const auto& alone = std::get<odds::dice::Program>(any);
      if (alone.statements.size() > 1)
        odds::mistake_at(alone.statements[1].expr->span, "`solve` takes one condition",
                         "join them with `and`");
      std::vector<std::string> sides{std::string(odds::part_at(alone.text, 0).text)};
      add_sides(*alone.statements[0].expr, alone.text, sides);
      const std::string text = fmt::format("{}", fmt::join(sides, "\n;"));
      const odds::AnyProgram with_figures = job.read(text, condition.name);
      const Search search(job, std::get<odds::dice::Program>(with_figures));
      result = job.form() == odds::report::Form::json ? job.print({.json = search.json()})
                                                      : job.print({.page = {search.section()}});
      result.ok = search.found_any();
    });
  });
  return result;
}

}  // namespace oddsmith
