#include "base/shared_library.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "base/failure.h"

namespace odds {

SharedLibrary::SharedLibrary(const char* file, const char* job, const char* package)
    : handle_(dlopen(file, RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ == nullptr)
    mistake(fmt::format("{} needs the library {}, which is not installed", job, file),
            fmt::format("install it; on Debian and Ubuntu, the package is {}", package));
}

void* SharedLibrary::address_of(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) mistake(fmt::format("an installed library is too old: it lacks `{}`", name));
  return address;
}

}  // namespace odds
