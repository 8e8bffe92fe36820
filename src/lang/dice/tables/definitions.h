// Turns random tables into definitions: a `match` on the table's dice.
//
// A table that can give several entries is a pool, whose hands are too many to list. So it gets a second
// definition, which gives how many of its entries are equal to an argument.
#pragma once

#include "lang/dice/resolve.h"
#include "lang/dice/tables/rows.h"

namespace odds::dice {

/// The text of each table's definitions. It also notes the tables in the program.
std::vector<NamedText> definitions_for(const std::vector<WrittenTable>& tables, Program& program);

/// The name of the definition that counts. It takes an entry, and whether to count every entry instead.
inline std::string counter_of(const std::string& table) {
  return table + "__count";
}

/// The name of the definition that adds up its entries.
inline std::string total_of(const std::string& table) {
  return table + "__total";
}

}  // namespace odds::dice
