// Walks over the description of a pool.
#include <algorithm>
#include <set>

#include "pool/pool.h"

namespace odds::pools {
namespace {

using Kind = PoolNode::Kind;

Pool filtered_die(const Dist& faces, const StepFunction& test) {
  std::vector<Fraction> chances;
  std::vector<Pool> parts;
  if (const std::optional<Branch> pass = passing(faces, test)) {
    chances.push_back(pass->chance);
    parts.push_back(die(pass->roll));
  }
  if (const std::optional<Branch> fail = passing(faces, test.opposite())) {
    chances.push_back(fail->chance);
    parts.push_back(fixed({}));
  }
  return choice(chances, parts);
}

}  // namespace

Pool replace(const Pool& pool, const std::function<Pool(const Pool&)>& swap) {
  spend(50);
  if (Pool swapped = swap(pool)) return swapped;
  std::vector<Pool> parts;
  parts.reserve(pool->parts.size());
  for (const Pool& part : pool->parts) parts.push_back(replace(part, swap));
  return rebuilt(pool, parts);
}

Pool replace_dice(const Pool& plain, const std::function<Pool(const Dist&)>& swap) {
  return replace(plain, [&](const Pool& node) -> Pool {
    if (node->kind == Kind::die) return swap(node->roll.value());
    if (node->kind != Kind::fixed) return nullptr;
    std::vector<Pool> parts;
    for (const auto& [face, count] : node->faces) {
      if (count > 0) parts.push_back(copies(Dist(count), swap(Dist(face))));
    }
    return join(parts);
  });
}

std::optional<Pool> as_plain_dice(const Pool& pool) {
  if (pool->has_deal) return std::nullopt;
  if (pool->plain) return pool;
  if (pool->kind != Kind::only && pool->kind != Kind::relabel && pool->kind != Kind::join)
    return std::nullopt;
  std::vector<Pool> parts;
  for (const Pool& part : pool->parts) {
    const std::optional<Pool> plain = as_plain_dice(part);
    if (!plain) return std::nullopt;
    parts.push_back(*plain);
  }
  if (pool->kind != Kind::only) return rebuilt(pool, parts);
  return replace_dice(parts[0], [&](const Dist& faces) { return filtered_die(faces, pool->score.value()); });
}

void for_each_view(const Pool& pool, const std::function<void(const PoolNode&)>& visit) {
  visit(*pool);
  if (pool->kind == Kind::shared) return;
  for (const Pool& part : pool->parts) for_each_view(part, visit);
}

void for_each_shared(const Pool& pool, const std::function<void(const Pool&)>& visit) {
  spend(10);
  if (pool->plain) return;
  if (pool->kind == Kind::shared) visit(pool);
  for (const Pool& part : pool->parts) for_each_shared(part, visit);
}

std::vector<Outcome> possible_faces(const Pool& pool) {
  if (pool->kind == Kind::die) return pool->roll.value().table().outcomes;
  std::set<Outcome> faces;
  for (const auto& entry : pool->faces) faces.insert(entry.first);
  for (const Pool& part : pool->parts) {
    for (const Outcome face : possible_faces(part)) {
      spend(50);
      if (pool->kind == Kind::only && !pool->score.value().passes(face)) continue;
      faces.insert(pool->kind == Kind::relabel ? pool->score.value()(face) : face);
    }
    if (pool->kind == Kind::without || pool->kind == Kind::common) break;
  }
  return {faces.begin(), faces.end()};
}

std::optional<Support> face_bounds(const Pool& pool) {
  spend(10);
  if (pool->kind == Kind::die) return pool->roll.value().bounds();
  std::optional<Support> bounds;
  const auto include = [&](const Support& more) { bounds = hull(bounds.value_or(more), more); };
  if (!pool->faces.empty()) include({pool->faces.begin()->first, pool->faces.rbegin()->first});
  if (pool->kind == Kind::relabel) {
    for (const StepFunction::Step& step : pool->score.value().steps()) include({step.value, step.value});
    return bounds;
  }
  for (const Pool& part : pool->parts) {
    if (const std::optional<Support> its = face_bounds(part)) include(*its);
  }
  return bounds;
}

}  // namespace odds::pools
