// The total of a chain in floating point, with guaranteed bounds. No component may be a trap.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "markov/analysis.h"
#include "markov/bounds.h"

namespace odds {

/// Pushes the chance forward one total at a time, lowest first, so a table of "how many rounds" costs a pass
/// over the likely states for each round. No step between states may lower the total.
class TotalsPush {
 public:
  TotalsPush(const Chain& chain, const Condensation& components, const ChainAnalysis& analysis);
  TotalsPush(const TotalsPush&) = delete;
  TotalsPush& operator=(const TotalsPush&) = delete;
  ~TotalsPush() = default;

  /// With a ceiling, higher totals count as that, and the push goes only so far. It can go on from there.
  Pmf table(std::optional<Outcome> ceiling = {});

 private:
  struct Arrival {
    Successor state;
    Bounds chance;
  };
  struct Gain {
    Outcome amount;
    Bounds chance;
  };
  struct Reward {
    std::vector<Gain> gains;
    double missing = 0;
  };

  void push_next_total();
  void leave(const Edge& edge, const Bounds& weight, Outcome total);
  const Reward& reward_for(std::uint32_t step);

  const Chain& chain_;
  std::optional<Outcome> least_ending_;
  int depth_;
  std::optional<Condensation> without_rewards_;
  BoundsRing ring_;
  Flow<BoundsRing> flow_;
  std::vector<std::optional<Reward>> rewards_;  ///< For each step, with its chance.
  std::vector<std::uint32_t>
      latest_places_;  ///< Where each state last arrived in a list, so that it is merged.
  std::map<Outcome, std::vector<Arrival>> waiting_;
  /// Most chains count rounds. What arrives along such steps is gathered here, by state, before it waits.
  Outcome round_ = 0;
  std::vector<char> is_round_;  ///< For each step.
  std::vector<Bounds> after_round_;
  std::vector<Successor> reached_after_round_;
  boost::unordered_flat_map<Outcome, BoundsSum> stopped_;
};

/// At least the mean number of steps that are left, from any state.
double most_steps_left(const Chain& chain, const Condensation& components);

/// The mean, or with the order 2 the variance, for a complete chain. Throws `NoClosedForm` if a reward has
/// none.
Interval bounded_moment(const Chain& chain, const Condensation& components, double steps_left, int order);

/// For a chain that has more states to come: the part of it that is likely enough to matter at this
/// precision. Nothing unless the chance of leaving that part is negligible.
std::optional<Chain> likely_part(const Chain& chain);

}  // namespace odds
