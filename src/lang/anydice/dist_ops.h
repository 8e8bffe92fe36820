#pragma once

#include <span>

#include "lang/anydice/memo.h"
#include "lang/anydice/run.h"
#include "pool/path_enumerator.h"

namespace odds::anydice {

/// AnyDice's operations on dice, in terms of the engine's. The same operation on the same dice gives the same
/// object, so a body that rolls dice does that work in its first run only.
class DistOps {
 public:
  DistOps(StatisticCache& cache, bool remembers) : cache_(cache), remembers_(remembers) {}

  /// Dice as they are, and otherwise the die that always shows the sum.
  Value as_dice(const Value& value);
  /// `d faces`.
  Value die(const Value& faces);
  /// `count d faces`.
  Value roll(const Value& count, const Value& faces);
  /// Each is a number or dice, and one is dice. The operator is not `@` or `d`.
  Value apply(Op op, const Value& a, const Value& b);
  /// The new value of a variable, rounded if its weights are growing too long.
  Value fed_back(const Dice& before, const Value& after);
  Value negate(const Value& dice);
  Value absolute(const Value& dice);
  /// Each is a number or dice, and neither is empty.
  Value extreme(bool highest, const Value& a, const Value& b);
  /// The sum of the dice at `ranks`, among all of these pools. None is empty.
  Value kept(std::span<const Value> pools, const Ranks& ranks);
  /// The dice are not empty.
  Value at(const Value& places, const Value& dice, bool highest_first);
  Value count(const Value& values, const Value& dice);
  /// With no depth, it has no limit.
  Value explode(const Value& dice, std::optional<Outcome> depth);

  /// The dice are not empty.
  static Outcome highest_outcome(const Dice& dice);

 private:
  enum class Job : std::uint8_t {
    certain,
    die,
    roll,
    apply,
    fed_back,
    negate,
    absolute,
    extreme,
    kept,
    at,
    count,
    explode
  };

  template <class Make>
  Value once(Job job, std::span<const Value> inputs, const Make& make);
  template <class Make>
  Value once(Job job, std::initializer_list<Value> inputs, const Make& make) {
    return once(job, std::span(inputs), make);
  }
  Value roll_rolled(const Dice& count, const Dice& faces);
  Value total_of(const Pool& pool, const DepthLimitMass& depth_mass);

  StatisticCache& cache_;
  bool remembers_;
  Memo memo_;
};

}  // namespace odds::anydice
