// The values that a loop runs over, and the choice among them. The sampler shares these.
#pragma once

#include "core/forms.h"
#include "exact/values/value.h"

namespace odds::exact {

/// The whole numbers from one constant to another.
std::vector<Value> range_between(const Value& first, const Value& last);
/// For a loop that picks among no items.
[[noreturn]] void nothing_to_pick();
/// For constant scores: the place of the first that is the best.
std::size_t place_of_best(const core::Loop& loop, const std::vector<Value>& scores);

}  // namespace odds::exact
