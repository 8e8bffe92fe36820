// A random table as it is printed: a heading that may name the die, and then a range and an entry on each
// line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/failure.h"
#include "base/outcome.h"

namespace odds::dice {

struct TableRow {
  Outcome first = 0;
  Outcome last = 0;
  std::string entry;
  bool follows_comma = false;
  bool is_quoted = false;  ///< The entry is a label, whatever it says.
  Span span;
};

struct WrittenTable {
  std::string name;
  std::string roll;  ///< In the dice language. Each of its outcomes has just one row.
  std::vector<TableRow> rows;
};

/// How much of the text is a table that starts on its first line. 0 if none is.
std::size_t length_of_table(std::string_view text);
/// Whether all the text is one, with some words among its entries, and no chances.
bool is_random_table(std::string_view text);

WrittenTable table_in(std::string_view text, Span span, std::string name);

}  // namespace odds::dice
