// What a program means by a random table that can give several entries. It is not resolved yet.
#pragma once

#include "lang/dice/resolve.h"

namespace odds::dice {

/// A result that is just such a table becomes each entry's chance of coming up, or its entries if it is
/// rolled.
void spell_out_tables(Program& program, Purpose purpose);

/// Turns `count(table, entry)` or `size(table)` into a call of the table's counter. False for anything else.
bool count_in_table(Expr& call, const Program& program,
                    const std::function<bool(const std::string&)>& is_local);

/// For text that `is_random_table`: a program that rolls on it.
Program program_for_table(const std::string& text);

}  // namespace odds::dice
