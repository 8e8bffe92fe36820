// Chooses how to solve a chain. Exact numbers are taken where an estimate of their work, made from the
// chain's structure, is small, and otherwise floating point.
#include "markov/total.h"

#include <fmt/core.h>

#include <queue>

#include "base/precision.h"
#include "distribution/dist_node.h"
#include "markov/exact_totals.h"
#include "markov/float_totals.h"

namespace odds {
namespace {

/// A chain with more states than this takes a window step by step rather than through its closed form.
constexpr std::size_t kFewStates = 64;
/// Truncating a long acyclic chain is slow too, so its exact fractions get this many times the usual work.
constexpr double kAcyclicWorkFactor = 4;
/// Floating point is so quick here that exact numbers get only this share of their usual work.
constexpr double kShareForExact = 0.1;
/// Wider rewards are better added as whole tables than pushed outcome by outcome.
constexpr double kWidestPushed = 256;
/// The work of taking one outcome of an exact table along one edge.
constexpr double kWorkPerStep = 400;

class ChainTotal : public DistNode {
 public:
  ChainTotal(Chain chain, Condensation components, ChainAnalysis analysis)
      : DistNode(analysis.bounds, {}, {.route = Route::none, .tight = !analysis.has_rewards}),
        chain_(std::move(chain)),
        components_(std::move(components)),
        analysis_(std::move(analysis)) {
    if (!analysis_.is_complete) mark_truncated();
    for (const Dist& reward : chain_.rewards) {
      if (reward.is_complete()) depend_on(reward);
    }
    add_bits(analysis_.bits);
  }

 private:
  [[nodiscard]] const char* method() const override { return "Markov chain"; }
  [[nodiscard]] double work_factor() const override { return analysis_.has_cycles ? 1 : kAcyclicWorkFactor; }

  static bool may_round() { return Precision::settings().arithmetic != Arithmetic::exact; }
  [[nodiscard]] bool can_push() const {
    return may_round() && analysis_.never_falls &&
           (analysis_.widest_reward <= kWidestPushed ||
            (std::isinf(analysis_.widest_reward) && chain_.edges() > 1000));
  }

  /// What `exactly` gives, unless floating point could stand in for it and the estimate is too large.
  template <class Exactly>
  auto if_cheap(double estimate, bool can_round, const Exactly& exactly) const
      -> std::optional<decltype(exactly())> {
    const Precision::Settings& precision = Precision::settings();
    try {
      const ClosedFormBudget closed_form_budget(work_factor() * Precision::closed_form_work());
      if (!can_round) return exactly();
      const double allowed = precision.many_digits
                                 ? std::max(Precision::closed_form_work(), precision.work_limit)
                                 : kShareForExact * precision.work_limit;
      if (estimate > allowed) return std::nullopt;
      const SpeculativeBudget speculation(allowed, true);
      return exactly();
    } catch (const NoClosedForm&) {
      if (!can_round) note_truncation("its exact fractions are too long");
    } catch (const TooCostly&) {
      if (!can_round) throw;
    }
    return std::nullopt;
  }

  [[nodiscard]] Pmf pushed(std::optional<Outcome> ceiling) const {
    // A push that is cut short cannot go on.
    std::unique_ptr<TotalsPush> push =
        push_ ? std::move(push_) : std::make_unique<TotalsPush>(chain_, components_, analysis_);
    Pmf table = push->table(ceiling);
    if (ceiling) push_ = std::move(push);
    note_rounding();
    return table;
  }

  [[nodiscard]] double work_of_stepping(double outcomes) const {
    return push_ ? WorkMeter::kEndless : kWorkPerStep * chain_.edges() * outcomes;
  }

