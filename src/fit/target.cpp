#include "fit/target.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/notation/figure.h"
#include "check/notation/words.h"
#include "source/text.h"

namespace odds::fit {
namespace {

using check::Sense;

constexpr double kWidestTarget = 5000;
constexpr std::size_t kMostLabels = 20;
constexpr std::size_t kMostWordsInFigure = 3;

/// Turns each row into the chance of at least its first outcome. False if a row cannot be read so.
bool as_at_least(std::vector<Stated>& rows, Sense sense) {
  const bool counts_up = sense == Sense::at_least || sense == Sense::more_than;
  const bool uses_first = sense == Sense::at_least || sense == Sense::less_than;
  // A tail has no far end, so a table leaves that cell blank or certain.
  std::erase_if(rows, [&](const Stated& row) {
    return uses_first ? row.bin.range.first == kLowest : row.bin.range.last == kHighest;
  });
  for (Stated& row : rows) {
    row.bin.range.first = uses_first ? row.bin.range.first : row.bin.range.last + 1;
    if (!counts_up) row.bin.chance = 1 - row.bin.chance;
  }
  return !rows.empty();
}

std::optional<Target> of_cumulative(std::vector<Stated> rows, Sense sense, bool is_whole) {
  if (!as_at_least(rows, sense)) return std::nullopt;
  std::ranges::sort(rows, {}, [](const Stated& row) { return row.bin.range.first; });
  if (is_whole && rows[0].bin.chance != 1 && !rows.back().bin.chance.is_zero()) return std::nullopt;
  Target target;
  Bin last{.range = {.first = kLowest}, .chance = 1};
  for (const Stated& row : rows) {
    if (row.bin.chance > last.chance || row.bin.range.first == last.range.first) return std::nullopt;
    target.bins.push_back(
        {.range = {last.range.first, row.bin.range.first - 1}, .chance = last.chance - row.bin.chance});
    last = row.bin;
  }
  target.bins.push_back({.range = {last.range.first, kHighest}, .chance = last.chance});
  return target;
}

std::pair<Fraction, Fraction> total_and_rounding(const std::vector<Stated>& rows) {
  std::pair<Fraction, Fraction> sums;
  for (const Stated& row : rows) sums = {sums.first + row.bin.chance, sums.second + row.rounding};
  return sums;
}

/// A name or a range, with a figure after or before it.
std::optional<Stated> wish_in(std::string item) {
  std::ranges::replace(item, '=', ' ');
  const std::vector<std::string_view> words = check::words_of(item);
  const std::span<const std::string_view> all(words);
  for (const bool is_last : {true, false}) {
    for (std::size_t size = std::min(kMostWordsInFigure + 1, words.size()); size-- > 1;) {
      const std::string figure = check::joined(is_last ? all.last(size) : all.first(size));
      std::optional<Stated> wish = check::figures_in(figure).size() == 1 && check::is_chance(figure)
                                       ? stated_in(figure, 1)
                                       : std::nullopt;
      if (!wish) continue;
      wish->bin.label =
          check::joined(is_last ? all.first(words.size() - size) : all.last(words.size() - size));
      std::erase(wish->bin.label, '"');
      if (wish->bin.label.ends_with(':')) wish->bin.label.pop_back();
      return wish->bin.label.empty() ? std::nullopt : wish;
    }
  }
  return std::nullopt;
}

/// Whether a result's name says that it is for low rolls.
bool is_failure(const std::string& name) {
  constexpr std::string_view kWords =
      " fail fails failed failure miss misses fumble botch lose loss bad mishap disaster ";
  return std::ranges::any_of(check::words_of(name), [&](std::string_view word) {
    return kWords.find(" " + lowercase(word) + " ") != std::string_view::npos;
  });
}

/// `DC 15` is for 15 or more.
Range range_wished(const std::string& label) {
  Range range = check::outcomes_named(label).value();
  std::string words = label;
  std::erase_if(words, is_digit);
  if (range.first == range.last && check::heading_in(words).of_targets) range.last = kHighest;
  return range;
}

}  // namespace

std::optional<Stated> stated_in(std::string_view cell, const Fraction& total, bool groups_thousands) {
  using Kind = check::Figure::Kind;
  const std::vector<check::Figure> figures = check::figures_in(cell);
  if (figures.empty()) return std::nullopt;
  const check::Figure& figure = figures[0];
  const auto value = [](const check::Decimal& number, bool groups) {
    return groups && number.may_group ? Fraction(number.digits) : number.value();
  };
  Fraction chance = figure.kind == Kind::always || figure.kind == Kind::above ? 1 : 0;
  Fraction rounding;
  if (figure.kind == Kind::fraction || figure.kind == Kind::one_in || figure.kind == Kind::odds) {
    const Fraction first = value(figure.first, true);
    const Fraction second = value(figure.second, true);
    const Fraction all = figure.kind == Kind::odds ? first + second : second;
    if (all.is_zero()) return std::nullopt;
    chance = (figure.kind == Kind::odds ? second : first) / all;
    if (figure.kind != Kind::fraction) rounding = chance / 10;
  } else if (figure.has_number()) {
    const Fraction unit = figure.per != 0 ? Fraction(figure.per) : total;
    rounding = figure.first.last_place() / unit;
    if (figure.kind == Kind::decimal) chance = value(figure.first, groups_thousands) / unit;
  }
  if (chance.sign() < 0 || chance > 1) return std::nullopt;
  return Stated{.bin = {.chance = chance}, .rounding = rounding};
}

std::optional<Target> target_of_rows(std::vector<Stated> rows, Sense sense, bool is_whole) {
  if (sense == Sense::anything_but) {
    for (Stated& row : rows) row.bin.chance = 1 - row.bin.chance;
  } else if (sense != Sense::exactly) {
    return of_cumulative(std::move(rows), sense, is_whole);
  }
  std::ranges::sort(rows, {}, [](const Stated& row) { return row.bin.range; });
  const auto [total, rounding] = total_and_rounding(rows);
  if (rows.empty() || total > 1 + rounding || (is_whole && (total < 1 - rounding || total * 10 < 9)))
    return std::nullopt;
  Target target{.elsewhere = std::max(1 - total, Fraction())};
  for (Stated& row : rows) {
    if (!target.bins.empty() && target.bins.back().range.last >= row.bin.range.first) return std::nullopt;
    target.bins.push_back(std::move(row.bin));
  }
  // What is missing from a whole table was lost in rounding.
  if (is_whole) target.elsewhere = 0;
  return target;
}

Target target_of_names(const std::vector<Stated>& rows) {
  const auto [total, rounding] = total_and_rounding(rows);
  Target target;
  if (rows.size() > 1 && abs(total - 1) > rounding) {
    mistake(fmt::format("these chances add up to {}%, and not to 100%", (total * 100).to_short_string()),
            "give each kind of result its own chance, from the lowest roll to the highest");
  }
  if (rows.size() > kMostLabels)
    limit_reached(fmt::format("a target can have at most {} named results", kMostLabels));
  for (const Stated& row : rows) {
    if (std::ranges::count(target.bins, row.bin.label, &Bin::label) > 0)
      mistake(fmt::format("`{}` is given a chance twice", row.bin.label));
    target.bins.push_back(row.bin);
  }
  if (rows.size() == 1) target.bins.insert(target.bins.begin(), {.label = "otherwise", .chance = 1 - total});
  if (!is_failure(target.bins[0].label) && is_failure(target.bins.back().label))
    std::ranges::reverse(target.bins);
  return target;
}

std::optional<Target> target_of_wishes(std::string_view line) {
  const std::string text = check::plain(line);
  std::vector<Stated> rows;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    const auto is_decimal_mark = [&](std::size_t at) {
      return text[at] == ',' && at > 0 && at + 1 < text.size() && is_digit(text[at - 1]) &&
             is_digit(text[at + 1]);
    };
    for (end = start; end < text.size() && ((text[end] != ',' && text[end] != ';') || is_decimal_mark(end));)
      ++end;
    std::optional<Stated> wish = wish_in(text.substr(start, end - start));
    if (!wish) return std::nullopt;
    rows.push_back(std::move(*wish));
  }
  const auto are_outcomes = std::ranges::count_if(
      rows, [](const Stated& row) { return check::outcomes_named(row.bin.label).has_value(); });
  if (rows.empty()) return std::nullopt;
  if (are_outcomes < std::ssize(rows)) return target_of_names(rows);
  for (Stated& row : rows) row.bin.range = range_wished(std::exchange(row.bin.label, ""));
  const auto all_run_to = [&](Outcome Range::* end, Outcome limit) {
    return std::ranges::all_of(rows, [&](const Stated& row) { return row.bin.range.*end == limit; });
  };
  const Sense sense = all_run_to(&Range::last, kHighest)   ? Sense::at_least
                      : all_run_to(&Range::first, kLowest) ? Sense::at_most
                                                           : Sense::exactly;
  std::optional<Target> target = target_of_rows(rows, sense, false);
  if (!target) {
    mistake("no roll could have these chances",
            "give ranges that do not overlap, with chances that add up to at most 100%; for at least each, "
            "write `1+ 70%, 2+ 30%`");
  }
  target->readings = {fmt::format("each wish: the chance of {} that", name_of(sense))};
  return target;
}

