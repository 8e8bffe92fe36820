// A caller's function of a roll, as a table of cases.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <span>

#include "commands/handle/operation.h"

namespace oddsmith {
namespace {

using odds::handle::Body;
using odds::handle::Operation;
using odds::handle::refuse;
using Part = Record::value_type::second_type;

constexpr std::size_t kMostFacesSeen = 1000;
constexpr const char* kUnseen =
    "error(\"`map` never saw this outcome: give it the same dialect and variables\")";

/// An outcome as a record. One that is not a record has one field, with no name.
Record parts_of(const Outcome& outcome) {
  return std::visit(odds::core::Overloaded{[](const Record& record) { return record; },
                                           [](const auto& part) { return Record{{"", part}}; }},
                    outcome);
}

odds::Fraction number_in(const Part& part) {
  if (const auto* whole = std::get_if<std::int64_t>(&part)) return *whole;
  const std::string& text = std::get<Number>(part).fraction;
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::size_t bar = std::min(text.find('/'), text.size());
  return {odds::Integer::parse(text.substr(sign, bar - sign)) * (sign > 0 ? -1 : 1),
          bar < text.size() ? odds::Integer::parse(text.substr(bar + 1)) : 1};
}

struct Case {
  Record parts;
  std::string result;
};

/// The results for rising numbers, found by halving.
std::string by_halving(const std::string& name,
                       std::span<const std::pair<odds::Fraction, std::string>> results) {
  const std::size_t half = results.size() / 2;
  if (half == 0) return results[0].second;
  return fmt::format("(if {} < {} then {} else {})", name, results[half].first.to_string(),
                     by_halving(name, results.first(half)), by_halving(name, results.subspan(half)));
}

/// An expression that picks among cases which agree in the fields before `field`. If it is `guarded`, an
/// outcome that has no case is a mistake.
std::string picking(const std::vector<const Case*>& cases, std::size_t field, bool guarded) {
  if (field == cases[0]->parts.size()) return cases[0]->result;
  std::map<odds::Fraction, std::vector<const Case*>> by_number;
  std::map<std::string, std::vector<const Case*>> by_label;
  for (const Case* each : cases) {
    const Part& part = each->parts.at(field).second;
    const auto* label = std::get_if<std::string>(&part);
    (label != nullptr ? by_label[*label] : by_number[number_in(part)]).push_back(each);
  }
  const std::string& field_name = cases[0]->parts[field].first;
  const std::string name = field_name.empty() ? "shown" : "shown." + field_name;
  std::vector<std::pair<odds::Fraction, std::string>> runs;
  // Whole numbers have gaps that can be named. Any others are tested one by one.
  const bool by_gaps =
      guarded && std::ranges::all_of(by_number, [](const auto& entry) { return entry.first.is_whole(); });
  if (by_gaps) runs.emplace_back(odds::kLowest, kUnseen);
  for (const auto& [number, group] : by_number) {
    std::string result = picking(group, field + 1, guarded);
    if (guarded && !by_gaps)
      result = fmt::format("(if {} == {} then {} else {})", name, number.to_string(), result, kUnseen);
    if (runs.empty() || runs.back().second != result) runs.emplace_back(number, std::move(result));
    if (by_gaps && number < odds::kHighest && !by_number.contains(number + 1))
      runs.emplace_back(number + 1, kUnseen);
  }
  std::string text;
  std::size_t left = by_label.size();
  for (const auto& [label, group] : by_label) {
    const std::string result = picking(group, field + 1, guarded);
    text += --left == 0 && runs.empty() ? result
                                        : fmt::format("if {} == \"{}\" then {} else ", name, label, result);
  }
  if (!runs.empty()) text += by_halving(name, runs);
  return by_label.empty() ? text : "(" + text + ")";
}

/// An expression for the result of the outcome that `shown` names.
std::string case_shown(Operation& of, const Roll& roll, const std::vector<std::pair<Outcome, Roll>>& cases) {
  // Equal results get one name, so that neighbouring cases merge.
  boost::unordered_flat_map<std::size_t, const Roll*> by_hash;
  std::vector<Case> all;
  for (const auto& [outcome, result] : cases) {
    const odds::core::Node& node = *Body::of(result).lowered.pool;
    const Roll& like = *by_hash.try_emplace(node.hash, &result).first->second;
    all.push_back({.parts = parts_of(outcome),
                   .result = of(are_equal(*Body::of(like).lowered.pool, node) ? like : result)});
  }
  std::vector<const Case*> each(all.size());
  std::ranges::transform(all, each.begin(), [](const Case& one) { return &one; });
  return picking(each, 0, Body::of(roll).has_notation);
}

bool has_tail(const Row& row) {
  return std::ranges::any_of(parts_of(row.outcome),
                             [](const auto& field) { return std::holds_alternative<Tail>(field.second); });
}

}  // namespace

std::vector<Outcome> every_outcome(const Roll& roll, Options options) {
  // Floating point would leave out the rarest.
  options.exact = true;
  options.floating = false;
  options.range.reset();
  std::vector<Outcome> outcomes;
  for (Row& row : roll.rows(options)) {
    if (has_tail(row)) {
      refuse(fmt::format("`{}` has endlessly many outcomes, so a function cannot see them all",
                         Body::of(roll).brief),
             "`clamp` it");
    }
    outcomes.push_back(std::move(row.outcome));
  }
  return outcomes;
}

Roll with_cases(const Roll& roll, const std::vector<std::pair<Outcome, Roll>>& cases) {
  Operation of;
  const std::string shown = of(roll);
  return of.roll(fmt::format("let shown = {} in {}", shown, case_shown(of, roll, cases)));
}

Roll given_cases(const Roll& roll, const std::vector<std::pair<Outcome, Roll>>& cases) {
  if (std::ranges::all_of(cases, [](const auto& each) { return Body::of(each.second).sketch.high == 0; }))
    refuse(fmt::format("the condition holds for no outcome of `{}`", Body::of(roll).brief));
  Operation of;
  const std::string shown = of(roll);
  return of.roll(fmt::format("let shown = {} until {} == 1 in shown", shown, case_shown(of, roll, cases)));
}

Roll given_between(const Roll& roll, const std::optional<Roll>& low, const std::optional<Roll>& high) {
  if (!low && !high) refuse("`given` needs a function, a lower bound or an upper bound");
  Operation of;
  const std::string shown = of(roll);
  std::vector<std::string> tests;
  if (low) tests.push_back("shown >= " + of(*low));
  if (high) tests.push_back("shown <= " + of(*high));
  return of.roll(fmt::format("let shown = {} until {} in shown", shown, fmt::join(tests, " and ")));
}

Roll ranked(const Roll& roll, const std::vector<Roll>& order) {
  Operation of;
  const std::string shown = of(roll);
  std::vector<std::string> items(order.size());
  std::ranges::transform(order, items.begin(), std::ref(of));
  return of.roll(fmt::format("rank({}, [{}])", shown, fmt::join(items, ", ")));
}

Roll Roll::map(const std::function<Roll(const Outcome&)>& function, const Options& options) const {
  std::vector<std::pair<Outcome, Roll>> cases;
  for (const Outcome& outcome : every_outcome(*this, options)) cases.emplace_back(outcome, function(outcome));
  return with_cases(*this, cases);
}

Roll sorted_faces(const Roll& pool, std::size_t most) {
  if (most > kMostFacesSeen) {
    refuse(fmt::format("`{}` can have more than {} dice", Body::of(pool).brief, kMostFacesSeen),
           "keep only some, with `highest`");
  }
  Operation of;
  std::string text = fmt::format("let dice = {} in (size: size(dice)", of(pool));
  for (std::size_t rank = 1; rank <= most; ++rank) text += fmt::format(", at{0}: nth(dice, {0})", rank);
  return of.roll(text + ")");
}

}  // namespace oddsmith
