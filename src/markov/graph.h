// Strongly connected components, by Pearce's form of Tarjan's algorithm, with an explicit stack.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/budget.h"

namespace odds {

struct Components {
  /// The nodes, with each component before any that it leads to. Within a component, only an edge that
  /// closes a cycle of the search leads to an earlier node.
  std::vector<std::uint32_t> order;
  std::vector<std::uint32_t> first;  ///< For each place in that order, where its component starts.
  std::vector<char> has_loop;        ///< For each node, whether it leads straight to itself.
};

/// `edges_of(node)` is a range, and `target_of(edge)` is a node. One that is not below `size` is ignored.
template <class EdgesOf, class TargetOf>
Components strong_components(std::uint32_t size, const EdgesOf& edges_of, const TargetOf& target_of) {
  constexpr std::uint32_t kDone = std::numeric_limits<std::uint32_t>::max();
  struct Visit {
    std::uint32_t node;
    std::uint32_t number;
    std::uint32_t next_edge = 0;
  };
  std::vector<std::uint32_t> lowest(size);  // 0 until visited.
  std::vector<std::uint32_t> open;
  std::vector<Visit> path;
  Components found{.order = std::vector<std::uint32_t>(size),
                   .first = std::vector<std::uint32_t>(size),
                   .has_loop = std::vector<char>(size)};
  std::uint32_t visited = 0;
  std::uint32_t unplaced = size;
  const auto enter = [&](std::uint32_t node) {
    path.push_back({.node = node, .number = lowest[node] = ++visited});
  };
  for (std::uint32_t root = 0; root < size; ++root) {
    if (lowest[root] == 0) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const auto& edges = edges_of(visit.node);
      std::uint32_t least = lowest[visit.node];
      std::uint32_t next = visit.next_edge;
      for (; next < edges.size(); ++next) {
        const std::uint32_t target = target_of(edges[next]);
        if (target >= size) continue;
        if (lowest[target] == 0) break;
        if (target == visit.node) found.has_loop[target] = 1;
        least = std::min(least, lowest[target]);
      }
      lowest[visit.node] = least;
      visit.next_edge = next;
      if (next < edges.size()) {
        enter(target_of(edges[next]));
        continue;
      }
      spend(20 + 2 * static_cast<double>(edges.size()));
      open.push_back(visit.node);
      const std::uint32_t number = visit.number;
      path.pop_back();
      if (least != number) continue;
      std::size_t kept = open.size();
      while (kept > 0 && lowest[open[kept - 1]] >= number) --kept;
      unplaced -= static_cast<std::uint32_t>(open.size() - kept);
      for (std::uint32_t place = unplaced; open.size() > kept; open.pop_back(), ++place) {
        found.order[place] = open.back();
        found.first[place] = unplaced;
        lowest[open.back()] = kDone;
      }
    }
  }
  return found;
}

/// For each node, the nodes that it leads to.
using Graph = std::vector<std::vector<std::size_t>>;

/// Each component comes before any that it leads to.
std::vector<std::vector<std::size_t>> components(const Graph& graph);

}  // namespace odds
