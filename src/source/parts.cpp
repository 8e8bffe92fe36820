#include "source/parts.h"

#include <algorithm>

namespace odds {

std::size_t append_part(std::string& whole, std::string_view name, std::string_view text) {
  whole.append(1, '\0').append(name.substr(0, name.find('\0'))).append(1, '\0').append(text);
  return whole.size() - text.size();
}

TextPart part_at(std::string_view whole, std::size_t offset) {
  for (TextPart part;;) {
    const std::size_t end = std::min(whole.find('\0', part.begin), whole.size());
    const std::size_t name_end = whole.find('\0', end + 1);
    part.text = whole.substr(part.begin, end - part.begin);
    if (offset <= end || name_end == std::string_view::npos) return part;
    part = {.name = whole.substr(end + 1, name_end - end - 1), .begin = name_end + 1};
  }
}

}  // namespace odds
