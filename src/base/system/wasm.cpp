// WebAssembly, which has one thread, and a memory that only grows.
#include <malloc.h>

#include <cstdint>
#include <limits>

#include "base/system.h"

namespace odds {

double resident_bytes() {
  return static_cast<double>(__builtin_wasm_memory_size(0)) * 65536;
}

double spare_bytes() {
  return std::numeric_limits<double>::infinity();
}

void return_free_memory() {}

std::size_t usable_size(void* block) {
  return malloc_usable_size(block);
}

/// An overflow traps, and the module's host reports that.
std::size_t stack_left() {
  return SIZE_MAX;
}

unsigned usable_cores() {
  return 1;
}

Join start_thread(std::size_t /*stack_bytes*/, const std::function<void()>& /*work*/) {
  return nullptr;
}

}  // namespace odds
