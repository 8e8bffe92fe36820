#include "algebra/guard.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "algebra/flint.h"
#include "algebra/thread.h"
#include "base/budget.h"
#include "base/failure.h"
#include "base/system.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-redundant-declaration)
extern "C" {
/// GMP exports this, but does not declare it.
void* __gmp_default_allocate(std::size_t);
/// These are null in a FLINT that has no aligned allocator.
[[gnu::weak]] void __flint_get_all_memory_functions(void* (**)(std::size_t),
                                                    void* (**)(std::size_t, std::size_t),
                                                    void* (**)(void*, std::size_t), void (**)(void*),
                                                    void* (**)(std::size_t, std::size_t), void (**)(void*));
[[gnu::weak]] void __flint_set_all_memory_functions(void* (*)(std::size_t),
                                                    void* (*)(std::size_t, std::size_t),
                                                    void* (*)(void*, std::size_t), void (*)(void*),
                                                    void* (*)(std::size_t, std::size_t), void (*)(void*));
}
// NOLINTEND(bugprone-reserved-identifier,readability-redundant-declaration)

namespace odds {
namespace {

/// For a small call, a new batch of FLINT's numbers, and the tables that it makes on first use.
constexpr double kThreadPoolBytes = 4 * kSmallCallBytes;
/// Blocks of many sizes leave gaps in a pool.
constexpr double kPoolPerByte = 1.5;
/// GMP aborts on a number whose limbs an `int`, or whose bits an `unsigned long`, cannot count. It may ask
/// for more room than a result needs, so this is half of that.
constexpr double kLongestBytes =
    std::min(static_cast<double>(INT_MAX) * sizeof(mp_limb_t), static_cast<double>(ULONG_MAX) / 8) / 2;

struct ThreadState {
  EmergencyPool* own_pool = nullptr;
  EmergencyPool* call_pool = nullptr;  ///< During a large call.
  bool is_short = false;               ///< The system has refused memory.
  /// FLINT's list of spare numbers doubles as it fills, in any call. It is no longer than this.
  std::size_t longest_list = 0;
};

constinit thread_local ThreadState state;

/// Null for some other user of the libraries, who gets what it always would.
void* borrow(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) noexcept {
  if (Budget::current() == nullptr) return nullptr;
  state.is_short = true;
  pool_needs_care = true;
  void* block = nullptr;
  for (EmergencyPool* pool : {state.call_pool, state.own_pool}) {
    if (block == nullptr && pool != nullptr) block = pool->lend(size, alignment);
  }
  return block;
}

/// The functions that a library had before, with the pools behind them.
struct Allocator {
  void* (*system_allocate)(std::size_t);
  void* (*system_reallocate)(void*, std::size_t);
  void (*system_release)(void*);

  [[nodiscard]] void* allocate(std::size_t size) const noexcept {
    count_allocation(size);
    void* const block = system_allocate(size);
    return block != nullptr ? block : borrow(size);
  }

  [[nodiscard]] void* reallocate(void* old, std::size_t size) const noexcept {
    const std::optional<std::size_t> lent = EmergencyPool::size_of(old);
    if (!lent) {
      count_allocation(size);
      if (void* const block = system_reallocate(old, size)) return block;
    }
    void* const block = lent ? allocate(size) : borrow(size);
    if (block == nullptr || old == nullptr) return block;
    std::memcpy(block, old, std::min(size, lent ? *lent : usable_size(old)));
    release(old);
    return block;
  }

