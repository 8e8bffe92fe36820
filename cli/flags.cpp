// The options, as one table for the parser, the help and the shells.
#include <charconv>
#include <cstdlib>

#include "arguments.h"

namespace cli {
namespace {

constexpr const char* kUsage = R"(Oddsmith gives the true odds of any dice roll.

Usage:
  oddsmith ROLL...               the odds of each roll or question; several rolls are compared
  oddsmith run FILE...           the same for the programs in files, or - for standard input
  oddsmith check TABLE ROLL      find the wrong cells of a printed table
  oddsmith solve CONDITION       find the first --for value that satisfies it
  oddsmith formula ROLL...       the generating function, and formulas for the chances
  oddsmith formula ... --in NAME a formula for any value of the name
  oddsmith fit TARGET [ROLL...]  the rolls that come closest to a roll, a table or some wishes
  oddsmith strategy ROLL...      what to choose at each best(...), and what a wrong choice costs
  oddsmith roll ROLL...          roll for real
  oddsmith games [NAME]          list or search the games, show one, or list a file's rolls
  oddsmith completions SHELL     a completion script for bash, zsh or fish
  oddsmith                       an interactive prompt

Examples:
  oddsmith '4d6 drop lowest'
  oddsmith 'd6! - d6!'                            exploding dice, with no limit on explosions
  oddsmith 3d6 4d6kh3 d20                         compare
  oddsmith --exact 'P(d6! - d6! >= 4)'            a chance, as a fraction
  oddsmith 'P(cofd(n) >= s)' --for n=1..15 --for s=1..12
  oddsmith 'let p = 8d10 in count(p, >=6) + 2 * (count(p, 10) / 2)'
  oddsmith 'output [highest 3 of 4d6]'            AnyDice programs run unchanged
  oddsmith solve 'P(cofd(n) >= 5) >= 90%' --for n=1..50
  oddsmith formula 'mean(cofd(n, again: r))' --in n --in r=8..11
  oddsmith strategy 'let r = d6 in best(keep: r, again: d6)'
  oddsmith fit 'fail 25%, partial 45%, success 30%' --dice d6

Options, before or after the rolls:
)";

constexpr const char* kClosing = R"(
Put a roll in single quotes, or double ones in cmd.exe, so that the shell leaves its spaces, ! and > alone.
Exit status: 0 done, 1 an assertion, a check, a solve or a formula came out negative, 2 a mistake, 3 a limit reached.
)";

std::string help() {
  constexpr std::size_t kIndent = 22;
  std::string text = kUsage;
  for (const Flag& flag : flags()) {
    std::string line =
        std::string("  ") + flag.name + (flag.value != nullptr ? std::string(" ") + flag.value : "");
    line.resize(kIndent, ' ');
    for (const std::string& command : flag.commands)
      line += command + (&command == &flag.commands.back() ? ": " : ", ");
    line += flag.help;
    for (const std::string& choice : flag.choices)
      line.append(&choice == flag.choices.data() ? ": " : ", ").append(choice);
    text += line + "\n";
  }
  return text + kClosing;
}

template <class T>
std::optional<T> whole_number(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

template <class T>
T number_from(const Given& given, T least, T most) {
  const std::optional<T> value = whole_number<T>(given.text);
  if (!value || *value < least || *value > most) {
    refuse(given.option + " cannot be `" + given.text + "`",
           "give a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return *value;
}

void set_range(Call& call, const Given& given) {
  const std::string_view text = given.text;
  const std::size_t dots = text.find("..");
  const auto first = whole_number<std::int64_t>(text.substr(0, dots));
  const auto last =
      dots == std::string::npos ? std::nullopt : whole_number<std::int64_t>(text.substr(dots + 2));
  if (!first || !last) refuse("--range cannot be `" + given.text + "`", "write it like `--range 0..40`");
  call.options.range = {*first, *last};
}

oddsmith::Summary& summary_of(Call& call) {
  return call.options.summary ? *call.options.summary : call.options.summary.emplace();
}

oddsmith::Sampling& sampling_of(Call& call) {
  return call.sampling ? *call.sampling : call.sampling.emplace();
}

void set_margin(Call& call, const Given& given) {
  char* end = nullptr;
  const double margin = std::strtod(given.text.c_str(), &end);
  const std::string_view unit = end;
  if (!(unit.empty() || unit == "%") || !(margin > 0))
    refuse("--margin cannot be `" + given.text + "`", "write it like `--margin 0.1%` or `--margin 0.05`");
  sampling_of(call).margin = unit.empty() ? margin : margin / 100;
}

double seconds_from(const Given& given) {
  char* end = nullptr;
  const double seconds = std::strtod(given.text.c_str(), &end);
  if (*end != '\0' || !(seconds > 0))
    refuse(given.option + " cannot be `" + given.text + "`", "give a positive number of seconds");
  return seconds;
}

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const oddsmith::FormatInfo& info : oddsmith::formats()) {
    if (info.is_listed) names.emplace_back(info.format.name());
  }
  return names;
}

void switch_off(Call& call, const Given& given) {
  oddsmith::Shortcuts& on = call.options.shortcuts;
  const std::array each{&on.memory, &on.pools, &on.readings, &on.on_demand};
  for (std::size_t i = 0; i < each.size(); ++i)
    *each[i] = *each[i] && given.choice != i && given.choice != each.size();
}

}  // namespace

