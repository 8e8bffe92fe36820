// Estimates by rolling. A few rolls first show how many the time allows, or a margin needs. Those are then
// thrown away, so that when to stop does not depend on the rolls that count.
#include <fmt/core.h>

#include "base/advice.h"
#include "commands/job.h"
#include "commands/rolled.h"
#include "exact/values/records.h"
#include "query/grid.h"
#include "report/writers/estimates.h"
#include "sample/anydice/script.h"
#include "sample/estimate/confidence.h"

namespace oddsmith {
namespace {

using odds::exact::Value;
using odds::report::Estimated;
using odds::report::Estimation;
using odds::sample::Tally;
using Estimations = std::vector<Estimation>;

constexpr double kRisk = 0.001;
constexpr double kFirstSamples = 1000;
constexpr double kUsualSamples = 1e6;
constexpr double kMostSamples = 1e15;
/// The usual samples are cut down to this work, for all the results of a statement together.
constexpr double kUsualSamplingWork = 3e9;
constexpr std::size_t kMostRowsToRead = 100;
constexpr std::size_t kGroupsToRead = 50;

Estimated estimated(const Value& value, const Value& interval) {
  const odds::Interval ends = odds::exact::to_interval(interval);
  return {.value = odds::exact::to_interval(value).middle().to_double(),
          .low = ends.low.to_double(),
          .high = ends.high.to_double()};
}

Estimation table_from(const Tally& tally, bool for_reading) {
  Estimation table{.samples = tally.samples};
  std::map<std::uint64_t, Estimated> known;
  const auto chance = [&](std::uint64_t count) {
    if (known.contains(count)) return known.at(count);
    const auto [low, high] = odds::sample::chance_interval(count, tally.samples, kRisk);
    return known[count] = {.value = static_cast<double>(count) / static_cast<double>(tally.samples),
                           .low = low,
                           .high = high};
  };
  const bool are_numbers = !tally.rows.back().outcome.is_label_or_record();
  if (are_numbers) {
    const auto [value, interval] = estimate_of(odds::core::Query::mean, tally, 0, kRisk);
    table.mean = estimated(value, interval);
  }
  const std::size_t size = for_reading && are_numbers && tally.rows.size() > kMostRowsToRead
                               ? tally.rows.size() / kGroupsToRead
                               : 1;
  std::uint64_t left = tally.samples;
  for (std::size_t first = 0; first < tally.rows.size(); first += size) {
    const std::span group = std::span(tally.rows).subspan(first, std::min(size, tally.rows.size() - first));
    std::uint64_t count = 0;
    for (const Tally::Row& row : group) count += row.count;
    odds::report::EstimatedRow& row =
        table.rows.emplace_back(odds::report::EstimatedRow{.exactly = chance(count)});
    odds::set_value(row.outcome, group.front().outcome);
    if (group.size() > 1) row.outcome.text += " to " + odds::exact::text_of(group.back().outcome);
    if (are_numbers) row.at_least = chance(left);
    left -= count;
  }
  return table;
}

/// A record gives an answer for each field, which is named after the statement's name.
void add_answers(const Value& value, const Value& interval, Estimation answer, Estimations& all) {
  if (const auto* record = value.as<odds::exact::Record>()) {
    for (std::size_t i = 0; i < record->names.size(); ++i)
      add_answers(record->fields[i], interval.as<odds::exact::Record>()->fields[i],
                  {.name = answer.name + "." + record->names[i], .samples = answer.samples}, all);
    return;
  }
  if (value.is_label_or_record())
    odds::mistake("an estimate needs a number, but this question gives a label",
                  "ask for the chance or the mean that it depends on");
  answer.answer = estimated(value, interval);
  all.push_back(std::move(answer));
}

class EstimateCommand {
 public:
  EstimateCommand(odds::Job& job, const Sampling& sampling)
      : job_(job), sampling_(sampling), tallies_(sampling.seed, job.options().progress) {}

  void add(const odds::AnyProgram& any) {
    const auto* program = std::get_if<odds::dice::Program>(&any);
    if (program == nullptr) return add_outputs(std::get<odds::anydice::Program>(any));
    if (!program->assertions.empty())
      odds::mistake_at(program->assertions[0].expr->span, "an estimate cannot settle an assertion",
                       "move it to a file that imports this one, or leave it out");
    odds::dice::Lowering lowering(*program);
    for (const odds::dice::Statement& statement : program->statements) {
      try {
        add(statement, wording_of(statement, *program), lowering.lower(*statement.expr));
      } catch (odds::Failure& failure) {
        if (!failure.span) failure.span = statement.expr->span;
        throw;
      }
    }
  }

