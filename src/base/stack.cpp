#include "base/stack.h"

#include <algorithm>
#include <exception>
#include <new>

#include "base/budget.h"
#include "base/system.h"

namespace odds {
namespace {

#ifdef ODDSMITH_SANITIZED
constexpr std::size_t kStackPerLevel = std::size_t{128} << 10U;
#else
constexpr std::size_t kStackPerLevel = std::size_t{16} << 10U;
#endif

}  // namespace

std::size_t stack_for(int nesting) {
  // The built-in games nest too, so the stack is never smaller than the default limit needs.
  return kStackPerLevel * static_cast<std::size_t>(std::max(nesting, Limits().nesting));
}

void with_enough_stack(int nesting, const std::function<void()>& work) {
  if (stack_left() >= stack_for(nesting)) return work();
  std::exception_ptr failure;
  const std::function<void()> caught = [&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  };
  const Join join = start_thread(stack_for(nesting), caught);
  if (!join) throw std::bad_alloc();
  join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace odds
