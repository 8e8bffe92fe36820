// A heading that says what its column holds is believed. Otherwise the column is taken in whichever way fits
// it best, and the verdict says which.
#include "check/roll_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "check/grid_table.h"

namespace odds::check {
namespace {

using report::Measure;
using Row = RollTable::Row;

constexpr std::array<std::pair<std::string_view, Measure>, 12> kHeadings{{{"exact", Measure::exactly},
                                                                          {"at least", Measure::at_least},
                                                                          {"at_least", Measure::at_least},
                                                                          {"or more", Measure::at_least},
                                                                          {">=", Measure::at_least},
                                                                          {"≥", Measure::at_least},
                                                                          {"at most", Measure::at_most},
                                                                          {"at_most", Measure::at_most},
                                                                          {"or less", Measure::at_most},
                                                                          {"or fewer", Measure::at_most},
                                                                          {"<=", Measure::at_most},
                                                                          {"≤", Measure::at_most}}};

/// In the order in which they come.
std::map<std::size_t, std::pair<std::string_view, Measure>> measures_in(std::string_view heading) {
  const std::string small = in_small_letters(heading);
  std::map<std::size_t, std::pair<std::string_view, Measure>> found;
  for (const auto& known : kHeadings) {
    for (std::size_t at = small.find(known.first); at != std::string::npos;
         at = small.find(known.first, at + 1))
      found.emplace(at, known);
  }
  return found;
}

/// The outcomes in a row's name, which may go on with what they mean, as in `2-6 Miss`.
std::optional<std::pair<Outcome, Outcome>> outcomes_named(const std::string& name) {
  if (const auto outcomes = outcomes_in(name)) return outcomes;
  const std::size_t space = name.find(' ', name.find_last_of("0123456789"));
  if (space == std::string::npos ||
      mentions(name.substr(space) + " ",
               {" or ", " and ", " to ", " plus ", " up", " max", " min ", " die ", " dice ", "+", "&"}))
    return std::nullopt;
  return outcomes_in(name.substr(0, space));
}

/// Whether a column holds whole numbers, under a heading that does not speak of chances.
bool may_be_no_chance(const std::vector<Entry>& entries, const std::string& heading) {
  return !heading.empty() && measures_in(heading).empty() && numbers_in(heading).empty() &&
         !speaks_of_chances(heading) && std::ranges::all_of(entries, [](const Entry& entry) {
           return !entry.figure || entry.figure->is_whole();
         });
}

bool is_tail(const std::pair<Outcome, Outcome>& outcomes) {
  return outcomes.first == kLowest || outcomes.second == kHighest;
}

/// Whether this column lists further outcomes: it moves one way, and has none of those in the first.
bool continues_outcomes(const std::vector<const Line*>& body, std::size_t column) {
  std::set<Outcome> first;
  std::vector<Outcome> its;
  for (const Line* line : body) {
    if (const auto outcomes = outcomes_in(line->cells[0])) first.insert(outcomes->first);
    if (line->cells.size() <= column || line->cells[column].empty()) continue;
    const auto outcomes = outcomes_in(line->cells[column]);
    if (!outcomes || line->cells.size() == column + 1) return false;
    if (!is_tail(*outcomes)) its.push_back(outcomes->first);
  }
  const bool apart = std::ranges::none_of(its, [&](Outcome outcome) { return first.contains(outcome); });
  return apart && std::ranges::adjacent_find(its) == its.end() &&
         (std::ranges::is_sorted(its) || std::ranges::is_sorted(its, std::greater()));
}

/// The true chances of a roll, over the outcomes that a table has rows for.
class Truth {
 public:
  Truth(const report::Distribution& roll, const std::vector<Row>& rows) : roll_(roll) {
    Outcome first = kHighest;
    Outcome last = kLowest;
    for (const Row& row : rows) {
      for (const Outcome end :
           {row.outcomes ? row.outcomes->first : kLowest, row.outcomes ? row.outcomes->second : kLowest}) {
        if (end == kLowest || end == kHighest) continue;
        first = std::min(first, end);
        last = std::max(last, end);
      }
    }
    sums_ = roll.numbers(std::min(first, last) == kLowest ? 0 : first,
                         first <= last ? saturating_add(last, 1) : 0);
    cut_ = roll.cut_from(sums_);
    natural_total_ = roll.finite && cut_.is_zero() ? sums_.total : 0;
    std::partial_sum(sums_.weights.begin(), sums_.weights.end(), sums_.weights.begin());
  }

