#include "lang/dice/tables/rows.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/budget.h"
#include "lang/dice/parse/scanner.h"
#include "lang/dice/tables/roll.h"

namespace odds::dice {
namespace {

constexpr std::size_t kMostHeadingLines = 4;
constexpr std::size_t kLongestNumber = 9;

/// Calls `visit(line, where it starts)` until that returns false.
template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    spend(200 + 20 * static_cast<double>(end - start));
    if (!visit(text.substr(start, end - start), start)) return;
  }
}

bool is_blank_line(std::string_view line) {
  return line.find_first_not_of(" \t,;|") == std::string_view::npos;
}

bool is_comment_line(std::string_view line) {
  return trimmed(line).starts_with('#');
}

void skip_any(Scanner& in, std::string_view signs) {
  while (!in.at_end() && signs.find(in.peek()) != std::string_view::npos) in.advance();
}

/// On percentile dice, `00` is 100.
std::optional<Outcome> take_roll(Scanner& in) {
  const std::string_view digits = in.take_digits();
  Outcome number = 0;
  if (digits.empty() || digits.size() > kLongestNumber || is_letter(in.peek())) return std::nullopt;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number > 0 || digits.size() == 1) return number;
  for (number = 1; std::ssize(std::to_string(number)) <= std::ssize(digits);) number *= 10;
  return number;
}

void take_range_end(Scanner& in, TableRow& row) {
  const std::size_t start = in.position();
  skip_any(in, " ");
  if (in.take("or less") || in.take("or lower")) {
    row.first = kLowest;
  } else if (in.take("or more") || in.take("or higher") || (in.position() == start && in.take("+"))) {
    row.last = kHighest;
  } else {
    const bool is_spaced = in.position() > start;
    const bool joins = in.take("--") || in.take("-") || in.take("..") || in.take("to ");
    const bool pairs = !joins && (in.take("or ") || in.take("and ") || in.take("& "));
    skip_any(in, " ");
    const std::optional<Outcome> last = joins || pairs ? take_roll(in) : std::nullopt;
    // In `1  -2`, the number is the entry.
    if (!last || (pairs && *last != row.first + 1) || (joins && is_spaced && in.at_end()))
      return in.seek(start);
    row.last = *last;
  }
}

/// Without the marks of its cell.
void set_entry(TableRow& row, std::string entry, char separator) {
  const std::string ends = std::string(" \t|") + (separator == ',' || separator == ';' ? separator : ' ');
  entry.erase(entry.find_last_not_of(ends) + 1);
  if (entry.size() > 1 && entry.starts_with('"') && entry.ends_with('"')) {
    entry = entry.substr(1, entry.size() - 2);
    row.is_quoted = separator != ',' && separator != ';';
  }
  row.entry = trimmed(entry);
}

std::optional<TableRow> row_in(std::string_view line) {
  Scanner in(line);
  skip_any(in, " \t|,;");
  const bool is_quoted = in.take("\"");
  const bool has_zero = in.peek() == '0';
  const std::optional<Outcome> first = take_roll(in);
  if (!first) return std::nullopt;
  TableRow row{.first = *first, .last = *first};
  take_range_end(in, row);
  if (has_zero && row.first == 100 && row.last < 100) row.first = 0;
  if (is_quoted && !in.take("\"")) return std::nullopt;
  const std::size_t end = in.position();
  skip_any(in, " ");
  const char separator = in.peek();
  const bool is_mark = std::string_view("\t|,;:").find(separator) != std::string_view::npos ||
                       ((separator == '.' || separator == ')' || separator == '-') &&
                        (in.peek(1) == ' ' || in.peek(1) == '\t'));
  if (is_mark) in.advance();
  row.follows_comma = separator == ',';
  if (in.position() == end) return std::nullopt;
  skip_any(in, " \t");
  set_entry(row, std::string(line.substr(in.span_from(in.position()).begin)), separator);
  return row.entry.empty() && !row.is_quoted ? std::nullopt : std::optional(std::move(row));
}

/// As the rows of a table of odds do.
bool has_figure(std::string_view entry) {
  for (std::size_t i = 1; i < entry.size(); ++i) {
    const bool joins_digits =
        i + 1 < entry.size() && is_digit(entry[i + 1]) && (entry[i] == '.' || entry[i] == '/');
    if (is_digit(entry[i - 1]) && (entry[i] == '%' || joins_digits)) return true;
  }
  return !entry.empty() && is_digit(entry.back());
}

