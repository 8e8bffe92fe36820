// Characters, and text that is safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace odds {

/// The character at `at`, which moves past it. A byte that is not UTF-8 gives U+FFFD.
char32_t next_character(std::string_view text, std::size_t& at);

/// With control characters, which could steer a terminal, replaced. Line ends and tabs become spaces.
std::string printable(std::string_view text);

/// The columns that printable text takes in a terminal.
std::size_t display_width(std::string_view text);

/// Cut to `columns`, ending in an ellipsis if it was longer.
std::string shortened(std::string_view text, std::size_t columns);

/// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);

/// In any script.
std::string lowercase(std::string_view text);

/// Printable, and with nothing that HTML or XML would take for markup.
std::string markup_text(std::string_view text);

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

}  // namespace odds
