// Reads whole pools whose dice may show records or labels.
#include <algorithm>

#include "base/inexactness.h"
#include "exact/pools/shared_pools.h"
#include "exact/values/constants.h"
#include "exact/values/records.h"
#include "exact/values/words.h"
#include "pool/read.h"

namespace odds::exact {

Evaluated SharedPools::total_of_records(ConditionedPool pool, Use use) {
  // The digits need bounds, so an unbounded number of dice is truncated.
  if (!pool.pool->size.high && pool.pool->plain) {
    note_truncation("a sum of records over an unbounded number of dice has no closed form");
    pool.pool = pools::replace(pool.pool, [](const Pool& part) {
      return part->kind == PoolNode::Kind::copies
                 ? pools::copies(Dist(part->roll.value().table()), part->part())
                 : nullptr;
    });
  }
  const std::vector<Outcome> codes = pools::possible_faces(pool.pool);
  std::vector<Value> faces;
  faces.reserve(codes.size());
  for (const Outcome code : codes) {
    if (faces.emplace_back(labels_.decoded(code, pool.denominator)).as<Label>() != nullptr)
      labels_.require_numbers(pool.pool);
  }
  const auto scored_by = [&](const std::function<Outcome(const Value&)>& score) {
    std::vector<StepFunction::Step> steps;
    steps.reserve(codes.size());
    for (std::size_t i = 0; i < codes.size(); ++i)
      steps.push_back({.from = codes[i], .value = score(faces[i])});
    return pools::relabel(pool.pool, StepFunction::listed(steps));
  };
  std::optional<Packing> packing = Packing::of(faces);
  if (packing) {
    packing->widen([&](const auto& field) {
      const Pool scores = scored_by(field);
      const std::optional<Pool> plain = pools::as_plain_dice(scores);
      return plain ? total_of_dice(*plain).bounds() : scores->size * pools::face_bounds(scores).value();
    });
  }
  if (packing && packing->fits()) {
    const Pool packed = scored_by([&](const Value& face) { return packing->packed(face); });
    ODDS_TRY(const Value sum, read(nullptr, {{.pool = packed, .given = pool.given}}, use));
    ODDS_CHECK(require_known(sum));
    return packing->unpacked(sum);
  }
  ODDS_TRY(const Value listed, enumerate(Value::of(pool)));
  return map_parts(listed, [&](const Value& dice) {
    Value sum;
    for (const auto& [code, count] : dice.as<ConditionedPool>()->pool->faces) {
      for (Outcome i = 0; i < count; ++i)
        sum = apply_to_constants(Op::add, sum, labels_.decoded(code, pool.denominator));
    }
    return sum;
  });
}

Evaluated SharedPools::listing(const ConditionedPool& pool, bool of_sizes, Use use) {
  FaceCatalog& catalog = cache_.catalog();
  ODDS_TRY(const Value ids,
           read(of_sizes ? catalog.set_sizes() : catalog.listing(pool.pool).rule, {pool}, use));
  Mixer mixer;
  for_each_outcome(ids, [&](const Fraction& chance, const Value& id) {
    std::vector<std::pair<Value, Outcome>> dice;
    for (const auto& [code, count] : catalog[*id.integer()])
      dice.emplace_back(of_sizes ? Value(code) : labels_.decoded(code, pool.denominator), count);
    mixer.add(chance, listing_of(std::move(dice)));
  });
  return mixer.finish();
}

}  // namespace odds::exact
