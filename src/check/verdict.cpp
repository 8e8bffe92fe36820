#include "check/verdict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/json_writer.h"

namespace odds::check {
namespace {

constexpr std::size_t kMostSkipsListed = 12;

Estimate as_printed(const Figure& figure, const Meaning& meaning, std::size_t entry) {
  spend(1000);
  const bool is_ratio = figure.kind == Figure::Kind::fraction || figure.kind == Figure::Kind::one_in;
  return meaning.truth(entry) * Estimate(figure.percent ? 100 : is_ratio ? 1 : meaning.scale);
}

std::size_t count_right(const std::vector<Entry>& entries, const Meaning& meaning) {
  std::size_t right = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::optional<Figure>& figure = entries[i].figure;
    if (!figure) continue;
    const Estimate truth = as_printed(*figure, meaning, i);
    right += figure->shows(truth) || figure->is_nearest_double(truth) ? 1 : 0;
  }
  return right;
}

/// The first of the meanings that fit most entries, and how many.
std::pair<std::size_t, const Meaning*> best_fit(const std::vector<Entry>& entries,
                                                const std::vector<Meaning>& meanings) {
  std::pair<std::size_t, const Meaning*> best{0, meanings.data()};
  for (std::size_t m = 0; m < meanings.size() && best.first < entries.size(); ++m) {
    if (const std::size_t right = count_right(entries, meanings[m]); right > best.first)
      best = {right, &meanings[m]};
  }
  return best;
}

/// The right value, if the cell has a second figure and that is wrong. A plain one may be on any usual scale.
std::optional<std::string> second_fault(const Entry& entry, const Meaning& meaning, std::size_t place) {
  const std::optional<Figure> second = second_figure_in(entry.printed);
  if (!second) return std::nullopt;
  const auto on_scale = [&](const Fraction& scale) {
    return as_printed(*second, {"", scale, meaning.truth}, place);
  };
  const bool right =
      std::ranges::any_of(std::array{Fraction(1), Fraction(100), meaning.scale},
                          [&](const Fraction& scale) { return second->shows(on_scale(scale)); });
  return right ? std::nullopt : std::optional(second->corrected(on_scale(second->value() > 1 ? 100 : 1)));
}

/// Takes a mark before three digits to group thousands, if the other figures show that it cannot be a decimal
/// mark, or else if more of them are then right.
void settle_marks(std::vector<Entry>& entries, const std::vector<Meaning>& meanings) {
  std::string decimal_marks;
  bool has_whole = false;
  for (const Entry& entry : entries) {
    if (entry.figure && entry.figure->mark != 0 && !entry.figure->may_group)
      decimal_marks += entry.figure->mark;
    has_whole = has_whole || (entry.figure && entry.figure->is_whole() && entry.figure->digits > 100);
  }
  std::vector<Entry> grouped = entries;
  bool differs = false;
  for (Entry& entry : grouped) {
    if (!entry.figure || !entry.figure->may_group ||
        decimal_marks.find(entry.figure->mark) != std::string::npos)
      continue;
    entry.figure = Figure{Figure::Kind::decimal, entry.figure->digits};
    differs = true;
  }
  if (differs && (has_whole || !decimal_marks.empty() ||
                  best_fit(grouped, meanings).first > best_fit(entries, meanings).first))
    entries = std::move(grouped);
}

/// A spreadsheet drops zeros at the ends of figures, which would hide a slip in the last place. They are put
/// back if no figure ends in one, and nearly all the figures are then still right.
bool restore_zeros(std::vector<Entry>& entries, const Meaning& meaning) {
  const auto is_decimal = [](const Entry& entry) {
    return entry.figure && entry.figure->kind == Figure::Kind::decimal;
  };
  std::int64_t places = 0;
  for (const Entry& entry : entries) {
    if (!is_decimal(entry)) continue;
    if (entry.figure->places > 0 && gcd(entry.figure->digits, 10) == 10) return false;
    places = std::max(places, entry.figure->places);
  }
  std::vector<Entry> padded = entries;
  std::size_t changed = 0;
  for (Entry& entry : padded) {
    if (!is_decimal(entry) || entry.figure->places == places) continue;
    entry.figure->digits *= power(Integer(10), places - std::exchange(entry.figure->places, places));
    ++changed;
  }
  const std::size_t spoilt = count_right(entries, meaning) - count_right(padded, meaning);
  if (spoilt == 0 || 10 * spoilt > changed) return false;
  entries = std::move(padded);
  return true;
}

}  // namespace

