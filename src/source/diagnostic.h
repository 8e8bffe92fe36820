#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/failure.h"

namespace odds {

/// Both count from 1; a column is a character.
struct Place {
  std::size_t line = 1;
  std::size_t column = 1;
};

Place place_of(std::string_view text, std::size_t offset);

/// A cause or a fix, which may quote the user, made safe and short enough to print.
std::string shown(std::string_view message);

/// `name:line:column`, the cause, the line with a caret under the place, and the fix.
std::string describe(const Failure& failure, std::string_view text, std::string_view name);

/// The candidate that `word` is likeliest a slip for, or nothing.
std::string closest(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace odds
