// Calls: converting arguments, remembering results, and running a body for each way that its dice can fall.
#include <fmt/core.h>

#include "base/scoped.h"
#include "lang/anydice/interpreter.h"
#include "lang/anydice/parse/advice.h"
#include "source/diagnostic.h"

namespace odds::anydice {
namespace {

/// After this many lookups, a function that rolls nothing is remembered only if that often pays.
constexpr int kSampledLookups = 4000;
/// This much nesting in a body takes about as much stack as one step of the limit allows.
constexpr int kNestingPerStep = 12;

bool is_rolled(const Parameter& parameter, const Value& argument) {
  return argument.is_dice() &&
         (parameter.type == Parameter::Type::number || parameter.type == Parameter::Type::sequence);
}

/// Gives a function's variables their values back when it ends.
class Locals {
 public:
  Locals(const Function& function, std::vector<Value>& slots, std::vector<Value>& saved)
      : variables_(function.locals), slots_(slots), saved_(saved), start_(saved.size()) {
    for (const std::size_t variable : variables_) saved.push_back(slots[variable]);
  }
  ~Locals() {
    for (std::size_t i = 0; i < variables_.size(); ++i) slots_[variables_[i]] = std::move(saved_[start_ + i]);
    saved_.resize(start_);
  }
  Locals(const Locals&) = delete;
  Locals& operator=(const Locals&) = delete;

  void reset() {
    for (std::size_t i = 0; i < variables_.size(); ++i) slots_[variables_[i]] = saved_[start_ + i];
  }

 private:
  const std::vector<std::size_t>& variables_;
  std::vector<Value>& slots_;
  std::vector<Value>& saved_;
  std::size_t start_;
};

}  // namespace

bool Interpreter::Callee::is_remembered() const {
  return !function->is_light && (lookups < kSampledLookups || misses < kSampledLookups / 4 * 3);
}

void Interpreter::no_such_function(const Expr& expr) const {
  const std::string& shape = program_.shapes[expr.index];
  std::vector<std::string> known(kBuiltins.size());
  std::ranges::transform(kBuiltins, known.begin(), &Builtin::shape);
  for (const Function& function : program_.functions) known.push_back(program_.shapes[function.shape]);
  const std::string likely = closest(shape, known);
  std::string fix = likely_slip(program_.text.substr(expr.span.begin, expr.span.end - expr.span.begin));
  if (fix.empty() && likely == shape) fix = "move its definition above this line";
  if (fix.empty() && (shape == "highest of ?" || shape == "lowest of ?"))
    fix = fmt::format("say how many dice to keep, as in `[{} 1 of 2d20]`", shape.substr(0, shape.find(' ')));
  if (fix.empty() && shape == "?") fix = "square brackets call a function; to group, use round ones";
  if (fix.empty() && !likely.empty()) fix = fmt::format("did you mean `[{}]`?", likely);
  mistake(fmt::format("there is no function `[{}]` here", shape), fix);
}

Value Interpreter::past_depth_limit(const Expr& call) {
  if (!first_too_deep_ && too_deep_.dice().each.is_in_doubt()) first_too_deep_ = call.span;
  return too_deep_;
}

const Value& Interpreter::input(std::size_t variable) {
  const Value& slot = slots_[variable];
  return slot.kind() == Value::Kind::pending ? slot.source().owner->choose(slot.source()) : slot;
}

Value Interpreter::call(const Expr& expr, bool is_term) {
  if (depth_ >= most_depth_) return past_depth_limit(expr);
  Callee& callee = callees_[expr.index];
  if (callee.function == nullptr && callee.builtin == nullptr) no_such_function(expr);
  const std::span<const Parameter> parameters = callee.function != nullptr
                                                    ? std::span<const Parameter>(callee.function->parameters)
                                                    : callee.builtin->parameters;
  if (open_calls_ == arguments_.size()) arguments_.emplace_back();
  std::vector<Value>& arguments = arguments_[open_calls_];
  const Scoped<std::size_t> open(open_calls_, open_calls_ + 1);
  arguments.clear();
  // A parameter that is not chosen yet stays so, unless the call is to be remembered.
  const bool may_wait = callee.function != nullptr && !closes_loops_ && !callee.is_remembered();
  for (const Expr& operand : expr.operands) {
    const Value* slot = may_wait && operand.kind == Expr::Kind::variable ? &slots_[operand.index] : nullptr;
    const bool waits = slot != nullptr && slot->kind() == Value::Kind::pending &&
                       parameters[arguments.size()].type ==
                           (slot->source().as_sequence ? Parameter::Type::sequence : Parameter::Type::number);
    arguments.push_back(waits ? *slot : evaluate(operand));
  }

  bool rolls = false;
  bool summed = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Value& argument = arguments[i];
    const Parameter::Type type = parameters[i].type;
    if (is_rolled(parameters[i], argument)) {
      if (argument.dice().empty())
        return argument.dice().count == 0 ? argument : Value::empty_die(argument.dice().each);
      rolls = true;
    } else if (type == Parameter::Type::number && argument.is_sequence()) {
      argument = sum_of(argument);
      summed = true;
    } else if (type == Parameter::Type::die) {
      argument = dist_ops_.as_dice(argument);
    } else if (type == Parameter::Type::sequence && argument.is_number()) {
      SequenceBuilder single;
      single.add(argument.number());
      argument = single.finish();
    }
  }
  Value result = callee.function == nullptr ? call_builtin(*callee.builtin, arguments, rolls)
                 : closes_loops_            ? call_or_repeat(callee, arguments, rolls, is_term)
                                            : remembered(callee, arguments, rolls);
  // AnyDice treats a sequence that is given for a number as a die with one face, so the result is a die too.
  return summed ? dist_ops_.as_dice(result) : std::move(result);
}

