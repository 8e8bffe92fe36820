#include "check/notation/words.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "source/text.h"

namespace odds::check {
namespace {

constexpr std::u32string_view kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵃᵇᶜᵈ";
constexpr std::u32string_view kVulgar = U"¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞⅑";
constexpr std::array kVulgarTexts{"1/4", "1/2", "3/4", "1/3", "2/3", "1/5", "2/5", "3/5",
                                  "4/5", "1/6", "5/6", "1/8", "3/8", "5/8", "7/8", "1/9"};

bool is_white_space(char c) {
  return c == ' ' || c == '\t' || c == '\n';
}

bool is_invisible(char32_t c) {
  const bool is_bar = (c >= U'▀' && c <= U'▟') || c == U'■';
  return is_bar || c == 0xFEFF || c == 0xAD || c == 0x2060 || (c >= 0x200B && c <= 0x200F);
}

/// The ASCII character that this one looks like, such as `-` for an en dash, or zero if there is none.
char lookalike(char32_t c) {
  const auto among = [c](std::u32string_view all) { return all.find(c) != kNone; };
  if (c == 0xA0 || c == 0x202F || c == 0x3000 || (c >= 0x2000 && c <= 0x200A)) return ' ';
  if (c >= U'！' && c <= U'～') return static_cast<char>(c - U'！' + '!');
  if (c >= U'₀' && c <= U'₉') return static_cast<char>(c - U'₀' + '0');
  if (among(U"│┃║")) return '|';
  if (c == U'−' || (c >= 0x2010 && c <= 0x2015) || (c >= U'─' && c <= U'╿')) return '-';
  if (among(U"“”„")) return '"';
  if (among(U"‘’")) return '\'';
  if (among(U"⁄∕")) return '/';
  return c == U'〜' ? '~' : '\0';
}

bool starts_with_three_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size()) == 3;
}

/// Where a mark or remark at the end of the text starts.
std::size_t footnote_start(std::string_view text) {
  for (const std::string_view mark : {"†", "‡", "§", "¶"}) {
    if (text.ends_with(mark)) return text.size() - mark.size();
  }
  if (text.ends_with(']') || text.ends_with(')')) {
    const std::size_t open = text.rfind(text.back() == ']' ? '[' : '(');
    const bool is_figure = text.find_first_of(text.back() == ']' ? "%./" : "0123456789", open) != kNone;
    return is_figure ? kNone : open;
  }
  const std::size_t raised = text.rfind('^');
  if (raised == kNone || text.size() - raised > 4 || text.find_first_of("%/-", raised) != kNone) return kNone;
  // `1.2×10^3` and `1/6^3` hold powers, but `16.7^3` and `7%^3` have footnotes.
  const bool is_power = text.substr(0, raised).ends_with("10") && text.find_first_of("x\xC3") != kNone;
  const bool after_bar = text.find('/') < raised && has_digit(text.substr(raised));
  return is_power || after_bar ? kNone : raised;
}

}  // namespace

std::string plain(std::string_view text) {
  std::string result;
  bool raised = false;
  for (std::size_t at = 0; at < text.size();) {
    // A terminal's code for a colour.
    if (text[at] == '\x1b' && text.substr(at + 1).starts_with('[')) {
      const std::size_t end = text.find_first_not_of("0123456789;", at + 2);
      if (end != kNone && text[end] == 'm') {
        at = end + 1;
        continue;
      }
    }
    if (text[at] == '+' && text.substr(at).starts_with("+/-")) {
      result += "±";
      at += 3;
      continue;
    }
    if (static_cast<unsigned char>(text[at]) < 0x80) {
      result += text[at++];
      raised = false;
      continue;
    }
    const std::size_t start = at;
    const char32_t c = next_character(text, at);
    const bool after_digit = !result.empty() && is_digit(result.back());
    if (kRaised.find(c) != kNone) {
      result.append(raised ? "" : "^") += "0123456789-abcd"[kRaised.find(c)];
    } else if (kVulgar.find(c) != kNone) {
      result.append(after_digit ? " " : "").append(kVulgarTexts[kVulgar.find(c)]);
    } else if ((c == 0x2009 || c == 0x202F) && after_digit && starts_with_three_digits(text.substr(at))) {
      result += '\'';
    } else if (c == U'⩾' || c == U'≧' || c == U'⩽' || c == U'≦') {
      result += c == U'⩾' || c == U'≧' ? "≥" : "≤";
    } else if (const char like = lookalike(c); like != '\0') {
      result += like;
    } else if (!is_invisible(c)) {
      result += text.substr(start, at - start);
    }
    raised = kRaised.find(c) != kNone;
  }
  return result;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    for (end = at; end < text.size() && !is_white_space(text[end]);) ++end;
    if (end > at) words.push_back(text.substr(at, end - at));
  }
  return words;
}

