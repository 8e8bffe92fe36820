#include "lang/dice/parse/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/budget.h"
#include "lang/dice/interface/declarations.h"

namespace odds::dice {
namespace {

constexpr std::array<std::string_view, 13> kKeywords{"def", "let", "in",  "until", "if",   "then", "else",
                                                     "and", "or",  "not", "as",    "true", "false"};

bool defines(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::string_view before = text.substr(0, at == 0 ? 0 : text.find_last_not_of(" \t\n", at - 1) + 1);
    const char next = at + word.size() < text.size() ? text[at + word.size()] : ' ';
    if (before.ends_with("def") && !is_letter(next) && !is_digit(next)) return true;
  }
  return false;
}

}  // namespace

bool is_keyword(std::string_view word) {
  return std::ranges::find(kKeywords, word) != kKeywords.end();
}

bool is_valid_name(std::string_view name) {
  if (name.empty() || Scanner(name).word() != name || is_keyword(name)) return false;
  const bool has_sides =
      name.size() > 1 && (is_digit(name[1]) || (name.size() == 2 && lower(name[1]) == 'f'));
  return lower(name[0]) != 'd' || !has_sides;
}

Program parse(std::string text, Dialect dialect, std::size_t begin) {
  Program program{.text = std::move(text), .dialect = dialect};
  Parser(program.text, dialect, begin).program(program);
  return program;
}

ExprPtr Parser::make(Kind kind, std::size_t start) const {
  spend(200);
  auto expr = std::make_unique<Expr>();
  expr->kind = kind;
  expr->span = in_.span_from(start);
  return expr;
}

ExprPtr Parser::literal(std::int64_t value, std::size_t start) const {
  ExprPtr expr = make(Kind::integer, start);
  expr->number = value;
  return expr;
}

std::string Parser::new_name() {
  in_.skip();
  std::string name(in_.word());
  if (name.empty()) unexpected("a name");
  if (!is_valid_name(name)) {
    in_.fail(fmt::format("`{}` is {}, so it cannot be a name", name,
                         is_keyword(name) ? "a keyword" : "dice notation"),
             "choose another name");
  }
  in_.advance(name.size());
  return name;
}

void Parser::program(Program& into) {
  Declarations declarations(in_, into, [this] { return expression(); });
  try {
    readings_ = expand_macros(in_);
    for (const char* word : {"assert", "table"}) {
      if (defines(in_.text(), word)) defined_.emplace(word);
    }
    for (in_.skip_lines(); !in_.at_end(); in_.skip_lines()) {
      if (in_.take(";")) continue;
      in_.start_statement();
      const std::size_t start = in_.position();
      if (message(into)) continue;
      if (in_.peek() == '@') {
        declarations.read();
      } else if (statement(into)) {
        declarations.require_definition();
      } else if (in_.accept_keyword("def")) {
        into.definitions.push_back(definition());
        into.definitions.back()->whole = in_.span_from(start);
        declarations.describe(*into.definitions.back());
      } else {
        declarations.require_definition();
        if (in_.peek() == '+' || (in_.sees("- ") && !into.statements.empty())) {
          in_.fail("a roll cannot start with this sign",
                   "to continue a roll, indent the line, or end the line before with the sign");
        }
        do {
          into.statements.emplace_back(result()).lets = into.lets.size();
        } while (more_results(*into.statements.back().expr));
        // A tool's remark starts with a word.
        if (dialect_ != Dialect::standard && in_.peek() == ' ' &&
            (is_letter(in_.peek(1)) || in_.peek(1) == '\\'))
          remark(into.statements.back(), std::min(in_.text().find('\n', in_.position()), in_.text().size()));
      }
      expect_end_of_statement();
    }
    into.asides = in_.asides();
    for (const Expanded& part : readings_) {
      const auto end_of = [](const Statement& statement) { return statement.expr->span.end; };
      const auto its = std::ranges::upper_bound(into.statements, part.span.begin, {}, end_of);
      if (its != into.statements.end() && its->expr->span.begin < part.span.end)
        its->readings.push_back(part.reading);
    }
    declarations.finish();
  } catch (Failure& failure) {
    if (!failure.span) failure.span = in_.next_span();
    throw;
  }
}

std::unique_ptr<Definition> Parser::definition() {
  auto result = std::make_unique<Definition>();
  {
    const Scanner::Unfinished head(in_);
    in_.skip();
    result->span = in_.next_span();
    result->name = new_name();
    if (in_.accept("(") && !in_.accept(")")) {
      do {
        Parameter& parameter = result->parameters.emplace_back();
        const std::size_t start = in_.position();
        parameter.rolls_afresh = in_.accept_keyword("roll");
        in_.skip();
        if (parameter.rolls_afresh && in_.word().empty()) {  // A parameter that is itself named `roll`.
          parameter.rolls_afresh = false;
          in_.seek(start);
          in_.skip();
        }
        parameter.span = in_.next_span();
        parameter.name = new_name();
        if (!in_.accept("=")) continue;
        parameter.fallback = expression();
        parameter.fallback_text = in_.source_of(parameter.fallback->span);
      } while (in_.accept(","));
      expect(")", "put commas between the parameters, and `)` after them");
    }
    expect("=", fmt::format("write `def {} = ...`",
                            result->parameters.empty() ? result->name : result->signature()));
  }
  result->body = expression();
  return result;
}

bool Parser::more_results(const Expr& last) {
  if (in_.peek() == ',' && is_digit(in_.peek(1)) &&
      is_digit(in_.text()[in_.text().find_last_not_of(" \t", in_.position() - 1)])) {
    const std::size_t comma = in_.position();
    in_.advance();
    in_.take_digits();
    const bool is_number = last.kind == Kind::integer || !sees_die(true);
    in_.seek(comma);
    if (is_number)
      in_.fail("this comma could be part of a number or separate two rolls",
               "write numbers like 1000 or 1.5, or put a space after the comma");
  }
  return in_.accept(",") || in_.accept_words("vs") || in_.accept_words("versus");
}

Statement Parser::result() {
  in_.skip_lines();
  if (const std::optional<Message> command =
          in_.peek() == '/' || in_.peek() == '!' ? message_at(in_.text(), in_.position()) : std::nullopt)
    in_.seek(command->body);
  if (in_.sees("roll ") && is_digit(in_.peek(5))) in_.take("roll ");
  Statement statement{{}, expression()};
  if (in_.accept_keyword("as")) {
    in_.skip_lines();
    if (in_.peek() != '"') unexpected("a name in double quotes");
    statement.name = in_.take_quoted();
  } else {
    statement.name = name_in(*statement.expr);
  }
  return statement;
}

std::string Parser::name_in(const Expr& roll) const {
  std::string name;
  bool quoted = false;
  bool comment = false;
  for (const char c : in_.source_of(roll.span)) {
    comment = c != '\n' && (comment || (c == '#' && !quoted));
    if (comment) continue;
    quoted = c == '[' || (c != ']' && quoted != (c == '"'));
    const bool space = c == ' ' || c == '\n' || c == '\t';
    if (!space || !name.ends_with(' ')) name += space ? ' ' : c;
  }
  return name;
}

}  // namespace odds::dice
