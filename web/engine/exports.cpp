// What the WebAssembly module exports. src/instance.ts is the other side.
#include <iconv.h>

#include "bridge.h"
#include "oddsmith_internal.h"

// The build of the web page's first module names the other function of bridge.h.
#ifndef ODDSMITH_ANSWER
#define ODDSMITH_ANSWER answer
#endif

namespace {

/// Holds the request, and then the reply.
std::string buffer;

}  // namespace

extern "C" {

[[clang::import_module("oddsmith"), clang::import_name("progress")]] void progress(std::size_t done,
                                                                                   std::size_t all);

/// Makes room for a request of this many bytes.
[[clang::export_name("prepare")]] char* prepare(std::size_t size) {
  buffer = std::string(size, '\0');
  return buffer.data();
}

/// Gives the reply, which a zero byte ends.
[[clang::export_name("answer")]] const char* answer() {
  buffer = oddsmith::bridge::ODDSMITH_ANSWER(buffer, {.threads = 1, .progress = progress});
  return buffer.c_str();
}

// JavaScript hands over only UTF-8. These keep the C library's tables of other encodings out of the download.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
iconv_t iconv_open(const char* /*to*/, const char* /*from*/) {
  return nullptr;
}
std::size_t iconv(iconv_t /*converter*/, char** /*in*/, std::size_t* /*left*/, char** /*out*/,
                  std::size_t* /*room*/) {
  return SIZE_MAX;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/// After a trap, which unwinds nothing: how deeply the program was nested where it happened.
[[clang::export_name("nesting")]] int nesting() {
  return oddsmith::open_nesting();
}
}
