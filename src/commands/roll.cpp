// Rolls for real, and asks the engine only how lucky each result was.
#include "commands/job.h"
#include "commands/result_words.h"
#include "commands/rolled.h"
#include "query/grid.h"
#include "report/writers/rolled.h"
#include "sample/anydice/script.h"

namespace oddsmith {
namespace {

using odds::exact::Value;
using odds::query::Result;
using odds::report::Rolled;
using odds::report::Session;

/// The engine gets this long for the luck, and to find a roll that never ends.
constexpr double kSecondsForLuck = 3;
/// A roll counts as this many entries towards the size limit.
constexpr double kEntriesPerRoll = 10;
constexpr const char* kNoLuck = "How lucky this was is left out, since its odds take long to work out.";

class RollCommand {
 public:
  RollCommand(odds::Job& job, const Throws& throws)
      : job_(job), times_(throws.times), generator_(throws.seed) {}

  void add(const odds::AnyProgram& any) {
    if (const auto* program = std::get_if<odds::dice::Program>(&any)) {
      for (const odds::dice::Statement& statement : program->statements) add(*program, statement);
    } else {
      add_outputs(any);
    }
  }

  [[nodiscard]] const std::vector<Session>& sessions() const { return sessions_; }

 private:
  Session& start(std::string name) {
    odds::reserve({"rolls", kEntriesPerRoll},
                  static_cast<double>(times_) * static_cast<double>(sessions_.size() + 1), 500);
    return sessions_.emplace_back(Session{.name = std::move(name)});
  }

  /// Nothing if the work passes a limit of its own.
  template <class Work>
  static auto briefly(const Work& work) -> std::optional<decltype(work())> {
    odds::Limits limits = odds::Budget::current()->limits();
    limits.seconds = std::min(limits.seconds / 2, kSecondsForLuck);
    try {
      const odds::Budget brief(limits);
      return work();
    } catch (const odds::Failure& failure) {
      if (failure.kind != odds::Failure::Kind::limit) throw;
      return std::nullopt;
    }
  }

  static void add_luck(Session& session, const std::vector<Value>& values, const Result& result) {
    odds::Outcome low = odds::kHighest;
    odds::Outcome high = odds::kLowest;
    const auto* roll = std::get_if<odds::query::Distribution>(&result.content);
    for (const Value& value : values) {
      const std::optional<odds::Outcome> code =
          roll != nullptr ? odds::code_of(value, roll->scale) : std::nullopt;
      low = std::min(low, code.value_or(low));
      high = std::max(high, code.value_or(high));
    }
    const auto numbers = roll != nullptr && low <= high
                             ? briefly([&] { return odds::RunningSums(roll->numbers(low, high)); })
                             : std::nullopt;
    for (std::size_t i = 0; i < values.size(); ++i)
      odds::add_luck(session.each[i], values[i], result, numbers);
  }

