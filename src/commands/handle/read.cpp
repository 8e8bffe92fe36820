// Rolls that are read from text: notation, and the results of whole programs.
#include <fmt/core.h>

#include <algorithm>

#include "commands/handle/anydice_output.h"
#include "commands/handle/body.h"
#include "commands/job.h"
#include "lang/dice/reading/reading.h"
#include "query/grid.h"

namespace odds::handle {
namespace {

using dice::Expr;

bool gives_pool(const dice::Builtin& builtin) {
  using dice::Function;
  constexpr std::array kMakers{Function::pool,    Function::repeat, Function::deal,     Function::highest,
                               Function::lowest,  Function::only,   Function::unique,   Function::each,
                               Function::without, Function::cards,  Function::matching, Function::common};
  return std::ranges::count(kMakers, builtin.function) > 0;
}

Body::Shape shape_of(const Expr& expr) {
  if (expr.builtin != nullptr && gives_pool(*expr.builtin)) return Body::Shape::pool;
  const bool is_one_die = expr.term && expr.term->shape < dice::DiceTerm::Shape::subtotals &&
                          !expr.term->words_at && expr.operands[0]->kind == Expr::Kind::integer &&
                          expr.operands[0]->number == 1;
  return is_one_die ? Body::Shape::one_die : Body::Shape::whole;
}

/// Notes the dice that the user wrote.
Body as_written(Body body, const dice::Program& program, const dice::Statement& statement) {
  const Expr& root = *statement.expr;
  const bool hides_dice =
      body.shape == Body::Shape::one_die ||
      (body.shape == Body::Shape::whole && (root.builtin != nullptr || root.definition != nullptr));
  for (std::vector<const Expr*> pending{&root}; !pending.empty();) {
    const Expr& expr = *pending.back();
    pending.pop_back();
    for (const dice::ExprPtr& operand : expr.operands) {
      if (operand) pending.push_back(operand.get());
    }
    if (!expr.term || expr.term->shape >= dice::DiceTerm::Shape::subtotals) continue;
    if (!hides_dice) body.shape = Body::Shape::shows_dice;
    if (expr.term->shape == dice::DiceTerm::Shape::numbered)
      body.most_sides = std::max(body.most_sides, expr.operands[1]->number.to_double());
  }
  body.brief = briefly(program.source_of(root.span));
  return body;
}

Roll from_notation(std::string_view notation, const oddsmith::Options& options, bool admits_any_name) {
  Body body;
  Job::guard(options, [&] {
    const Job job(options);
    dice::Surroundings surroundings = job.surroundings();
    surroundings.admits_any_name = admits_any_name;
    Job::with_text({.text = std::string(notation)}, options.limits, [&](const std::string& text) {
      const AnyProgram any = read_program(text, oddsmith::Language::dice, options.dialect, surroundings);
      const auto& program = std::get<dice::Program>(any);
      if (program.statements.size() > 1) {
        mistake_at(program.statements[1].expr->span,
                   fmt::format("this has {} results, not one", program.statements.size()),
                   "make a roll for each, or evaluate it as a program");
      }
      dice::Lowering lowering(program);
      const dice::Statement& statement = program.statements[0];
      body = as_written(body_of(statement, judge_values(program, surroundings.global_sketches)[0], lowering),
                        program, statement);
      body.has_notation = true;
      if (program.dialect == dice::Dialect::standard && program.text == text) body.notation = text;
    });
  });
  return Body::wrap(std::move(body));
}

dice::Lowered constant_for(const exact::Value& value) {
  const core::NodePtr node =
      value.as<core::Label>() != nullptr
          ? core::make(*value.as<core::Label>())
          : core::make(core::Constant{
                .number = to_interval(value).low,
                .kind = value.integer() != nullptr ? core::Type::kWhole : core::Type::kFraction});
  return {.pool = node, .total = node};
}

/// Goes through the results of programs in order, and makes the rolls that are wanted.
class ResultRolls {
 public:
  ResultRolls(const oddsmith::Options& options, std::optional<std::size_t> only)
      : job_(options), only_(only) {
    job_.set_purpose(dice::Purpose::report);
  }

