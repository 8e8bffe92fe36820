#include "algebra/thread.h"

#include <cstdlib>
#include <mutex>
#include <new>

#include "algebra/flint.h"
#include "base/budget.h"

// NOLINTBEGIN(bugprone-reserved-identifier): GMP exports these, but does not declare them.
extern "C" void* __gmp_default_allocate(std::size_t);
extern "C" void* __gmp_default_reallocate(void*, std::size_t, std::size_t);
// NOLINTEND(bugprone-reserved-identifier)

namespace odds {
namespace {

/// Outside a budget, the caller is some other user of the libraries, and gets what it always would.
void* checked(void* block) {
  if (block == nullptr && Budget::current() != nullptr) throw std::bad_alloc();
  return block;
}

void hook_flint() {
  static void* (*allocate)(std::size_t);
  static void* (*allocate_zeros)(std::size_t, std::size_t);
  static void* (*reallocate)(void*, std::size_t);
  void (*release)(void*) = nullptr;
  __flint_get_memory_functions(&allocate, &allocate_zeros, &reallocate, &release);
  __flint_set_memory_functions(
      [](std::size_t size) { return checked(allocate(size)); },
      [](std::size_t count, std::size_t size) { return checked(allocate_zeros(count, size)); },
      [](void* old, std::size_t size) {
        void* const block = reallocate(old, size);
        // If this was FLINT's list of spare numbers, its recorded size is now wrong. Emptying it mends that.
        if (block == nullptr) _fmpz_cleanup_mpz_content();
        return checked(block);
      },
      release);
}

/// GMP's own functions abort, so they cannot be wrapped. A host program's are left alone.
void hook_gmp() {
  void* (*allocate)(std::size_t) = nullptr;
  mp_get_memory_functions(&allocate, nullptr, nullptr);
  if (allocate != __gmp_default_allocate) return;
  mp_set_memory_functions(
      [](std::size_t size) {
        void* const block = checked(std::malloc(size));
        return block != nullptr ? block : __gmp_default_allocate(size);
      },
      [](void* old, std::size_t old_size, std::size_t size) {
        void* const block = checked(std::realloc(old, size));
        return block != nullptr ? block : __gmp_default_reallocate(old, old_size, size);
      },
      nullptr);
}

}  // namespace

void prepare_thread() {
  static std::once_flag hooked;
  std::call_once(hooked, [] {
    hook_flint();
    hook_gmp();
  });
  struct Cleanup {
    ~Cleanup() { flint_cleanup(); }
  };
  thread_local const Cleanup cleanup;
}

}  // namespace odds
