#include "query/formula.h"

#include <fmt/core.h>

#include "base/advice.h"
#include "commands/job.h"
#include "formula/describe.h"
#include "oddsmith_internal.h"
#include "query/grid.h"
#include "report/writers/formula.h"

namespace oddsmith {
namespace {

using odds::core::Query;
using odds::report::Formulas;

/// Formulas are lines rather than tables, so a page that is for programs has no place for them.
bool can_print_formulas(const odds::report::Format& format) {
  using odds::report::Form;
  return format.form == Form::page ? format.for_reading : format.form != Form::charts;
}

const char* word_for(const odds::core::Node& figure) {
  const Query* asked = figure.as<Query>();
  if (asked == nullptr || *asked > Query::variance) return "value";
  return *asked == Query::probability ? "P" : *asked == Query::mean ? "mean" : "variance";
}

class FormulaCommand {
 public:
  explicit FormulaCommand(const Options& options)
      : job(options, odds::query::kRequestForFormulas),
        box_(odds::formula::parse_parameters(options.parameters)),
        is_used_(box_.size()) {
    job.require_format("a formula", can_print_formulas);
    job.expect_parameters();
    for (const auto& [name, low, high] : box_) {
      if (std::ranges::count(job.variables(), name, &odds::query::Variable::name) > 0)
        odds::mistake(fmt::format("`{}` is in both {} and {}", name, option_name(odds::Option::parameters),
                                  option_name(odds::Option::variables)));
      odds::dice::Sketch sketch =
          odds::dice::Sketch::between(static_cast<double>(low), high ? static_cast<double>(*high) : HUGE_VAL);
      sketch.open = true;
      job.add_global(name, sketch);
    }
  }

  void add(const odds::AnyProgram& any) {
    const auto* program = std::get_if<odds::dice::Program>(&any);
    if (program == nullptr)
      return job.evaluate(any, [&](const odds::query::Series& series) { add_rolls(series); });
    odds::query::Runner runner = job.runner_for(*program);
    for (const odds::dice::Statement& statement : program->statements) {
      const odds::dice::Wording wording = wording_of(statement, *program);
      const bool has_parameter =
          !wording.globals.empty() && *wording.globals.rbegin() >= job.variables().size();
      try {
        has_parameter || wording.is_question ? add_general(statement.name, runner.lowered(statement), wording)
                                             : add_rolls(runner.run(statement, job.used));
      } catch (odds::Failure& failure) {
        if (!failure.span) failure.span = statement.expr->span;
        throw;
      }
    }
  }

  void require_all_used() const {
    job.require_all_used();
    for (std::size_t i = 0; i < box_.size(); ++i) {
      if (!is_used_[i])
        odds::mistake(fmt::format("{} names `{}`, but nothing uses it", option_name(odds::Option::parameters),
                                  box_[i].name));
    }
  }

  odds::Job job;
  std::vector<Formulas> all;

 private:
  void add_rolls(const odds::query::Series& series) {
    for (const odds::query::Result& each : series.results)
      all.push_back(formulas_of(full_name(series, each), each));
  }

  void add_figure(const std::string& name, const odds::formula::Problem& problem,
                  const std::vector<odds::report::Setting>& settings, const odds::dice::Wording& wording) {
    if (const Query* asked = problem.figure->as<Query>(); asked != nullptr && *asked == Query::sd)
      odds::mistake("a standard deviation is a square root, which a formula here cannot hold",
                    "ask for `variance(...)`, which is its square");
    Formulas& formulas =
        all.emplace_back(described(find_formula(problem), problem.box, word_for(*problem.figure)));
    formulas.name = odds::report::full_name(name, settings);
    formulas.general->settings = settings;
    formulas.readings = wording.readings;
    formulas.notes = wording.notes;
  }

  /// A roll gets formulas for its mean and its variance, and a condition one for its chance.
  void add_general(const std::string& name, const odds::core::NodePtr& node, odds::dice::Wording wording) {
    const std::vector<odds::query::Variable>& variables = job.variables();
    odds::formula::Box box;
    for (std::size_t i = 0; i < box_.size(); ++i) {
      if (wording.globals.erase(variables.size() + i) == 0) continue;
      box.push_back(box_[i]);
      is_used_[i] = true;
    }
    const odds::query::Grid grid(variables, wording);
    for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
      const std::vector<std::size_t> choices = grid.choices(cell);
      std::vector<odds::report::Setting> settings;
      for (const std::size_t v : wording.globals) {
        job.used[v] = true;
        settings.push_back(variables[v].settings[choices[v]]);
      }
      const auto add_one = [&](const std::string& its_name, odds::core::NodePtr figure) {
        add_figure(its_name,
                   {.figure = std::move(figure), .box = box, .others = globals_of(variables, choices)},
                   settings, wording);
      };
      if (wording.is_question || !node->type.rolled) {
        add_one(name, node);
      } else if (wording.is_condition) {
        add_one("P(" + name + ")", make(Query::probability, {node}, node->origin));
      } else {
        add_one("mean(" + name + ")", make(Query::mean, {node}, node->origin));
        add_one("variance(" + name + ")", make(Query::variance, {node}, node->origin));
      }
    }
  }

  odds::formula::Box box_;
  std::vector<bool> is_used_;
};

Report print_formulas(const std::vector<Source>& programs, const Options& options, bool has_page) {
  Report result;
  odds::Job::guard(options, [&] {
    FormulaCommand command(options);
    odds::Job& job = command.job;
    if (!options.names.empty())
      odds::mistake(option_name(odds::Option::names) + " is for tables and charts",
                    "write `... as \"Name\"`");
    for (const Source& source : programs)
      job.with_program(source, [&](const odds::AnyProgram& any) { command.add(any); });
    command.require_all_used();
    const bool has_all = std::ranges::all_of(
        command.all, [](const Formulas& it) { return !it.general || it.general->expression; });
    odds::report::Document document;
    if (job.form() == odds::report::Form::json) document.json = to_json(command.all);
    for (std::size_t i = 0; has_page && i < command.all.size(); ++i)
      document.page.push_back(section_of(command.all[i]));
    if (job.form() != odds::report::Form::layout || !has_page) document.formulas = std::move(command.all);
    result = job.print(std::move(document));
    result.ok = has_all;
  });
  return result;
}

}  // namespace

Report formula(const std::vector<Source>& programs, const Options& options) {
  return print_formulas(programs, options, true);
}

Report formula_layout(const std::vector<Source>& programs, Options options) {
  options.format = Format::named("layout").value();
  return print_formulas(programs, options, false);
}

}  // namespace oddsmith
