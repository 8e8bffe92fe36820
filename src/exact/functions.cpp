#include "exact/functions.h"

#include <algorithm>

#include "exact/evaluator.h"
#include "exact/pools/primitives.h"
#include "exact/values/records.h"
#include "exact/values/words.h"

namespace odds::exact {
namespace {

using core::Function;

Partial<std::vector<Value>> operands_of(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  std::vector<Value> values;
  values.reserve(node.operands.size());
  for (const NodePtr& operand : node.operands) {
    ODDS_TRY(values.emplace_back(), evaluator.evaluate(operand, frame, use.operand()));
  }
  return values;
}

Evaluated logic(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  // `and` goes on while its operands hold, `or` and `not` while they fail.
  const bool goes_on_if = node.is(Function::all);
  Fraction going = 1;
  Fraction stopped;
  for (std::size_t i = 0; i < node.operands.size() && !going.is_zero(); ++i) {
    ODDS_TRY(const Truth truth, evaluator.truth(node.operands[i], frame, use));
    stopped += going * (goes_on_if ? truth.fails : truth.holds);
    going = going * (goes_on_if ? truth.holds : truth.fails);
  }
  const Outcome if_stopped = node.is(Function::any) ? 1 : 0;
  if (going == 1 || stopped == 1) return Value(stopped == 1 ? if_stopped : 1 - if_stopped);
  Mixer mixer;
  mixer.add(stopped, if_stopped);
  mixer.add(going, 1 - if_stopped);
  return mixer.finish();
}

/// For a constant, or a number that is a symbol plus a constant.
Evaluated outcome_passes(const Value& outcome, const core::Test& test, const std::vector<Value>& operands) {
  const auto compare = [&](Op op, const Value& other) -> Partial<bool> {
    ODDS_TRY(const Value answer, apply(op, outcome, other));
    return (answer.integer() != nullptr ? *answer.integer()
                                        : answer.as<RandomNumber>()->dist.bounds().high) != 0;
  };
  ODDS_TRY(const bool passed, passes(outcome, test, operands, compare));
  return Value(passed ? 1 : 0);
}

Evaluated member(Evaluator& evaluator, const Node& node, const Value& value, Frame& frame, Use use) {
  const core::Test& test = *node.operands[1]->as<core::Test>();
  ODDS_TRY(std::vector<Value> operands, operands_of(evaluator, *node.operands[1], frame, use));
  return evaluator.binder.bind_all(
      std::move(operands), use.operand(), [&](const std::vector<Value>& bound, Use inner) -> Evaluated {
        ODDS_CHECK(require_known(bound));
        return map_parts(value, [&](const Value& part) -> Evaluated {
          if (const auto* roll = part.as<RandomNumber>();
              roll != nullptr && roll->denominator == 0 && roll->symbols.empty())
            return Value::of(scored(roll->dist, faces_passing(test, bound, OtherKinds::skip)));
          return evaluator.binder.bind(part, inner.in_loop(), [&](const Value& outcome, Use /*use*/) {
            return outcome_passes(outcome, test, bound);
          });
        });
      });
}

Evaluated clamp(Evaluator& evaluator, const Node& node, const Value& value, Frame& frame, Use use) {
  ODDS_TRY(const Value low, evaluator.evaluate(node.operands[1], frame, use.operand()));
  ODDS_TRY(const Value high, evaluator.evaluate(node.operands[2], frame, use.operand()));
  if (low.integer() != nullptr && high.integer() != nullptr && *low.integer() > *high.integer())
    mistake("the low end of this clamp is above the high end", "write it like clamp(2d6, 4, 10)");
  ODDS_TRY(const Value raised, apply(Op::maximum, value, low));
  return apply(Op::minimum, raised, high);
}

Evaluated round_up(const Value& value) {
  ODDS_TRY(const Value opposite, negate(value));
  ODDS_TRY(const Value rounded, round_down(opposite));
  return negate(rounded);
}

Evaluated round_to_nearest(const Value& value) {
  ODDS_TRY(const Value raised, apply(Op::add, value, Value::of(Interval(Fraction(1, 2)))));
  return round_down(raised);
}

Evaluated outcome_by_outcome(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  ODDS_TRY(std::vector<Value> operands, operands_of(evaluator, node, frame, use));
  return evaluator.binder.bind_all(std::move(operands), use.operand(),
                                   [&](const std::vector<Value>& bound, Use /*use*/) -> Evaluated {
                                     ODDS_CHECK(require_known(bound));
                                     return apply_to_constants(node, bound);
                                   });
}

Evaluated element(Evaluator& evaluator, const Node& node, const Value& lists, Frame& frame, Use use) {
  ODDS_TRY(const Value places, evaluator.evaluate(node.operands[1], frame, use.operand()));
  return evaluator.binder.bind(places, use.operand(), [&](const Value& place, Use /*use*/) -> Evaluated {
    ODDS_CHECK(require_known(place));
    return map_parts(lists, [&](const Value& list) { return element_of(list, place); });
  });
}

Evaluated conditioned(Evaluator& evaluator, const Node& node, Frame& frame) {
  ODDS_TRY(const Value tries, evaluator.repeatable(node.operands[0], frame));
  if (std::optional<Value> kept = without_rejected(tries, {.by_given = true})) return std::move(*kept);
  mistake("the condition after `given` never holds, so there are no cases to look among");
}

/// Whether it is like `rounds(20) <= 3`.
bool compares_recursion(const Node& chain) {
  const auto* call = chain.operands[0]->as<core::Call>();
  if (call == nullptr || call->definition->component == nullptr) return false;
  const std::vector<Op>& ops = chain.as<core::Arithmetic>()->ops;
  return ops.size() == 1 && is_comparison(ops[0]) && !chain.recurs && !chain.operands[1]->type.rolled;
}

/// The call of such a comparison, which need not be followed past the threshold.
Evaluated below_threshold(Evaluator& evaluator, const Node& chain, Frame& frame, Use use) {
  ODDS_TRY(const Value threshold, evaluator.evaluate(chain.operands[1], frame, use.operand()));
  const Node& call = *chain.operands[0];
  if (threshold.integer() == nullptr || *threshold.integer() == kHighest)
    return evaluator.evaluate(chain.operands[0], frame, use.operand());
  return blaming(call,
                 [&] { return evaluator.calls.call(call, frame, use.operand(), *threshold.integer() + 1); });
}

}  // namespace

Evaluated evaluate_arithmetic(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  const std::vector<Op>& ops = node.as<core::Arithmetic>()->ops;
  const auto operand = [&](std::size_t i) {
    return evaluator.evaluate(node.operands[i], frame,
                              {.linear = use.linear && role_of(node, i).is_added, .paths = use.paths});
  };
  ODDS_TRY(Value result,
           compares_recursion(node) ? below_threshold(evaluator, node, frame, use) : operand(0));
  for (std::size_t i = 0; i < ops.size(); ++i) {
    ODDS_TRY(const Value right, operand(i + 1));
    ODDS_TRY(result, apply(ops[i], result, right));
  }
  return result;
}

Evaluated evaluate_function(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  if (node.is(Function::all) || node.is(Function::any) || node.is(Function::opposite))
    return logic(evaluator, node, frame, use);
  if (takes_constants(node)) return outcome_by_outcome(evaluator, node, frame, use);
  if (node.is(Function::reject)) return Value::of(Rejected{.by_given = true});
  if (node.is(Function::conditioned)) return conditioned(evaluator, node, frame);
  if (node.is(Function::total) && use.linear && node.recurs) {
    ODDS_TRY(std::optional<Value> sum, total_of_calls(evaluator, *node.operands[0], frame, use));
    if (sum) return std::move(*sum);
  }
  ODDS_TRY(const Value first, evaluator.evaluate(node.operands[0], frame, use.operand()));
  switch (*node.as<Function>()) {
    case Function::negate:
      return negate(first);
    case Function::abs:
      return absolute(first);
    case Function::floor:
      return round_down(first);
    case Function::ceil:
      return round_up(first);
    case Function::round:
      return round_to_nearest(first);
    case Function::clamp:
      return clamp(evaluator, node, first, frame, use);
    case Function::member:
      return member(evaluator, node, first, frame, use);
    case Function::total:
      return evaluator.pools.total(first, use);
    case Function::element:
      return element(evaluator, node, first, frame, use);
    case Function::square_root:
    case Function::binomial:
    case Function::rank:
    case Function::reject:
    case Function::conditioned:
    case Function::all:
    case Function::any:
    case Function::opposite:
    case Function::quotient:
    case Function::even_quotient:
    case Function::to_double:
    case Function::error:
      break;
  }
  ODDS_TRY(std::vector<Value> words, operands_of(evaluator, node, frame, use));
  return evaluator.binder.bind_all(
      std::move(words), {},
      [](const std::vector<Value>& bound, Use /*use*/) -> Evaluated { raise_error(bound); });
}

Evaluated evaluate_record(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  ODDS_TRY(std::vector<Value> fields, operands_of(evaluator, node, frame, use));
  Value record = Value::of(Record{.names = node.as<core::MakeRecord>()->names, .fields = std::move(fields)});
  (void)evaluator.pools.is_closed(record);  // Refuses records that are nested past the limit.
  return record;
}

Evaluated evaluate_field(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  ODDS_TRY(const Value record, evaluator.evaluate(node.operands[0], frame, use.operand()));
  const core::Field& field = *node.as<core::Field>();
  const bool is_known =
      field.is_known || any_part(record, [&](const Value& part) {
        return part.as<Record>() != nullptr && std::ranges::count(part.as<Record>()->names, field.name) > 0;
      });
  return map_parts(record, [&](const Value& part) -> Evaluated {
    if (part.as<Record>() == nullptr) ODDS_CHECK(require_known(part));
    return field_of(part, field.name, is_known);
  });
}

}  // namespace odds::exact
