#include "lang/dice/resolve.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/advice.h"
#include "base/budget.h"
#include "base/scoped.h"
#include "lang/dice/arguments.h"
#include "lang/dice/dropped_dice.h"
#include "lang/dice/imports.h"
#include "lang/dice/interface/interface.h"
#include "lang/dice/parse/scanner.h"
#include "lang/dice/shared_lets.h"
#include "lang/dice/tables/uses.h"
#include "lang/dice/undefined.h"

namespace odds::dice {
namespace {

using Kind = Expr::Kind;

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

bool reads_totals(const Expr& expr) {
  return expr.kind == Kind::chain || (expr.builtin != nullptr && (expr.builtin->is_question() ||
                                                                  expr.builtin->function == Function::sum));
}

class Resolver {
 public:
  Resolver(Program& program, const Surroundings& surroundings)
      : program_(program), surroundings_(surroundings) {
    for (const std::string& name : surroundings.globals) globals_.emplace(name, globals_.size());
    for (const auto& definition : program.definitions) {
      const bool is_new = definitions_.emplace(definition->name, definition.get()).second;
      if (!is_new && !definition->is_from_values) {
        mistake_at(definition->span, fmt::format("`{}` is defined twice", definition->name),
                   "rename one of them");
      }
      if (!is_new || globals_.contains(definition->name)) {
        mistake_at(definitions_.at(definition->name)->span,
                   fmt::format("`{}` is both defined here and varied with {}", definition->name,
                               option_name(Option::variables)),
                   "remove one of them");
      }
    }
  }

  void run() {
    for (const auto& definition : program_.definitions) {
      locals_.clear();
      const Scoped<const Definition*> current(definition_, definition.get());
      slots_ = definition->parameters.size();
      for (Parameter& parameter : definition->parameters) {
        if (find_local(parameter.name) != nullptr)
          mistake_at(parameter.span, fmt::format("there are two parameters named `{}`", parameter.name));
        if (parameter.fallback) visit(*parameter.fallback);
        locals_.push_back({.name = parameter.name, .slot = locals_.size()});
      }
      visit(*definition->body);
      definition->slots = slots_;
    }
    for (Statement& statement : program_.statements) {
      locals_.clear();
      slots_ = 0;
      visit_roll(*statement.expr);
      statement.slots = slots_;
    }
    std::erase_if(program_.asides, [&](Span aside) { return places_.contains(aside.begin); });
  }

 private:
  struct Local {
    std::string name;
    std::size_t slot = 0;
    const Expr* let = nullptr;

    [[nodiscard]] bool is_statement() const { return let != nullptr && let->is_statement; }
  };

  /// A statement's `let` was written outside all the other names, wherever it has been put.
  [[nodiscard]] const Local* find_local(const std::string& name) const {
    const Local* statement = nullptr;
    for (std::size_t i = locals_.size(); i-- > 0;) {
      if (locals_[i].name != name) continue;
      if (!locals_[i].is_statement() && i >= first_visible_) return &locals_[i];
      if (locals_[i].is_statement() && statement == nullptr) statement = &locals_[i];
    }
    return statement;
  }

  /// A whole result, or what a question is about.
  void visit_roll(Expr& roll) {
    const Expr* top = &roll;
    while (top->kind == Kind::let) top = top->operands[1].get();
    const Scoped<const Expr*> place(may_be_given_, top);
    visit(roll);
  }

  void visit_let(Expr& let) {
    const auto visit_head = [&](Expr& part) {
      const Scoped<std::size_t> visible(first_visible_, let.is_statement ? locals_.size() : first_visible_);
      visit(part);
    };
    visit_head(*let.operands[0]);
    let.slot = slots_++;
    locals_.push_back({.name = let.name, .slot = let.slot, .let = &let});
    visit(*let.operands[1]);
    if (let.operands.size() > 2) visit_head(*let.operands[2]);
    locals_.pop_back();
  }

  [[nodiscard]] bool is_list(const Expr& expr) const {
    if (expr.kind == Kind::index) return is_list(*expr.operands[0]);
    if (expr.kind != Kind::name) return expr.kind == Kind::list;
    if (const Local* local = find_local(expr.name))
      return local->let != nullptr && local->let->operands[0]->kind == Kind::list;
    const auto own = definitions_.find(expr.name);
    return own != definitions_.end() && own->second->body->kind == Kind::list;
  }

  [[nodiscard]] bool has_undefined(const Expr& expr) const {
    return is_undefined(expr) ||
           std::ranges::any_of(expr.operands, [&](const ExprPtr& part) { return has_undefined(*part); });
  }

