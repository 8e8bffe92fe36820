#include "exact/pools/primitives.h"

#include <algorithm>
#include <stdexcept>

#include "base/precision.h"
#include "distribution/summary.h"
#include "exact/evaluator.h"
#include "exact/pools/decks.h"
#include "exact/values/records.h"

namespace odds::exact {
namespace {

using core::Draw;
using core::Measure;
using core::Transform;

/// A primitive with its operands evaluated: a pool for each that takes one, and a constant for each number.
/// What it rolls several times is left as a node.
class Application {
 public:
  using Finish = Evaluated (Application::*)() const;

  static Evaluated run(Evaluator& evaluator, const Node& node, Frame& frame, Use use, Finish finish) {
    std::vector<Value> pools;
    std::vector<Value> numbers;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const core::Role role = role_of(node, i);
      if (!node.operands[i] || role.repeats) continue;
      const bool is_test = node.operands[i]->as<core::Test>() != nullptr;
      for (const NodePtr& operand :
           is_test ? std::span(node.operands[i]->operands) : std::span(&node.operands[i], 1)) {
        ODDS_TRY((role.takes_pool ? pools : numbers).emplace_back(),
                 evaluator.evaluate(operand, frame, use.operand()));
      }
    }
    if (const auto* how = node.as<Measure>();
        how != nullptr && how->kind == Measure::Kind::size &&
        any_part(pools[0], [](const Value& part) { return as_list(part) != nullptr; })) {
      return map_parts(pools[0], [](const Value& list) -> Evaluated {
        if (as_list(list) == nullptr) mistake("this can be a list or a pool", "make every case a list");
        return Value(std::ssize(as_list(list)->fields));
      });
    }
    return evaluator.binder.bind_all(
        std::move(numbers), use.operand(), [&](const std::vector<Value>& bound, Use inner) -> Evaluated {
          ODDS_CHECK(require_known(bound));
          return evaluator.rules.with_like_pools(
              pools, inner, [&](const std::vector<ConditionedPool>& chosen, Use last) {
                return (Application(evaluator, node, frame, chosen, bound, last).*finish)();
              });
        });
  }

  Evaluated draw() const {
    switch (node_.as<Draw>()->kind) {
      case Draw::Kind::die:
      case Draw::Kind::listed: {
        ODDS_TRY(const RandomNumber die, evaluator_.dice.die(node_, numbers_));
        return Value::of(pools::die(die.dist), die.denominator);
      }
      case Draw::Kind::deal:
        return deal(evaluator_, node_, frame_, whole_number(numbers_[0], 0, "a number of cards"),
                    last_number(1, "a number of copies").value_or(1));
      case Draw::Kind::cards:
        return deal(evaluator_, node_, frame_, std::nullopt,
                    last_number(1, "a number of copies").value_or(1));
      case Draw::Kind::chance: {
        const Interval chance = as_chance(numbers_[0]);
        Mixer mixer;
        mixer.add(chance.low, 1);
        mixer.add(1 - chance.high, 0);
        return mixer.finish();
      }
      case Draw::Kind::explode:
        return exploded_total();
      case Draw::Kind::repeat:
        break;
    }
    throw std::logic_error("a count was taken value by value");
  }

  Evaluated transform() const {
    const Transform& how = *node_.as<Transform>();
    switch (how.kind) {
      case Transform::Kind::join:
      case Transform::Kind::without:
      case Transform::Kind::common: {
        auto [parts, given] = evaluator_.pools.side_by_side(pools_);
        const auto of_two = how.kind == Transform::Kind::without ? pools::without : pools::common;
        return Value::of(ConditionedPool{
            .pool = how.kind == Transform::Kind::join ? pools::join(parts) : of_two(parts[0], parts[1]),
            .given = std::move(given),
            .denominator = denominator()});
      }
      case Transform::Kind::reroll:
      case Transform::Kind::explode:
        return rolled_again(how);
      case Transform::Kind::raise:
      case Transform::Kind::cap:
        return clamped(how.kind == Transform::Kind::raise ? Op::maximum : Op::minimum);
      case Transform::Kind::keep_highest:
      case Transform::Kind::keep_lowest:
        return view(pools::keep(numbered(), Ranks::keeping(how.kind == Transform::Kind::keep_highest,
                                                           whole(0, "a number of dice to keep"))));
      case Transform::Kind::drop_highest:
      case Transform::Kind::drop_lowest:
        return view(pools::keep(numbered(), Ranks::dropping(how.kind == Transform::Kind::drop_highest,
                                                            whole(0, "a number of dice to drop"))));
      case Transform::Kind::only: {
        ODDS_TRY(const StepFunction test, test_on_any_faces());
        return view(pools::only(pool(), test));
      }
      case Transform::Kind::unique:
        return view(pools::unique(pool()));
      case Transform::Kind::matching:
        return view(pools::matching(pool(), whole(1, "the size of a set")));
      case Transform::Kind::each:
        break;
    }
    return evaluator_.rules.each(pools_[0], [&](const Value& face) -> Evaluated {
      const Binding<Value> binding(frame_, face);
      return evaluator_.repeatable(node_.operands[1]->operands[0], frame_);
    });
  }

