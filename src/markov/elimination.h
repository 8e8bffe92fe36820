// Sparse Gaussian elimination for y = b + y·A, over any ring of weights. States are eliminated
// fewest-links-first, which keeps a line or a tree linear.
//
// A ring has a `Weight` whose default is 0, and `one()`, `add_product(sum, a, b)`, `tidy(weight)` and
// `star(loop)`, which is Kleene's 1 / (1 − loop).
#pragma once

#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.h"

namespace odds {

template <class Ring>
typename Ring::Weight product_in(Ring& ring, const typename Ring::Weight& a, const typename Ring::Weight& b) {
  typename Ring::Weight product{};
  ring.add_product(product, a, b);
  ring.tidy(product);
  return product;
}

template <class Ring>
class Elimination {
 public:
  using Weight = typename Ring::Weight;

  Elimination(Ring& ring, std::size_t size) : ring_(ring), out_(size), in_(size), held_(size) {}

  /// Adds the product to A.
  void link(std::size_t from, std::size_t to, const Weight& a, const Weight& b) {
    spend(150);
    accumulate(out_[from][to], a, b);
    if (in_[to].insert(from).second && ++links_ % 4096 == 0)
      reserve({"steps between states", 0.25}, static_cast<double>(links_), 4000);
  }

  /// Turns b, which enters each state from outside, into y, which is all that passes through it.
  void solve(std::span<Weight> flow) {
    for (std::size_t s = 0; s < out_.size(); ++s) queue_.emplace(cost(s), s);
    std::vector<std::size_t> eliminated;
    while (!queue_.empty()) {
      eliminated.push_back(queue_.extract(queue_.begin()).value().second);
      eliminate(eliminated.back(), flow);
    }
    for (std::size_t i = eliminated.size(); i-- > 0;) {
      const std::size_t s = eliminated[i];
      for (const auto& [from, weight] : held_[s]) accumulate(flow[s], flow[from], weight);
      held_[s].clear();
    }
  }

 private:
  [[nodiscard]] std::size_t cost(std::size_t s) const { return in_[s].size() * out_[s].size(); }

  void accumulate(Weight& sum, const Weight& a, const Weight& b) {
    ring_.add_product(sum, a, b);
    ring_.tidy(sum);
  }

  void eliminate(std::size_t s, std::span<Weight> flow) {
    auto loop = out_[s].extract(s);
    in_[s].erase(s);
    const Weight rounds = loop ? ring_.star(loop.mapped()) : ring_.one();
    std::set<std::size_t> neighbours = in_[s];
    for (const auto& entry : out_[s]) neighbours.insert(entry.first);
    spend(200 * static_cast<double>(neighbours.size() + 1));
    for (const std::size_t n : neighbours) queue_.erase({cost(n), n});

    flow[s] = product_in(ring_, flow[s], rounds);
    for (const std::size_t from : std::exchange(in_[s], {}))
      held_[s].emplace_back(from, product_in(ring_, out_[from].extract(s).mapped(), rounds));
    for (const auto& [to, weight] : std::exchange(out_[s], {})) {
      in_[to].erase(s);
      accumulate(flow[to], flow[s], weight);
      for (const auto& [from, through] : held_[s]) link(from, to, through, weight);
    }
    for (const std::size_t n : neighbours) queue_.emplace(cost(n), n);
  }

  Ring& ring_;
  std::vector<std::map<std::size_t, Weight>> out_;
  std::vector<std::set<std::size_t>> in_;
  std::vector<std::vector<std::pair<std::size_t, Weight>>> held_;  ///< The links into an eliminated state.
  std::set<std::pair<std::size_t, std::size_t>> queue_;
  std::size_t links_ = 0;
};

}  // namespace odds
