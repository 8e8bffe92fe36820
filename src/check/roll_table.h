#pragma once

#include "check/verdict.h"

namespace odds::check {

/// A table of a roll's outcomes, with a column or more of their chances. It may be printed two-up, or more.
class RollTable {
 public:
  /// `labels` are those that the roll can give.
  RollTable(const Cells& cells, const std::vector<std::string>& labels);

  /// With several rolls, each has one column.
  [[nodiscard]] Verdict check(const std::vector<report::NamedRoll>& rolls) const;

  /// The outcomes that one row is for, and its cells.
  struct Row {
    std::size_t line;
    std::string name;
    std::optional<std::pair<Outcome, Outcome>> outcomes;  ///< Nothing for a label.
    std::vector<std::string> cells;
  };

 private:
  void split_rows(const std::vector<const Line*>& body);
  [[nodiscard]] std::vector<std::string> headings() const;

  const Cells& cells_;
  const Line* header_ = nullptr;
  std::vector<const Line*> skipped_;
  std::vector<Row> rows_;
  std::size_t columns_ = 0;
  std::size_t blocks_ = 1;
};

}  // namespace odds::check
