#include "markov/linear_system.h"

#include "markov/flow.h"

namespace odds {
namespace {

struct Diverges : std::exception {};

struct FractionRing {
  using Weight = Fraction;
  static constexpr double kWork = 200;

  static Weight one() { return 1; }
  static void add_product(Weight& sum, const Weight& a, const Weight& b) { sum += a * b; }
  static void tidy(Weight& /*weight*/) {}
  static bool keeps(const Weight& /*weight*/) { return true; }
  static Weight star(const Weight& loop) {
    if (loop >= 1) throw Diverges();
    return inverse(1 - loop);
  }
  void solve(const Links& links, std::span<Weight> flow) { solve_by_elimination(*this, links, flow); }

  std::vector<Weight> steps;
};

}  // namespace

std::optional<std::vector<Fraction>> solve_flow(const SparseMatrix& a, const std::vector<Fraction>& b) {
  FractionRing ring;
  Chain graph;
  std::vector<Edge> edges;
  for (const auto& row : a) {
    edges.clear();
    for (const auto& [to, entry] : row) {
      edges.push_back(
          {.to = static_cast<Successor>(to), .step = static_cast<std::uint32_t>(ring.steps.size())});
      ring.steps.push_back(entry);
    }
    graph.add_state(edges);
  }
  const Condensation components(graph);
  Flow<FractionRing> flow(graph, components, ring);
  for (Successor state = 0; state < b.size(); ++state) flow.enter(state, b[state], 1);
  std::vector<Fraction> y(a.size());
  try {
    flow.run([&](Successor state, const Fraction& weight) { y[state] = weight; },
             [](const Edge& /*edge*/, const Fraction& /*weight*/) {});
  } catch (const Diverges&) {
    return std::nullopt;
  }
  return y;
}

}  // namespace odds
