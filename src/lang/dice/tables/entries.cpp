#include "lang/dice/tables/entries.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "lang/dice/parse/parser.h"
#include "lang/dice/reading/reading.h"

namespace odds::dice {
namespace {

using EntryWords = std::span<const std::string>;

std::vector<std::string> words_in_entry(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : lowercase(text)) {
    const bool is_in_word = (is_letter(c) && c != '_') || is_digit(c);
    if (is_in_word) words.back() += c;
    if (!is_in_word && !words.back().empty()) words.emplace_back();
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool is_one_of(const std::string& word, std::string_view list) {
  return list.find(" " + word + " ") != std::string_view::npos;
}

bool take_word(EntryWords& words, std::string_view list) {
  if (words.empty() || !is_one_of(words[0], list)) return false;
  words = words.subspan(1);
  return true;
}

std::optional<std::size_t> table_named(EntryWords words, const std::vector<WrittenTable>& tables) {
  const auto key_of = [](EntryWords all) {
    std::string key;
    for (const std::string& word : all) key += is_one_of(word, " the table ") ? "" : word;
    return key;
  };
  const std::string key = key_of(words);
  const auto found =
      std::ranges::find(tables, key, [&](const WrittenTable& it) { return key_of(words_in_entry(it.name)); });
  return found == tables.end() || key.empty() ? std::nullopt
                                              : std::optional<std::size_t>(found - tables.begin());
}

/// Such as `twice`, `three more times` or `1d4 times`.
std::optional<std::string> take_times(EntryWords& words) {
  static const std::map<std::string, std::string> counts{{"once", "1"}, {"twice", "2"}, {"thrice", "3"},
                                                         {"two", "2"},  {"three", "3"}, {"four", "4"},
                                                         {"five", "5"}};
  if (words.empty()) return std::nullopt;
  const std::string& word = words[0];
  EntryWords rest = words.subspan(1);
  take_word(rest, " more ");
  const bool has_times = take_word(rest, " times ");
  const bool is_number =
      has_times && word.find_first_not_of("0123456789d") == std::string::npos && is_digit(word.back());
  if (!is_number && !counts.contains(word)) return std::nullopt;
  words = rest;
  return is_number ? word : counts.at(word);
}

/// Such as `roll twice on this table, ignoring this result` or `roll on the gems table`.
std::optional<TableEntry> instruction_in(EntryWords words, const std::vector<WrittenTable>& tables,
                                         std::size_t own) {
  if (take_word(words, " see ")) {
    const std::optional<std::size_t> other = table_named(words, tables);
    return other ? std::optional(TableEntry{.table = other}) : std::nullopt;
  }
  bool is_again = take_word(words, " re ") || (!words.empty() && words[0] == "reroll");
  if (!take_word(words, " roll reroll ")) return std::nullopt;
  is_again = take_word(words, " again ") || is_again;
  std::optional<std::string> times = take_times(words);
  take_word(words, " again more ");
  if (take_word(words, " on ")) {
    if (const std::optional<std::size_t> other = table_named(words, tables))
      return TableEntry{.table = other, .times = times.value_or("1")};
    if (!take_word(words, " this the ") || !take_word(words, " table ")) return std::nullopt;
    if (!times) times = take_times(words);
  }
  if (!times && !is_again) return std::nullopt;
  TableEntry entry{.table = own, .times = times.value_or("1")};
  while (take_word(
      words,
      " and keep keeping take taking use using apply applying combine combining both all the results ")) {
  }
  entry.skips_repeats = take_word(words, " ignore ignoring reroll rerolling disregard disregarding ");
  if (entry.skips_repeats) {
    while (take_word(words, " any further all ")) {
    }
    const bool is_this = take_word(words, " this ") && take_word(words, " result entry row ");
    if (!is_this || (!words.empty() && words[0] != "if")) return std::nullopt;
    while (take_word(words, " if it comes up is rolled again ")) {
    }
  }
  return words.empty() ? std::optional(entry) : std::nullopt;
}

bool speaks_of_rolling(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string next = i + 1 < words.size() ? words[i + 1] : "";
    if ((words[i] == "rolls" && next == "on") || (words[i] == "this" && next == "table")) return true;
    if (words[i] == "reroll" || (words[i] == "roll" && (i == 0 ? !next.empty() && next != "of"
                                                               : is_one_of(next, " again twice on "))))
      return true;
  }
  return false;
}

/// A number, or dice with no names in them.
bool is_plain_roll(const std::string& text) {
  if (text.find_first_of("#[\"") != std::string::npos || std::ranges::none_of(text, is_digit)) return false;
  try {
    const Program program = parse(text, Dialect::standard);
    bool is_plain = program.statements.size() == 1 &&
                    !is_hyphen_range(*program.statements[0].expr, program.text) &&
                    program.statements[0].expr->span.end == text.size();
    for_each_written(program, [&](const Expr& expr, const Expr* /*parent*/) {
      is_plain = is_plain && expr.kind != Expr::Kind::name;
    });
    return is_plain;
  } catch (const Failure& failure) {
    if (failure.kind != Failure::Kind::mistake) throw;
    return false;
  }
}

/// A label cannot hold a double quote of any shape.
std::string as_label(const std::string& text) {
  std::string label = "\"";
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    next_character(text, at);
    const std::string character = text.substr(start, at - start);
    const std::string plain(Scanner(character).text());
    label += plain == "\"" ? "'" : plain == "\n" || plain == "\t" ? " " : character;
  }
  return label + '"';
}

}  // namespace

TableEntry entry_in(const TableRow& row, const std::vector<WrittenTable>& tables, std::size_t own) {
  if (row.is_quoted) return {.value = as_label(row.entry)};
  if (const std::string roll = row.entry.substr(row.entry.starts_with('+') ? 1 : 0); is_plain_roll(roll))
    return {.value = "(" + roll + ")"};
  const std::vector<std::string> words = words_in_entry(row.entry);
  if (const std::optional<std::size_t> other = table_named(words, tables); other && other != own)
    return {.table = other};
  if (const std::optional<TableEntry> entry = instruction_in(words, tables, own)) return *entry;
  if (speaks_of_rolling(words)) {
    mistake_at(row.span, "this entry says to roll, but not in a way that can be followed",
               "write `roll again`, `roll twice`, `roll twice, ignoring this result` or `roll on` a table "
               "that is defined or imported; to keep it as a label, put it in quotes");
  }
  return {.value = as_label(row.entry)};
}

}  // namespace odds::dice
