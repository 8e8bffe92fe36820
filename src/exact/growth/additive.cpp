// The slope of an expression in some source is a number s for which |expression| ≤ s·|source| + a constant.
// One pass over the tree finds it, so a body with k recursive calls costs k passes.
#include "exact/growth/additive.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "exact/values/value.h"

namespace odds::exact {
namespace {

constexpr double kSteep = std::numeric_limits<double>::infinity();

bool is_recursive_call(const Node& node) {
  return node.as<core::Call>() != nullptr && node.as<core::Call>()->recursive;
}

void collect_calls(const Node& node, std::vector<const Node*>& calls) {
  if (!node.recurs) return;
  spend(30);
  if (is_recursive_call(node)) calls.push_back(&node);
  for (const NodePtr& operand : node.operands) {
    if (operand) collect_calls(*operand, calls);
  }
}

std::vector<const Node*> calls_in(const core::Definition& definition) {
  std::vector<const Node*> calls;
  collect_calls(*definition.body, calls);
  return calls;
}

class Slope {
 public:
  /// The source is the result of `call`, or the parameters if that is null.
  Slope(const core::Definition& definition, const Node* call)
      : call_(call), names_(definition.parameters.size(), call == nullptr ? 1 : 0) {}

  double of(const Node& node) {
    spend(30);
    const DepthGuard depth_guard(1);
    if (const auto* variable = node.as<core::Variable>()) return at_index(names_, variable->index);
    std::vector<double> operands;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const std::size_t outer = names_.size();
      names_.resize(outer + role_of(node, i).binds,
                    node.as<core::Let>() != nullptr && i > 0 ? operands[0] : 0);
      operands.push_back(node.operands[i] ? of(*node.operands[i]) : 0);
      names_.resize(outer);
    }
    const double steepest = operands.empty() ? 0 : std::ranges::max(operands);
    if (is_recursive_call(node)) {
      steepest_argument_ = std::max(steepest_argument_, steepest);
      return &node == call_ ? 1 : 0;
    }
    if (steepest == 0 || (node.type.is(core::Type::kCondition) && node.as<core::Test>() == nullptr)) return 0;
    if (node.as<core::Let>() != nullptr) return operands[1];
    if (node.as<core::If>() != nullptr) return std::max(operands[1], operands[2]);
    if (node.as<core::Arithmetic>() != nullptr) return of_chain(node, operands);
    if (node.is(core::Function::even_quotient) || node.is(core::Function::quotient))
      return node.operands[1]->as<core::Constant>() != nullptr ? operands[0] : kSteep;
    if (node.is(core::Function::to_double) || node.is(core::Function::binomial)) return kSteep;
    const bool at_most_largest = node.as<core::Function>() != nullptr ||
                                 node.as<core::MakeRecord>() != nullptr ||
                                 node.as<core::Field>() != nullptr || node.as<core::Term>() != nullptr;
    return at_most_largest ? steepest : of_pool(node, operands);
  }

  [[nodiscard]] double steepest_argument() const { return steepest_argument_; }

 private:
  static double of_chain(const Node& chain, const std::vector<double>& operands) {
    double slope = operands[0];
    for (std::size_t i = 1; i < operands.size(); ++i) {
      const Op op = chain.as<core::Arithmetic>()->ops[i - 1];
      const double next = operands[i];
      const bool shrinks = is_division(op) && chain.operands[i]->as<core::Constant>() != nullptr &&
                           chain.operands[i]->type.is(core::Type::kWhole);
      if (op == Op::add || op == Op::subtract) {
        slope += next;
      } else if (op == Op::maximum || op == Op::minimum) {
        slope = std::max(slope, next);
      } else if (op == Op::remainder) {
        slope = next;
      } else if (!shrinks && slope + next > 0) {
        slope = kSteep;
      }
    }
    return slope;
  }

  [[nodiscard]] double of_pool(const Node& node, const std::vector<double>& operands) const {
    using Makes = core::Transform::Kind;
    if (node.is(Makes::join)) return std::accumulate(operands.begin(), operands.end(), 0.0);
    const bool selects =
        node.is(Makes::keep_highest) || node.is(Makes::keep_lowest) || node.is(Makes::only) ||
        node.is(Makes::unique) ||
        (node.as<core::Measure>() != nullptr && node.as<core::Measure>()->kind == core::Measure::Kind::nth);
    if (selects) return operands[0];
    // Each repetition is a call of its own.
    const bool repeats_call = node.is(core::Draw::Kind::repeat) && call_ != nullptr && operands[0] == 0 &&
                              std::ranges::count(names_, 0.0) == std::ssize(names_);
    return repeats_call ? operands[1] : kSteep;
  }

  const Node* call_;
  std::vector<double> names_;
  double steepest_argument_ = 0;
};

}  // namespace

std::vector<const core::Definition*> members_of(const core::Definition& definition) {
  std::vector<const core::Definition*> members{&definition};
  for (std::size_t i = 0; i < members.size(); ++i) {
    for (const Node* call : calls_in(*members[i])) {
      spend(static_cast<double>(members.size()));
      const core::Definition* called = call->as<core::Call>()->definition.get();
      if (std::ranges::count(members, called) == 0) members.push_back(called);
    }
  }
  return members;
}

bool adds_results(const core::Definition& definition) {
  return std::ranges::all_of(calls_in(definition), [&](const Node* call) {
    return Slope(definition, call).of(*definition.body) <= 1;
  });
}

bool adds_to_arguments(const core::Definition& definition) {
  const auto steepest_in = [&](const Node* source) {
    Slope slope(definition, source);
    slope.of(*definition.body);
    return slope.steepest_argument();
  };
  const auto has_plain_default = [](const core::Definition::Parameter& parameter) {
    return !parameter.fallback || (parameter.fallback->free.empty() && !parameter.fallback->recurs);
  };
  return steepest_in(nullptr) <= 1 && std::ranges::all_of(definition.parameters, has_plain_default) &&
         std::ranges::all_of(calls_in(definition), [&](const Node* call) { return steepest_in(call) == 0; });
}

}  // namespace odds::exact
