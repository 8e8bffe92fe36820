#include "lang/dice/read.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/advice.h"
#include "base/budget.h"
#include "lang/dice/lower/lower.h"
#include "lang/dice/parse/parser.h"
#include "lang/dice/tables/rows.h"
#include "lang/dice/tables/uses.h"

namespace odds::dice {
namespace {

Program resolved(Program program, const Surroundings& surroundings) {
  resolve(program, surroundings);
  analyse(program);
  return program;
}

Program read_in(const std::string& text, Dialect dialect, const Surroundings& surroundings) {
  try {
    return resolved(parse(text, dialect), surroundings);
  } catch (const Failure& failure) {
    if (failure.kind != Failure::Kind::mistake || dialect != Dialect::standard || !is_random_table(text))
      throw;
  }
  return resolved(program_for_table(text), surroundings);
}

/// One dialect's reading of a text.
struct Candidate {
  Candidate(const std::string& text, Dialect dialect, const Surroundings& surroundings) {
    try {
      program = read_in(text, dialect, surroundings);
      Lowering lowering(program);
      for (const Statement& statement : program.statements) rolls.push_back(lowering.lower(*statement.expr));
    } catch (const Failure& found) {
      if (found.kind != Failure::Kind::mistake) throw;
      failure = found;
    }
  }

  Program program;
  std::vector<core::NodePtr> rolls;
  std::optional<Failure> failure;
};

/// For nodes from two lowerings, which share nothing.
bool mean_the_same(const core::NodePtr& a, const core::NodePtr& b) {
  if (!a || !b) return a == b;
  spend(20);
  const DepthGuard depth_guard(1);
  const auto* call = a->as<core::Call>();
  const auto* other = b->as<core::Call>();
  const bool is_same_form = call == nullptr || other == nullptr
                                ? a->form == b->form
                                : call->definition->name == other->definition->name &&
                                      (call->recursive || call->definition->built_in ||
                                       mean_the_same(call->definition->body, other->definition->body));
  return is_same_form && std::ranges::equal(a->operands, b->operands, mean_the_same);
}

bool agree(const Candidate& a, const Candidate& b) {
  return std::ranges::equal(a.rolls, b.rolls, mean_the_same);
}

std::string choice_of(Dialect dialect) {
  std::string name = name_of(dialect);
  std::ranges::transform(name, name.begin(), lower);
  return fmt::format("{} for {}'s reading", option_with(Option::dialect, name), name_of(dialect));
}

/// The first roll on which they differ.
Span difference(const Candidate& a, const Candidate& b) {
  const auto place = std::ranges::mismatch(a.rolls, b.rolls, mean_the_same).in1 - a.rolls.begin();
  return a.program.statements[std::min<std::size_t>(place, a.rolls.size() - 1)].expr->span;
}

Program with_reading(Program program, const std::string& tools) {
  program.reading = fmt::format("this macro: Read as in {}.", tools);
  return program;
}

Program read_for_either(const std::string& text, const Surroundings& surroundings) {
  Candidate roll20(text, Dialect::roll20, surroundings);
  Candidate foundry(text, Dialect::foundry, surroundings);
  if (!roll20.failure && !foundry.failure) {
    if (agree(roll20, foundry))
      return with_reading(std::move(roll20.program), "Roll20 and Foundry, which agree on it");
    mistake_at(difference(roll20, foundry),
               "this is written as for both Roll20 and Foundry, and they read it differently",
               fmt::format("use {}, or {}", choice_of(Dialect::roll20), choice_of(Dialect::foundry)));
  }
  Candidate own(text, Dialect::standard, surroundings);
  Candidate& tool = roll20.failure ? foundry : roll20;
  if (tool.failure) {
    if (!own.failure) return std::move(own.program);
    // The reading that got furthest is likeliest to be the one that was meant.
    const auto reach = [](const Candidate* it) { return it->failure->span.value_or(Span()).begin; };
    throw Failure(std::ranges::max({&roll20, &own, &foundry}, {}, reach)->failure.value());
  }
  const Dialect dialect = tool.program.dialect;
  if (own.failure || agree(tool, own)) return with_reading(std::move(tool.program), name_of(dialect));
  mistake_at(
      difference(tool, own),
      fmt::format("{} reads this in one way, and other tools in another", name_of(dialect)),
      fmt::format("use {}, or leave out the command and any `[[ ]]` for the usual one", choice_of(dialect)));
}

}  // namespace

std::vector<Dialect> likely_dialects(std::string_view text) {
  Tools tools = ~0U;
  for (const Mark& mark : marks_in(text)) tools &= mark.tools;
  if (tools == ~0U) return {Dialect::standard};
  std::vector<Dialect> all;
  for (const Dialect dialect : {Dialect::roll20, Dialect::foundry, Dialect::avrae}) {
    if ((tools & only(dialect)) != 0) all.push_back(dialect);
  }
  return all;
}

Program read(const std::string& text, Dialect dialect, const Surroundings& surroundings) {
  const std::vector<Dialect> likely =
      dialect == Dialect::standard ? likely_dialects(text) : std::vector{dialect};
  if (likely.empty()) {
    mistake_at(
        marks_in(text).back().span, "this text has the marks of more than one tool",
        fmt::format("give each macro by itself, or choose one tool with {}", option_name(Option::dialect)));
  }
  if (likely.size() > 1) return read_for_either(text, surroundings);
  Program program = read_in(text, likely[0], surroundings);
  return likely[0] == dialect ? std::move(program) : with_reading(std::move(program), name_of(likely[0]));
}

}  // namespace odds::dice
