#include "lang/dice/parse/scanner.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/budget.h"
#include "source/text.h"

namespace odds::dice {
namespace {

/// Stands for a sign that is no part of the language, so that it is not taken for a letter.
constexpr std::string_view kStranger = "\x01";

std::optional<std::string_view> plain_form(char32_t c) {
  static constexpr std::array<std::pair<std::u32string_view, std::string_view>, 14> kForms{{
      {U"−–—‐‑‒", "-"},
      {U"×✕✖·⋅∗", "*"},
      {U"÷⁄", "/"},
      {U"≥⩾", ">="},
      {U"≤⩽", "<="},
      {U"≠", "!="},
      {U"“”„‟«»", "\""},
      {U"‘’", "'"},
      {U"…", ".."},
      {U"→", "->"},
      {U"\u2028\u2029\u0085", "\n"},
      {U"\u00A0\u202F\u205F\u3000\f\v", " "},
      {U"\u200B\u200C\u200D\u200E\u200F\u2060\uFEFF\u00AD", ""},
      {U"\uFFFD", kStranger},
  }};
  if (c >= 0x20 && c < 0x7F) return std::nullopt;
  for (const auto& [signs, plain] : kForms) {
    if (signs.find(c) != std::u32string_view::npos) return plain;
  }
  if (c >= 0x2000 && c <= 0x200A) return " ";
  if (c == 0 || (c >= 0x80 && c < 0xC0) || (c >= 0x2000 && c < 0x3040) || c >= 0x1F000) return kStranger;
  return std::nullopt;
}

}  // namespace

Scanner::Scanner(std::string_view source, std::size_t begin) : source_(source) {
  for (std::size_t at = begin; at < source.size();) {
    const std::size_t start = at;
    const char32_t c = next_character(source, at);
    if (c >= 0xFF01 && c <= 0xFF5E) {
      text_ += static_cast<char>(c - 0xFF01 + '!');  // Full-width forms.
    } else {
      text_ += plain_form(c).value_or(source.substr(start, at - start));
    }
    origin_.resize(text_.size(), start);
  }
  origin_.push_back(source.size());
  end_ = text_.size();
}

void Scanner::rewrite(const std::vector<Edit>& edits) {
  std::string text;
  std::vector<std::size_t> origin;
  std::size_t done = 0;
  const auto copy_up_to = [&](std::size_t end) {
    text.append(text_, done, end - done);
    for (; done < end; ++done) origin.push_back(origin_[done]);
  };
  for (const Edit& edit : edits) {
    copy_up_to(edit.positions.begin);
    reserve(static_cast<double>(text.size() + edit.text.size()), 100);
    text += edit.text;
    origin.resize(text.size(), origin_[done]);
    done = edit.positions.end;
  }
  copy_up_to(text_.size());
  origin.push_back(source_.size());
  text_ = std::move(text);
  origin_ = std::move(origin);
  end_ = text_.size();
}

bool Scanner::sees(std::string_view prefix) const {
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    if (lower(peek(i)) != prefix[i]) return false;
  }
  return true;
}

bool Scanner::take(std::string_view prefix) {
  if (!sees(prefix)) return false;
  at_ += prefix.size();
  return true;
}

std::string_view Scanner::word() const {
  if (!is_letter(peek())) return {};
  std::size_t length = 1;
  while (is_letter(peek(length)) || is_digit(peek(length))) ++length;
  return std::string_view(text_).substr(at_, length);
}

std::string_view Scanner::take_digits() {
  const std::size_t start = at_;
  while (is_digit(peek())) ++at_;
  return std::string_view(text_).substr(start, at_ - start);
}

std::string Scanner::take_quoted() {
  const std::size_t end = text_.find_first_of("\"\n", at_ + 1);
  if (end == std::string::npos || text_[end] != '"')
    fail("this quotation is not closed", "add a `\"` before the end of the line");
  const bool is_rewritten = origin_[at_] == origin_[at_ + 1];
  std::string quoted =
      is_rewritten ? text_.substr(at_ + 1, end - at_ - 1) : source_of({origin_[at_ + 1], origin_[end]});
  at_ = end + 1;
  return quoted;
}

