#include "report/writers/json.h"

#include <cmath>
#include <limits>

#include "report/writers/format.h"

namespace odds::report {
namespace {

void add_exactness(JsonWriter& json, double missing_mass, bool exact) {
  json.key("exact").boolean(exact);
  if (!exact) json.key("error_bound").value(error_bound(missing_mass, 0.5));
}

/// Bounds how far an outcome that is not exact is from its double.
double rounded_error(const OutcomeScale& scale) {
  if (scale.error().is_zero()) return 0;
  const Fraction most = std::max(abs(scale.value(0).low), abs(scale.value(scale.at_most(kHighest)).high));
  return error_bound(scale.error().to_double(), most.to_double());
}

void add_chance(JsonWriter& json, const Chance& chance, const Style& style) {
  spend(500);
  json.key("p").value(chance.to_double());
  if (style.fractions && chance.slack.is_zero())
    json.key("fraction").value(Fraction(chance.weight, chance.total).to_string());
}

/// Nothing unless the outcome is an exact fraction that is not whole.
std::optional<std::string> fraction_of(Outcome code, const OutcomeScale& scale) {
  if (scale.is_whole()) return std::nullopt;
  const Interval value = scale.value(code);
  return value.is_exact() && !value.low.is_whole() ? std::optional(value.low.to_string()) : std::nullopt;
}

void add_number(JsonWriter& json, Outcome code, const OutcomeScale& scale) {
  if (scale.is_whole()) return json.value(code);
  spend(1000);
  const Interval value = scale.value(code);
  value.is_exact() && value.low.is_whole() ? json.integer(value.low.numerator())
                                           : json.value(value.middle().to_double());
}

/// A fraction is the nearest double, and is also given exactly under a second key.
void add_outcome_key(JsonWriter& json, std::string_view key, std::optional<Outcome> code,
                     const OutcomeScale& scale) {
  if (!code) return json.key(key).null();
  add_number(json.key(key), *code, scale);
  if (const std::optional<std::string> fraction = fraction_of(*code, scale))
    json.key(std::string(key) + "_fraction").value(*fraction);
}

void add_summary(JsonWriter& json, const Summary& summary, const Style& style) {
  json.key("summary").open('{');
  for (const auto& [name, moment] :
       {std::pair("mean", &summary.mean), {"variance", &summary.variance}, {"sd", &summary.sd}}) {
    if (!*moment) {
      json.key(name).null();
      continue;
    }
    json.key(name).open('{');
    add_value(json, moment->value(), style);
    json.close('}');
  }
  add_outcome_key(json, "median", summary.median, summary.scale);
  add_outcome_key(json, "lowest", summary.lowest, summary.scale);
  add_outcome_key(json, "highest", summary.highest, summary.scale);
  json.close('}');
}

void add_rows(JsonWriter& json, const Rows& table, bool counts, const Style& style) {
  const Column& column = table.columns[0];
  // Most tables are exact, and then need no copies of their long numbers.
  const bool plain = column.slack.is_zero() && !style.fractions;
  Integer at_most;
  json.key("rows").open('[');
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    const Row& row = table.rows[r];
    at_most += column.exactly[r];
    if (row.is_tail()) continue;
    spend(300);
    json.open('{');
    row.kind == Cell::Kind::label ? json.key("outcome").label(row.label)
                                  : add_outcome_key(json, "outcome", row.first, table.scale);
    plain ? json.key("p").value(nearest_double(column.exactly[r], column.total))
          : add_chance(json, column.chance(column.exactly[r]), style);
    if (!column.at_least.empty()) {
      json.key("at_least")
          .value(plain ? nearest_double(column.at_least[r], column.total)
                       : column.chance_at_least(r).to_double());
      json.key("at_most").value(plain ? nearest_double(at_most, column.total)
                                      : column.chance_at_most(r).to_double());
    }
    if (counts) json.key("count").value(column.exactly[r].to_string());
    json.close('}');
  }
  json.close(']');
}

void add_roll(JsonWriter& json, const Rolls& roll, const Style& style, bool with_exactness = true) {
  const Rows& table = roll.table;
  const Column& column = table.columns[0];
  if (with_exactness) {
    const double error = rounded_error(table.scale);
    add_exactness(json, std::max(nearest_double(column.slack, column.total), error),
                  column.slack.is_zero() && error == 0);
  }
  if (roll.each[0].summary) add_summary(json, *roll.each[0].summary, style);
  reserve({"rows to print"}, static_cast<double>(table.rows.size()),
          2000 + (style.fractions ? 12 * static_cast<double>(column.total.bits()) : 0));
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    if (!table.rows[r].is_tail()) continue;
    const bool lower = table.rows[r].kind == Cell::Kind::at_most;
    json.key(lower ? "lower_tail" : "upper_tail").open('{');
    add_outcome_key(json, lower ? "to" : "from", table.rows[r].first, table.scale);
    add_chance(json, column.chance(column.exactly[r]), style);
    json.close('}');
  }
  const bool counts = style.counts && column.finite && column.slack.is_zero();
  if (counts) json.key("total_count").value(column.total.to_string());
  add_rows(json, table, counts, style);
}

