// Questions about a roll.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/advice.h"
#include "commands/handle/body.h"
#include "commands/job.h"
#include "lang/dice/print/print.h"

namespace oddsmith {
namespace {

using odds::Interval;
using odds::handle::Body;
using odds::query::Answer;
using odds::query::Question;
using odds::query::Questions;
using odds::report::Cell;

Number number_of(const Interval& value, const odds::query::Accuracy& accuracy) {
  const double nearest = value.middle().to_double();
  if (value.is_exact()) return {.value = nearest, .fraction = value.low.to_string()};
  return {.value = nearest,
          .error_bound = odds::report::error_bound((value.high - value.low).to_double() / 2, nearest),
          .reason = std::string(accuracy.reason)};
}

odds::exact::Globals globals_for(const odds::core::Node& node, odds::Job& job) {
  const std::vector<odds::query::Variable>& variables = job.variables();
  for (const std::string& name : node.globals) {
    const auto variable = std::ranges::find(variables, name, &odds::query::Variable::name);
    if (variable == variables.end())
      odds::mistake(fmt::format("`{}` has no value", name),
                    "give it one with " + option_name(odds::Option::variables));
    if (variable->values.size() > 1) {
      odds::mistake(
          fmt::format("`{}` has {} values, so this has many results, not one", name, variable->values.size()),
          "give it one value, or evaluate the roll as a program");
    }
    job.used[variable - variables.begin()] = true;
  }
  job.require_all_used();
  return globals_of(variables, std::vector<std::size_t>(variables.size()));
}

void ask(const Roll& roll, Options options, const std::function<void(Questions&, const Question&)>& work) {
  options.format = Format::json;  // That asks for every row, and every digit of a double.
  const Body& body = Body::of(roll);
  odds::Job::guard(options, [&] {
    odds::Job job(options);
    Questions own;
    work(body.questions ? *body.questions : own, {.node = body.lowered.total,
                                                  .globals = globals_for(*body.lowered.total, job),
                                                  .request = job.request()});
  });
}

Number chance_between(const Roll& roll, std::int64_t low, std::int64_t high, const Options& options,
                      const std::function<Roll()>& condition) {
  std::optional<Number> number;
  if (Body::of(roll).lowered.total->type.rolled && low >= odds::kLowest && high >= odds::kLowest) {
    ask(roll, options, [&](Questions& questions, const Question& question) {
      if (const std::optional<Answer> answer = questions.chance_from_table(question, low, high))
        number = number_of(answer->result.value.value(), answer->accuracy);
    });
  }
  return number ? *number : condition().probability(options);
}

template <class Variant>
Variant number_outcome(const Interval& value, const odds::query::Accuracy& accuracy) {
  const std::optional<std::int64_t> whole =
      value.is_exact() && value.low.is_whole() ? value.low.numerator().to_int64() : std::nullopt;
  return whole ? Variant(*whole) : Variant(number_of(value, accuracy));
}

template <class Variant>
Variant outcome_of(const Cell& cell, const odds::OutcomeScale& scale, const std::string& label,
                   const odds::query::Accuracy& accuracy) {
  if (cell.kind == Cell::Kind::label) return label;
  if (cell.kind == Cell::Kind::number) return number_outcome<Variant>(scale.value(cell.outcome), accuracy);
  return Tail{.edge = number_outcome<decltype(Tail::edge)>(scale.value(cell.outcome), accuracy),
              .is_upper = cell.kind == Cell::Kind::at_least};
}

std::vector<Row> rows_in(const odds::report::Rows& table, const odds::query::Accuracy& accuracy) {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    odds::spend(500);
    const odds::report::Row& row = table.rows[i];
    rows.push_back({.outcome = outcome_of<Outcome>({.kind = row.kind, .outcome = row.first}, table.scale,
                                                   row.label, accuracy),
                    .chance = number_of(
                        table.columns[0].chance(i, odds::report::Measure::exactly).to_interval(), accuracy)});
  }
  return rows;
}

std::vector<Row> rows_in(const odds::report::JointTable& joint, const odds::query::Accuracy& accuracy) {
  std::vector<Row> rows;
  for (const auto& [cells, chance] : joint.rows) {
    odds::spend(500);
    Record record;
    for (std::size_t f = 0; f < cells.size(); ++f) {
      const auto [kind, number] = cells[f];
      record.emplace_back(joint.fields[f].name,
                          outcome_of<Record::value_type::second_type>(
                              cells[f], joint.fields[f].marginal.table.scale,
                              kind == Cell::Kind::label ? joint.fields[f].labels[number] : "", accuracy));
    }
    rows.push_back(
        {.outcome = std::move(record), .chance = number_of({chance, chance + joint.missing_mass}, accuracy)});
  }
  return rows;
}

/// With those of the definitions that it calls, and without the messages of errors.
std::set<const odds::core::Node*> nodes_of(const Roll& roll) {
  std::set<const odds::core::Node*> seen;
  for (std::vector<const odds::core::Node*> pending{Body::of(roll).lowered.total.get()}; !pending.empty();) {
    const odds::core::Node* node = pending.back();
    pending.pop_back();
    if (node == nullptr || node->is(odds::core::Function::error) || !seen.insert(node).second) continue;
    for (const odds::core::NodePtr& operand : node->operands) pending.push_back(operand.get());
    if (const auto* call = node->as<odds::core::Call>()) {
      pending.push_back(call->definition->body.get());
      for (const auto& parameter : call->definition->parameters) pending.push_back(parameter.fallback.get());
    }
  }
  return seen;
}

/// As `faces` does, whose labels are written nowhere.
bool makes_labels(const odds::core::Node* node) {
  using odds::core::Measure;
  const auto* measure = node->as<Measure>();
  return measure != nullptr &&
         (measure->kind == Measure::Kind::faces || measure->kind == Measure::Kind::set_sizes);
}

}  // namespace

