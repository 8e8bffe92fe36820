// The dice terms that a search builds its rolls from.
#pragma once

#include <functional>

#include "fit/curve.h"

namespace odds::fit {

/// A kind of die that the players own.
struct Owned {
  std::string sides;  ///< As it is written after the `d`, such as `6` or `F`.
  int most = 0;       ///< How many of them can be rolled at once.
};

struct Supply {
  std::vector<Owned> kinds;
  int most = 0;  ///< In all.
};

/// Each text is like `d6`, `2d8`, or a list of them. With none, it is the usual six kinds.
Supply supply_of(const std::vector<std::string>& texts, std::optional<int> most);

struct Term {
  /// Simpler kinds are combined more freely.
  enum class Kind : std::uint8_t { plain, exploding, other, count };

  std::string text;
  Kind kind = Kind::plain;
  std::size_t die = 0;  ///< Its place in the supply.
  int dice = 1;
  int complexity = 0;  ///< About how much a player has to do and remember.
  Curve curve;
};

/// Works out a roll in the dice language.
using Evaluate = std::function<query::Distribution(const std::string&)>;

std::vector<Term> terms_from(const Supply& supply, const Evaluate& evaluate);

}  // namespace odds::fit
