// The type of each form, from those of its operands.
#pragma once

#include "core/node.h"

namespace odds::core {

/// All of the node is set but its type.
Type type_of(const Node& node);

/// Of the result of an operator.
unsigned kinds_of(Op op, const Type& a, const Type& b);

/// Of the name in a loop. `source` is the type of its list or pool.
unsigned item_kinds(Loop::Domain domain, const Type& source);

/// How many of the first operands are pools.
std::size_t pools_read_by(const Measure& measure);

}  // namespace odds::core
