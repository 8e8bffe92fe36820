// Sketches every expression, from the leaves up, and shows each to the rules.
//
// Each definition is sketched once for any arguments, and again at each call with what is known of them, so
// that `coc(60%)` is caught where the game compares it with a die.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/budget.h"
#include "base/scoped.h"
#include "lang/dice/builtins.h"
#include "lang/dice/interface/interface.h"
#include "lang/dice/reading/misfits.h"
#include "lang/dice/reading/reading.h"
#include "source/text.h"

namespace odds::dice {
namespace {

using Kind = Expr::Kind;

/// Calls are followed this deep and through this many expressions. Past that, their results are unknown.
constexpr int kDeepest = 300;
constexpr std::size_t kMostFollowed = 200'000;

Sketch unknown() {
  return {.open = true};
}

class Sketcher {
 public:
  Sketcher(const Program& program, const std::vector<Sketch>& globals)
      : program_(program), globals_(globals) {
    for_each_written(program, [&](const Expr& expr, const Expr* parent) {
      if (expr.kind == Kind::label && parent != nullptr && (is_test(*parent) || parent->kind == Kind::set))
        tested_.insert(expr.name);
    });
  }

  std::vector<Sketch> run() {
    for (const auto& definition : program_.definitions) {
      Frame frame{.slots = std::vector<Sketch>(definition->slots), .as_written = true};
      for (std::size_t i = 0; i < definition->parameters.size(); ++i) {
        if (const ExprPtr& fallback = definition->parameters[i].fallback) visit(*fallback, frame);
        // A bonus is seldom negative, so `if d20 + bonus then` counts as a total that cannot fail.
        frame.slots[i] = {.low = 0, .open = true};
      }
      visit(*definition->body, frame);
    }
    followed_ = 0;
    std::vector<Sketch> results;
    for (const Statement& statement : program_.statements) {
      Frame frame{.slots = std::vector<Sketch>(statement.slots), .as_written = true};
      results.push_back(visit(*statement.expr, frame));
    }
    return results;
  }

 private:
  struct Frame {
    std::vector<Sketch> slots;
    bool as_written = false;  ///< Rather than for one call.
  };

  Sketch visit(const Expr& expr, Frame& frame) {
    spend(100);
    const Scoped<int> deeper(depth_, depth_ + 1);
    followed_ += frame.as_written ? 0 : 1;
    if (expr.kind == Kind::global && expr.slot == globals_.size()) return unknown();
    if (expr.kind == Kind::local || expr.kind == Kind::global) {
      const Sketch& held = expr.kind == Kind::local ? frame.slots[expr.slot] : globals_[expr.slot];
      spend(50 * static_cast<double>(held.labels.size() + held.records.size()));
      return held;
    }
    std::vector<Sketch> operands(expr.operands.size());
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (!expr.operands[i]) continue;
      if (expr.operands[i]->kind == Kind::lambda) {
        const bool chooses = expr.builtin->function == Function::choice;
        name_rule(expr, *expr.operands[i], i == 0 ? unknown() : operands[chooses ? 1 : 0], frame);
      }
      operands[i] = visit(*expr.operands[i], frame);
      if (expr.kind == Kind::let && i == 0) frame.slots[expr.slot] = operands[0];
    }
    if (frame.as_written) judge_as_written({.expr = expr, .operands = operands}, program_);
    judge_as_called({.expr = expr, .operands = operands}, tested_, program_.dialect);
    if (expr.kind == Kind::call && frame.as_written) {
      judge_choices(expr, operands);
      judge_percentages(expr, operands);
    }
    if (expr.kind == Kind::call) return call(expr, std::move(operands));
    if (expr.kind == Kind::let) return std::move(operands[1]);
    return sketch_of(expr, operands);
  }

