// A small roll that needs no names is run once for each way that its dice can fall. From then on it is one
// draw from a list.
#include <numeric>

#include "sample/estimate/integer_sampler.h"

namespace odds::sample {
namespace {

constexpr Outcome kMostWays = 1 << 14;

}  // namespace

Outcome IntegerSampler::scripted(Outcome bound) {
  script_->ways = saturating_multiply(script_->ways, bound);
  if (script_->ways > kMostWays) throw NotListable();
  if (script_->next == script_->draws.size()) script_->draws.emplace_back(0, bound);
  return script_->draws[script_->next++].first;
}

std::vector<Outcome> IntegerSampler::listed(const Code& code) {
  std::vector<std::pair<Outcome, Outcome>> found;  // Each total, and one in how many rolls gives it that way.
  Outcome all = 1;
  std::vector<std::pair<Outcome, Outcome>>& draws = script_.emplace().draws;
  try {
    do {
      spend(50);
      script_->next = 0;
      script_->ways = 1;
      const Outcome total = number(code);
      found.emplace_back(total, script_->ways);
      all = std::lcm(all, script_->ways);
      if (all > kMostWays) return {};
      while (!draws.empty() && ++draws.back().first == draws.back().second) draws.pop_back();
    } while (!draws.empty());
  } catch (const NotListable&) {
    return {};
  } catch (const NotAnInteger&) {
    return {};
  } catch (const Failure& failure) {
    if (failure.kind != Failure::Kind::mistake) throw;
    return {};
  }
  std::vector<Outcome> totals;
  for (const auto& [total, ways] : found) totals.insert(totals.end(), as_size(all / ways), total);
  return totals;
}

}  // namespace odds::sample
