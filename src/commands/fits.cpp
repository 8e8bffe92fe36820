#include "commands/fits.h"

#include <fmt/core.h>

#include "report/writers/json.h"

namespace odds {
namespace {

using fit::Fit;
using fit::Target;

/// In a table for people, the ends that are rarer than this in both are each one row.
constexpr double kRareEnd = 5e-5;

/// Such as `7 to 9`.
std::string range_text(const fit::Range& range) {
  if (range.first > range.last) return "never";
  const auto kind = range.first == kLowest   ? report::Cell::Kind::at_most
                    : range.last == kHighest ? report::Cell::Kind::at_least
                                             : report::Cell::Kind::number;
  return report::row_text(
      {.kind = kind, .first = range.first == kLowest ? range.last : range.first, .last = range.last}, {}, {});
}

/// The roll in the dice language. With thresholds, it gives the target's labels.
std::string program_of(const Target& target, const Fit& fit) {
  if (fit.thresholds.empty() || !fit.settings.empty()) return fit.dice;
  std::string text = "let r = " + fit.dice + " in";
  for (std::size_t i = 0; i < fit.thresholds.size(); ++i)
    text += fmt::format(" if r <= {} then \"{}\" else", fit.thresholds[i] - 1, target.bins[i].label);
  return text + " \"" + target.bins.back().label + "\"";
}

report::TextTable ranking_of(const Target& target, const std::vector<Fit>& fits, const report::Style& style) {
  report::TextTable table{.header = {"roll"}};
  const bool has_thresholds =
      std::ranges::any_of(fits, [](const Fit& fit) { return !fit.thresholds.empty(); });
  for (std::size_t i = 0; has_thresholds && i < target.bins.size(); ++i)
    table.header.push_back(target.bins[i].label);
  table.key_columns = table.header.size();
  table.header.emplace_back("distance");
  for (const Fit& fit : fits) {
    std::vector<std::string>& row = table.rows.emplace_back(1, fit.dice);
    const std::vector<Outcome>& cuts = fit.thresholds;
    for (std::size_t i = 0; !cuts.empty() && i <= cuts.size(); ++i)
      row.push_back(range_text({i == 0 ? kLowest : cuts[i - 1], i < cuts.size() ? cuts[i] - 1 : kHighest}));
    row.resize(table.key_columns);
    row.push_back(report::figure_text(fit.distance, true, style));
  }
  return table;
}

struct Line {
  fit::Bin bin;
  Interval chance;  ///< Of the fit.
};

/// Joins the rare lines at the start into one, which is dropped if it cannot come up. `end` is their far
/// side.
void join_rare_start(std::vector<Line>& lines, Outcome fit::Range::* end, double rare) {
  const auto is_rare = [&](const Line& line) {
    return line.bin.chance.to_double() <= rare && line.chance.high.to_double() <= rare;
  };
  const Outcome edge = lines[0].bin.range.*end;
  std::size_t joined = 0;
  for (; lines[0].bin.range.is_tail() && joined + 2 < lines.size() && is_rare(lines[joined]); ++joined) {
    Line next = lines[joined + 1];
    if (next.bin.range.first != saturating_add(lines[joined].bin.range.last, 1) &&
        next.bin.range.last != saturating_add(lines[joined].bin.range.first, -1))
      break;
    next.bin.chance += lines[joined].bin.chance;
    next.chance = next.chance + lines[joined].chance;
    next.bin.range.*end = edge;
    if (!is_rare(next)) break;
    lines[joined + 1] = std::move(next);
  }
  const bool is_void = lines[joined].bin.chance.is_zero() && lines[joined].chance.high.is_zero() &&
                       lines[joined].bin.range.is_tail();
  lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(joined + (is_void ? 1 : 0)));
}

/// The target and the closest fit, outcome by outcome.
report::Group comparison_of(const Target& target, const Fit& best, const report::Style& style,
                            bool with_thresholds) {
  std::vector<Line> lines;
  lines.reserve(target.bins.size());
  for (std::size_t i = 0; i < target.bins.size(); ++i) lines.push_back({target.bins[i], best.chances[i]});
  for (const auto end : {&fit::Range::first, &fit::Range::last}) {
    if (!target.has_labels()) join_rare_start(lines, end, style.for_reading ? kRareEnd : 0);
    std::ranges::reverse(lines);
  }
  std::string name = best.dice;
  for (std::size_t i = 0; i < best.thresholds.size(); ++i)
    name += fmt::format(", {} on {}+", target.bins[i + 1].label, best.thresholds[i]);
  report::Group group{.shape = report::Shape::list,
                      .questions = {{.name = "target", .is_chance = true},
                                    {.name = with_thresholds ? name : best.dice, .is_chance = true}}};
  const auto add = [&](const report::Setting& setting, const Interval& wanted, const Interval& given) {
    group.questions[0].answers.push_back({.value = wanted, .settings = {setting}});
    group.questions[1].answers.push_back({.value = given, .settings = {setting}});
  };
  Interval rest(1);
  for (const auto& [bin, chance] : lines) {
    const bool is_one = !target.has_labels() && bin.range.first == bin.range.last;
    add({.name = "roll",
         .text = target.has_labels() ? bin.label : range_text(bin.range),
         .number = is_one ? std::optional<Fraction>(bin.range.first) : std::nullopt},
        {bin.chance, bin.chance + target.error}, chance);
    rest = rest + -chance;
  }
  if (rest.low.sign() > 0 || !target.elsewhere.is_zero())
    add({.name = "roll", .text = "other"}, Interval(target.elsewhere),
        {std::max(rest.low, Fraction()), rest.high});
  return group;
}

void add_fits(report::JsonWriter& json, const Target& target, const std::vector<Fit>& fits,
              const report::Style& style) {
  json.open('[');
  for (const Fit& fit : fits) {
    json.open('{');
    json.key("roll").value(program_of(target, fit));
    json.key("distance").value(fit.distance.middle().to_double());
    if (style.fractions && fit.distance.is_exact()) json.key("fraction").value(fit.distance.low.to_string());
    if (!fit.settings.empty()) add_settings(json, fit.settings);
    if (!fit.thresholds.empty()) {
      json.key("dice").value(fit.dice);
      json.key("thresholds").value(fit.thresholds);
    }
    json.close('}');
  }
  json.close(']');
}

std::string json_of(const Target& target, const FitResults& found, const report::Style& style) {
  report::JsonWriter json;
  json.open('{');
  json.key("target").value(target.name);
  json.key("readings").value(target.readings);
  json.key("searched").value(found.searched);
  add_fits(json.key("fits"), target, found.fits, style);
  add_fits(json.key("simpler"), target, found.simpler, style);
  json.close('}');
  return std::string(json.text()) + "\n";
}

}  // namespace

report::Document document_of(const Target& target, const FitResults& found, const Job& job) {
  if (job.form() == report::Form::json) return {.json = json_of(target, found, job.style())};
  report::Style style = job.style();
  report::Group best = comparison_of(target, found.fits[0], style, job.form() == report::Form::charts);
  constexpr std::size_t kMostBars = 30;
  style.chart.lines = style.chart.lines.value_or(best.questions[0].answers.size() > kMostBars);
  std::span<const std::string> names = job.options().names;
  name_series(best, names);
  job.require_no_names_left(names);
  if (job.form() == report::Form::charts) return {.page = {{.charts = charts_of(best, style)}}};
  std::vector<report::Section> page{
      {.headings = {"Closest to " + target.name},
       .readings = target.readings,
       .summary =
           found.searched + " The distance is the most by which the chance of any set of results differs.",
       .tables = {ranking_of(target, found.fits, style)}}};
  if (!found.simpler.empty()) {
    page[0].tables.push_back(ranking_of(target, found.simpler, style));
    page[0].tables.back().caption = "simpler, but further off";
  }
  lay_out(page, best, style);
  page.back().headings = {"The closest beside the target"};
  return {.page = std::move(page)};
}

}  // namespace odds