  Evaluated measure() const {
    const Measure& how = *node_.as<Measure>();
    switch (how.kind) {
      case Measure::Kind::size:
        if (pool()->kind == PoolNode::Kind::fixed) return Value(pool()->fixed_size().value());
        return score(pool(), StepFunction(1));
      case Measure::Kind::nth:
        return total(pools::keep(
            numbered(),
            {.from_top = true, .skip = whole_number(numbers_[0], 1, "a die's place") - 1, .take = 1}));
      case Measure::Kind::count: {
        ODDS_TRY(const StepFunction test, test_on_any_faces());
        return score(pool(), test);
      }
      case Measure::Kind::successes: {
        const std::vector<Value> limits = numbers_over(denominator());
        const StepFunction failures = faces_passing(
            test_at(2), std::span(limits).subspan(node_.operands[1]->operands.size()), OtherKinds::refuse);
        return score(numbered(),
                     StepFunction::combine(test_on_numbers(denominator()), failures, std::minus()));
      }
      case Measure::Kind::fold:
        return evaluator_.rules.fold(pools_, numbers_[0], node_, frame_, use_);
      case Measure::Kind::faces:
      case Measure::Kind::set_sizes:
        return evaluator_.pools.listing(pools_[0], how.kind == Measure::Kind::set_sizes, use_);
      case Measure::Kind::statistic:
        break;
    }
    const StatisticDefinition& statistic = *how.statistic;
    for (const ConditionedPool& each : pools_) {
      if (statistic.needs != StatisticDefinition::Needs::any_faces)
        evaluator_.labels.require_numbers(each.pool);
    }
    if (statistic.needs == StatisticDefinition::Needs::whole_numbers && denominator() > 1)
      not_whole("each face here");
    const Outcome parameter = statistic.parameter ? whole_number(numbers_[0], statistic.parameter->least,
                                                                 statistic.parameter->meaning)
                                                  : 0;
    return evaluator_.pools.read(statistic.make(parameter), pools_, use_);
  }

 private:
  Application(Evaluator& evaluator, const Node& node, Frame& frame, const std::vector<ConditionedPool>& pools,
              const std::vector<Value>& numbers, Use use)
      : evaluator_(evaluator), node_(node), frame_(frame), pools_(pools), numbers_(numbers), use_(use) {}

  [[nodiscard]] const Pool& pool() const { return pools_[0].pool; }
  /// The pool, for whatever adds or orders its dice.
  [[nodiscard]] const Pool& numbered() const {
    evaluator_.labels.require_numbers(pool());
    return pool();
  }
  [[nodiscard]] Value view(Pool of) const {
    return Value::of(
        ConditionedPool{.pool = std::move(of), .given = pools_[0].given, .denominator = denominator()});
  }
  [[nodiscard]] Outcome denominator() const { return pools_[0].denominator; }
  Evaluated score(const Pool& of, const StepFunction& points) const {
    return evaluator_.pools.total(
        Value::of(ConditionedPool{.pool = pools::relabel(of, points), .given = pools_[0].given}), use_);
  }
  Evaluated total(Pool of) const { return evaluator_.pools.total(view(std::move(of)), use_); }

