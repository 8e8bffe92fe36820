#include "exact/growth/drift.h"

#include <algorithm>
#include <cmath>
#include <valarray>

#include "exact/evaluator.h"

namespace odds::exact {
namespace {

/// θ is tried at 1, 1/3, 1/9 and so on.
constexpr std::size_t kRates = 12;
/// A longer step towards the barrier counts as this long.
constexpr Outcome kLongestStep = 256;
constexpr double kMostDriftWork = 2e8;

/// The recursion is not of this kind.
struct NoDrift : std::exception {};

double rate(std::size_t i) {
  return std::pow(3.0, -static_cast<double>(i));
}

/// Works with the parameter times a direction, so that it falls.
class Drift {
 public:
  using Factors = std::valarray<double>;  ///< ρ for each θ.

  Drift(Evaluator& evaluator, std::size_t parameters, std::size_t parameter, Outcome direction)
      : evaluator_(evaluator),
        parameter_(parameter),
        direction_(direction),
        frame_(parameters),
        kinds_(parameters, Kind::unknown) {
    kinds_[parameter] = Kind::relative;
  }

  /// `is_guarded` says that the parameter is known to lie above a barrier here.
  Factors of(const Node& node, bool is_guarded) {
    if (!node.recurs) return Factors(0.0, kRates);
    const DepthGuard depth_guard(1);
    spend(200);
    if (node.as<core::If>() != nullptr && !node.operands[0]->recurs) return of_branch(node, is_guarded);
    if (node.as<core::Let>() != nullptr && node.operands.size() == 2 && !node.operands[0]->recurs)
      return of_let(node, is_guarded);
    if (node.as<core::Call>() != nullptr && node.as<core::Call>()->recursive) {
      const std::optional<Dist> step =
          node.operands[parameter_] ? offset_of(*node.operands[parameter_]) : std::nullopt;
      if (!step || !is_guarded) throw NoDrift();
      return mean_over(raised(*step), [](Outcome offset) {
        Factors factors(kRates);
        for (std::size_t i = 0; i < kRates; ++i) factors[i] = std::exp(rate(i) * static_cast<double>(offset));
        return factors;
      });
    }
    Factors all(0.0, kRates);
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      if (!node.operands[i] || !node.operands[i]->recurs) continue;
      if (role_of(node, i).binds > 0 || role_of(node, i).repeats) throw NoDrift();
      all += of(*node.operands[i], is_guarded);
    }
    return all;
  }

  /// No barrier is further from 0.
  [[nodiscard]] double reach() const { return reach_; }

 private:
  /// The frame has the value of a name that is known. One that is relative is at most the parameter plus
  /// that.
  enum class Kind : std::uint8_t { unknown, known, relative };

  [[nodiscard]] bool is_known(const Node& node) const {
    return !node.recurs && std::ranges::all_of(node.free, [&](const core::FreeVariable& use) {
      return at_index(kinds_, use.index) == Kind::known;
    });
  }

  template <class T>
  static T settled(Partial<T> found) {
    if (found.suspension() != nullptr) throw NoDrift();
    return found.take();
  }

  Dist roll_of(const NodePtr& node) {
    return settled(to_whole_dist(settled(evaluator_.repeatable(node, frame_)), "this"));
  }

  static Pmf raised(const Dist& offset) {
    if (!offset.is_complete() || !offset.bounds().high) throw NoDrift();
    return offset.clamped(std::min(-kLongestStep, *offset.bounds().high), *offset.bounds().high);
  }

  template <class Each>
  static Factors mean_over(const Pmf& table, const Each& each) {
    if (!is_complete(table)) throw NoDrift();
    Factors mean(0.0, kRates);
    for (std::size_t i = 0; i < table.size(); ++i) {
      spend(500);
      mean += nearest_double(table.weights[i], table.total) * each(table.outcomes[i]);
    }
    return mean;
  }

  /// By how much the node exceeds the parameter, at most.
  std::optional<Dist> offset_of(const Node& node) {
    const DepthGuard depth_guard(1);
    spend(100);
    if (node.recurs) return std::nullopt;
    if (const auto* variable = node.as<core::Variable>()) {
      if (at_index(kinds_, variable->index) != Kind::relative) return std::nullopt;
      return Dist(*at_index(frame_, variable->index).integer());
    }
    if (node.as<core::If>() != nullptr) return offset_of_branch(node);
    const auto* chain = node.as<core::Arithmetic>();
    if (chain == nullptr) return std::nullopt;
    const auto only = [&](const auto& test) { return std::ranges::all_of(chain->ops, test); };
    const bool caps = only([&](Op op) { return op == (direction_ > 0 ? Op::minimum : Op::maximum); });
    if (!caps && !only([](Op op) { return op <= Op::subtract; })) return std::nullopt;
    std::optional<Dist> relative;
    Dist rest;
    for (std::size_t i = 0; i < node.operands.size() && !(caps && relative); ++i) {
      const bool is_taken_away = i > 0 && chain->ops[i - 1] == Op::subtract;
      if (is_known(*node.operands[i])) {
        if (!caps)
          rest = rest + affine(roll_of(node.operands[i]), is_taken_away ? -direction_ : direction_, 0);
        continue;
      }
      if (relative || is_taken_away) return std::nullopt;
      relative = offset_of(*node.operands[i]);
      if (!relative && !caps) return std::nullopt;
    }
    return relative ? std::optional(*relative + rest) : std::nullopt;
  }

