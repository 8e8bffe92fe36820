// What the user says that headings mean, and the question that asks for that.
#pragma once

#include <exception>
#include <map>

#include "base/failure.h"
#include "check/layout/table.h"

namespace odds::check {

class Glossary {
 public:
  /// Each is like `Clears=at least` or `column 3=ignore`.
  explicit Glossary(std::vector<std::string> entries);

  /// What the user gave for the text, or else the text.
  [[nodiscard]] const std::string& meaning_of(const std::string& text) const;
  /// The same for a column, which may also be named by its place.
  [[nodiscard]] const std::string& meaning_of(const Table& table, std::size_t column) const;
  /// A mistake if an entry has matched nothing.
  void require_all_used() const;

 private:
  struct Meaning {
    std::string text;
    std::size_t entry = 0;
  };

  std::vector<std::string> entries_;
  std::map<std::string, Meaning> meanings_;
  mutable std::vector<bool> used_;
};

/// A mistake at a line of the table, whose span the caller works out.
struct MistakeAtLine : std::exception {
  MistakeAtLine(std::size_t at, std::string why, std::string remedy)
      : line(at), cause(std::move(why)), fix(std::move(remedy)) {}

  std::size_t line = 0;
  std::string cause;
  std::string fix;
};

Span span_of_line(std::string_view source, std::size_t line);
/// Does the work, and turns a `MistakeAtLine` into a mistake at that line of the source.
void at_lines_of(std::string_view source, const std::function<void()>& work);

/// Refuses with a question about a heading. `answer` is one that would settle it, and `others` lists more.
[[noreturn]] void ask(std::size_t line, const std::string& name, std::string question,
                      std::string_view answer, std::string_view others);

}  // namespace odds::check
