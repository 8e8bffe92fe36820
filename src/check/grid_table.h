#pragma once

#include "check/verdict.h"

namespace odds::check {

/// A table with a row for each value of one name, and a column for each value of another, or for each of
/// several questions.
class GridTable {
 public:
  /// With no name for them, the columns are the program's results in order.
  GridTable(const Cells& cells, std::string row_name, std::string column_name);

  /// Such as `n=1,2,3`: one for the rows, and perhaps one for the columns.
  [[nodiscard]] std::vector<std::string> variables() const;

  /// `all` was worked out for those.
  [[nodiscard]] Verdict check(const std::vector<report::Series>& all) const;
  /// For a roll in each row, in their order, and a column for each outcome that the heading names.
  [[nodiscard]] Verdict check(const std::vector<report::NamedRoll>& rolls) const;

 private:
  struct Cell {
    Entry entry;
    std::string row;     ///< The value.
    std::string column;  ///< The value, or the column's place.
  };

  void read();
  [[nodiscard]] Verdict start_verdict() const;
  void add_row(const Line& line, const std::vector<std::string>& labels);

  const Cells& cells_;
  std::string row_name_;
  std::string column_name_;
  const Line* heading_ = nullptr;
  std::vector<Cell> body_;
  std::vector<const Line*> skipped_;
  std::size_t widest_ = 0;
  bool has_short_rows_ = false;
};

/// Advice on how to say that a table is a grid.
std::string name_the_axes();

}  // namespace odds::check
