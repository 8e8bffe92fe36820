#include "sample/sampled.h"

#include <algorithm>
#include <map>

#include "exact/values/denominators.h"

namespace odds::sample {

Value total_of(const SampledValue& value) {
  if (!value.dice) return value.constant;
  if (value.dice->size() == 1) return value.dice->front().face;
  spend(5 * static_cast<double>(value.dice->size()));
  Value sum;
  for (const Die& die : *value.dice) sum = apply_to_constants(core::Op::add, sum, die.face);
  return sum;
}

void make_alike(std::vector<Die>& dice) {
  if (std::ranges::none_of(dice, [](const Die& die) { return die.face.as<Interval>() != nullptr; })) return;
  for (Die& die : dice) die.face = exact::over(die.face, 1);
}

std::set<Fraction> possible_faces(const SampledValue& pool) {
  const DepthGuard depth_guard(1);
  std::set<Fraction> faces = pool.possible ? pool.possible() : std::set<Fraction>();
  for (const Die& die : pool.dice.value()) {
    if (!die.face.is_label_or_record()) faces.insert(to_interval(die.face).low);
  }
  return faces;
}

exact::Key key_of(const Value& face) {
  exact::Key key;
  const auto* fraction = face.as<Interval>();
  append_key(fraction != nullptr && fraction->is_exact() && fraction->low.is_whole()
                 ? exact::numerators(face, 1)
                 : face,
             key);
  return key;
}

std::vector<std::pair<Value, Outcome>> sets_in(const std::vector<Die>& dice) {
  spend(200 * static_cast<double>(dice.size()));
  std::vector<std::pair<Value, Outcome>> sets;
  std::map<exact::Key, std::size_t> places;
  for (const Die& die : dice) {
    const auto [place, added] = places.try_emplace(key_of(die.face), sets.size());
    if (added) sets.emplace_back(die.face, 0);
    ++sets[place->second].second;
  }
  std::ranges::stable_sort(sets, [](const auto& a, const auto& b) {
    if (a.first.is_label_or_record() || b.first.is_label_or_record()) return !b.first.is_label_or_record();
    return to_interval(a.first).low > to_interval(b.first).low;
  });
  return sets;
}

}  // namespace odds::sample
