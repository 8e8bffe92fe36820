#include "report/charts/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

namespace odds::report {
namespace {

/// On a plain scale, ends whose chances stay below this share of the greatest would only be a flat line.
constexpr double kInvisible = 0.002;
constexpr std::size_t kFewSlots = 24;
constexpr double kMostSlots = 400;
constexpr std::size_t kMostCells = 10'000;

Slot slot_of(const Setting& setting) {
  return {.text = setting.text,
          .number = setting.number && setting.number->is_whole() ? setting.number->numerator().to_int64()
                                                                 : std::nullopt};
}

bool is_number(const Row& row) {
  return row.kind == Cell::Kind::number;
}

/// Puts the slots in the order of their values, and at their true distances, if each has a number.
void place_slots(Plot& plot, const std::vector<const Setting*>& settings) {
  std::map<double, std::size_t> rising;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (const auto& number = settings[i]->number) rising.emplace(number->to_double(), i);
  }
  if (rising.size() != plot.slots.size() || rising.size() < 2) return;
  const auto put_in_order = [&](auto& items) {
    const auto given = std::exchange(items, {});
    for (const auto& [place, i] : rising) items.push_back(given[i]);
  };
  put_in_order(plot.slots);
  for (Plot::Curve& curve : plot.curves) {
    put_in_order(curve.values);
    put_in_order(curve.texts);
  }
  std::vector<double> places;
  places.reserve(rising.size());
  for (const auto& [place, i] : rising) places.push_back(place);
  const double step = places[1] - places[0];
  const auto is_uneven = [&](double a, double b) { return std::abs(b - a - step) > 1e-9 * step; };
  if (std::ranges::adjacent_find(places, is_uneven) != places.end()) plot.places = std::move(places);
}

/// Empty unless a log scale leaves something out. A chance of 0 is plain from the gap.
std::string note_on_scale(const Plot& plot) {
  std::ptrdiff_t lost = 0;
  for (const Plot::Curve& curve : plot.curves)
    lost += std::ranges::count_if(curve.values, [](double value) { return value <= 0; });
  if (!plot.logarithmic || plot.chances || lost == 0) return "";
  return fmt::format("A log scale cannot show 0 or less, so {} left out.",
                     lost == 1 ? "1 point is" : fmt::format("{} points are", lost));
}

class Charts {
 public:
  explicit Charts(const Style& style) : style_(style), brief_(style) {
    brief_.digits = style.digits.value_or(style.interactive ? 2 : 1);
    brief_.fractions = brief_.counts = false;
  }

  void add(const Group& group) {
    switch (group.shape) {
      case Shape::value:
      case Shape::list:
        // A chance and a mean cannot share a scale.
        numbers(group, group.questions[0].is_chance);
        return numbers(group, !group.questions[0].is_chance);
      case Shape::grid:
        return grid(group.questions[0]);
      case Shape::rolls:
        return rolls(group.title.value_or(""), group.rolls);
      case Shape::other:
        for (const Result& result : group.results) alone(result);
    }
  }

  void alone(const Result& result);

  std::vector<Chart> all;

 private:
  /// The page shows a point's figure on demand, so there it has room for all the table's digits.
  [[nodiscard]] std::string point_text(const Chance& chance) const {
    return style_.interactive ? small_chance_text(chance, style_) : chance_text(chance, brief_);
  }

  [[nodiscard]] std::string cell_figure(const Chance& chance) const {
    return style_.chart.logarithmic ? small_chance_text(chance, brief_) : chance_text(chance, brief_);
  }

  void add_point(Plot::Curve& curve, const Question& question, const Interval& value) const {
    Style decimals = style_.interactive ? style_ : brief_;
    decimals.fractions = false;
    curve.values.push_back(value.middle().to_double());
    curve.texts.push_back(question.is_chance ? point_text(Chance::of(value.low, value.high - value.low))
                                             : number_text(value, decimals));
  }