  /// Otherwise the definition's own test for that choice would be blamed.
  static void judge_choices(const Expr& call, const std::vector<Sketch>& arguments) {
    if (!call.definition->interface) return;
    for (const Input& input : call.definition->interface->inputs) {
      if (input.kind != Input::Kind::choice || !input.parameter || !call.operands[*input.parameter]) continue;
      for (const std::string& label : arguments[*input.parameter].labels) {
        const std::string value = "\"" + label + "\"";
        const auto meant = std::ranges::find(input.choices, lowercase(value), [](const NamedValue& choice) {
          return lowercase(choice.value);
        });
        if (meant != input.choices.end() && std::ranges::count(input.choices, value, &NamedValue::value) == 0)
          mistake_at(call.operands[*input.parameter]->span,
                     fmt::format("`{}` must be spelt {}", input.name, meant->value));
      }
    }
  }

  /// A declared percentage is a whole number, as percentile dice are.
  void judge_percentages(const Expr& call, const std::vector<Sketch>& arguments) const {
    if (!call.definition->interface) return;
    for (const Input& input : call.definition->interface->inputs) {
      if (input.kind != Input::Kind::percent || !input.parameter) continue;
      const std::string& share = arguments[*input.parameter].share;
      if (!arguments[*input.parameter].is_percentage() &&
          (share.empty() || !arguments[*input.parameter].within(0, 1)))
        continue;
      const Expr& argument = *call.operands[*input.parameter];
      std::string mended = program_.source_of(call.span);
      if (const std::size_t sign = mended.find('%', argument.span.begin - call.span.begin);
          sign != std::string::npos)
        mended.erase(sign, 1);
      mistake_at(argument.span,
                 "`" + input.name + "` is a whole number of percent, but " + share + " is a fraction of 1",
                 argument.name.ends_with('%') ? "write `" + mended + "`" : "write 60 for 60%");
    }
  }

  /// Gives a rule's names their sketches: a face or an item; or for `fold`, a state, a face and counts.
  static void name_rule(const Expr& call, const Expr& rule, Sketch face, Frame& frame) {
    face.low = -Sketch::kEndless;
    face.high = Sketch::kEndless;
    face.set = nullptr;
    const bool folds = call.builtin->function == Function::fold;
    for (std::size_t i = 0; i < rule.names.size(); ++i) frame.slots[rule.slot + i] = unknown();
    if (rule.names.size() <= 3) frame.slots[rule.slot + (folds ? 1 : 0)] = item_of(std::move(face));
  }

  Sketch call(const Expr& expr, std::vector<Sketch> arguments) {
    const Definition& definition = *expr.definition;
    // A call that is under way adds no label to its own result.
    if (std::ranges::find(active_, &definition) != active_.end())
      return {.may_be_number = false, .may_be_plain = false};
    if (const auto known = constants_.find(&definition); known != constants_.end()) return known->second;
    if (depth_ > kDeepest || followed_ > kMostFollowed) return unknown();
    active_.push_back(&definition);
    Frame frame{.slots = std::move(arguments)};
    frame.slots.resize(definition.slots);
    Sketch result;
    try {
      for (std::size_t i = 0; i < definition.parameters.size(); ++i) {
        if (!expr.operands[i]) frame.slots[i] = visit(*definition.parameters[i].fallback, frame);
        frame.slots[i].open = true;
        // A setting may be a record in one call and `0` for none in another.
        if (!frame.slots[i].rolled || definition.component != nullptr) frame.slots[i].may_be_plain = true;
      }
      result = visit(*definition.body, frame);
    } catch (Failure& failure) {
      // A place within a game means nothing to the user.
      if (definition.built_in) failure.span = expr.span;
      throw;
    }
    active_.pop_back();
    if (definition.component != nullptr) {  // Later calls have other arguments.
      result.low = -Sketch::kEndless;
      result.high = Sketch::kEndless;
      result.whole = false;
    }
    if (definition.parameters.empty() && definition.component == nullptr)
      constants_.emplace(&definition, result);
    return result;
  }

  const Program& program_;
  const std::vector<Sketch>& globals_;
  std::set<std::string> tested_;
  std::vector<const Definition*> active_;
  std::map<const Definition*, Sketch> constants_;  ///< For definitions without parameters.
  int depth_ = 0;
  std::size_t followed_ = 0;
};

}  // namespace

std::vector<Sketch> judge_values(const Program& program, const std::vector<Sketch>& globals) {
  return Sketcher(program, globals).run();
}

}  // namespace odds::dice
