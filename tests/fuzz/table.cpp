#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  struct Subject {
    const char* program;
    oddsmith::Axes axes;
  };
  static const std::array<Subject, 10> subjects{{{"d6! - d6!"},
                                                 {"2d6, d12"},
                                                 {R"(d{"miss": 2, "hit": 1})"},
                                                 {"P(n d6 >= s)", {"n", "s"}},
                                                 {"P(n d4 + b >= t)", {"n,b", "t"}},
                                                 {"2d6 + m", {"m", ""}},
                                                 {"n d4", {"", "n"}},
                                                 {"(a: d4, b: d3!); P(d6 > 2)"},
                                                 {"P(d(x)! >= t)", {"t", "x"}},
                                                 {"P(d20 >= n); mean(n d4)", {"n", ""}}}};
  fuzz::Input input(data, size);
  const Subject& subject = subjects[input.choose(subjects.size())];
  if (input.choose(4) == 1) input.options.trials = 1000;
  input.check([&] { return oddsmith::check({input.text}, {subject.program}, subject.axes, input.options); });
  return 0;
}
