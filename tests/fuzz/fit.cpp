// What `fit` takes as its target.
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::Input input(data, size);
  oddsmith::Candidates candidates{.dice = {"d4"}, .most = 1};
  if (input.choose(2) == 1) candidates = {.rolls = {{"2d6"}}};
  input.check([&] { return oddsmith::fit({input.text}, candidates, input.options); });
  return 0;
}
