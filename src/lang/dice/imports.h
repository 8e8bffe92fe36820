#pragma once

#include "lang/dice/resolve.h"

namespace odds::dice {

/// Adds the definitions of the surroundings, of each file that the program imports, and for each random
/// table. A file is read once, however many others import it. Its results, assertions and `let`s stay out.
void add_imports(Program& program, const Surroundings& surroundings);

/// Appends text to the program's, and parses it alone.
Program parse_part(Program& program, const NamedText& part);

}  // namespace odds::dice
