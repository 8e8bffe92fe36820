// What was estimated by rolling, as plain data.
#pragma once

#include "report/model/result.h"
#include "report/model/rolled.h"

namespace odds::report {

/// The interval misses the true value once in a thousand times. It is no bound.
struct Estimated {
  double value = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] double margin() const { return std::max(value - low, high - value); }
};

struct EstimatedRow {
  Rolled outcome;
  Estimated exactly;
  std::optional<Estimated> at_least;  ///< If every outcome is a number.
};

/// A question's answer, or a roll's table.
struct Estimation {
  std::string name;
  std::vector<Setting> settings;
  std::vector<std::string> readings;
  std::vector<std::string> notes;
  std::uint64_t samples = 0;  ///< For each question in it.
  bool is_chance = false;
  std::optional<Estimated> answer;
  std::vector<EstimatedRow> rows;
  std::optional<Estimated> mean;
};

}  // namespace odds::report
