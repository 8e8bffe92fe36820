// One row for each roll, so that many can be compared.
#pragma once

#include "commands/job.h"

namespace odds {

class SummaryTable {
 public:
  explicit SummaryTable(const Job& job);

  /// False for a question, which is left to be printed as usual.
  bool add(const query::Series& series);
  /// Names the rows and sorts them.
  void finish(std::span<const std::string>& names);

  [[nodiscard]] report::Section section() const;
  /// The member `summary`, with a comma before it.
  [[nodiscard]] std::string json() const;

 private:
  struct Column {
    enum class Kind : std::uint8_t { mean, sd, lowest, quantile, highest, at_least };
    std::string name;
    Kind kind{};
    Fraction number;  ///< The level or the threshold.
  };
  struct Row {
    std::string name;
    std::vector<report::Setting> settings;
    std::vector<std::optional<Interval>>
        cells;  ///< One is empty if there is no such figure, or it is not known.
  };

  static std::optional<Interval> figure_of(const query::Distribution& roll, const Column& column);

  const Job& job_;
  std::vector<Column> columns_;
  std::vector<Row> rows_;
  std::vector<std::string> notes_;
  std::vector<std::string> asides_;
};

}  // namespace odds