  /// The second operand.
  [[nodiscard]] Outcome whole(Outcome least, const char* what) const {
    return blaming(*node_.operands[1], [&] { return whole_number(numbers_[0], least, what); });
  }
  /// The third operand, if it is there.
  [[nodiscard]] std::optional<Outcome> last_number(Outcome least, const char* what) const {
    return node_.operands[2] ? std::optional(whole_number(numbers_.back(), least, what)) : std::nullopt;
  }

  [[nodiscard]] const core::Test& test_at(std::size_t operand) const {
    return *node_.operands[operand]->as<core::Test>();
  }
  /// The operands, to be compared with numerators.
  [[nodiscard]] std::vector<Value> numbers_over(Outcome common) const {
    std::vector<Value> scaled = numbers_;
    for (Value& number : scaled) {
      if (common > 1 && !number.is_label_or_record())
        number = apply_to_constants(Op::multiply, number, common);
    }
    return scaled;
  }
  [[nodiscard]] StepFunction test_on_numbers(Outcome common) const {
    return faces_passing(test_at(1), numbers_over(common), OtherKinds::refuse);
  }

  /// Records that are equal may have different codes, since a field that is left out is 0.
  [[nodiscard]] StepFunction test_on_records() const {
    std::vector<StepFunction::Step> steps;
    for (const Outcome code : pools::possible_faces(pool())) {
      const Value face = evaluator_.labels.decoded(code, denominator());
      const auto compare = [&](Op op, const Value& other) {
        return are_equal(face, other) == (op == Op::equal);
      };
      steps.push_back({.from = code, .value = passes(face, test_at(1), numbers_, compare).take() ? 1 : 0});
    }
    return steps.empty() ? StepFunction() : StepFunction::listed(steps);
  }

  Partial<StepFunction> test_on_any_faces() const {
    const auto orders = [](const core::Test::Clause& clause) {
      return clause != Op::equal && clause != Op::not_equal;
    };
    if (std::ranges::any_of(test_at(1).clauses, orders)) {
      evaluator_.labels.require_numbers(pool());
      return faces_passing(test_at(1), numbers_over(denominator()), OtherKinds::skip);
    }
    if (std::ranges::any_of(numbers_, holds_record)) return test_on_records();
    std::vector<Value> codes = numbers_over(denominator());
    for (Value& face : codes) {
      ODDS_TRY(face, evaluator_.labels.encoded(face));
    }
    return faces_passing(test_at(1), codes, OtherKinds::skip);
  }

  Evaluated exploded_total() const {
    ODDS_TRY(const Value roll, evaluator_.repeatable(node_.operands[0], frame_));
    const Outcome common = denominator_of_faces({&roll, 1});
    ODDS_TRY(const ScaledDist die, to_dist(numerators(roll, common)));
    const StepFunction test =
        node_.operands[1] ? test_on_numbers(common) : faces_where(Op::equal, highest_outcome(die.dist));
    return over(Value::of(compounding(die.dist, {.test = test, .depth = last_number(0, "a depth")})), common);
  }

  Evaluated rolled_again(const Transform& how) const {
    (void)numbered();
    ODDS_TRY(const Value one_die, evaluator_.repeatable(node_.operands[2], frame_));
    const Outcome common = denominator_of_faces({&one_die, 1}, denominator());
    if (how.penetrates && common > 1) not_whole("each face of a penetrating die");
    const auto stretched = [&](const Dist& die, Outcome its) {
      return its == common ? die : affine(die, common / unit(its), 0);
    };
    const StepFunction test = test_on_numbers(common);
    const ConditionedPool& next = *one_die.as<ConditionedPool>();
    const Dist extra = stretched(next.pool->roll.value(), next.denominator);
    const auto change = [&](const Dist& die) {
      return how.kind == Transform::Kind::reroll ? evaluator_.dice.rerolled(die, test, extra, how)
                                                 : evaluator_.dice.exploded(die, test, extra, how);
    };
    // A reroll of every face is refused even if no die is left to reroll.
    if (how.kind == Transform::Kind::reroll) change(extra);
    return evaluator_.rules.replace_dice(pools_[0], [&](const std::vector<Dist>& dice) {
      Rules::Replacements all{.denominator = common};
      for (const Dist& die : dice) all.pools.push_back(change(stretched(die, denominator())));
      return all;
    });
  }

