#include "oddsmith/oddsmith.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "algebra/thread.h"
#include "api/language.h"
#include "api/outputs.h"
#include "api/runner.h"
#include "base/precision.h"
#include "dice/games.h"
#include "dice/resolve.h"
#include "report/page.h"
#include "source/diagnostic.h"
#include "source/text.h"

namespace oddsmith {
namespace {

using odds::Failure;

constexpr int kMostDigits = 1000;
constexpr std::size_t kEntriesPerByte = 10;

Error error_from(const Failure& failure, std::string_view text, std::string_view name) {
  const odds::Place place = failure.span ? odds::place_of(text, failure.span->begin) : odds::Place{0, 0};
  return {static_cast<Error::Kind>(failure.kind), odds::describe(failure, text, name), place.line,
          place.column};
}

odds::report::Style style_of(const Options& options) {
  if (options.digits && (*options.digits < 0 || *options.digits > kMostDigits))
    odds::mistake("--digits must be from 0 to 1000");
  if (options.exact && options.floating)
    odds::mistake("--exact and --float cannot both hold", "give one, or neither to let the cost decide");
  if (options.range &&
      (options.range->first > options.range->second || options.range->first < odds::kLowest)) {
    odds::mistake("--range must run from a lower outcome to a higher one", "write it like `--range 0..40`");
  }
  return {static_cast<odds::report::Format>(options.format),
          options.exact,
          options.counts,
          options.digits,
          options.range,
          options.columns,
          options.colour};
}

odds::Arithmetic arithmetic_of(const Options& options) {
  if (options.exact) return odds::Arithmetic::exact;
  return options.floating ? odds::Arithmetic::floating : odds::Arithmetic::by_cost;
}

class Job {
 public:
  explicit Job(const Options& options)
      : options_(options),
        style_(style_of(options)),
        variables_(odds::parse_variables(options.variables)),
        used_(variables_.size()) {
    for (const odds::Variable& variable : variables_) surroundings_.globals.push_back(variable.name);
    surroundings_.find_game = [this](const std::string& name) { return games_.find(name); };
    surroundings_.game_names = odds::dice::Games::names;
  }

  void add(const Source& source) {
    std::string text;
    try {
      if (source.text.size() > options_.limits.size / kEntriesPerByte) {
        odds::limit_reached(
            fmt::format("this program is longer than {} bytes", options_.limits.size / kEntriesPerByte),
            "raise the limit with --max-size");
      }
      text = odds::decode(source.text);
      std::visit([&](const auto& program) { run(program); },
                 odds::read_program(text, options_, surroundings_));
    } catch (const Failure& failure) {
      throw error_from(failure, text, source.name);
    }
  }

  [[nodiscard]] Report finish() {
    if (const auto unused = std::find(used_.begin(), used_.end(), false); unused != used_.end()) {
      odds::mistake(fmt::format("`--for` varies `{}`, but no roll uses that name",
                                variables_[unused - used_.begin()].name),
                    has_anydice_ ? "in AnyDice's language, write `loop N over {1..5} { ... }`" : "");
    }
    if (options_.format == Format::json) return {json_.finish(), {}};
    const std::vector<odds::report::Section> page = lay_out(all_, style_);
    if (options_.format != Format::csv)
      return {options_.format == Format::text ? to_text(page, style_) : to_markdown(page), {}};
    Report result{to_csv(page), {}};
    for (const odds::report::Section& section : page) {
      for (const std::string& note : section.notes) result.warnings.push_back(odds::printable(note));
    }
    return result;
  }

 private:
  void take(odds::report::Series series) {
    options_.format == Format::json ? json_.add(series) : all_.push_back(std::move(series));
  }

  void run(const odds::dice::Program& program) {
    odds::Runner runner(program, variables_, style_, arithmetic_of(options_), options_.progress);
    for (const odds::dice::Statement& statement : program.statements) take(runner.run(statement, used_));
  }

  void run(const odds::anydice::Program& program) {
    const Shortcuts& on = options_.shortcuts;
    const odds::anydice::RunOptions run_options{options_.unbounded,
                                                {on.memory, on.pools, on.readings, on.on_demand}};
    odds::run_anydice(program, run_options, {style_, arithmetic_of(options_)},
                      [&](odds::report::Series series) { take(std::move(series)); });
    has_anydice_ = true;
  }

  const Options& options_;
  odds::report::Style style_;
  std::vector<odds::Variable> variables_;
  std::vector<bool> used_;
  odds::dice::Games games_;
  odds::dice::Surroundings surroundings_;
  std::vector<odds::report::Series> all_;
  odds::report::JsonReport json_{style_};
  bool has_anydice_ = false;
};

}  // namespace

Report report(const std::vector<Source>& programs, const Options& options) {
  odds::free_spares_at_thread_exit();
  const Limits& limits = options.limits;
  const odds::Budget budget({limits.seconds, static_cast<double>(limits.mebibytes) * 1024 * 1024,
                             static_cast<double>(limits.size), limits.nesting, options.cancel,
                             options.threads});
  try {
    Job job(options);
    for (const Source& source : programs) job.add(source);
    return job.finish();
  } catch (const Failure& failure) {
    throw error_from(failure, "", "");
  } catch (const std::bad_alloc&) {
    throw Error(Error::Kind::limit, "error: the machine ran out of memory\n", 0, 0);
  }
}

std::vector<Game> games() {
  odds::free_spares_at_thread_exit();
  odds::dice::Games library;
  std::vector<Game> all;
  for (const odds::dice::GameFile& file : odds::dice::game_files()) {
    Game& game = all.emplace_back(Game{std::string(file.name), title_of(file), std::string(file.text), {}});
    for (const auto& definition : library.load(file).definitions) {
      if (!definition->name.starts_with('_'))
        game.rolls.push_back({definition->signature(), definition->summary});
    }
  }
  return all;
}

std::string_view version() {
  return ODDSMITH_VERSION;
}

}  // namespace oddsmith
