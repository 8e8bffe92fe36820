// 64-bit Windows, from version 8.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// These need the one above.
#include <malloc.h>
#include <process.h>
#include <psapi.h>

#include <cfenv>
#include <limits>

#include "base/system.h"

namespace odds {

double resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
  return static_cast<double>(counters.WorkingSetSize);
}

double spare_bytes() {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  const bool is_capped = QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job,
                                                   sizeof(job), nullptr) != 0 &&
                         (job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0;
  return is_capped ? static_cast<double>(job.ProcessMemoryLimit) / 2
                   : std::numeric_limits<double>::infinity();
}

void return_free_memory() {
  _heapmin();
}

std::size_t usable_size(void* block) {
  return _msize(block);
}

std::size_t stack_left() {
  ULONG_PTR bottom = 0;
  ULONG_PTR top = 0;
  GetCurrentThreadStackLimits(&bottom, &top);
  return reinterpret_cast<ULONG_PTR>(__builtin_frame_address(0)) - bottom;
}

unsigned usable_cores() {
  return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

Join start_thread(std::size_t stack_bytes, const std::function<void()>& work) {
  const auto body = [](void* its_work) -> unsigned {
    // Windows starts a thread with `long double` rounded to a double's digits, and the error bounds need them
    // all.
    std::fesetenv(FE_PC64_ENV);
    (*static_cast<const std::function<void()>*>(its_work))();
    return 0;
  };
  if (stack_bytes > std::numeric_limits<unsigned>::max()) return nullptr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the C library gives a handle
  auto* const thread = reinterpret_cast<HANDLE>(
      _beginthreadex(nullptr, static_cast<unsigned>(stack_bytes), body,
                     const_cast<std::function<void()>*>(&work), STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (thread == nullptr) return nullptr;
  return [thread] {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
  };
}

}  // namespace odds
