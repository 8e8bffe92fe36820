#pragma once

#include "exact/binder.h"

namespace odds::exact {

class Evaluator;

/// Runs a user's rule on the faces of a pool, for `each` and `fold`. It owns the numbering of folds' states.
class Rules {
 public:
  using Rule = std::function<Evaluated(const Value& face)>;

  explicit Rules(Evaluator& evaluator) : evaluator_(evaluator) {}

  /// What takes the place of each of some dice. They are plain pools, with one denominator.
  struct Replacements {
    std::vector<Pool> pools;
    Outcome denominator = 0;
  };
  using Replace = std::function<Partial<Replacements>(const std::vector<Dist>& dice)>;

  /// `also` goes into the result's denominator.
  Evaluated each(const ConditionedPool& pool, const Rule& rule, Outcome also = 0);
  /// The pools have one denominator.
  Evaluated fold(const std::vector<ConditionedPool>& pools, const Value& start, const Node& node,
                 Frame& frame, Use use);
  Evaluated replace_dice(const ConditionedPool& pool, const Replace& replace);
  /// As `SharedPools::with_pools`, but the pools get one denominator.
  Evaluated with_like_pools(const std::vector<Value>& values, Use use, const SharedPools::ThenPools& then);
  [[nodiscard]] bool has_folded() const { return !states_.empty(); }

 private:
  /// The rule's result for the faces from each of `starts` up to the next.
  struct Steps {
    std::vector<Outcome> starts;
    std::vector<Value> results;
  };

  /// Nothing unless the rule rolls nothing, and gives all high enough faces one value. It takes codes.
  Partial<std::optional<Steps>> as_steps(const Pool& pool, const Rule& rule);
  Partial<std::optional<std::pair<Outcome, Value>>> last_step(Outcome lowest, const Rule& rule);
  Partial<ConditionedPool> with_like_faces_merged(ConditionedPool pool, const Rule& rule);

  Partial<Outcome> id_of(const Value& state);
  Partial<Outcome> next_state(const Node& lambda, Frame& frame, Outcome state, const Value& face,
                              std::span<const Outcome> counts);
  Evaluated fold_listed(const std::vector<ConditionedPool>& pools, Outcome first, const Node& node,
                        Frame& frame);

  Evaluator& evaluator_;
  std::vector<Value> states_;
  boost::unordered_flat_map<Key, Outcome, NumbersHash> state_ids_;
  Outcome folds_made_ = 0;
};

}  // namespace odds::exact
