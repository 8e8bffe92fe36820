#include "lang/dice/resolve.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/advice.h"
#include "base/budget.h"
#include "base/scoped.h"
#include "lang/dice/builtins.h"
#include "lang/dice/interface/interface.h"
#include "lang/dice/parse/scanner.h"
#include "lang/dice/undefined.h"
#include "source/diagnostic.h"

namespace odds::dice {
namespace {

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
    for (const std::string& name : surroundings.globals) globals_.emplace(name, globals_.size());
    for (const auto& definition : program.definitions) {
      if (!definitions_.emplace(definition->name, definition.get()).second) {
        mistake_at(definition->span, fmt::format("`{}` is defined twice", definition->name),
                   "rename one of them");
      }
      if (globals_.contains(definition->name)) {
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
    read_dropped_dice(expr);
    if (expr.kind == Kind::name) return visit_name(expr);
    const Scoped<const Expr*> within(parent_, &expr);
    switch (expr.kind) {
      case Kind::member:
        visit(*expr.operands[0]);
        return visit_test(*expr.operands[1]);
      case Kind::set:
        mistake_at(expr.span, "a set with a range in it can only follow `in` or `==`, or be a test on faces",
                   "for a die with these faces, write `d" + program_.source_of(expr.span) +
                       "`; to subtract, put spaces round the `-`");
      case Kind::let:
        visit(*expr.operands[0]);
        expr.slot = slots_++;
        locals_.emplace_back(expr.name, expr.slot);
        for (std::size_t i = 1; i < expr.operands.size(); ++i) visit(*expr.operands[i]);
        return locals_.pop_back();
      case Kind::integer:
        if (!expr.number.numerator().to_int64())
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
    const auto global = globals_.find(expr.name);
    const bool is_value = local || global != globals_.end();
    if (is_value && !expr.called) {
      expr.kind = local ? Kind::local : Kind::global;
      expr.slot = local ? *local : global->second;
      expr.rolls = !local && surroundings_.global_sketches[expr.slot].rolled;
      return;
    }
    // A value cannot be called, so `count(p, count)` still finds the function.
    if (const auto own = definitions_.find(expr.name); own != definitions_.end())
      return visit_call(expr, *own->second);
    const bool is_from_macro = program_.text[expr.span.begin] == '@' || program_.text[expr.span.begin] == '?';
    if (surroundings_.admits_open_names && !expr.called && (is_from_macro || is_declared_open(expr.name)))
      return leave_open(expr);
    if (is_from_macro && !surroundings_.admits_any_name) {
      mistake_at(expr.span, fmt::format("`{}` has no value", program_.source_of(expr.span)),
                 fmt::format("give it one with {}, or with a line `def {} = 3`",
                             option_with(Option::variables, expr.name + "=3"), expr.name));
    }
    if (const auto builtin = std::ranges::find(builtins(), expr.name, &Builtin::name);
        builtin != builtins().end()) {
      return visit_builtin(expr, *builtin);
    }
    if (const Definition* game = surroundings_.find_game ? surroundings_.find_game(expr.name) : nullptr)
      return visit_call(expr, *game);
    if (is_value)
      mistake_at(expr.name_spans[0], fmt::format("`{}` is a value, so it takes no arguments", expr.name),
                 "to multiply, write `*`");
    if ((surroundings_.admits_any_name && !expr.called) ||
        (surroundings_.admits_open_names && may_be_left_open(expr, parent_, known_names())))
      return leave_open(expr);
    mistake_at(expr.name_spans[0], fmt::format("`{}` is not defined", expr.name),
               fix_for_undefined(expr, parent_, known_names(), program_));
  }

  [[nodiscard]] bool is_declared_open(const std::string& name) const {
    return program_.open_names && program_.open_names->input(name) != nullptr;
  }

  void leave_open(Expr& expr) const {
    expr.kind = Kind::global;
    expr.slot = globals_.size();
  }

  void visit_call(Expr& expr, const Definition& definition) {
    expr.kind = Kind::call;
    expr.definition = &definition;
    const Scoped<const Expr*> within(parent_, &expr);
    arrange_arguments(expr, signature_of(definition));
    for (const ExprPtr& operand : expr.operands) {
      if (operand) visit(*operand);
    }
  }

  void visit_builtin(Expr& expr, const Builtin& builtin) {
    expr.kind = Kind::builtin;
    expr.builtin = &builtin;
    const Scoped<const Expr*> within(parent_, &expr);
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
      } else if (builtin.role(i) == Role::test) {
        if (operand.ops == std::vector{Op::equal} &&
            operand.kind == Kind::test) {  // `==` adds nothing to a set.
          const Expr& value = *operand.operands[0];
          if (value.kind == Kind::set || is_bare_group(value))
            operand = std::move(*ExprPtr(std::move(operand.operands[0])));
        }
        read_as_faces(operand, program_.text);
        visit_test(operand);
      } else {
        read_dropped_dice(operand);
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

  [[nodiscard]] bool is_undefined(const Expr& expr) const {
    return expr.kind == Kind::name && !expr.called && !find_local(expr.name) &&
           !definitions_.contains(expr.name) && !globals_.contains(expr.name);
  }

  /// `4d6-L` drops the lowest die and `2d20-H` the highest, unless the program gives the letter a meaning.
  void read_dropped_dice(Expr& sum) const {
    if (sum.kind != Kind::chain) return;
    const auto is_dice = [](const ExprPtr& part) { return part->term != nullptr; };
    const auto dice = std::ranges::find_if(sum.operands, is_dice);
    const auto place = static_cast<std::size_t>(dice - sum.operands.begin());
    if (dice == sum.operands.end() || (place > 0 && sum.ops[place - 1] != Op::add)) return;
    Expr& term = **dice;
    while (place < sum.ops.size() && sum.ops[place] == Op::subtract) {
      const Expr& letter = *sum.operands[place + 1];
      const char end = is_undefined(letter) && letter.name.size() == 1 ? lower(letter.name[0]) : ' ';
      const auto is_late = [](const Modifier& modifier) { return modifier.kind >= Modifier::Kind::count; };
      if ((end != 'l' && end != 'h') || std::ranges::any_of(term.term->modifiers, is_late)) break;
      term.term->modifiers.push_back(
          {.kind = end == 'l' ? Modifier::Kind::drop_lowest : Modifier::Kind::drop_highest,
           .span = letter.span});
      term.span.end = letter.span.end;
      sum.operands.erase(dice + 1);
      sum.ops.erase(sum.ops.begin() + static_cast<std::ptrdiff_t>(place));
    }
    if (!sum.ops.empty()) return;
    const ExprPtr alone = std::move(sum.operands[0]);
    alone->span = sum.span;
    alone->parenthesised = sum.parenthesised;
    sum = std::move(*alone);
  }

  /// A test on faces, or a set.
  void visit_test(Expr& test) {
    if (test.kind != Kind::test && test.kind != Kind::set) return visit(test);
    for (const ExprPtr& operand : test.operands) {
      const Scoped<const Expr*> within(parent_, &test);
      test.kind == Kind::set && operand->kind == Kind::test ? visit_test(*operand) : visit(*operand);
    }
  }

  [[nodiscard]] KnownNames known_names() const {
    KnownNames known{.values = surroundings_.globals, .is_for_formula = surroundings_.is_for_formula};
    for (const auto& local : locals_) known.values.push_back(local.first);
    for (const auto& entry : definitions_) known.definitions.push_back(entry.first);
    if (surroundings_.game_names) known.games = surroundings_.game_names();
    return known;
  }

  Program& program_;
  const Surroundings& surroundings_;
  std::map<std::string, std::size_t> globals_;
  std::map<std::string, const Definition*> definitions_;
  std::vector<std::pair<std::string, std::size_t>> locals_;
  std::size_t slots_ = 0;
  const Expr* parent_ = nullptr;  ///< Of the expression that is being visited.
};

}  // namespace

void resolve(Program& program, const Surroundings& surroundings) {
  Resolver(program, surroundings).run();
}

}  // namespace odds::dice
