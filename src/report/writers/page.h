// A report laid out as headings, lines and tables of text, which text, Markdown and CSV then print.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/budget.h"
#include "report/charts/charts.h"

namespace odds::report {

struct TextTable {
  /// A column that is about one of the group's rolls or questions, with the rows that matter to it.
  struct Owner {
    std::size_t series = 0;
    std::size_t first = 0;   ///< Rows outside `first` to `end` cannot come up.
    std::size_t likely = 0;  ///< The first that is not rare.
    std::size_t end = 0;
  };

  std::string caption;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  std::size_t key_columns = 1;  ///< They say what a row is about, and repeat if the table is split.
  std::vector<double> bars;     ///< Empty, or a length for each row.
  /// The keys that are labels, even if they read as numbers. Unless it is set, any key may be one.
  std::optional<std::set<std::string>> labels;
  std::set<std::string> texts;       ///< The cells after the keys that are labels, and no figures.
  std::vector<Owner> column_owners;  ///< Empty, or one for each column after the keys.
  std::vector<std::vector<std::size_t>> row_owners;  ///< Empty, or the series that each row is about.

  [[nodiscard]] bool may_be_label(const std::string& key) const { return !labels || labels->contains(key); }
};

struct Section {
  std::vector<std::string> headings;
  std::vector<std::string> readings;
  std::string summary;
  std::vector<std::string> lines;  ///< Shown as they are, and never wrapped.
  std::vector<TextTable> tables;
  std::vector<std::string> notes;
  std::vector<std::string> asides;  ///< The notes that are only about notation.
  std::vector<Chart> charts;        ///< Only for a format that draws them.

  /// The notes that belong beside the figures in print.
  [[nodiscard]] std::vector<std::string> caveats() const;
};

/// Appends the sections for one group.
void lay_out(std::vector<Section>& page, const Group& group, const Style& style);

/// It takes the place of a lone table's heading, and otherwise comes first.
void add_title(std::vector<Section>& page, const std::string& title);

/// What a format for print leaves out, as warnings.
std::vector<std::string> asides_of(const std::vector<Section>& page);

}  // namespace odds::report
