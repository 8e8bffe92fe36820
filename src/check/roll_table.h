#pragma once

#include <span>

#include "check/truth.h"
#include "check/verdict.h"

namespace odds::check {

/// A table of a roll's outcomes, with a column or more of their chances. It may be printed two-up, or more.
class RollTable {
 public:
  /// `labels` are those that the roll can give.
  RollTable(const Cells& cells, std::vector<std::string> labels);

  /// With several rolls, each has one column, or else one of several tables that follow each other.
  [[nodiscard]] Verdict check(const std::vector<report::NamedRoll>& rolls) const;

 private:
  void split_rows(const std::vector<const Line*>& body);
  [[nodiscard]] std::vector<std::string> headings() const;
  /// `title` goes before the name of each column.
  void add_to(Verdict& verdict, std::span<const report::NamedRoll> rolls, const std::string& title) const;

  const Cells& cells_;
  std::vector<std::string> labels_;
  std::vector<std::size_t> breaks_;  ///< The lines, by place, that end a run of rows, if another run follows.
  const Line* header_ = nullptr;
  std::vector<const Line*> skipped_;
  std::vector<Row> rows_;
  std::size_t columns_ = 0;
  std::size_t blocks_ = 1;
};

}  // namespace odds::check
