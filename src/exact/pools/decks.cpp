#include "exact/pools/decks.h"

#include <fmt/format.h>

#include "base/precision.h"
#include "exact/evaluator.h"
#include "exact/pools/ways.h"

namespace odds::exact {
namespace {

/// Whether it is a `let` or a call whose names hold nothing that is rolled for them.
bool only_names_known_things(const Node& node) {
  if (node.as<core::Let>() != nullptr) return !node.operands[0]->rolls && node.operands.size() == 2;
  const auto* call = node.as<core::Call>();
  if (call == nullptr || call->definition->component != nullptr) return false;
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    const core::Definition::Parameter& parameter = call->definition->parameters[i];
    if ((node.operands[i] ? node.operands[i] : parameter.fallback)->rolls && !parameter.fresh) return false;
  }
  return true;
}

const Faces& cards_in(const Value& deck) {
  return deck.as<ConditionedPool>()->pool->faces;
}

Evaluated cards_of_roll(Evaluator& evaluator, const NodePtr& node, Frame& frame) {
  using Makes = core::Transform::Kind;
  if (node->is(Makes::join) || node->is(Makes::only) || node->is(Makes::unique) ||
      node->is(core::Draw::Kind::repeat) || node->is(core::Draw::Kind::deal)) {
    mistake_in(*node,
               "as a deck, these dice could be their faces, the cards that they come out as, or their total",
               "list the cards, as in `d{1..13: 4, 0: 2}`; roll them first, as in `let hand = ... in deal(1, "
               "hand)`; or write `sum(...)`");
  }
  // Counts of cards cannot come from rounded chances.
  Precision::Settings exactly = Precision::settings();
  exactly.arithmetic = Arithmetic::exact;
  const Precision unrounded(exactly);
  ODDS_TRY(const Integer all, ways_of(evaluator, *node, frame));
  ODDS_TRY(const Value dice, evaluator.repeatable(node, frame));
  ODDS_TRY(const Value value, blaming(*node, [&] { return evaluator.pools.total(dice, {}); }));
  ODDS_TRY(const RandomNumber faces, evaluator.pools.as_faces(value));
  const Dist& roll = faces.dist;
  if (!roll.bounds().finite() || !is_complete(roll.table())) uneven_deck(*node);
  const Pmf& table = roll.table();
  Faces cards;
  for (std::size_t i = 0; i < table.size(); ++i) {
    spend(300);
    const Fraction count(table.weights[i] * all, table.total);
    if (!count.is_whole()) uneven_deck(*node);
    if (!all.to_int64()) too_many_cards();
    cards.emplace_hint(cards.end(), table.outcomes[i], count.numerator().to_int64().value());
  }
  return Value::of(pools::fixed(std::move(cards)), faces.denominator);
}

/// The dice that a pool shows, as fixed pools.
Evaluated known_dice(Evaluator& evaluator, const NodePtr& node, Frame& frame) {
  ODDS_TRY(const Value value, evaluator.repeatable(node, frame));
  return evaluator.pools.with_pools({value}, {}, [&](const std::vector<ConditionedPool>& pools, Use /*use*/) {
    return evaluator.pools.enumerate(Value::of(pools[0]));
  });
}

Evaluated cards_of(Evaluator& evaluator, const NodePtr& node, Frame& frame, bool has_copies) {
  const DepthGuard depth_guard(1);
  if (const Closure* closure = closure_of(*node, frame)) {
    Frame its = closure->frame;
    return cards_of(evaluator, closure->node, its, has_copies);
  }
  if (node->rolls && only_names_known_things(*node))
    return within(evaluator, *node, frame, [&](const NodePtr& body, Frame& inner) {
      return cards_of(evaluator, body, inner, has_copies);
    });
  if (node->as<core::If>() != nullptr && !node->operands[0]->rolls) {
    ODDS_TRY(const Truth truth, evaluator.truth(node->operands[0], frame, {}));
    return cards_of(evaluator, node->operands[truth.holds.is_zero() ? 2 : 1], frame, has_copies);
  }
  if (!node->is(core::Transform::Kind::without))
    return node->rolls ? cards_of_roll(evaluator, node, frame) : known_dice(evaluator, node, frame);
  if (has_copies) {
    mistake_in(*node, "the hand could be taken out of one copy of this deck, or out of each",
               "put the copies in the deck, as in `without(d{1..13: 4}, hand)`");
  }
  ODDS_TRY(const Value hands, known_dice(evaluator, node->operands[1], frame));
  ODDS_TRY(const Value decks, cards_of(evaluator, node->operands[0], frame, false));
  return map_parts(decks, [&](const Value& deck) {
    return map_parts(hands, [&](const Value& hand) {
      spend(50 * static_cast<double>(cards_in(deck).size()));
      return evaluator.rules.with_like_pools(
          {deck, hand}, {}, [](const std::vector<ConditionedPool>& both, Use /*use*/) {
            return Value::of(pools::without(both[0].pool, both[1].pool), both[0].denominator);
          });
    });
  });
}

}  // namespace

Evaluated deck_of(Evaluator& evaluator, const Node& deal, Frame& frame) {
  return cards_of(evaluator, deal.operands[1], frame, deal.operands[2] != nullptr);
}

Evaluated deal(Evaluator& evaluator, const Node& node, Frame& frame, std::optional<Outcome> dealt,
               Outcome copies) {
  const Node& source = *node.operands[1];
  ODDS_TRY(const Value decks, deck_of(evaluator, node, frame));
  return map_parts(decks, [&](const Value& deck) {
    Faces faces = cards_in(deck);
    std::erase_if(faces, [](const auto& entry) { return entry.second == 0; });
    Integer cards;
    for (auto& entry : faces) {
      cards += Integer(entry.second) * copies;
      if (!cards.to_int64()) too_many_cards();
      entry.second *= copies;
    }
    const Outcome count = dealt.value_or(cards.to_int64().value());
    const bool one_roll = cards == copies && source.as<core::Variable>() != nullptr && !source.rolls;
    const char* as_name =
        "a name holds one roll of a die; name the deck with `def`, or mark its parameter `roll`";
    if (cards < count) {
      const char* otherwise =
          source.as<core::Term>() != nullptr ? "add `copies: 4` for four of each face" : "";
      mistake(fmt::format("{} cards cannot be dealt from a deck of {}", count, cards.to_string()),
              one_roll ? as_name : otherwise);
    }
    if (one_roll && count > 1) mistake_in(source, "this deck is copies of a single card", as_name);
    if (!dealt) return Value::of(pools::fixed(std::move(faces)), deck.as<ConditionedPool>()->denominator);
    return Value::of(count == 0 ? pools::fixed({}) : pools::deal(count, std::move(faces)),
                     deck.as<ConditionedPool>()->denominator);
  });
}

}  // namespace odds::exact
