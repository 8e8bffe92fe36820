// Stacks that hold the deepest nesting that the limits allow. std::thread cannot be given one.
#pragma once

#include <cstddef>
#include <functional>

namespace odds {

/// In bytes.
std::size_t stack_for(int nesting);

/// Does the work on this thread if it has enough stack left, and otherwise waits for one that has.
/// Throws what the work throws, or `std::bad_alloc`.
void with_enough_stack(int nesting, const std::function<void()>& work);

}  // namespace odds
