// A call that was given dice where it wants numbers or sequences: its body runs for each way they can fall.
//
// The ways form a tree, which is walked depth first by running the body again for each leaf. A branch is made
// only when the body looks at something new: a parameter's outcome, or one reading of a pool, such as a count
// or a position, given the readings so far. So a body that only counts successes in 30d10 runs 31 times. A
// parameter that is compared with a number branches only on which side of that it lies.
//
// If readings cost more than listing the rolls would, or the body wants a whole roll, the walk starts again:
// as a sweep (roll_sweep.h) if the body loops over one large pool, and else with that pool listed. If one run
// would see what an earlier one set, it starts again in AnyDice's own order.
#pragma once

#include <span>

#include "lang/anydice/mixer.h"
#include "lang/anydice/roll_sweep.h"
#include "lang/anydice/run.h"
#include "pool/path_enumerator.h"
#include "pool/rolls.h"

namespace odds::anydice {

/// What `every_outcome` throws for a table that was truncated or rounded.
struct MissingOutcomes : Failure {
  MissingOutcomes();
};

/// An argument that is dice.
struct Source {
  Expansion* owner;
  std::size_t argument;
  Value dice;
  bool as_sequence;
  bool is_read = false;  ///< It is seen through `current`, a view, rather than listed.

  Value current;  ///< Unset until it is chosen.
  const Pmf* table = nullptr;
  bool is_complete = false;
  std::size_t first = 0;  ///< The places in the table that the comparisons so far leave.
  std::size_t end = 0;
  std::size_t place = 0;
  std::optional<Rolls> rolls;
};

/// One thing to know about a view's dice.
struct Reading {
  enum class Kind : std::uint8_t { total, count, occurrences, places };

  Kind kind;
  std::span<const Outcome> numbers;  ///< To compare with, to count, or the places.
  Op op = Op::equal;                 ///< For a count.
};

class Expansion {
 public:
  /// Thrown to the `run` of `owner`.
  struct Restart : std::exception {
    Restart(const Expansion* of, std::uint64_t list, bool in_order)
        : owner(of), listed(list), ordered(in_order) {}
    const Expansion* owner;
    std::uint64_t listed;  ///< The sources that must be listed.
    bool ordered;
  };

  Expansion(StatisticCache& cache, const Shortcuts& shortcuts, bool highest_first)
      : cache_(cache), shortcuts_(shortcuts), highest_first_(highest_first) {}
  Expansion(const Expansion&) = delete;
  Expansion& operator=(const Expansion&) = delete;
  ~Expansion() = default;

  /// Mixes what `body` gives for each way. It finds the rolled arguments replaced, perhaps by pending ones.
  /// `restarted` is called before any later walk.
  template <class Body, class Restarted>
  Value run(std::span<Value> arguments, const Body& body, const Restarted& restarted) {
    for (plan();;) {
      try {
        do {
          fill(arguments);
          record(body());
        } while (advance());
        return finish();
      } catch (const Restart& again) {
        if (again.owner != this) throw;
        restart(again);
        restarted();
      }
    }
  }

  /// Call before `run`, for each argument that is to be rolled. The dice are not empty.
  void add(std::size_t argument, Value dice, bool as_sequence);

  /// Whether the runs come in AnyDice's order, so that each may see what the last one set.
  [[nodiscard]] bool is_ordered() const { return ordered_; }

  /// Call before `run`, if the body has a loop that tells `sweep` of its rounds.
  void allow_sweep() { may_sweep_ = true; }
  /// Null unless the pool is being swept.
  [[nodiscard]] RollSweep* sweep() { return sweep_.get(); }

  /// Call before `run`, if a run may be a round of a loop.
  void allow_repeats() { repeating_.emplace(); }
  /// Says that the whole call is to be added to the result of this run.
  void repeat() { repeats_now_ = true; }

  const Value& choose(Source& source);
  /// For a pending parameter: an outcome that compares with the number as its own will.
  Outcome stand_in(Source& source, Op op, Outcome number);
  Outcome read(const View& view, const Reading& reading);
  /// Whether listing a view's rolls is within reach.
  [[nodiscard]] bool can_list() const;

 private:
  struct Choice {
    Source* source;  ///< Null for a reading.
    Integer
        factor;  ///< The chance of the choices so far is `factor` times the weight of this one, over `total`.
    Integer total;
    Integer weight;  ///< `factor` times that weight.
    std::vector<std::size_t>
        cuts;  ///< For a comparison: where each side starts in the table, and the last ends.
  };

  struct Read {
    std::vector<Outcome> key;
    std::shared_ptr<const JointPmf> joint_pmf;
    std::size_t place = 0;
  };

  void plan();
  Outcome read_by_sweep(const View& view, const Reading& reading);
  void restart(const Restart& again);
  void fill(std::span<Value> arguments);
  void record(const Value& result);
  void record(Mixer& mixer, const Value& result);
  bool advance();
  bool step(Choice& choice);
  void load(Source& source) const;
  void show(Source& source);
  Value finish();
  void push(Source* source, const Integer& total, const Integer& weight);
  [[nodiscard]] PoolStatistic statistic_for(const View& view, const Reading& reading) const;
  std::shared_ptr<const JointPmf> joint_pmf_of(const PoolStatistic& statistic);

  StatisticCache& cache_;
  const Shortcuts& shortcuts_;
  bool highest_first_;
  bool ordered_ = false;
  std::vector<Source> sources_;
  std::vector<Choice> choices_;
  std::vector<Read> reads_;
  std::vector<Condition> conditions_;  ///< One for each of `reads_`.
  std::vector<Outcome> key_;
  double ways_ = 1;  ///< If everything were listed.
  double work_on_readings_ = 0;
  bool may_sweep_ = false;
  std::unique_ptr<RollSweep> sweep_;
  double end_of_sweep_ = 0;  ///< The work at which it is given up.
  Mixer mixer_;
  std::optional<Repeats> repeating_;
  bool repeats_now_ = false;
};

/// The table of a roll whose every outcome matters, however unlikely.
const Pmf& every_outcome(const Dist& roll);

}  // namespace odds::anydice
