// What a language hands to a report: a number, or a roll whose outcomes are numbers, labels or records.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "distribution/scaled_dist.h"

namespace odds {

/// A roll of numbers and labels. Whatever the chances lack of 1 is missing mass.
struct Outcomes {
  std::vector<Branch> numbers;
  std::vector<std::pair<std::string, Fraction>> labels;
  OutcomeScale scale;                   ///< Of the numbers. It is the same in all the cases of a field.
  std::function<GrowthBound()> growth;  ///< See `Odds`.
};

/// The place of every label such as "6, 5, 5". Among themselves they go by their numbers, the largest first.
inline constexpr std::size_t kPlaceOfListings = SIZE_MAX;

struct Odds {
  /// One way that the roll can go. Within it, the fields are independent.
  struct Case {
    Fraction chance;
    std::vector<Outcomes> fields;
  };

  std::optional<Interval> value;    ///< If it is a plain number; then there are no cases.
  std::vector<std::string> fields;  ///< The names of a record's fields. Otherwise each case has one, unnamed.
  std::vector<Case> cases;
  /// If it rolls nothing and is a label or a record: each field's value, with one unnamed field for a label.
  std::vector<std::variant<Interval, std::string>> certain;
  bool rolls = false;     ///< It has dice, even if its value is certain.
  bool is_empty = false;  ///< It has no outcomes at all, though nothing was truncated.
  std::map<std::string, std::size_t> label_places;  ///< Labels are listed in this order.
  /// Bounds every number in it, if the language can. It may be called only while the evaluator lives.
  std::function<GrowthBound()> growth;
};

}  // namespace odds