const std::vector<Flag>& flags() {
  using namespace oddsmith;
  using G = const Given&;
  // clang-format off: the choices are in the order of their enumerations.
  static const std::vector<Flag> all{
      {"--for", "NAME=VALUES", "give a name several values, as in n=1..15 or w=d8,2d6; twice makes a grid",
       [](Call& c, G g) { c.options.variables.push_back(g.text); }},
      {"--format", "NAME", "the form of the output",
       [](Call& c, G g) { c.options.format = Format::named(format_names()[g.choice]).value(); }, format_names()},
      {"--output", "FILE", "write to a file, whole or not at all; its ending chooses the format",
       [](Call& c, G g) { c.output = g.text; }},
      {"--encoding", "NAME", "the encoding of files that are not UTF-8, such as windows-1252",
       [](Call& c, G g) { c.encoding = g.text; }},
      {"--exact", nullptr, "give fractions, and refuse what has no exact form",
       [](Call& c, G) { c.options.exact = true; }},
      {"--float", nullptr, "use floating point, with guaranteed digits, even for a small roll",
       [](Call& c, G) { c.options.floating = true; }},
      {"--estimate", nullptr, "estimate by rolling, with a 99.9% interval, what is too large to work out",
       [](Call& c, G) { sampling_of(c); }},
      {"--samples", "N", "how often an estimate rolls (default: a million, or fewer of a slow roll)",
       [](Call& c, G g) { sampling_of(c).samples = number_from<std::uint64_t>(g, 1, 1'000'000'000'000'000); }},
      {"--margin", "X", "roll until an estimate's interval reaches no further to either side, as in 0.1% or 0.05", set_margin},
      {"--counts", nullptr, "give chances as \"5 in 36\"", [](Call& c, G) { c.options.counts = true; }},
      {"--digits", "N", "decimal places (default 4)",
       [](Call& c, G g) { c.options.digits = number_from(g, 0, 1000); }},
      {"--truncate", nullptr, "cut figures off instead of rounding them", [](Call& c, G) { c.options.truncate = true; }},
      {"--range", "A..B", "list just these outcomes", set_range},
      {"--summary", nullptr, "give one row for each roll, with its mean, sd and quantiles", [](Call& c, G) { summary_of(c); }},
      {"--quantile", "LIST", "the summary's quantiles (default 10%,90%)", [](Call& c, G g) { summary_of(c).quantiles.push_back(g.text); }},
      {"--at-least", "LIST", "add to the summary the chance of at least each, as in 10,15",
       [](Call& c, G g) { summary_of(c).at_least.push_back(g.text); }},
      {"--sort", "COLUMN", "sort the summary by a column, such as mean or 15+, or by name",
       [](Call& c, G g) { summary_of(c).sort = g.text; }},
      {"--explain", nullptr, "also show the lowered roll, the method for each part, and where the time went",
       [](Call& c, G) { c.options.explain = true; }},
      {"--dialect", "NAME", "whose notation to read",
       [](Call& c, G g) { c.options.dialect = static_cast<Dialect>(g.choice); },
       {"default", "roll20", "foundry", "avrae"}},
      {"--language", "NAME", "the language, if it is not to be recognised",
       [](Call& c, G g) { c.options.language = static_cast<Language>(g.choice); }, {"dice", "anydice"}},
      {"--unbounded", nullptr, "let AnyDice's built-in `explode` go on without end",
       [](Call& c, G) { c.options.unbounded = true; }},
      {"--no-shortcut", "NAME", "run AnyDice programs without", switch_off,
       {"memory", "pools", "readings", "on-demand", "all"}},
      {"--chart", "KIND", "the kind of chart",
       [](Call& c, G g) { c.options.chart.kind = static_cast<Chart::Kind>(g.choice); }, {"bars", "lines"}},
      {"--show", "CHANCE", "what a chart of rolls shows",
       [](Call& c, G g) { c.options.chart.measure = static_cast<Chart::Measure>(g.choice); },
       {"exactly", "at-least", "at-most"}},
      {"--log", nullptr, "give a chart a log scale", [](Call& c, G) { c.options.chart.logarithmic = true; }},
      {"--size", "WxH", "a chart's size, as in 800x500, 90x60mm or 3.5x2.5in",
       [](Call& c, G g) { c.options.chart.size = g.text; }},
      {"--black-and-white", nullptr, "draw a chart for print without colour",
       [](Call& c, G) { c.options.chart.black_and_white = true; }},
      {"--title", "TEXT", "a title for the chart or the tables", [](Call& c, G g) { c.options.title = g.text; }},
      {"--x-label", "TEXT", "what the outcomes, or a grid's columns, are called",
       [](Call& c, G g) { c.options.chart.x_label = g.text; }},
      {"--y-label", "TEXT", "what a chart's values, or a grid's rows, are called",
       [](Call& c, G g) { c.options.chart.y_label = g.text; }},
      {"--name", "TEXT", "a name for the next roll, question or column of a grid; give it once for each",
       [](Call& c, G g) { c.options.names.push_back(g.text); }},
      {"--in", "NAME[=RANGE]", "a name to leave open: n is from 1 up, t=2.. from 2 up, and r=8..11 that range",
       [](Call& c, G g) { c.options.parameters.push_back(g.text); }, {}, {"formula"}},
      {"--at", "NAME=VALUE", "only the situations in which the name has that value, as in k=20 or p=6,5,5",
       [](Call& c, G g) { c.situation += " " + g.text; }, {}, {"strategy"}},
      {"--dice", "LIST", "the dice that the players own, as in d6,d10 or 2d8 (default: d4 to d20)",
       [](Call& c, G g) { c.search.dice.push_back(g.text); }, {}, {"fit"}},
      {"--max-dice", "N", "the most dice that they will roll at once (default 10)",
       [](Call& c, G g) { c.search.most = number_from(g, 1, 40); }, {}, {"fit"}},
      {"--rows", "NAME", "the name that a grid's rows give values to, or several, as in n,b",
       [](Call& c, G g) { c.axes.rows = g.text; }, {}, {"check"}},
      {"--columns", "NAME", "the name that its columns give values to",
       [](Call& c, G g) { c.axes.columns = g.text; }, {}, {"check"}},
      {"--heading", "OLD=NEW", "what a heading means, as in 'Clears=at least' or 'Mana=ignore'",
       [](Call& c, G g) { c.options.headings.push_back(g.text); }, {}, {"check", "fit"}},
      {"--trials", "N", "the table is a simulation of this many trials",
       [](Call& c, G g) { c.options.trials = number_from<std::uint64_t>(g, 1, 1'000'000'000'000'000); }, {}, {"check"}},
      {"--times", "N", "how often to roll",
       [](Call& c, G g) { c.times = number_from<std::size_t>(g, 1, 100'000'000); }, {}, {"roll"}},
      {"--seed", "N", "for roll and --estimate: the same number gives the same rolls",
       [](Call& c, G g) { c.seed = number_from<std::uint64_t>(g, 0, UINT64_MAX); }},
      {"--watch", nullptr, "run again whenever a file is saved", [](Call& c, G) { c.watch = true; }, {}, {"run"}},
      {"--threads", "N", "the most threads to use (default: one for each core)",
       [](Call& c, G g) { c.options.threads = number_from(g, 1U, 1024U); }},
      {"--max-time", "S", "the time limit in seconds (default 30)",
       [](Call& c, G g) { c.options.limits.seconds = seconds_from(g); }},
      {"--max-work", "S", "a limit of about S seconds' work, counted alike on every machine",
       [](Call& c, G g) { c.options.limits.work = seconds_from(g); }},
      {"--max-memory", "MIB", "the memory limit in MiB (default 2048)",
       [](Call& c, G g) { c.options.limits.mebibytes = number_from<std::size_t>(g, 1, 100'000'000); }},
      {"--max-size", "N", "the most entries in one table (default 10000000)",
       [](Call& c, G g) { c.options.limits.size = number_from<std::size_t>(g, 1, 2'000'000'000); }},
      {"--max-nesting", "N", "the deepest nesting in a program (default 500)",
       [](Call& c, G g) { c.options.limits.nesting = number_from(g, 1, 100'000); }},
      {"--help", nullptr, "show this help; -h does too", [](Call& c, G) { c.reply = help(); }},
      {"--version", nullptr, "show the version",
       [](Call& c, G) { c.reply = "oddsmith " + std::string(version()) + "\n"; }},
  };
  // clang-format on
  return all;
}

}  // namespace cli
