// Built-in functions that make, sift and read pools.
#include <fmt/core.h>

#include <algorithm>

#include "base/precision.h"
#include "dice/builtins.h"
#include "dice/evaluator.h"
#include "pool/explode.h"

namespace odds::dice {
namespace {

/// The test that is the second argument, whose numbers come first in `numbers`.
Score test_of(const Expr& call, const std::vector<Value>& numbers) {
  const Expr& test = *call.operands[1];
  if (test.kind != Expr::Kind::test) return faces_where(Op::equal, numbers[0]);
  if (!test.ops.empty()) return faces_where(test.ops[0], numbers[0]);
  return faces_between(numbers[0], numbers[1]);
}

Pool deal_from(const Dist& die, Outcome count, Outcome copies) {
  if (!die.bounds().finite() || !is_whole(die.table()))
    mistake("a deck needs a die with a limited number of faces");
  const Table& table = die.table();
  Faces deck;
  Outcome cards = 0;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const std::optional<Outcome> each = (table.weights[i] * copies).to_int64();
    if (!each) mistake("this deck has too many cards");
    deck.emplace_hint(deck.end(), table.outcomes[i], *each);
    cards = checked_add(cards, *each);
  }
  if (count > cards) {
    mistake(fmt::format("{} cards cannot be dealt from a deck of {}", count, cards),
            cards == copies
                ? "a name holds one roll of a die; name the deck with `def`, or mark its parameter `roll`"
                : "add `copies: 4` for four of each face");
  }
  return pools::deal(count, std::move(deck));
}

}  // namespace

Value Evaluator::with_hands(const std::vector<Value>& values, Use use,
                            const std::function<Value(const std::vector<Hand>&, Use)>& then) {
  std::vector<Hand> hands;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto* mixture = values[i].as<Mixture>();
    if (const auto* hand = values[i].as<Hand>()) {
      hands.push_back(*hand);

    } else if (mixture == nullptr) {
      const Dist faces = as_faces(values[i]);
      hands.push_back({values[i].as<Roll>() == nullptr && faces.certain()
                           ? pools::fixed({{*faces.certain(), 1}})
                           : pools::die(faces),
                       {}});
    } else {
      const Nested nested(1);
      std::vector<Value> chosen = values;
      return map_parts(values[i], [&](const Value& part) {
        chosen[i] = part;
        return with_hands(chosen, use.in_loop(), then);
      });
    }
  }
  return then(hands, use);
}

Score Evaluator::test_in(const Expr& call, const std::vector<Value>& numbers, const Pool& pool) {
  const Expr& test = *call.operands[1];
  const bool orders = test.kind == Expr::Kind::test && (test.ops.empty() || test.ops[0] > Op::not_equal);
  if (orders) labels_.require_numbers(pool);
  return test_of(call, orders ? numbers : std::vector{labels_.encoded(numbers[0])});
}

Value Evaluator::joined(const std::vector<Hand>& hands) {
  auto [parts, given] = side_by_side(hands);
  return Value::of(Hand{pools::join(parts), std::move(given)});
}

Value Evaluator::pool_function(const Expr& expr, Frame& frame, Use use) {
  std::vector<Value> pools;
  std::vector<Value> numbers;
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    const Role role = expr.builtin->role(i);
    if (!expr.operands[i] || role == Role::roll || role == Role::rule) continue;
    const Expr& operand = *expr.operands[i];
    if (operand.kind == Expr::Kind::test) {
      for (const ExprPtr& end : operand.operands) numbers.push_back(evaluate(*end, frame, use.operand()));
    } else {
      (role == Role::pool ? pools : numbers)
          .push_back(evaluate(operand, frame, use.operand(role != Role::pool)));
    }
  }
  // A rolled count is composed, not taken value by value.
  if (expr.builtin->function == Function::repeat) return make_pool(expr, frame, numbers);
  return bind_all(std::move(numbers), use.operand(), [&](const std::vector<Value>& bound, Use inner) {
    std::ranges::for_each(bound, require_known);
    if (pools.empty()) return make_pool(expr, frame, bound);
    return with_hands(pools, inner, [&](const std::vector<Hand>& hands, Use last) {
      return on_hands(expr, frame, hands, bound, last);
    });
  });
}

Dist Evaluator::faces_of(const Expr& roll, Frame& frame, bool as_deck) {
  // A lone die is taken as it is, since its weights say how many cards a deck has.
  const Value value = repeatable(roll, frame, !as_deck);
  const auto* hand = value.as<Hand>();
  return hand != nullptr && hand->pool->kind == PoolNode::Kind::die ? hand->pool->roll.value()
                                                                    : as_faces(total(value, {}));
}

