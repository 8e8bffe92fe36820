// Small jobs on the text of a cell.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source/text.h"

namespace odds::check {

inline constexpr std::size_t kNone = std::string_view::npos;

using Phrases = std::initializer_list<std::string_view>;

/// With typographic lookalikes replaced by ASCII, and without bar charts, colours and invisible characters.
/// Raised digits follow a `^`, and a thin space between thousands becomes `'`.
std::string plain(std::string_view text);

/// Split at spaces and tabs.
std::vector<std::string_view> words_of(std::string_view text);
std::string joined(std::span<const std::string_view> words);

bool has_digit(std::string_view text);
/// Whether the byte is, or starts, a letter of any script.
bool is_letter(char c);
bool has_letter(std::string_view text);
/// Such as `seven` or `thirty-six`, in lowercase.
bool is_number_word(std::string_view word);
bool is_one_of(std::string_view text, Phrases phrases);

/// Each removes the first of the phrases that fits, and any spaces beside it.
bool take_prefix(std::string_view& text, Phrases prefixes);
bool take_suffix(std::string_view& text, Phrases suffixes);

/// In lowercase, and without emphasis, footnote marks such as `†`, `[1]` and `^2`, or a closing remark such
/// as `(rare)`.
std::string bare(std::string_view text);

/// What is left of a name without case, spaces and emphasis, and with `1d8` as `d8`.
std::string name_key(std::string_view name);

/// Whether a word is in dice notation, such as `2d6`, `d%` or `4dF`.
bool names_dice(std::string_view text);

}  // namespace odds::check