  [[nodiscard]] Estimate of(const Row& row, Measure measure) const {
    if (!row.outcomes) {
      const auto label = std::ranges::find_if(roll_.labels, [&](const auto& its) {
        return in_small_letters(its.first) == in_small_letters(row.name);
      });
      const Fraction chance = label == roll_.labels.end() ? 0 : label->second;
      return {chance, chance + cut_};
    }
    // A tail row has one chance, in whichever column it is printed.
    const auto [first, last] = *row.outcomes;
    const bool whole_side = is_tail(*row.outcomes) && row.cells.size() == 1;
    return between(measure == Measure::at_most && !whole_side ? kLowest : first,
                   measure == Measure::at_least && !whole_side ? kHighest : last);
  }

  /// The chance of more than the row, or of less.
  [[nodiscard]] Estimate beyond(const Row& row, bool above) const {
    if (!row.outcomes || is_tail(*row.outcomes)) return of(row, Measure::exactly);
    return above ? between(row.outcomes->second + 1, kHighest) : between(kLowest, row.outcomes->first - 1);
  }

  [[nodiscard]] Estimate between(Outcome first, Outcome last) const {
    const auto up_to = [&](auto place) {
      return place == sums_.outcomes.begin() ? 0 : sums_.weights[place - sums_.outcomes.begin() - 1];
    };
    const Fraction chance(up_to(std::ranges::upper_bound(sums_.outcomes, last)) -
                              up_to(std::ranges::lower_bound(sums_.outcomes, first)),
                          sums_.total);
    return {chance, chance + cut_};
  }

  /// The number of equally likely rolls, or 0.
  [[nodiscard]] const Integer& natural_total() const { return natural_total_; }

