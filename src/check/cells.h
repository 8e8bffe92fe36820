// Splits a table, as people paste or save it, into lines of cells.
#pragma once

#include <string>
#include <vector>

#include "base/failure.h"

namespace odds::check {

struct Line {
  std::size_t number = 0;  ///< From 1.
  Span span;
  std::vector<std::string> cells;  ///< Trimmed, and with plain spaces and minus signs. The last is not empty.
  std::vector<Span> places;        ///< Of each cell within the line, if it was lined up with several spaces.
};

struct Cells {
  std::vector<Line> lines;  ///< Without blank lines and rules.
  const char* separator = "";
  bool by_spaces = false;        ///< So a cell that was left blank is simply missing.
  std::size_t label_column = 0;  ///< Where the rows' labels stood. Here they are first in any case.
  bool has_remarks = false;      ///< In a last column, which is dropped.
};

/// Takes the separator that gives the most figures. Columns that are blank throughout are dropped.
Cells cells_of(std::string_view text);

/// Makes a column of each line, if the table has its outcomes across the top.
void turn_upright(Cells& cells);

}  // namespace odds::check