  [[nodiscard]] Plot plot_of_numbers(bool chances, bool lines) const {
    return {.up = chances ? "chance" : "value",
            .chances = chances,
            .lines = style_.chart.lines.value_or(lines),
            .logarithmic = style_.chart.logarithmic};
  }

  void add_plot(std::string title, std::string description, Plot plot) {
    std::string note = note_on_scale(plot);
    all.push_back({.title = std::move(title),
                   .description = std::move(description),
                   .picture = std::move(plot),
                   .note = std::move(note)});
  }

  /// The group's chances, or else its other numbers.
  void numbers(const Group& group, bool chances) {
    const bool listed = group.shape == Shape::list;
    Plot plot = plot_of_numbers(chances, listed);
    for (std::size_t q = 0; q < group.questions.size(); ++q) {
      const Question& question = group.questions[q];
      if (question.is_chance != chances) continue;
      if (listed || plot.curves.empty()) plot.curves.push_back({.name = question.name, .series = q});
      if (!listed) plot.slots.push_back({.text = question.name});
      for (const Question::Answer& answer : question.answers)
        add_point(plot.curves.back(), question, answer.value);
    }
    if (plot.curves.empty()) return;
    if (listed) {
      std::vector<const Setting*> settings;
      for (const Question::Answer& answer : group.questions[0].answers) {
        settings.push_back(answer.settings.data());
        plot.slots.push_back(slot_of(answer.settings[0]));
      }
      plot.across = settings[0]->name;
      place_slots(plot, settings);
    }
    const std::string name = plot.curves[0].name;
    const std::string title = listed && plot.curves.size() == 1 ? name : "";
    add_plot(title, name, std::move(plot));
  }

  void grid(const Question& question) {
    const std::vector<Setting>& first = question.answers[0].settings;
    HeatMap map{
        .across = first.back().name, .chances = question.is_chance, .logarithmic = style_.chart.logarithmic};
    for (std::size_t i = 0; i + 1 < first.size(); ++i) map.down += (i > 0 ? ", " : "") + first[i].name;
    for (const Question::Answer& answer : question.answers) {
      if (answer.settings.back().text == first.back().text) {
        Slot& row = map.rows.emplace_back(slot_of(answer.settings[0]));
        for (std::size_t i = 1; i + 1 < first.size(); ++i)
          row = {.text = row.text + ", " + answer.settings[i].text};
      }
      if (map.rows.size() == 1) map.columns.push_back(slot_of(answer.settings.back()));
      const Interval& value = answer.value;
      map.values.push_back(value.middle().to_double());
      map.texts.push_back(question.is_chance ? cell_figure(Chance::of(value.low, value.high - value.low))
                                             : number_text(value, brief_));
    }
    for (std::size_t c = 0; c < question.column_names.size(); ++c)
      map.columns[c] = {.text = question.column_names[c]};
    if (style_.chart.lines) return add_plot(question.name, question.name, as_plot(question, map));
    all.push_back({.title = question.name, .description = question.name, .picture = std::move(map)});
  }

  /// A curve for each column.
  [[nodiscard]] Plot as_plot(const Question& question, const HeatMap& map) const {
    Plot plot = plot_of_numbers(map.chances, true);
    plot.across = map.down;
    plot.slots = map.rows;
    for (std::size_t c = 0; c < map.columns.size(); ++c)
      plot.curves.push_back({.name = question.column_name(c), .series = c});
    std::vector<const Setting*> settings;
    for (std::size_t i = 0; i < question.answers.size(); ++i) {
      const Question::Answer& answer = question.answers[i];
      add_point(plot.curves[i % map.columns.size()], question, answer.value);
      if (i % map.columns.size() == 0 && answer.settings.size() == 2)
        settings.push_back(answer.settings.data());
    }
    place_slots(plot, settings);
    return plot;
  }