std::string joined(std::span<const std::string_view> words) {
  std::string text;
  for (const std::string_view word : words) text.append(text.empty() || word.empty() ? "" : " ").append(word);
  return text;
}

bool has_digit(std::string_view text) {
  return std::ranges::any_of(text, is_digit);
}

bool is_letter(char c) {
  // Symbols and punctuation start with 0xC2 or 0xE2.
  const auto byte = static_cast<unsigned char>(c);
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (byte > 0xC2 && byte != 0xE2);
}

bool has_letter(std::string_view text) {
  return std::ranges::any_of(text, is_letter);
}

bool is_number_word(std::string_view word) {
  return word.ends_with("teen") ||
         is_one_of(word.substr(0, word.find_first_of("-.,")),
                   {"one",   "two",   "three", "four",    "five",   "six",    "seven",
                    "eight", "nine",  "ten",   "eleven",  "twelve", "twenty", "thirty",
                    "forty", "fifty", "sixty", "seventy", "eighty", "ninety"});
}

bool is_one_of(std::string_view text, Phrases phrases) {
  return std::ranges::find(phrases, text) != phrases.end();
}

bool take_prefix(std::string_view& text, Phrases prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (text.empty() || text[0] != prefix[0] || !text.starts_with(prefix)) continue;
    text = trimmed(text.substr(prefix.size()));
    return true;
  }
  return false;
}

bool take_suffix(std::string_view& text, Phrases suffixes) {
  for (const std::string_view suffix : suffixes) {
    if (text.empty() || text.back() != suffix.back() || !text.ends_with(suffix)) continue;
    text = trimmed(text.substr(0, text.size() - suffix.size()));
    return true;
  }
  return false;
}

std::string bare(std::string_view text) {
  std::string small = lowercase(text);
  std::erase_if(small, [](char c) { return c == '*' || c == '_' || c == '`' || c == '\\'; });
  std::string_view rest = trimmed(small);
  // A cell has few marks, and each search is of the whole text.
  for (int marks = 0; marks < 4; ++marks) {
    const std::size_t start = footnote_start(rest);
    if (start == kNone || start == 0) break;
    rest = trimmed(rest.substr(0, start));
  }
  return std::string(rest);
}

std::string name_key(std::string_view name) {
  const std::string small = lowercase(plain(name));
  std::string key;
  for (std::size_t i = 0; i < small.size(); ++i) {
    const bool starts_word = i == 0 || !(is_digit(small[i - 1]) || is_letter(small[i - 1]));
    const bool one_die = starts_word && small.compare(i, 2, "1d") == 0;
    const bool multiplies =
        small[i] == '*' && !key.empty() && is_digit(key.back()) && has_digit(small.substr(i, 3));
    if (multiplies || (!one_die && std::string_view(" \t*_`\\#\"").find(small[i]) == kNone)) key += small[i];
  }
  while (key.ends_with(':')) key.pop_back();
  return key;
}

bool names_dice(std::string_view text) {
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if ((text[i] != 'd' && text[i] != 'D') || (i > 0 && is_letter(text[i - 1]))) continue;
    const char next = text[i + 1];
    const bool is_fudge = (next == 'F' || next == 'f') && i > 0 && is_digit(text[i - 1]);
    if (is_digit(next) || next == '%' || is_fudge) return true;
  }
  return false;
}

}  // namespace odds::check
