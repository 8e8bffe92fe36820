// A program's text goes on with that of each file that it imports, so that one span can point into any of
// them. A part starts with a NUL, which decoded text never has, and then its name and another NUL.
#pragma once

#include <string>
#include <string_view>

namespace odds {

struct TextPart {
  std::string_view name;  ///< Empty for the program's own text.
  std::string_view text;
  std::size_t begin = 0;
};

/// Returns where it begins.
std::size_t append_part(std::string& whole, std::string_view name, std::string_view text);
TextPart part_at(std::string_view whole, std::size_t offset);

}  // namespace odds