  [[nodiscard]] Pmf tabulate() const override {
    std::optional<Pmf> table;
    if (!analysis_.has_rewards) {
      table = if_cheap(work_of_exact_flow(chain_, analysis_), may_round(),
                       [&] { return exact_exits(chain_, components_); });
    } else if (is_complete() && bounds().finite()) {
      table = if_cheap(work_of_stepping(width(*bounds().low, *bounds().high) / 4), can_push(), [&] {
        return analysis_.has_cycles ? to_table(generating_function(chain_, components_))
                                    : stepped_total(chain_, components_, false);
      });
    } else if (can_push()) {
      table = if_cheap(work_of_stepping(Precision::bits()), true,
                       [&] { return stepped_total(chain_, components_, true); });
    }
    if (table) return std::move(*table);
    return can_push() ? pushed({}) : stepped_total(chain_, components_, true);
  }

  [[nodiscard]] FloatPmf approximate(int depth) const override {
    if (Precision::settings().arithmetic == Arithmetic::floating && can_push()) return {pushed({}), depth};
    return bounds().finite() || !can_push() ? DistNode::approximate(depth) : FloatPmf(self().table(), depth);
  }

  /// Whether the total rises each time round any cycle, so that stepping up to a ceiling comes to an end.
  [[nodiscard]] bool cycles_rise() const {
    std::vector<char> is_flat;
    is_flat.reserve(chain_.steps.size());
    for (const Step& step : chain_.steps)
      is_flat.push_back(chain_.rewards[step.reward].bounds().low > 0 ? 0 : 1);
    const Condensation flat(chain_, is_flat);
    for (Successor state = 0; state < chain_.size(); ++state) {
      const auto closes_cycle = [&](const Edge& edge) {
        return edge.to < chain_.size() && flat.follows(edge) &&
               flat.place_of(edge.to) <= flat.place_of(state);
      };
      if (std::ranges::any_of(chain_[state], closes_cycle)) return false;
    }
    return true;
  }

  [[nodiscard]] Pmf exact_clamp(Outcome low, Outcome high) const {
    const bool can_step = analysis_.never_falls && analysis_.endings.low >= 0 && cycles_rise();
    if (!can_step || (chain_.size() <= kFewStates && (!may_round() || width(0, high) > 8 * chain_.edges())) ||
        bounds().finite()) {
      try {
        return DistNode::clamp(low, high);
      } catch (const NoClosedForm&) {
        if (!can_step) throw;
      }
    }
    return odds::clamp(stepped_total(chain_, components_, false, high), low, high);
  }

  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    if (!analysis_.has_rewards || bounds().finite()) return DistNode::clamp(low, high);
    if (!can_push()) return exact_clamp(low, high);
    // A closed form gives any window for about the work of one with this many outcomes.
    const double for_closed_form =
        chain_.size() <= kFewStates ? 8 * chain_.edges() * chain_.size() : WorkMeter::kEndless;
    const double outcomes = std::min(width(0, high), for_closed_form);
    std::optional<Pmf> window =
        if_cheap(work_of_stepping(outcomes / 2), true, [&] { return exact_clamp(low, high); });
    return window ? std::move(*window) : odds::clamp(pushed(high), low, high);
  }

  [[nodiscard]] RationalFunction generate() const override {
    // The degree grows with the states, and so does the length of each coefficient.
    const double states = chain_.size();
    if (may_round())
      reserve(0, 0,
              std::min(chain_.edges() * states * (200 + 4 * states), 2 * Precision::closed_form_work()));
    return generating_function(chain_, components_);
  }

  [[nodiscard]] Fraction moment(int order) const {
    // Floating point is asked for chances alone.
    Precision::Settings settings = Precision::settings();
    if (settings.arithmetic == Arithmetic::floating) settings.work_limit *= 100;
    const Precision precision(settings);
    const std::optional<Fraction> found =
        if_cheap(order * order * work_of_exact_flow(chain_, analysis_), may_round(),
                 [&] { return exact_moment(chain_, components_, order); });
    if (!found) throw NoClosedForm(kNoClosedForm);
    return *found;
  }
  [[nodiscard]] Fraction mean() const override { return moment(1); }
  [[nodiscard]] Fraction variance() const override { return moment(2); }

