// Sums of rolls in floating point.
#pragma once

#include <map>
#include <optional>

#include "dist/rough.h"

namespace odds {

Rough add(const Rough& a, const Rough& b);

/// The sums of any number of rolls of one die. An exact die gives far tighter bounds than a rough one.
class Multiples {
 public:
  Multiples(Table die, int depth) : one_(die, depth), die_(std::move(die)) {}
  explicit Multiples(Rough die) : one_(std::move(die)) {}

  /// The sum of `n` rolls.
  const Rough& operator[](Outcome n);
  /// The sum of a rolled number of rolls. The count may be a part of a roll.
  Rough compound(const Rough& count);

 private:
  [[nodiscard]] Rough doubled(Outcome n, int levels) const;
  Rough compound(const Rough& count, std::size_t first, std::size_t end);

  Rough one_;
  std::optional<Table> die_;
  std::map<Outcome, Rough> known_;
};

}  // namespace odds
