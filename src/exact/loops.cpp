// `sum(k in 1..6, x)` and its kin. The body is rolled afresh for each item, so its values are independent.
#include "exact/loops.h"

#include <algorithm>

#include "exact/evaluator.h"
#include "exact/values/loop_items.h"
#include "exact/values/records.h"
#include "pool/subsets.h"

namespace odds::exact {
namespace {

using core::Loop;

/// Joins them in pairs, so that a long sum is not deeply nested.
Evaluated joined_by(Op op, std::span<const Value> values) {
  if (values.size() == 1) return values[0];
  ODDS_TRY(const Value left, joined_by(op, values.first(values.size() / 2)));
  ODDS_TRY(const Value right, joined_by(op, values.subspan(values.size() / 2)));
  return apply(op, left, right);
}

class Looper {
 public:
  Looper(Evaluator& evaluator, const Node& node, Frame& frame)
      : evaluator_(evaluator), node_(node), loop_(*node.as<Loop>()), frame_(frame) {}

  Evaluated over_range(Use use) {
    ODDS_TRY(const Value first, evaluator_.evaluate(node_.operands[1], frame_, use.operand()));
    ODDS_TRY(const Value last, evaluator_.evaluate(node_.operands[2], frame_, use.operand()));
    return evaluator_.binder.bind_all({first, last}, use.operand(),
                                      [&](const std::vector<Value>& ends, Use /*use*/) -> Evaluated {
                                        ODDS_CHECK(require_known(ends));
                                        return over(range_between(ends[0], ends[1]));
                                      });
  }

  Evaluated over_list_or_pool(Use use) {
    ODDS_TRY(const Value sources, evaluator_.evaluate(node_.operands[1], frame_, use.operand()));
    return map_parts(sources, [&](const Value& source) -> Evaluated {
      const Record* list = loop_.domain == Loop::Domain::items ? as_list(source) : nullptr;
      if (list == nullptr) return over_pool(source);
      if (!loop_.gives_item()) return over(list->fields);
      return evaluator_.binder.bind_all(
          list->fields, {}, [&](const std::vector<Value>& items, Use /*use*/) { return over(items); });
    });
  }

 private:
  Evaluated over_pool(const Value& source) {
    return evaluator_.pools.with_pools(
        {source}, {}, [&](const std::vector<ConditionedPool>& pools, Use /*use*/) -> Evaluated {
          ODDS_TRY(const Value listed, evaluator_.pools.enumerate(Value::of(pools[0])));
          return map_parts(listed,
                           [&](const Value& dice) { return over(items_in(*dice.as<ConditionedPool>())); });
        });
  }

  [[nodiscard]] std::vector<Value> items_in(const ConditionedPool& dice) const {
    std::vector<Outcome> faces;
    std::vector<Outcome> counts;
    for (auto entry = dice.pool->faces.rbegin(); entry != dice.pool->faces.rend(); ++entry) {
      if (entry->second == 0) continue;
      faces.push_back(entry->first);
      counts.push_back(entry->second);
    }
    std::vector<Value> items;
    if (loop_.domain == Loop::Domain::items) {
      for (const Outcome face : faces) items.push_back(evaluator_.labels.decoded(face, dice.denominator));
      return items;
    }
    for (const std::vector<Outcome>& taken : subsets_of(counts)) {
      Faces chosen = dice.pool->faces;
      for (std::size_t i = 0; i < faces.size(); ++i) chosen[faces[i]] = taken[i];
      items.push_back(Value::of(pools::fixed(std::move(chosen)), dice.denominator));
    }
    return items;
  }

  Evaluated over(const std::vector<Value>& items) {
    if (items.empty() && loop_.kind != Loop::Kind::sum) nothing_to_pick();
    std::vector<Value> scores;
    scores.reserve(items.size());
    for (const Value& item : items) {
      ODDS_TRY(scores.emplace_back(),
               evaluator_.binder.bind(item, {}, [&](const Value& outcome, Use /*use*/) {
                 const Binding<Value> binding(frame_, outcome);
                 return evaluator_.repeatable(node_.operands[0]->operands[0], frame_);
               }));
    }
    if (!loop_.gives_item()) return scores.empty() ? Value() : joined_by(loop_.op(), scores);
    ODDS_CHECK(require_known(scores));
    const auto is_certain = [](const Value& score) {
      return score.as<RandomNumber>() == nullptr && score.as<Mixture>() == nullptr;
    };
    return std::ranges::all_of(scores, is_certain) ? items[place_of_best(loop_, scores)]
                                                   : best_of_rolls(items, scores);
  }

  /// An item wins if its score beats the best of those before it, and no later one beats it.
  Evaluated best_of_rolls(const std::vector<Value>& items, const std::vector<Value>& scores) {
    const bool highest = loop_.op() == Op::maximum;
    std::vector<Value> from(scores);
    for (std::size_t i = scores.size() - 1; i-- > 1;) {
      ODDS_TRY(from[i], apply(loop_.op(), scores[i], from[i + 1]));
    }
    Mixer mixer;
    Value before = scores[0];
    for (std::size_t i = 0; i < scores.size(); ++i) {
      ODDS_TRY(const Value wins,
               evaluator_.binder.bind(scores[i], {}, [&](const Value& score, Use /*use*/) -> Evaluated {
                 ODDS_TRY(const Value leads,
                          i == 0 ? Value(1) : apply(highest ? Op::greater : Op::less, score, before));
                 ODDS_TRY(const Value lasts,
                          i + 1 == scores.size()
                              ? Value(1)
                              : apply(highest ? Op::at_least : Op::at_most, score, from[i + 1]));
                 return apply(Op::multiply, leads, lasts);
               }));
      for_each_outcome(wins, [&](const Fraction& chance, const Value& won) {
        if (*won.integer() == 1) mixer.add(chance, items[i]);
      });
      if (i == 0) continue;
      ODDS_TRY(before, apply(loop_.op(), before, scores[i]));
    }
    return mixer.finish();
  }

  Evaluator& evaluator_;
  const Node& node_;
  const Loop& loop_;
  Frame& frame_;
};

}  // namespace

Evaluated evaluate_loop(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  Looper looper(evaluator, node, frame);
  return node.as<Loop>()->domain == Loop::Domain::range ? looper.over_range(use)
                                                        : looper.over_list_or_pool(use);
}

}  // namespace odds::exact