  void add(const odds::dice::Program& program, const odds::dice::Statement& statement) {
    const odds::dice::Wording wording = wording_of(statement, program);
    const odds::query::Grid grid(job_.variables(), wording);
    odds::query::Runner runner = job_.runner_for(program);
    const odds::core::NodePtr& node = runner.lowered(statement);
    const odds::dice::Definition* called = statement.expr->definition;
    const odds::dice::Interface* declared = called != nullptr ? called->interface.get() : nullptr;
    odds::dice::Lowering lowering(program);
    const odds::core::NodePtr pool = declared != nullptr && declared->result.is_pool
                                         ? lowering.lower(*statement.expr, odds::dice::Want::pool)
                                         : nullptr;
    for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
      const std::vector<std::size_t> choices = grid.choices(cell);
      std::vector<odds::report::Setting> settings;
      for (const std::size_t v : wording.globals) {
        job_.used[v] = true;
        settings.push_back(job_.variables()[v].settings[choices[v]]);
      }
      Session& session = start(full_name(statement.name, settings));
      const std::optional<Result> result =
          statement.has_odds
              ? briefly([&] { return job_.runner_for(program).cell(statement, wording, choices); })
              : std::nullopt;
      odds::sample::Sampler sampler(globals_of(job_.variables(), choices), generator_);
      std::vector<Value> values;
      try {
        while (session.each.size() < times_) {
          Rolled& rolled = session.each.emplace_back();
          std::vector<Value> dice;
          const odds::sample::SampledValue hand =
              pool ? sampler.roll_pool(pool, &rolled.throws)
                   : odds::sample::SampledValue{.constant = sampler.roll(node, &rolled.throws)};
          for (std::size_t i = 0; hand.dice && i < hand.dice->size(); ++i)
            dice.push_back((*hand.dice)[i].face);
          odds::set_value(rolled, values.emplace_back(total_of(hand)));
          if (declared != nullptr && job_.style().for_reading)
            rolled.text = odds::result_in_words(*declared, values.back(), dice);
        }
      } catch (const odds::Undecided&) {
        odds::mistake_at(statement.expr->span,
                         "this compares two numbers that are not exact and are too close to tell apart");
      }
      result ? add_luck(session, values, *result) : void(session.notes.emplace_back(kNoLuck));
      // "Passed" is not higher than "failed".
      if (declared == nullptr || declared->result.outcomes.empty() || !job_.style().for_reading) continue;
      for (Rolled& rolled : session.each) rolled.sides.reset();
    }
  }

  void add_outputs(const odds::AnyProgram& program) {
    namespace lazy = odds::sample::lazy;
    std::vector<odds::query::Series> known;
    briefly([&] {
      job_.evaluate(program, [&](odds::query::Series series) { known.push_back(std::move(series)); });
      return true;
    });
    const std::vector<lazy::Output> outputs =
        lazy::outputs_of(std::get<odds::anydice::Program>(program), job_.options().unbounded, generator_);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      Session& session = start(outputs[i].name);
      if (i < known.size()) session.notes = known[i].notes;
      std::vector<Value> values;
      try {
        while (outputs[i].dice.die && session.each.size() < times_) {
          lazy::Trace trace{generator_, {}};
          const odds::Outcome outcome = roll_total(outputs[i].dice, trace);
          Rolled& rolled = session.each.emplace_back(Rolled{.throws = std::move(trace.throws)});
          odds::set_value(rolled, values.emplace_back(outcome));
        }
      } catch (odds::Failure& failure) {
        if (!failure.span) failure.span = outputs[i].span;
        throw;
      }
      i < known.size() ? add_luck(session, values, known[i].results[0])
                       : void(session.notes.emplace_back(kNoLuck));
    }
  }

  odds::Job& job_;
  std::size_t times_;
  odds::sample::Generator generator_;
  std::vector<Session> sessions_;
};

}  // namespace

Report roll(const std::vector<Source>& programs, const Throws& throws, const Options& options) {
  Report result;
  odds::Job::guard(options, [&] {
    odds::Job job(options);
    job.require_format("a roll", odds::is_page_or_json);
    job.set_purpose(odds::dice::Purpose::rolling);
    RollCommand table(job, throws);
    for (const Source& source : programs)
      job.with_program(source, [&](const odds::AnyProgram& program) { table.add(program); });
    job.require_all_used();
    if (table.sessions().empty() || throws.times == 0) odds::mistake("there is nothing to roll");
    if (job.form() == odds::report::Form::page) {
      result = job.print({.page = lay_out(table.sessions(), throws.seed, job.style())});
      return;
    }
    std::string json = to_json(table.sessions(), throws.seed, job.style());
    // The web page draws each die for itself, so its layout of rolls is this JSON.
    result = job.style().interactive ? Report{.text = std::move(json)} : job.print({.json = std::move(json)});
  });
  return result;
}

}  // namespace oddsmith
