#include "arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <map>

namespace cli {
namespace {

using oddsmith::Dialect;
using oddsmith::Format;
using oddsmith::Language;

constexpr const char* kHelp = R"(Oddsmith gives the true odds of any dice roll.

Usage:
  oddsmith ROLL...          the odds of each roll or question; several rolls are set side by side
  oddsmith run FILE...      the same for the programs in files, or - for standard input
  oddsmith games [NAME]     list the games that are built in, or show one in full

Examples:
  oddsmith '4d6 drop lowest'
  oddsmith 'd6! - d6!'                            exploding dice, with no limit on explosions
  oddsmith 3d6 4d6kh3 d20                         compare
  oddsmith --exact 'P(d6! - d6! >= 4)'            a chance, as a fraction
  oddsmith 'mean(2d6ro<=2 + 3)'
  oddsmith 'P(cofd(n) >= s)' --for n=1..15 --for s=1..12
  oddsmith 'let p = 8d10 in count(p, >=6) + 2 * (count(p, 10) / 2)'
  oddsmith 'output [highest 3 of 4d6]'            AnyDice programs run unchanged

Options, before or after the rolls:
  --for NAME=VALUES   give a name several values, as in n=1..15 or x=4,6,8; twice makes a grid
  --dialect NAME      read notation as roll20, foundry or avrae does
  --language NAME     dice or anydice; by default it is recognised
  --unbounded         let AnyDice's built-in `explode` go on without end
  --no-shortcut NAME  run AnyDice programs without memory, pools, readings, on-demand, or all
  --format NAME       text, json, csv or markdown
  --exact             give fractions, and refuse what has no exact form
  --float             use floating point, with guaranteed digits, even for a small roll
  --counts            give chances as "5 in 36"
  --digits N          decimal places (default 4)
  --range A..B        list just these outcomes
  --threads N         the most threads to use (default: one for each core)
  --max-time S        the time limit in seconds (default 30)
  --max-memory MIB    the memory limit in MiB (default 2048)
  --max-size N        the most entries in one table (default 10000000)
  --max-nesting N     the deepest nesting in a program (default 500)
  -h, --help          show this help
  --version           show the version

Put a roll in single quotes, so that the shell leaves its spaces, ! and > alone.
Exit status: 0 done, 2 a mistake in the program or the call, 3 a limit reached.
)";

std::string harmless(std::string text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    const bool c1_control =
        c == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    if (c < 0x20 || c == 0x7F || c1_control) text.replace(i, c1_control ? 2 : 1, "?");
  }
  return text;
}

