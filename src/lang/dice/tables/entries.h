// What an entry of a random table says.
#pragma once

#include <optional>

#include "lang/dice/tables/rows.h"

namespace odds::dice {

struct TableEntry {
  std::string value;  ///< In the dice language: a label, a number or a roll. Empty if it rolls on a table.
  std::optional<std::size_t> table;
  std::string times = "1";
  bool skips_repeats = false;  ///< Those rolls ignore the entries that call for several on that table.

  [[nodiscard]] bool is_label() const { return value.starts_with('"'); }
};

/// For a row of the table at `own`. An instruction that it cannot follow is a mistake, and no label.
TableEntry entry_in(const TableRow& row, const std::vector<WrittenTable>& tables, std::size_t own);

}  // namespace odds::dice
