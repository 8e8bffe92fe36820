// This is on the path of every run, so a result that was seen before costs one probe and one addition.
#include "lang/anydice/mixer.h"

#include "base/hash.h"
#include "base/precision.h"
#include "base/sort.h"
#include "distribution/exact_pmf.h"

namespace odds::anydice {
namespace {

Outcome identity(const Value& result) {
  return result.is_number() ? result.number() : address_key(&result.dice());
}

Dist shortened(Pmf table) {
  if (!are_too_long(size_in_bits(table.total))) return Dist(std::move(table));
  note_rounding();
  return Dist(coarsened(std::move(table)));
}

/// A roll that depends on the depth limit is not exact anyway, and its rarest outcomes can double in number
/// with each depth.
Dist trimmed(const Dist& mixture) {
  return Dist(coarsened(mixture.table()));
}

Dist settled(const Dist& mixture) {
  if (!is_narrow(mixture)) return mixture;
  return is_complete(mixture.table()) ? shortened(mixture.table()) : mixture;
}

}  // namespace

bool is_narrow(const Dist& roll) {
  constexpr double kNarrow = 1e5;
  return roll.bounds().finite() && width(roll.bounds().low.value(), roll.bounds().high.value()) <= kNarrow;
}

bool are_too_long(double bits) {
  constexpr double kLongest = 300;
  return Precision::settings().arithmetic != Arithmetic::exact && bits > kLongest * Precision::bits();
}

void Mixer::add(const Value& result, const Integer& weight, const Integer& total) {
  if (totals_.empty() || totals_[last_total_] != total) {
    last_total_ = total_places_.try_emplace(total, totals_.size()).first->second;
    if (last_total_ == totals_.size()) totals_.push_back(total);
  }
  const auto [place, added] = places_.try_emplace(
      {identity(result), 2 * last_total_ + (result.is_number() ? 1 : 0)}, entries_.size());
  if (!added) {
    entries_[place->second].weight += weight;
    return;
  }
  entries_.push_back({.result = result, .total = last_total_, .weight = weight});
  if (entries_.size() <= announced_) return;
  reserve(static_cast<double>(entries_.size()), size_in_bits(total));
  announced_ *= 4;
}

Value Mixer::finish(const DepthLimitMass& before) {
  Integer total = 1;
  for (const Integer& its : totals_) total = lcm(total, its);
  for (Integer& its : totals_) its = exact_quotient(total, its);
  spend(static_cast<double>(entries_.size()) * (100 + multiply_work(size_in_bits(total), 64)));

  std::vector<std::pair<Outcome, Integer>> numbers;
  std::vector<const Entry*> rolls;

  Integer kept = total;
  DepthLimitMass depth_mass;
  Real wanted = 0;  // The chance of the runs that did not choose to drop out.
  for (Entry& entry : entries_) {
    entry.weight *= totals_[entry.total];
    if (entry.result.is_number()) {
      numbers.emplace_back(entry.result.number(), std::move(entry.weight));
      continue;
    }
    const Dice& dice = entry.result.dice();
    if (dice.each.limits != 0) {
      const Real share = real_quotient(entry.weight, total);
      depth_mass.add_case(dice.depth_mass(), share);
      if (dice.empty()) wanted += share * dice.each.chance;
    }
    if (dice.empty()) {
      kept -= entry.weight;
    } else if (const std::optional<Outcome> certain = dice.total().certain()) {
      numbers.emplace_back(*certain, std::move(entry.weight));
    } else {
      rolls.push_back(&entry);
    }
  }
  kept_ = kept;
  total_ = total;
  if (kept.is_zero()) {
    depth_mass = entangled(before, depth_mass);
    // Any result from deeper down, however unlikely, would be the whole of this one.
    if (depth_mass.is_in_doubt()) depth_mass.doubt = 1;
    return Value::empty_die(depth_mass);
  }
  // Only the missing mass could give a result, and its outcomes are not known.
  if (numbers.empty() && rolls.empty()) throw Undecided();
  if (before.limits != 0 || depth_mass.limits != 0) {
    wanted += real_quotient(kept, total);
    depth_mass = entangled(before, depth_mass);
    depth_mass.chance = std::min(depth_mass.chance / wanted, Real{1});
    depth_mass.doubt = std::min(depth_mass.doubt / real_quotient(kept, total), Real{1});
    depth_mass.at_most = depth_mass.at_most || (before.limits != 0 && kept != total);
  }

  sort_within_limits(numbers, {}, &std::pair<Outcome, Integer>::first);
  Pmf table{.total = kept};
  for (auto& [number, weight] : numbers) table.append(number, std::move(weight));
  if (rolls.empty()) return Value::of(shortened(reduced(std::move(table))), depth_mass);
  std::vector<Branch> branches;
  branches.reserve(rolls.size() + 1);
  for (const Entry* roll : rolls) branches.push_back({{roll->weight, kept}, roll->result.dice().total()});
  if (!table.empty()) {
    table.total = table.mass();
    const Fraction chance(table.total, kept);
    branches.push_back({chance, Dist(reduced(std::move(table)))});
  }
  if (branches.size() == 1) return Value::of(mix(std::move(branches)), depth_mass);
  const Dist mixture = mix(std::move(branches));
  return Value::of(depth_mass.is_in_doubt() ? trimmed(mixture) : settled(mixture), depth_mass);
}

}  // namespace odds::anydice
