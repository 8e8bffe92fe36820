// Decks. A deck is its equally likely cards, never reduced to lowest terms.
//
// A roll's chances say what share of the cards shows each face, but not how many cards there are. That is its
// number of ways, which is counted from the expression: 60 for `d60 <= 4`, and 36 for `2d6`.
#pragma once

#include "exact/values/value.h"

namespace odds::exact {

class Evaluator;

/// One copy of the deck of a `deal`: a fixed pool, or a mixture of those.
Evaluated deck_of(Evaluator& evaluator, const Node& deal, Frame& frame);

Evaluated deal(Evaluator& evaluator, const Node& node, Frame& frame, std::optional<Outcome> dealt,
               Outcome copies);

}  // namespace odds::exact