  std::optional<Dist> offset_of_branch(const Node& node) {
    if (!is_known(*node.operands[0])) return std::nullopt;
    const Truth truth = settled(evaluator_.truth(node.operands[0], frame_, {}));
    const std::optional<Dist> yes = offset_of(*node.operands[1]);
    const std::optional<Dist> no = offset_of(*node.operands[2]);
    return yes && no ? std::optional(mix({{truth.holds, *yes}, {truth.fails, *no}})) : std::nullopt;
  }

  /// Whether the parameter lies above a barrier when the condition comes out this way.
  bool guards(const Node& condition, bool holds) {
    if (condition.is(core::Function::opposite)) return guards(*condition.operands[0], !holds);
    if (condition.is(holds ? core::Function::all : core::Function::any))
      return std::ranges::any_of(condition.operands,
                                 [&](const NodePtr& part) { return guards(*part, holds); });
    const auto* chain = condition.as<core::Arithmetic>();
    if (chain == nullptr || chain->ops.size() > 1 || !is_comparison(chain->ops[0]) ||
        !is_known(*condition.operands[1]))
      return false;
    if (core::holds(chain->ops[0], static_cast<int>(-direction_)) == holds) return false;
    const std::optional<Dist> offset = offset_of(*condition.operands[0]);
    if (!offset || !offset->is_complete() || !offset->bounds().high) return false;
    const GrowthBound barrier = roll_of(condition.operands[1]).growth();
    if (!barrier.is_bounded()) return false;
    reach_ = std::max(reach_, barrier.scale + std::max(0.0, static_cast<double>(*offset->bounds().high)));
    return true;
  }

  Factors of_branch(const Node& node, bool is_guarded) {
    const Truth truth =
        is_known(*node.operands[0]) ? settled(evaluator_.truth(node.operands[0], frame_, {})) : Truth();
    const auto arm = [&](std::size_t i, const Fraction& other) {
      return other == 1 ? Factors(0.0, kRates)
                        : of(*node.operands[i], is_guarded || guards(*node.operands[0], i == 1));
    };
    const Factors yes = arm(1, truth.fails);
    const Factors no = arm(2, truth.holds);
    const double either = (1 - truth.holds - truth.fails).to_double();
    Factors mean = truth.holds.to_double() * yes + truth.fails.to_double() * no;
    for (std::size_t i = 0; i < kRates; ++i) mean[i] += either * std::max(yes[i], no[i]);
    return mean;
  }

  Factors of_let(const Node& node, bool is_guarded) {
    const auto body = [&](Kind kind, Outcome value) {
      const Binding<Kind> its_kind(kinds_, kind);
      const Binding<Value> its_value(frame_, value);
      return of(*node.operands[1], is_guarded);
    };
    const NodePtr& value = node.operands[0];
    if (const std::optional<Dist> offset = offset_of(*value))
      return mean_over(raised(*offset), [&](Outcome outcome) { return body(Kind::relative, outcome); });
    if (!is_known(*value) || !value->type.is(core::Type::kIntegers)) return body(Kind::unknown, 0);
    const Dist roll = roll_of(value);
    if (!roll.is_complete() || !roll.bounds().finite()) return body(Kind::unknown, 0);
    return mean_over(roll.table(), [&](Outcome outcome) { return body(Kind::known, outcome); });
  }

  Evaluator& evaluator_;
  std::size_t parameter_;
  Outcome direction_;
  Frame frame_;
  std::vector<Kind> kinds_;
  double reach_ = 0;
};

GrowthBound calls_along(Drift drift, const Node& body, GrowthBound arguments) {
  Drift::Factors factors;
  try {
    const ClosedFormBudget closed_form_budget(kMostDriftWork);
    factors = drift.of(body, false);
  } catch (const NoDrift&) {
    return {};
  } catch (const NoClosedForm&) {
    return {};
  } catch (const Failure& failure) {  // It may lie in a branch that no argument takes.
    if (failure.kind != Failure::Kind::mistake) throw;
    return {};
  }
  GrowthBound best;
  for (std::size_t i = 0; i < kRates; ++i) {
    const double decay = -std::log(factors[i] + 1e-9);
    if (!(decay > 0)) continue;
    const GrowthBound calls =
        (arguments + GrowthBound{.scale = drift.reach()}) * GrowthBound{.scale = rate(i) / decay} +
        GrowthBound{.scale = 2 + 1 / decay, .degree = 1};
    if (calls.scale < best.scale) best = calls;
  }
  return best;
}

}  // namespace

GrowthBound calls_by_drift(Evaluator& evaluator, const core::Definition& definition, GrowthBound arguments) {
  const std::size_t parameters = definition.parameters.size();
  for (std::size_t i = 0; i < parameters; ++i) {
    for (const Outcome direction : {1, -1}) {
      if (definition.parameters[i].fresh) continue;
      const GrowthBound calls =
          calls_along({evaluator, parameters, i, direction}, *definition.body, arguments);
      if (calls.is_known()) return calls;
    }
  }
  return {};
}

}  // namespace odds::exact
