// Runs a body for the rolls of one pool, which is laid open a face at a time, as far as the body reads it.
//
// Two runs that start a round of a loop with the same variables and the same dice left have the same future,
// unless that looks back at faces in which they differ. So each future is worked out once, and is stored
// under just the faces that it looked back at. A loop over neighbours or counts then takes polynomial time.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "base/hash.h"
#include "distribution/pmf.h"

namespace odds::anydice {

class RollSweep {
 public:
  using Key = std::vector<Outcome>;

  /// The die is complete.
  RollSweep(Pmf die, Outcome count) : die_(std::move(die)), nodes_{{.left = count}} {}

  /// The sum of `score(face)` over the dice.
  Outcome added_up(const std::function<Outcome(Outcome)>& score);
  /// Places count from 1.
  Outcome at(Outcome place, bool descending);

  /// Whether this run has left the path of the one before it.
  [[nodiscard]] bool may_merge() const { return seen_ + 1 == nodes_.size(); }
  /// `state` is all else that the rest of the run depends on. If true, the run must end, with any result.
  bool merged(Key state);

  /// Takes the result of a run. False once there is no need for another.
  bool advance(Outcome result);
  [[nodiscard]] Pmf table() const;

 private:
  /// The results of some runs, weighted by the ways in which the dice that are left can give them.
  struct Future {
    std::map<Outcome, Integer> weights;
    std::size_t oldest = SIZE_MAX;  ///< The least depth whose `left` it has looked at.
  };

  /// At the depth d, the first d faces are known.
  struct Node {
    Outcome left = 0;
    Key key;  ///< Of the last round that started at this depth.
    Future future;
    std::size_t oldest_before = SIZE_MAX;  ///< As a future has it, for the rounds before that one.
  };

  /// The first reading settles which end comes first.
  void start(bool from_top);
  void deepen();
  Outcome left_at(std::size_t depth);
  /// Adds what tells apart the runs at the newest node, from this depth on.
  [[nodiscard]] Key with_dice(Key key, std::size_t oldest) const;
  void store(Node& node);

  Pmf die_;  ///< In the order of the sweep, once that has started.
  std::optional<bool> from_top_;
  std::vector<Node> nodes_;
  std::size_t seen_ = 0;  ///< The depth that this run has reached.
  bool has_merged_ = false;
  boost::unordered_flat_map<Key, std::size_t, NumbersHash> oldest_;
  boost::unordered_flat_map<Key, Future, NumbersHash> futures_;
};

}  // namespace odds::anydice
