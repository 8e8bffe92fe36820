#include "sample/estimate/integer_sampler.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace odds::sample {

using core::Function;
using core::Op;

bool IntegerSampler::Limits::passes(Outcome face) const {
  std::size_t next = 0;
  for (const core::Test::Clause& clause : test->clauses) {
    const Outcome limit = values[next++];
    const bool passed = clause ? holds(*clause, (face > limit ? 1 : 0) - (face < limit ? 1 : 0))
                               : face <= values[next++] && face >= limit;
    if (passed) return !test->negated;
  }
  return test->negated;
}

IntegerSampler::Limits IntegerSampler::limits_of(const Code& test) {
  Limits limits{.test = test.node->as<core::Test>()};
  for (std::size_t i = 0; i < test.operands.size(); ++i) limits.values[i] = number(*test.operands[i]);
  return limits;
}

Outcome IntegerSampler::at_least(Outcome least, const Code& code) {
  const Outcome value = number(code);
  if (value < least)
    mistake(fmt::format("a number in this roll must be at least {}, but came out as {}", least, value));
  return value;
}

Outcome IntegerSampler::function(const Code& code) {
  const auto holds = [&](const Code* operand) { return number(*operand) != 0; };
  if (code.node->is(Function::all)) return std::ranges::all_of(code.operands, holds) ? 1 : 0;
  if (code.node->is(Function::any)) return std::ranges::any_of(code.operands, holds) ? 1 : 0;
  const Outcome first = number(*code.operands[0]);
  if (code.node->is(Function::member)) return limits_of(*code.operands[1]).passes(first) ? 1 : 0;
  if (code.operands.size() == 1) {
    if (code.node->is(Function::opposite)) return first == 0 ? 1 : 0;
    return code.node->is(Function::negate) || (code.node->is(Function::abs) && first < 0) ? -first : first;
  }
  const Outcome second = number(*code.operands[1]);
  if (code.node->is(Function::clamp)) return std::min(std::max(first, second), number(*code.operands[2]));
  if (second == 0 || first % second != 0) throw NotAnInteger();
  return first / second;
}

Outcome IntegerSampler::compute(const Code& code) {
  switch (code.kind) {
    case Code::Kind::constant:
      return code.number;
    case Code::Kind::name: {
      const std::span<const Outcome> faces = faces_in(exact::at_index(names_, as_size(code.number)));
      return faces.size() == 1 ? faces[0] : take_total(dice(code).begin);
    }
    case Code::Kind::chain: {
      const std::vector<Op>& ops = code.node->as<core::Arithmetic>()->ops;
      Outcome result = number(*code.operands[0]);
      for (std::size_t i = 0; i < ops.size(); ++i) {
        const Outcome next = number(*code.operands[i + 1]);
        if (ops[i] == Op::power && next < 0) throw NotAnInteger();
        result = exact::apply_to_integers(ops[i], result, next);
      }
      return result;
    }
    case Code::Kind::function:
      return function(code);
    case Code::Kind::general: {
      if (script_) throw NotListable();
      const Value value = general_.roll(code.node, nullptr);
      if (value.integer() == nullptr) throw NotAnInteger();
      return *value.integer();
    }
    case Code::Kind::branch:
    case Code::Kind::let:
    case Code::Kind::call:
    case Code::Kind::sum_with_call:
      return follow(code);
    case Code::Kind::die:
      return 1 + below(at_least(1, *code.operands[0]));
    case Code::Kind::listed_die: {
      const Outcome weight = below(code.number);
      const auto run = std::ranges::upper_bound(code.runs, weight, {}, &Code::Run::end);
      return run->first + (weight - (run == code.runs.begin() ? 0 : std::prev(run)->end)) / run->each;
    }
    case Code::Kind::exploded_total:
      return exploded_total(code);
    case Code::Kind::measure:
      return measure(code);
    case Code::Kind::repeat:
    case Code::Kind::transform:
      return take_total(dice(code).begin);
    case Code::Kind::test:
      break;
  }
  throw std::logic_error("a test was rolled alone");
}

void IntegerSampler::bind(const Code& let) {
  for (;; names_.pop_back()) {
    spend(10);
    names_.push_back(dice(*let.operands[0]));
    if (let.operands.size() == 2 || number(*let.operands[2]) != 0) return;
    faces_.resize(names_.back().begin);
  }
}

std::size_t IntegerSampler::take_arguments(const Code& call) {
  const std::size_t first = arguments_.size();
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const std::size_t names = names_.size();
    // A default sees the parameters before it.
    if (!call.node->operands[i])
      names_.insert(names_.end(), arguments_.begin() + static_cast<std::ptrdiff_t>(first), arguments_.end());
    const Stretch argument =
        call.operands[i] != nullptr ? dice(*call.operands[i]) : Stretch{faces_.size(), faces_.size()};
    arguments_.push_back(argument);
    names_.resize(names);
  }
  return first;
}

// What is left to do at the end of an `if`, a `let` or a call is done in this same loop, so that a long
// recursion needs no stack.
Outcome IntegerSampler::follow(const Code& start) {
  const DepthGuard depth_guard(1);
  const std::size_t faces = faces_.size();
  const std::size_t names = names_.size();
  Outcome sum = 0;
  Outcome sign = 1;
  const auto add = [&](const Code& term, Op op) {
    sum = exact::apply_to_integers(op, sum, sign * number(term));
  };
  const Code* at = &start;
  for (;;) {
    spend(20);
    if (at->kind == Code::Kind::branch) {
      at = at->operands[number(*at->operands[0]) != 0 ? 1 : 2];
    } else if (at->kind == Code::Kind::let) {
      bind(*at);
      at = at->operands[1];
    } else if (at->kind == Code::Kind::call) {
      const std::size_t gap = faces_.size() - faces;
      const std::size_t first = take_arguments(*at);
      remove(faces, faces + gap);
      names_.resize(names);
      for (const Stretch& argument : std::span(arguments_).subspan(first))
        names_.push_back({argument.begin - gap, argument.end - gap});
      arguments_.resize(first);
      at = *at->body;
    } else if (at->kind == Code::Kind::sum_with_call) {
      const std::vector<Op>& ops = at->node->as<core::Arithmetic>()->ops;
      for (std::size_t i = 0; i < ops.size(); ++i) add(*at->operands[i], i == 0 ? Op::add : ops[i - 1]);
      if (ops.back() == Op::subtract) sign = -sign;
      at = at->operands.back();
    } else {
      break;
    }
  }
  add(*at, Op::add);
  faces_.resize(faces);
  names_.resize(names);
  return sum;
}

}  // namespace odds::sample
