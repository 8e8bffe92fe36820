#include "markov/float_totals.h"

#include <cmath>

#include "algebra/real.h"
#include "base/precision.h"
#include "base/profile.h"
#include "distribution/choice.h"

namespace odds {
namespace {

/// Iteration may leave this many of the precision's bits unsettled.
constexpr int kSpareBits = 26;
constexpr auto kNoVisit = [](Successor /*state*/, const Bounds& /*weight*/) {};

std::vector<char> steps_without_rewards(const Chain& chain) {
  std::vector<char> followed;
  followed.reserve(chain.steps.size());
  for (const Step& step : chain.steps) followed.push_back(step.reward == 0 ? 1 : 0);
  return followed;
}

/// The chances are in rising order of their outcomes.
Pmf table_within(const std::vector<std::pair<Outcome, Bounds>>& chances, double lost, int depth) {
  reserve(static_cast<double>(chances.size()), depth);
  spend(100 * static_cast<double>(chances.size()));
  Pmf table{.total = Integer(1) << depth};
  const double unit = std::ldexp(1.0, -depth);
  double relative = 0;
  for (const auto& [outcome, chance] : chances) {
    table.append(outcome, integer_below(chance.low, depth));
    if (chance.low >= unit) relative = std::max(relative, (chance.high - chance.low) / chance.low);
    lost += chance.low >= unit ? 2 * unit : chance.high;
  }
  table.tolerance = std::make_shared<const Tolerance>(
      Tolerance{.relative = Fraction::of_double(1.001 * relative + 0x1p-58),
                .absolute_error = Fraction::of_double((1.001 + relative) * lost)});
  return table;
}

/// The weight of a flow that takes each reward, and that reaches each exit.
struct Tally {
  explicit Tally(const Chain& chain) : rewards(chain.rewards.size()), exits(chain.exits.size()) {}

  template <class Each>
  void take(const Chain& chain, const BoundsRing& ring, Flow<BoundsRing>& flow, const Each& each_reward) {
    flow.run(
        [&](Successor state, const Bounds& weight) {
          for (const Edge& edge : chain[state]) {
            const std::uint32_t reward = chain.steps[edge.step].reward;
            if (reward == 0) continue;
            rewards[reward].add(weight * ring.steps[edge.step]);
            each_reward(edge, weight * ring.steps[edge.step]);
          }
        },
        [&](const Edge& edge, const Bounds& weight) {
          exits[edge.to - kFirstExit].add(weight * ring.steps[edge.step]);
        });
  }

  /// Each weight times the mean of what it adds, to the first or the second power.
  [[nodiscard]] Interval weighed(const Chain& chain, int order) const {
    Interval sum;
    const auto add = [&](const BoundsSum& weight, const Fraction& value) {
      if (weight.value().high == 0) return;
      spend(2000);
      sum = sum + weight.value().to_interval() * Interval(value);
    };
    for (std::size_t i = 1; i < rewards.size(); ++i) {
      const Dist& reward = chain.rewards[i];
      if (rewards[i].value().high > 0)
        add(rewards[i],
            order == 1 ? reward.exact_mean() : reward.exact_variance() + power(reward.exact_mean(), 2));
    }
    for (std::size_t i = 0; i < exits.size(); ++i) add(exits[i], power(Fraction(chain.exits[i]), order));
    return sum;
  }

