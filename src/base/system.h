// What the engine asks of the operating system. Each file in `system/` answers for one system.
#pragma once

#include <cstddef>
#include <functional>

namespace odds {

/// What this process holds now or, where the system does not say, the most that it has held so far.
double resident_bytes();

/// What a calculation may plan on: half of any cap on the process, which leaves room for scratch space.
double spare_bytes();

/// Gives the system whatever `malloc` holds but does not use, where it can.
void return_free_memory();

/// At least what was asked for, for a block from `malloc`.
std::size_t usable_size(void* block);

/// What is left of this thread's stack. 0 if that cannot be known, as on a coroutine's own stack.
std::size_t stack_left();

unsigned usable_cores();

/// Waits for a thread to end. It must be called once.
using Join = std::function<void()>;

/// Calls `work`, which must not throw and must outlive the thread. Empty if there is no room for a thread.
Join start_thread(std::size_t stack_bytes, const std::function<void()>& work);

}  // namespace odds
