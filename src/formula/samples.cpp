#include "formula/samples.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/advice.h"
#include "query/precision_loop.h"

namespace odds::formula {
namespace {

constexpr double kLargestLandmark = 1e15;

/// Estimates the size of each part of a figure, with 1 for each parameter.
class Surveyor {
 public:
  explicit Surveyor(const exact::Globals& others) : others_(others) {}

  double size_of(const core::NodePtr& node, std::vector<double>& frame) {
    if (!node) return 0;
    const DepthGuard depth_guard(1);
    spend(200);
    const double size = std::min(unbounded_size_of(*node, frame), kLargestLandmark);
    found.insert(std::llround(size));
    return size;
  }

  std::set<std::int64_t> found;

 private:
  static double size_of(const Fraction& number) {
    return std::max(std::abs(number.to_double()),
                    number.is_zero() ? 0 : std::abs(inverse(number).to_double()));
  }

  static double combined(core::Op op, double a, double b) {
    if (op == core::Op::add || op == core::Op::subtract) return a + b;
    if (op == core::Op::power) return std::pow(a, b);
    return op == core::Op::multiply || is_division(op) ? std::max(a, 1.0) * std::max(b, 1.0) : std::max(a, b);
  }

  double size_of_call(const core::Definition& definition, const std::vector<double>& arguments) {
    if (!open_.insert(&definition).second) return arguments.empty() ? 0 : std::ranges::max(arguments);
    std::vector<double> frame;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const double fallback = size_of(definition.parameters[i].fallback, frame);
      frame.push_back(std::max(arguments[i], fallback));
    }
    const double size = size_of(definition.body, frame);
    open_.erase(&definition);
    return size;
  }

  double unbounded_size_of(const core::Node& node, std::vector<double>& frame) {
    if (const auto* constant = node.as<core::Constant>()) return size_of(constant->number);
    if (const auto* variable = node.as<core::Variable>()) return frame[frame.size() - 1 - variable->index];
    if (const auto* global = node.as<core::Global>()) {
      const auto given = others_.find(global->name);
      return given == others_.end() || given->second.is_label_or_record()
                 ? 1
                 : size_of(to_interval(given->second).low);
    }
    std::vector<double> sizes;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const std::size_t outer = frame.size();
      frame.resize(outer + role_of(node, i).binds, sizes.empty() ? 1 : sizes[0]);
      sizes.push_back(size_of(node.operands[i], frame));
      frame.resize(outer);
    }
    if (const auto* call = node.as<core::Call>()) return size_of_call(*call->definition, sizes);
    if (node.is(core::Draw::Kind::repeat) || node.is(core::Function::quotient) ||
        node.is(core::Function::even_quotient))
      return combined(core::Op::multiply, sizes[0], sizes[1]);
    const auto* chain = node.as<core::Arithmetic>();
    const core::Op other = node.is(core::Transform::Kind::join) ? core::Op::add : core::Op::maximum;
    double size = sizes.empty() ? 0 : sizes[0];
    for (std::size_t i = 1; i < sizes.size(); ++i)
      size = combined(chain != nullptr ? chain->ops[i - 1] : other, size, sizes[i]);
    return size;
  }

  const exact::Globals& others_;
  std::set<const core::Definition*> open_;
};

}  // namespace

Fraction Samples::computed(const Values& values) {
  exact::Globals globals = problem_.others;
  for (std::size_t i = 0; i < values.size(); ++i) globals.emplace(problem_.box[i].name, values[i]);
  const auto evaluate = [&](int level) {
    evaluators_[level].set_globals(globals);
    return evaluators_[level].odds_of(problem_.figure);
  };
  const query::Result result = query::settle(evaluate, {.arithmetic = Arithmetic::exact}, false);
  const auto* value = std::get_if<Interval>(&result.content);
  if (value == nullptr)
    mistake("this answer depends on a roll",
            "put each `let` inside the question, as in `P(let r = d6 in ...)`");
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a reason is a whole string literal
  if (!value->is_exact()) throw NoClosedForm(result.accuracy.reason.data());
  return value->low;
}

std::optional<Fraction> Samples::at(const Values& values, double work) {
  if (const auto found = known_.find(values); found != known_.end()) return found->second;
  try {
    const SpeculativeBudget budget(work, true);
    return known_.emplace(values, computed(values)).first->second;
  } catch (const TooCostly&) {
    return std::nullopt;
  } catch (Failure& failure) {
    if (failure.kind != Failure::Kind::mistake) throw;
    for (std::size_t i = 0; i < values.size(); ++i)
      failure.cause += fmt::format("{}{}={}", i == 0 ? ", when " : " and ", problem_.box[i].name, values[i]);
    if (!values.empty()) {
      failure.fix += fmt::format("{}give only the values that it is meant for, as in {}",
                                 failure.fix.empty() ? "" : "; or ",
                                 option_with(Option::parameters, problem_.box.back().name + "=2..20"));
    }
    throw;
  }
}

std::set<std::int64_t> landmarks_of(const Problem& problem) {
  Surveyor surveyor(problem.others);
  std::vector<double> frame;
  surveyor.size_of(problem.figure, frame);
  return std::move(surveyor.found);
}

}  // namespace odds::formula