  /// The rows that are worth drawing, as a half-open range of indices.
  [[nodiscard]] std::pair<std::size_t, std::size_t> visible(const Rows& table) const {
    std::size_t first = table.rows.size();
    std::size_t end = 0;
    const bool trims = !style_.chart.logarithmic && !table.has_range && table.rows.size() > kFewSlots;
    for (const Column& column : table.columns) {
      if (column.exactly.empty()) continue;
      const double floor =
          trims ? kInvisible * nearest_double(std::ranges::max(column.exactly), column.total) : -1;
      for (std::size_t r = 0; r < table.rows.size(); ++r) {
        const bool seen =
            table.rows[r].kind == Cell::Kind::label ||
            (is_number(table.rows[r]) && nearest_double(column.exactly[r], column.total) > floor);
        first = seen ? std::min(first, r) : first;
        end = seen ? std::max(end, r + 1) : end;
      }
    }
    return {first, end};
  }

  void add_slot(Plot& plot, Slot slot, const std::function<Chance(std::size_t)>& chance_of) const {
    plot.slots.push_back(std::move(slot));
    for (std::size_t c = 0; c < plot.curves.size(); ++c) {
      const Chance chance = chance_of(c);
      plot.curves[c].values.push_back(chance.to_double());
      plot.curves[c].texts.push_back(point_text(chance));
    }
  }

  void rolls(const std::string& name, const Rolls& shown) {
    const std::vector<NamedRoll>& named = shown.each;
    const Rows& table = shown.table;
    Plot plot{.across = "roll", .is_of_rolls = true};
    for (const NamedRoll& each : named)
      plot.curves.push_back({.name = each.name, .series = plot.curves.size()});
    const bool ordered =
        std::ranges::none_of(table.columns, [](const Column& column) { return column.at_least.empty(); });
    const Measure measure = ordered ? style_.chart.measure : Measure::exactly;
    const auto [first, end] = visible(table);
    // Outcomes that cannot come up get slots too, so that distances are true, unless they would swamp the
    // rest.
    const auto text = [&](Outcome code) { return outcome_text(code, table.scale, style_); };
    const bool is_even = table.scale.denominator().has_value();
    std::uint64_t step = 0;
    for (std::size_t r = first + 1; r < end && ordered; ++r)
      step = std::gcd(step, static_cast<std::uint64_t>(table.rows[r].first) -
                                static_cast<std::uint64_t>(table.rows[r - 1].first));
    const bool spaced =
        step > 0 && is_even && table.group_size == 1 &&
        width(table.rows[first].first, table.rows[end - 1].first) / static_cast<double>(step) <= kMostSlots;
    const bool tails = ordered && first < end && measure == Measure::exactly;
    if (tails && first > 0) {
      add_slot(plot, {.text = "≤" + text(table.rows[first].first - 1), .is_tail = true},
               [&](std::size_t c) { return table.columns[c].chance_at_most(first - 1); });
    }
    for (std::size_t r = first; r < end; ++r) {
      const Row& row = table.rows[r];
      for (Outcome gap = spaced && r > first ? table.rows[r - 1].first : row.first;
           gap != row.first && (gap += static_cast<Outcome>(step)) != row.first;) {
        add_slot(plot, {.text = text(gap), .number = gap}, [&](std::size_t c) {
          return measure == Measure::exactly
                     ? Chance()
                     : table.columns[c].chance(measure == Measure::at_least ? r : r - 1, measure);
        });
      }
      const Outcome edge = measure == Measure::at_most ? row.last : row.first;
      add_slot(plot,
               is_number(row) ? Slot{.text = text(edge), .number = edge}
                              : Slot{.text = row_text(row, table.scale, style_)},
               [&](std::size_t c) { return table.columns[c].chance(r, measure); });
    }
    if (tails && end < table.rows.size()) {
      add_slot(plot, {.text = text(table.rows[end].first) + "+", .is_tail = true},
               [&](std::size_t c) { return table.columns[c].chance_at_least(end); });
    }
    if (table.group_size > 1 && measure == Measure::exactly)
      plot.across = fmt::format("roll, in groups of {}", text(table.group_size));
    if (step > 0 && !spaced && table.group_size == 1 &&
        width(table.rows[first].first, table.rows[end - 1].first) / static_cast<double>(step) >
            static_cast<double>(end - first))
      plot.across = "roll (not to scale)";
    if (!is_even)
      plot.across = table.group_size == 1 ? "roll (not to scale)" : "roll, in groups (not to scale)";
    plot.up = fmt::format("chance of {} this", name_of(measure));
    plot.has_order = ordered;
    plot.logarithmic = style_.chart.logarithmic;
    plot.lines = style_.chart.lines.value_or(ordered && named.size() > 1 &&
                                             named.size() * plot.slots.size() > kFewSlots);
    all.push_back({.title = name,
                   .description = name.empty() ? named[0].name + " and others" : name,
                   .picture = std::move(plot)});
    if (!tails && (first > 0 || end < table.rows.size()))
      all.back().note = table.has_range ? "Other outcomes are not shown." : "Rarer outcomes are not shown.";
    if (measure != style_.chart.measure) {
      all.back().note = fmt::format(
          "Labels have no order, so \"{}\" does not apply: these are the chances of exactly each.",
          name_of(style_.chart.measure));
    }
  }

