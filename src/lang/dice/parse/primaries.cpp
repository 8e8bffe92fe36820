// The tightest part of the grammar: terms, literals, names, brackets and arguments.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/budget.h"
#include "base/scoped.h"
#include "lang/dice/parse/parser.h"

namespace odds::dice {
namespace {

constexpr std::array<std::string_view, 7> kLoops{"sum", "max", "min", "argmax", "argmin", "best", "worst"};

}  // namespace

ExprPtr Parser::term() {
  const std::size_t start = in_.position();
  if (ExprPtr phrased = in_macro_ ? nullptr : leading_phrase()) return phrased;
  ExprPtr expr;
  if (sees_die(false)) {
    expr = dice(literal(1, start), start);
  } else if (in_.peek() == '{') {
    expr = group(start);
  } else {
    const bool open_ended = in_.word() == "if" || in_.word() == "let";
    expr = primary();
    if (open_ended) return expr;
    const std::size_t end = in_.position();
    while (!in_macro_ && (in_.peek() == ' ' || in_.peek() == '\t')) in_.advance();
    if (sees_die(in_.position() == end)) {
      expr = dice(std::move(expr), start);
    } else {
      in_.seek(end);
      if (expr->parenthesised && dialect_ == Dialect::avrae && (in_.sees("k") || in_.sees("p"))) {
        expr = avrae_set(std::move(expr), start);
      } else if (expr->parenthesised && in_macro_ &&
                 (expr->kind != Kind::name || in_.source()[expr->span.begin] == '(')) {
        // No tool takes a modifier here, so it is left to be refused as a remark.
      } else if (expr->parenthesised && (in_.sees("k") || in_.sees("dh") || in_.sees("dl") ||
                                         in_.sees("cs") || sees_spaced_modifier())) {
        std::vector<ExprPtr> members;
        members.push_back(std::move(expr));
        expr = as_group(std::move(members), start);
      }
    }
  }
  if (expr->term) {
    while (phrase(*expr)) expr->span = in_.span_from(start);
  } else if (expr->parenthesised) {
    trailing_phrases(expr, start);
  }
  return expr;
}

inline ExprPtr Parser::primary() {
  const std::size_t start = in_.position();
  ExprPtr expr = atom();
  std::vector<std::unique_ptr<DepthGuard>> levels;
  while (in_.peek() == '[' || (in_.peek() == '.' && is_letter(in_.peek(1)))) {
    levels.push_back(std::make_unique<DepthGuard>());
    if (accept_place(expr, start)) continue;
    if (in_.peek() == '[') break;
    in_.advance();
    std::string name(in_.word());
    in_.advance(name.size());
    ExprPtr field = make(Kind::field, start);
    field->name = std::move(name);
    field->operands.push_back(std::exchange(expr, nullptr));
    expr = std::move(field);
  }
  return expr;
}

inline ExprPtr Parser::atom() {
  const std::size_t start = in_.position();
  if (is_digit(in_.peek()) || (in_.peek() == '.' && is_digit(in_.peek(1)))) return number();
  if (in_.sees_list()) return items();
  if (in_.peek() == '(' || in_.sees("[[")) return bracketed();
  if (in_.peek() == '"') {
    std::string text = in_.take_quoted();
    ExprPtr label = make(Kind::label, start);
    label->name = std::move(text);
    return label;
  }
  const std::string word(in_.word());
  if (word == "if") return branch();
  if (word == "let") return let();
  if (word.empty() || (is_keyword(word) && word != "true" && word != "false"))
    unexpected("a roll or a number");
  in_.advance(word.size());
  ExprPtr expr = is_keyword(word) ? literal(word == "true" ? 1 : 0, start) : make(Kind::name, start);
  expr->name = word;
  if (is_keyword(word)) return expr;
  expr->name_spans.push_back(expr->span);
  const std::size_t end = in_.position();
  while (in_.peek() == ' ') in_.advance();
  expr->called = in_.take("(");
  if (expr->called) {
    list(*expr);
  } else {
    in_.seek(end);
  }
  expr->span = in_.span_from(start);
  if (dialect_ == Dialect::foundry && word == "pow" && expr->operands.size() == 2) {
    expr->kind = Kind::chain;
    expr->ops = {Op::power};
    expr->called = false;
  }
  return expr;
}

ExprPtr Parser::number() {
  constexpr std::size_t kMostDigits = 100'000;
  const std::size_t start = in_.position();
  std::string digits(in_.take_digits());
  std::int64_t places = 0;
  if (in_.peek() == '.' && is_digit(in_.peek(1))) {
    in_.advance();
    const std::string_view decimals = in_.take_digits();
    digits += decimals;
    places = std::ssize(decimals);
  }
  if (digits.size() > kMostDigits)
    mistake_at(in_.span_from(start), "a number may have at most 100,000 digits");
  const char after = in_.peek(1) == ' ' ? in_.peek(2) : in_.peek(1);
  const bool is_remainder =
      dialect_ != Dialect::standard &&
      (in_macro_ || is_digit(after) || std::string_view("+-(.[d").find(after) != std::string_view::npos);
  if (in_.peek() == '%' && !is_remainder && !is_digit(in_.peek(1)) && !is_letter(in_.peek(1)) &&
      in_.peek(1) != '(') {
    in_.advance();
    places += 2;
  }
  ExprPtr expr = make(places > 0 ? Kind::fraction : Kind::integer, start);
  expr->number = Fraction(Integer::parse(digits), power(Integer(10), places));
  if (places > 0) expr->name = in_.text_from(start);
  return expr;
}

inline ExprPtr Parser::bracketed() {
  const std::size_t start = in_.position();
  ExprPtr expr = make(Kind::record, start);
  if (in_.take("[[")) {
    const Scanner::Unfinished inside(in_);
    expr = expression();
    expect_closing("]]", start);
    expr->totalled = dialect_ != Dialect::standard;
    expr->span = in_.span_from(start);
    return expr;
  }
  in_.advance();
  list(*expr);
  const std::string written = dialect_ == Dialect::avrae ? in_.text_from(start) : "()";
  const bool ends_in_comma = written[written.find_last_not_of(' ', written.size() - 2)] == ',';
  const auto unnamed = std::ranges::count(expr->names, std::string());
  if (expr->operands.empty() || (unnamed > 0 && unnamed < std::ssize(expr->names))) {
    mistake_at(in_.span_from(start), expr->operands.empty() ? "there is nothing in these parentheses"
                                                            : "every field of a record needs a name");
  }
  if (unnamed > 1 && dialect_ != Dialect::avrae) {
    mistake_at(in_.span_from(start), "these parentheses hold a list",
               "name the fields, as in `(a: d6, b: d6)`; keep among subtotals with `{d6, d8}kh1`; write "
               "decimals with a point");
  }
  if (unnamed > 1 || (unnamed == 1 && ends_in_comma)) {
    ExprPtr set = as_group(std::move(expr->operands), start, true);
    set->parenthesised = set->term->modifiers.empty();
    return set;
  }
  if (unnamed == 1) expr = std::move(expr->operands[0]);
  expr->parenthesised = true;
  expr->span = in_.span_from(start);
  return expr;
}

ExprPtr Parser::branch() {
  const std::size_t start = in_.position();
  ExprPtr expr = make(Kind::branch, start);
  expect_keyword("if");
  {
    const Scanner::Unfinished head(in_);
    expr->operands.push_back(expression());
    expect_keyword("then", "write `if ... then ... else ...`");
    expr->operands.push_back(expression());
    expect_keyword("else", "every `if` needs one: add `else` and what happens otherwise, such as `else 0`");
  }
  expr->operands.push_back(expression(false));
  expr->span = in_.span_from(start);
  return expr;
}

ExprPtr Parser::let_head() {
  const std::size_t start = in_.position();
  ExprPtr expr = make(Kind::let, start);
  expect_keyword("let");
  const Scoped<int> value(let_depth_, in_.depth());
  expr->name = new_name();
  expect("=", fmt::format("write `let {} = ... in ...`", expr->name));
  expr->operands.push_back(expression());
  expr->operands.emplace_back();
  if (in_.accept_keyword("until")) expr->operands.push_back(expression());
  expr->span = in_.span_from(start);
  return expr;
}

ExprPtr Parser::let() {
  const std::size_t start = in_.position();
  ExprPtr expr;
  {
    const Scanner::Unfinished head(in_);
    expr = let_head();
    if (!in_.accept_keyword("in")) {
      in_.skip();
      in_.fail(
          fmt::format("expected `in`, but found {}", in_.next_thing()),
          fmt::format(
              "write `let {0} = ... in ...` to roll once, or `def {0} = ...` to name a roll for later lines",
              expr->name));
    }
  }
  expr->operands[1] = expression();
  expr->span = in_.span_from(start);
  return expr;
}

/// What follows an opening parenthesis: things with or without names, up to the closing one.
void Parser::list(Expr& into) {
  const std::size_t opening = in_.position() - 1;
  const Scanner::Unfinished inside(in_);
  while (!in_.accept(")")) {
    in_.skip();
    const std::size_t start = in_.position();
    into.name_spans.push_back(in_.next_span());
    std::string name(in_.word());
    in_.advance(name.size());
    const bool is_test = into.name == "match" && name != "else" && !is_valid_name(name);
    if (name.empty() || is_test || !in_.accept(":")) {
      name.clear();
      in_.seek(start);
    }
    into.names.push_back(std::move(name));
    const bool may_loop =
        into.operands.empty() && into.names[0].empty() && std::ranges::count(kLoops, into.name) > 0;
    ExprPtr item = may_loop ? loop_head() : nullptr;
    if (!item) item = argument();
    if (into.name == "match" && into.names.back().empty() && in_.accept(":")) {
      ExprPtr arm = make(Kind::arm, start);
      arm->operands.push_back(std::move(item));
      arm->operands.push_back(expression());
      arm->span = in_.span_from(start);
      item = std::move(arm);
    }
    into.operands.push_back(std::move(item));
    if (in_.accept(",")) continue;
    expect_closing(")", opening);
    break;
  }
}

/// `k in ...`, as a test of membership that has the name `for`. Null if it is not next.
ExprPtr Parser::loop_head() {
  const std::size_t start = in_.position();
  const std::string word(in_.word());
  in_.advance(word.size());
  ExprPtr name = make(Kind::name, start);
  if (!is_valid_name(word) || !in_.accept_keyword("in")) {
    in_.seek(start);
    return nullptr;
  }
  name->name = word;
  name->name_spans = {name->span};
  in_.skip();
  const std::size_t first = in_.position();
  ExprPtr domain = in_.peek() == '{' ? braces() : perhaps_range(expression(), first);
  if (in_.accept_keyword("and") || in_.accept_keyword("or"))
    mistake_at(in_.span_from(start), fmt::format("`{} in ...` gives a name its values here", word),
               "for a test, put it in parentheses");
  ExprPtr head = membership(std::move(name), std::move(domain), false, start);
  head->name = "for";
  return head;
}

ExprPtr Parser::argument() {
  in_.skip();
  const std::size_t start = in_.position();
  if (ExprPtr function = lambda()) return function;
  const std::optional<Op> op = comparison_sign();
  if (!op) return perhaps_range(expression(), start);
  const DepthGuard depth_guard;
  ExprPtr value = sum();
  ExprPtr test = make(Kind::test, start);
  test->ops.push_back(*op);
  test->operands.push_back(std::move(value));
  return test;
}

ExprPtr Parser::perhaps_range(ExprPtr first, std::size_t start) {
  if (!in_.accept("..")) return first;
  const DepthGuard depth_guard;
  ExprPtr last = sum();
  ExprPtr range = make(Kind::test, start);
  range->operands.push_back(std::move(first));
  range->operands.push_back(std::move(last));
  return range;
}

ExprPtr Parser::lambda() {
  const std::size_t start = in_.position();
  const bool listed = in_.take("(");
  std::vector<std::size_t> starts;
  do {
    in_.skip();
    starts.push_back(in_.position());
    in_.advance(in_.word().size());
  } while (listed && in_.position() > starts.back() && in_.accept(","));
  if ((listed && !in_.accept(")")) || !in_.accept("->")) {
    in_.seek(start);
    return nullptr;
  }
  const std::size_t body = in_.position();
  ExprPtr expr = make(Kind::lambda, start);
  for (const std::size_t name : starts) {
    in_.seek(name);
    expr->names.push_back(new_name());
  }
  in_.seek(body);
  expr->operands.push_back(expression());
  expr->span = in_.span_from(start);
  return expr;
}

}  // namespace odds::dice
