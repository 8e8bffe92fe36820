#include "check/layout/glossary.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/advice.h"
#include "base/failure.h"
#include "check/notation/words.h"

namespace odds::check {

Glossary::Glossary(std::vector<std::string> entries) : entries_(std::move(entries)), used_(entries_.size()) {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::string& entry = entries_[i];
    if (entry.empty() || entry.find('=', 1) >= entry.size() - 1)
      mistake(fmt::format("`{}` is not a heading with its meaning", entry),
              "write it like `Clears=at least`");
    // Either side may have an equals sign of its own, so the table decides which one parts them.
    for (std::size_t at = entry.find('=', 1); at != std::string::npos && at + 1 < entry.size();
         at = entry.find('=', at + 1))
      meanings_[name_key(entry.substr(0, at))] = {.text = plain(trimmed(entry.substr(at + 1))), .entry = i};
  }
}

const std::string& Glossary::meaning_of(const std::string& text) const {
  const auto found = meanings_.empty() || text.empty() ? meanings_.end() : meanings_.find(name_key(text));
  if (found == meanings_.end())
    return text;  // NOLINT(bugprone-return-const-ref-from-parameter): it is a cell's
  used_[found->second.entry] = true;
  return found->second.text;
}

const std::string& Glossary::meaning_of(const Table& table, std::size_t column) const {
  const std::string place = fmt::format("{} {}", table.is_transposed ? "row" : "column", column + 1);
  const std::string& by_place = meaning_of(place);
  return &by_place != &place ? by_place : meaning_of(table.header[column].text);
}

void Glossary::require_all_used() const {
  const auto unused = std::find(used_.begin(), used_.end(), false);
  if (unused == used_.end()) return;
  mistake(fmt::format("`{}` names no heading of this table", entries_[unused - used_.begin()]),
          "give the heading as it is printed, or its place, as in `column 3=at least`");
}

Span span_of_line(std::string_view source, std::size_t line) {
  std::size_t begin = 0;
  for (; line > 1 && source.find('\n', begin) != std::string_view::npos; --line)
    begin = source.find('\n', begin) + 1;
  return {.begin = begin, .end = std::min(source.find('\n', begin), source.size())};
}

void at_lines_of(std::string_view source, const std::function<void()>& work) {
  try {
    work();
  } catch (const MistakeAtLine& found) {
    mistake_at(span_of_line(source, found.line), found.cause, found.fix);
  }
}

void ask(std::size_t line, const std::string& name, std::string question, std::string_view answer,
         std::string_view others) {
  const std::string entry = fmt::format("{}={}", name, answer);
  const char quote = entry.find('\'') == std::string::npos ? '\'' : '"';
  throw MistakeAtLine(
      line, std::move(question),
      advice_names_flags
          ? fmt::format("say so, as in `--heading {0}{1}{0}`; {2}", quote, entry, others)
          : fmt::format("change `{}` to `{}`, in the table or with `headings`; {}", name, answer, others));
}

}  // namespace odds::check