  void release(void* block) const noexcept {
    EmergencyPool::size_of(block) ? EmergencyPool::give_back(block) : system_release(block);
  }
};

void hook_flint() {
  static Allocator plain{};
  static Allocator aligned{};
  static void* (*allocate_zeros)(std::size_t, std::size_t);
  static void* (*allocate_aligned)(std::size_t, std::size_t);
  const auto allocate = [](std::size_t size) { return plain.allocate(size); };
  const auto zeros = [](std::size_t count, std::size_t size) {
    count_allocation(count * size);
    if (void* const block = allocate_zeros(count, size)) return block;
    void* const block = borrow(count * size);
    return block != nullptr ? std::memset(block, 0, count * size) : nullptr;
  };
  const auto reallocate = [](void* old, std::size_t size) {
    if (size > state.longest_list) {
      state.longest_list = size;
      pool_needs_care = true;
    }
    return plain.reallocate(old, size);
  };
  const auto release = [](void* block) { plain.release(block); };
  if (__flint_get_all_memory_functions == nullptr) {
    __flint_get_memory_functions(&plain.system_allocate, &allocate_zeros, &plain.system_reallocate,
                                 &plain.system_release);
    return __flint_set_memory_functions(allocate, zeros, reallocate, release);
  }
  __flint_get_all_memory_functions(&plain.system_allocate, &allocate_zeros, &plain.system_reallocate,
                                   &plain.system_release, &allocate_aligned, &aligned.system_release);
  __flint_set_all_memory_functions(
      allocate, zeros, reallocate, release,
      [](std::size_t alignment, std::size_t size) {
        count_allocation(size);
        void* const block = allocate_aligned(alignment, size);
        return block != nullptr ? block : borrow(size, alignment);
      },
      [](void* block) { aligned.release(block); });
}

/// As GMP itself would, for another user of it, or if a call has outgrown its estimate and its pool.
void* or_abort(void* block) noexcept {
  if (block == nullptr) std::abort();
  return block;
}

/// GMP's own functions abort, so they cannot be wrapped. A host program's are left alone.
void hook_gmp() {
  void* (*allocate)(std::size_t) = nullptr;
  mp_get_memory_functions(&allocate, nullptr, nullptr);
  if (allocate != __gmp_default_allocate) return;
  static constexpr Allocator kForGmp{std::malloc, std::realloc, std::free};
  mp_set_memory_functions(
      [](std::size_t size) { return or_abort(kForGmp.allocate(size)); },
      [](void* old, std::size_t, std::size_t size) { return or_abort(kForGmp.reallocate(old, size)); },
      [](void* block, std::size_t) { kForGmp.release(block); });
}

/// False if there is no room for a new one.
bool renew_own_pool(double bytes) noexcept {
  EmergencyPool::Owner pool = EmergencyPool::make(bytes);
  if (pool == nullptr) return false;
  const EmergencyPool::Owner old(std::exchange(state.own_pool, pool.release()));
  return true;
}

/// Keeps the thread's pool able to hold the next doubling of the list, or else empties the list.
void keep_pool_ahead() noexcept {
  if (state.own_pool == nullptr) return;
  const double wanted = 2 * static_cast<double>(state.longest_list) + kThreadPoolBytes / 2;
  if (!state.is_short && (wanted <= state.own_pool->bytes() || renew_own_pool(wanted))) return;
  _fmpz_cleanup();
  state.longest_list = 0;
}

Cost within_gmp_limit(const Cost& cost) {
  if (cost.longest <= kLongestBytes) return cost;
  limit_reached(fmt::format("this needs a number of {:.3g} digits, past the {:.3g} that one can have",
                            cost.longest * 8 * std::log10(2.0), kLongestBytes * 8 * std::log10(2.0)),
                "use fewer or smaller dice");
}

}  // namespace

void check_before_call() {
  if (std::exchange(pool_needs_care, false)) keep_pool_ahead();
  if (std::exchange(state.is_short, false)) throw std::bad_alloc();
  if (bytes_before_poll < 0) poll_allocations();
}

void check_before_free() noexcept {
  keep_pool_ahead();
  pool_needs_care = state.is_short;
}

LargeCall::LargeCall(const Cost& cost) : claim_(within_gmp_limit(cost).bytes, cost.work) {
  if (pool_needs_care) check_before_call();
  pool_ = EmergencyPool::make(kPoolPerByte * cost.bytes);
  if (pool_ == nullptr) throw std::bad_alloc();
#ifdef __wasm__
  // The heap has grown to hold the pool, and no other thread can take that room.
  pool_.reset();
#endif
  state.call_pool = pool_.get();
}

LargeCall::~LargeCall() {
  state.call_pool = nullptr;
}

void prepare_thread() {
  [[maybe_unused]] static const bool is_hooked = [] {
    hook_flint();
    hook_gmp();
    return true;
  }();
  state.is_short = false;
  const double bytes = kThreadPoolBytes + 2 * static_cast<double>(state.longest_list);
  if ((state.own_pool == nullptr || state.own_pool->has_loans()) && !renew_own_pool(bytes))
    throw std::bad_alloc();
  struct Cleanup {
    ~Cleanup() {
      flint_cleanup();
      const EmergencyPool::Owner last(std::exchange(state.own_pool, nullptr));
    }
  };
  thread_local const Cleanup cleanup;
}

}  // namespace odds
