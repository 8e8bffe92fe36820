// The weight that flows through each state of a chain: y = b + y·A, over any ring of weights.
//
// Components are taken in order, and only those that some weight has reached. So an acyclic chain costs one
// product for each edge, and a state's weight is freed once it has been passed on. A component whose cycles
// all go through one state, as when both fighters miss, costs three for each.
//
// Beside what elimination.h asks for, a ring has a weight for each of the chain's `steps`, the `kWork` of a
// product, `keeps(weight)`, which may drop a negligible one, and `solve(links, flow)` for any other
// component.
#pragma once

#include <algorithm>
#include <bit>

#include "markov/chain.h"
#include "markov/elimination.h"

namespace odds {

/// The edges within one component, whose states are numbered from 0.
struct Links {
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts.size() - 1); }
  [[nodiscard]] std::span<const Edge> operator[](std::uint32_t from) const {
    return {edges.data() + starts[from], edges.data() + starts[from + 1]};
  }

  std::vector<Edge> edges;
  std::vector<std::size_t> starts;
};

template <class Ring>
void solve_by_elimination(Ring& ring, const Links& links, std::span<typename Ring::Weight> flow) {
  reserve(0, 0, 500 * static_cast<double>(links.edges.size()));
  Elimination<Ring> system(ring, links.size());
  for (std::uint32_t from = 0; from < links.size(); ++from) {
    for (const Edge& edge : links[from]) system.link(from, edge.to, ring.one(), ring.steps[edge.step]);
  }
  system.solve(flow);
}

template <class Ring>
class Flow {
 public:
  using Weight = typename Ring::Weight;

  Flow(const Chain& chain, const Condensation& components, Ring& ring)
      : chain_(chain),
        components_(components),
        ring_(ring),
        entering_(chain.size()),
        reached_(chain.size() / 64 + 1) {}

  /// Adds the product to b.
  void enter(Successor state, const Weight& a, const Weight& b) {
    const std::uint32_t place = components_.place_of(state);
    enter_at(place, a, b);
    first_word_ = std::min<std::size_t>(first_word_, place / 64);
  }

  /// Calls `visit(state, y)` for each state that is reached, and `leave(edge, y)` for each of its edges that
  /// leads to no state or is not followed. Then b is 0 again.
  template <class Visit, class Leave>
  void run(const Visit& visit, const Leave& leave) {
    for (std::size_t word = std::exchange(first_word_, kNone); word < reached_.size() && pending_ > 0;
         ++word) {
      if (word % 1024 == 1023) report_states(chain_.size(), 64 * word);
      while (reached_[word] != 0) {
        const auto place = static_cast<std::uint32_t>(64 * word + std::countr_zero(reached_[word]));
        const std::uint32_t first = components_.first(place);
        const std::uint32_t end = components_.end(place);
        solve(first, end);
        for (std::uint32_t each = first; each < end; ++each) pass_on(each, end, visit, leave);
      }
    }
  }

 private:
  static constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();

  [[gnu::always_inline]] void enter_at(std::uint32_t place, const Weight& a, const Weight& b) {
    ring_.add_product(entering_[place], a, b);
    pending_ += ~reached_[place / 64] >> place % 64 & 1U;
    reached_[place / 64] |= std::uint64_t{1} << place % 64;
  }

  template <class Visit, class Leave>
  void pass_on(std::uint32_t place, std::uint32_t end, const Visit& visit, const Leave& leave) {
    pending_ -= reached_[place / 64] >> place % 64 & 1U;
    reached_[place / 64] &= ~(std::uint64_t{1} << place % 64);
    const Weight through = std::exchange(entering_[place], Weight{});
    if (!ring_.keeps(through)) return;
    const Successor state = components_.state_at(place);
    const std::span<const Edge> edges = chain_[state];
    spend(10 + Ring::kWork * static_cast<double>(edges.size()));
    components_.prefetch(chain_, place, 1);
    visit(state, through);
    const Successor size = chain_.size();
    for (const Edge& edge : edges) {
      if (edge.to >= size || !components_.follows(edge)) {
        leave(edge, through);
      } else if (const std::uint32_t to = components_.place_of(edge.to); to >= end) {
        enter_at(to, through, ring_.steps[edge.step]);
      }
    }
  }

  void solve(std::uint32_t first, std::uint32_t end) {
    if (end - first == 1 && !components_.has_loop(components_.state_at(first))) return;
    links_.edges.clear();
    links_.starts.assign(1, 0);
    bool has_one_hub = true;
    for (std::uint32_t place = first; place < end; ++place) {
      for (const Edge& edge : chain_[components_.state_at(place)]) {
        if (edge.to >= chain_.size() || !components_.follows(edge)) continue;
        const std::uint32_t to = components_.place_of(edge.to);
        if (to >= end) continue;
        links_.edges.push_back({.to = to - first, .step = edge.step});
        has_one_hub = has_one_hub && (to > place || to == first);
      }
      links_.starts.push_back(links_.edges.size());
    }
    if (links_.edges.empty()) return;
    spend(3 * Ring::kWork * static_cast<double>(links_.edges.size()));
    const std::span<Weight> flow = std::span(entering_).subspan(first, end - first);
    has_one_hub ? solve_through_hub(flow) : ring_.solve(links_, flow);
  }

  /// Every link leads to a later state, or to the first.
  void solve_through_hub(std::span<Weight> flow) {
    per_visit_.assign(flow.size(), Weight{});
    const Weight one = ring_.one();
    for (std::uint32_t from = 0; from < links_.size(); ++from) {
      for (const Edge& edge : links_[from]) {
        ring_.add_product(per_visit_[edge.to], from == 0 ? one : per_visit_[from], ring_.steps[edge.step]);
        if (from > 0) ring_.add_product(flow[edge.to], flow[from], ring_.steps[edge.step]);
      }
    }
    ring_.tidy(per_visit_[0]);
    flow[0] = product_in(ring_, flow[0], ring_.star(per_visit_[0]));
    for (std::size_t s = 1; s < flow.size(); ++s) {
      ring_.add_product(flow[s], flow[0], per_visit_[s]);
      ring_.tidy(flow[s]);
    }
  }

  const Chain& chain_;
  const Condensation& components_;
  Ring& ring_;
  std::vector<Weight> entering_;        ///< By place.
  std::vector<std::uint64_t> reached_;  ///< A bit for each place that weight has entered.
  std::size_t pending_ = 0;             ///< How many of those are set.
  std::size_t first_word_ = kNone;
  Links links_;
  std::vector<Weight> per_visit_;  ///< What one visit to the hub brings to each state, the hub included.
};

}  // namespace odds
