#include "pool/subsets.h"

#include <algorithm>
#include <numeric>

#include "base/budget.h"

namespace odds {

std::vector<std::vector<Outcome>> subsets_of(const std::vector<Outcome>& counts) {
  double ways = 1;
  for (const Outcome count : counts) ways *= static_cast<double>(count) + 1;
  const auto faces = static_cast<double>(counts.size());
  reserve({"choices of dice from one pool", 10}, ways, 500 + 500 * faces, ways * 100 * faces);
  std::vector<std::vector<Outcome>> all{counts};
  while (static_cast<double>(all.size()) < ways) {
    std::vector<Outcome> taken = all.back();
    std::size_t place = taken.size() - 1;
    for (; taken[place] == 0; --place) taken[place] = counts[place];
    --taken[place];
    all.push_back(std::move(taken));
  }
  std::ranges::stable_sort(all, std::greater(), [](const std::vector<Outcome>& taken) {
    return std::reduce(taken.begin(), taken.end());
  });
  return all;
}

}  // namespace odds
