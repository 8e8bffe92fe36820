#include "exact/values/labels.h"

#include <fmt/core.h>

#include <algorithm>

#include "exact/values/constants.h"
#include "exact/values/records.h"

namespace odds::exact {
namespace {

constexpr Outcome kFirstCode = kHighest - (Outcome{1} << 32);

}  // namespace

const Value* LabelCodes::meaning(Outcome face) const {
  return face >= kFirstCode && face - kFirstCode < std::ssize(meanings_) ? &meanings_[face - kFirstCode]
                                                                         : nullptr;
}

void LabelCodes::require_room() const {
  if (!crowded_ || meanings_.empty()) return;
  mistake(fmt::format("dice that reach {} cannot be used along with dice that show labels or records",
                      kFirstCode),
          "use smaller numbers");
}

void LabelCodes::note_numbers_up_to(Outcome highest) {
  crowded_ = crowded_ || highest >= kFirstCode;
  require_room();
}

Evaluated LabelCodes::encoded(const Value& value) {
  bool labelled = false;
  Outcome highest = 0;
  for_each_part(value, [&](const Fraction& /*chance*/, const Value& part) {
    if (as_list(part) != nullptr)
      mistake("a list is not a pool, or a face of a die",
              "write `pool(1, 2, 3)` for dice, or go through it with `sum(x in list, ...)`");
    labelled = labelled || part.is_label_or_record();
    if (const auto* roll = part.as<RandomNumber>()) {
      // A roll without an upper end that starts in the top half may reach the codes before it overflows.
      const Support& bounds = roll->dist.bounds();
      highest = std::max(highest, bounds.high.value_or(saturating_multiply(bounds.low.value_or(0), 2)));
    } else if (const auto* fraction = part.as<Interval>();
               fraction != nullptr && fraction->high >= kFirstCode) {
      highest = kHighest;
    } else if (part.integer() != nullptr) {
      highest = std::max(highest, *part.integer());
    }
  });
  if (!labelled && (highest < kFirstCode || meanings_.empty() || value.integer() == nullptr)) {
    note_numbers_up_to(highest);
    return value;
  }
  ODDS_CHECK(require_known(value));
  Mixer mixer;
  for_each_outcome(value, [&](const Fraction& chance, const Value& outcome) {
    if (!outcome.is_label_or_record() && to_interval(outcome).high < kFirstCode)
      return mixer.add(chance, outcome);
    Key key;
    append_key(outcome, key);
    const auto [entry, added] = codes_.try_emplace(std::move(key), kFirstCode + std::ssize(meanings_));
    if (added) meanings_.push_back(outcome);
    mixer.add(chance, entry->second);
  });
  require_room();
  return mixer.finish();
}

Value LabelCodes::decoded(const Value& value) const {
  if (const Outcome* face = value.integer()) return meaning(*face) != nullptr ? *meaning(*face) : value;
  const auto* roll = value.as<RandomNumber>();
  if (meanings_.empty() || (roll != nullptr && !roll->symbols.empty())) return value;
  Mixer mixer;
  for_each_outcome(value,
                   [&](const Fraction& chance, const Value& face) { mixer.add(chance, decoded(face)); });
  return mixer.finish();
}

bool LabelCodes::any_in(const Pool& pool) const {
  if (meanings_.empty()) return false;
  const std::optional<Support> bounds = pools::face_bounds(pool);
  if (!bounds || bounds->high.value_or(kHighest) < kFirstCode) return false;
  return std::ranges::any_of(pools::possible_faces(pool),
                             [&](Outcome face) { return meaning(face) != nullptr; });
}

void LabelCodes::require_numbers(const Pool& pool) const {
  if (!any_in(pool)) return;
  mistake("these dice show labels or records, which cannot be added or ranked",
          "count them with `count(p, \"hit\")`, list them with `faces(p)`, or score each with `each(p, x -> "
          "...)`");
}

}  // namespace odds::exact
