#pragma once

namespace odds {

/// A library that is loaded only when its job is asked for, so that it slows no other call's start. It is
/// never unloaded.
class SharedLibrary {
 public:
  /// It is a mistake if it is not installed. The message names the job and Debian's package.
  SharedLibrary(const char* file, const char* job, const char* package);

  /// The caller vouches for the function's type.
  template <class Result, class... Arguments>
  Result call(const char* name, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(address_of(name))(arguments...);
  }

 private:
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_;
};

}  // namespace odds
