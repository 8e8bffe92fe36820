#include "dice/resolve.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/advice.h"
#include "base/budget.h"
#include "dice/builtins.h"
#include "dice/scanner.h"
#include "source/diagnostic.h"

namespace odds::dice {
namespace {

std::string give_values(const std::string& name) {
  return "give it values with " + option_with(Option::variables, name + "=1..5");
}

using Kind = Expr::Kind;

/// What a call must fit.
struct Signature {
  std::vector<std::string> names;
  std::vector<bool> optional;
  bool takes_more = false;
  std::string usage;
};

Signature signature_of(const Definition& definition) {
  Signature signature{{}, {}, false, "it is defined as " + definition.signature()};
  for (const Parameter& parameter : definition.parameters) {
    signature.names.push_back(parameter.name);
    signature.optional.push_back(parameter.fallback != nullptr);
  }
  return signature;
}

Signature signature_of(const Builtin& builtin) {
  Signature signature{{}, {}, builtin.takes_more, fmt::format("write it like {}", builtin.example)};
  for (const Builtin::Parameter& parameter : builtin.parameters) {
    signature.names.emplace_back(parameter.name);
    signature.optional.push_back(parameter.optional);
  }
  return signature;
}

void arrange_arguments(Expr& call, const Signature& signature) {
  std::vector<ExprPtr> arranged(signature.names.size());
  for (const ExprPtr& operand : call.operands) {
    const Expr* left =
        operand->kind == Kind::chain && operand->name == "=" ? operand->operands[0].get() : nullptr;
    if (left != nullptr && left->kind == Kind::name && !left->called && !left->parenthesised &&
        call.kind == Kind::call && std::ranges::count(signature.names, left->name) > 0) {
      mistake_at(operand->span, "this could name an argument or compare two things",
                 fmt::format("write `{0}: ...` to name it, or `{0} == ...` to compare", left->name));
    }
  }
  bool named = false;
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const std::string& name = call.names[i];
    const Span span = name.empty() ? call.operands[i]->span : call.name_spans[i + 1];
    std::size_t place = i;
    if (!name.empty()) {
      named = true;
      place = static_cast<std::size_t>(std::ranges::find(signature.names, name) - signature.names.begin());
      if (place == signature.names.size()) {
        const std::string likely = closest(name, signature.names);
        mistake_at(span, fmt::format("`{}` has no parameter named `{}`", call.name, name),
                   likely.empty() ? signature.usage : fmt::format("did you mean `{}`?", likely));
      }
    } else if (named) {
      mistake_at(span, "an argument without a name cannot follow one with a name", signature.usage);
    } else if (place >= arranged.size()) {
      if (!signature.takes_more)
        mistake_at(span, fmt::format("this is one argument too many for `{}`", call.name), signature.usage);
      arranged.emplace_back();
    }
    if (arranged[place]) mistake_at(span, fmt::format("`{}` is given twice", signature.names[place]));
    arranged[place] = std::move(call.operands[i]);
  }
  for (std::size_t i = 0; i < signature.names.size(); ++i) {
    if (arranged[i] || signature.optional[i]) continue;
    mistake_at(call.span, fmt::format("`{}` needs its argument `{}`", call.name, signature.names[i]),
               signature.usage);
  }
  call.operands = std::move(arranged);
}

/// Inside `ceil` and `round`, arithmetic does not round.
void divide_exactly(Expr& expr) {
  if (expr.kind != Kind::chain && expr.kind != Kind::negate) return;
  if (!expr.ops.empty() && is_comparison(expr.ops[0])) return;
  std::ranges::replace(expr.ops, Op::divide, Op::divide_exactly);
  for (const ExprPtr& operand : expr.operands) divide_exactly(*operand);
}

bool is_sum_of_dice(const Expr& expr) {
  return expr.kind == Kind::chain && expr.ops[0] <= Op::subtract &&
         std::ranges::any_of(expr.operands, [](const ExprPtr& part) { return part->term != nullptr; });
}

class Resolver {
 public:
  Resolver(Program& program, const Surroundings& surroundings)
      : program_(program), surroundings_(surroundings) {
    for (const auto& definition : program.definitions) {
      if (!definitions_.emplace(definition->name, definition.get()).second) {
        mistake_at(definition->span, fmt::format("`{}` is defined twice", definition->name),
                   "rename one of them");
      }
      if (std::ranges::find(surroundings.globals, definition->name) != surroundings.globals.end()) {
        mistake_at(definition->span,
                   fmt::format("`{}` is both defined here and varied with {}", definition->name,
                               option_name(Option::variables)),
                   "remove one of them");
      }
    }
  }

