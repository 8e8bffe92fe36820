// Operators on constants. The evaluator and the sampler share these.
#pragma once

#include <span>

#include "exact/values/value.h"

namespace odds::exact {

[[noreturn]] void division_by_zero();
[[noreturn]] void not_a_number(const Value& value);
[[noreturn]] void not_whole(const char* what);
[[noreturn]] void chance_as_condition(const Node& condition);

Value value_of(const core::Constant& constant);
bool are_equal(const Value& a, const Value& b);

/// The argument of `chance`. A mistake unless it is from 0 to 1.
Interval as_chance(const Value& constant);
/// A mistake unless it is a whole number of at least `least`. `what` names it in the message.
Outcome whole_number(const Value& constant, Outcome least, const char* what);

/// Not for `divide_exactly`, or a negative power, which give fractions.
Outcome apply_to_integers(Op op, Outcome a, Outcome b);
Value apply_to_constants(Op op, const Value& a, const Value& b);

/// Whether it is a function that is worked out for each outcome of its operands in turn.
inline bool takes_constants(const Node& node) {
  using core::Function;
  return node.is(Function::quotient) || node.is(Function::even_quotient) || node.is(Function::to_double) ||
         node.is(Function::square_root) || node.is(Function::binomial) || node.is(Function::rank);
}
/// For a node that `takes_constants`.
Value apply_to_constants(const Node& function, std::span<const Value> operands);

/// A mistake if the constant is not a number.
Interval to_interval(const Value& constant);

/// Whether an outcome passes a test with these operands. `compare(op, operand)` applies one comparison to it.
Partial<bool> passes(const Value& outcome, const core::Test& test, std::span<const Value> operands,
                     const std::function<Partial<bool>(Op, const Value&)>& compare);

}  // namespace odds::exact
