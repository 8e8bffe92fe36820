#include "report/writers/rolled.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/advice.h"
#include "report/model/figures.h"
#include "report/writers/json_writer.h"

namespace odds::report {
namespace {

using sample::DieTrace;

/// Adds the symbols that it uses to `key`.
std::string die_text(const DieTrace& die, std::set<std::string>& key) {
  std::string text;
  for (const std::string& earlier : die.replaced) text += earlier + "→";
  text += die.parts.empty() ? die.face + (die.exploded ? "!" : "")
                            : fmt::format("{}={}", fmt::join(die.parts, "!+"), die.face);
  const char* sign = die.score > 0 ? "✓" : die.score < 0 ? "✗" : "";
  text += die.marks.empty() ? sign : fmt::format("[{}]", fmt::join(die.marks, ", "));
  if (!die.replaced.empty()) key.insert("→ became");
  if (die.exploded || !die.parts.empty()) key.insert("! exploded");
  if (die.score != 0 && die.marks.empty()) key.insert(die.score > 0 ? "✓ counts" : "✗ counts against");
  if (die.dropped) key.insert("( ) dropped");
  return die.dropped ? "(" + text + ")" : text;
}

std::string luck_text(const Rolled& rolled, Style style) {
  style.digits = style.digits.value_or(1);
  const auto text = [&](const Interval& chance) { return figure_text(chance, true, style); };
  if (!rolled.sides) return rolled.chance ? "the chance of this is " + text(*rolled.chance) : "";
  return fmt::format("{} of rolls are lower, {} the same and {} higher", text((*rolled.sides)[0]),
                     text(*rolled.chance), text((*rolled.sides)[1]));
}

void add_outcome(JsonWriter& json, const RolledValue& value) {
  if (const auto* label = std::get_if<std::string>(&value)) return json.label(*label);
  if (const auto* integer = std::get_if<Integer>(&value)) return json.integer(*integer);
  if (const auto* number = std::get_if<double>(&value)) return json.value(*number);
  json.open('{');
  for (const RolledField& field : std::get<std::vector<RolledField>>(value))
    add_outcome(json.any_key(field.name), field.value);
  json.close('}');
}

void add_throw(JsonWriter& json, const sample::DiceTrace& thrown) {
  json.open('{');
  json.key("name").value(thrown.name);
  if (!thrown.value.empty()) json.key("value").value(thrown.value);
  json.key("dice").open('[');
  for (const DieTrace& die : thrown.dice) {
    json.open('{');
    json.key("face").value(die.face);
    if (!die.replaced.empty()) json.key("replaced").value(die.replaced);
    if (!die.parts.empty()) json.key("parts").value(die.parts);
    if (die.exploded) json.key("exploded").boolean(true);
    if (die.dropped) json.key("dropped").boolean(true);
    if (die.score != 0) json.key("score").value(die.score);
    if (!die.marks.empty()) json.key("marks").value(die.marks);
    json.close('}');
  }
  json.close(']');
  json.close('}');
}

}  // namespace

void add_outcome(JsonWriter& json, const Rolled& rolled) {
  add_outcome(json.key("outcome"), rolled.value);
  if (rolled.fraction) json.key("outcome_fraction").value(rolled.fraction->to_string());
}

std::vector<Section> lay_out(const std::vector<Session>& all, std::uint64_t seed, const Style& style) {
  std::vector<Section> page;
  std::set<std::string> key;
  for (const Session& session : all) {
    if (!style.for_reading)
      page.push_back({.headings = {session.name}, .tables = {{.header = {"result", "dice"}}}});
    if (style.for_reading && session.each.empty()) page.push_back({.headings = {session.name}});
    for (const Rolled& rolled : session.each) {
      std::vector<std::string> lines;
      for (const sample::DiceTrace& thrown : rolled.throws) {
        std::string& line = lines.emplace_back(
            thrown.name == session.name && rolled.throws.size() == 1 ? "dice:" : thrown.name + ":");
        for (const DieTrace& die : thrown.dice) line += " " + die_text(die, key);
        if (!thrown.value.empty()) line += (thrown.dice.empty() ? " " : " = ") + thrown.value;
      }
      if (!style.for_reading) {
        page.back().tables[0].rows.push_back({rolled.text, fmt::format("{}", fmt::join(lines, "; "))});
        continue;
      }
      if (const std::string luck = luck_text(rolled, style); !luck.empty()) lines.push_back(luck);
      page.push_back({.headings = {session.name + " = " + rolled.text}, .readings = std::move(lines)});
    }
    page.back().notes = session.notes;
  }
  page.back().notes.push_back(fmt::format("{}{}{} {} rolls the same again.", fmt::join(key, ", "),
                                          key.empty() ? "" : ". ", for_caller("--seed", "The seed"), seed));
  return page;
}

std::string to_json(const std::vector<Session>& all, std::uint64_t seed, const Style& style) {
  JsonWriter json;
  json.open('{');
  json.key("seed").value(seed);
  json.key("results").open('[');
  for (const Session& session : all) {
    json.open('{');
    json.key("name").value(session.name);
    json.key("rolls").open('[');
    for (const Rolled& rolled : session.each) {
      spend(1000);
      json.open('{');
      add_outcome(json, rolled);
      if (rolled.chance) json.key("p").value(rolled.chance->middle().to_double());
      if (rolled.chance && style.fractions && rolled.chance->is_exact())
        json.key("fraction").value(rolled.chance->low.to_string());
      if (rolled.sides) json.key("lower").value((*rolled.sides)[0].middle().to_double());
      if (rolled.sides) json.key("higher").value((*rolled.sides)[1].middle().to_double());
      if (style.interactive) {
        json.key("text").value(rolled.text);
        json.key("luck").value(luck_text(rolled, style));
      }
      json.key("throws").open('[');
      for (const sample::DiceTrace& thrown : rolled.throws) add_throw(json, thrown);
      json.close(']');
      json.close('}');
    }
    json.close(']');
    json.key("notes").value(session.notes);
    json.close('}');
  }
  json.close(']');
  json.close('}');
  return std::string(json.text()) + "\n";
}

}  // namespace odds::report
