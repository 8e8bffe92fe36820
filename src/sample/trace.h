// What real rolls need in either language.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "algebra/fraction.h"
#include "base/outcome.h"

namespace odds::sample {

/// A die as it is shown.
struct DieTrace {
  std::vector<std::string> replaced;  ///< What it showed before it was rerolled or changed.
  std::string face;
  std::vector<Outcome> parts;  ///< The rolls that a compounded die adds up.
  bool exploded = false;
  bool dropped = false;
  Outcome score = 0;               ///< 1 for a success, and −1 for a failure.
  std::vector<std::string> marks;  ///< A game's words for it, such as "hit".
};

/// Dice that were rolled, or sifted, together.
struct DiceTrace {
  std::string name;
  std::vector<DieTrace> dice;
  std::string value;  ///< What they came to, if a game shows that.
};

/// Where a die is in a list of `DiceTrace`.
struct DiePlace {
  std::size_t group = 0;
  std::size_t die = 0;
};

/// The same on every machine, which the standard's distributions are not.
class Generator {
 public:
  explicit Generator(std::uint64_t seed) : engine_(seed) {}
  std::uint64_t bits() { return engine_(); }
  Outcome between(Outcome low, Outcome high);
  /// From 0 up to one less than the bound.
  Integer below(const Integer& bound);
  bool happens(const Fraction& chance) { return below(chance.denominator()) < chance.numerator(); }

 private:
  std::mt19937_64 engine_;
};

/// Which of the dice are the `count` highest or lowest.
std::vector<bool> at_one_end(const std::vector<Outcome>& faces, Outcome count, bool highest);

}  // namespace odds::sample
