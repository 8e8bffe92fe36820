#include "arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <set>

#include "destination.h"
#include "imports.h"
#include "system.h"

namespace cli {
namespace {

std::string harmless(std::string text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    const bool c1_control =
        c == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    if (c < 0x20 || c == 0x7F || c1_control) text.replace(i, c1_control ? 2 : 1, "?");
  }
  return text;
}

Given given_to(const Flag& flag, const std::string& text) {
  std::string small = CLI::detail::to_lower(text);
  std::ranges::replace_if(small, [](char c) { return c == ' ' || c == '_'; }, '-');
  const auto found = std::ranges::find(flag.choices, small);
  if (found == flag.choices.end() && !flag.choices.empty())
    refuse(std::string(flag.name) + " cannot be `" + text + "`",
           "choose one of " + CLI::detail::join(flag.choices, ", "));
  return {
      .option = flag.name, .text = text, .choice = static_cast<std::size_t>(found - flag.choices.begin())};
}

oddsmith::FormatInfo info_on(oddsmith::Format format) {
  const std::vector<oddsmith::FormatInfo> all = oddsmith::formats();
  return *std::ranges::find(all, format, &oddsmith::FormatInfo::format);
}

/// Only the options that were given are declared, since declaring them all takes longer than a small roll.
void take_options(std::vector<std::string> words, const std::set<std::string>& given, Call& call) {
  CLI::App app;
  app.set_help_flag();
  for (const Flag& flag : flags()) {
    if (!given.contains(flag.name)) continue;
    if (flag.value == nullptr) {
      app.add_flag_callback(flag.name, [&] { flag.take(call, {}); });
    } else {
      app.add_option(flag.name)
          ->each([&](const std::string& text) { flag.take(call, given_to(flag, text)); })
          ->take_all();
    }
  }
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    refuse(error.what(), "`oddsmith --help` lists the options");
  }
}

/// Catches the options that would otherwise do nothing.
void reconcile(const std::set<std::string>& given, Call& call) {
  fit_format_to_output(call, given.contains("--format"));
  if (call.reply || call.words.empty()) return;
  for (const Flag& flag : flags()) {
    if (flag.commands.empty() || std::ranges::count(flag.commands, call.words[0]) > 0 ||
        !given.contains(flag.name))
      continue;
    refuse(std::string(flag.name) + " is for `oddsmith " + flag.commands[0] + "`",
           "leave it out, or start with `" + flag.commands[0] + "`");
  }
  if (given.contains("--seed") && !call.sampling && call.words[0] != "roll")
    refuse("--seed is for `oddsmith roll` and --estimate", "leave it out, or start with `roll`");
  if (!given.contains("--estimate") && call.sampling &&
      (given.contains("--samples") || given.contains("--margin")))
    refuse("--samples and --margin are for --estimate", "leave them out, or add --estimate");
  if (given.contains("--encoding") && std::ranges::find(kCommands, call.words[0]) == kCommands.end())
    refuse("--encoding is for files", "leave it out, or write `oddsmith run FILE --encoding NAME`");
  const oddsmith::FormatInfo format = info_on(call.options.format);
  if (format.is_binary && !call.output && terminal_at(Stream::output))
    refuse("this format is not text, so it cannot go to a terminal",
           "add `--output odds" + format.endings[0] + "`");
  for (const char* name : {"--name", "--x-label", "--y-label"}) {
    const std::string& command = call.words[0];
    if (given.contains(name) && std::ranges::count(kCommands, command) > 0 && command != "run" &&
        command != "fit")
      refuse(std::string(name) + " is for tables and charts of odds, and not for `" + command + "`",
             "leave it out");
  }
  for (const char* name : {"--chart", "--show", "--log", "--size", "--black-and-white"}) {
    if (given.contains(name) && !format.draws_charts)
      refuse(std::string(name) + " is for charts", "add `--output chart.svg` or `--format svg`");
  }
}

}  // namespace

void refuse(const std::string& cause, const std::string& fix, const std::string& file) {
  throw oddsmith::Error("error: " + harmless(cause) + "\n  fix: " + harmless(fix) + "\n",
                        {.cause = cause, .fix = fix, .file = file});
}

std::optional<bool> asks_for_json(const std::vector<std::string>& arguments) {
  std::optional<bool> json;
  for (auto next = arguments.begin(); next != arguments.end() && *next != "--"; ++next) {
    const std::size_t equals = next->find('=');
    const std::string name = next->substr(0, equals);
    const auto flag = std::ranges::find(flags(), name, &Flag::name);
    if (flag == flags().end() || flag->value == nullptr) continue;
    if (equals == std::string::npos && ++next == arguments.end()) break;
    const std::string value = equals == std::string::npos ? *next : next->substr(equals + 1);
    if (name == "--format") json = CLI::detail::to_lower(value) == oddsmith::Format::json.name();
  }
  return json;
}

Call parse_arguments(const std::vector<std::string>& arguments, Call call) {
  call.errors_as_json = asks_for_json(arguments).value_or(call.errors_as_json);
  // A roll or a value may start with a minus sign, so only a known name makes an option.
  std::vector<std::string> named;
  std::set<std::string> given;
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    if (*next == "--") {
      call.words.insert(call.words.end(), next + 1, arguments.end());
      break;
    }
    const std::string word = *next == "-h" ? "--help" : *next;
    if (!word.starts_with("--")) {
      call.words.push_back(word);
      continue;
    }
    const std::string name = word.substr(0, word.find('='));
    const auto flag = std::ranges::find(flags(), name, &Flag::name);
    if (flag == flags().end()) refuse("there is no option " + name, "`oddsmith --help` lists them");
    named.push_back(word);
    given.insert(name);
    if (flag->value == nullptr) continue;
    if (name == word && next + 1 != arguments.end()) named.back() += "=" + *++next;
    if (named.back().size() <= name.size() + 1)
      refuse(name + " needs a value", "`oddsmith --help` shows its form");
  }
  if (!named.empty()) take_options(std::move(named), given, call);
  reconcile(given, call);
  allow_imports(call);
  return call;
}

}  // namespace cli
