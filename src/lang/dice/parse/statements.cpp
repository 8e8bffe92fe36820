// The statements that are neither definitions nor results. Their words are keywords only where they could not
// be names, so that a program may still use them as names.
#include "lang/dice/parse/parser.h"
#include "lang/dice/tables/rows.h"

namespace odds::dice {
namespace {

void find_sides(const Expr& test, std::vector<const Expr*>& sides) {
  if (!is_test(test)) return;
  const bool joins = test.kind != Expr::Kind::chain && test.kind != Expr::Kind::member;
  for (const ExprPtr& operand : test.operands) {
    if (joins) find_sides(*operand, sides);
    if (!joins && operand->kind > Expr::Kind::label && operand->kind != Expr::Kind::set)
      sides.push_back(operand.get());
  }
}

}  // namespace

bool Parser::statement(Program& into) {
  const std::size_t start = in_.position();
  const std::string_view word = in_.word();
  if (word == "def") return table(into);
  if (word == "let") return let_statement(into);
  if (word != "import" && (word != "assert" || defined_.contains(word))) return false;
  in_.advance(word.size());
  in_.skip();
  if (word == "assert") {
    assertion(into);
  } else if (in_.peek() == '"' || !in_.word().empty()) {
    import(into);
  } else {
    in_.retreat(start);
  }
  return in_.position() > start;
}

void Parser::import(Program& into) {
  const std::size_t start = in_.position();
  if (in_.peek() != '"')
    in_.fail("`import` needs a file's name in double quotes", "write it like `import \"core.dice\"`");
  Import& wanted = into.imports.emplace_back(Import{.path = in_.take_quoted()});
  wanted.span = in_.span_from(start);
  if (wanted.path.empty()) mistake_at(wanted.span, "this names no file");
  if (in_.accept_keyword("as")) wanted.name = new_name();
}

void Parser::assertion(Program& into) {
  if (in_.at_end() || in_.peek() == '\n')
    unexpected("a condition", "write it like `assert P(2d6 >= 7) > 50%`");
  Statement whole = result();
  std::vector<const Expr*> sides;
  find_sides(*whole.expr, sides);
  whole.kind = Statement::Kind::assertion;
  whole.lets = into.lets.size();
  into.statements.push_back(std::move(whole));
  for (const Expr* side : sides) {
    into.statements.push_back({.name = name_in(*side),
                               .expr = copy_of(*side),
                               .kind = Statement::Kind::side,
                               .lets = into.lets.size()});
  }
}

bool Parser::table(Program& into) {
  const std::size_t start = in_.position();
  in_.accept_keyword("def");
  in_.skip();
  const std::string name(in_.word());
  in_.advance(name.size());
  if (defined_.contains("table") || !is_valid_name(name) || !in_.accept("=") ||
      !in_.accept_keyword("table") || in_.peek() == '(') {
    in_.retreat(start);
    return false;
  }
  const std::size_t first = in_.position();
  const std::size_t length = length_of_table(in_.text().substr(first));
  if (length == 0) {
    mistake_at(in_.span_from(start), "a table needs rows on the lines that follow",
               "write a line for each, like `01-50 Nothing`");
  }
  in_.advance(length);
  into.imports.push_back({.name = name, .span = in_.span_from(first)});
  return true;
}

// A `let` that has an `in` is an expression, however its lines are broken.
bool Parser::let_statement(Program& into) {
  const std::size_t start = in_.position();
  bool has_body = false;
  try {
    const Scanner::Unfinished head(in_);
    let_head();
    has_body = in_.accept_keyword("in");
  } catch (const Failure& failure) {
    if (failure.kind != Failure::Kind::mistake) throw;
  }
  in_.retreat(start);
  if (has_body) return false;
  ExprPtr let = let_head();
  in_.skip();
  if (!in_.at_end() && in_.peek() != ';' && in_.peek() != '\n') {
    in_.retreat(start);
    return false;
  }
  let->is_statement = true;
  into.lets.push_back(std::move(let));
  return true;
}

}  // namespace odds::dice