Number Roll::value(const Options& options) const {
  Number number;
  ask(*this, options, [&](Questions& questions, const Question& question) {
    const Answer answer = questions.value(question);
    if (!answer.result.value)
      odds::mistake(fmt::format("`{}` is a roll, not a question", body_->brief),
                    "ask for its `rows` or its `mean`");
    number = number_of(*answer.result.value, answer.accuracy);
  });
  return number;
}

std::vector<Row> Roll::rows(const Options& options) const {
  std::vector<Row> rows;
  ask(*this, options, [&](Questions& questions, const Question& question) {
    const auto [result, accuracy] = questions.table(question);
    if (!result.roll && !result.joint)
      odds::mistake(fmt::format("`{}` is a question, not a roll", body_->brief), "ask for its `value`");
    rows = result.roll ? rows_in(result.roll->table, accuracy) : rows_in(*result.joint, accuracy);
  });
  return rows;
}

Number Roll::probability(const Options& options) const {
  return call("P", {*this}).value(options);
}

Number Roll::exactly(std::int64_t outcome, const Options& options) const {
  return chance_between(*this, outcome, outcome, options, [&] { return *this == outcome; });
}

Number Roll::exactly(const std::string& label, const Options& options) const {
  // A label that only these arguments rule out has no chance. One that is nowhere in the roll is a slip.
  const std::vector<std::string> labels = labels_in(*this);
  if (std::ranges::count(labels, label) == 0 && !body_->sketch.labels.contains(label) &&
      std::ranges::none_of(nodes_of(*this), makes_labels)) {
    odds::handle::refuse(fmt::format("this never gives \"{}\"", label),
                         labels.empty() ? "it has no labels"
                                        : fmt::format("its labels are \"{}\"", fmt::join(labels, "\", \"")));
  }
  return (*this == Roll::label(label)).probability(options);
}

Number Roll::at_least(std::int64_t outcome, const Options& options) const {
  return chance_between(*this, outcome, odds::kHighest, options, [&] { return *this >= outcome; });
}

Number Roll::at_most(std::int64_t outcome, const Options& options) const {
  return chance_between(*this, odds::kLowest, outcome, options, [&] { return *this <= outcome; });
}

Number Roll::mean(const Options& options) const {
  return call("mean", {*this}).value(options);
}

Number Roll::variance(const Options& options) const {
  return call("variance", {*this}).value(options);
}

Number Roll::sd(const Options& options) const {
  return call("sd", {*this}).value(options);
}

Number Roll::median(const Options& options) const {
  return call("median", {*this}).value(options);
}

Number Roll::quantile(const Roll& level, const Options& options) const {
  return call("quantile", {*this, level}).value(options);
}

std::string Roll::to_string() const {
  if (body_->notation) return *body_->notation;
  std::string text;
  odds::Job::guard({}, [&] { text = odds::dice::to_program(body_->lowered.pool); });
  return text;
}

std::vector<std::string> labels_in(const Roll& roll) {
  std::set<std::string> labels;
  for (const odds::core::Node* node : nodes_of(roll)) {
    if (const auto* label = node->as<odds::core::Label>()) labels.insert(label->text);
  }
  return {labels.begin(), labels.end()};
}

double cached_bytes(const Roll& roll) {
  const std::shared_ptr<Questions>& questions = Body::of(roll).questions;
  return questions ? questions->bytes() / static_cast<double>(questions.use_count()) : 0;
}

}  // namespace oddsmith