  [[nodiscard]] double steps_left() const {
    if (!steps_left_) steps_left_ = most_steps_left(chain_, components_);
    return *steps_left_;
  }

  [[nodiscard]] std::optional<Interval> bound_moment(int order) const override {
    const auto is_complete_roll = [](const Dist& reward) { return reward.is_complete(); };
    if (!may_round() || !analysis_.has_rewards || !std::ranges::all_of(chain_.rewards, is_complete_roll))
      return std::nullopt;
    try {
      Interval found = bounded_moment(chain_, components_, steps_left(), order);
      note_rounding();
      return found;
    } catch (const NoClosedForm&) {
      return std::nullopt;
    }
  }

  // Each stretch of twice the mean steps has at least an even chance of being the last.
  [[nodiscard]] GrowthBound growth() const override {
    if (bounds().finite()) return DistNode::growth();
    GrowthBound each = growth_within(analysis_.endings);
    for (const Dist& reward : chain_.rewards) each = larger(each, reward.growth());
    return each.is_known() ? tries_until({.scale = 2}) * GrowthBound{.scale = 2 * steps_left() + 1} * each
                           : each;
  }

  Chain chain_;
  Condensation components_;
  ChainAnalysis analysis_;
  mutable std::unique_ptr<TotalsPush> push_;
  mutable std::optional<double> steps_left_;
};

}  // namespace

void never_ends(const Interval& chance) {
  const std::string fix = "give the definition a case that stops, and make sure that every call can reach it";
  if (chance.low == 1) mistake("this roll never ends", fix);
  const bool short_fraction = chance.is_exact() && chance.low.denominator().bits() < 40;
  mistake(fmt::format(
              "this roll may never end: it goes on for ever with a chance of {}",
              short_fraction ? chance.low.to_string() : fmt::format("about {:.3g}", chance.low.to_double())),
          fix);
}

Dist total_of(Chain chain) {
  Condensation components(chain);
  ChainAnalysis analysis(chain, components);
  if (analysis.traps.empty()) {
    retain(8 * chain.edges() + 30 * static_cast<double>(chain.size()));
    return make_dist<ChainTotal>(std::move(chain), std::move(components), std::move(analysis));
  }
  std::vector<char> is_trap(chain.size());
  for (const Successor state : analysis.traps) is_trap[state] = 1;
  for (Step& step : chain.steps) step.reward = 0;
  chain.exits = {0, 1};
  const auto instead = [&](Successor to) {
    if (to >= chain.size()) return std::min(to, kFirstExit);
    return is_trap[to] != 0 ? kFirstExit + 1 : to;
  };
  never_ends(chance_between(total_of(part_of(chain, instead)).table(), 1, 1));
}

// Dijkstra's search for the least total with which each state is reached.
std::optional<Chain> part_below(const Chain& chain, std::span<const Outcome> least_rewards,
                                Successor zero_exit, Outcome horizon) {
  std::vector<char> is_below(chain.size());
  std::priority_queue<std::pair<Outcome, Successor>, std::vector<std::pair<Outcome, Successor>>,
                      std::greater<>>
      nearest;
  for (nearest.emplace(0, 0); !nearest.empty();) {
    const auto [total, state] = nearest.top();
    nearest.pop();
    if (state >= chain.size()) return std::nullopt;
    if (std::exchange(is_below[state], 1) != 0) continue;
    for (const Edge& edge : chain[state]) {
      spend(30);
      const Outcome next = saturating_add(total, least_rewards[chain.steps[edge.step].reward]);
      if (edge.to < kLost && next < horizon) nearest.emplace(next, edge.to);
    }
  }
  return part_of(chain, [&](Successor to) {
    return to >= kLost || (to < chain.size() && is_below[to] != 0) ? to : zero_exit;
  });
}

}  // namespace odds
