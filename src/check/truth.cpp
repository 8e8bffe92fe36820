#include "check/truth.h"

#include <algorithm>
#include <numeric>

#include "check/figure.h"

namespace odds::check {

std::optional<std::pair<Outcome, Outcome>> outcomes_named(const std::string& name) {
  if (const auto outcomes = outcomes_in(name)) return outcomes;
  if (const std::size_t open = name.rfind(" (");
      name.ends_with(')') && open < name.find_first_of("0123456789"))
    return outcomes_in(name.substr(open + 2, name.size() - open - 3));
  const std::size_t space = name.find(' ', name.find_last_of("0123456789"));
  if (space == std::string::npos ||
      mentions(name.substr(space) + " ",
               {" or ", " and ", " to ", " plus ", " up", " max", " min ", " die ", " dice ", "+", "&"}))
    return std::nullopt;
  return outcomes_in(name.substr(0, space));
}

bool names_label(const std::string& name, const std::string& label) {
  const std::string small = in_small_letters(name);
  return small == in_small_letters(label) || small.starts_with(in_small_letters(label) + " (");
}

Truth::Truth(const report::Distribution& roll, const std::vector<Row>& rows) : roll_(roll) {
  Outcome first = kHighest;
  Outcome last = kLowest;
  for (const Row& row : rows) {
    for (const Outcome end :
         {row.outcomes ? row.outcomes->first : kLowest, row.outcomes ? row.outcomes->second : kLowest}) {
      if (end == kLowest || end == kHighest) continue;
      first = std::min(first, end);
      last = std::max(last, end);
    }
  }
  sums_ =
      roll.numbers(std::min(first, last) == kLowest ? 0 : first, first <= last ? saturating_add(last, 1) : 0);
  cut_ = roll.cut_from(sums_);
  natural_total_ = roll.finite && cut_.is_zero() ? sums_.total : 0;
  std::partial_sum(sums_.weights.begin(), sums_.weights.end(), sums_.weights.begin());
}

Estimate Truth::of(const Row& row, Relation relation) const {
  if (relation == Relation::anything_but) return Estimate(1) + -of(row, Relation::exactly);
  const auto label =
      std::ranges::find_if(roll_.labels, [&](const auto& its) { return names_label(row.name, its.first); });
  if (label != roll_.labels.end() || !row.outcomes) {
    const Fraction chance = label == roll_.labels.end() ? 0 : label->second;
    return {chance, chance + cut_};
  }
  const auto [first, last] = *row.outcomes;
  const bool strict = relation == Relation::more_than || relation == Relation::less_than;
  // A tail row has one chance, in whichever column it is printed.
  if (is_tail(*row.outcomes) && (strict || row.cells.size() == 1)) return between(first, last);
  if (strict)
    return relation == Relation::more_than ? between(last + 1, kHighest) : between(kLowest, first - 1);
  return between(relation == Relation::at_most ? kLowest : first,
                 relation == Relation::at_least ? kHighest : last);
}

Estimate Truth::between(Outcome first, Outcome last) const {
  const auto up_to = [&](auto place) {
    return place == sums_.outcomes.begin() ? 0 : sums_.weights[place - sums_.outcomes.begin() - 1];
  };
  const Fraction chance(up_to(std::ranges::upper_bound(sums_.outcomes, last)) -
                            up_to(std::ranges::lower_bound(sums_.outcomes, first)),
                        sums_.total);
  return {chance, chance + cut_};
}

}  // namespace odds::check
