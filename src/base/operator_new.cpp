// What the linker's `--wrap` puts in front of `operator new`. See base/allocation.h. Where the linker has no
// such option nothing refers to this file, and only `spend` and `reserve` poll for C++'s own allocations.
#include <algorithm>
#include <memory>
#include <new>

#include "base/allocation.h"
#include "base/budget.h"

// The linker's name for it depends on the type of a size.
#ifdef _WIN32
#define ODDSMITH_NEW "_Znwy"
#else
#define ODDSMITH_NEW "_Znwm"
#endif
void* plain_new(std::size_t size) asm("__real_" ODDSMITH_NEW);
void* metered_new(std::size_t size) asm("__wrap_" ODDSMITH_NEW);

namespace odds {
namespace {

constexpr std::size_t kPage = 4096;
constexpr std::size_t kBytesPerPoll = std::size_t{4} << 20U;
/// A block is large if it takes more than this share of the limit.
constexpr double kLargeShare = 1.0 / 64;

struct Delete {
  void operator()(void* block) const { operator delete(block); }
};

/// The system counts a page only once it is written to, so a large block is touched at once. Otherwise
/// several could each be found to fit, and then be filled together.
void* allocate_large(std::size_t size) {
  Claim claim(static_cast<double>(size));
  std::unique_ptr<void, Delete> block(plain_new(size));
  auto* const bytes = static_cast<volatile char*>(block.get());
  for (std::size_t start = 0; start < size; start += kBytesPerPoll) {
    const std::size_t length = std::min(size - start, kBytesPerPoll);
    for (std::size_t at = 0; at < length; at += kPage) bytes[start + at] = 0;
    claim.use(static_cast<double>(length));
    poll_limits();
  }
  return block.release();
}

[[gnu::noinline]] void* allocate_after_poll(std::size_t size) {
  poll_allocations();
  const Budget* budget = budget_for_allocations();
  const bool large = budget != nullptr && static_cast<double>(size) > kLargeShare * budget->limits().bytes;
  return large ? allocate_large(size) : plain_new(size);
}

}  // namespace
}  // namespace odds

void* metered_new(std::size_t size) {
  odds::count_allocation(size);
  return odds::bytes_before_poll >= 0 ? plain_new(size) : odds::allocate_after_poll(size);
}