std::vector<std::pair<Value, Integer>> Evaluator::deck_of(const Expr& expr, std::vector<Value> slots) {
  Frame frame{std::move(slots)};
  const Dist faces = faces_of(expr, frame, true);
  const Table& table = faces.table();
  if (table.empty()) throw Undecided();
  std::vector<std::pair<Value, Integer>> deck;
  deck.reserve(table.size());
  for (std::size_t i = 0; i < table.size(); ++i)
    deck.emplace_back(labels_.decoded(table.outcomes[i]), table.weights[i]);
  return deck;
}

Value Evaluator::hand_of(const std::vector<Value>& faces) {
  Faces counts;
  for (const Value& face : faces) ++counts[as_faces(face).certain().value()];
  return Value::of(pools::fixed(std::move(counts)));
}

Value Evaluator::make_pool(const Expr& expr, Frame& frame, const std::vector<Value>& numbers) {
  const auto faces = [&] {
    return faces_of(*expr.operands[1], frame, expr.builtin->function == Function::deal);
  };
  const auto last = [&](Outcome least, const char* what) {
    return expr.operands[2] ? std::optional(whole_number(numbers.back(), least, what)) : std::nullopt;
  };
  if (expr.builtin->function == Function::repeat) {
    const Dist count = dice_count(numbers[0]);
    return Value::of(count.certain() == 0 ? pools::fixed({}) : pools::dice(count, faces()));
  }
  if (expr.builtin->function == Function::deal) {
    return Value::of(deal_from(faces(), whole_number(numbers[0], 0, "a number of cards"),
                               last(1, "a number of copies").value_or(1)));
  }
  const Dist die = as_dist(repeatable(*expr.operands[0], frame, true));
  if (!expr.operands[1] && (!die.is_whole() || !die.bounds().high)) {
    mistake("this roll has no top value to explode on", "give a test, as in `explode(..., >=10)`");
  }
  if (expr.operands[1])
    return Value::of(compounding(die, {test_of(expr, numbers), false, last(0, "a depth")}));
  Outcome top = die.bounds().high.value();
  for (Outcome reach = 1;; reach = checked_multiply(reach, 2)) {  // The bound itself may be impossible.
    const Table window = die.clamped(saturating_add(top, -reach), top);
    if (!is_whole(window)) throw Undecided();
    if (window.outcomes.back() == saturating_add(top, -reach)) continue;
    top = window.outcomes.back();
    return Value::of(compounding(die, {Score::between(top, top), false, last(0, "a depth")}));
  }
}

Value Evaluator::on_hands(const Expr& expr, Frame& frame, const std::vector<Hand>& hands,
                          const std::vector<Value>& numbers, Use use) {
  const Hand& hand = hands[0];
  const auto view = [&](Pool pool) { return Value::of(Hand{std::move(pool), hand.given}); };
  const Function function = expr.builtin->function;
  for (const Function ranks :
       {Function::highest, Function::lowest, Function::nth, Function::longest_run, Function::beats}) {
    for (std::size_t i = 0; function == ranks && i < hands.size(); ++i)
      labels_.require_numbers(hands[i].pool);
  }
  switch (function) {
    case Function::pool:
      return joined(hands);
    case Function::highest:
    case Function::lowest: {
      const Outcome k = numbers.empty() ? 1 : whole_number(numbers[0], 0, "a number of dice to keep");
      return view(pools::keep(hand.pool, Ranks::keeping(function == Function::highest, k)));
    }
    case Function::only:
      return view(pools::only(hand.pool, test_in(expr, numbers, hand.pool)));
    case Function::unique:
      return view(pools::unique(hand.pool));
    case Function::without: {
      auto [parts, given] = side_by_side(hands);
      return Value::of(Hand{pools::without(parts[0], parts[1]), std::move(given)});
    }
    case Function::each:
      return each_die(hand, [&, &rule = *expr.operands[1]](const Value& face) {
        frame.slots[rule.slot] = labels_.decoded(face);
        return labels_.encoded(repeatable(*rule.operands[0], frame, true));
      });
    case Function::size:
      if (const std::optional<Outcome> size = hand.pool->fixed_size();
          size && hand.pool->kind == PoolNode::Kind::fixed)
        return *size;
      return total(view(pools::relabel(hand.pool, Score(1))), use);
    case Function::nth:
      return total(
          view(pools::keep(hand.pool, {true, whole_number(numbers[0], 1, "a die's place") - 1, 1, 0})), use);
    case Function::count:
      return total(view(pools::relabel(hand.pool, test_in(expr, numbers, hand.pool))), use);
    case Function::largest_set:
      return read({Reader::Kind::largest_set}, hands, use);
    case Function::sets:
      return read({Reader::Kind::sets, {}, whole_number(numbers[0], 1, "the size of a set")}, hands, use);
    case Function::longest_run:
      return read({Reader::Kind::longest_run}, hands, use);
    case Function::beats:
      return read({Reader::Kind::beats}, hands, use);
    default:
      return fold(expr, frame, hand, numbers[0], use);
  }
}

}  // namespace odds::dice
