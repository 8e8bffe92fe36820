// One reading, or a refusal: the pass between parsing and evaluation.
//
// The grammar gives every text one meaning. This pass refuses text that a person could well have meant in
// another way, with other odds, and spells out both. Each rule is narrow, since plain input must be answered.
#pragma once

#include <vector>

#include "lang/dice/reading/sketch.h"
#include "lang/dice/syntax.h"

namespace odds::dice {

// The parts of the pass, each in the file of its name.

/// Labels and comments that hide a rule.
void judge_asides(const Program& program);
/// Spellings that people and other tools use for something else, such as `d66` and `1,000`.
void judge_spelling(const Program& program);
/// A definition that is rolled afresh where one roll may be meant.
void judge_repeats(const Program& program);
/// Values of a kind that does not fit their place, such as a chance as a condition. Gives each statement's
/// sketch.
std::vector<Sketch> judge_values(const Program& program, const std::vector<Sketch>& globals);

/// For an analysed program. There is a sketch for each of its globals, and it gives one for each statement.
inline std::vector<Sketch> require_one_reading(const Program& program, const std::vector<Sketch>& globals) {
  judge_asides(program);
  judge_spelling(program);
  std::vector<Sketch> results = judge_values(program, globals);
  judge_repeats(program);
  return results;
}

/// Calls `visit(node, parent)` for every expression that is written in the program. A root's parent is null.
template <class Visit>
void for_each_written(const Program& program, const Visit& visit) {
  const auto descend = [&](const auto& self, const Expr& expr, const Expr* parent) -> void {
    visit(expr, parent);
    for (const ExprPtr& operand : expr.operands) {
      if (operand) self(self, *operand, &expr);
    }
  };
  for (const auto& definition : program.definitions) {
    for (const Parameter& parameter : definition->parameters) {
      if (parameter.fallback) descend(descend, *parameter.fallback, nullptr);
    }
    descend(descend, *definition->body, nullptr);
  }
  for (const std::vector<Statement>* all : {&program.statements, &program.assertions}) {
    for (const Statement& statement : *all) descend(descend, *statement.expr, nullptr);
  }
}

}  // namespace odds::dice
