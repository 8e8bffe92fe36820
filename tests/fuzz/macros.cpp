// Chat messages, whose tool is either named or left to their marks.
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::Input input(data, size);
  input.options.dialect = static_cast<oddsmith::Dialect>(input.choose(4));
  if (input.choose(2) == 1) input.options.variables = {"n=0..2"};
  input.options.limits.seconds = fuzz::kSecondsToRead;
  input.check_program();
  return 0;
}