  [[nodiscard]] const Estimations& all() const { return all_; }

 private:
  /// Throws `Undecided` if it needs more samples.
  using Attempt = std::function<Estimations(std::uint64_t samples)>;

  static std::optional<Estimations> tried(const Attempt& attempt, double samples) {
    try {
      return attempt(static_cast<std::uint64_t>(samples));
    } catch (const odds::Undecided&) {
      return std::nullopt;
    }
  }

  static double widest_margin(const Estimations& found) {
    double margin = 0;
    for (const Estimation& each : found) {
      if (each.answer) margin = std::max(margin, each.answer->margin());
      for (const odds::report::EstimatedRow& row : each.rows)
        margin = std::max({margin, row.exactly.margin(), row.at_least.value_or(row.exactly).margin()});
    }
    return margin;
  }

  Estimations with_enough_samples(const Attempt& attempt, std::size_t results) {
    const double work_before = tallies_.work();
    double samples = std::min(kFirstSamples, static_cast<double>(sampling_.samples.value_or(UINT64_MAX)));
    std::optional<Estimations> found = tried(attempt, samples);
    const double work_each = (tallies_.work() - work_before) / samples;
    if (work_each == 0 && found) return std::move(*found);
    const double affordable =
        std::clamp(kUsualSamplingWork / static_cast<double>(results) / std::max(work_each, 1.0),
                   kFirstSamples, kUsualSamples);
    const double unit = std::pow(10.0, std::floor(std::log10(affordable) + 1e-9));
    do {
      if (sampling_.margin) {
        samples = std::ceil(
            samples *
            (found ? std::max(1.1 * std::pow(widest_margin(*found) / *sampling_.margin, 2), 1.1) : 10));
      } else {
        samples = sampling_.samples ? static_cast<double>(*sampling_.samples)
                                    : std::floor(affordable / unit + 1e-9) * unit;
      }
      if (samples > kMostSamples)
        odds::limit_reached("this would need more than 1e15 rolls", "ask for a wider margin");
      // Work is counted generously, and threads share it.
      odds::reserve({"rolls", 0}, samples, 0, samples * work_each / 16);
      found = tried(attempt, samples);
    } while (sampling_.margin && (!found || widest_margin(*found) > *sampling_.margin));
    if (!found)
      odds::limit_reached(fmt::format("{} rolls are too few to settle this", samples),
                          "ask for more with " + odds::option_name(odds::Option::samples));
    return std::move(*found);
  }

  /// The questions are answered twice: with their estimates, and with their intervals, which share the risk.
  Estimations answers(const odds::core::NodePtr& node, const odds::exact::Globals& globals,
                      std::uint64_t samples) {
    using odds::core::Query;
    std::vector<std::function<odds::sample::Estimate(double risk)>> asked;
    odds::sample::Generator unused(sampling_.seed);
    odds::sample::Sampler sampler(globals, unused);
    sampler.answer = [&](const odds::core::Node& question, odds::sample::Frame& frame) {
      const Query query = *question.as<Query>();
      const odds::Interval level =
          query == Query::quantile ? odds::exact::to_interval(sampler.constant(question.operands[1], frame))
                                   : odds::Interval(odds::Fraction(1, 2));
      if (level.low.sign() <= 0 || level.high >= 1)
        odds::mistake("rolling can only estimate a quantile whose level is between 0 and 1");
      Tally tally = tallies_.of(question.operands[0], frame, globals, samples);
      asked.emplace_back([query, level, its = std::move(tally)](double risk) {
        return estimate_of(query, its, level.low, risk);
      });
      return asked.back()(kRisk).value;
    };
    const Value value = sampler.roll(node, nullptr);
    std::size_t next = 0;
    sampler.answer = [&](const odds::core::Node& question, odds::sample::Frame& frame) {
      if (question.operands.size() > 1 &&
          !odds::exact::to_interval(sampler.constant(question.operands[1], frame)).is_exact())
        throw odds::Undecided();
      return asked.at(next++)(kRisk / static_cast<double>(asked.size())).interval;
    };
    Estimations found;
    add_answers(value, sampler.roll(node, nullptr), {.samples = asked.empty() ? 0 : samples}, found);
    return found;
  }

