#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/advice.h"
#include "check/notation/words.h"
#include "commands/fits.h"
#include "commands/job.h"
#include "lang/dice/tables/rows.h"
#include "source/text.h"

namespace oddsmith {
namespace {

using odds::Job;
using odds::fit::Target;
using odds::query::Series;

/// The places of a percentage that a search ranks by.
constexpr int kRoughPlaces = 9;
constexpr int kFinePlaces = 12;

odds::query::Request request_for(int places) {
  return {.places = places, .arithmetic = odds::Arithmetic::exact};
}

std::vector<Series> results_of(Job& job, const odds::AnyProgram& program) {
  std::vector<Series> all;
  job.evaluate(program, [&](Series series) { all.push_back(std::move(series)); });
  return all;
}

std::optional<odds::query::Distribution> only_roll(const std::vector<Series>& all, const Job& job) {
  if (all.size() != 1 || all[0].results.size() != 1) return std::nullopt;
  if (const auto* roll = std::get_if<odds::query::Distribution>(&all[0].results[0].content)) return *roll;
  return all[0].may_roll ? as_certain_roll(all[0].results[0], job.request()) : std::nullopt;
}

/// A text of several lines is a table, unless it has words that only a program has.
bool is_table(std::string_view text) {
  for (const std::string_view word : {"def ", "let ", "output ", "function:"}) {
    if (text.starts_with(word) || text.find("\n" + std::string(word)) != std::string_view::npos) return false;
  }
  std::size_t rows = 0;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = odds::trimmed(text.substr(start, end - start));
    rows += !line.starts_with('#') && std::ranges::any_of(line, odds::is_digit) ? 1 : 0;
  }
  return rows > 1 || odds::trimmed(text).starts_with('<') || odds::trimmed(text).starts_with("{\"");
}

Target target_in(const Source& source, Options options) {
  options.variables.clear();
  Job job(options, request_for(kFinePlaces));
  std::optional<Target> target;
  Job::with_text(source, options.limits, [&](const std::string& text) {
    if (!source.name.ends_with("dice") && is_table(text) && !odds::dice::is_random_table(text)) {
      target = odds::fit::target_of_table(text, options.headings);
      target->name = source.name.empty() ? "the table" : source.name;
      return;
    }
    if (!options.headings.empty()) odds::mistake("this target is not a table, so it has no headings");
    std::optional<odds::AnyProgram> program;
    try {
      program = job.read(text, source.name);
    } catch (const odds::Failure& failure) {
      if (failure.kind != odds::Failure::Kind::mistake) throw;
      target = odds::fit::target_of_wishes(odds::trimmed(text));
      // A slip in what has dice or a call in it is best told by the language.
      if (!target && (text.find('(') != std::string::npos ||
                      std::ranges::any_of(odds::check::words_of(text), odds::check::names_dice)))
        throw;
    }
    const std::vector<Series> all = program ? results_of(job, *program) : std::vector<Series>();
    if (const std::optional<odds::query::Distribution> roll = only_roll(all, job)) {
      target = odds::fit::target_of_roll(all[0].name, *roll);
      odds::report::add_new(target->readings, all[0].readings);
      return;
    }
    if (!target) target = odds::fit::target_of_wishes(odds::trimmed(text));
    if (!target)
      odds::mistake("a target is one roll, a table or some wishes",
                    "write it like `3d6` or `fail 25%, partial 45%, success 30%`");
    target->name = odds::trimmed(text);
  });
  return std::move(*target);
}

odds::FitResults search_among_dice(const Target& target, const Candidates& search, const Options& options) {
  if (!options.variables.empty())
    odds::mistake(option_name(odds::Option::variables) + " is for the names in a roll of your own",
                  "give that roll too, as in `fit 3d6 'n d4 + b' --for n=1..6 --for b=-5..5`");
  const odds::fit::Supply supply = odds::fit::supply_of(search.dice, search.most);
  const Options plain{.limits = options.limits, .language = Language::dice};
  Job rough(plain, request_for(kRoughPlaces));
  Job fine(plain, request_for(kFinePlaces));
  const auto by = [](Job& job) {
    return
        [&job](const std::string& text) { return only_roll(results_of(job, job.read(text)), job).value(); };
  };
  odds::fit::Fits fits = search_dice(target, supply, by(rough), by(fine));
  std::vector<std::string> kinds;
  int owned = 0;
  for (const auto& [sides, most] : supply.kinds) {
    kinds.push_back((most < supply.most ? std::to_string(most) + "d" : "d") + sides);
    owned = std::min(owned + most, supply.most);
  }
  const std::string searched = fmt::format(
      "Searched {} rolls of up to {} {} from {}: sums, differences, keeps, counts, rerolls and explosions, "
      "each with its best {}.",
      fits.tried, owned, owned == 1 ? "die" : "dice", fmt::join(kinds, ", "),
      target.has_labels() ? "thresholds" : "constant");
  return {.fits = std::move(fits.closest), .simpler = std::move(fits.simpler), .searched = searched};
}

odds::FitResults search_among_rolls(const Target& target, const Candidates& search, const Options& options) {
  if (!search.dice.empty() || search.most)
    odds::mistake(fmt::format("{} and {} are not for a roll of your own", option_name(odds::Option::dice),
                              option_name(odds::Option::max_dice)),
                  "give its names their values with " + option_name(odds::Option::variables));
  Job job(options, request_for(kFinePlaces));
  std::vector<Series> all;
  for (const Source& source : search.rolls)
    job.evaluate(source, [&](Series series) { all.push_back(std::move(series)); });
  job.require_all_used();
  odds::fit::Fits fits = search_rolls(target, all, job.request());
  return {.fits = std::move(fits.closest),
          .searched =
              fmt::format("Searched {} {} that you gave.", fits.tried, fits.tried == 1 ? "roll" : "rolls")};
}

}  // namespace

Report fit(const Source& target, const Candidates& search, const Options& options) {
  Report result;
  Job::guard(options, [&] {
    const Job job(options);
    const Target wanted = target_in(target, options);
    const odds::FitResults found =
        (search.rolls.empty() ? search_among_dice : search_among_rolls)(wanted, search, options);
    if (found.fits.empty())
      odds::mistake("none of these rolls has enough outcomes, in the right places, for this target");
    result = job.print(document_of(wanted, found, job));
  });
  return result;
}

}  // namespace oddsmith