  std::vector<BoundsSum> rewards;
  std::vector<BoundsSum> exits;
};

/// At least the root mean square of what any one step adds.
double largest_gain(const Chain& chain, int order) {
  double reward = 0;
  for (const Dist& each : chain.rewards) {
    const double spread = order > 1 ? std::sqrt(each.exact_variance().to_double()) : 0;
    reward = std::max(reward, std::abs(each.exact_mean().to_double()) + spread);
  }
  double exit = 0;
  for (const Outcome each : chain.exits) exit = std::max(exit, std::abs(static_cast<double>(each)));
  return 1.001 * (reward + exit) + 1;
}

}  // namespace

TotalsPush::TotalsPush(const Chain& chain, const Condensation& components, const ChainAnalysis& analysis)
    : chain_(chain),
      least_ending_(analysis.endings.low),
      depth_(std::min(analysis.bounds.finite() ? float_depth(true) : Precision::bits() - 8,
                      BoundsRing::kDeepest)),
      without_rewards_(analysis.has_rewards ? std::optional(Condensation(chain, steps_without_rewards(chain)))
                                            : std::nullopt),
      ring_(chain, depth_, Precision::bits() - kSpareBits),
      flow_(chain, without_rewards_ ? *without_rewards_ : components, ring_),
      rewards_(chain.steps.size()),
      latest_places_(analysis.has_rewards ? chain.size() : 0) {
  after_round_.resize(latest_places_.size());
  for (const Step& step : chain.steps) {
    const Outcome amount = chain.rewards[step.reward].certain().value_or(0);
    if (round_ == 0 && amount > 0) round_ = amount;
    is_round_.push_back(amount > 0 && amount == round_ ? 1 : 0);
  }
  waiting_[0].push_back({.state = 0, .chance = BoundsRing::one()});
}

const TotalsPush::Reward& TotalsPush::reward_for(std::uint32_t step) {
  const Pmf& table = chain_.rewards[chain_.steps[step].reward].table();
  Reward reward{.missing = (Bounds::of(missing_mass(table)) * ring_.steps[step]).high};
  for (std::size_t i = 0; i < table.size(); ++i)
    reward.gains.push_back(
        {table.outcomes[i], Bounds::of(chain_.steps[step].chance * Fraction(table.weights[i], table.total))});
  return rewards_[step].emplace(std::move(reward));
}

void TotalsPush::leave(const Edge& edge, const Bounds& weight, Outcome total) {
  if (chain_.is_lost(edge.to)) return ring_.lose((weight * ring_.steps[edge.step]).high);
  const Reward& reward = rewards_[edge.step] ? *rewards_[edge.step] : reward_for(edge.step);
  if (reward.missing > 0) ring_.lose(weight.high * reward.missing);
  spend(20 * static_cast<double>(reward.gains.size()));
  for (const auto& [amount, chance] : reward.gains) {
    if (edge.to >= kFirstExit) {
      stopped_[checked_add(checked_add(total, amount), chain_.exits[edge.to - kFirstExit])].add(weight *
                                                                                                chance);
      continue;
    }
    std::vector<Arrival>& arrivals = waiting_[checked_add(total, amount)];
    std::uint32_t& place = latest_places_[edge.to];
    if (place >= arrivals.size() || arrivals[place].state != edge.to) {
      place = static_cast<std::uint32_t>(arrivals.size());
      arrivals.push_back({.state = edge.to});
    }
    BoundsRing::add_product(arrivals[place].chance, weight, chance);
  }
}

void TotalsPush::push_next_total() {
  auto now = waiting_.extract(waiting_.begin());
  const Outcome total = now.key();
  std::vector<Arrival>& arrivals = now.mapped();
  spend(100 + 8 * static_cast<double>(arrivals.size()));
  for (const auto& [state, chance] : arrivals) flow_.enter(state, chance, BoundsRing::one());
  arrivals.clear();
  flow_.run(kNoVisit, [&, size = chain_.size(), is_round = is_round_.data(), after = after_round_.data(),
                       steps = ring_.steps.data()](const Edge& edge, const Bounds& weight) {
    if (edge.to >= size || is_round[edge.step] == 0) return leave(edge, weight, total);
    if (after[edge.to].high == 0) reached_after_round_.push_back(edge.to);
    BoundsRing::add_product(after[edge.to], weight, steps[edge.step]);
  });
  if (reached_after_round_.empty()) return;
  // The list and its memory are used again, unless others already wait for that total.
  now.key() = checked_add(total, round_);
  std::vector<Arrival>& next = waiting_.insert(std::move(now)).position->second;
  for (const Successor state : reached_after_round_)
    next.push_back({.state = state, .chance = std::exchange(after_round_[state], {})});
  reached_after_round_.clear();
}

Pmf TotalsPush::table(std::optional<Outcome> ceiling) {
  const Profile::Step step("Markov chain, in floating point");
  const auto is_past = [&](Outcome total) {
    return ceiling && least_ending_ && saturating_add(total, *least_ending_) >= *ceiling;
  };
  while (!waiting_.empty() && !is_past(waiting_.begin()->first)) push_next_total();
  std::vector<std::pair<Outcome, Bounds>> chances;
  BoundsSum beyond;
  for (const auto& [total, chance] : stopped_)
    ceiling&& total >= *ceiling ? beyond.add(chance.value())
                                : void(chances.emplace_back(total, chance.value()));
  sort_within_limits(chances, {}, &std::pair<Outcome, Bounds>::first);
  for (const auto& entry : waiting_) {
    for (const Arrival& arrival : entry.second) beyond.add(arrival.chance);
  }
  if (ceiling) chances.emplace_back(*ceiling, beyond.value());
  return table_within(chances, ring_.lost(), depth_ + 24);
}

// With a weight of 1 in every state, the visits add up to the steps from all of them together. If under half
// a unit is dropped, that covers at least half of the steps from the worst one.
double most_steps_left(const Chain& chain, const Condensation& components) {
  for (int depth = 10 + static_cast<int>(std::bit_width(chain.size()));; depth *= 2) {
    BoundsRing ring(chain, BoundsRing::kDeepest, depth);
    Flow<BoundsRing> flow(chain, components, ring);
    for (Successor state = 0; state < chain.size(); ++state)
      flow.enter(state, BoundsRing::one(), BoundsRing::one());
    double visits = 0;
    flow.run([&](Successor /*state*/, const Bounds& weight) { visits += weight.high; },
             [](const Edge& /*edge*/, const Bounds& /*weight*/) {});
    if (ring.lost() <= 0.5) return 2.002 * visits + 1;
  }
}

// As in exact_totals.cpp. A weight is never negative, so gains and losses flow apart. Each unit of weight
// that is dropped would have gone on to add at most `onward`.
Interval bounded_moment(const Chain& chain, const Condensation& components, double steps_left, int order) {
  const Profile::Step step("Markov chain, in floating point");
  const double onward = steps_left * largest_gain(chain, order);
  BoundsRing ring(chain, BoundsRing::kDeepest,
                  Precision::bits() - kSpareBits + order * (std::ilogb(onward) + 1));
  std::vector<Bounds> sizes;
  std::vector<int> signs;
  for (const Dist& reward : chain.rewards) {
    sizes.push_back(Bounds::of(abs(reward.exact_mean())));
    signs.push_back(reward.exact_mean().sign());
  }
  std::map<int, std::pair<Flow<BoundsRing>, Tally>> totals;  // By sign.
  for (const int sign : {-1, 1}) {
    if (order > 1 && std::ranges::count(signs, sign) > 0)
      totals.try_emplace(sign, Flow<BoundsRing>(chain, components, ring), Tally(chain));
  }
  Tally visits(chain);
  Flow<BoundsRing> flow(chain, components, ring);
  flow.enter(0, BoundsRing::one(), BoundsRing::one());
  visits.take(chain, ring, flow, [&](const Edge& edge, const Bounds& weight) {
    const std::uint32_t reward = chain.steps[edge.step].reward;
    if (order == 1 || signs[reward] == 0) return;
    auto& [its_flow, tally] = totals.at(signs[reward]);
    edge.to < kFirstExit ? its_flow.enter(edge.to, weight, sizes[reward])
                         : tally.exits[edge.to - kFirstExit].add(weight * sizes[reward]);
  });
  const auto within = [](double slack) {
    return Interval(Fraction::of_double(-slack), Fraction::of_double(slack));
  };
  Interval mean = visits.weighed(chain, 1) + within(ring.lost() * onward);
  if (order == 1) return mean;
  Interval square = visits.weighed(chain, 2);
  for (auto& [sign, its] : totals) {
    its.second.take(chain, ring, its.first, [](const Edge& /*edge*/, const Bounds& /*weight*/) {});
    square = square + its.second.weighed(chain, 1) * Interval(Outcome{2} * sign);
  }
  const Interval variance = square + within(5 * ring.lost() * onward * onward) + -power(mean, 2);
  return {std::max(variance.low, Fraction(0)), variance.high};
}

std::optional<Chain> likely_part(const Chain& chain) {
  const Profile::Step step("Markov chain, in floating point");
  const double negligible = std::ldexp(1.0, kSpareBits - std::min(Precision::bits(), BoundsRing::kDeepest));
  const Condensation components(chain);
  BoundsRing ring(chain, Precision::bits() + 12, Precision::bits());
  Flow<BoundsRing> flow(chain, components, ring);
  std::vector<char> is_likely(chain.size());
  flow.enter(0, BoundsRing::one(), BoundsRing::one());
  double leaving = 0;
  try {
    flow.run([&](Successor state, const Bounds& /*weight*/) { is_likely[state] = 1; },
             [&](const Edge& edge, const Bounds& weight) {
               if (edge.to >= chain.size() && edge.to < kLost)
                 leaving += (weight * ring.steps[edge.step]).high;
             });
  } catch (const Undecided&) {  // There is a trap, which the whole chain will show.
    return std::nullopt;
  }
  if (leaving + ring.lost() > negligible) return std::nullopt;
  return part_of(chain, [&](Successor to) {
    return to >= kFirstExit || (to < chain.size() && is_likely[to] != 0) ? to : kLost;
  });
}

}  // namespace odds
