// Stacks that hold the deepest nesting that the limits allow. std::thread cannot be given one.
#pragma once

#include <pthread.h>

#include <functional>
#include <optional>

namespace odds {

/// Calls `work`, which must not throw and must outlive the thread. Gives nothing if there is no room for one.
std::optional<pthread_t> start_thread(int nesting, const std::function<void()>& work);

/// Does the work on this thread if it has enough stack left, and otherwise waits for one that has.
/// Throws what the work throws, or `std::bad_alloc`.
void with_enough_stack(int nesting, const std::function<void()>& work);

}  // namespace odds
