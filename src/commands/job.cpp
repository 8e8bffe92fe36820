#include "commands/job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <new>

#include "algebra/thread.h"
#include "base/advice.h"
#include "base/scoped.h"
#include "base/stack.h"
#include "base/system.h"
#include "commands/errors.h"
#include "commands/style.h"
#include "query/outputs.h"
#include "source/encoding.h"
#include "source/parts.h"

namespace odds {
namespace {

using oddsmith::Error;
using oddsmith::Options;

constexpr std::size_t kEntriesPerByte = 10;

query::Request request_of(const Options& options) {
  const report::Style style = style_of(options);
  if (options.exact && options.floating) {
    mistake(option_name(Option::exact) + " and " + option_name(Option::floating) + " cannot both hold",
            "give one, or neither to let the cost decide");
  }
  if (options.counts && options.floating) {
    mistake(option_name(Option::counts) + " needs exact numbers, so it cannot go with " +
            option_name(Option::floating));
  }
  if (options.range && (options.range->first > options.range->second || options.range->first < kLowest)) {
    mistake(option_name(Option::range) + " must run from a lower outcome to a higher one",
            for_caller("write it like `--range 0..40`", "give the lower one first"));
  }
  const Arithmetic unless_exact = options.floating ? Arithmetic::floating : Arithmetic::by_cost;
  return {.places = style.places(),
          .firm_places = options.digits.value_or(0),
          .arithmetic = options.exact ? Arithmetic::exact : unless_exact,
          .exact = options.exact,
          .range = options.range,
          .shorten = style.for_reading,
          .least_total = options.counts};
}

void run_within_limits(const Options& options, const std::function<void()>& work) {
  const oddsmith::Limits& limits = options.limits;
  try {
    if (!(limits.seconds > 0) || limits.mebibytes == 0 || limits.size == 0 || limits.nesting <= 0)
      mistake("each limit must be more than 0");
    with_enough_stack(limits.nesting, [&] {
      prepare_thread();
      const Scoped naming(advice_names_flags, options.name_flags);
      const Budget budget({limits.seconds,
                           std::min(static_cast<double>(limits.mebibytes) * 1024 * 1024, spare_bytes()),
                           static_cast<double>(limits.size), limits.nesting, options.cancel, options.threads,
                           limits.work ? *limits.work * 1e9 : WorkMeter::kEndless, &options.states});
      work();
    });
  } catch (const Failure& failure) {
    throw error_from(failure, "", "");
  }
}

void decode_within(const oddsmith::Limits& limits, const oddsmith::Source& source, std::string& text) {
  if (source.text.size() > limits.size / kEntriesPerByte) {
    limit_reached(fmt::format("this text is longer than {} bytes", limits.size / kEntriesPerByte),
                  raise_limit(Option::size));
  }
  decode(source.text, source.encoding, text);
}

}  // namespace

Job::Job(const Options& options) : Job(options, request_of(options)) {}

Job::Job(Options options, const query::Request& request)
    : options_(std::move(options)),
      format_(&format_of(options_)),
      style_(style_of(options_)),
      request_(request),
      variables_(query::parse_variables(options_.variables)) {
  used.resize(variables_.size());
  for (const query::Variable& variable : variables_) {
    add_global(variable.global, variable.sketch);
    if (!variable.definitions.empty())
      surroundings_.definitions.push_back(
          {.name = "the values of " + variable.name, .text = variable.definitions});
  }
  surroundings_.load = [this](const std::string& path) { return imported(path); };
  surroundings_.find_game = [this](const std::string& name) { return games_.find(name); };
  surroundings_.game_names = dice::Games::names;
}

void Job::guard(const Options& options, const std::function<void()>& work) {
  // It is made now, while there is memory to make it in.
  const Error& out_of_memory = oddsmith::out_of_memory_error();
  try {
    run_within_limits(options, work);
  } catch (const std::bad_alloc&) {
    throw Error(out_of_memory);
  }
}

void Job::with_text(const oddsmith::Source& source, const oddsmith::Limits& limits,
                    const std::function<void(const std::string&)>& use) {
  std::string text;
  try {
    decode_within(limits, source, text);
    use(text);
  } catch (const Failure& failure) {
    throw error_from(failure, text, source.name);
  }
}

void Job::with_program(const oddsmith::Source& source, const std::function<void(const AnyProgram&)>& use) {
  with_text(source, options_.limits,
            [&](const std::string& text) { use(read(text, source.name, source.dialect)); });
}

AnyProgram Job::read(const std::string& text, const std::string& file,
                     std::optional<oddsmith::Dialect> dialect) const {
  dice::Surroundings surroundings = surroundings_;
  surroundings.file = file;
  return read_program(text, options_.language, dialect.value_or(options_.dialect), surroundings);
}

std::string Job::imported(const std::string& path) const {
  std::optional<oddsmith::Source> source;
  try {
    if (options_.import) source = options_.import(path);
  } catch (const Error& error) {
    mistake(error.diagnostic().cause, error.diagnostic().fix);
  }
  if (!source)
    mistake(fmt::format("there is no `{}` to import", path),
            for_caller("check the path", "give its text in the option `imports`"));
  std::string text;
  try {
    decode_within(options_.limits, *source, text);
  } catch (Failure& failure) {
    std::string whole;
    const std::size_t begin = append_part(whole, path, text);
    if (failure.span) failure.span = {.begin = begin + failure.span->begin, .end = begin + failure.span->end};
    if (failure.span) failure.text = std::make_shared<const std::string>(whole);
    throw;
  }
  return text;
}

query::Runner Job::runner_for(const dice::Program& program) const {
  return {program, variables_, request_, options_.progress};
}

void Job::evaluate(const AnyProgram& program, const Take& take) {
  if (const auto* in_dice = std::get_if<dice::Program>(&program)) {
    query::Runner runner = runner_for(*in_dice);
    for (const dice::Statement& statement : in_dice->statements) take(runner.run(statement, used));
    return;
  }
  evaluate_anydice(std::get<anydice::Program>(program), take);
}

void Job::evaluate_anydice(const anydice::Program& program, const Take& take) {
  const oddsmith::Shortcuts& on = options_.shortcuts;
  query::run_anydice(program, {options_.unbounded, {on.memory, on.pools, on.readings, on.on_demand}},
                     request_, take);
  has_anydice_ = true;
}

void Job::evaluate(const oddsmith::Source& source, const Take& take) {
  with_program(source, [&](const AnyProgram& program) { evaluate(program, take); });
}

void Job::require_all_used() const {
  if (options_.summary && surroundings_.purpose != dice::Purpose::report)
    mistake(option_name(Option::summary) + " is only for a report of rolls");
  const auto unused = std::find(used.begin(), used.end(), false);
  if (unused == used.end()) return;
  mistake(
      fmt::format("`{}` is given values, but no roll uses that name", variables_[unused - used.begin()].name),
      has_anydice_ ? "in AnyDice's language, write `loop N over {1..5} { ... }`" : "");
}

void Job::require_no_names_left(std::span<const std::string> names) const {
  if (names.empty()) return;
  mistake(fmt::format("{} gives {} names, but there is nothing left for `{}` to name",
                      option_name(Option::names), options_.names.size(), names[0]),
          "each names the next roll, question or column of a grid");
}

void Job::add_global(std::string name, dice::Sketch sketch) {
  surroundings_.globals.push_back(std::move(name));
  surroundings_.global_sketches.push_back(std::move(sketch));
}

void Job::require_format(const char* command, bool (*accepts)(const report::Format&)) const {
  if (accepts(*format_)) return;
  std::vector<std::string_view> names;
  for (const report::Format& format : report::formats()) {
    if (accepts(format) && !format.is_private) names.push_back(format.name);
  }
  mistake(fmt::format("{} cannot be given as {}", command, format_->name),
          fmt::format("choose one of {}", fmt::join(names, ", ")));
}

oddsmith::Report Job::print(report::Document document) const {
  if (!style_.title.empty() && form() == report::Form::page) add_title(document.page, style_.title);
  report::Printed printed = format_->print(document, style_);
  return {.text = std::move(printed.text), .warnings = std::move(printed.warnings)};
}

bool is_page_or_json(const report::Format& format) {
  using report::Form;
  return format.form == Form::page || format.form == Form::layout || format.form == Form::json;
}

}  // namespace odds