  Evaluated clamped(Op op) const {
    (void)numbered();
    const Value limit = denominator() == 0 ? Value(whole(kLowest, "a face")) : numbers_[0];
    return evaluator_.rules.each(pools_[0], [&](const Value& face) { return apply(op, face, limit); });
  }

  Evaluator& evaluator_;
  const Node& node_;
  Frame& frame_;
  const std::vector<ConditionedPool>& pools_;
  const std::vector<Value>& numbers_;
  Use use_;
};

Partial<Dist> dice_count(const Value& value) {
  if (value.as<RandomNumber>() == nullptr && value.as<Mixture>() == nullptr)
    return Dist(whole_number(value, 0, "a number of dice"));
  ODDS_TRY(const Dist count, to_whole_dist(value, "a number of dice"));
  if (count.bounds().low >= 0) return count;
  if (!chance_between(count, kLowest, -1).low.is_zero())
    mistake("a number of dice can be negative here", "keep it from going below zero with `max(..., 0)`");
  return maximum(count, Dist(0));
}

/// A rolled count is composed with the die, and not taken value by value.
Evaluated repeated(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  ODDS_TRY(const Value written, evaluator.evaluate(node.operands[0], frame, use.operand()));
  ODDS_TRY(const Dist count, blaming(*node.operands[0], [&] { return dice_count(written); }));
  if (count.certain() == 0 && !node.operands[1]->is_die()) return Value::of(pools::fixed({}));
  ODDS_TRY(const Value each, evaluator.repeatable(node.operands[1], frame));
  if (const auto* die = each.as<ConditionedPool>())
    return Value::of(pools::copies(count, die->pool), die->denominator);
  ODDS_TRY(const RandomNumber faces, evaluator.pools.as_faces(each));
  return Value::of(pools::dice(count, faces.dist), faces.denominator);
}

}  // namespace

Partial<std::optional<Value>> total_of_calls(Evaluator& evaluator, const Node& pool, Frame& frame, Use use) {
  const auto is_plain_call = [](const Node& each) {
    return each.as<core::Call>() != nullptr && each.as<core::Call>()->recursive;
  };
  if (!pool.is(Draw::Kind::repeat) || pool.operands[0]->recurs || !is_plain_call(*pool.operands[1]))
    return {std::nullopt};
  ODDS_TRY(const Value written, evaluator.evaluate(pool.operands[0], frame, use.operand()));
  ODDS_TRY(const Dist count, blaming(*pool.operands[0], [&] { return dice_count(written); }));
  if (count.certain() == 0 || !count.bounds().finite()) return {std::nullopt};
  ODDS_TRY(const Value each, evaluator.evaluate(pool.operands[1], frame, use.in_loop()));
  const auto* call = each.as<RandomNumber>();
  if (call == nullptr || call->dist.certain() != 0 || call->denominator != 0 || call->symbols.size() != 1 ||
      call->symbols.begin()->first > 0)
    return {std::nullopt};
  ODDS_TRY(Value sum, apply(Op::multiply, each, Value::of(count)));
  return {std::move(sum)};
}

Outcome highest_outcome(const Dist& roll) {
  if (!roll.is_complete() || !roll.bounds().high)
    mistake("this roll has no top value to explode on", "give a test, as in `explode(..., >=10)`");
  const Outcome bound = *roll.bounds().high;
  if (roll.is_tight()) return bound;
  for (Outcome reach = 1;; reach = checked_multiply(reach, 2)) {
    const Pmf window = roll.clamped(saturating_add(bound, -reach), bound);
    if (!is_complete(window)) throw Undecided();
    if (window.outcomes.back() != saturating_add(bound, -reach)) return window.outcomes.back();
  }
}

Evaluated evaluate_draw(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  if (node.is(Draw::Kind::repeat)) return repeated(evaluator, node, frame, use);
  return Application::run(evaluator, node, frame, use, &Application::draw);
}

Evaluated evaluate_transform(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  return Application::run(evaluator, node, frame, use, &Application::transform);
}

Evaluated evaluate_measure(Evaluator& evaluator, const Node& node, Frame& frame, Use use) {
  return Application::run(evaluator, node, frame, use, &Application::measure);
}

}  // namespace odds::exact
