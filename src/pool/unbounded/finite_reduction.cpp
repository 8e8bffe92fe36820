#include "pool/unbounded/finite_reduction.h"

#include <algorithm>
#include <set>

#include "base/precision.h"
#include "pool/read.h"
#include "pool/unbounded/added.h"
#include "pool/unbounded/saturation.h"

namespace odds {
namespace {

using Kind = PoolNode::Kind;

constexpr const char* kManyFaces = "it reads dice with no highest face in a way that has no closed form";
constexpr const char* kSeveralUnbounded = "it mixes two unbounded readings of a pool";

/// The dice of a group past those that the finite case holds.
struct Surplus {
  std::shared_ptr<AddedGroup> group;
  FaceCounts face_counts;
  std::vector<std::vector<Outcome>>
      gains;  ///< By statistic, then by face. A face with no surplus gains nothing.
};

struct PartialReduction {
  Fraction chance = 1;
  std::vector<Layout> inputs;
  std::vector<Surplus> surplus;
  std::vector<std::vector<Pool>> excess;  ///< By input: how far its high dice lie past the top face.
};

class Reduction {
 public:
  Reduction(const std::vector<PoolStatistic>& statistics, const std::vector<Layout>& inputs)
      : statistics_(statistics), inputs_(inputs) {
    for (const Layout& input : inputs) {
      for (const Pool& deal : input.deals)
        note_dice(deal->number, pools::face_bounds(deal).value_or(Support{0, 0}).high);
      for (const LazyDice& group : input.groups) {
        added_groups_ += group.count.certain() ? 0 : 1;
        note_dice(group.count.certain().value_or(0), group.die.bounds().high);
      }
    }
    for (const PoolStatistic& statistic : statistics) {
      for (const Pool& pool : statistic.pools) {
        pools::for_each_view(pool, [&](const PoolNode& view) {
          if (view.score) top_face_ = std::max(top_face_, view.score->steps().back().from);
        });
      }
    }
  }

  std::vector<ReducedPools> run() {
    cases_.push_back({.excess = std::vector<std::vector<Pool>>(inputs_.size())});
    for (const Layout& input : inputs_) cases_[0].inputs.push_back({.deals = input.deals});
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      for (const LazyDice& group : inputs_[i].groups) {
        if (!group.count.certain()) {
          split_count(i, group);
        } else if (!group.die.bounds().finite()) {
          split_faces(i, group);
        } else {
          for (PartialReduction& each : cases_) each.inputs[i].groups.push_back(group);
        }
      }
    }
    std::vector<ReducedPools> result;
    result.reserve(cases_.size());
    for (const PartialReduction& each : cases_) result.push_back({each.chance, each.inputs, growth(each)});
    return result;
  }

 private:
  void note_dice(Outcome count, std::optional<Outcome> highest) {
    dice_ = saturating_add(dice_, count);
    if (highest) top_face_ = std::max(top_face_, saturating_add(*highest, 1));
  }

  /// Each case becomes one for each of `count` variants, which `vary` fills in.
  void branch(std::size_t count, const std::function<void(PartialReduction&, std::size_t)>& vary) {
    const double total = static_cast<double>(cases_.size()) * static_cast<double>(count);
    reserve({"cases of one exploding pool"}, total, 8000, 1e5 * total);
    std::vector<PartialReduction> varied;
    for (const PartialReduction& each : cases_) {
      for (std::size_t k = 0; k < count; ++k) vary(varied.emplace_back(each), k);
    }
    std::erase_if(varied, [](const PartialReduction& each) { return each.chance.is_zero(); });
    cases_ = std::move(varied);
  }

  void split_count(std::size_t input, const LazyDice& group) {
    if (!group.die.bounds().finite() || !is_complete(group.die.table())) throw NoClosedForm(kManyFaces);
    const Pmf& faces = group.die.table();
    const Saturation saturation = saturation_of(statistics_, input, faces.outcomes,
                                                added_groups_ == 1 ? std::optional(dice_) : std::nullopt);
    const auto added = std::make_shared<AddedGroup>(group.count, faces, saturation.enough);
    const std::vector<FaceCounts> all_face_counts = added->all_face_counts();
    branch(all_face_counts.size(), [&](PartialReduction& each, std::size_t k) {
      each.chance = each.chance * all_face_counts[k].chance;
      Surplus& surplus = each.surplus.emplace_back(Surplus{added, all_face_counts[k], saturation.gains});
      for (std::size_t face = 0; face < faces.size(); ++face) {
        const Outcome count = all_face_counts[k].counts[face];
        if (count > 0) each.inputs[input].groups.push_back({Dist(count), Dist(faces.outcomes[face])});
        for (std::vector<Outcome>& gains : surplus.gains)
          gains[face] = count == saturation.enough ? gains[face] : 0;
      }
    });
  }

