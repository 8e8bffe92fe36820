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

/// For any other use of a name. If it is a table that gives several numbers and only their total is read, it
/// becomes the definition of that total.
void read_whole_table(Expr& name, bool is_added, const Program& program, Purpose purpose);

/// For text that `is_random_table`: a program that rolls on it.
Program program_for_table(const std::string& text);

}  // namespace odds::dice
