#include "sample/sampler.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/scoped.h"
#include "exact/values/records.h"
#include "sample/pools.h"

namespace odds::sample {

using core::Op;
using exact::apply_to_constants;

SampledValue Sampler::roll_pool(const NodePtr& node, std::vector<DiceTrace>* trace) {
  table = Tabletop(trace);
  Frame frame;
  SampledValue result = evaluate(node, frame);
  if (trace != nullptr)
    std::erase_if(*trace, [](const DiceTrace& group) { return group.dice.empty() && group.value.empty(); });
  return result;
}

Value Sampler::roll(const NodePtr& node, std::vector<DiceTrace>* trace) {
  return total_of(roll_pool(node, trace));
}

Outcome Sampler::whole(const NodePtr& node, Frame& frame, Outcome least) {
  const Outcome value =
      exact::blaming(*node, [&] { return whole_number(constant(node, frame), kLowest, "this"); });
  if (value < least)
    exact::mistake_in(*node, fmt::format("this must be at least {}, but came out as {}", least, value));
  return value;
}

bool Sampler::holds(const NodePtr& condition, Frame& frame) {
  const Value value = constant(condition, frame);
  if (value.as<Interval>() != nullptr) exact::chance_as_condition(*condition);
  return sign(exact::to_interval(value)) != 0;
}

std::function<bool(const Value&)> Sampler::test(const NodePtr& node, Frame& frame) {
  std::vector<Value> operands;
  operands.reserve(node->operands.size());
  for (const NodePtr& operand : node->operands) operands.push_back(constant(operand, frame));
  return [node, operands = std::move(operands)](const Value& face) {
    const auto compare = [&](Op op, const Value& other) {
      return *apply_to_constants(op, face, other).integer() != 0;
    };
    return passes(face, *node->as<core::Test>(), operands, compare).take();
  };
}

std::optional<DiePlace> Sampler::show(const Node& node, const std::string& plain_name,
                                      std::vector<DieTrace> dice) {
  if (dice.empty() || !table.is_watched()) return std::nullopt;
  std::string name = table.name();
  if (game_ == nullptr) {
    // Dice within a macro's query have no text of their own.
    const std::string written = node.origin.text ? node.origin.written() : "";
    name += (name.empty() ? "" : " ") + (written.empty() ? plain_name : written);
  } else if (name.empty()) {
    name = game_->name + " " + plain_name;
  }
  spend(100 * static_cast<double>(dice.size()) + static_cast<double>(name.size()));
  const bool joins = dice.size() == 1 && node.as<core::Term>() != nullptr;
  return table.lay(std::move(name), std::move(dice), joins);
}

Frame Sampler::arguments(const Node& call, Frame& frame) {
  const core::Definition& definition = *call.as<core::Call>()->definition;
  Frame inner;
  for (std::size_t i = 0; i < definition.parameters.size(); ++i) {
    const NodePtr& argument = call.operands[i] ? call.operands[i] : definition.parameters[i].fallback;
    Frame& where = call.operands[i] ? frame : inner;
    const Scoped<const core::Definition*> whose(
        game_, !call.operands[i] && definition.declared && game_ == nullptr ? &definition : game_);
    SampledValue value;
    if (!definition.parameters[i].fresh) {
      value = evaluate(argument, where);
    } else if (const auto* name = argument->as<core::Variable>()) {
      value = exact::at_index(where, name->index);
    } else {
      value.deferred = std::make_shared<const Deferred>(
          Deferred{.node = argument, .frame = exact::captured(*argument, where), .game = game_});
    }
    inner.push_back(std::move(value));
  }
  return inner;
}

void Sampler::bind(const Node& let, Frame& frame) {
  for (;; frame.pop_back()) {
    SampledValue value = evaluate(let.operands[0], frame);
    frame.push_back(std::move(value));
    if (let.operands.size() == 2 || holds(let.operands[2], frame)) return;
  }
}

// What is left to do at the end of an `if`, a `let` or a call is done in this same loop, so that a long
// recursion needs no stack.
SampledValue Sampler::evaluate(const NodePtr& start, Frame& outer, bool is_open) {
  const Scoped<const core::Definition*> same_game(game_, game_);
  const auto unbind = [size = outer.size()](Frame* names) { names->resize(size); };
  const std::unique_ptr<Frame, decltype(unbind)> unbinding(&outer, unbind);
  const NodePtr* at = &start;
  const Node* place = start.get();
  Frame own;
  Frame* frame = &outer;
  try {
    const DepthGuard depth_guard(start->is(core::Function::total) ? 0 : 1);
    for (;;) {
      spend(50);
      const Node& node = **at;
      if (node.origin.text) place = &node;
      if (!std::exchange(is_open, false) && !node.captions.empty() && table.is_watched())
        return evaluate_captioned(*at, *frame);
      if (node.as<core::If>() != nullptr) {
        at = &node.operands[holds(node.operands[0], *frame) ? 1 : 2];
      } else if (node.as<core::Let>() != nullptr) {
        bind(node, *frame);
        at = &node.operands[1];
      } else if (node.as<core::Choice>() != nullptr) {
        at = &choose(*at, *frame);
      } else if (const auto* call = node.as<core::Call>()) {
        own = arguments(node, *frame);
        frame = &own;
        if (call->definition->chooses && call->definition->component != nullptr && !call->recursive)
          player->study(*call->definition, own);
        if (call->definition->declared && game_ == nullptr) game_ = call->definition.get();
        at = &call->definition->body;
      } else {
        return evaluate_leaf(*at, *frame);
      }
    }
  } catch (Failure& failure) {
    place->origin.blame(failure);
    throw;
  }
}

SampledValue Sampler::variable(const core::Variable& variable, const Frame& frame) {
  const SampledValue& held = exact::at_index(frame, variable.index);
  if (!held.deferred) return held;
  const Scoped<const core::Definition*> whose(game_, held.deferred->game);
  Frame its = held.deferred->frame;
  return evaluate(held.deferred->node, its);
}

Value Sampler::function(const Node& node, Frame& frame) {
  using core::Function;
  const auto argument = [&](std::size_t i) { return constant(node.operands[i], frame); };
  const auto opposite_of = [](const Value& value) { return apply_to_constants(Op::multiply, value, -1); };
  const auto rounded_down = [](const Value& value) { return apply_to_constants(Op::divide_down, value, 1); };
  const auto its_truth = [&](const NodePtr& operand) { return holds(operand, frame); };
  switch (*node.as<Function>()) {
    case Function::negate:
      return opposite_of(argument(0));
    case Function::abs: {
      const Value value = argument(0);
      return apply_to_constants(Op::maximum, value, opposite_of(value));
    }
    case Function::floor:
      return rounded_down(argument(0));
    case Function::ceil:
      return opposite_of(rounded_down(opposite_of(argument(0))));
    case Function::round:
      return rounded_down(apply_to_constants(Op::add, argument(0), Value::of(Interval(Fraction(1, 2)))));
    case Function::clamp: {
      const std::array values{argument(0), argument(1), argument(2)};
      return apply_to_constants(Op::minimum, apply_to_constants(Op::maximum, values[0], values[1]),
                                values[2]);
    }
    case Function::all:
      return std::ranges::all_of(node.operands, its_truth) ? 1 : 0;
    case Function::any:
      return std::ranges::any_of(node.operands, its_truth) ? 1 : 0;
    case Function::opposite:
      return its_truth(node.operands[0]) ? 0 : 1;
    case Function::member: {
      const Value value = argument(0);
      return test(node.operands[1], frame)(value) ? 1 : 0;
    }
    case Function::total:
      return argument(0);
    case Function::element: {
      const Value list = argument(0);
      return element_of(list, argument(1));
    }
    case Function::reject:
      return Value::of(exact::Rejected{.by_given = true});
    case Function::conditioned:
    case Function::quotient:
    case Function::even_quotient:
    case Function::to_double:
    case Function::square_root:
    case Function::binomial:
    case Function::rank:
    case Function::error:
      break;
  }
  std::vector<Value> operands;
  operands.reserve(node.operands.size());
  for (const NodePtr& operand : node.operands) operands.push_back(constant(operand, frame));
  if (node.is(Function::error)) raise_error(operands);
  return apply_to_constants(node, operands);
}

// The tries are made out of sight, and the one that passes is made again on the table.
SampledValue Sampler::conditioned(const NodePtr& node, Frame& frame) {
  constexpr int kMostTries = 20'000;
  for (int tries = 0; tries < kMostTries || node->type.may_be(core::Type::kPools); ++tries) {
    if (!table.is_watched()) {
      SampledValue result = evaluate(node->operands[0], frame);
      if (result.constant.as<exact::Rejected>() == nullptr) return result;
      continue;
    }
    const Generator before = generator;
    const auto is_rejected = [&] {
      const Scoped<Tabletop> unseen(table, Tabletop(nullptr));
      return evaluate(node->operands[0], frame).constant.as<exact::Rejected>() != nullptr;
    };
    if (is_rejected()) continue;
    generator = before;
    return evaluate(node->operands[0], frame);
  }
  return {.constant = oracle.outcome(node, frame, generator)};
}

SampledValue Sampler::evaluate_leaf(const NodePtr& pointer, Frame& frame) {
  const Node& node = *pointer;
  const auto of = [](Value value) { return SampledValue{.constant = std::move(value)}; };
  const auto never = []() -> SampledValue { throw std::logic_error("this node is no leaf"); };
  return std::visit(
      core::Overloaded{
          [&](const core::Let& /*let*/) { return never(); },
          [&](const core::If& /*branch*/) { return never(); },
          [&](const core::Call& /*call*/) { return never(); },
          [&](const core::Choice& /*choice*/) { return never(); },
          [&](const core::Test& /*test*/) { return never(); },
          [&](const core::Lambda& /*lambda*/) { return never(); },
          [&](const core::Constant& number) { return of(exact::value_of(number)); },
          [&](const core::Label& label) { return of(Value::of(label)); },
          [&](const core::Variable& name) { return variable(name, frame); },
          [&](const core::Global& global) { return of(oracle.global(global.name)); },
          [&](const core::MakeRecord& form) {
            exact::Record record{.names = form.names};
            for (const NodePtr& field : node.operands) record.fields.push_back(constant(field, frame));
            return of(Value::of(std::move(record)));
          },
          [&](const core::Field& field) {
            return of(field_of(constant(node.operands[0], frame), field.name, field.is_known));
          },
          [&](const core::Arithmetic& chain) {
            const bool chooses = chain.ops[0] == Op::maximum || chain.ops[0] == Op::minimum;
            if (chooses && is_in_game() && table.is_watched()) return of(extreme(node, frame));
            Value result = constant(node.operands[0], frame);
            for (std::size_t i = 0; i < chain.ops.size(); ++i)
              result = apply_to_constants(chain.ops[i], result, constant(node.operands[i + 1], frame));
            return of(result);
          },
          [&](core::Function which) {
            if (which == core::Function::conditioned) return conditioned(pointer, frame);
            if (which != core::Function::total) return of(function(node, frame));
            const SampledValue pool = evaluate(node.operands[0], frame);
            return SampledValue{.constant = total_of(pool), .place = place_of(pool)};
          },
          [&](const core::Loop& /*loop*/) { return loop(node, frame); },
          [&](const core::Draw& /*draw*/) { return sample_pool(*this, pointer, frame); },
          [&](const core::Transform& /*transform*/) { return sample_pool(*this, pointer, frame); },
          [&](const core::Measure& /*measure*/) { return sample_pool(*this, pointer, frame); },
          [&](const core::Term& /*term*/) { return sample_pool(*this, pointer, frame); },
          [&](core::Query query) {
            return of(answer && query != core::Query::top ? answer(node, frame)
                                                          : oracle.outcome(pointer, frame, generator));
          },
          [&](const core::Opaque& /*opaque*/) { return of(oracle.outcome(pointer, frame, generator)); },
      },
      node.form);
}

}  // namespace odds::sample
