// A node's value, in the form that the query layer tabulates.
#include <algorithm>

#include "exact/evaluator.h"
#include "exact/growth/magnitude.h"
#include "exact/values/records.h"
#include "source/text.h"

namespace odds::exact {
namespace {

/// A record with its nested records spread out as `outer.inner`.
struct FlatRecord {
  Fraction chance = 1;
  std::vector<std::string> names;
  std::vector<Value> fields;
};

std::vector<FlatRecord> flatten(const Value& value, const std::string& name) {
  if (!holds_record(value)) return {{1, {name}, {value}}};
  std::vector<FlatRecord> all;
  for_each_part(value, [&](const Fraction& chance, const Value& part) {
    const auto* record = part.as<Record>();
    if (part.integer() != nullptr && *part.integer() == 0) return all.push_back({.chance = chance});
    if (record == nullptr)
      mistake("this can be a record or " + kind_of(part) + ", and one table cannot show both",
              "give every case the same fields");
    std::vector<FlatRecord> ways{{chance, {}, {}}};
    for (std::size_t i = 0; i < record->names.size(); ++i) {
      std::vector<FlatRecord> longer;
      for (const FlatRecord& inner :
           flatten(record->fields[i], name.empty() ? record->names[i] : name + "." + record->names[i])) {
        for (FlatRecord way : ways) {
          spend(500 + 50 * static_cast<double>(way.names.size()));
          way.chance = way.chance * inner.chance;
          way.names.insert(way.names.end(), inner.names.begin(), inner.names.end());
          way.fields.insert(way.fields.end(), inner.fields.begin(), inner.fields.end());
          longer.push_back(std::move(way));
        }
      }
      ways = std::move(longer);
    }
    std::ranges::move(ways, std::back_inserter(all));
  });
  return all;
}

/// Gives each record a 0 for each field that only others have, and returns all the names.
std::vector<std::string> with_the_same_fields(std::vector<FlatRecord>& records) {
  std::vector<std::string> names;
  for (const FlatRecord& record : records) {
    if (record.names == names) continue;
    for (const std::string& name : record.names) {
      spend(static_cast<double>(names.size()));
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  for (FlatRecord& record : records) {
    for (std::size_t i = 0; record.names.size() < names.size(); ++i) {
      spend(static_cast<double>(names.size()));
      if (std::ranges::count(record.names, names[i]) > 0) continue;
      if (is_digit(names[i][names[i].rfind('.') + 1]))
        mistake("these lists have different lengths, and one table cannot show them");
      record.names.push_back(names[i]);
      record.fields.emplace_back(0);
    }
  }
  return names;
}

/// Empty unless there is one record, whose fields are constants.
std::vector<std::variant<Interval, std::string>> certain_fields(const std::vector<FlatRecord>& records) {
  std::vector<std::variant<Interval, std::string>> fields;
  if (records.size() != 1 || records[0].chance != 1) return fields;
  for (const Value& field : records[0].fields) {
    if (Key key; !append_key(field, key)) return {};
    field.as<Label>() != nullptr ? fields.emplace_back(field.as<Label>()->text)
                                 : fields.emplace_back(to_interval(field));
  }
  return fields;
}

/// Puts one field of all the cases on one scale. `numbers` has each of its branches, in order.
void share_scale(Odds& odds, std::size_t field, const std::vector<ScaledDist>& numbers) {
  const OutcomeScale scale = common_scale(numbers);
  auto next = numbers.begin();
  for (Odds::Case& each : odds.cases) {
    each.fields[field].scale = scale;
    for (Branch& branch : each.fields[field].numbers) branch.roll = next++->on(scale);
  }
}

}  // namespace

Odds Evaluator::odds_of(const NodePtr& node) {
  Frame frame;
  const Value value = evaluate(node, frame, {}).take();
  Odds odds{.rolls = node->rolls};
  if (value.integer() != nullptr || value.as<Interval>() != nullptr) {
    odds.value = to_interval(value);
    return odds;
  }
  odds.growth = [this, node] { return growth_of(*this, *node, {}); };
  std::vector<std::vector<ScaledDist>> numbers;
  std::vector<FlatRecord> records = flatten(value, "");
  odds.fields = with_the_same_fields(records);
  if (!node->rolls) odds.certain = certain_fields(records);
  for (const FlatRecord& record : records) {
    Odds::Case& each = odds.cases.emplace_back(Odds::Case{record.chance, {}});
    numbers.resize(odds.fields.size());
    for (const std::string& name : odds.fields) {
      std::vector<ScaledDist>& its = numbers[each.fields.size()];
      Outcomes& outcomes = each.fields.emplace_back();
      for_each_part(
          record.fields[std::ranges::find(record.names, name) - record.names.begin()],
          [&](const Fraction& chance, const Value& part) {
            const auto* label = part.as<Label>();
            if (label == nullptr)
              return outcomes.numbers.push_back({chance, its.emplace_back(part_to_dist(part)).dist});
            outcomes.labels.emplace_back(label->text, chance);
            odds.label_places.try_emplace(label->text, label->order);
          });
    }
  }
  for (std::size_t field = 0; field < numbers.size(); ++field) share_scale(odds, field, numbers[field]);
  if (!holds_record(value)) odds.fields.clear();
  return odds;
}

}  // namespace odds::exact
