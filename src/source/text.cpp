#include "source/text.h"

#include <unicase.h>
#include <unistr.h>
#include <uniwidth.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace odds {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

std::size_t columns_of(char32_t c) {
  return c < 0x7F ? 1 : static_cast<std::size_t>(std::max(uc_width(c, "UTF-8"), 0));
}

}  // namespace

char32_t next_character(std::string_view text, std::size_t& at) {
  ucs4_t c = 0;
  at += u8_mbtouc(&c, reinterpret_cast<const std::uint8_t*>(text.data()) + at, text.size() - at);
  return c;
}

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const char32_t c = next_character(text, at);
    const bool space = c == '\n' || c == '\t' || c == 0x2028 || c == 0x2029;
    const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0) || reorders;
    if (space) {
      result += ' ';
    } else {
      result += control || c == kReplacement ? "\uFFFD" : text.substr(start, at - start);
    }
  }
  return result;
}

std::string lowercase(std::string_view text) {
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  std::string small(text.begin(), std::ranges::find_if_not(text, is_ascii));
  std::ranges::transform(small, small.begin(), lower);
  for (std::size_t at = small.size(); at < text.size();) {
    if (is_ascii(text[at])) {
      small += lower(text[at++]);
      continue;
    }
    std::array<std::uint8_t, 4> bytes{};
    const int size = u8_uctomb(bytes.data(), uc_tolower(next_character(text, at)), bytes.size());
    small.append(bytes.begin(), bytes.begin() + size);
  }
  return small;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::string markup_text(std::string_view text) {
  const std::string plain = printable(text);
  std::string safe;
  for (std::size_t at = 0; at < plain.size();) {
    const std::size_t start = at;
    const char32_t c = next_character(plain, at);
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      safe += "&#" + std::to_string(c) + ";";
    } else {
      safe += c == 0xFFFE || c == 0xFFFF ? "?" : plain.substr(start, at - start);
    }
  }
  return safe;
}

std::size_t display_width(std::string_view text) {
  std::size_t columns = 0;
  for (std::size_t at = 0; at < text.size();) columns += columns_of(next_character(text, at));
  return columns;
}

std::string shortened(std::string_view text, std::size_t columns) {
  if (display_width(text) <= columns) return std::string(text);
  std::size_t end = 0;
  for (std::size_t at = 0, used = 0; (used += columns_of(next_character(text, at))) < columns;) end = at;
  return std::string(text.substr(0, end)) + "…";
}

}  // namespace odds
