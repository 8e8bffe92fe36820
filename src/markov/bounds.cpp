// Interval iteration. The weight that is still within a component is pushed along its links, state by state
// (Gauss–Seidel), until what is left is negligible. A component that lets weight out slowly, such as a long
// walk, is better eliminated, so that is tried now and then with half of the work so far.
#include "markov/bounds.h"

#include <cmath>

#include "base/precision.h"

namespace odds {
namespace {

constexpr int kSweepsBeforeElimination = 256;

class Iteration {
 public:
  Iteration(const Links& links, std::span<Bounds> flow)
      : links_(links),
        flow_(flow),
        left_(flow.begin(), flow.end()),
        reach_(links.size()),
        last_(links.size() - 1) {
    std::ranges::fill(flow, Bounds{});
    for (std::uint32_t from = 0; from < links.size(); ++from) {
      const auto [least, most] = std::ranges::minmax(links[from], {}, &Edge::to);
      reach_[from] = {least.to, most.to};
    }
  }

  /// False once no weight is left.
  bool sweep(BoundsRing& ring, double floor) {
    const Bounds* steps = ring.steps.data();
    Bounds* left = left_.data();
    std::uint32_t first = links_.size();
    std::uint32_t last = 0;
    std::size_t pushed = 0;
    double dropped = 0;
    for (std::uint32_t from = first_; from <= last_; ++from) {
      const Bounds weight = std::exchange(left[from], Bounds{});
      if (weight.high < floor) {
        dropped += weight.high;
        continue;
      }
      BoundsRing::add_product(flow_[from], weight, BoundsRing::one());
      const std::span<const Edge> edges = links_[from];
      for (const Edge& edge : edges) BoundsRing::add_product(left[edge.to], weight, steps[edge.step]);
      pushed += edges.size();
      first = std::min(first, reach_[from].first);
      last = from;
      last_ = std::max(last_, reach_[from].second);
    }
    ring.lose(dropped);
    spend(BoundsRing::kWork * static_cast<double>(pushed + last_ - first_ + 1));
    first_ = first;
    last_ = last;
    return first <= last;
  }

  /// False if that takes more than this work.
  bool finish_by_elimination(BoundsRing& ring, double work) {
    std::vector<Bounds> rest = left_;
    try {
      const SpeculativeBudget speculation(work, false);
      solve_by_elimination(ring, links_, rest);
    } catch (const TooCostly&) {
      return false;
    }
    for (std::size_t s = 0; s < rest.size(); ++s)
      BoundsRing::add_product(flow_[s], rest[s], BoundsRing::one());
    return true;
  }

 private:
  const Links& links_;
  std::span<Bounds> flow_;
  std::vector<Bounds> left_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>>
      reach_;                ///< The first and last state that each leads to.
  std::uint32_t first_ = 0;  ///< No weight is left outside these two.
  std::uint32_t last_;
};

}  // namespace

Bounds Bounds::of(const Fraction& number) {
  spend(100);
  const double nearest = number.to_double();
  return number == 1 ? BoundsRing::one() : Bounds{nearest, nearest}.widened();
}

BoundsRing::BoundsRing(const Chain& chain, int depth, int iterated_depth)
    : floor_(std::ldexp(1.0, -std::min(depth, kDeepest))), residue_(std::ldexp(1.0, -iterated_depth)) {
  steps.reserve(chain.steps.size());
  for (const Step& step : chain.steps) steps.push_back(Bounds::of(step.chance));
}

Bounds BoundsRing::star(const Bounds& loop) {
  if (loop.high >= 1) throw Undecided();
  return Bounds{1 / (1 - loop.low), 1 / (1 - loop.high)}.widened();
}

void BoundsRing::solve(const Links& links, std::span<Bounds> flow) {
  double entered = 0;
  for (const Bounds& weight : flow) entered += weight.high;
  const double floor = std::max(floor_, entered * residue_ / static_cast<double>(links.size()));
  const double start = work_so_far().spent;
  Iteration iteration(links, flow);
  for (std::int64_t sweeps = 1, next_try = kSweepsBeforeElimination; iteration.sweep(*this, floor);
       ++sweeps) {
    if (sweeps < next_try) continue;
    next_try *= 2;
    if (iteration.finish_by_elimination(*this, (work_so_far().spent - start) / 2)) return;
  }
}

}  // namespace odds