  void split_faces(std::size_t input, const LazyDice& group) {
    if (!group.die.bounds().low) throw NoClosedForm(kManyFaces);
    top_face_ = top_face_ == kLowest ? *group.die.bounds().low : top_face_;
    const Outcome n = group.count.certain().value();
    const std::optional<Branch> high = beyond(group.die, top_face_);
    const std::optional<Branch> low = passing(group.die, StepFunction::between(kLowest, top_face_ - 1));
    const Fraction chance = high ? high->chance : 0;
    branch(static_cast<std::size_t>(n) + 1, [&](PartialReduction& each, std::size_t k) {
      const auto j = static_cast<Outcome>(k);
      each.chance = each.chance * binomial(n, j) * power(chance, j) * power(1 - chance, n - j);
      if (j < n && low) each.inputs[input].groups.push_back({Dist(n - j), low->roll});
      if (j == 0 || !high) return;
      each.inputs[input].groups.push_back({Dist(j), Dist(top_face_)});
      each.excess[input].push_back(pools::dice(Dist(j), high->roll));
    });
  }

  /// The excess of the high dice that a view shows, or null if it shows none.
  Pool excess_in(const Pool& pool, const PartialReduction& each, std::multiset<Outcome>& used) const {
    if (pool->kind == Kind::shared) {
      if (each.excess[pool->number].empty()) return nullptr;
      used.insert(pool->number);
      return pools::join(each.excess[pool->number]);
    }
    if (pool->kind == Kind::without) {
      // High dice cancel nothing unless both sides have some.
      std::multiset<Outcome> ignored;
      Pool excess = excess_in(pool->parts[0], each, used);
      if (excess && excess_in(pool->parts[1], each, ignored)) throw NoClosedForm(kManyFaces);
      return excess;
    }
    if (pool->kind == Kind::common) {
      std::multiset<Outcome> ignored;
      if (excess_in(pool->parts[0], each, ignored) && excess_in(pool->parts[1], each, ignored))
        throw NoClosedForm(kManyFaces);
      return nullptr;
    }
    std::vector<Pool> parts;
    for (const Pool& part : pool->parts) {
      if (Pool excess = excess_in(part, each, used)) parts.push_back(std::move(excess));
    }
    if (parts.empty() || (pool->kind == Kind::only && !pool->score.value().passes(top_face_))) return nullptr;
    if (pool->kind == Kind::only || pool->kind == Kind::join) return pools::join(parts);
    if (pool->kind != Kind::keep) throw NoClosedForm(kManyFaces);
    const std::optional<Outcome> size =
        pools::replace(pool->part(), [&](const Pool& node) {
          return node->kind == Kind::shared ? pools::shared(0, each.inputs[node->number].pool()) : nullptr;
        })->fixed_size();
    const std::optional<Ranks> ranks =
        size && added_groups_ == 0 ? pool->ranks.of_size(*size, true) : pool->ranks.from_end(true);
    if (!ranks || ranks->spare > 0) throw NoClosedForm(kManyFaces);
    const Pool kept = pools::keep(parts[0], *ranks);
    return kept->size.high == 0 ? nullptr : kept;
  }

  /// What the high dice add to a total. A score is the same for all of them, so it gains nothing.
  void add_excess(const Pool& pool, const PartialReduction& each, std::multiset<Outcome>& used,
                  std::vector<Pool>& terms) const {
    if (pool->kind == Kind::join) {
      for (const Pool& part : pool->parts) add_excess(part, each, used, terms);
    } else if (pool->kind == Kind::relabel) {
      std::multiset<Outcome> ignored;
      excess_in(pool->part(), each, ignored);
    } else if (Pool excess = excess_in(pool, each, used)) {
      terms.push_back(std::move(excess));
    }
  }

