// A page as CSV. A spreadsheet converts or runs a cell whether or not it is quoted, and shows a leading
// apostrophe. So text that it would change is written as a formula that is only a string, such as `="7-9"`.
#include <algorithm>

#include "report/writers/cells.h"
#include "report/writers/format.h"
#include "source/text.h"

namespace odds::report {
namespace {

constexpr std::string_view kDigits = "0123456789";
/// Excel's limit on one string in a formula.
constexpr std::size_t kLongestString = 255;

// The words are in lower case, from English and the other main languages that use Latin letters.
constexpr std::string_view kTruths =
    " true false wahr falsch vrai faux verdadero verdadeiro falso vero waar onwaar prawda sant falskt usann ";
/// A month or a weekday may be abbreviated anywhere after its third letter.
constexpr std::string_view kCalendar =
    " january february march april may june july august september october november december"
    " monday tuesday wednesday thursday friday saturday sunday"
    " januar jänner februar märz mrz mai juni juli oktober dezember januari februari maart mrt mei augustus"
    " janvier février mars avril juin juillet août septembre octobre novembre décembre maj augusti desember"
    " enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    " janeiro fevereiro março maio junho julho setembro outubro novembro dezembro"
    " gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre ";
/// Exponents, times of day and currencies.
constexpr std::string_view kUnits = " e a p am pm m t z de r kr zł kč ft fr chf usd eur gbp ";

bool is_ascii_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_in_word(char c) {
  return is_ascii_letter(c) || static_cast<unsigned char>(c) >= 0x80;
}

bool is_listed(std::string_view list, std::string_view word) {
  return word.find(' ') == std::string_view::npos &&
         list.find(" " + lowercase(word) + " ") != std::string_view::npos;
}

/// A word with no Latin letter may be a currency sign, or a month in another script.
bool may_be_in_value(std::string_view word) {
  return std::ranges::none_of(word, is_ascii_letter) || is_listed(kUnits, word) ||
         (word.size() >= 3 && kCalendar.find(" " + lowercase(word)) != std::string_view::npos);
}

/// True if a spreadsheet might take the text for a formula, a number, a date, a time, a truth or an error.
bool would_change(std::string_view text) {
  if (text.empty() || is_plain_number(text)) return false;
  if (std::string_view("=+-@'# ").find(text[0]) != std::string_view::npos || text.back() == ' ') return true;
  if (is_listed(kTruths, text)) return true;
  if (std::ranges::none_of(text, is_digit) || text.find_first_of("<=>") != std::string::npos) return false;
  for (auto end = text.begin(); end != text.end();) {
    const auto start = std::find_if(end, text.end(), is_in_word);
    end = std::find_if_not(start, text.end(), is_in_word);
    if (!may_be_in_value({start, end})) return false;
  }
  return true;
}

/// True for a truth value or an upper tail, such as `47+`, which programs read as they are.
bool is_plain_key(std::string_view cell) {
  return cell == "true" || cell == "false" ||
         (cell.ends_with('+') && cell.find_first_not_of(kDigits) == cell.size() - 1);
}

std::string quoted(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  return out + "\"";
}

std::string as_string_formula(std::string_view text) {
  std::string formula;
  while (!text.empty()) {
    std::size_t size = std::min(text.size(), kLongestString);
    while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80) --size;
    formula += (formula.empty() ? "=" : "&") + quoted(text.substr(0, size));
    text.remove_prefix(size);
  }
  return formula;
}

void add_text(std::string& out, const std::string& raw, const Style& style) {
  // Spreadsheets differ on quotes in a paste, so there no cell has them round it, or starts with one.
  const bool is_paste = style.separator == '\t';
  std::string cell = printable(raw);
  if (would_change(cell) || (is_paste && cell.starts_with('"'))) cell = as_string_formula(cell);
  out += is_paste || cell.find_first_of("\",;") == std::string::npos ? cell : quoted(cell);
}

/// The first `keys` cells say what the row is about, and the rest are mostly figures.
void add_row(std::string& out, const std::vector<std::string>& cells, std::size_t keys, const Style& style,
             const TextTable& table = {}) {
  for (std::size_t c = 0; c < cells.size(); ++c) {
    const std::string& cell = cells[c];
    spend(10 * static_cast<double>(cell.size()));
    if (c > 0) out += style.separator;
    // The page's files are for a spreadsheet alone, which would take a fraction for a date.
    const bool is_fraction = style.interactive && cell.find('/') != std::string::npos;
    const bool is_value = c < keys ? !table.may_be_label(cell) && is_plain_key(cell)
                                   : is_figure(cell) && !is_fraction && !table.texts.contains(cell);
    is_value ? void(out += cell) : add_text(out, cell, style);
  }
  out += '\n';
}

Printed print_csv(Document& document, const Style& style) {
  std::string out;
  std::vector<std::string> warnings;
  for (const Section& section : document.page) {
    for (const std::string& note : section.notes) warnings.push_back(printable(note));
    if (section.tables.empty() && &section == document.page.data() && !style.title.empty())
      add_row(out, {style.title}, 1, style);
    for (const TextTable& text_table : section.tables) {
      if (!out.empty()) out += '\n';
      if ((document.page.size() > 1 || !style.title.empty()) && !section.headings.empty())
        add_row(out, {section.headings[0]}, 1, style);
      add_row(out, text_table.header, text_table.header.size(), style);
      for (const std::vector<std::string>& row : text_table.rows)
        add_row(out, row, text_table.key_columns, style, text_table);
    }
  }
  return {.text = std::move(out), .warnings = std::move(warnings)};
}

}  // namespace

Format csv_format() {
  return {.name = "csv", .endings = ".csv", .form = Form::page, .for_reading = false, .print = print_csv};
}

}  // namespace odds::report
