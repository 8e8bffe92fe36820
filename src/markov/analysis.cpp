#include "markov/analysis.h"

#include <algorithm>
#include <cmath>

namespace odds {
namespace {

void include(std::optional<Support>& all, const Support& more) {
  if (!all) all = more;
  if (!more.low || (all->low && *more.low < *all->low)) all->low = more.low;
  if (!more.high || (all->high && *more.high > *all->high)) all->high = more.high;
}

/// The bounds of the total, from those of each component in turn.
Support bounds_of_total(const Chain& chain, const Condensation& components) {
  std::vector<std::optional<Support>> onward(chain.size());  // At the first place of each component.
  for (std::uint32_t end = chain.size(); end > 0;) {
    const std::uint32_t first = components.first(end - 1);
    std::optional<Support> all;
    Support rounds{0, 0};
    for (std::uint32_t place = first; place < end; ++place) {
      components.prefetch(chain, place, -1);
      const std::span<const Edge> edges = chain[components.state_at(place)];
      spend(8 * static_cast<double>(edges.size()));
      for (const Edge& edge : edges) {
        if (chain.is_lost(edge.to)) continue;
        const std::uint32_t reward = chain.steps[edge.step].reward;
        const Support& gain = chain.rewards[reward].bounds();
        if (edge.to >= kFirstExit) {
          const Outcome last = chain.exits[edge.to - kFirstExit];
          include(all, gain + Support{last, last});
        } else if (const std::uint32_t to = components.place_of(edge.to); to < end) {
          if (reward != 0) rounds = hull(rounds, gain * Support{0, {}});
        } else if (const std::optional<Support>& then = onward[components.first(to)]) {
          include(all, reward != 0 ? gain + *then : *then);
        }
      }
    }
    if (all) onward[first] = *all + rounds;
    end = first;
  }
  return onward[components.first(components.place_of(0))].value_or(Support{0, 0});
}

}  // namespace

ChainAnalysis::ChainAnalysis(const Chain& chain, const Condensation& components) {
  std::vector<float> step_bits;
  step_bits.reserve(chain.steps.size());
  for (const Step& step : chain.steps)
    step_bits.push_back(static_cast<float>(log2_size(step.chance.denominator())));
  std::vector<char> goes_on(chain.steps.size());
  std::optional<Support> last_steps;
  std::vector<float> bits_onward(chain.size());  // By state.
  for (std::uint32_t end = chain.size(); end > 0;) {
    const std::uint32_t first = components.first(end - 1);
    float own_bits = 0;
    float later_bits = 0;
    double links = 0;
    bool leaks = false;
    bool is_tangled = false;
    for (std::uint32_t place = first; place < end; ++place) {
      components.prefetch(chain, place, -1);
      const std::span<const Edge> edges = chain[components.state_at(place)];
      spend(10 + 2 * static_cast<double>(edges.size()));
      float longest = 0;
      for (const Edge& edge : edges) {
        longest = std::max(longest, step_bits[edge.step]);
        if (edge.to >= kFirstExit) {
          const std::uint32_t reward = chain.steps[edge.step].reward;
          const Outcome last = chain.exits[edge.to - kFirstExit];
          include(last_steps,
                  reward != 0 ? chain.rewards[reward].bounds() + Support{last, last} : Support{last, last});
          has_rewards = has_rewards || reward != 0;
          is_complete = is_complete && (reward == 0 || chain.rewards[reward].is_complete());
          leaks = true;
        } else if (edge.to >= chain.size()) {
          is_complete = false;
          leaks = true;
        } else if (const std::uint32_t to = components.place_of(edge.to); to < end) {
          goes_on[edge.step] = 1;
          is_tangled = is_tangled || (to <= place && to != first);
          ++links;
        } else {
          goes_on[edge.step] = 1;
          later_bits = std::max(later_bits, bits_onward[edge.to]);
          leaks = true;
        }
      }
      own_bits += longest;
    }
    for (std::uint32_t place = first; place < end; ++place) {
      bits_onward[components.state_at(place)] = own_bits + later_bits;
      if (!leaks) traps.push_back(components.state_at(place));
    }
    has_cycles = has_cycles || links > 0;
    if (is_tangled) tangled_edges += links;
    end = first;
  }
  for (std::size_t i = 0; i < chain.steps.size(); ++i) {
    if (goes_on[i] == 0 || chain.steps[i].reward == 0) continue;
    const Dist& reward = chain.rewards[chain.steps[i].reward];
    const Support& its = reward.bounds();
    has_rewards = true;
    is_complete = is_complete && reward.is_complete();
    never_falls = never_falls && its.low >= 0;
    widest_reward = std::max(widest_reward, its.finite() ? width(*its.low, *its.high) : WorkMeter::kEndless);
  }
  bits = bits_onward[0];
  endings = last_steps.value_or(Support{0, 0});
  bounds = has_rewards ? bounds_of_total(chain, components) : endings;
}

}  // namespace odds
