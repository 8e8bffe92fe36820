#include "lang/dice/tables/roll.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "lang/dice/parse/scanner.h"

namespace odds::dice {
namespace {

constexpr std::array kChanges{" plus ",    " minus ", " add ",   " adding ",   " subtract",
                              " keep ",    " drop ",  " explod", " modified ", " with adv",
                              " with dis", " at adv", " at dis", "+"};
constexpr std::array kWeights{"weight", "count",     "copies",      "quantity", "qty",
                              "chance", "frequency", "probability", "odds",     "ways"};

void require_no_weights(std::string_view line, Span span) {
  const std::string first =
      lowercase(Scanner(line.substr(std::min(line.find_first_not_of(" \t|,;\""), line.size()))).word());
  if (std::ranges::any_of(kWeights,
                          [&](const std::string& word) { return first == word || first == word + "s"; })) {
    mistake_at(span, "this heading says that the numbers are weights, and a table has the ranges of a roll",
               "write a die with weights, as in `d{\"Gold\": 1, \"Silver\": 2}`, or name the dice here, such "
               "as `d6`");
  }
}

void require_cover(std::vector<TableRow>& rows, Outcome lowest, Outcome highest, bool is_d66) {
  const char* fix = "give each roll one row, with a range such as `1-2`";
  Outcome next = lowest;
  for (TableRow& row : rows) {
    if (row.first == kLowest) row.first = std::min(next, row.last);
    if (row.last == kHighest) row.last = std::max(highest, row.first);
    if (row.first < lowest || row.last > highest) {
      mistake_at(row.span,
                 fmt::format("this row is outside the table's roll, which is {} to {}", lowest, highest),
                 "name the right die in a heading, such as `d100`");
    }
    if (row.first < next) mistake_at(row.span, fmt::format("{} has two rows", row.first), fix);
    if (row.first > next) mistake_at(row.span, fmt::format("{} has no row", next), fix);
    next = is_d66 && row.last % 10 >= 6 ? row.last / 10 * 10 + 11 : row.last + 1;
  }
  if (next <= highest) mistake_at(rows.back().span, fmt::format("{} has no row", next), fix);
}

}  // namespace

std::optional<TableDice> dice_in_heading(std::string_view line, Span span) {
  Scanner in(line);
  for (; !in.at_end(); in.advance(std::max<std::size_t>(in.word().size(), 1))) {
    const std::string_view count = in.take_digits();
    if (lower(in.peek()) != 'd' || (!is_digit(in.peek(1)) && in.peek(1) != '%') || count.size() > 3) continue;
    in.advance();
    TableDice dice{.count = count.empty() ? 1 : std::stoi(std::string(count)), .sides = 100};
    if (const std::string_view sides = in.take("%") ? "00" : in.take_digits(); sides != "00") {
      dice.sides = 0;
      if (sides.size() <= 9 && !is_letter(in.peek()))
        std::from_chars(sides.data(), sides.data() + sides.size(), dice.sides);
    }
    while (in.peek() == ' ') in.advance();
    const std::string words = " " + lowercase(line);
    const bool is_changed = in.peek() == '!' || (in.peek() == '-' && in.peek(1) != '-') ||
                            std::ranges::any_of(kChanges, [&](const char* word) {
                              return words.find(word) != std::string::npos;
                            });
    if (dice.sides == 0 || dice.count == 0 || is_changed) {
      mistake_at(span,
                 "a table is rolled on plain dice, such as d100 or 2d6, and this heading may change them",
                 "leave just the dice; for any other roll, write `match(d20 + 3, 1..10: ...)`");
    }
    return dice;
  }
  require_no_weights(line, span);
  return std::nullopt;
}

std::string roll_for(std::vector<TableRow>& rows, std::optional<TableDice> named) {
  if (!named && (rows[0].first != 1 || rows.back().last == kHighest)) {
    mistake_at(rows[0].span, "this table does not say what to roll",
               "put its dice, such as `2d6`, on a line above it");
  }
  const auto [count, sides] = named.value_or(TableDice{.sides = rows.back().last});
  if (count == 1 && sides == 66 && rows[0].first != 1) {
    require_cover(rows, 11, 66, true);
    return "10 * d6 + d6";
  }
  if (count == 1 && (sides == 10 || sides == 100) && rows[0].first == 0) {
    require_cover(rows, 0, sides - 1, false);
    return fmt::format("d{{0..{}}}", sides - 1);
  }
  require_cover(rows, count, count * sides, false);
  const bool reads_as_digits = sides == 66 || sides == 88 || sides == 666;
  return (count > 1 ? std::to_string(count) : "") +
         fmt::format(fmt::runtime(reads_as_digits ? "d({})" : "d{}"), sides);
}

}  // namespace odds::dice
