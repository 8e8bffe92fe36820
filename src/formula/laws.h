// The distributions whose structure closes.
#pragma once

#include "distribution/dist.h"
#include "formula/paths.h"

namespace odds::formula {

using LawPtr = std::shared_ptr<const Law>;

/// Like dice, rolled separately.
struct Copies {
  Expr count;
  Roller die;
};

/// `low` is no more than `high`.
LawPtr uniform_law(Expr low, Expr high);
/// Of a roll that no parameter bears on. It is asked at the current precision.
LawPtr known_law(Dist roll);
LawPtr sum_law(Copies dice);
/// The die is one card of a deck of that many, which has enough for the hand.
LawPtr dealt_law(Copies hand, Expr deck);
/// The total of rolls that go on while they take the paths of `again`, and end with one of `last`.
LawPtr chain_law(Roller again, Roller last);
/// The highest or the lowest. Each count is at least 1.
LawPtr extreme_law(std::vector<Copies> dice, bool highest);
/// The total of those at one end, of which only the mean is known. No more are kept than are rolled.
LawPtr kept_law(Copies dice, Expr kept, bool highest);

/// The chance of exactly, or at least, that many successes in `n` tries.
Piecewise binomial_term(const Expr& n, const Expr& chance, const Expr& successes, const Region& region);
Piecewise binomial_tail(const Expr& n, const Expr& chance, const Expr& successes, const Region& region);

/// The ends of the roll, if it is a plain die.
std::optional<std::pair<Expr, Expr>> uniform_ends(const Roller& roll, const Region& region);

}  // namespace odds::formula
