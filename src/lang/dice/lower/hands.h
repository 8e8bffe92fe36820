#pragma once

#include "core/node.h"

namespace odds::dice {

/// For `faces(p) == "6, 5, 5"`: the same test as counts of those faces, which needs no list of every hand.
/// Null for any other two operands.
core::NodePtr shows_hand(const core::Node& roll, const core::Node& wanted, const core::Origin& origin);

}  // namespace odds::dice
