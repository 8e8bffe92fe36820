// Between two named rolls, a state holds what the rest of the code needs. For six abilities that are only
// added and compared, that is their sum and their highest so far, and not each of them. So whatever can be
// worked out from the names so far is worked out at once, with sums and their like taken in any order.
#include <algorithm>

#include "exact/states/expressions.h"

namespace odds::exact::states {
namespace {

/// Whether it is quick, and cannot fail for numbers of an ordinary size.
bool is_harmless(const Node& node) {
  using core::Function;
  if (node.size == Node::kLarge) return false;
  if (const auto* chain = node.as<core::Arithmetic>()) {
    for (std::size_t i = 0; i < chain->ops.size(); ++i) {
      const auto* constant = node.operands[i + 1]->as<core::Constant>();
      const bool may_fail =
          is_division(chain->ops[i]) || chain->ops[i] == Op::remainder || chain->ops[i] == Op::power;
      if (may_fail && (constant == nullptr || constant->number.sign() <= 0)) return false;
    }
  } else if (!node.operands.empty() && node.as<core::If>() == nullptr && node.as<core::Test>() == nullptr) {
    constexpr std::array kHarmless{Function::negate, Function::abs,  Function::floor, Function::ceil,
                                   Function::round,  Function::all,  Function::any,   Function::opposite,
                                   Function::member, Function::total};
    if (std::ranges::none_of(kHarmless, [&](Function each) { return node.is(each); })) return false;
  } else if (node.as<core::Call>() != nullptr || node.is(Function::reject)) {
    return false;
  }
  return std::ranges::all_of(node.operands, [](const NodePtr& operand) { return is_harmless(*operand); });
}

bool is_ready(const Node& node, std::size_t depth, const Scope& scope) {
  return Scope::has_all_for(node, depth) && !scope.draws(node, depth) && node.as<core::Test>() == nullptr &&
         is_harmless(node);
}

/// What joins its operands, if their order is free.
std::optional<Op> commutative_op(const Node& node) {
  if (node.is(core::Function::all) || node.is(core::Function::any)) {
    const auto is_condition = [](const NodePtr& operand) { return operand->type.is(core::Type::kCondition); };
    if (!std::ranges::all_of(node.operands, is_condition)) return std::nullopt;
    return node.is(core::Function::all) ? Op::minimum : Op::maximum;
  }
  const auto* chain = node.as<core::Arithmetic>();
  if (chain == nullptr || !node.type.is(core::Type::kNumbers)) return std::nullopt;
  if (is_sum(node)) return Op::add;
  const Op op = chain->ops[0];
  const bool is_extreme = (op == Op::maximum || op == Op::minimum) &&
                          std::ranges::count(chain->ops, op) == std::ssize(chain->ops);
  return is_extreme ? std::optional(op) : std::nullopt;
}

}  // namespace

void Expressions::anticipate_operands(const Node& node, Op op, std::size_t depth, Scope& scope) {
  const Scope::Place place = scope.place_of(node, depth);
  Scope::PartialResult partial =
      scope.partly_known.contains(place) ? scope.partly_known.at(place) : Scope::PartialResult{};
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    const bool is_first = partial.has.empty();
    if ((!is_first && partial.has[i] != 0) || !is_ready(*node.operands[i], depth, scope)) continue;
    const Register operand = value_at(node.operands[i], depth, scope);
    partial.where = is_first && op != Op::add ? operand
                                              : code_.operate(op == Op::add ? op_before(node, i) : op,
                                                              partial.where, operand, node);
    partial.has.resize(node.operands.size());
    partial.has[i] = 1;
    code_.program.speculates = true;
  }
  if (!partial.has.empty()) scope.partly_known[place] = std::move(partial);
}

void Expressions::anticipate(const NodePtr& node, std::size_t depth, Scope& scope) {
  if (!node || node->as<core::Variable>() != nullptr ||
      !std::ranges::binary_search(node->free, depth, {}, &core::FreeVariable::index))
    return;
  const DepthGuard depth_guard(1);
  visits.count();
  const Scope::Place place = scope.place_of(*node, depth);
  if (scope.known.contains(place)) return;
  if (is_ready(*node, depth, scope)) {
    code_.program.speculates = true;
    const Register where = value_at(node, depth, scope);
    scope.known[place] = where;
    return;
  }
  const std::optional<Op> op = commutative_op(*node);
  if (op) anticipate_operands(*node, *op, depth, scope);
  for (std::size_t i = 0; i < node->operands.size(); ++i) {
    const auto partial = scope.partly_known.find(place);
    if (partial == scope.partly_known.end() || partial->second.has[i] == 0)
      anticipate(node->operands[i], depth + role_of(*node, i).binds, scope);
  }
}

}  // namespace odds::exact::states