void add_cell(JsonWriter& json, const Cell& cell, const JointTable::Field& field) {
  if (cell.kind == Cell::Kind::label) return json.label(field.labels[cell.outcome]);
  if (cell.kind == Cell::Kind::number) return add_number(json, cell.outcome, field.marginal.table.scale);
  json.open('{');
  add_outcome_key(json, cell.kind == Cell::Kind::at_most ? "to" : "from", cell.outcome,
                  field.marginal.table.scale);
  json.close('}');
}

void add_fractions(JsonWriter& json, const std::vector<Cell>& cells, const JointTable& joint) {
  bool is_open = false;
  for (std::size_t f = 0; f < cells.size(); ++f) {
    if (cells[f].kind != Cell::Kind::number) continue;
    if (const auto fraction = fraction_of(cells[f].outcome, joint.fields[f].marginal.table.scale)) {
      if (!std::exchange(is_open, true)) json.key("outcome_fraction").open('{');
      json.any_key(joint.fields[f].name).value(*fraction);
    }
  }
  if (is_open) json.close('}');
}

void add_joint(JsonWriter& json, const JointTable& joint, const Style& style) {
  double error = 0;
  for (const JointTable::Field& field : joint.fields)
    error = std::max(error, rounded_error(field.marginal.table.scale));
  add_exactness(json, std::max(joint.missing_mass.to_double(), error),
                joint.missing_mass.is_zero() && error == 0);
  json.key("rows").open('[');
  for (const auto& [cells, chance] : joint.rows) {
    json.open('{');
    json.key("outcome").open('{');
    for (std::size_t f = 0; f < cells.size(); ++f)
      add_cell(json.any_key(joint.fields[f].name), cells[f], joint.fields[f]);
    json.close('}');
    add_fractions(json, cells, joint);
    add_chance(json, Chance::of(chance, joint.missing_mass), style);
    json.close('}');
  }
  json.close(']');
  json.key("fields").open('{');
  for (const JointTable::Field& field : joint.fields) {
    json.any_key(field.name).open('{');
    add_roll(json, field.marginal, style);
    json.close('}');
  }
  json.close('}');
}

void add_setting(JsonWriter& json, const Setting& setting) {
  json.any_key(setting.name);
  if (!setting.number) {
    json.label(setting.text);
  } else if (setting.number->is_whole()) {
    json.integer(setting.number->numerator());
  } else {
    json.value(setting.number->to_double());
  }
}

