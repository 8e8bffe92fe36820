#include "exact/values/loop_items.h"

#include "base/budget.h"
#include "exact/values/constants.h"

namespace odds::exact {

std::vector<Value> range_between(const Value& first, const Value& last) {
  const Outcome low = whole_number(first, kLowest, "the start of a range");
  const Outcome high = whole_number(last, kLowest, "the end of a range");
  std::vector<Value> items;
  if (high < low) return items;
  reserve({"values of one name", 10}, width(low, high), 1000);
  for (Outcome step = 0; step <= high - low; ++step) items.emplace_back(low + step);
  return items;
}

void nothing_to_pick() {
  mistake("there can be nothing to choose among here",
          "a range must rise, and a pool must have a die; guard it with `if`");
}

std::size_t place_of_best(const core::Loop& loop, const std::vector<Value>& scores) {
  std::size_t best = 0;
  (void)to_interval(scores[0]);  // Refuses a label, even if it has no rival.
  for (std::size_t i = 1; i < scores.size(); ++i) {
    if (*apply_to_constants(loop.op() == Op::maximum ? Op::greater : Op::less, scores[i], scores[best])
             .integer() != 0)
      best = i;
  }
  return best;
}

}  // namespace odds::exact