  void joint(const std::string& name, const JointTable& records,
             const std::array<std::map<Cell, std::size_t>, 2>& places) {
    HeatMap map{.across = records.fields[1].name,
                .down = records.fields[0].name,
                .logarithmic = style_.chart.logarithmic};
    for (std::size_t f = 0; f < 2; ++f) {
      for (const auto& [cell, place] : places[f]) {
        (f == 0 ? map.rows : map.columns)
            .push_back(
                {.text = cell_text(cell, records.fields[f], style_),
                 .number = cell.kind == Cell::Kind::number ? std::optional(cell.outcome) : std::nullopt});
      }
    }
    map.values.resize(map.rows.size() * map.columns.size());
    map.texts.resize(map.values.size());
    for (const auto& [cells, chance] : records.rows) {
      const std::size_t place = places[0].at(cells[0]) * map.columns.size() + places[1].at(cells[1]);
      map.values[place] = chance.to_double();
      map.texts[place] = cell_figure(Chance::of(chance, records.missing_mass));
    }
    all.push_back({.title = name, .description = name, .picture = std::move(map)});
  }

  const Style& style_;
  Style brief_;  ///< For the figures that are written on a chart.
};

void Charts::alone(const Result& result) {
  const std::string name = full_name(result.name, result.settings);
  if (result.value)
    return all.push_back(
        {.title = name + " = " + value_text(*result.value, result.is_chance, style_), .description = name});
  if (result.roll) return rolls(name, *result.roll);
  const JointTable& records = result.joint.value();
  std::array<std::map<Cell, std::size_t>, 2> places;
  for (std::size_t f = 0; f < 2 && records.fields.size() == 2; ++f) {
    for (const auto& row : records.rows) places[f].emplace(row.first[f], 0);
    std::size_t next = 0;
    for (auto& entry : places[f]) entry.second = next++;
  }
  const bool wants_plots = style_.chart.lines || style_.chart.measure != Measure::exactly;
  if (!wants_plots && !places[0].empty() && places[0].size() * places[1].size() <= kMostCells)
    return joint(name, records, places);
  for (const JointTable::Field& field : records.fields) rolls(name + ": " + field.name, field.marginal);
}

}  // namespace

std::vector<Chart> charts_of(const Group& group, const Style& style) {
  if (std::ranges::any_of(group.questions, &Question::has_labels))
    mistake("these answers are labels, which a chart cannot show",
            "choose a format for tables, or ask for numbers");
  Charts charts(style);
  charts.add(group);
  return std::move(charts.all);
}

std::vector<Chart> charts_of(const Result& result, const Style& style) {
  Charts charts(style);
  charts.alone(result);
  return std::move(charts.all);
}

}  // namespace odds::report
