#include "pool/pool.h"

#include <algorithm>

namespace odds {

Outcome total_of(const Faces& dice) {
  Outcome total = 0;
  for (const auto& [face, count] : dice) total = checked_add(total, checked_multiply(face, count));
  return total;
}

Outcome Ranks::kept(Outcome size) const {
  return std::clamp<Outcome>(saturating_add(size - spare, -skip), 0, take);
}

Ranks Ranks::of_size(Outcome size, bool top) const {
  const Outcome count = kept(size);
  if (count == 0) return keeping(top, 0);
  return {.from_top = top, .skip = top == from_top ? skip : size - skip - count, .take = count};
}

std::optional<Ranks> Ranks::from_end(bool top) const {
  if (top == from_top) return *this;
  return takes_all() ? std::optional(Ranks{.from_top = top, .skip = spare, .spare = skip}) : std::nullopt;
}

namespace pools {
namespace {

using Kind = PoolNode::Kind;

Outcome dice_in(const Faces& faces) {
  Outcome count = 0;
  for (const auto& entry : faces) count = checked_add(count, entry.second);
  return count;
}

Pool finish(PoolNode node) {
  spend(200);
  node.plain = node.kind <= Kind::choice;
  node.has_deal = node.kind == Kind::deal;
  for (const Pool& part : node.parts) {
    node.plain = node.plain && part->plain;
    node.has_deal = node.has_deal || part->has_deal;
    node.depth = std::max(node.depth, part->depth + 1);
  }
  constexpr int kDeepest = 400;
  if (node.depth > kDeepest) limit_reached("this pool is sifted more than 400 times over");
  return std::make_shared<const PoolNode>(std::move(node));
}

/// Fixed dice, with each count changed by `count_of(face, count)`.
template <class CountOf>
Pool recounted(Faces faces, const CountOf& count_of) {
  for (auto& [face, count] : faces) count = count_of(face, count);
  return fixed(std::move(faces));
}

Pool keep_fixed(const Pool& pool, const Ranks& ranks) {
  const Ranks rising = ranks.of_size(pool->size.low.value(), false);
  Outcome seen = 0;
  return recounted(pool->faces, [&](Outcome /*face*/, Outcome count) {
    const Outcome before = rising.kept(seen);
    seen += count;
    return rising.kept(seen) - before;
  });
}

/// The ranks of the inner pool's dice that are left after both keeps, if one `Ranks` can say.
std::optional<Ranks> merged(const Pool& inner_keep, const Ranks& outer_ranks) {
  std::optional<Ranks> inner = inner_keep->ranks;
  std::optional<Ranks> outer = outer_ranks.from_end(inner->from_top);
  if (const std::optional<Outcome> size = inner_keep->fixed_size())
    outer = outer_ranks.of_size(*size, inner->from_top);
  if (!outer) {
    outer = outer_ranks;
    inner = inner->from_end(outer_ranks.from_top);
  }
  if (!inner) return std::nullopt;
  return Ranks{.from_top = inner->from_top,
               .skip = saturating_add(inner->skip, outer->skip),
               .take = inner->takes_all() ? outer->take : outer->kept(inner->take),
               .spare = saturating_add(inner->spare, outer->spare)};
}

}  // namespace

Pool die(const Dist& faces) {
  return finish({.kind = Kind::die, .roll = faces, .size = {1, 1}});
}

Pool copies(const Dist& count, const Pool& pool) {
  const std::optional<Outcome> n = count.certain();
  if (n == 1) return pool;
  if (pool->kind == Kind::copies) return copies(sum_of(count, pool->roll.value()), pool->part());
  if (n && pool->kind == Kind::join) {
    std::vector<Pool> parts;
    for (const Pool& part : pool->parts) parts.push_back(copies(count, part));
    return join(parts);
  }
  // A truncated count may be anything.
  const Support counts =
      count.is_complete() ? Support{std::max<Outcome>(count.bounds().low.value_or(0), 0), count.bounds().high}
                          : Support{0, {}};
  return finish({.kind = Kind::copies, .parts = {pool}, .roll = count, .size = counts * pool->size});
}

Pool deal(Outcome count, Faces deck) {
  return finish({.kind = Kind::deal, .faces = std::move(deck), .number = count, .size = {count, count}});
}

Pool fixed(Faces faces) {
  const Outcome count = dice_in(faces);
  return finish({.kind = Kind::fixed, .faces = std::move(faces), .size = {count, count}});
}

Pool join(const std::vector<Pool>& parts) {
  PoolNode node{.kind = Kind::join, .size = {0, 0}};
  Faces known;
  const auto add = [&](const Pool& part) {
    if (part->kind != Kind::fixed) node.parts.push_back(part);
    if (part->kind != Kind::fixed) return;
    for (const auto& [face, count] : part->faces) known[face] = checked_add(known[face], count);
  };
  for (const Pool& part : parts) {
    node.size = node.size + part->size;
    reserve(static_cast<double>(node.parts.size() + part->parts.size()), 0);
    spend(30 * static_cast<double>(part->parts.size()));
    if (part->kind == Kind::join) {
      std::ranges::for_each(part->parts, add);
    } else {
      add(part);
    }
  }
  if (node.parts.empty() || !known.empty()) node.parts.push_back(fixed(std::move(known)));
  return node.parts.size() == 1 ? node.parts[0] : finish(std::move(node));
}

Pool choice(const std::vector<Fraction>& chances, const std::vector<Pool>& parts) {
  if (std::ranges::all_of(parts, [](const Pool& part) { return part->kind == Kind::die; })) {
    std::vector<Branch> branches;
    branches.reserve(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) branches.push_back({chances[i], parts[i]->roll.value()});
    return die(mix(std::move(branches)));
  }
  if (parts.size() == 1 && chances[0] == 1) return parts[0];
  Support size = parts[0]->size;
  for (const Pool& part : parts) size = hull(size, part->size);
  return finish({.kind = Kind::choice, .parts = parts, .chances = chances, .size = size});
}

Pool keep(const Pool& pool, Ranks ranks) {
  if (pool->kind == Kind::fixed) return keep_fixed(pool, ranks);
  if (pool->kind == Kind::keep) {
    if (const std::optional<Ranks> both = merged(pool, ranks)) return keep(pool->part(), *both);
  }
  const Outcome fewest = pool->size.low.value();
  const std::optional<Outcome> most = pool->size.high;
  if (ranks.kept(fewest) == ranks.take) ranks.spare = 0;
  if (ranks.skip == 0 && ranks.spare == 0 && ranks.take >= most.value_or(kHighest)) return pool;
  Support size{ranks.kept(fewest), {}};
  if (most || !ranks.takes_all()) size.high = most ? ranks.kept(*most) : ranks.take;
  return finish({.kind = Kind::keep, .parts = {pool}, .ranks = ranks, .size = size});
}

Pool only(const Pool& pool, const StepFunction& test) {
  if (pool->kind == Kind::fixed) {
    Faces faces = pool->faces;
    std::erase_if(faces, [&](const auto& entry) { return !test.passes(entry.first); });
    return fixed(std::move(faces));
  }
  if (pool->kind == Kind::relabel)
    return relabel(only(pool->part(), pool->score.value().then(test)), pool->score.value());
  return finish({.kind = Kind::only, .parts = {pool}, .score = test, .size = {0, pool->size.high}});
}

Pool unique(const Pool& pool) {
  if (pool->kind == Kind::fixed) {
    return recounted(pool->faces,
                     [](Outcome /*face*/, Outcome count) { return std::min<Outcome>(count, 1); });
  }
  return finish({.kind = Kind::unique,
                 .parts = {pool},
                 .size = {std::min<Outcome>(pool->size.low.value(), 1), pool->size.high}});
}

Pool without(const Pool& pool, const Pool& others) {
  if (pool->kind == Kind::fixed && others->kind == Kind::fixed) {
    return recounted(pool->faces, [&](Outcome face, Outcome count) {
      const auto found = others->faces.find(face);
      return found == others->faces.end() ? count : std::max<Outcome>(count - found->second, 0);
    });
  }
  return finish({.kind = Kind::without, .parts = {pool, others}, .size = {0, pool->size.high}});
}

Pool matching(const Pool& pool, Outcome least) {
  if (least <= 1) return pool;
  if (pool->kind == Kind::fixed)
    return recounted(pool->faces,
                     [&](Outcome /*face*/, Outcome count) { return count >= least ? count : 0; });
  return finish({.kind = Kind::matching, .parts = {pool}, .number = least, .size = {0, pool->size.high}});
}

Pool common(const Pool& pool, const Pool& others) {
  if (pool->kind == Kind::fixed && others->kind == Kind::fixed) return without(pool, without(pool, others));
  return finish({.kind = Kind::common, .parts = {pool, others}, .size = {0, pool->size.high}});
}

Pool relabel(const Pool& pool, const StepFunction& score) {
  if (pool->kind == Kind::fixed || pool->kind == Kind::deal) {
    Faces faces;
    for (const auto& [face, count] : pool->faces) faces[score(face)] += count;
    return pool->kind == Kind::fixed ? fixed(std::move(faces)) : deal(pool->number, std::move(faces));
  }
  if (pool->kind == Kind::die) return die(scored(pool->roll.value(), score));
  if (pool->kind == Kind::relabel) return relabel(pool->part(), pool->score.value().then(score));
  if (pool->kind <= Kind::choice) {
    std::vector<Pool> parts;
    for (const Pool& part : pool->parts) parts.push_back(relabel(part, score));
    return rebuilt(pool, parts);
  }
  return finish({.kind = Kind::relabel, .parts = {pool}, .score = score, .size = pool->size});
}

Pool shared(Outcome number, const Pool& plain) {
  return finish({.kind = Kind::shared, .parts = {plain}, .number = number, .size = plain->size});
}

Pool rebuilt(const Pool& pool, const std::vector<Pool>& parts) {
  if (parts == pool->parts) return pool;
  switch (pool->kind) {
    case Kind::copies:
      return copies(pool->roll.value(), parts[0]);
    case Kind::choice:
      return choice(pool->chances, parts);
    case Kind::keep:
      return keep(parts[0], pool->ranks);
    case Kind::only:
      return only(parts[0], pool->score.value());
    case Kind::unique:
      return unique(parts[0]);
    case Kind::without:
      return without(parts[0], parts[1]);
    case Kind::matching:
      return matching(parts[0], pool->number);
    case Kind::common:
      return common(parts[0], parts[1]);
    case Kind::relabel:
      return relabel(parts[0], pool->score.value());
    case Kind::shared:
      return shared(pool->number, parts[0]);
    case Kind::join:
      return join(parts);
    case Kind::die:
    case Kind::deal:
    case Kind::fixed:
      break;  // These have no parts.
  }
  return pool;
}

}  // namespace pools
}  // namespace odds
