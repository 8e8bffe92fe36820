#pragma once

#include <functional>
#include <map>

#include "base/precision.h"
#include "report/result.h"

namespace odds {

/// Works out one result at the precision that its digits need: quickly at first, and harder if need be.
class Solver {
 public:
  /// Evaluates the result at the current precision, which differs for each `level`.
  using Evaluate = std::function<Odds(int level)>;

  Solver(const report::Style& style, Arithmetic arithmetic) : style_(style), arithmetic_(arithmetic) {}

  /// `lists_outcomes` is false if the result is known to be one number.
  report::Result settle(const Evaluate& evaluate, bool lists_outcomes);

 private:
  /// What is kept at a level may be used again, so the reasons why it is not exact last as long.
  struct History {
    const char* reason = nullptr;
    bool rounded = false;
  };

  [[nodiscard]] Precision::Settings settings(int doublings, bool deep) const;
  [[nodiscard]] bool is_good(const report::Result& result, int doublings, bool rounded) const;
  [[nodiscard]] Fraction wanted(bool rounded) const;
  report::Result attempt(const Evaluate& evaluate, const Precision::Settings& settings, int level);

  const report::Style& style_;
  Arithmetic arithmetic_;
  std::map<int, History> histories_;
};

}  // namespace odds
