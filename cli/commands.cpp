#include "commands.h"

#include <algorithm>
#include <random>
#include <span>

#include "destination.h"
#include "games.h"
#include "progress.h"
#include "system.h"
#include "terminal.h"

namespace cli {
namespace {

using oddsmith::Report;
using oddsmith::Source;
using Words = std::span<const std::string>;

/// A printed table may have this many bytes for each entry that --max-size allows.
constexpr std::size_t kTableBytesPerEntry = 4;
/// A target that ends so was meant for a file, even if there is none.
constexpr std::array kTargetEndings{".txt", ".csv",  ".tsv",  ".md",     ".html",
                                    ".tex", ".json", ".dice", ".anydice"};

class Command {
 public:
  Command(const Call& call, const Reader& read) : call_(call), read_(read), options_(call.options) {}

  Report run() {
    const std::string& name = call_.words[0];
    const Words operands = Words(call_.words).subspan(1);
    if (options_.explain && is_command(name) && name != "run")
      refuse("--explain is for the odds of a roll, not for `" + name + "`",
             "write it like `oddsmith --explain 4d6kh3`");
    if (call_.sampling && (options_.explain || (is_command(name) && name != "run")))
      refuse(
          "--estimate is for the odds of a roll, not for `" + (options_.explain ? "--explain" : name) + "`",
          "write it like `oddsmith --estimate 'P(4d6kh3 >= 15)'`");
    if (name == "games")
      return {.text = list_games(operands, options_, [&](const std::string& path) { return file(path); })};
    if (name == "completions") return {.text = completions_for(operands.size() == 1 ? operands[0] : "")};
    if (name == "check" && operands.size() != 2)
      refuse(
          "`check` takes a table and a program",
          "write it like `oddsmith check table.txt 'd6! - d6!'`, or `'3d6, d20'` for a roll in each column");
    if (name == "solve" && operands.size() != 1)
      refuse("`solve` takes one condition",
             "write it like `oddsmith solve 'P(cofd(n) >= 5) >= 90%' --for n=1..50`");
    if (name == "strategy" && operands.empty())
      refuse("`strategy` needs a roll with a choice in it, or a file",
             "write it like `oddsmith strategy 'let r = d6 in best(keep: r, again: d6)'`");
    if (is_command(name) && operands.empty())
      refuse("`" + name + "` needs " + (name == "run" ? "a file" : "a roll"),
             name == "run" ? "give its path, or - for standard input"
                           : "write it like `oddsmith " + name + " 'd6!'`");
    if (name == "fit") return fit_to(operands[0], operands.subspan(1));
    const Source table = name == "check" ? file(operands[0], kTableBytesPerEntry) : Source();
    const std::vector<Source> programs =
        programs_in(is_command(name) ? operands.subspan(name == "check" ? 1 : 0) : call_.words, name);
    if (programs.empty()) return {};
    const ProgressLine line(options_, call_.sampling ? "batches" : "cells");
    if (name == "check") return check(table, programs[0], call_.axes, options_);
    if (name == "solve") return solve(programs[0], options_);
    if (name == "formula") return formula(programs, options_);
    if (name == "strategy") return strategy(programs, call_.situation, options_);
    const auto seed = [&] { return call_.seed ? *call_.seed : std::random_device()(); };
    if (name == "roll") return roll(programs, {seed(), call_.times}, options_);
    if (call_.sampling)
      return estimate(programs,
                      {.seed = seed(), .samples = call_.sampling->samples, .margin = call_.sampling->margin},
                      options_);
    return report(programs, options_);
  }

 private:
  Report fit_to(const std::string& word, Words rolls) {
    const bool is_file =
        word == "-" || facts_of(word) || std::ranges::count(kTargetEndings, ending_of(word)) > 0;
    const Source target = is_file ? file(word) : Source{.text = word};
    oddsmith::Candidates search = call_.search;
    search.rolls = programs_in(rolls, "fit");
    const ProgressLine line(options_);
    return fit(target, search, options_);
  }

  [[nodiscard]] Source file(const std::string& path, std::size_t bytes_per_entry = 1) const {
    oddsmith::Limits limits = options_.limits;
    limits.size *= bytes_per_entry;
    Source source = read_file(path, limits);
    source.encoding = call_.encoding;
    return source;
  }

  [[nodiscard]] std::vector<Source> programs_in(Words words, const std::string& command) const {
    std::vector<Source> programs;
    for (const std::string& word : words) {
      const bool names_file =
          is_command(command) && (word == "-" || word.ends_with(".dice") || word.ends_with(".anydice"));
      if (command == "run" || (names_file && (word == "-" || facts_of(word)))) {
        programs.push_back(file(word));
      } else if (!programs.empty() && word.starts_with('-') &&
                 word.find_first_not_of("0123456789", 1) == std::string::npos) {
        refuse("`" + word + "` would be a roll of its own",
               "put a roll that has spaces in quotes, as in 'd20 - 1'");
      } else if (const std::optional<Source> program = read_ ? read_(word) : Source{.text = word}) {
        programs.push_back(*program);
      }
    }
    return programs;
  }

  const Call& call_;
  const Reader& read_;
  oddsmith::Options options_;
};

}  // namespace

bool is_command(const std::string& word) {
  return std::ranges::find(kCommands, word) != kCommands.end();
}

Report answer(const Call& call, const Reader& read) {
  protect_sources(call);
  if (call.reply) return {.text = *call.reply};
  if (call.words.empty()) refuse("there is nothing to roll", "try `oddsmith 3d6`, or `oddsmith --help`");
  try {
    return Command(call, read).run();
  } catch (const oddsmith::Error& error) {
    const bool are_rolls = !is_command(call.words[0]) &&
                           error.diagnostic().kind == oddsmith::Diagnostic::Kind::mistake &&
                           error.diagnostic().start.line > 0;
    std::string hint;
    if (are_rolls && call.words.size() > 1)
      hint = "  Each argument is a roll of its own, so put one that has spaces in quotes.\n";
    if (are_rolls && call.words[0].starts_with('\''))
      hint = "  This shell took the single quote as text, as cmd.exe does, so use double quotes.\n";
    if (are_rolls && call.words[0].ends_with(".dice")) hint = "  To run a file, write `oddsmith run FILE`.\n";
    throw oddsmith::Error(error.what() + hint, error.diagnostic());
  }
}

}  // namespace cli
