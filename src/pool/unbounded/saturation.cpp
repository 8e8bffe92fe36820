#include "pool/unbounded/saturation.h"

#include <algorithm>
#include <numeric>

namespace odds {
namespace {

using Kind = PoolNode::Kind;

constexpr const char* kManyAdded = "it reads an unbounded number of dice in a way that has no closed form";

/// Follows the further dice of one face through the views of one statistic.
class SaturationAnalysis {
 public:
  SaturationAnalysis(const PoolStatistic& statistic, std::size_t input, std::optional<Outcome> others)
      : statistic_(statistic), input_(input) {
    // Each view of an input may show the other dice once more, and a bounded view some of this group's.
    Outcome shown = 0;
    for (const Pool& pool : statistic.pools) {
      pools::for_each_view(pool, [&](const PoolNode& view) {
        if (view.kind == Kind::shared) shown = saturating_add(shown, others.value_or(0));
        if (view.kind == Kind::unique) shown = saturating_add(shown, 1);
        if (view.kind == Kind::keep && !view.ranks.takes_all())
          shown = saturating_add(shown, view.ranks.take);
      });
    }
    if (others) others_ = shown;
  }

  /// With `alone`, this is the group's only face.
  Outcome gain(Outcome face, bool alone) {
    if (statistic_.is_total()) return gain(statistic_.pools[0], face);
    std::vector<Outcome> paces;
    paces.reserve(statistic_.pools.size());
    for (const Pool& pool : statistic_.pools) paces.push_back(pace(pool, face));
    if (std::ranges::max(paces) == 0) return 0;
    const std::optional<Statistic::Surplus> surplus = statistic_.rule->surplus(paces);
    // The dice that show the group's other faces are unbounded too, so they cannot be outnumbered.
    if (!surplus || (surplus->must_outnumber && !alone)) throw NoClosedForm(kManyAdded);
    need(surplus->enough);
    if (surplus->must_outnumber) need(all_others());
    return surplus->gain;
  }

  [[nodiscard]] Outcome needed() const { return needed_; }

 private:
  void need(Outcome dice) { needed_ = saturating_add(needed_, dice); }

  [[nodiscard]] Outcome all_others() const {
    if (!others_) throw NoClosedForm(kManyAdded);
    return *others_;
  }

  Outcome gain(const Pool& pool, Outcome face) {
    if (pool->kind == Kind::relabel)
      return checked_multiply(pace(pool->part(), face), pool->score.value()(face));
    if (pool->kind != Kind::join) return checked_multiply(pace(pool, face), face);
    Outcome sum = 0;
    for (const Pool& part : pool->parts) sum = checked_add(sum, gain(part, face));
    return sum;
  }

  /// How many more dice the view shows for each further die of this face.
  Outcome pace(const Pool& pool, Outcome face) {
    if (pool->kind == Kind::shared) return pool->number == static_cast<Outcome>(input_) ? 1 : 0;
    std::vector<Outcome> paces;
    for (const Pool& part : pool->parts) paces.push_back(pace(part, face));
    const Outcome sum = std::accumulate(paces.begin(), paces.end(), Outcome{0});
    if (sum == 0 || pool->kind == Kind::join) return sum;
    const Ranks& ranks = pool->ranks;
    switch (pool->kind) {
      case Kind::only:
        return pool->score.value().passes(face) ? sum : 0;
      case Kind::unique:
        need(1);
        return 0;
      case Kind::keep:
        need(saturating_add(saturating_add(ranks.skip, ranks.spare), ranks.takes_all() ? 0 : ranks.take));
        return ranks.takes_all() ? sum : 0;
      case Kind::matching:
        need(pool->number);
        return sum;
      case Kind::common:
        need(all_others());
        return std::min(paces[0], paces[1]);
      case Kind::without:
        need(all_others());
        return std::max<Outcome>(paces[0] - paces[1], 0);
      case Kind::die:
      case Kind::copies:
      case Kind::deal:
      case Kind::fixed:
      case Kind::join:
      case Kind::choice:
      case Kind::relabel:
      case Kind::shared:
        break;
    }
    throw NoClosedForm(kManyAdded);
  }

  const PoolStatistic& statistic_;
  std::size_t input_;
  std::optional<Outcome> others_;
  Outcome needed_ = 0;
};

}  // namespace

Saturation saturation_of(const std::vector<PoolStatistic>& statistics, std::size_t input,
                         const std::vector<Outcome>& faces, std::optional<Outcome> others) {
  Saturation result;
  for (const PoolStatistic& statistic : statistics) {
    std::vector<Outcome>& gains = result.gains.emplace_back();
    for (const Outcome face : faces) {
      SaturationAnalysis analysis(statistic, input, others);
      gains.push_back(analysis.gain(face, faces.size() == 1));
      result.enough = std::max(result.enough, analysis.needed());
    }
  }
  return result;
}

}  // namespace odds
