// A heading that says what its column holds is believed. Otherwise the column is taken in whichever way fits
// it best, and the verdict says which.
#include "check/roll_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "check/grid_table.h"
#include "source/text.h"

namespace odds::check {
namespace {

/// Whether a column holds whole numbers, under a heading that does not speak of chances.
bool may_be_no_chance(const std::vector<Entry>& entries, const std::string& heading) {
  return !heading.empty() && relations_stated(heading).empty() && numbers_in(heading).empty() &&
         !speaks_of_chances(heading) && std::ranges::all_of(entries, [](const Entry& entry) {
           return !entry.figure || entry.figure->is_whole();
         });
}

/// It may be garbled, as in `2S%`.
bool is_meant_as_figure(const std::string& cell) {
  const auto fits = [](char c) { return is_digit(c) || c == '.' || c == '%'; };
  const bool has_mark = cell.find_first_of(".%") != std::string::npos && !numbers_in(cell).empty();
  return figure_in(cell) || (has_mark && 2 * std::ranges::count_if(cell, fits) > std::ssize(cell));
}

/// The roll for each column: the one that its heading names if each names one, or else the one in its place.
std::vector<const report::NamedRoll*> rolls_for(const std::vector<std::string>& headings,
                                                std::span<const report::NamedRoll> rolls) {
  std::vector<const report::NamedRoll*> all;
  for (const std::string& heading : headings) {
    const auto named = std::ranges::find(rolls, in_small_letters(heading), [](const report::NamedRoll& roll) {
      return in_small_letters(roll.name);
    });
    if (named != rolls.end() && std::ranges::count(all, &*named) == 0) all.push_back(&*named);
  }
  if (all.size() == headings.size()) return all;
  all.clear();
  for (std::size_t c = 0; c < headings.size(); ++c) all.push_back(&rolls[rolls.size() > 1 ? c : 0]);
  return all;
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

/// A tail's label is easily left over from another table.
void note_tail_label(Verdict& verdict, const Entry& wrong, const std::vector<Row>& rows, const Truth& truth) {
  const auto outcomes = outcomes_in(wrong.row);
  if (!outcomes || outcomes->second != kHighest || !wrong.figure) return;
  Outcome next = kLowest;
  for (const Row& row : rows) {
    if (row.outcomes && row.outcomes->second != kHighest) next = std::max(next, row.outcomes->second + 1);
  }
  if (next != outcomes->first &&
      wrong.figure->shows(truth.between(next, kHighest) * Estimate(wrong.figure->percent ? 100 : 1))) {
    verdict.notes.push_back(fmt::format("Line {}: {} is right for {}+, so the label {} may be the slip.",
                                        wrong.line, wrong.printed, next, wrong.row));
  }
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
    if (named && std::any_of(line.cells.begin() + 1, line.cells.end(), is_meant_as_figure)) {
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
  const std::vector<Relation> measures = relations_stated(text);
  if (measures.size() != columns_ && measures.size() != columns_ * blocks_) return all;
  auto next = measures.begin();
  for (std::string& heading : all) heading = name_of(*next++);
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
  const std::vector<const report::NamedRoll*> of_column = rolls_for(names, rolls);
  std::optional<Truth> truth;
  for (std::size_t c = 0; c < columns_; ++c) {
    if (c == 0 || rolls.size() > 1) truth.emplace(*of_column[c]->roll, rows_);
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
    const auto scales = scales_for(entries, names[c], header, truth->natural_total());
    const auto meanings_of = [&](const std::vector<Relation>& relations) {
      std::vector<Meaning> all;
      for (const auto& [scale, words] : scales) {
        for (const Relation relation : relations) {
          all.push_back({fmt::format("the chance of {} that{}{}", name_of(relation),
                                     rolls.size() > 1 ? " on " + of_column[c]->name : "", words),
                         scale, [&, relation](std::size_t i) { return truth->of(*rows[i], relation); }});
        }
      }
      return all;
    };
    const std::vector<Meaning> meanings = meanings_of(relations_allowed(names[c], header));
    if (columns_ > 1 && rolls.size() == 1 && may_be_no_chance(entries, names[c]) &&
        !fits_most(entries, meanings)) {
      verdict.readings.push_back(name + ": these do not seem to be chances, so they were not checked");
      continue;
    }
    const std::size_t before = verdict.faults.size();
    verdict.judge(entries, meanings, name);
    const std::span faults = std::span(verdict.faults).subspan(before);
    for (const Verdict::Fault& fault : faults) note_tail_label(verdict, fault.entry, rows_, *truth);
    if (2 * faults.size() <= entries.size() || entries.size() < 3) continue;
    for (const Relation other : kRelations) {
      if (!fits_most(entries, meanings_of({other}))) continue;
      verdict.notes.push_back(fmt::format(
          "{}: these fit the chance of {} that, so the heading may be the slip.", name, name_of(other)));
      break;
    }
  }
  for (const Line* line : skipped_) verdict.skip(*line);
}

}  // namespace odds::check
