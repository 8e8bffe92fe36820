// Linux and macOS.
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#include <sys/auxv.h>
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <thread>

#include "base/system.h"

namespace odds {

double resident_bytes() {
  // The peak would let each call of a long-lived program grow by the whole limit again.
  if (const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC); file >= 0) {
    std::array<char, 128> text{};
    const bool was_read = read(file, text.data(), text.size() - 1) > 0;
    close(file);
    if (const char* pages = std::strchr(text.data(), ' '); was_read && pages != nullptr)
      return static_cast<double>(std::strtoll(pages, nullptr, 10)) *
             static_cast<double>(sysconf(_SC_PAGESIZE));
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss);
#else
  return static_cast<double>(usage.ru_maxrss) * 1024;
#endif
}

double spare_bytes() {
  double bytes = std::numeric_limits<double>::infinity();
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit cap{}; getrlimit(resource, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY)
      bytes = std::min(bytes, static_cast<double>(cap.rlim_cur) / 2);
  }
  return bytes;
}

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::size_t usable_size(void* block) {
#ifdef __APPLE__
  return malloc_size(block);
#else
  return malloc_usable_size(block);
#endif
}

std::size_t stack_left() {
  std::uintptr_t top = 0;
  std::size_t size = 0;
#ifdef __linux__
  if (gettid() == getpid()) {
    // The program's name is the first thing on the main stack. To ask pthread would be to read /proc.
    top = getauxval(AT_EXECFN);
    constexpr rlim_t kMost = rlim_t{1} << 30U;  // With no limit, any address would seem to be on it.
    if (rlimit limit{}; getrlimit(RLIMIT_STACK, &limit) == 0) size = std::min(limit.rlim_cur, kMost);
  } else if (pthread_attr_t attributes{}; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* bottom = nullptr;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    top = reinterpret_cast<std::uintptr_t>(bottom) + size;
  }
#endif
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return here <= top && top - here < size ? size - (top - here) : 0;
}

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
  return std::thread::hardware_concurrency();
}

Join start_thread(std::size_t stack_bytes, const std::function<void()>& work) {
  const auto body = [](void* its_work) -> void* {
    (*static_cast<const std::function<void()>*>(its_work))();
    return nullptr;
  };
  pthread_attr_t attributes{};
  pthread_attr_init(&attributes);
  pthread_t thread{};
  const bool started =
      pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
      pthread_create(&thread, &attributes, body, const_cast<std::function<void()>*>(&work)) == 0;
  pthread_attr_destroy(&attributes);
  if (!started) return nullptr;
  return [thread] { pthread_join(thread, nullptr); };
}

}  // namespace odds