bool fits_most(const std::vector<Entry>& entries, const std::vector<Meaning>& meanings) {
  return 3 * best_fit(entries, meanings).first > 2 * entries.size();
}

void Verdict::judge(std::vector<Entry> entries, const std::vector<Meaning>& meanings,
                    const std::string& subject) {
  settle_marks(entries, meanings);
  const auto [most, best] = best_fit(entries, meanings);
  const Meaning& meaning = *best;
  readings.push_back(fmt::format("{}: {}", subject, meaning.words));
  if (restore_zeros(entries, meaning))
    notes.push_back(fmt::format(
        "{}: zeros at the ends of figures seem to have been dropped, so they were put back.", subject));
  if (2 * most < entries.size())
    notes.push_back(
        fmt::format("{}: most of these are wrong, so the table may be for another roll.", subject));
  checked_ += entries.size();
  // A cell that cannot be read is corrected in the manner of the first that can.
  const auto legible =
      std::ranges::find_if(entries, [](const Entry& entry) { return entry.figure.has_value(); });
  const Figure usual = (legible == entries.end() ? std::nullopt : legible->figure)
                           .value_or(Figure{Figure::Kind::decimal, 0, 4});
  bool has_doubles = false;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Figure figure = entries[i].figure.value_or(usual);
    const Estimate truth = as_printed(figure, meaning, i);
    const bool shows = entries[i].figure && figure.shows(truth);
    const bool as_double = !shows && entries[i].figure && figure.is_nearest_double(truth);
    has_doubles = has_doubles || as_double;
    if (const auto right =
            shows || as_double ? second_fault(entries[i], meaning, i) : figure.corrected(truth))
      faults.push_back({std::move(entries[i]), *right});
  }
  if (has_doubles) {
    notes.push_back(fmt::format(
        "{}: some figures are right only as doubles, whose last digits are not the true ones.", subject));
  }
}

void Verdict::skip(const Line& line) {
  if (std::ranges::any_of(line.cells, [](const std::string& cell) { return !numbers_in(cell).empty(); }))
    skipped_.push_back(line.number);
  const auto has_places = [](const std::string& cell) {
    const std::optional<Figure> figure = figure_in(cell);
    return figure && !figure->is_whole();
  };
  unread_ += std::any_of(line.cells.begin() + 1, line.cells.end(), has_places) ? 1 : 0;
}

std::vector<std::string> Verdict::all_notes() const {
  std::vector<std::string> all = notes;
  if (skipped_.empty()) return all;
  const std::span listed = std::span(skipped_).first(std::min(skipped_.size(), kMostSkipsListed));
  all.push_back(fmt::format("Not read as rows of the table: line{} {}{}.", skipped_.size() > 1 ? "s" : "",
                            fmt::join(listed, ", "), listed.size() < skipped_.size() ? " and more" : ""));
  return all;
}

report::Section Verdict::section(const std::string& title) const {
  const std::string count = fmt::format("Checked {} cell{}", checked_, checked_ == 1 ? "" : "s");
  report::Section section{
      {title},
      readings,
      passed() ? count + ": all are right."
               : fmt::format("{}: {} {} wrong.", count, faults.size(), faults.size() == 1 ? "is" : "are")};
  if (unread_ > 0)
    section.summary += fmt::format(" {} more line{} figures but could not be read.", unread_,
                                   unread_ == 1 ? " has" : "s have");
  report::Sheet sheet{"", {"line", "row", "column", "printed", "right"}, {}, 3};
  for (const auto& [entry, right] : faults)
    sheet.rows.push_back({std::to_string(entry.line), entry.row, entry.column, entry.printed, right});
  if (!passed()) section.sheets.push_back(std::move(sheet));
  section.notes = all_notes();
  return section;
}

std::string Verdict::json() const {
  report::JsonWriter json;
  json.open('{');
  json.key("checked").value(checked_);
  json.key("unread_lines").value(unread_);
  json.key("wrong").open('[');
  for (const auto& [entry, right] : faults) {
    json.open('{');
    json.key("line").value(entry.line);
    for (const auto& [key, text] : {std::pair("row", &entry.row),
                                    {"column", &entry.column},
                                    {"printed", &entry.printed},
                                    {"right", &right}})
      json.key(key).value(*text);
    json.close('}');
  }
  json.close(']');
  json.key("readings").value(readings);
  json.key("notes").value(all_notes());
  json.close('}');
  return std::string(json.text()) + "\n";
}

}  // namespace odds::check