  /// In `bonus[fire]`, the brackets hold a label.
  void drop_labels(Expr& expr) {
    while (expr.kind == Kind::index && !is_list(*expr.operands[0])) {
      const Expr& place = *expr.operands[1];
      const bool is_word = place.kind == Kind::name && place.name == expr.operands[0]->name;
      if (program_.dialect == Dialect::standard && !is_word && !has_undefined(place)) return;
      const ExprPtr labelled = std::move(expr.operands[0]);
      if (expr.parenthesised) labelled->span = expr.span;
      labelled->parenthesised = labelled->parenthesised || expr.parenthesised;
      expr = std::move(*labelled);
    }
  }

  void visit(Expr& expr) {
    spend(50);
    read_dropped_dice(expr);
    drop_labels(expr);
    if (expr.kind == Kind::name) return visit_name(expr);
    const Scoped<const Expr*> within(parent_, &expr);
    switch (expr.kind) {
      case Kind::member:
        if (expr.operands[1]->kind != Kind::set && expr.operands[1]->kind != Kind::test)
          mistake_at(expr.operands[1]->span, "`in` needs a set or a range after it",
                     "write it like `in {7, 11}` or `in 2..5`");
        visit(*expr.operands[0]);
        return visit_test(*expr.operands[1]);
      case Kind::set:
        mistake_at(expr.span, "a set with a range in it can only follow `in` or `==`, or be a test on faces",
                   "for a die with these faces, write `d" + program_.source_of(expr.span) +
                       "`; to subtract, put spaces round the `-`");
      case Kind::let:
        return visit_let(expr);
      case Kind::index:
        expr.operands[0]->caption.clear();
        places_.insert(expr.operands[0]->span.end);
        visit(*expr.operands[0]);
        return visit(*expr.operands[1]);
      case Kind::given:
        if (&expr != may_be_given_) {
          mistake_at(expr.span,
                     "`given` can stand only at the top of a question or a result, under its `let`s",
                     "to roll again until something holds, write `let r = ... until ... in r`");
        }
        visit(*expr.operands[0]);
        return visit(*expr.operands[1]);
      case Kind::arm:
        mistake_at(expr.span, "only the built-in `match` takes arms, and this program hides it",
                   "rename your own `match`");
      case Kind::integer:
        if (!expr.number.numerator().to_int64())
          mistake_at(expr.span,
                     "this number is too large: whole numbers must lie within ±9223372036854775807");
        return;
      case Kind::lambda:
        mistake_at(expr.span, "a rule with `->` can only be given to `each` or `fold`, or after `by:`",
                   "use `def` to name a function");
      case Kind::test:
        mistake_at(
            expr.span, "a test on faces can only be given to `count`, `only`, `explode`, `reroll` or `match`",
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
    const Local* local = find_local(expr.name);
    const auto global = globals_.find(expr.name);
    const bool is_value = local != nullptr || global != globals_.end();
    if (is_value && !expr.called) {
      expr.kind = local != nullptr ? Kind::local : Kind::global;
      expr.slot = local != nullptr ? local->slot : global->second;
      expr.rolls = local == nullptr && surroundings_.global_sketches[expr.slot].rolled;
      return;
    }
    const auto builtin = std::ranges::find(builtins(), expr.name, &Builtin::name);
    if (definition_ != nullptr && definition_->is_from_table && builtin != builtins().end() &&
        !expr.operands.empty())
      return visit_builtin(expr, *arrange_arguments(expr, *builtin, program_));
    if (definition_ == nullptr || !definition_->is_from_table)
      read_whole_table(expr, parent_ == nullptr ? definition_ == nullptr : reads_totals(*parent_), program_,
                       surroundings_.purpose);
    // A value cannot be called, so `count(p, count)` still finds the function.
    if (const auto own = definitions_.find(expr.name); own != definitions_.end())
      return visit_call(expr, *own->second);
    const char first = program_.text[expr.span.begin];
    const bool is_from_macro = !expr.called && (first == '@' || first == '?');
    if (surroundings_.admits_open_names && !expr.called && (is_from_macro || is_declared_open(expr.name)))
      return leave_open(expr);
    if (is_from_macro && !surroundings_.admits_any_name) {
      const std::string written = program_.source_of(expr.span);
      mistake_at(expr.span, fmt::format("`{}` has no value", written.empty() ? expr.name : written),
                 fmt::format("give it one with {}, or with a line `def {} = 3`",
                             option_with(Option::variables, expr.name + "=3"), expr.name));
    }
    // `cards` and `rank` are likely names for a number too.
    if (builtin != builtins().end() && (expr.called || builtin->function <= Function::fold)) {
      if (count_in_table(expr, program_,
                         [&](const std::string& name) { return find_local(name) != nullptr; }))
        return visit_name(expr);
      return visit_builtin(expr, *arrange_arguments(expr, *builtin, program_));
    }
    if (const Definition* game = surroundings_.find_game ? surroundings_.find_game(expr.name) : nullptr)
      return visit_call(expr, *game);
    if (is_value)
      mistake_at(expr.name_spans[0], fmt::format("`{}` is a value, so it takes no arguments", expr.name),
                 "to multiply, write `*`");
    if (definition_ != nullptr && definition_->is_from_values && !expr.called) {
      mistake_at(expr.span, fmt::format("`{}` is not defined", expr.name),
                 fmt::format("for a label, write it in quotes: \"{}\"", expr.name));
    }
    if (std::ranges::count(program_.lets, expr.name, &Expr::name) > 0) {
      mistake_at(expr.name_spans[0], fmt::format("`{}` is not defined here", expr.name),
                 "a `let` goes only into the results and questions after it; give it to a definition as an "
                 "argument, or name it with `def`");
    }
    if ((surroundings_.admits_any_name && !expr.called) ||
        (surroundings_.admits_open_names && may_be_left_open(expr, parent_, known_names())))
      return leave_open(expr);
    mistake_at(expr.name_spans[0], fmt::format("`{}` is not defined", expr.name),
               builtin != builtins().end() ? "to call the function, " + usage_of(*builtin)
                                           : fix_for_undefined(expr, parent_, known_names(), program_));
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
    arrange_arguments(expr, definition);
    for (const ExprPtr& operand : expr.operands) {
      if (operand) visit(*operand);
    }
  }

  void visit_builtin(Expr& expr, const Builtin& builtin) {
    expr.kind = Kind::builtin;
    expr.builtin = &builtin;
    expr.slot = slots_;
    const Scoped<const Expr*> within(parent_, &expr);
    if (builtin.function == Function::subsets && &expr != domain_)
      mistake_at(expr.span, "`subsets` gives values for a name to take", usage_of(builtin));
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      if (!expr.operands[i]) continue;
      Expr& operand = *expr.operands[i];
      if (builtin.role(i) == Role::rule) {
        visit_rule(operand, builtin, builtin.function == Function::fold ? expr.operands.size() : 1);
      } else if (builtin.function == Function::loop ||
                 (builtin.function == Function::choice && builtin.role(i) == Role::pool)) {
        const Scoped<const Expr*> place(domain_, &operand);
        operand.kind == Kind::test ? visit_test(operand) : visit(operand);
      } else if (builtin.is_question() && i == 0) {
        visit_roll(operand);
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

  void visit_rule(Expr& rule, const Builtin& builtin, std::size_t wanted) {
    if (rule.kind != Kind::lambda || rule.names.size() != wanted) {
      const std::string count = wanted == 1   ? "one name"
                                : wanted == 3 ? "three names"
                                              : fmt::format("{} names", wanted);
      mistake_at(rule.span, fmt::format("`{}` needs a rule with {} here", builtin.name, count),
                 wanted > 3 ? "name the state, the face, and a count for each pool"
                 : builtin.function == Function::choice ? "write it like `by: x -> x >= 15`"
                                                        : usage_of(builtin));
    }
    rule.slot = slots_;
    for (const std::string& name : rule.names) locals_.push_back({.name = name, .slot = slots_++});
    visit(*rule.operands[0]);
    locals_.resize(locals_.size() - wanted);
  }

  [[nodiscard]] bool is_undefined(const Expr& expr) const {
    return expr.kind == Kind::name && !expr.called && find_local(expr.name) == nullptr &&
           !definitions_.contains(expr.name) && !globals_.contains(expr.name);
  }

  void read_dropped_dice(Expr& sum) const {
    if (sum.kind == Kind::chain) drop_by_letter(sum, [&](const Expr& name) { return is_undefined(name); });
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
    for (const auto& local : locals_) known.values.push_back(local.name);
    for (const auto& entry : definitions_) known.definitions.push_back(entry.first);
    if (surroundings_.game_names) known.games = surroundings_.game_names();
    return known;
  }

  Program& program_;
  const Surroundings& surroundings_;
  std::map<std::string, std::size_t> globals_;
  std::map<std::string, const Definition*> definitions_;
  std::vector<Local> locals_;
  std::size_t first_visible_ = 0;  ///< Among the locals, apart from statements.
  std::set<std::size_t> places_;   ///< Where the brackets begin that hold a place in a list, and no label.
  const Definition* definition_ = nullptr;  ///< Null in a statement.
  const Expr* may_be_given_ = nullptr;
  const Expr* domain_ = nullptr;  ///< Of the innermost loop.
  std::size_t slots_ = 0;
  const Expr* parent_ = nullptr;  ///< Of the expression that is being visited.
};

}  // namespace

void resolve(Program& program, const Surroundings& surroundings) {
  within_text_of(program, [&] {
    add_imports(program, surroundings);
    spell_out_tables(program, surroundings.purpose);
    share_out_lets(program);
    Resolver(program, surroundings).run();
  });
}

}  // namespace odds::dice
