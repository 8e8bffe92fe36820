// Results as JSON. docs/command.md lists the keys.
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "report/page.h"
#include "report/rows.h"

namespace odds::report {
namespace {

using Json = nlohmann::ordered_json;

/// Covers the error of a value and its rounding to a double, and is itself rounded up.
double error_bound(const Fraction& error, double value) {
  const double unit =
      std::nextafter(std::abs(value), std::numeric_limits<double>::infinity()) - std::abs(value);
  return (error.to_double() + unit) * (1 + 1e-15);
}

void add_value(Json& into, const Estimate& value, const Style& style) {
  const double nearest = value.middle().to_double();
  into["exact"] = value.is_exact();
  into["value"] = nearest;
  if (!value.is_exact()) {
    into["error_bound"] =
        value.guaranteed ? Json(error_bound((value.high - value.low) / 2, nearest)) : Json();
  } else if (style.fractions || std::isinf(nearest)) {
    into["fraction"] = value.low.to_string();
  }
}

void add_exactness(Json& into, const Fraction& cut) {
  into["exact"] = cut.is_zero();
  if (!cut.is_zero()) into["error_bound"] = error_bound(cut, 0.5);
}

void add_chance(Json& into, const Chance& chance, const Style& style) {
  spend(1500);
  into["p"] = chance.to_double();
  if (style.fractions && chance.slack.is_zero())
    into["fraction"] = Fraction(chance.weight, chance.total).to_string();
}

Json summary_of(const Summary& summary, const Style& style) {
  Json json = Json::object();
  for (const auto& [name, moment] :
       {std::pair("mean", &summary.mean), {"variance", &summary.variance}, {"sd", &summary.sd}}) {
    json[name] = nullptr;
    if (*moment) add_value(json[name], moment->value(), style);
  }
  for (const auto& [name, outcome] :
       {std::pair("median", summary.median), {"lowest", summary.lowest}, {"highest", summary.highest}}) {
    json[name] = outcome ? Json(*outcome) : Json();
  }
  return json;
}

void add_roll(Json& into, const Distribution& roll, const Style& style) {
  const Rows table({&roll}, style);
  const Column& column = table.columns[0];
  add_exactness(into, Fraction(column.slack, column.total));
  if (roll.summary) into["summary"] = summary_of(*roll.summary, style);
  reserve(static_cast<double>(table.rows.size()),
          4000 + (style.fractions ? 12 * size_in_bits(column.total) : 0));
  Json rows = Json::array();
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    const Row& row = table.rows[r];
    Json json;
    if (row.kind == Cell::Kind::at_most || row.kind == Cell::Kind::at_least) {
      json[row.kind == Cell::Kind::at_most ? "to" : "from"] = row.first;
      add_chance(json, column.chance(column.exactly[r]), style);
      into[row.kind == Cell::Kind::at_most ? "lower_tail" : "upper_tail"] = std::move(json);
      continue;
    }
    json["outcome"] = row.kind == Cell::Kind::label ? Json(row.label) : Json(row.first);
    add_chance(json, column.chance(column.exactly[r]), style);
    if (!column.at_least.empty()) {
      json["at_least"] = column.chance_at_least(r).to_double();
      json["at_most"] = column.chance_at_most(r).to_double();
    }
    if (style.counts && column.finite && column.slack.is_zero())
      json["count"] = column.exactly[r].to_string();
    rows.push_back(std::move(json));
  }
  if (style.counts && column.finite && column.slack.is_zero()) into["total_count"] = column.total.to_string();
  into["rows"] = std::move(rows);
}

void add_records(Json& into, const Records& records, const Style& style) {
  add_exactness(into, records.cut);
  Json rows = Json::array();
  for (const auto& [cells, chance] : records.rows) {
    Json outcome;
    for (std::size_t f = 0; f < cells.size(); ++f) {
      Json& field = outcome[records.names[f]];
      const auto [kind, number] = cells[f];
      if (kind == Cell::Kind::label) {
        field = records.fields[f].labels[number].first;
      } else {
        (kind == Cell::Kind::number ? field : field[kind == Cell::Kind::at_most ? "to" : "from"]) = number;
      }
    }
    rows.push_back({{"outcome", std::move(outcome)}});
    add_chance(rows.back(), Chance::of(chance, records.cut), style);
  }
  into["rows"] = std::move(rows);
  for (std::size_t f = 0; f < records.names.size(); ++f)
    add_roll(into["fields"][records.names[f]], records.fields[f], style);
}

Json setting_of(const Setting& setting) {
  if (!setting.number) return setting.text;
  const std::optional<Outcome> whole =
      setting.number->is_whole() ? setting.number->top().to_int64() : std::nullopt;
  return whole ? Json(*whole) : Json(setting.number->to_double());
}

Json result_of(const Series& series, const Result& result, const Style& style) {
  Json json{{"name", series.name}};
  for (const Setting& setting : result.settings) json["for"][setting.name] = setting_of(setting);
  if (const auto* value = std::get_if<Estimate>(&result.content)) {
    add_value(json, *value, style);
    // Whether a roll that cannot vary ends as a number or a table is no concern of the reader's.
    const std::optional<Outcome> whole = value->is_exact() && value->low.is_whole() && series.may_roll
                                             ? value->low.top().to_int64()
                                             : std::nullopt;
    if (whole) add_roll(json, as_certain_roll(result, style).value(), style);
  }
  if (const auto* roll = std::get_if<Distribution>(&result.content)) add_roll(json, *roll, style);
  if (const auto* records = std::get_if<Records>(&result.content)) add_records(json, *records, style);
  json["readings"] = series.readings;
  json["notes"] = notes_on(series, &result);
  return json;
}

}  // namespace

std::string to_json(const std::vector<Series>& all, const Style& style) {
  std::string out = "{\"results\": [";
  for (const Series& series : all) {
    for (const Result& result : series.results) {
      spend(5000);
      out += (out.back() == '[' ? "\n  " : ",\n  ") +
             result_of(series, result, style).dump(-1, ' ', true, Json::error_handler_t::replace);
    }
  }
  return out + "\n]}\n";
}

}  // namespace odds::report
