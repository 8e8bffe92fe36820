// What the parser says when it cannot go on, and what the writer most likely meant.
#include <fmt/core.h>

#include "lang/dice/parse/parser.h"

namespace odds::dice {
namespace {

bool is_closing_bracket(char c) {
  return c == ')' || c == '}' || c == ']';
}

/// Whether as many close as open, somewhere after `opening`. Quotations and comments do not count.
bool is_ever_closed(std::string_view text, std::size_t opening, char closing) {
  int depth = 0;
  for (std::size_t at = opening; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '#') {
      at = std::min(text.find_first_of(text[at] == '"' ? "\"\n" : "\n", at + 1), text.size());
    } else if (text[at] == text[opening]) {
      ++depth;
    } else if (text[at] == closing && --depth == 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

void Parser::unexpected(std::string_view wanted, std::string fix) {
  in_.skip();
  if (in_.peek() == '!')
    fix = "write `!` tight after dice, as in `d6!`, or use `explode(...)` for any other roll";
  if (in_.sees("|")) fix = "for a chance among some cases, write `given`; for either condition, `or`";
  if (in_.sees("&&") || in_.sees("||")) fix = "write `and` or `or`";
  if (const std::string_view before = in_.text().substr(0, in_.position());
      in_.peek() == ':' && (before.ends_with('+') || before.ends_with('-')))
    fix = "write `10+` as `>=10`, and `6-` as `<=6`";
  if (in_.peek() == '\'') fix = "labels take double quotes";
  if (in_.peek() == '?') fix = "write `if ... then ... else ...`";
  if (fix.empty() && (sees_die(false) || is_digit(in_.peek())))
    fix = "join two things with `+`, or compare them with a comma between";
  if (fix.empty() && in_.peek() == 'd' && in_.next_thing().size() <= std::string_view("`ds`").size())
    fix = "for a named number of sides, use parentheses, as in `n d(sides)`";
  if (fix.empty() && wanted.starts_with("an operator") && is_letter(in_.peek()))
    fix = "start a comment with `#`, or name the roll with `as \"attack\"`";
  in_.fail(fmt::format("expected {}, but found {}", wanted, in_.next_thing()), fix);
}

void Parser::expect(std::string_view sign, std::string fix) {
  if (!in_.accept(sign)) unexpected(fmt::format("`{}`", sign), std::move(fix));
}

void Parser::expect_keyword(std::string_view keyword, std::string fix) {
  if (!in_.accept_keyword(keyword)) unexpected(fmt::format("`{}`", keyword), std::move(fix));
}

void Parser::expect_closing(std::string_view sign, std::size_t opening) {
  if (in_.accept(sign)) return;
  in_.skip();
  const bool starts_line = in_.indent().has_value();
  const bool has_gone_on = in_.at_end() || starts_line || in_.peek() == ';' || in_.word() == "as" ||
                           is_closing_bracket(in_.peek());
  if (has_gone_on && !is_ever_closed(in_.text(), opening, sign[0])) {
    mistake_at(in_.span_between(opening, opening + sign.size()),
               fmt::format("this `{}` is never closed", in_.text().substr(opening, sign.size())),
               fmt::format("add `{}`", sign));
  }
  const bool starts_value = is_letter(in_.peek()) || is_digit(in_.peek()) || in_.peek() == '"';
  unexpected(fmt::format("`{}`", sign),
             starts_line && starts_value ? "end the line before with a comma or an operator" : "");
}

void Parser::expect_end_of_statement() {
  in_.skip();
  if (in_.at_end() || in_.peek() == ';' || in_.peek() == '\n') return;
  if (is_closing_bracket(in_.peek()))
    in_.fail(fmt::format("this {} closes nothing", in_.next_thing()), "remove it, or open it earlier");
  if (in_.indent()) {
    in_.fail("this line is indented, so it continues the line above",
             "remove the indent to start a new roll, or start the line with an operator such as `+`");
  }
  unexpected("an operator or the end of the roll");
}

}  // namespace odds::dice
