// What `--output` may name.
#pragma once

#include "arguments.h"

namespace cli {

/// With its dot, in lower case.
std::string ending_of(const std::string& path);

/// Takes the format from the ending of the file's name. Refuses an ending that promises another format.
void fit_format_to_output(Call& call, bool format_was_given);

/// Refuses to write over anything that the call reads, or over a program.
void protect_sources(const Call& call);

}  // namespace cli
