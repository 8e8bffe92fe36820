// Reads pools, among them those that are rolled once and read several times (see pool/path_enumerator.h).
//
// Pools that are named one after another share one enumerator, so that a statistic can look at several of
// them. A pool that outlives its `let` takes along what was read there, as conditions. Only a statistic that
// spans enumerators has to have the outer pools' dice listed.
#pragma once

#include "exact/use.h"
#include "exact/values/labels.h"

namespace odds::exact {

class SharedPools {
 public:
  /// The enumerator of a `let` that is being evaluated. Its rolls are shared for its lifetime.
  class Live {
   public:
    explicit Live(SharedPools& pools) : paths(pools.cache_), pools_(pools) { pools.live_.push_back(this); }
    ~Live() { pools_.live_.pop_back(); }
    Live(const Live&) = delete;
    Live& operator=(const Live&) = delete;

    PathEnumerator paths;
    std::vector<Value> open_values;  ///< Of its unbounded statistics, on this path.

   private:
    SharedPools& pools_;
  };

  /// Whose the rolls in some pools are.
  struct FreeDraws {
    std::vector<PathEnumerator*> owners;
    bool has_free = false;  ///< Some roll belongs to no live enumerator.
  };

  using ThenPools = std::function<Evaluated(const std::vector<ConditionedPool>&, Use)>;

  explicit SharedPools(LabelCodes& labels) : labels_(labels) {}

  [[nodiscard]] FreeDraws draws_of(const std::vector<Pool>& pools) const;
  /// True if the value holds no symbol and no shared roll, so that it means the same anywhere.
  [[nodiscard]] bool is_closed(const Value& value) const;
  /// Appends a key for a closed value. One that is no constant is known by its address, and is pinned.
  bool append_closed_key(const Value& value, Key& key, std::vector<Value>& pinned) const;

  /// The pool, with its free rolls shared through `paths`.
  Pool adopt(const ConditionedPool& pool, PathEnumerator& paths) const;
  /// A path's result, in which each pool carries what that path has read of it.
  Evaluated released(const Value& result, PathEnumerator& paths);

  /// A value as the face of a die: a label gets its code. `also` goes into the denominator.
  Partial<RandomNumber> as_faces(const Value& value, Outcome also = 0);
  /// Mixes what `then` gives for each way of taking the values as pools. A number is a pool of one die.
  Evaluated with_pools(const std::vector<Value>& values, Use use, const ThenPools& then);
  /// The pools, independent except where live enumerators share them, and all that is known of them.
  std::pair<std::vector<Pool>, std::vector<Condition>> side_by_side(
      const std::vector<ConditionedPool>& pools);

  /// A null statistic is the total. Denominators play no part.
  Evaluated read(const std::shared_ptr<const Statistic>& statistic, const std::vector<ConditionedPool>& pools,
                 Use use);
  /// With each pool replaced by its total.
  Evaluated total(const Value& value, Use use);
  /// With each pool replaced by a mixture of fixed dice.
  Evaluated enumerate(const Value& value);
  /// As labels: its faces, or the sizes of its sets.
  Evaluated listing(const ConditionedPool& pool, bool of_sizes, Use use);

 private:
  /// For a pool whose dice show records.
  Evaluated total_of_records(ConditionedPool pool, Use use);
  [[nodiscard]] Live* owner(Outcome number) const;
  ConditionedPool renumbered(const ConditionedPool& pool, const std::function<Outcome()>& next_number) const;
  Evaluated read_in(PathEnumerator& paths, const PoolStatistic& statistic);
  Partial<Pool> with_owners_listed(const Pool& pool, const PathEnumerator* spared);
  Pool fixed_like(const Pool& pool, Outcome id);

  LabelCodes& labels_;
  StatisticCache cache_;
  std::vector<Live*> live_;  ///< The innermost is last.
};

}  // namespace odds::exact
