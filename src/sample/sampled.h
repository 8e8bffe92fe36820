// What the sampler holds while it rolls.
#pragma once

#include <set>

#include "exact/values/constants.h"
#include "exact/values/words.h"
#include "sample/trace.h"

namespace odds::sample {

using core::Node;
using core::NodePtr;
using exact::text_of;
using exact::Value;

struct Die {
  Value face;
  std::size_t trace = 0;          ///< Its place among the dice that are about to be shown.
  std::optional<DiePlace> place;  ///< Where it was shown.
};

struct Deferred;

/// A constant, some dice, or an argument that is rolled afresh at each use.
struct SampledValue {
  Value constant;
  std::optional<std::vector<Die>> dice;
  /// The faces that the dice could have shown. Only `fold` asks.
  std::function<std::set<Fraction>()> possible;
  std::shared_ptr<const Deferred> deferred;
  std::optional<DiePlace> place;  ///< Where a constant was shown, if it is one die's face.
};

/// The values of the names in scope. The last has the index 0.
using Frame = std::vector<SampledValue>;

struct Deferred {
  NodePtr node;
  Frame frame;
  const core::Definition* game = nullptr;  ///< The one that it was written in.
};

/// A pool's total, or the constant.
Value total_of(const SampledValue& value);
/// If any die shows a fraction, the numbers on all become fractions.
void make_alike(std::vector<Die>& dice);
/// Where its die was shown, if it is just one.
inline std::optional<DiePlace> place_of(const SampledValue& value) {
  return value.dice && value.dice->size() == 1 ? value.dice->front().place : value.place;
}
/// The numbers that a pool's dice could have shown, with those that they do show.
std::set<Fraction> possible_faces(const SampledValue& pool);

/// The same for equal numbers of either kind.
exact::Key key_of(const Value& face);
/// Each face that shows, with its number of dice: any labels, and then the numbers from the highest down.
std::vector<std::pair<Value, Outcome>> sets_in(const std::vector<Die>& dice);

}  // namespace odds::sample
