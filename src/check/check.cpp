#include "check/check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "check/claims/columns.h"
#include "check/notation/figure.h"
#include "check/notation/words.h"

namespace odds::check {
namespace {

using Kind = Subject::Kind;

constexpr std::int64_t kMostDigits = 1000;
/// A fraction with more digits than this cannot be told from its neighbours in floating point.
constexpr std::int64_t kBitsInShortFraction = 14;

/// Whether a line starts with a range that may be mistyped, such as `8-7` or `l-3`.
bool starts_like_range(std::string_view line) {
  constexpr std::size_t kLongestEnd = 3;
  const std::string_view word = line.substr(0, line.find_first_of(" :,"));
  const std::size_t dash = word.find('-');
  if (dash == 0 || dash > kLongestEnd || word.size() - dash - 1 > kLongestEnd || word.ends_with('-'))
    return false;
  return has_digit(word) && std::ranges::count_if(word, is_letter) <= 1;
}

/// The axes of a table that is headed by names which have been given values, as Oddsmith's own grids are.
Axes axes_headed(const Table& table, const Results& results) {
  std::set<std::string> names;
  for (const Kind kind : {Kind::values, Kind::group}) {
    for (const Subject* subject : results.all(kind)) {
      for (const report::Setting& setting : subject->series->results[0].settings) names.insert(setting.name);
    }
  }
  Axes axes;
  for (const Cell& cell : table.header) {
    const std::string name = cell.text.substr(0, cell.text.find('='));
    if (!names.contains(name)) break;
    (name == cell.text ? axes.rows : axes.columns).push_back(name);
    if (name != cell.text) break;
  }
  return axes;
}

/// The program's result in the table's place, if it has one result, or one for each table.
const Subject* by_place(const std::vector<const Subject*>& all, std::size_t table, std::size_t tables) {
  return all.size() == 1 ? all[0] : all.size() == tables ? all[table] : nullptr;
}

}  // namespace

Checker::Checker(std::string_view source, Request request)
    : source_(source), request_(std::move(request)), glossary_(request_.headings), lines_(lines_of(source)) {
  survey();
  if (!request_.axes.rows.empty() || !request_.axes.columns.empty())
    at_lines_of(source_, [&] { read_grids(); });
}

void Checker::survey() {
  std::int64_t places = 2;
  const auto include = [&](std::string_view text) {
    for (const Figure& figure : figures_in(text)) {
      ++figures_;
      const bool is_count = figure.kind != Figure::Kind::decimal || figure.is_whole();
      const std::int64_t bits =
          is_count ? std::max(figure.first.digits.bits(), figure.second.digits.bits()) : 0;
      needs_.is_exact = needs_.is_exact || (bits > kBitsInShortFraction &&
                                            (!figure.is_whole() || bits > 2 * kBitsInShortFraction));
      places = std::max({places, figure.first.places,
                         figure.is_whole() ? 0 : std::min<std::int64_t>(2 * bits / 3, kMostDigits / 10)});
    }
  };
  for (const Line& line : lines_) {
    for (const Cell& cell : line.cells) {
      // A statement such as `mean 3.5` may be all in one cell.
      const std::size_t space =
          cell.content == Content::text && has_digit(cell.text) ? cell.text.find(' ') : std::string::npos;
      if (cell.is_number() || space != std::string::npos)
        include(std::string_view(cell.text).substr(space + 1));
    }
  }
  needs_.digits = static_cast<int>(std::min(places, kMostDigits));
}

void Checker::read_grids() {
  const Keys keys{.is_label = [](const Cell& cell) { return has_digit(cell.text); },
                  .is_name = [](const std::string& /*title*/) { return false; },
                  .is_grid = true};
  Layout layout = layout_of(std::move(lines_), keys);
  lines_ = std::move(layout.prose);
  const Axes& axes = request_.axes;
  std::map<std::string, std::vector<std::string>> values;
  for (Table& table : layout.tables) {
    const bool is_sideways = axes.rows.empty();
    grids_
        .emplace_back(is_sideways ? transposed(table) : std::move(table),
                      is_sideways ? Axes{.rows = axes.columns} : axes, glossary_, false)
        .add_values(values);
  }
  for (const std::vector<std::string>* names : {&axes.rows, &axes.columns}) {
    for (const std::string& name : *names) {
      if (values[name].empty()) {
        throw MistakeAtLine(lines_.empty() ? 1 : lines_[0].number,
                            fmt::format("there is no table here whose labels give values to `{}`", name),
                            "each row starts with its label, as in `3 dice  65.70  26.01`, under a line of "
                            "labels for the columns");
      }
      std::set<std::string> seen;
      std::erase_if(values[name], [&](const std::string& value) { return !seen.insert(value).second; });
      needs_.variables.push_back(fmt::format("{}={}", name, fmt::join(values[name], ",")));
    }
  }
}

void Checker::check_grids(const Context& context) const {
  const Results& results = context.results;
  std::vector<const Subject*> subjects =
      results.all(results.all(Kind::values).empty() ? Kind::group : Kind::values);
  if (subjects.empty()) subjects = results.all(Kind::roll);
  for (std::size_t i = 0; i < grids_.size(); ++i)
    grids_[i].check(by_place(subjects, i, grids_.size()), context);
}

void Checker::check_tables(const Context& context) {
  Results& results = context.results;
  check_statements(lines_, context);
  const Keys keys{.is_label = [&](const Cell& cell) { return context.label_of(cell).is_outcome(); },
                  .is_name = [&](const std::string& title) { return results.named(title) != nullptr; }};
  Layout layout = layout_of(std::move(lines_), keys);
  lines_ = std::move(layout.prose);
  for (std::size_t i = 0; i < layout.tables.size(); ++i) {
    const Table table = std::move(layout.tables[i]);
    if (const Subject* title = context.titled(table, std::nullopt)) results.enter(title);
    if (check_joint_table(table, context) || check_head_to_head(table, context)) continue;
    if (Axes axes = axes_headed(table, results); !axes.rows.empty()) {
      const std::vector<const Subject*>& all =
          results.all(results.all(Kind::values).empty() ? Kind::group : Kind::values);
      Grid(table, std::move(axes), glossary_, true).check(by_place(all, i, layout.tables.size()), context);
    } else if (results.all(Kind::roll).empty()) {
      throw MistakeAtLine(table.first_line(),
                          "a table of outcomes is checked against a roll, which this program does not give",
                          "for a question, " + name_the_axes());
    } else {
      context.skip_chances_in_header(table);
      const Rolls rolls{.by_place = by_place(results.all(Kind::roll), i, layout.tables.size())};
      lies_sideways(table, context) ? check_outcomes(transposed(table), rolls, context)
                                    : check_outcomes(table, rolls, context);
    }
  }
}

void Checker::check_prose(const Context& context) const {
  for (const Line& line : lines_) {
    const Cell whole{.text = line.as_text(), .line = line.number};
    const auto numbers = std::ranges::count_if(line.cells, &Cell::is_number);
    const bool is_like_row = (numbers > 1 && 2 * numbers >= std::ssize(line.cells)) ||
                             (!context.verdict.entries.empty() && starts_like_range(whole.text));
    if ((is_like_row || mentions_chance(whole.text)) && !context.results.is_own_text(whole.text) &&
        glossary_.meaning_of(whole.text) != "ignore")
      context.verdict.skip(whole, "it is in no table");
  }
}

Verdict Checker::check(Results& results) {
  Verdict verdict;
  const Judge judge(verdict, Sampling(request_.trials, figures_));
  const Context context{.results = results, .glossary = glossary_, .judge = judge, .verdict = verdict};
  if (request_.trials > 0)
    verdict.readings.push_back(fmt::format(
        "a simulation of {} trials, so each figure may be off by its sampling error", request_.trials));
  at_lines_of(source_, [&] { grids_.empty() ? check_tables(context) : check_grids(context); });
  check_prose(context);
  glossary_.require_all_used();
  if (verdict.cells == 0 && verdict.entries.empty() && verdict.unread.empty()) {
    mistake_at(span_of_line(source_, lines_.empty() ? 1 : lines_[0].number),
               "no line here has an outcome followed by its chance", "for a grid, " + name_the_axes());
  }
  verdict.sort();
  return verdict;
}

}  // namespace odds::check
