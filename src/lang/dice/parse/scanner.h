// A cursor over a program's text. There is no token stream, because spacing decides what notation means.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/failure.h"
#include "source/text.h"

namespace odds::dice {

/// Any letter beyond ASCII counts too.
inline bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

inline char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

class Scanner {
 public:
  /// Typographic signs such as `−`, `×`, `≥` and curly quotes are read as their plain forms.
  explicit Scanner(std::string_view source, std::size_t begin = 0);

  [[nodiscard]] std::size_t position() const { return at_; }
  void seek(std::size_t position) { at_ = position; }
  void advance(std::size_t count = 1) { at_ += count; }
  [[nodiscard]] bool at_end() const { return at_ >= end_; }
  /// NUL past the end.
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < end_ ? text_[at_ + ahead] : '\0';
  }

  /// Whether the text goes on with `prefix`, which is in lower case, in either case.
  [[nodiscard]] bool sees(std::string_view prefix) const;
  bool take(std::string_view prefix);
  /// The name that starts here, or nothing.
  [[nodiscard]] std::string_view word() const;
  std::string_view take_digits();
  /// The text between double quotes, as it was written.
  std::string take_quoted();

  /// Skips spaces, comments and labels like `[fire]`, and line ends where the statement goes on.
  void skip();
  /// Skips line ends too.
  void skip_lines();
  void skip_labels();
  /// Whether the `[` that is next starts a list. It does only where it cannot be a label.
  [[nodiscard]] bool sees_list() const;
  /// Goes back, and forgets the comments and labels that were skipped since.
  void retreat(std::size_t position);
  void note_aside(Span span) { asides_[span.begin] = span.end; }
  /// If a parenthesis opens here, skips to just past the one that closes it, without parsing.
  void skip_parenthesised();
  /// After `skip`, takes the text if it is next. Otherwise the position stays.
  bool accept(std::string_view text);
  /// Likewise for a whole word in exactly this case.
  bool accept_keyword(std::string_view keyword);
  /// Likewise for whole words in any case, with single spaces between them in `words`.
  bool accept_words(std::string_view words);

  void start_statement();
  /// Nothing unless only spaces come before this place on its line.
  [[nodiscard]] std::optional<std::size_t> indent() const;
  /// How many `Unfinished` are alive.
  [[nodiscard]] int depth() const { return unfinished_; }
  /// The comments and labels that were skipped, in order.
  [[nodiscard]] std::vector<Span> asides() const;
  [[nodiscard]] std::string_view source() const { return source_; }

  /// In plain form. Positions are places in it.
  [[nodiscard]] std::string_view text() const { return text_; }

  struct Edit {
    Edit(Span old, std::string now) : positions(old), text(std::move(now)) {}
    Span positions;
    std::string text;
  };
  /// Before anything is read. The edits are in order, and each new text stands for all that it replaces.
  void rewrite(const std::vector<Edit>& edits);
  /// Turns what comes next into spaces.
  void blank(std::size_t count) { text_.replace(at_, count, count, ' '); }

  /// While one is alive, the text ends early.
  class Limit {
   public:
    Limit(Scanner& scanner, std::size_t end) : scanner_(scanner), outer_(std::exchange(scanner.end_, end)) {}
    ~Limit() { scanner_.end_ = outer_; }
    Limit(const Limit&) = delete;
    Limit& operator=(const Limit&) = delete;

   private:
    Scanner& scanner_;
    std::size_t outer_;
  };

  /// While one is alive the statement is unfinished, so line ends are spaces.
  class Unfinished {
   public:
    explicit Unfinished(Scanner& scanner) : scanner_(scanner) { ++scanner_.unfinished_; }
    ~Unfinished() { --scanner_.unfinished_; }
    Unfinished(const Unfinished&) = delete;
    Unfinished& operator=(const Unfinished&) = delete;

   private:
    Scanner& scanner_;
  };

  /// In the source, from `start` to here.
  [[nodiscard]] Span span_from(std::size_t start) const {
    return {origin_[start], origin_[std::min(at_, text_.size())]};
  }
  [[nodiscard]] Span span_between(std::size_t start, std::size_t end) const {
    return {origin_[start], origin_[end]};
  }
  [[nodiscard]] std::string text_from(std::size_t start) const { return text_.substr(start, at_ - start); }
  [[nodiscard]] std::string source_of(Span span) const {
    return std::string(source_.substr(span.begin, span.end - span.begin));
  }
  /// The word or sign that is next.
  [[nodiscard]] Span next_span() const;
  /// That word or sign, for a message.
  [[nodiscard]] std::string next_thing() const;
  [[noreturn]] void fail(std::string cause, std::string fix = {}) const;

 private:
  void skip_spaces();

  std::string_view source_;
  std::string text_;
  std::vector<std::size_t> origin_;  ///< For each byte of the text, and its end: the place in the source.
  std::map<std::size_t, std::size_t> asides_;  ///< Where each begins and ends in the source.
  std::size_t at_ = 0;
  std::size_t end_ = 0;
  std::size_t statement_indent_ = 0;
  int unfinished_ = 0;
};

}  // namespace odds::dice
