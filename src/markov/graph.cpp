#include "markov/graph.h"

namespace odds {

std::vector<std::vector<std::size_t>> components(const Graph& graph) {
  const Components flat = strong_components(
      static_cast<std::uint32_t>(graph.size()),
      [&](std::uint32_t node) -> const auto& { return graph[node]; },
      [](std::size_t target) { return static_cast<std::uint32_t>(target); });
  std::vector<std::vector<std::size_t>> found;
  for (std::size_t place = 0; place < graph.size(); ++place) {
    if (flat.first[place] == place) found.emplace_back();
    found.back().push_back(flat.order[place]);
  }
  return found;
}

}  // namespace odds