  void add(const odds::dice::Statement& statement, const odds::dice::Wording& wording,
           const odds::core::NodePtr& node) {
    const odds::query::Grid grid(job_.variables(), wording);
    for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
      const std::vector<std::size_t> choices = grid.choices(cell);
      const odds::exact::Globals globals = globals_of(job_.variables(), choices);
      const Attempt attempt = [&](std::uint64_t samples) {
        return node->rolls ? Estimations{table_from(tallies_.of(node, {}, globals, samples),
                                                    job_.style().for_reading)}
                           : answers(node, globals, samples);
      };
      for (Estimation& each : with_enough_samples(attempt, grid.cells())) {
        each.is_chance =
            each.name.empty() ? wording.is_chance : wording.chance_fields.contains(each.name.substr(1));
        each.name.insert(0, statement.name);
        for (const std::size_t v : wording.globals) {
          job_.used[v] = true;
          each.settings.push_back(job_.variables()[v].settings[choices[v]]);
        }
        if (cell == 0) {
          each.readings = wording.readings;
          each.notes = wording.notes;
        }
        all_.push_back(std::move(each));
      }
    }
  }

  void add_outputs(const odds::anydice::Program& program) {
    namespace lazy = odds::sample::lazy;
    odds::sample::Generator unused(sampling_.seed);
    const std::vector<lazy::Output> outputs = lazy::outputs_of(program, job_.options().unbounded, unused);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const auto make = [&](odds::sample::Generator& generator) -> odds::sample::Tallies::Roll {
        return
            [&generator, dice = lazy::outputs_of(program, job_.options().unbounded, generator).at(i).dice] {
              lazy::Trace trace{generator, {}};
              return Value(roll_total(dice, trace));
            };
      };
      const Attempt attempt = [&](std::uint64_t samples) {
        return Estimations{table_from(tallies_.of(make, samples), job_.style().for_reading)};
      };
      try {
        all_.push_back(outputs[i].dice.die ? with_enough_samples(attempt, outputs.size())[0] : Estimation{});
        all_.back().name = outputs[i].name;
      } catch (odds::Failure& failure) {
        if (!failure.span) failure.span = outputs[i].span;
        throw;
      }
    }
  }

  odds::Job& job_;
  const Sampling& sampling_;
  odds::sample::Tallies tallies_;
  Estimations all_;
};

void require_fit(const Sampling& sampling, const Options& options) {
  using odds::Option;
  const std::array<std::pair<bool, Option>, 6> others{{{options.exact, Option::exact},
                                                       {options.floating, Option::floating},
                                                       {options.counts, Option::counts},
                                                       {options.range.has_value(), Option::range},
                                                       {options.summary.has_value(), Option::summary},
                                                       {!options.names.empty(), Option::names}}};
  for (const auto& [is_given, option] : others) {
    if (is_given) odds::mistake(option_name(option) + " cannot go with an estimate", turn_off(option));
  }
  if (sampling.samples && sampling.margin)
    odds::mistake(option_name(Option::samples) + " and " + option_name(Option::margin) + " cannot both hold",
                  "give one of them");
  if (sampling.samples == 0U || !(sampling.margin.value_or(1) > 0))
    odds::mistake("the samples and the margin must be more than 0");
}

}  // namespace

Report estimate(const std::vector<Source>& programs, const Sampling& sampling, const Options& options) {
  Report result;
  odds::Job::guard(options, [&] {
    require_fit(sampling, options);
    odds::Job job(options);
    job.require_format("an estimate", odds::is_page_or_json);
    EstimateCommand command(job, sampling);
    for (const Source& source : programs)
      job.with_program(source, [&](const odds::AnyProgram& program) { command.add(program); });
    job.require_all_used();
    if (command.all().empty()) odds::mistake("there is nothing to roll");
    result = job.form() == odds::report::Form::json
                 ? job.print({.json = to_json(command.all(), sampling.seed)})
                 : job.print({.page = lay_out(command.all(), sampling.seed, job.style())});
  });
  return result;
}

}  // namespace oddsmith