  [[nodiscard]] std::optional<Dist> excess_of(const PoolStatistic& statistic,
                                              const PartialReduction& each) const {
    std::multiset<Outcome> used;
    std::vector<Pool> terms;
    int high_sides = 0;
    for (const Pool& pool : statistic.pools) {
      if (statistic.is_total()) {
        add_excess(pool, each, used, terms);
      } else if (excess_in(pool, each, used) && ++high_sides > statistic.rule->pools_blind_to_high_faces()) {
        throw NoClosedForm(kManyFaces);
      }
    }
    if (terms.empty()) return std::nullopt;
    if (std::adjacent_find(used.begin(), used.end()) != used.end()) throw NoClosedForm(kManyFaces);
    FaceCatalog unused;
    return read_alone(PoolStatistic::total_of(pools::join(terms)), unused);
  }

  [[nodiscard]] std::shared_ptr<const LinearGrowth> growth(const PartialReduction& each) const {
    LinearGrowth result{Dist(0), std::vector<Outcome>(statistics_.size())};
    std::vector<Outcome> unit;  // The gains that the unbounded term totals, over all surplus faces.
    bool by_excess = false;
    for (std::size_t r = 0; r < statistics_.size(); ++r) {
      std::vector<Outcome> gains;
      for (const Surplus& surplus : each.surplus)
        gains.insert(gains.end(), surplus.gains[r].begin(), surplus.gains[r].end());
      Outcome slope = std::accumulate(gains.begin(), gains.end(), Outcome{0},
                                      [](Outcome a, Outcome b) { return std::gcd(a, b); });
      if (const std::optional<Dist> excess = excess_of(statistics_[r], each)) {
        if (by_excess || !unit.empty() || slope != 0) throw NoClosedForm(kSeveralUnbounded);
        by_excess = true;
        result.hidden = *excess;
        result.slopes[r] = 1;
      }
      if (slope == 0) continue;
      if (*std::ranges::find_if(gains, [](Outcome gain) { return gain != 0; }) < 0) slope = -slope;
      for (Outcome& gain : gains) gain /= slope;
      if (by_excess || (!unit.empty() && unit != gains)) throw NoClosedForm(kSeveralUnbounded);
      unit = std::move(gains);
      result.slopes[r] = slope;
    }
    if (!by_excess && unit.empty()) return nullptr;
    auto gain = unit.begin();
    for (std::size_t s = 0; !by_excess && s < each.surplus.size(); ++s) {
      const Surplus& surplus = each.surplus[s];
      const auto end = gain + std::ssize(surplus.face_counts.counts);
      result.hidden = result.hidden + surplus.group->surplus(surplus.face_counts, {gain, end});
      gain = end;
    }
    return std::make_shared<const LinearGrowth>(std::move(result));
  }

  const std::vector<PoolStatistic>& statistics_;
  const std::vector<Layout>& inputs_;
  Outcome dice_ = 0;
  Outcome top_face_ = kLowest;  ///< Above every bounded die, and no score changes past it.
  int added_groups_ = 0;
  std::vector<PartialReduction> cases_;
};

std::vector<ReducedPools> reduce_by_truncation(const std::vector<Layout>& inputs) {
  std::vector<ReducedPools> cases{{.chance = 1}};
  const Fraction negligible(1, Integer(1) << Precision::bits());
  for (Layout input : inputs) {
    input.chance = 1;
    std::vector<ReducedPools> longer;
    for (const Layout& layout : with_counts_truncated(input)) {
      for (const ReducedPools& each : cases) {
        spend(1000);
        if (each.chance * layout.chance < negligible) continue;
        longer.push_back({.chance = each.chance * layout.chance, .inputs = each.inputs});
        longer.back().inputs.push_back(layout);
      }
    }
    cases = std::move(longer);
  }
  return cases;
}

}  // namespace

std::vector<ReducedPools> reduce_to_finite(const std::vector<PoolStatistic>& statistics,
                                           const std::vector<Layout>& inputs) {
  const auto finite = [](const Layout& input) {
    return std::ranges::all_of(input.groups, [](const LazyDice& group) {
      return group.count.certain() && group.die.bounds().finite();
    });
  };
  if (std::ranges::all_of(inputs, finite)) return {{.chance = 1, .inputs = inputs}};
  try {
    return Reduction(statistics, inputs).run();
  } catch (const NoClosedForm& none) {
    note_truncation(none.reason);
    return reduce_by_truncation(inputs);
  }
}

}  // namespace odds
