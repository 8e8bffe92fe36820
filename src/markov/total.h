#pragma once

#include "markov/chain.h"

namespace odds {

/// The total when the chain stops. A mistake if it has some chance of going on for ever.
Dist total_of(Chain chain);

/// For a chain that has more states to come, and in which nothing that is added is negative: one with the
/// same chance of each total below the horizon. Nothing if the states to come may be reached below it.
/// `least_rewards` has a lower bound for each reward. `zero_exit` is a target that adds 0.
std::optional<Chain> part_below(const Chain& chain, std::span<const Outcome> least_rewards,
                                Successor zero_exit, Outcome horizon);

/// Reports a roll that goes on for ever with this chance.
[[noreturn]] void never_ends(const Interval& chance);

}  // namespace odds