  void run() {
    for (const auto& definition : program_.definitions) {
      locals_.clear();
      slots_ = definition->parameters.size();
      for (Parameter& parameter : definition->parameters) {
        if (find_local(parameter.name))
          mistake_at(parameter.span, fmt::format("there are two parameters named `{}`", parameter.name));
        if (parameter.fallback) visit(*parameter.fallback);
        locals_.emplace_back(parameter.name, locals_.size());
      }
      visit(*definition->body);
      definition->slots = slots_;
    }
    for (Statement& statement : program_.statements) {
      locals_.clear();
      slots_ = 0;
      visit(*statement.expr);
      statement.slots = slots_;
    }
  }

 private:
  [[nodiscard]] std::optional<std::size_t> find_local(const std::string& name) const {
    const auto found = std::find_if(locals_.rbegin(), locals_.rend(),
                                    [&](const auto& local) { return local.first == name; });
    return found == locals_.rend() ? std::nullopt : std::optional(found->second);
  }

  void visit(Expr& expr) {
    spend(50);
    switch (expr.kind) {
      case Kind::name:
        return visit_name(expr);
      case Kind::let:
        visit(*expr.operands[0]);
        expr.slot = slots_++;
        locals_.emplace_back(expr.name, expr.slot);
        for (std::size_t i = 1; i < expr.operands.size(); ++i) visit(*expr.operands[i]);
        return locals_.pop_back();
      case Kind::integer:
        if (!expr.number.top().to_int64())
          mistake_at(expr.span,
                     "this number is too large: whole numbers must lie within ±9223372036854775807");
        return;
      case Kind::lambda:
        mistake_at(expr.span, "a rule with `->` can only be given to `each` or `fold`",
                   "use `def` to name a function");
      case Kind::test:
        mistake_at(
            expr.span, "a test on faces can only be given to `count`, `only` or `explode`",
            expr.ops.empty() ? "for a die with these faces, write `d{1..6}`" : "put a roll before the sign");
      case Kind::both:
      case Kind::either:
        for (const ExprPtr& operand : expr.operands) {
          if (operand->term && operand->term->shape == DiceTerm::Shape::numbered &&
              operand->term->modifiers.empty()) {
            mistake_at(operand->span, "`and` and `or` join conditions, and this is a roll",
                       "add rolls with `+`, compare them with a comma between, or take the higher with "
                       "`max(d6, d8)`");
          }
          visit(*operand);
        }
        return;
      case Kind::record:
        if (std::set(expr.names.begin(), expr.names.end()).size() < expr.names.size())
          mistake_at(expr.span, "two fields of this record have one name");
        [[fallthrough]];
      default:
        for (const ExprPtr& operand : expr.operands) visit(*operand);
    }
  }

  void visit_name(Expr& expr) {
    const std::optional<std::size_t> local = find_local(expr.name);
    const auto global = std::ranges::find(surroundings_.globals, expr.name);
    const bool is_value = local || global != surroundings_.globals.end();
    if (is_value && !expr.called) {
      expr.kind = local ? Kind::local : Kind::global;
      expr.slot = local.value_or(static_cast<std::size_t>(global - surroundings_.globals.begin()));
      return;
    }
    // A value cannot be called, so `count(p, count)` still finds the function.
    if (const auto own = definitions_.find(expr.name); own != definitions_.end())
      return visit_call(expr, *own->second);
    if (const auto builtin = std::ranges::find(builtins(), expr.name, &Builtin::name);
        builtin != builtins().end()) {
      return visit_builtin(expr, *builtin);
    }
    if (const Definition* game = surroundings_.find_game ? surroundings_.find_game(expr.name) : nullptr)
      return visit_call(expr, *game);
    if (is_value)
      mistake_at(expr.name_spans[0], fmt::format("`{}` is a value, so it takes no arguments", expr.name),
                 "to multiply, write `*`");
    mistake_at(expr.name_spans[0], fmt::format("`{}` is not defined", expr.name), fix_for(expr));
  }

