#include "lang/dice/tables/rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/budget.h"
#include "lang/dice/parse/scanner.h"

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
    const bool joins = in.take("--") || in.take("-") || in.take("..") || in.take("to ");
    skip_any(in, " ");
    const std::optional<Outcome> last = joins ? take_roll(in) : std::nullopt;
    last ? void(row.last = *last) : in.seek(start);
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
  skip_any(in, " \t|");
  const bool is_quoted = in.take("\"");
  const std::optional<Outcome> first = take_roll(in);
  if (!first) return std::nullopt;
  TableRow row{.first = *first, .last = *first};
  take_range_end(in, row);
  if (is_quoted && !in.take("\"")) return std::nullopt;
  const std::size_t end = in.position();
  skip_any(in, " ");
  const char separator = in.peek();
  const bool is_mark = std::string_view("\t|,;:").find(separator) != std::string_view::npos ||
                       ((separator == '.' || separator == ')' || separator == '-') &&
                        (in.peek(1) == ' ' || in.peek(1) == '\t'));
  if (is_mark) in.advance();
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

struct Die {
  Outcome count = 1;
  Outcome sides = 0;
  bool is_d66 = false;  ///< Two d6, read as digits.

  [[nodiscard]] Outcome lowest() const { return is_d66 ? 11 : count; }
  [[nodiscard]] Outcome after(Outcome roll) const {
    return is_d66 && roll % 10 >= 6 ? roll / 10 * 10 + 11 : roll + 1;
  }
};

/// The first dice that a heading names.
std::optional<Die> die_in(std::string_view line, Span span) {
  Scanner in(line);
  for (; !in.at_end(); in.advance(std::max<std::size_t>(in.word().size(), 1))) {
    const std::string_view count = in.take_digits();
    if (lower(in.peek()) != 'd' || (!is_digit(in.peek(1)) && in.peek(1) != '%') || count.size() > 3) continue;
    in.advance();
    Die die{.count = count.empty() ? 1 : std::stoi(std::string(count)),
            .sides = in.take("%") ? 100 : take_roll(in).value_or(0)};
    skip_any(in, " ");
    if (die.sides == 0 || die.count == 0 || in.peek() == '+' || in.peek() == '!' ||
        (in.peek() == '-' && in.peek(1) != '-'))
      mistake_at(span, "a table is rolled on plain dice, such as d100 or 2d6",
                 "for any other roll, write `match(d20 + 3, 1..10: ...)`");
    return die;
  }
  return std::nullopt;
}

/// Cuts open ends to the die, and requires one row for each outcome.
void fit_to_die(std::vector<TableRow>& rows, const Die& die) {
  const Outcome highest = die.count * die.sides;
  Outcome next = die.lowest();
  for (TableRow& row : rows) {
    if (row.first == kLowest) row.first = std::min(next, row.last);
    if (row.last == kHighest) row.last = std::max(highest, row.first);
    if (row.first < die.lowest() || row.last > highest)
      mistake_at(
          row.span,
          fmt::format("this row is outside the table's roll, which is {} to {}", die.lowest(), highest),
          "name the right die in a heading, such as `d100`");
    if (row.first < next)
      mistake_at(row.span, fmt::format("{} has two rows", row.first), "give each roll one row");
    if (row.first > next) mistake_at(row.span, fmt::format("{} has no row", next), "give each roll one row");
    next = die.after(row.last);
  }
  if (next <= highest)
    mistake_at(rows.back().span, fmt::format("{} has no row", next), "give each roll one row");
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
  std::optional<Die> die;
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
        } else if (const std::optional<Die> named = die_in(line, place)) {
          die = named;
        }
        return true;
      });
  if (table.rows.empty())
    mistake_at({.begin = span.begin, .end = span.begin}, "this table has no rows",
               "write a line for each, like `01-50 Nothing`");
  std::ranges::stable_sort(table.rows, {}, &TableRow::first);
  if (!die && (table.rows[0].first != 1 || table.rows.back().last == kHighest))
    mistake_at(table.rows[0].span, "this table does not say what to roll",
               "put its dice, such as `2d6`, on a line above it");
  Die rolled = die.value_or(Die{.sides = table.rows.back().last});
  rolled.is_d66 = rolled.count == 1 && rolled.sides == 66 && table.rows[0].first != 1;
  fit_to_die(table.rows, rolled);
  const bool reads_as_digits = rolled.sides == 66 || rolled.sides == 88 || rolled.sides == 666;
  table.roll = (rolled.count > 1 ? std::to_string(rolled.count) : "") +
               fmt::format(fmt::runtime(reads_as_digits ? "d({})" : "d{}"), rolled.sides);
  if (rolled.is_d66) table.roll = "10 * d6 + d6";
  return table;
}

}  // namespace odds::dice
