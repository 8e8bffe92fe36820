#include "fit/curve.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace odds::fit {
namespace {

constexpr double kNegligible = 1e-11;
constexpr double kSameWithin = 1e-9;

Curve without_ends(Curve curve) {
  const auto matters = [](double chance) { return chance > kNegligible; };
  std::vector<double>& chances = curve.chances;
  chances.erase(std::find_if(chances.rbegin(), chances.rend(), matters).base(), chances.end());
  const auto first = std::ranges::find_if(chances, matters);
  curve.low += first - chances.begin();
  chances.erase(chances.begin(), first);
  return curve;
}

/// For each outcome and the one after the last, the chance of less.
std::vector<double> chances_below(const Curve& curve) {
  std::vector<double> below(curve.chances.size() + 1);
  std::partial_sum(curve.chances.begin(), curve.chances.end(), below.begin() + 1);
  return below;
}

double chance_below(const std::vector<double>& below, Outcome low, Outcome outcome) {
  return outcome <= low ? 0 : outcome >= low + std::ssize(below) ? below.back() : below[outcome - low];
}

}  // namespace

Curve curve_of(const query::Distribution& roll) {
  const auto [first, last] = roll.rows.value();
  reserve(width(first, last), 64);
  const Pmf table = roll.numbers(first, last);
  Curve curve{.low = first, .chances = std::vector<double>(last - first + 1)};
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (table.outcomes[i] >= first && table.outcomes[i] <= last)
      curve.chances[table.outcomes[i] - first] = nearest_double(table.weights[i], table.total);
  }
  return without_ends(std::move(curve));
}

Curve operator+(const Curve& a, const Curve& b) {
  spend(static_cast<double>(a.chances.size() * b.chances.size()) / 2);
  Curve sum{.low = a.low + b.low, .chances = std::vector<double>(a.chances.size() + b.chances.size() - 1)};
  for (std::size_t i = 0; i < a.chances.size(); ++i) {
    for (std::size_t j = 0; j < b.chances.size(); ++j) sum.chances[i + j] += a.chances[i] * b.chances[j];
  }
  return without_ends(std::move(sum));
}

Curve operator-(Curve a) {
  a.low = -a.high();
  std::ranges::reverse(a.chances);
  return a;
}

Curve absolute(const Curve& a) {
  Curve size{.chances = std::vector<double>(std::max(std::abs(a.low), std::abs(a.high())) + 1)};
  for (Outcome k = a.low; k <= a.high(); ++k) size.chances[std::abs(k)] += a.chances[k - a.low];
  return without_ends(std::move(size));
}

Curve higher_of(const Curve& a, const Curve& b) {
  const std::vector<double> left = chances_below(a);
  const std::vector<double> right = chances_below(b);
  const auto both_below = [&](Outcome k) {
    return chance_below(left, a.low, k) * chance_below(right, b.low, k);
  };
  Curve higher{.low = std::max(a.low, b.low)};
  for (Outcome k = higher.low; k <= std::max(a.high(), b.high()); ++k)
    higher.chances.push_back(both_below(k + 1) - both_below(k));
  return without_ends(std::move(higher));
}

bool have_same_shape(const Curve& a, const Curve& b) {
  const auto peak = [](const Curve& it) {
    const double most = std::ranges::max(it.chances);
    return std::ranges::find_if(it.chances, [&](double chance) { return chance > most - kSameWithin; }) -
           it.chances.begin();
  };
  const std::ptrdiff_t shift = peak(b) - peak(a);
  for (std::ptrdiff_t i = 0; i < std::ssize(a.chances); ++i) {
    const double other = i + shift >= 0 && i + shift < std::ssize(b.chances) ? b.chances[i + shift] : 0;
    if (std::abs(a.chances[i] - other) > kSameWithin) return false;
  }
  return true;
}