  void visit_call(Expr& expr, const Definition& definition) {
    expr.kind = Kind::call;
    expr.definition = &definition;
    arrange_arguments(expr, signature_of(definition));
    for (const ExprPtr& operand : expr.operands) {
      if (operand) visit(*operand);
    }
  }

  void visit_builtin(Expr& expr, const Builtin& builtin) {
    expr.kind = Kind::builtin;
    expr.builtin = &builtin;
    const Signature signature = signature_of(builtin);
    arrange_arguments(expr, signature);
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      if (!expr.operands[i]) continue;
      Expr& operand = *expr.operands[i];
      if (builtin.role(i) == Role::rule) {
        const std::size_t wanted = builtin.function == Function::fold ? 3 : 1;
        if (operand.kind != Kind::lambda || operand.names.size() != wanted) {
          mistake_at(operand.span,
                     fmt::format("`{}` needs a rule with {} here", builtin.name,
                                 wanted == 1 ? "one name" : "three names"),
                     signature.usage);
        }
        operand.slot = slots_;
        for (const std::string& name : operand.names) locals_.emplace_back(name, slots_++);
        visit(*operand.operands[0]);
        locals_.resize(locals_.size() - wanted);
      } else if (builtin.role(i) == Role::test && operand.kind == Kind::test) {
        for (const ExprPtr& end : operand.operands) visit(*end);
      } else {
        if (builtin.role(i) == Role::pool && builtin.function != Function::pool && is_sum_of_dice(operand)) {
          mistake_at(
              operand.span,
              fmt::format("`{}` looks at the dice of a pool, but a sum is a single number", builtin.name),
              "put dice together with `pool(2d6, 2d8)`, and add numbers outside");
        }
        visit(operand);
      }
    }
    if (builtin.function == Function::ceil || builtin.function == Function::round)
      divide_exactly(*expr.operands[0]);
  }

  [[nodiscard]] std::string fix_for(const Expr& expr) const {
    const std::string& name = expr.name;
    std::vector<std::string> known = surroundings_.globals;
    for (const auto& local : locals_) known.push_back(local.first);
    const std::size_t values = known.size();
    for (std::size_t d = 1; d + 1 < name.size(); ++d) {
      if (lower(name[d]) != 'd' || !(is_digit(name[d + 1]) || name.substr(d + 1) == "F")) continue;
      const std::string count = name.substr(0, d);
      const bool has_value = std::ranges::find(known, count) != known.end() || definitions_.contains(count);
      return fmt::format("for a named number of dice, write `{} {}`{}", count, name.substr(d),
                         has_value ? "" : ", and " + give_values(count));
    }
    if (lower(name[0]) == 'd' && std::ranges::find(known, name.substr(1)) != known.end())
      return fmt::format("write `d({})`", name.substr(1));
    if (name == "L" || name == "H") return "to drop a die, write `4d6dl1` or `4d6 drop lowest`";
    if (lower(name[0]) == 'd' && name.size() == 1) return "a die needs its number of sides, as in `d6`";
    for (const auto& entry : definitions_) known.push_back(entry.first);
    for (const Builtin& builtin : builtins()) known.emplace_back(builtin.name);
    if (surroundings_.game_names) std::ranges::copy(surroundings_.game_names(), std::back_inserter(known));
    known.insert(known.end(), {"true", "false"});
    if (!expr.called && name.size() <= 2) known.resize(values);
    if (const std::string likely = closest(name, known); !likely.empty())
      return fmt::format("did you mean `{}`?", likely);
    if (expr.called)
      return fmt::format("define it with `def {}(...) = ...`, or see {}", name,
                         for_caller("`oddsmith games`", "the list of games"));
    return fmt::format("define it with `def {} = ...`, or {}", name, give_values(name));
  }

  Program& program_;
  const Surroundings& surroundings_;
  std::map<std::string, const Definition*> definitions_;
  std::vector<std::pair<std::string, std::size_t>> locals_;
  std::size_t slots_ = 0;
};

}  // namespace

void resolve(Program& program, const Surroundings& surroundings) {
  Resolver(program, surroundings).run();
}

}  // namespace odds::dice