Value Interpreter::remembered(Callee& callee, std::span<Value> arguments, bool rolls) {
  const Function& function = *callee.function;
  if (!options_.shortcuts.memory || (!rolls && !callee.is_remembered()))
    return invoke(function, arguments, rolls);

  results_.start(address_key(&function));
  bool known = results_.add(version_) && results_.add(most_depth_ - depth_);
  for (Value& argument : arguments) {
    if (argument.kind() == Value::Kind::pending)
      argument = argument.source().owner->choose(argument.source());
    known = known && results_.add(argument);
  }
  for (const std::size_t variable : function.inputs) known = known && results_.add(input(variable));
  if (!known) return invoke(function, arguments, rolls);
  const bool is_sampled = !rolls && callee.lookups < kSampledLookups;
  callee.lookups += is_sampled ? 1 : 0;
  const auto make = [&] {
    callee.misses += is_sampled ? 1 : 0;
    return invoke(function, arguments, rolls);
  };
  // A result that leaves out a repeated call is right only for the caller that it has now.
  return results_.result(make, [&] { return repeated_ == nullptr; });
}

void Interpreter::add_sources(Expansion& expansion, std::span<const Parameter> parameters,
                              std::span<const Value> arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (is_rolled(parameters[i], arguments[i]))
      expansion.add(i, arguments[i], parameters[i].type == Parameter::Type::sequence);
  }
}

Value Interpreter::run_body(const Function& function, std::span<const Value> arguments) {
  spend(function.work);
  // Of two parameters with one name, the first counts.
  for (std::size_t i = arguments.size(); i-- > 0;) slots_[function.parameters[i].variable] = arguments[i];
  Value result;
  return execute(function.body, result) ? std::move(result) : no_result_;
}

Value Interpreter::invoke(const Function& function, std::span<Value> arguments, bool rolls) {
  const DepthGuard depth_guard(1 + function.nesting / kNestingPerStep);
  const Scoped<Outcome> deeper(depth_, depth_ + 1);
  Locals locals(function, slots_, saved_);
  if (!rolls) return run_body(function, arguments);
  const auto expansion = std::make_unique<Expansion>(cache_, options_.shortcuts, highest_first_);
  add_sources(*expansion, function.parameters, arguments);
  const bool in_doubt = std::ranges::any_of(arguments, [](const Value& argument) {
    return argument.is_dice() && argument.dice().each.is_in_doubt();
  });
  if (closes_loops_) expansion->allow_repeats();
  if (function.has_loop) expansion->allow_sweep();
  const auto body = [&] {
    if (!expansion->is_ordered()) {
      for (const std::size_t variable : function.carried) slots_[variable] = Value::carried(expansion.get());
    }
    std::optional<Scoped<Swept>> swept;
    if (expansion->sweep() != nullptr)
      swept.emplace(swept_, Swept{.sweep = expansion->sweep(), .function = &function, .depth = depth_});
    Value result = run_body(function, arguments);
    if (std::exchange(repeated_, nullptr) != nullptr) expansion->repeat();
    return result;
  };
  const auto restarted = [&] {
    // In AnyDice's order, even the rarest outcome changes the runs after it.
    if (in_doubt && expansion->is_ordered()) throw TooShallow();
    repeated_ = nullptr;
    locals.reset();
  };
  return expansion->run(arguments, body, restarted);
}

}  // namespace odds::anydice
