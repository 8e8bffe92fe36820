#include "query/result.h"

#include <algorithm>

namespace odds::query {
namespace {

void widen_for(Accuracy& accuracy, const Distribution& roll) {
  accuracy.error = std::max({accuracy.error, roll.missing_mass, roll.scale.error()});
  if (!roll.summary) return;
  for (const std::optional<Interval>* moment : {&roll.summary->mean, &roll.summary->variance}) {
    if (!*moment) {
      accuracy.lacks_moments = true;
    } else if (!(*moment)->is_exact()) {
      accuracy.summary_error = std::max(accuracy.summary_error, (*moment)->high - (*moment)->low);
    }
  }
}

Accuracy accuracy_of(const Result& result, const Inexactness& log) {
  Accuracy accuracy{.rounded = log.rounded};
  if (const auto* value = std::get_if<Interval>(&result.content)) accuracy.error = value->high - value->low;
  if (const auto* roll = std::get_if<Distribution>(&result.content)) widen_for(accuracy, *roll);
  if (const auto* records = std::get_if<Records>(&result.content)) {
    accuracy.error = records->missing_mass;
    for (const Distribution& field : records->fields) widen_for(accuracy, field);
  }
  if (!accuracy.error.is_zero() || !accuracy.summary_error.is_zero() ||
      (accuracy.lacks_moments && log.reason != nullptr))
    accuracy.reason = log.why();
  return accuracy;
}

Result content_of(const Odds& odds, const Request& request) {
  if (odds.value) return {.content = *odds.value, .rolls = odds.rolls};
  if (odds.is_empty) return {.content = Distribution()};
  if (odds.fields.empty()) return {.content = Distribution(marginal(odds, 0), request)};
  return {.content = Records(odds, request)};
}

}  // namespace

Result result_of(const Odds& odds, const Request& request, const Inexactness& log) {
  Result result = content_of(odds, request);
  result.accuracy = accuracy_of(result, log);
  result.certain = odds.certain;
  return result;
}

bool is_certain_outcome(const Result& result) {
  const auto* value = std::get_if<Interval>(&result.content);
  return value != nullptr && value->is_exact() && !result.label &&
         (result.rolls || (value->low.is_whole() && value->low.numerator().to_int64()));
}

std::optional<Distribution> as_certain_roll(const Result& result, const Request& request) {
  if (!is_certain_outcome(result)) return std::nullopt;
  const ScaledDist roll = ScaledDist::certain(std::get<Interval>(result.content));
  return Distribution({.numbers = {{.chance = 1, .roll = roll.dist}}, .scale = roll.scale}, request);
}

}  // namespace odds::query