void add_certain(JsonWriter& json, const Result& result) {
  json.key("answer");
  if (result.joint) json.open('{');
  for (std::size_t i = 0; i < result.certain.size(); ++i) {
    if (result.joint) json.any_key(result.joint->fields[i].name);
    const auto* number = std::get_if<Interval>(&result.certain[i]);
    number != nullptr ? json.value(number->middle().to_double())
                      : json.label(std::get<std::string>(result.certain[i]));
  }
  if (result.joint) json.close('}');
}

void add_result(JsonWriter& json, const Result& result, const Style& style) {
  json.open('{');
  json.key("name").value(result.name);
  if (!result.settings.empty()) add_settings(json, result.settings);
  if (result.value) add_value(json, *result.value, style);
  if (!result.certain.empty()) add_certain(json, result);
  if (result.roll) add_roll(json, *result.roll, style, !result.value);
  if (result.joint) add_joint(json, *result.joint, style);
  json.key("readings").value(result.readings);
  json.key("notes").value(result.notes);
  json.close('}');
}

std::string comparisons_text(const std::vector<Comparison>& comparisons, const Style& style) {
  std::string text;
  for (const Comparison& comparison : comparisons) {
    if (!comparison.chances) continue;
    JsonWriter json;
    json.open('{');
    json.key("roll").value(comparison.first);
    json.key("against").value(comparison.second);
    for (std::size_t i = 0; i < comparison.chances->size(); ++i) {
      json.key(std::array{"beats", "ties", "loses"}[i]).open('{');
      add_value(json, (*comparison.chances)[i], style);
      json.close('}');
    }
    json.close('}');
    text.append(text.empty() ? ", \"comparisons\": [\n  " : ",\n  ").append(json.text());
  }
  return text.empty() ? text : text + "\n]";
}

Printed print_json(Document& document, const Style& /*style*/) {
  return {.text = std::move(document.json)};
}

}  // namespace

Format json_format() {
  return {.name = "json", .endings = ".json", .form = Form::json, .for_reading = false, .print = print_json};
}

void add_value(JsonWriter& json, const Interval& value, const Style& style) {
  const double nearest = value.middle().to_double();
  json.key("exact").boolean(value.is_exact());
  json.key("value").value(nearest);
  if (!value.is_exact()) {
    json.key("error_bound").value(error_bound((value.high - value.low).to_double() / 2, nearest));
  } else if (style.fractions || std::abs(nearest) >= 0x1p53) {
    json.key("fraction").value(value.low.to_string());
  }
}

void add_settings(JsonWriter& json, const std::vector<Setting>& settings) {
  json.key("for").open('{');
  for (const Setting& setting : settings) {
    add_setting(json, setting);
    for (const Setting& companion : setting.companions) add_setting(json, companion);
  }
  json.close('}');
}

void JsonReport::add(const Result& result) {
  constexpr std::size_t kPiece = 1 << 20;
  constexpr std::string_view kSeparator = ",\n  ";
  spend(2000);
  add_result(json_, result, style_);
  const std::size_t size = kSeparator.size() + json_.text().size();
  if (pieces_.empty() || pieces_.back().size() + size > kPiece)
    pieces_.emplace_back().reserve(std::max(kPiece, size));
  pieces_.back().append(kSeparator).append(json_.text());
  json_.clear();
}

void JsonReport::append(JsonReport& later) {
  std::ranges::move(std::exchange(later.pieces_, {}), std::back_inserter(pieces_));
}

std::string JsonReport::finish(const std::vector<Comparison>& comparisons, std::string_view more) {
  // The first result has no comma before it.
  if (!pieces_.empty()) pieces_[0].erase(0, 1);
  const std::string ending = comparisons_text(comparisons, style_).append(more);
  std::size_t size = ending.size();
  for (const std::string& piece : pieces_) size += piece.size();
  std::string out = "{\"results\": [";
  out.reserve(size + 2 * out.size());
  for (std::string& piece : pieces_) out += std::exchange(piece, {});
  out += "\n]" + ending + "}\n";
  return out;
}

}  // namespace odds::report
