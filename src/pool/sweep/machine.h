// Statistics as one state machine over (face, how many dice of each input show it).
#pragma once

#include <optional>
#include <vector>

#include "pool/statistic.h"

namespace odds {

/// Whether the statistic can work with faces arriving in this order.
bool can_stream(const PoolStatistic& statistic, bool descending);
/// Whether the pool's dice can be told face by face in this order.
bool keeps_order(const Pool& pool, bool descending);
/// Whether more of them can stream from the highest face down, or else finish sooner that way.
bool prefers_descending(const std::vector<PoolStatistic>& statistics);
/// The ranks of a keep, counted in the order of arrival, if it never has to look ahead.
std::optional<Ranks> arriving_ranks(const PoolNode& keep, bool descending);

class Machine {
 public:
  using State = std::vector<Outcome>;

  /// The statistics can all stream, and their pools are views of shared nodes numbered from 0. The statistic
  /// `carried`, if any, is a total: it is left out of the state, and `step` returns what it gains.
  Machine(const std::vector<PoolStatistic>& statistics, bool descending, std::optional<std::size_t> carried);

  [[nodiscard]] const State& start() const { return start_; }
  Outcome step(State& state, Outcome face, const std::vector<Outcome>& counts);
  /// Whether no further face can change any reading.
  [[nodiscard]] bool finished(const State& state) const;
  /// The readings, with 0 for the carried one.
  [[nodiscard]] std::vector<Outcome> readings(const State& state) const;
  /// Faces that must be visited even when no die can show them.
  [[nodiscard]] std::vector<Outcome> extra_faces() const;

 private:
  struct View {
    const PoolNode* node;
    std::vector<std::size_t> parts;
    Ranks ranks;
    std::size_t slot = 0;  ///< For a keep: how many dice it has seen.
  };
  struct Source {
    std::size_t view;
    const StepFunction* score = nullptr;
  };
  struct Component {
    const PoolStatistic* statistic;
    std::vector<Source> sources;
    std::size_t slot;   ///< Where its part of the state starts.
    std::size_t width;  ///< How many numbers that part has.
    bool needs_every_face;
    bool carried;
  };

  std::size_t add_view(const Pool& pool);
  void add_terms(const Pool& pool, std::vector<Source>& sources);
  Outcome count_of(const View& view, State& state, Outcome face, const std::vector<Outcome>& counts) const;
  Outcome step_component(const Component& component, State& state, Outcome face);
  [[nodiscard]] bool exhausted(std::size_t view, const State& state) const;

  bool descending_;
  std::vector<View> views_;  ///< Each after its parts.
  std::vector<Component> components_;
  State start_;
  std::vector<Outcome> counts_;  ///< Scratch space for a `Statistic::Visit`.
  std::vector<Outcome> shown_;   ///< How many dice of each view show the current face.
};

}  // namespace odds
