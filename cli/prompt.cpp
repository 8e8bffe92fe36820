// The interactive prompt. A line is a call of the command, in which a program needs no quotes.
#include <algorithm>
#include <atomic>
#include <utility>

#include "commands.h"
#include "editor.h"
#include "system.h"
#include "terminal.h"

namespace cli {
namespace {

constexpr const char* kHelp =
    R"(Type what you would give the command. A roll needs no quotes here, and options come last.

  3d6, 4d6kh3                                  compare rolls
  def attack(ac) = d20 + 5 >= ac               definitions are remembered
  P(attack(ac)) --for ac=10..20 --digits 1
  solve P(cofd(n) >= 5) >= 90% --for n=1..50
  formula d6!
  fit 3d6 --dice d4,d8
  strategy let r = d6 in best(keep: r, again: d6)
  roll 4d6kh3 --times 6
  check table.txt d6! - d6!
  run combat.dice
  games

A line goes on while a bracket is open, or if it ends in an operator. --help lists the options. Ctrl-C stops a
calculation, and `quit` leaves.
)";

std::atomic<bool> interrupted = false;

/// Words, where quotes keep spaces. Double quotes stay if they mark a label among `--for` values.
std::vector<std::string> words_in(const std::string& text) {
  std::vector<std::string> words;
  char quote = 0;
  bool keeps = false;
  bool apart = true;
  for (const char c : text) {
    const bool is_space = quote == 0 && (c == ' ' || c == '\t');
    if (!is_space && apart) words.emplace_back();
    const bool marks = quote == 0 ? c == '\'' || c == '"' : c == quote;
    if (marks && quote == 0) keeps = c == '"' && !apart;
    if (marks) quote = quote == 0 ? c : '\0';
    if (!is_space && (!marks || keeps)) words.back() += c;
    apart = is_space;
  }
  return words;
}

/// Where the options start: at `--` and a letter, outside a label.
std::size_t start_of_options(const std::string& line) {
  bool in_label = false;
  for (std::size_t i = 0; i + 2 < line.size(); ++i) {
    in_label = in_label != (line[i] == '"');
    if (!in_label && (i == 0 || line[i - 1] == ' ') && line.compare(i, 2, "--") == 0 &&
        std::isalpha(static_cast<unsigned char>(line[i + 2])) != 0)
      return i;
  }
  return line.size();
}

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\n") + 1 - first);
}

std::vector<std::string> arguments_in(const std::string& line) {
  const std::size_t end = start_of_options(line);
  std::vector<std::string> arguments = words_in(line.substr(end));
  arguments.emplace_back("--");
  std::string rest = trimmed(line.substr(0, end));
  const std::vector<std::string> words = words_in(rest);
  const bool has_command = !words.empty() && is_command(words[0]);
  if (rest.starts_with('\'') ||
      (has_command && (words[0] == "run" || words[0] == "games" || rest.find('\'') != std::string::npos))) {
    arguments.insert(arguments.end(), words.begin(), words.end());
    return arguments;
  }
  for (std::size_t i = 0; has_command && i < std::min<std::size_t>(words.size(), words[0] == "check" ? 2 : 1);
       ++i) {
    arguments.push_back(words[i]);
    rest = trimmed(rest.substr(std::min(words[i].size() + (rest.starts_with('"') ? 2 : 0), rest.size())));
  }
  if (!rest.empty()) arguments.push_back(rest);
  return arguments;
}

bool is_unfinished(const std::string& text) {
  int open = 0;
  bool in_label = false;
  for (const char c : text) {
    in_label = in_label != (c == '"');
    open += !in_label && std::string_view("([{").find(c) != std::string_view::npos ? 1 : 0;
    open -= !in_label && std::string_view(")]}").find(c) != std::string_view::npos ? 1 : 0;
  }
  const std::string last = text.substr(text.find_last_of(" \n") + 1);
  return open > 0 ||
         std::ranges::count(std::array{"=", "+", "-", "*", "/", "in", "then", "else", "and", "or"}, last) > 0;
}

}  // namespace

int prompt(const Call& call) {
  catch_interrupts(interrupted);
  oddsmith::Workspace workspace;
  Editor editor(
      [&](std::string_view line) {
        std::vector<std::string> words = workspace.names(line);
        words.insert(words.end(), kCommands.begin(), kCommands.end());
        for (const Flag& flag : flags()) words.emplace_back(flag.name);
        return words;
      },
      interrupted);
  deliver({std::string("Type a roll, such as 4d6 drop lowest. ") +
           (editor.completes() ? "Tab completes, " : "") + "`help` helps and `quit` leaves.\n"},
          {});
  for (std::string text;;) {
    interrupted = false;
    const std::optional<std::string> line = editor.read(text.empty() ? "oddsmith> " : "      ... ");
    if (!line) {
      deliver({"\n", {}}, {});
      if (!interrupted) return 0;
      text.clear();
      continue;
    }
    const std::string typed = trimmed(*line);
    if (!typed.empty()) editor.remember(typed);
    text += (text.empty() || typed.empty() ? "" : "\n  ") + typed;
    if (text == "quit" || text == "exit") return 0;
    if (text.empty() || (!typed.empty() && is_unfinished(text))) continue;
    const std::string whole = std::exchange(text, "");
    const std::vector<std::string> arguments = arguments_in(whole);
    exit_status_of(asks_for_json(arguments).value_or(call.errors_as_json), [&] {
      if (whole == "help") return deliver({kHelp, {}}, {});
      Call its = parse_arguments(arguments, call);
      if (its.watch) refuse("--watch is not for the prompt", "leave with `quit`, and run it from the shell");
      its.options.cancel = &interrupted;
      its.options.colour = false;
      its.options.width = 0;
      if (!its.output) fit_terminal(its.options);
      return deliver(
          answer(its, [&](const std::string& program) { return workspace.enter(program, its.options); }),
          its);
    });
  }
}

}  // namespace cli