Target target_of_roll(std::string name, const query::Distribution& roll) {
  if (!roll.labels.empty() && roll.rows) mistake("a target has either numbers or labels, and this has both");
  Target target;
  if (!roll.labels.empty()) {
    std::vector<Stated> rows;
    rows.reserve(roll.labels.size());
    for (const auto& [label, chance] : roll.labels)
      rows.push_back({.bin = {.label = label, .chance = chance}, .rounding = roll.missing_mass});
    target = target_of_names(rows);
  } else {
    if (!roll.rows || !roll.scale.is_whole())
      mistake("a target must give whole numbers", "round it with `floor`, `ceil` or `round`");
    const auto [first, last] = *roll.rows;
    if (width(first, last) > kWidestTarget)
      limit_reached(fmt::format("a target can span at most {} outcomes", kWidestTarget),
                    "divide it, as in `... / 100`");
    const Pmf table = roll.numbers(first, last);
    for (Outcome k = checked_add(first, -1); k <= checked_add(last, 1); ++k) {
      target.bins.push_back({.range = {.first = k < first ? kLowest : k, .last = k > last ? kHighest : k},
                             .chance = chance_between(table, k, k).low});
    }
    target.roll = roll;
  }
  target.name = std::move(name);
  for (const Bin& bin : target.bins) target.error += bin.chance;
  target.error = std::max(1 - target.error, Fraction());
  return target;
}

}  // namespace odds::fit
