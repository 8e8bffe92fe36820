#include "exact/calls.h"

#include <algorithm>

#include "exact/evaluator.h"

namespace odds::exact {
namespace {

/// How many recursive calls deep an argument that holds a tail is followed, in the hope of a case that stops.
constexpr int kMostUnrolled = 3;

}  // namespace

Calls::Calls(Evaluator& evaluator)
    : evaluator_(evaluator),
      solver_([this](const Invocation& call) { return run_body(call); },
              [this](const Value& value) { return evaluator_.pools.enumerate(value); }) {}

Evaluated Calls::run_body(const Invocation& call) {
  const Scoped<bool> asking(asked_, false);
  const Scoped<int> unrolling(unrolled_, 0);
  const Scoped<double> path = evaluator_.binder.from_certainty();
  Frame frame = call.arguments;
  return evaluator_.evaluate(call.definition->body, frame, {.linear = true});
}

const Value* Calls::solved(const core::Definition& definition, const std::vector<Value>& arguments) const {
  Key key{address_key(&definition)};
  for (const Value& argument : arguments) append_key(argument, key);
  const Value* compiled = evaluator_.states.solved(key);
  return compiled != nullptr ? compiled : solver_.solved(key);
}

// The same argument must be the same value each time, or a recursion would never meet a state twice.
Evaluated Calls::roll_argument(const NodePtr& node, Frame& frame) {
  if (const auto* variable = node->as<core::Variable>()) return at_index(frame, variable->index);
  const auto compute = [&]() -> Evaluated {
    ODDS_TRY(Value value, evaluator_.repeatable(node, frame));
    if (!node->rolls) return value;
    return Value::of(Closure{.value = std::move(value), .node = node, .frame = captured(*node, frame)});
  };
  std::optional<Memo::Entry> entry =
      node->recurs && solver_.is_guessing() ? std::nullopt : evaluator_.closed_entry(node, frame);
  if (!entry) return compute();
  entry->inputs.push_back(-1);  // The node's own value has an entry too.
  return evaluator_.memo.value_of(std::move(*entry), compute);
}

Evaluated Calls::call(const Node& node, Frame& caller, Use use, std::optional<Outcome> horizon) {
  const core::Definition& definition = *node.as<core::Call>()->definition;
  Arguments given(definition.parameters.size());
  std::optional<Value> accumulated;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const NodePtr& argument = node.operands[i];
    if (!argument) continue;
    const core::Definition::Parameter& parameter = definition.parameters[i];
    ODDS_TRY(given[i], parameter.fresh ? roll_argument(argument, caller)
                                       : evaluator_.evaluate(argument, caller, use.operand()));
    if (!parameter.accumulates || !is_numbers(*given[i])) continue;
    ODDS_TRY(accumulated, apply(Op::add, accumulated.value_or(0), std::exchange(*given[i], 0)));
  }
  if (!accumulated) return with_arguments(definition, given, use, horizon);
  use.last = false;
  ODDS_TRY(const Value rest, with_arguments(definition, given, use, {}));
  return apply(Op::add, *accumulated, rest);
}

Evaluated Calls::with_arguments(const core::Definition& definition, const Arguments& given, Use use,
                                std::optional<Outcome> horizon) {
  const auto one_by_one = [&] {
    Frame frame;
    frame.reserve(given.size() + 2);
    return bind_parameters(definition, given, frame, use);
  };
  if (definition.component == nullptr)
    return names_several_rolls(definition, given)
               ? evaluator_.states.named_rolls(definition, given, one_by_one)
               : one_by_one();
  if (solver_.is_solving(definition.component) ||
      std::ranges::any_of(given, [](const std::optional<Value>& argument) { return !argument; }))
    return one_by_one();
  return evaluator_.states.recursion(definition, given, horizon, one_by_one);
}

/// Binds those that the frame does not hold yet.
Evaluated Calls::bind_parameters(const core::Definition& definition, const Arguments& given, Frame& frame,
                                 Use use) {
  const bool recursive = definition.component != nullptr;
  for (std::size_t next = frame.size(); next < given.size(); ++next) {
    const core::Definition::Parameter& parameter = definition.parameters[next];
    Value value = given[next].value_or(0);
    if (!given[next]) {
      ODDS_TRY(value, parameter.fresh ? roll_argument(parameter.fallback, frame)
                                      : evaluator_.repeatable(parameter.fallback, frame));
    }
    if (value.integer() != nullptr || parameter.fresh || (!parameter.repeated && !recursive)) {
      frame.push_back(std::move(value));
      continue;
    }
    if (recursive) {  // A state holds constants only.
      ODDS_TRY(value, evaluator_.pools.enumerate(value));
    }
    return evaluator_.binder.bind(value, use, [&](const Value& outcome, Use inner) {
      frame.resize(next);
      frame.push_back(outcome);
      return bind_parameters(definition, given, frame, inner);
    });
  }
  return recursive ? enter_recursive(definition, frame, use) : enter(definition, frame, use);
}

Evaluated Calls::enter(const core::Definition& definition, Frame& frame, Use use) {
  use.linear = false;
  std::optional<Memo::Entry> entry = evaluator_.constant_entry(definition.body, frame);
  if (!entry) return evaluator_.evaluate(definition.body, frame, use);
  return evaluator_.memo.value_of(std::move(*entry),
                                  [&] { return evaluator_.repeatable(definition.body, frame); });
}

Evaluated Calls::enter_recursive(const core::Definition& definition, Frame& frame, Use use) {
  Invocation state{.definition = &definition, .arguments = frame};
  Key key{address_key(&definition)};
  std::vector<Value> pinned;  // The state keeps its arguments.
  for (Value& argument : state.arguments) {
    if (evaluator_.pools.append_closed_key(argument, key, pinned)) continue;
    if (unrolled_ < kMostUnrolled) {
      const Scoped<int> unrolling(unrolled_, unrolled_ + 1);
      return evaluator_.evaluate(definition.body, frame, use);
    }
    if (const auto* closure = argument.as<Closure>()) argument = Value(closure->value);
    ODDS_CHECK(require_known(argument));
    const auto closed = [&](const Value& part) {
      return evaluator_.pools.is_closed(part) ? part : evaluator_.pools.enumerate(part);
    };
    ODDS_TRY(argument, map_parts(argument, closed));
    evaluator_.pools.append_closed_key(argument, key, pinned);
  }
  const auto by_solver = [&] { return solver_.result(state, key, use.linear, asked_); };
  if (solver_.is_solving(definition.component)) return by_solver();
  return evaluator_.states.recursion(definition, {state.arguments.begin(), state.arguments.end()}, {},
                                     by_solver);
}

}  // namespace odds::exact
