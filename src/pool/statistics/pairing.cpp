// `beats` of two large pools in floating point. At each face the second pool's dice are placed first, and are
// beaten by the first pool's lead, which the dice that are left already tell. So the two pools move one at a
// time, and a face costs dice³ passes over the wins where the general sweep takes dice⁴.
#include "pool/statistics/pairing.h"

#include "distribution/dist_node.h"
#include "pool/sweep/finite_joint.h"
#include "pool/sweep/layer.h"

namespace odds {
namespace {

constexpr Outcome kFewDice = 16;
/// The chance of a move must fit in a double.
constexpr int kDeepestPairing = 940;

class Pairing {
 public:
  Pairing(const std::array<Outcome, 2>& dice, int depth)
      : dice_(dice), bound_(depth), floor_(std::ldexp(1.0, -depth)) {
    reserve({"states of one pool"}, width(0, dice[0]) * width(0, dice[1]), 600);
    wins_.resize(place_of(dice) + 1);
    wins_.back().weights = {1};
  }

  /// Places the dice of one pool that show a face with this weight, when the lower faces have that.
  void place(std::size_t pool, const Integer& here, const Integer& lower) {
    std::vector<Wins> next(wins_.size());
    double worst = 0;
    std::vector<BasicPmf<double>> moves;
    for (Outcome left = 0; left <= dice_[pool]; ++left) {
      const FloatPmf shown = binomial_roll(left, here, lower, bound_.depth);
      worst = std::max(worst, shown.error);
      bound_.absolute_error += shown.absolute_error;
      BasicPmf<double>& its = moves.emplace_back(BasicPmf<double>{.outcomes = shown.table.outcomes});
      for (const Real weight : shown.table.weights)
        its.weights.push_back(static_cast<double>(weight / FloatPmf::kUnit));
    }
    // The other pool's count stays the same for a whole pass, so its states stay in the cache.
    std::array<Outcome, 2> from{};
    for (from[1 - pool] = 0; from[1 - pool] <= dice_[1 - pool]; ++from[1 - pool]) {
      for (from[pool] = 0; from[pool] <= dice_[pool]; ++from[pool])
        move(pool, from, moves[as_size(from[pool])], next);
    }
    for (Wins& each : next) {
      bound_.absolute_error += 2 * bound_.floor * static_cast<Real>(each.weights.size());
      each.trim(floor_);
    }
    bound_.error += worst + (static_cast<double>(dice_[pool]) + 3) * kRounding<double>;
    wins_ = std::move(next);
  }

  FloatPmf finish() {
    bound_.table =
        from_lattice<Real>({wins_[0].weights.begin(), wins_[0].weights.end()}, wins_[0].first, 1, 1);
    bound_.trim();
    return bound_;
  }

 private:
  using Wins = TotalPolynomial<double>;

  [[nodiscard]] std::size_t place_of(const std::array<Outcome, 2>& left) const {
    return as_size(left[0] * (dice_[1] + 1) + left[1]);
  }

  void move(std::size_t pool, const std::array<Outcome, 2>& from, const BasicPmf<double>& moves,
            std::vector<Wins>& next) {
    const std::vector<Outcome>& shown = moves.outcomes;
    const std::vector<double>& chances = moves.weights;
    const Wins wins = std::move(wins_[place_of(from)]);
    if (wins.weights.empty()) return;
    const Outcome lead = pool == 1 ? std::max<Outcome>(dice_[0] - from[0] - (dice_[1] - from[1]), 0) : 0;
    const double least = floor_ / std::ranges::max(wins.weights);
    bound_.absolute_error += 2 * bound_.floor * static_cast<Real>(shown.size() * wins.weights.size());
    for (std::size_t i = 0; i < shown.size(); ++i) {
      if (chances[i] < least) continue;
      spend(10 + 0.3 * static_cast<double>(wins.weights.size()));
      std::array<Outcome, 2> to = from;
      to[pool] -= shown[i];
      next[place_of(to)].add(wins, std::min(lead, shown[i]), chances[i]);
    }
  }

  std::array<Outcome, 2> dice_;
  FloatPmf bound_;
  double floor_;
  std::vector<Wins> wins_;  ///< By the dice that are left.
};

class PairedDice : public DistNode {
 public:
  PairedDice(PoolStatistic beats, std::vector<Layout> sides, const std::array<Outcome, 2>& dice,
             Support bounds)
      : DistNode(bounds, {}, kMonotone), beats_(std::move(beats)), sides_(std::move(sides)), dice_(dice) {
    for (std::size_t i = 0; i < 2; ++i) {
      depend_on(sides_[i].groups[0].die, static_cast<double>(dice_[i]));
      beats_.pools[i] = pools::shared(static_cast<Outcome>(i), beats_.pools[i]);
    }
  }

 private:
  [[nodiscard]] const char* method() const override { return "pairing of two pools"; }

  [[nodiscard]] Pmf tabulate() const override {
    FaceCatalog unused;
    return sole_reading(finite_joint({beats_}, sides_, unused));
  }

  [[nodiscard]] FloatPmf approximate(int depth) const override {
    std::map<Outcome, std::array<Integer, 2>, std::greater<>> faces;
    std::array<Integer, 2> lower;
    for (std::size_t pool = 0; pool < 2; ++pool) {
      const Pmf& die = sides_[pool].groups[0].die.table();
      lower[pool] = die.total;
      for (std::size_t i = 0; i < die.size(); ++i) faces[die.outcomes[i]][pool] = die.weights[i];
    }
    Pairing pairing(dice_, std::min(depth, kDeepestPairing));
    for (const auto& [face, weights] : faces) {
      for (const std::size_t pool : {1, 0}) {
        if (!weights[pool].is_zero()) pairing.place(pool, weights[pool], lower[pool] -= weights[pool]);
      }
    }
    return {to_table(pairing.finish()), depth};
  }

  PoolStatistic beats_;
  std::vector<Layout> sides_;
  std::array<Outcome, 2> dice_;
};

}  // namespace

std::optional<Dist> by_pairing(const PoolStatistic& beats) {
  std::vector<Layout> sides;
  std::array<Outcome, 2> dice{};
  std::array<Faces, 2> worst;
  std::array<Faces, 2> best;
  for (std::size_t i = 0; i < 2; ++i) {
    const Pool& pool = beats.pools[i];
    if (pool->kind != PoolNode::Kind::copies || pool->part()->kind != PoolNode::Kind::die ||
        pool->fixed_size() < kFewDice)
      return std::nullopt;
    const Dist& die = pool->part()->roll.value();
    if (!die.bounds().finite() || !is_complete(die.table())) return std::nullopt;
    dice[i] = pool->fixed_size().value();
    sides.push_back({.groups = {{.count = Dist(dice[i]), .die = die}}});
    (i == 0 ? worst : best)[i] = {{die.table().outcomes.front(), dice[i]}};
    (i == 0 ? best : worst)[i] = {{die.table().outcomes.back(), dice[i]}};
  }
  return make_dist<PairedDice>(beats, std::move(sides), dice,
                               Support{beats.rule->of_dice(worst), beats.rule->of_dice(best)});
}

}  // namespace odds