 private:
  const report::Distribution& roll_;
  Table sums_;
  Fraction cut_;
  Integer natural_total_;
};

/// What a column of plain figures may be out of, each with its name.
std::vector<std::pair<Integer, std::string>> scales_for(const std::vector<Entry>& entries,
                                                        const std::string& heading, const std::string& header,
                                                        const Integer& natural) {
  Integer sum;
  Integer most;
  bool plain = false;
  bool whole = true;
  for (const Entry& entry : entries) {
    if (!entry.figure) continue;
    plain = plain || (!entry.figure->percent && entry.figure->kind != Figure::Kind::fraction &&
                      entry.figure->kind != Figure::Kind::one_in);
    whole = whole && (entry.figure->is_whole() || entry.figure->may_group);
    sum += entry.figure->digits;
    most = std::max(most, entry.figure->digits);
  }
  if (!plain) return {{1, ""}};
  std::vector<std::pair<Integer, std::string>> scales{{100, ", in percent"}, {1, ", from 0 to 1"}};
  if (heading.find('%') != std::string::npos) scales.pop_back();
  if (!whole || scales.size() == 1) return scales;
  std::vector<Integer> totals{natural, sum, most};
  const std::string& says = numbers_in(heading).empty() ? header : heading;
  for (const std::string& number : numbers_in(says)) {
    std::string digits = number;
    std::erase_if(digits, [](char c) { return c == '.' || c == '-'; });
    totals.insert(totals.begin(), Integer::parse(digits));
  }
  for (auto total = totals.rbegin(); total != totals.rend(); ++total) {
    if (*total >= most && *total > 1)
      scales.insert(scales.begin(), {*total, ", as counts in " + total->to_string()});
  }
  return scales;
}

}  // namespace

RollTable::RollTable(const Cells& cells, std::vector<std::string> labels)
    : cells_(cells), labels_(std::move(labels)) {
  std::set<std::string> known;
  for (const std::string& label : labels_) known.insert(in_small_letters(label));
  std::vector<const Line*> body;
  for (const Line& line : cells.lines) {
    const bool named = outcomes_named(line.cells[0]) || known.contains(in_small_letters(line.cells[0])) ||
                       (line.cells[0].empty() && !body.empty());
    if (named && std::any_of(line.cells.begin() + 1, line.cells.end(),
                             [](const std::string& cell) { return figure_in(cell).has_value(); })) {
      if (!body.empty() && body.back() + 1 != &line) breaks_.push_back(body.back() + 1 - cells.lines.data());
      body.push_back(&line);
      continue;
    }
    if (body.empty() && header_ != nullptr) skipped_.push_back(header_);
    body.empty() ? void(header_ = &line) : skipped_.push_back(&line);
  }
  if (body.empty()) {
    mistake_at(cells.lines.empty() ? Span() : cells.lines[0].span,
               "no line here has an outcome followed by its chance", "for a grid, " + name_the_axes());
  }
  split_rows(body);
}

void RollTable::split_rows(const std::vector<const Line*>& body) {
  std::size_t widest = 0;
  for (const Line* line : body) widest = std::max(widest, line->cells.size());
  std::size_t block = 2;
  const auto repeats = [&](std::size_t size) {
    for (std::size_t column = size; column < widest; column += size) {
      if (!continues_outcomes(body, column)) return false;
    }
    return true;
  };
  while (block < widest && !repeats(block)) ++block;
  columns_ = block - 1;
  blocks_ = (widest + columns_) / block;
  for (std::size_t start = 0; start < widest; start += block) {
    for (const Line* line : body) {
      if (start + 1 >= line->cells.size()) continue;
      const auto cell = [&](std::size_t i) {
        return line->cells.begin() + static_cast<std::ptrdiff_t>(std::min(i, line->cells.size()));
      };
      Row row{line->number,
              line->cells[start],
              outcomes_named(line->cells[start]),
              {cell(start + 1), cell(start + block)}};
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (!row.name.empty())
        rows_.push_back(std::move(row));
      else if (!row.cells.empty())
        skipped_.push_back(line);
    }
  }
}

std::vector<std::string> RollTable::headings() const {
  std::vector<std::string> all(columns_);
  if (header_ == nullptr) return all;
  if (!cells_.by_spaces) {
    for (std::size_t c = 0; c < columns_ && c + 1 < header_->cells.size(); ++c)
      all[c] = header_->cells[c + 1];
    return all;
  }
  // Spaces do not show where one heading ends, so only a measure for each column can be placed.
  std::string text;
  for (const std::string& cell : header_->cells) text += cell + " ";
  const auto measures = measures_in(text);
  if (measures.size() != columns_ && measures.size() != columns_ * blocks_) return all;
  auto next = measures.begin();
  for (std::string& heading : all) heading = name_of((next++)->second.second);
  return all;
}

Verdict RollTable::check(const std::vector<report::NamedRoll>& rolls) const {
  Verdict verdict;
  // A heading that is repeated within one table is followed by new outcomes.
  std::set<std::string> different;
  for (const Row& row : rows_) different.insert(row.name);
  const bool stacked = rolls.size() == breaks_.size() + 1 && different.size() < rows_.size();
  if (rolls.size() == 1 || (rolls.size() == columns_ && !stacked)) {
    add_to(verdict, rolls, "");
    return verdict;
  }
  if (rolls.size() != breaks_.size() + 1) {
    mistake(
        fmt::format("there are {} rolls, but the table has {} columns of figures", rolls.size(), columns_),
        "give one roll, or one for each column, or one for each of several tables with headings");
  }
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    const auto lines = std::span(cells_.lines)
                           .first(i < breaks_.size() ? breaks_[i] : cells_.lines.size())
                           .subspan(i == 0 ? 0 : breaks_[i - 1]);
    const Cells part{{lines.begin(), lines.end()}, cells_.separator, cells_.by_spaces};
    RollTable(part, labels_).add_to(verdict, std::span(rolls).subspan(i, 1), rolls[i].name + ", ");
  }
  return verdict;
}

