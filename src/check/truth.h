// The true chances of a roll, over the outcomes that a table names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/headings.h"
#include "report/result.h"

namespace odds::check {

/// The outcomes that one row is for, and its cells.
struct Row {
  std::size_t line;
  std::string name;
  std::optional<std::pair<Outcome, Outcome>> outcomes;  ///< Nothing for a label.
  std::vector<std::string> cells;
};

/// The outcomes in a name that may also say what they mean, as in `2-6 Miss` or `Fair (+2)`.
std::optional<std::pair<Outcome, Outcome>> outcomes_named(const std::string& name);

inline bool is_tail(const std::pair<Outcome, Outcome>& outcomes) {
  return outcomes.first == kLowest || outcomes.second == kHighest;
}

/// Whether a name is this label in any letter case, perhaps with a remark, as in `Miss (6-)`.
bool names_label(const std::string& name, const std::string& label);

class Truth {
 public:
  /// It can be asked only about these rows.
  Truth(const report::Distribution& roll, const std::vector<Row>& rows);

  [[nodiscard]] Estimate of(const Row& row, Relation relation) const;
  [[nodiscard]] Estimate between(Outcome first, Outcome last) const;

  /// The number of equally likely rolls, or 0.
  [[nodiscard]] const Integer& natural_total() const { return natural_total_; }

 private:
  const report::Distribution& roll_;
  Table sums_;
  Fraction cut_;
  Integer natural_total_;
};

}  // namespace odds::check
