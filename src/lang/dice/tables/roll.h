// What a random table is rolled on.
#pragma once

#include <optional>

#include "lang/dice/tables/rows.h"

namespace odds::dice {

struct TableDice {
  Outcome count = 1;
  Outcome sides = 0;
};

/// The first that a heading names. A heading that changes them, or that says the rows are weights, is a
/// mistake.
std::optional<TableDice> dice_in_heading(std::string_view line, Span span);

/// In the dice language. Cuts the open ends of the sorted rows to the dice, and requires one row for each
/// outcome.
std::string roll_for(std::vector<TableRow>& rows, std::optional<TableDice> named);

}  // namespace odds::dice