void RollTable::add_to(Verdict& verdict, std::span<const report::NamedRoll> rolls,
                       const std::string& title) const {
  verdict.readings.push_back(
      fmt::format("{}{} rows of outcomes, split at {}{}", title, rows_.size(), cells_.separator,
                  blocks_ > 1 ? fmt::format(", in {} blocks side by side", blocks_) : ""));
  std::string header;
  for (std::size_t i = 0; header_ != nullptr && i < header_->cells.size(); ++i)
    header += header_->cells[i] + " ";
  const std::vector<std::string> names = headings();
  std::optional<Truth> truth;
  for (std::size_t c = 0; c < columns_; ++c) {
    if (c == 0 || rolls.size() > 1) truth.emplace(*rolls[c].roll, rows_);
    const std::string name = title + (names[c].empty() ? fmt::format("column {}", c + 2) : names[c]);
    std::vector<Entry> entries;
    std::vector<const Row*> rows;
    for (const Row& row : rows_) {
      if (c >= row.cells.size() || is_blank(row.cells[c])) continue;
      entries.push_back({row.line, row.name, name, row.cells[c], figure_in(row.cells[c])});
      rows.push_back(&row);
    }
    if (std::ranges::none_of(entries, [](const Entry& entry) { return entry.figure.has_value(); })) {
      verdict.readings.push_back(name + ": no figures, so not checked");
      continue;
    }
    std::vector<Measure> measures{Measure::exactly, Measure::at_least, Measure::at_most};
    if (const auto said = measures_in(names[c]); said.size() == 1) measures = {said.begin()->second.second};
    const bool may_be_strict = measures.size() > 1 && mentions(header, {"than", "<", ">", "over", "under",
                                                                        "above", "below", "beat"});
    std::vector<Meaning> meanings;
    for (const auto& scale : scales_for(entries, names[c], header, truth->natural_total())) {
      const auto add = [&](std::string_view kind, auto chance) {
        meanings.push_back({fmt::format("the chance of {} that{}{}", kind,
                                        rolls.size() > 1 ? " on " + rolls[c].name : "", scale.second),
                            scale.first, chance});
      };
      for (const Measure measure : measures)
        add(name_of(measure), [&, measure](std::size_t i) { return truth->of(*rows[i], measure); });
      if (!may_be_strict) continue;
      add("more than", [&](std::size_t i) { return truth->beyond(*rows[i], true); });
      add("less than", [&](std::size_t i) { return truth->beyond(*rows[i], false); });
    }
    if (columns_ > 1 && rolls.size() == 1 && may_be_no_chance(entries, names[c]) &&
        !fits_most(entries, meanings)) {
      verdict.readings.push_back(name + ": these do not seem to be chances, so they were not checked");
      continue;
    }
    const std::size_t before = verdict.faults.size();
    verdict.judge(entries, meanings, name);
    for (std::size_t f = before; f < verdict.faults.size(); ++f) {
      // A tail's label is easily left over from another table.
      const Entry& entry = verdict.faults[f].entry;
      const auto outcomes = outcomes_in(entry.row);
      if (!outcomes || outcomes->second != kHighest || !entry.figure) continue;
      Outcome next = kLowest;
      for (const Row& row : rows_)
        next = row.outcomes && row.outcomes->second != kHighest ? std::max(next, row.outcomes->second + 1)
                                                                : next;
      if (next != outcomes->first &&
          entry.figure->shows(truth->between(next, kHighest) * Estimate(entry.figure->percent ? 100 : 1))) {
        verdict.notes.push_back(fmt::format("Line {}: {} is right for {}+, so the label {} may be the slip.",
                                            entry.line, entry.printed, next, entry.row));
      }
    }
  }
  for (const Line* line : skipped_) verdict.skip(*line);
}

}  // namespace odds::check
