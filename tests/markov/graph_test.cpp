#include "markov/graph.h"

#include <gtest/gtest.h>

#include "random.h"

namespace odds {
namespace {

TEST(Graph, ComponentsAreMutuallyReachableAndInOrder) {
  Random random;
  constexpr std::size_t kNodes = 8;
  for (int round = 0; round < rounds(100); ++round) {
    Graph graph(kNodes);
    std::array<std::array<bool, kNodes>, kNodes> reaches{};
    for (std::size_t a = 0; a < kNodes; ++a) {
      reaches[a][a] = true;
      for (Outcome i = random.between(0, 2); i > 0; --i)
        reaches[a][graph[a].emplace_back(random.between(0, kNodes - 1))] = true;
    }
    for (std::size_t via = 0; via < kNodes; ++via) {
      for (auto& row : reaches) {
        for (std::size_t b = 0; b < kNodes; ++b) row[b] = row[b] || (row[via] && reaches[via][b]);
      }
    }
    const std::vector<std::vector<std::size_t>> found = components(graph);
    std::map<std::size_t, std::size_t> place;
    for (std::size_t c = 0; c < found.size(); ++c) {
      for (const std::size_t node : found[c]) ASSERT_TRUE(place.emplace(node, c).second);
    }
    ASSERT_EQ(place.size(), kNodes);
    for (const auto& [a, first] : place) {
      for (const auto& [b, second] : place) {
        ASSERT_EQ(first == second, reaches[a][b] && reaches[b][a]);
        ASSERT_TRUE(first <= second || !reaches[a][b]);
      }
    }
  }
}

}  // namespace
}  // namespace odds