/// A long table is often printed in two halves, side by side.
void require_one_column(const std::vector<TableRow>& rows) {
  if (rows[0].is_quoted) return;
  const std::string_view entry = rows[0].entry;
  for (std::size_t at = 1; at < entry.size(); ++at) {
    if (!is_digit(entry[at]) || is_digit(entry[at - 1])) continue;
    spend(static_cast<double>(entry.size()));
    const std::optional<TableRow> beside = row_in(entry.substr(at));
    if (beside && rows.size() > 1 && beside->first - 1 == rows.back().last) {
      mistake_at(rows[0].span, "this looks like two rows side by side",
                 "put each row on its own line; if it is one entry, put that in quotes");
    }
  }
}

/// Such as `3, 4 Gold` among rows with no comma, or `3 or 5 Gold`.
void require_whole_ranges(const std::vector<TableRow>& rows) {
  const bool is_csv = std::ranges::all_of(rows, &TableRow::follows_comma);
  for (const TableRow& row : rows) {
    Scanner in(row.entry);
    const bool may_go_on =
        in.take("or ") || in.take("and ") || in.take("& ") || (row.follows_comma && !is_csv);
    if (may_go_on && !row.is_quoted && is_digit(in.peek())) {
      mistake_at(row.span, "this number could be another roll for this row, or a part of its entry",
                 "write a range like `3-4`, or put the entry in quotes");
    }
  }
}

}  // namespace

std::size_t length_of_table(std::string_view text) {
  std::size_t length = 0;
  std::size_t headings = 0;
  for_each_line(text, [&](std::string_view line, std::size_t start) {
    if (start > 0 && row_in(line)) {
      length = start + line.size();
      return true;
    }
    return is_comment_line(line) ||
           (length == 0 && ++headings <= kMostHeadingLines && line.find('=') == std::string_view::npos);
  });
  return length;
}

bool is_random_table(std::string_view text) {
  std::size_t rows = 0;
  std::size_t headings = 0;
  std::size_t with_figures = 0;
  bool has_words = false;
  bool fits = true;
  for_each_line(text, [&](std::string_view line, std::size_t /*start*/) {
    if (is_blank_line(line) || is_comment_line(line)) return true;
    const std::optional<TableRow> row = row_in(line);
    if (!row)
      return fits = rows == 0 && ++headings <= kMostHeadingLines && line.find('=') == std::string_view::npos;
    ++rows;
    has_words = has_words || (row->entry.size() > 1 && is_letter(row->entry[0]) && is_letter(row->entry[1]));
    with_figures += has_figure(row->entry) ? 1 : 0;
    return fits = !row->entry.ends_with('%') && !row->entry.starts_with('+') && !row->entry.starts_with('*');
  });
  return fits && rows > 1 && has_words && 2 * with_figures <= rows;
}

WrittenTable table_in(std::string_view text, Span span, std::string name) {
  WrittenTable table{.name = std::move(name)};
  std::optional<TableDice> die;
  for_each_line(
      text.substr(span.begin, span.end - span.begin), [&](std::string_view line, std::size_t start) {
        const Span place{.begin = span.begin + start, .end = span.begin + start + line.size()};
        if (is_blank_line(line) || is_comment_line(line)) return true;
        if (std::optional<TableRow> row = row_in(line)) {
          row->span = place;
          if (row->last < row->first)
            mistake_at(place, "this range runs backwards", "write it from low to high, with `00` for 100");
          table.rows.push_back(std::move(*row));
        } else if (!table.rows.empty()) {
          mistake_at(place, "this is not a range and its entry",
                     "write it like `01-50 Nothing`, on one line, and start a remark with `#`");
        } else if (const std::optional<TableDice> named = dice_in_heading(line, place)) {
          die = named;
        }
        return true;
      });
  if (table.rows.empty())
    mistake_at({.begin = span.begin, .end = span.begin}, "this table has no rows",
               "write a line for each, like `01-50 Nothing`");
  std::ranges::stable_sort(table.rows, {}, &TableRow::first);
  require_one_column(table.rows);
  require_whole_ranges(table.rows);
  table.roll = roll_for(table.rows, die);
  return table;
}

}  // namespace odds::dice
