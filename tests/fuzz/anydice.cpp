#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::Input input(data, size);
  input.options.language = oddsmith::Language::anydice;
  input.options.unbounded = input.choose(2) == 1;
  input.check_program();
  return 0;
}