  std::vector<Roll> of(const std::vector<oddsmith::Source>& programs) && {
    for (const oddsmith::Source& source : programs) {
      if (only_ && !rolls_.empty()) break;
      job_.with_program(source, [&](const AnyProgram& any) {
        std::visit([&](const auto& program) { add(program); }, any);
      });
    }
    if (!only_) job_.require_all_used();
    return std::move(rolls_);
  }

 private:
  bool is_next_wanted() {
    const std::size_t index = next_++;
    return only_.value_or(index) == index;
  }

  void add(const dice::Program& program) {
    const std::vector<query::Variable>& variables = job_.variables();
    const std::vector<dice::Sketch> sketches = judge_values(program, job_.surroundings().global_sketches);
    for (std::size_t s = 0; s < sketches.size(); ++s) {
      const dice::Statement& statement = program.statements[s];
      const dice::Wording wording = wording_of(statement, program);
      const query::Grid grid(variables, wording);
      for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
        if (!is_next_wanted()) continue;
        const std::vector<std::size_t> choices = grid.choices(cell);
        std::map<std::string, dice::Lowered> given;
        for (const std::size_t v : wording.globals) {
          job_.used[v] = true;
          given[variables[v].global] = constant_for(variables[v].values[choices[v]]);
        }
        dice::Lowering lowering(program, std::move(given));
        rolls_.push_back(
            Body::wrap(as_written(body_of(statement, sketches[s], lowering), program, statement)));
      }
    }
  }

  void add(const anydice::Program& program) {
    for (AnyDiceOutput& output : outputs_of(program, job_)) {
      if (!is_next_wanted()) continue;
      rolls_.push_back(Body::wrap({.lowered = {.pool = output.node, .total = output.node},
                                   .sketch = {.whole = true, .rolled = true},
                                   .has_anydice = true,
                                   .brief = briefly(output.name),
                                   .is_loose = true,
                                   .questions = std::make_shared<query::Questions>()}));
    }
  }

  Job job_;
  std::optional<std::size_t> only_;
  std::size_t next_ = 0;
  std::vector<Roll> rolls_;
};

std::vector<Roll> result_rolls(const std::vector<oddsmith::Source>& programs,
                               const oddsmith::Options& options, std::optional<std::size_t> only) {
  std::vector<Roll> all;
  Job::guard(options, [&] { all = ResultRolls(options, only).of(programs); });
  return all;
}

}  // namespace

Body body_of(const dice::Statement& statement, dice::Sketch sketch, dice::Lowering& lowering) {
  using Kind = Expr::Kind;
  constexpr std::array kLoose{Kind::negate,   Kind::chain,  Kind::both, Kind::either,
                              Kind::opposite, Kind::branch, Kind::let,  Kind::member};
  sketch.set = nullptr;
  return {.lowered = lowering.lower_both_ways(*statement.expr),
          .sketch = std::move(sketch),
          .shape = shape_of(*statement.expr),
          .is_loose = std::ranges::count(kLoose, statement.expr->kind) > 0,
          .questions = std::make_shared<query::Questions>()};
}

}  // namespace odds::handle

namespace oddsmith {

Roll::Roll(std::string_view notation, const Options& options)
    : Roll(odds::handle::from_notation(notation, options, false)) {}

Roll parse_with_any_names(std::string_view notation) {
  return odds::handle::from_notation(notation, {}, true);
}

std::vector<Roll> rolls(const std::vector<Source>& programs, const Options& options) {
  return odds::handle::result_rolls(programs, options, std::nullopt);
}

Roll roll_at(const std::vector<Source>& programs, std::size_t index, const Options& options) {
  return odds::handle::result_rolls(programs, options, index).at(0);
}

}  // namespace oddsmith
