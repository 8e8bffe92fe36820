#include "lang/dice/tables/uses.h"

#include <fmt/core.h>

#include <algorithm>

#include "lang/dice/imports.h"
#include "lang/dice/tables/definitions.h"
#include "source/diagnostic.h"

namespace odds::dice {
namespace {

/// Null unless the expression names a table that gives several entries.
const RandomTable* pool_table(const Expr& expr, const Program& program) {
  if (expr.kind != Expr::Kind::name || !expr.operands.empty()) return nullptr;
  const auto found = std::ranges::find(program.tables, expr.name, &RandomTable::name);
  return found != program.tables.end() && found->gives_several ? &*found : nullptr;
}

ExprPtr truth_at(Span span, bool holds) {
  return std::make_unique<Expr>(Expr{
      .kind = Expr::Kind::integer, .span = span, .name = holds ? "true" : "false", .number = holds ? 1 : 0});
}

/// Turns `count(repeat(n, table), "entry")` into `sum(repeat(n, count(table, "entry")))`.
bool count_within_repeat(Expr& call, const Program& program) {
  Expr& rolls = *call.operands[0];
  const auto is_hidden = [&](const char* name) {
    return std::ranges::count(program.definitions, name, &Definition::name) > 0;
  };
  if (rolls.kind != Expr::Kind::name || rolls.name != "repeat" || rolls.names != call.names ||
      pool_table(*rolls.operands[1], program) == nullptr || call.operands[1]->kind != Expr::Kind::label ||
      is_hidden("repeat") || is_hidden("sum"))
    return false;
  auto each = std::make_unique<Expr>(Expr{.kind = Expr::Kind::name, .span = call.span, .name = "count"});
  each->called = true;
  each->names = call.names;
  each->name_spans = call.name_spans;
  each->operands.push_back(std::move(rolls.operands[1]));
  each->operands.push_back(std::move(call.operands[1]));
  rolls.operands[1] = std::move(each);
  call.name = "sum";
  call.operands.pop_back();
  call.names.pop_back();
  return true;
}

}  // namespace

void spell_out_tables(Program& program, Purpose purpose) {
  if (purpose == Purpose::other || program.tables.empty()) return;
  for (Statement& statement : std::exchange(program.statements, {})) {
    const RandomTable* table =
        statement.kind == Statement::Kind::result ? pool_table(*statement.expr, program) : nullptr;
    if (table == nullptr || table->labels.empty() ||
        std::ranges::count(program.lets, table->name, &Expr::name) > 0) {
      program.statements.push_back(std::move(statement));
      continue;
    }
    std::string text = purpose == Purpose::rolling ? fmt::format("faces({})", table->name) : "";
    for (std::size_t i = 0; purpose == Purpose::report && i < table->labels.size(); ++i)
      text +=
          fmt::format("P(count({0}, \"{1}\") >= 1) as \"at least one {1}\"\n", table->name, table->labels[i]);
    for (Statement& next :
         parse_part(program, {.name = "the table " + table->name, .text = text}).statements) {
      if (purpose == Purpose::rolling) next.name = statement.name;
      next.has_odds = purpose != Purpose::rolling;
      program.statements.push_back(std::move(next));
    }
  }
}

bool count_in_table(Expr& call, const Program& program,
                    const std::function<bool(const std::string&)>& is_local) {
  const bool is_size = call.name == "size" && call.names == std::vector<std::string>(1);
  if (!is_size && (call.name != "count" || call.names != std::vector<std::string>(2))) return false;
  if (!is_size && count_within_repeat(call, program)) return true;
  const RandomTable* table = pool_table(*call.operands[0], program);
  if (table == nullptr || is_local(table->name)) return false;
  if (is_size) call.operands.push_back(truth_at(call.span, false));
  const Expr& entry = *call.operands[1];
  if (entry.kind > Expr::Kind::name && entry.kind != Expr::Kind::index) return false;
  if (entry.kind == Expr::Kind::label && std::ranges::count(table->labels, entry.name) == 0) {
    const std::string likely = closest(entry.name, table->labels);
    mistake_at(entry.span, fmt::format("`{}` has no entry \"{}\"", table->name, entry.name),
               likely.empty() ? "" : fmt::format("did you mean \"{}\"?", likely));
  }
  call.name = counter_of(table->name);
  call.operands[0] = std::exchange(call.operands[1], truth_at(call.span, is_size));
  call.names.resize(2);
  return true;
}

void read_whole_table(Expr& name, bool is_added, const Program& program, Purpose purpose) {
  const RandomTable* table = pool_table(name, program);
  if (table == nullptr) return;
  if (is_added && table->labels.empty()) {
    name.name = total_of(table->name);
  } else if (table->is_endless && purpose != Purpose::rolling) {
    mistake_at(name.span,
               fmt::format("`{}` can give any number of entries, so they cannot all be listed", table->name),
               fmt::format(
                   "ask about `count({0}, entry)` or `size({0})`, or end the row with `ignoring this result`",
                   table->name));
  }
}

Program program_for_table(const std::string& text) {
  Program program{.text = text, .imports = {{.name = "table", .span = {.begin = 0, .end = text.size()}}}};
  const Span first{.begin = 0, .end = std::min(text.find('\n'), text.size())};
  program.statements.push_back(
      {.name = "the table",
       .expr = std::make_unique<Expr>(
           Expr{.kind = Expr::Kind::name, .span = first, .name = "table", .name_spans = {first}})});
  return program;
}

}  // namespace odds::dice