template <class T>
std::optional<T> whole_number(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

template <class T>
T number_from(const std::string& option, const std::string& text, T least, T most) {
  const std::optional<T> value = whole_number<T>(text);
  if (!value || *value < least || *value > most) {
    refuse(option + " cannot be `" + text + "`",
           "give a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return *value;
}

template <class T>
T choice_from(const std::string& option, const std::string& text, const std::map<std::string, T>& choices) {
  const auto found = choices.find(CLI::detail::to_lower(text));
  if (found != choices.end()) return found->second;
  std::string all;
  for (const auto& choice : choices) all += (all.empty() ? "" : ", ") + choice.first;
  refuse(option + " cannot be `" + text + "`", "choose one of " + all);
}

std::pair<std::int64_t, std::int64_t> range_from(const std::string& text) {
  const std::size_t dots = text.find("..");
  const auto first = whole_number<std::int64_t>(std::string_view(text).substr(0, dots));
  const auto last = dots == std::string::npos
                        ? std::nullopt
                        : whole_number<std::int64_t>(std::string_view(text).substr(dots + 2));
  if (!first || !last) refuse("--range cannot be `" + text + "`", "write it like `--range 0..40`");
  return {*first, *last};
}

void switch_off(oddsmith::Shortcuts& shortcuts, const std::string& name) {
  bool* chosen = choice_from<bool*>("--no-shortcut", name,
                                    {{"memory", &shortcuts.memory},
                                     {"pools", &shortcuts.pools},
                                     {"readings", &shortcuts.readings},
                                     {"on-demand", &shortcuts.on_demand},
                                     {"all", nullptr}});
  if (chosen != nullptr) {
    *chosen = false;
  } else {
    shortcuts = {false, false, false, false};
  }
}

void describe_options(CLI::App& app, Call& call) {
  oddsmith::Options& options = call.options;
  const auto option = [&](const char* name, const std::function<void(const std::string&)>& take) {
    app.add_option(name)->each(take)->take_all();
  };
  app.set_help_flag();
  app.add_flag_callback("-h,--help", [&] { call.reply = kHelp; });
  app.add_flag_callback("--version",
                        [&] { call.reply = "oddsmith " + std::string(oddsmith::version()) + "\n"; });
  app.add_flag("--exact", options.exact);
  app.add_flag("--float", options.floating);
  option("--threads",
         [&](const std::string& text) { options.threads = number_from("--threads", text, 1U, 1024U); });
  app.add_flag("--unbounded", options.unbounded);
  option("--language", [&](const std::string& text) {
    options.language =
        choice_from<Language>("--language", text, {{"dice", Language::dice}, {"anydice", Language::anydice}});
  });
  option("--no-shortcut", [&](const std::string& text) { switch_off(options.shortcuts, text); });
  app.add_flag("--counts", options.counts);
  option("--for", [&](const std::string& text) { options.variables.push_back(text); });
  option("--dialect", [&](const std::string& text) {
    options.dialect = choice_from<Dialect>("--dialect", text,
                                           {{"default", Dialect::standard},
                                            {"roll20", Dialect::roll20},
                                            {"foundry", Dialect::foundry},
                                            {"avrae", Dialect::avrae}});
  });
  option("--format", [&](const std::string& text) {
    options.format = choice_from<Format>("--format", text,
                                         {{"text", Format::text},
                                          {"json", Format::json},
                                          {"csv", Format::csv},
                                          {"markdown", Format::markdown}});
  });
  option("--digits",
         [&](const std::string& text) { options.digits = number_from("--digits", text, 0, 1000); });
  option("--range", [&](const std::string& text) { options.range = range_from(text); });
  option("--max-time", [&](const std::string& text) {
    if (!CLI::detail::lexical_cast(text, options.limits.seconds) || !(options.limits.seconds > 0)) {
      refuse("--max-time cannot be `" + text + "`", "give a positive number of seconds");
    }
  });
  option("--max-memory", [&](const std::string& text) {
    options.limits.mebibytes = number_from<std::size_t>("--max-memory", text, 1, 100'000'000);
  });
  option("--max-size", [&](const std::string& text) {
    options.limits.size = number_from<std::size_t>("--max-size", text, 1, 2'000'000'000);
  });
  option("--max-nesting", [&](const std::string& text) {
    options.limits.nesting = number_from("--max-nesting", text, 1, 100'000);
  });
}

}  // namespace

void refuse(const std::string& cause, const std::string& fix) {
  throw oddsmith::Error(oddsmith::Error::Kind::mistake,
                        "error: " + harmless(cause) + "\n  fix: " + harmless(fix) + "\n", 0, 0);
}

Call parse_arguments(const std::vector<std::string>& arguments) {
  Call call;
  CLI::App app;
  describe_options(app, call);
  // A roll or a value may start with a minus sign, so only a known name makes an option.
  std::vector<std::string> named;
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    if (*next == "--") {
      call.words.insert(call.words.end(), next + 1, arguments.end());
      break;
    }
    if (!next->starts_with("--") && *next != "-h") {
      call.words.push_back(*next);
      continue;
    }
    const std::string name = next->substr(0, next->find('='));
    const CLI::Option* option = app.get_option_no_throw(name);
    if (option == nullptr) refuse("there is no option " + name, "`oddsmith --help` lists them");
    named.push_back(*next);
    if (option->get_items_expected_min() == 0) continue;
    if (name == *next && next + 1 != arguments.end()) named.back() += "=" + *++next;
    if (named.back().size() <= name.size() + 1)
      refuse(name + " needs a value", "`oddsmith --help` shows its form");
  }
  std::ranges::reverse(named);
  try {
    app.parse(named);
  } catch (const CLI::ParseError& error) {
    refuse(error.what(), "`oddsmith --help` lists the options");
  }
  return call;
}

}  // namespace cli
