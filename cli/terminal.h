// The command's input and output.
#pragma once

#include <functional>
#include <string>

#include "arguments.h"

namespace cli {

inline constexpr int kNegative = 1;
inline constexpr int kMistake = 2;
inline constexpr int kLimit = 3;

void write_error(const std::string& text);
/// Sets the width and colour for standard output.
void fit_terminal(oddsmith::Options& options);

/// `-` is standard input. It stops reading once the file is certain to be past the size limit.
oddsmith::Source read_file(const std::string& path, const oddsmith::Limits& limits);

/// Writes the report where the call says, and returns the exit status. A file is written whole or not at all.
int deliver(const oddsmith::Report& report, const Call& call);

/// Shows any error that the work throws, and returns its exit status. The text goes to standard error, and
/// with `as_json` the same error also goes to standard output as JSON.
int exit_status_of(bool as_json, const std::function<int()>& work);

}  // namespace cli