Scorer::Scorer(const Target& target) : target_(target), elsewhere_(target.elsewhere.to_double()) {
  double below = elsewhere_ / 2;
  for (const Bin& bin : target.bins) {
    for (const bool is_after : {false, true}) {
      if (is_after) below += chances_.emplace_back(bin.chance.to_double());
      const bool is_edge = is_after ? bin.range.last != kHighest : bin.range.first != kLowest;
      if (!is_edge || std::abs(below - 0.5) >= std::abs(below_middle_ - 0.5)) continue;
      below_middle_ = below;
      middle_ = is_after ? bin.range.last + 1 : bin.range.first;
    }
  }
}

double Scorer::distance_at(const std::vector<double>& below, Outcome low, double limit) const {
  double twice = 0;
  double held = 0;
  for (std::size_t i = 0; i < chances_.size() && twice <= 2 * limit; ++i) {
    const Range& range = target_.bins[i].range;
    const double chance =
        chance_below(below, low, saturating_add(range.last, 1)) - chance_below(below, low, range.first);
    twice += std::abs(chance - chances_[i]);
    held += chance;
  }
  spend(5 * static_cast<double>(chances_.size()));
  return twice > 2 * limit ? 1 : (twice + std::abs(1 - held - elsewhere_)) / 2;
}

// Each threshold is tried at the few places nearest to its own chance, and the best way to each is kept.
Placing Scorer::with_thresholds(const std::vector<double>& below, Outcome low) const {
  struct Way {
    std::ptrdiff_t cut = 0;
    Placing placing{.distance = 0};
  };
  const std::ptrdiff_t end = std::ssize(below) - 1;
  std::vector<Way> ways(1);
  double wanted = 0;
  for (std::size_t i = 0; i < chances_.size(); ++i) {
    spend(1000);
    wanted += chances_[i];
    const bool is_last = i + 1 == chances_.size();
    const std::ptrdiff_t near = is_last ? end : std::ranges::lower_bound(below, wanted) - below.begin();
    std::vector<Way> next;
    for (std::ptrdiff_t cut = is_last ? end : std::max<std::ptrdiff_t>(near - 2, 0);
         cut <= std::min(near + 1, end); ++cut) {
      std::optional<Way> best;
      for (const Way& way : ways) {
        // A result that is wanted at all must be possible.
        if (cut < way.cut || (cut == way.cut && chances_[i] > 0)) continue;
        const double distance =
            way.placing.distance + std::abs(below[cut] - below[way.cut] - chances_[i]) / 2;
        if (best && distance >= best->placing.distance - kNegligible) continue;
        best = {.cut = cut, .placing = way.placing};
        best->placing.distance = distance;
        best->placing.chances.push_back(below[cut] - below[way.cut]);
      }
      if (best && !is_last) best->placing.thresholds.push_back(low + cut);
      if (best) next.push_back(std::move(*best));
    }
    ways = std::move(next);
  }
  return ways.empty() ? Placing{.distance = HUGE_VAL} : ways[0].placing;
}

Placing Scorer::place(const Curve& curve, bool may_shift, double limit) const {
  const std::vector<double> below = chances_below(curve);
  if (target_.has_labels()) return with_thresholds(below, curve.low);
  Placing best{.distance = distance_at(below, curve.low, limit)};
  if (!may_shift) return best;
  const Outcome aligned =
      middle_ - curve.low - (std::ranges::lower_bound(below, below_middle_) - below.begin());
  const auto reach = 2 + static_cast<Outcome>(0.1 / std::ranges::max(curve.chances));
  for (Outcome constant = aligned - reach; constant <= aligned + reach; ++constant) {
    const double distance =
        distance_at(below, curve.low + constant, std::min(limit, best.distance + kSameWithin));
    const bool is_smaller = std::abs(constant) < std::abs(best.constant);
    if (distance < best.distance + (is_smaller ? kSameWithin : -kSameWithin))
      best = {.distance = distance, .constant = constant};
  }
  return best;
}

}  // namespace odds::fit
