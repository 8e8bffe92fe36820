#include "sample/estimate/integer_code.h"

#include <algorithm>
#include <set>

#include "sample/estimate/integer_sampler.h"

namespace odds::sample {
namespace {

/// A graph is compiled as a tree, which may be far larger.
constexpr std::size_t kMostCodes = 100'000;
constexpr double kMostWorkToList = 2e7;
constexpr Outcome kHeaviestDie = Outcome{1} << 62;

struct NeedsOtherValues : std::exception {};

Code::Kind kind_of(core::Function function) {
  using core::Function;
  constexpr std::array kOnIntegers{
      Function::negate, Function::abs,      Function::floor,        Function::ceil,     Function::round,
      Function::clamp,  Function::all,      Function::any,          Function::opposite, Function::member,
      Function::total,  Function::quotient, Function::even_quotient};
  if (std::ranges::count(kOnIntegers, function) == 0) throw NeedsOtherValues();
  return Code::Kind::function;
}

Code::Kind kind_of(const Node& node) {
  using Draws = core::Draw::Kind;
  using Reads = core::Measure::Kind;
  if (const auto* function = node.as<core::Function>()) return kind_of(*function);
  if (const auto* chain = node.as<core::Arithmetic>();
      chain != nullptr && std::ranges::count(chain->ops, core::Op::divide_exactly) == 0) {
    const bool is_sum = std::ranges::all_of(chain->ops, [](core::Op op) { return op <= core::Op::subtract; });
    return is_sum && node.operands.back()->recurs ? Code::Kind::sum_with_call : Code::Kind::chain;
  }
  if (const auto* measure = node.as<core::Measure>(); measure != nullptr && measure->kind != Reads::fold &&
                                                      measure->kind != Reads::faces &&
                                                      measure->kind != Reads::set_sizes)
    return Code::Kind::measure;
  if (node.as<core::Test>() != nullptr && node.operands.size() <= IntegerCode::kMostLimits)
    return Code::Kind::test;
  if (node.as<core::If>() != nullptr) return Code::Kind::branch;
  if (node.as<core::Let>() != nullptr) return Code::Kind::let;
  if (node.as<core::Transform>() != nullptr) return Code::Kind::transform;
  if (node.is(Draws::die)) return Code::Kind::die;
  if (node.is(Draws::repeat)) return Code::Kind::repeat;
  if (node.is(Draws::explode) && node.operands[1]) return Code::Kind::exploded_total;
  throw NeedsOtherValues();
}

}  // namespace

IntegerCode::IntegerCode(const NodePtr& node, const Frame& frame, Sampler& sampler) : sampler_(sampler) {
  try {
    Names names(frame.size());
    for (const core::FreeVariable& use : node->free) {
      const SampledValue& held = exact::at_index(frame, use.index);
      if (held.dice || (held.deferred && !held.deferred->node->free.empty())) throw NeedsOtherValues();
      Names none;
      names[names.size() - 1 - use.index] =
          held.deferred ? compile(held.deferred->node, none) : constant(held.constant);
    }
    root_ = compile_form(node, names);
  } catch (const NeedsOtherValues&) {
    return;
  }
  list_small_rolls();
}

// Only what the root reaches is sure to be whole. The outermost rolls go first, as they save the most.
void IntegerCode::list_small_rolls() {
  const double before = work_so_far().spent;
  std::set<const Code*> reached{root_};
  std::vector<const Code*> order{root_};
  std::map<const Code*, Code*> owned;
  for (Code& code : all_) owned[&code] = &code;
  for (std::size_t i = 0; i < order.size() && work_so_far().spent - before < kMostWorkToList; ++i) {
    Code& code = *owned.at(order[i]);
    if (code.node && code.node->free.empty() && code.kind != Code::Kind::die && code.kind != Code::Kind::test)
      code.totals = IntegerSampler(sampler_).listed(code);
    std::vector<const Code*> parts = code.operands;
    if (code.body != nullptr) parts.push_back(*code.body);
    for (const Code* part : parts) {
      if (code.totals.empty() && part != nullptr && reached.insert(part).second) order.push_back(part);
    }
  }
}

const Code* IntegerCode::constant(const Value& value) {
  if (value.integer() == nullptr) throw NeedsOtherValues();
  return kept({.kind = Code::Kind::constant, .number = *value.integer()});
}

const Code* IntegerCode::compile(const NodePtr& node, Names& names) {
  if (!node->free.empty() || node->recurs) return compile_form(node, names);
  if (const auto known = closed_.find(node.get()); known != closed_.end()) return known->second;
  const std::size_t bodies_before = begun_.size();
  try {
    return closed_[node.get()] = compile_form(node, names);
  } catch (const NeedsOtherValues&) {
    if (node->type.may_be(core::Type::kPools) || !node->type.may_be(core::Type::kIntegers) ||
        node->as<core::Test>() != nullptr || node->as<core::Lambda>() != nullptr)
      throw;
    // The bodies that were begun since may be unfinished, or call one that is.
    for (; begun_.size() > bodies_before; begun_.pop_back()) bodies_.erase(begun_.back());
    closed_.clear();
    return closed_[node.get()] = kept({.kind = Code::Kind::general, .node = node});
  }
}

const Code* IntegerCode::compile_form(const NodePtr& node, Names& names) {
  const DepthGuard depth_guard(1);
  spend(200);
  if (all_.size() > kMostCodes) throw NeedsOtherValues();
  if (const auto* number = node->as<core::Constant>()) return constant(exact::value_of(*number));
  if (const auto* global = node->as<core::Global>()) return constant(sampler_.oracle.global(global->name));
  if (const auto* variable = node->as<core::Variable>()) {
    const Code* roll = exact::at_index(names, variable->index);
    return roll != nullptr
               ? roll
               : kept({.kind = Code::Kind::name, .number = static_cast<Outcome>(variable->index)});
  }
  if (node->as<core::Call>() != nullptr) return call({.kind = Code::Kind::call, .node = node}, names);
  if (node->is(core::Draw::Kind::listed)) return listed_die({.kind = Code::Kind::listed_die, .node = node});
  const bool is_wrapper = node->as<core::Term>() != nullptr || node->as<core::Lambda>() != nullptr;
  Code code{.kind = is_wrapper ? Code::Kind::function : kind_of(*node), .node = node};
  for (std::size_t i = 0; i < node->operands.size(); ++i) {
    Names inner = names;
    inner.resize(names.size() + role_of(*node, i).binds);
    code.operands.push_back(node->operands[i] ? compile(node->operands[i], inner) : nullptr);
  }
  return is_wrapper ? code.operands[0] : kept(std::move(code));
}

const Code* IntegerCode::call(Code code, Names& names) {
  const core::Definition& definition = *code.node->as<core::Call>()->definition;
  Names inner;
  for (std::size_t i = 0; i < definition.parameters.size(); ++i) {
    const NodePtr& given = code.node->operands[i];
    const NodePtr& argument = given ? given : definition.parameters[i].fallback;
    const Code* its = compile(argument, given ? names : inner);
    const bool is_fresh = definition.parameters[i].fresh && argument->rolls;
    if (is_fresh && !argument->free.empty() && argument->as<core::Variable>() == nullptr)
      throw NeedsOtherValues();
    inner.push_back(is_fresh && its->kind != Code::Kind::name ? its : nullptr);
    code.operands.push_back(inner.back() == nullptr ? its : nullptr);
  }
  const auto [entry, added] = bodies_.try_emplace({&definition, inner});
  code.body = &entry->second;
  if (added) {
    begun_.push_back(entry);
    entry->second = compile_form(definition.body, inner);
  }
  return kept(std::move(code));
}

const Code* IntegerCode::listed_die(Code code) {
  auto next = code.node->operands.begin();
  const auto take = [&] {
    const Node& operand = **next;
    if (!operand.free.empty() || operand.rolls) throw NeedsOtherValues();
    return constant(sampler_.roll(*next++, nullptr))->number;
  };
  for (const core::Draw::Face& face : code.node->as<core::Draw>()->faces) {
    const Outcome first = take();
    const Outcome faces = face.is_range ? saturating_add(saturating_add(take(), -first), 1) : 1;
    const Outcome each = face.has_weight ? take() : 1;
    code.number = saturating_add(code.number, saturating_multiply(faces, each));
    if (faces < 1 || each < 1 || code.number > kHeaviestDie) throw NeedsOtherValues();
    code.runs.push_back({.first = first, .each = each, .end = code.number});
  }
  return kept(std::move(code));
}

}  // namespace odds::sample
