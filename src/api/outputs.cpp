#include "api/outputs.h"

namespace odds {

std::vector<report::Series> run_anydice(std::string_view text, const anydice::RunOptions& options,
                                        Solver solver) {
  anydice::Program program = anydice::parse(text);
  analyse(program);
  // One run gives all the outputs, so it is repeated only when one of them needs more precision.
  std::map<int, std::vector<anydice::Output>> runs;
  std::vector<report::Series> all;
  for (std::size_t i = 0; i == 0 || i < runs.begin()->second.size(); ++i) {
    const anydice::Output* output = nullptr;
    const auto evaluate = [&](int level) {
      if (!runs.contains(level)) runs.emplace(level, run(program, options));
      if (runs.at(level).empty()) {
        mistake_at({text.size(), text.size()}, "this program shows nothing",
                   "add a line that runs, such as `output 3d6`");
      }
      output = &runs.at(level).at(i);
      Odds odds;
      odds.is_empty = !output->roll;
      if (output->roll) odds.cases.push_back({1, {{{{1, *output->roll}}, {}}}});
      return odds;
    };
    try {
      report::Result result = solver.settle(evaluate, true);
      all.push_back({output->name, {}, output->notes, false, false, true});
      all.back().results.push_back(std::move(result));
    } catch (Failure& failure) {
      if (!failure.span && output != nullptr) failure.span = output->span;
      throw;
    }
  }
  return all;
}

}  // namespace odds