void Scanner::skip_labels() {
  while (peek() == '[' && peek(1) != '[' && !sees_list()) {
    const std::size_t end = text_.find_first_of("]\n", at_);
    if (end == std::string::npos || text_[end] != ']') fail("this label is not closed", "add a `]`");
    asides_[origin_[at_]] = origin_[end + 1];
    at_ = end + 1;
  }
}

void Scanner::retreat(std::size_t position) {
  at_ = position;
  asides_.erase(asides_.lower_bound(origin_[position]), asides_.end());
}

std::vector<Span> Scanner::asides() const {
  std::vector<Span> all;
  all.reserve(asides_.size());
  for (const auto& [begin, end] : asides_) all.push_back({.begin = begin, .end = end});
  return all;
}

void Scanner::skip_parenthesised() {
  if (!take("(")) return;
  for (int depth = 1; depth > 0 && !at_end(); ++at_)
    depth += (peek() == '(' ? 1 : 0) - (peek() == ')' ? 1 : 0);
}

void Scanner::skip_spaces() {
  for (skip_labels(); peek() == ' ' || peek() == '\t'; skip_labels()) ++at_;
  if (peek() != '#') return;
  const std::size_t end = std::min(text_.find('\n', at_), end_);
  asides_[origin_[at_]] = origin_[end];
  at_ = end;
}

void Scanner::skip_lines() {
  const std::size_t start = at_;
  for (skip_spaces(); peek() == '\n'; skip_spaces()) ++at_;
  spend(5 + static_cast<double>(at_ - start));
}

std::optional<std::size_t> Scanner::indent() const {
  std::size_t start = at_;
  while (start > 0 && (text_[start - 1] == ' ' || text_[start - 1] == '\t')) --start;
  if (start > 0 && text_[start - 1] != '\n') return std::nullopt;
  std::size_t columns = 0;
  for (; start < at_; ++start) columns += text_[start] == '\t' ? 4 - columns % 4 : 1;
  return columns;
}

void Scanner::start_statement() {
  statement_indent_ = indent().value_or(statement_indent_);
}

void Scanner::skip() {
  skip_spaces();
  if (peek() != '\n') return;
  const std::size_t line_end = at_;
  skip_lines();
  const std::string_view next = word();
  const bool goes_on = unfinished_ > 0 || next == "then" || next == "else" || next == "in" ||
                       next == "until" ||
                       (!at_end() && next != "def" && peek() != '@' && indent() > statement_indent_);
  if (!goes_on) at_ = line_end;
}

bool Scanner::accept(std::string_view text) {
  const std::size_t start = at_;
  skip();
  if (take(text)) return true;
  at_ = start;
  return false;
}

bool Scanner::accept_keyword(std::string_view keyword) {
  const std::size_t start = at_;
  skip();
  const bool found = word() == keyword;
  at_ = found ? at_ + keyword.size() : start;
  return found;
}

bool Scanner::accept_words(std::string_view words) {
  const std::size_t start = at_;
  while (!words.empty()) {
    const std::string_view first = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(first.size() + 1, words.size()));
    skip();
    if (!sees(first) || word().size() != first.size()) {
      at_ = start;
      return false;
    }
    at_ += first.size();
  }
  return true;
}

Span Scanner::next_span() const {
  if (at_end()) return span_from(std::string_view(text_).substr(0, end_).find_last_not_of(" \t\n") + 1);
  std::size_t end = at_ + std::max<std::size_t>(word().size(), 1);
  while (is_digit(text_[at_]) && end < text_.size() && is_digit(text_[end])) ++end;
  while (end < text_.size() && origin_[end] == origin_[at_]) ++end;
  return {origin_[at_], origin_[end]};
}

std::string Scanner::next_thing() const {
  if (at_end()) return end_ < text_.size() ? "the end of the roll" : "the end of the program";
  if (peek() == '\n') return "the end of the line";
  const std::string thing = source_of(next_span());
  if (printable(thing) == thing) return fmt::format("`{}`", thing);
  std::size_t at = 0;
  return fmt::format("the control character U+{:04X}", static_cast<unsigned>(next_character(thing, at)));
}

void Scanner::fail(std::string cause, std::string fix) const {
  mistake_at(next_span(), std::move(cause), std::move(fix));
}

}  // namespace odds::dice
