#include "report/writers/estimates.h"

#include <fmt/format.h>

#include "base/advice.h"
#include "report/model/figures.h"
#include "report/writers/json.h"
#include "report/writers/rolled.h"

namespace odds::report {
namespace {

constexpr int kMostEstimatedPlaces = 12;

/// Prints figures to two digits of a margin. The ends of an interval are rounded outwards.
class EstimateText {
 public:
  EstimateText(double margin, bool is_chance, const Style& style)
      : is_percent_(is_chance && (style.for_reading || style.percents)) {
    const double needed = margin > 0 ? 1 - std::floor(std::log10(margin * (is_percent_ ? 100 : 1))) : 0;
    places_ = style.digits.value_or(static_cast<int>(std::clamp<double>(needed, 0, kMostEstimatedPlaces)));
  }

  [[nodiscard]] std::vector<std::string> operator()(const Estimated& figure) const {
    const Fraction unit = power(Fraction(10), -places_);
    const auto units = [&](double number) {
      return Fraction::of_double(number) * (is_percent_ ? 100 : 1) / unit;
    };
    const auto text = [&](const Integer& count) {
      return fixed_text(Interval(unit * count), places_) + (is_percent_ ? "%" : "");
    };
    return {text((units(figure.value) + Fraction(1, 2)).floor()), text(units(figure.low).floor()),
            text(-(-units(figure.high)).floor())};
  }

  [[nodiscard]] std::string in_words(const Estimated& figure) const {
    const std::vector<std::string> parts = (*this)(figure);
    return fmt::format("about {} (99.9% interval: {} to {})", parts[0], parts[1], parts[2]);
  }

 private:
  bool is_percent_;
  int places_ = 0;
};

TextTable table_of(const Estimation& roll, const Style& style) {
  double margin = 0;
  for (const EstimatedRow& row : roll.rows) margin = std::max(margin, row.exactly.margin());
  const EstimateText text(margin, true, style);
  TextTable table{.header = {"outcome", "about", "from", "to"}};
  if (roll.mean) table.header.insert(table.header.end(), {"at least, about", "from", "to"});
  table.labels.emplace();
  for (const EstimatedRow& row : roll.rows) {
    spend(1e4);
    std::vector<std::string>& cells = table.rows.emplace_back(1, row.outcome.text);
    if (std::holds_alternative<std::string>(row.outcome.value)) table.labels->insert(row.outcome.text);
    std::ranges::move(text(row.exactly), std::back_inserter(cells));
    if (row.at_least) std::ranges::move(text(*row.at_least), std::back_inserter(cells));
  }
  return table;
}

void add_estimated(JsonWriter& json, std::string_view value, std::string_view interval,
                   const Estimated& figure) {
  json.key(value).value(figure.value);
  json.key(interval).value(std::vector{figure.low, figure.high});
}

}  // namespace

std::vector<Section> lay_out(const std::vector<Estimation>& all, std::uint64_t seed, const Style& style) {
  std::vector<Section> page;
  std::set<std::uint64_t> samples;
  for (const Estimation& each : all) {
    Section& section = page.emplace_back(Section{.headings = {full_name(each.name, each.settings)},
                                                 .readings = each.readings,
                                                 .notes = each.notes,
                                                 .asides = each.notes});
    samples.insert(each.samples);
    const std::optional<Estimated>& figure = each.answer ? each.answer : each.mean;
    const EstimateText text(figure.value_or(Estimated{}).margin(), each.is_chance, style);
    if (!each.answer) {
      section.tables.push_back(table_of(each, style));
      if (figure) section.summary = "mean " + text.in_words(*figure);
    } else if (style.for_reading) {
      section.summary = text.in_words(*figure);
    } else {
      section.tables.push_back(
          {.header = {"about", "from", "to"}, .rows = {text(*figure)}, .key_columns = 0});
    }
  }
  page.back().notes.push_back(fmt::format(
      "Estimated from {}{} rolls. Each interval holds the true value 999 times in 1000, and is not a bound. "
      "{} {} gives the same again.",
      samples.size() > 1 ? "up to " : "", *samples.rbegin(), for_caller("--seed", "The seed"), seed));
  return page;
}

std::string to_json(const std::vector<Estimation>& all, std::uint64_t seed) {
  JsonWriter json;
  json.open('{');
  json.key("seed").value(seed);
  json.key("results").open('[');
  for (const Estimation& each : all) {
    json.open('{');
    json.key("name").value(each.name);
    if (!each.settings.empty()) add_settings(json, each.settings);
    json.key("exact").boolean(false);
    json.key("error_bound").null();
    json.key("samples").value(each.samples);
    if (each.answer) add_estimated(json, "value", "interval", *each.answer);
    if (each.mean) {
      json.key("summary").open('{');
      json.key("mean").open('{');
      add_estimated(json, "value", "interval", *each.mean);
      json.close('}');
      json.close('}');
    }
    if (!each.answer) json.key("rows").open('[');
    for (const EstimatedRow& row : each.rows) {
      spend(1000);
      json.open('{');
      add_outcome(json, row.outcome);
      add_estimated(json, "p", "interval", row.exactly);
      if (row.at_least) add_estimated(json, "at_least", "at_least_interval", *row.at_least);
      json.close('}');
    }
    if (!each.answer) json.close(']');
    json.key("notes").value(each.notes);
    json.close('}');
  }
  json.close(']');
  json.close('}');
  return std::string(json.text()) + "\n";
}

}  // namespace odds::report
