// The rows of a table of one or more rolls.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/figures.h"
#include "report/result.h"

namespace odds::report {

struct Row {
  Cell::Kind kind;
  Outcome first = 0;
  Outcome last = 0;  ///< Past `first` where outcomes are grouped.
  std::string label;
};

/// One roll's weights, for each row.
struct Column {
  std::vector<Integer> exactly;
  std::vector<Integer> at_least;  ///< The row's first number. Empty for a roll with labels.
  Integer total;
  Integer slack;
  bool finite;
  std::shared_ptr<const Tolerance> tolerance;
  bool starts_at_lowest = false;  ///< Nothing can lie before the first row.
  bool ends_at_highest = false;

  [[nodiscard]] Chance chance(const Integer& weight) const;
  /// The total of a table that is not exact counts nothing, so it is not shown.
  [[nodiscard]] Chance certainty() const {
    return slack.is_zero() ? Chance{total, total, 0} : Chance{1, 1, 0};
  }
  [[nodiscard]] Chance chance(std::size_t row, Measure measure) const;
  [[nodiscard]] Chance chance_at_least(std::size_t row) const;
  /// Of the row's last number.
  [[nodiscard]] Chance chance_at_most(std::size_t row) const;
};

struct Rows {
  /// The rolls share their rows. For reading, and without a range, thousands of outcomes are grouped.
  Rows(const std::vector<const Distribution*>& rolls, const Style& style);

  std::vector<Row> rows;
  std::vector<Column> columns;
  Outcome group_size = 1;
};

/// Such as `7`, `10 to 19`, `41+` or a label.
std::string row_text(const Row& row, const Style& style);

}  // namespace odds::report
