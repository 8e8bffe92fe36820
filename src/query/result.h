// What a query gives: a number, a roll or records, with its accuracy.
#pragma once

#include <set>
#include <variant>

#include "core/node.h"
#include "query/distribution.h"

namespace odds::query {

using report::Accuracy;
using report::Setting;

struct Result {
  std::variant<Interval, Distribution, Records> content;
  std::vector<Setting> settings;
  Accuracy accuracy;
  std::vector<std::variant<Interval, std::string>> certain;  ///< As in `Odds`.
  std::optional<std::string> label;  ///< Only within `tabulate_groups`: it stands in place of the number.
  bool rolls = false;                ///< It has dice, even if its value is certain.
};

/// The results of one statement: one for each setting of the names that it depends on, the last varying
/// fastest.
struct Series {
  std::string name;
  std::vector<std::string> readings;
  std::vector<std::string> notes;
  std::vector<std::string> asides;  ///< The notes that are only about notation.
  bool is_chance = false;
  std::set<std::string> chance_fields;
  bool is_condition = false;
  bool may_roll = false;   ///< It is not a question, so a whole number counts as a roll that cannot vary.
  bool is_finite = false;  ///< An AnyDice output is known to have finitely many outcomes.
  core::NodePtr lowered;   ///< Only while a profile is open, and not for an AnyDice output.
  std::vector<Result> results;
};

/// Tabulates at the current precision. `log` is the open log, which this adds to and takes the reason from.
Result result_of(const Odds& odds, const Request& request, const Inexactness& log);

/// Whether it is a whole number, or an exact fraction that dice always give.
bool is_certain_outcome(const Result& result);
/// The roll that always gives that outcome.
std::optional<Distribution> as_certain_roll(const Result& result, const Request& request);

/// The statement's name, with the values of its `--for` names.
inline std::string full_name(const Series& series, const Result& result) {
  return report::full_name(series.name, result.settings);
}

}  // namespace odds::query
