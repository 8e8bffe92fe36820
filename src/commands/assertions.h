#pragma once

#include "commands/job.h"
#include "source/diagnostic.h"

namespace odds {

struct FailedAssertion {
  std::string file;
  Place place;
  std::string name;                     ///< With the values of its `--for` names.
  std::vector<report::Question> sides;  ///< Each has one answer.
};

/// Tries each of the program's assertions for every setting of its names, and appends those that fail.
void check_assertions(Job& job, const dice::Program& program, const std::string& file,
                      std::vector<FailedAssertion>& failed);

/// Such as `core.dice:3:8: failed: P(hit) == 55%`, and then a line for each side.
std::vector<std::string> lines_for(const FailedAssertion& failed, const report::Style& style);
/// The member `failed`, with a comma before it. Empty if none did.
std::string json_for(const std::vector<FailedAssertion>& failed, const report::Style& style);

}  // namespace odds
