// The primitives on pools, for the dice at the top of the stack.
#include <algorithm>
#include <stdexcept>

#include "pool/statistic.h"
#include "sample/estimate/integer_sampler.h"

namespace odds::sample {
namespace {

/// So few dice are sorted without branches, which random faces would mispredict.
constexpr std::size_t kFewToSort = 12;
constexpr std::size_t kDiceBeforeReserving = 4096;

}  // namespace

Outcome IntegerSampler::take_total(std::size_t begin) {
  Outcome total = 0;
  for (const Outcome face : faces_in({begin, faces_.size()})) total = checked_add(total, face);
  faces_.resize(begin);
  return total;
}

void IntegerSampler::sort(Stretch pool) {
  const std::span<Outcome> faces = faces_in(pool);
  if (faces.size() > kFewToSort) {
    spend(30 * static_cast<double>(faces.size()));
    std::ranges::sort(faces, std::greater());
    return;
  }
  for (std::size_t i = 1; i < faces.size(); ++i) {
    Outcome carried = faces[i];
    for (std::size_t j = 0; j < i; ++j) {
      const Outcome other = faces[j];
      faces[j] = std::max(other, carried);
      carried = std::min(other, carried);
    }
    faces[i] = carried;
  }
}

void IntegerSampler::repeat(const Code& code) {
  const Outcome count = at_least(0, *code.operands[0]);
  const Code& each = *code.operands[1];
  if (as_size(count) > kDiceBeforeReserving) reserve({"dice in one pool"}, static_cast<double>(count), 0);
  spend(5 * static_cast<double>(count));
  const Outcome sides = each.kind == Code::Kind::die && each.operands[0]->kind == Code::Kind::constant
                            ? each.operands[0]->number
                            : 0;
  for (Outcome i = 0; i < count; ++i) faces_.push_back(sides > 0 ? 1 + below(sides) : number(each));
}

IntegerSampler::Stretch IntegerSampler::dice(const Code& code) {
  using Kind = Code::Kind;
  const std::size_t begin = faces_.size();
  if (code.kind == Kind::repeat) {
    repeat(code);
  } else if (code.kind == Kind::transform) {
    transform(code);
  } else if (code.kind == Kind::name) {
    const Stretch named = exact::at_index(names_, as_size(code.number));
    spend(static_cast<double>(named.end - named.begin));
    for (std::size_t i = named.begin; i < named.end; ++i) faces_.push_back(faces_[i]);
  } else if (code.kind == Kind::branch) {
    dice(*code.operands[number(*code.operands[0]) != 0 ? 1 : 2]);
  } else if ((code.kind == Kind::let || code.kind == Kind::call) &&
             code.node->type.may_be(core::Type::kPools)) {
    const DepthGuard depth_guard(1);
    spend(20);
    const std::size_t names = names_.size();
    if (code.kind == Kind::let) {
      bind(code);
    } else {
      const std::size_t first = take_arguments(code);
      names_.insert(names_.end(), arguments_.begin() + static_cast<std::ptrdiff_t>(first), arguments_.end());
      arguments_.resize(first);
    }
    remove(begin, dice(code.kind == Kind::let ? *code.operands[1] : **code.body).begin);
    names_.resize(names);
  } else {
    faces_.push_back(number(code));
  }
  return {begin, faces_.size()};
}

void IntegerSampler::roll_again(const Code& code, Stretch pool) {
  const core::Transform& how = *code.node->as<core::Transform>();
  const Limits test = limits_of(*code.operands[1]);
  for (std::size_t i = pool.begin; i < pool.end; ++i) {
    Outcome face = faces_[i];
    for (bool is_first = true; (!how.once || is_first) && test.passes(face); is_first = false) {
      spend(20);
      face = number(*code.operands[2]);
      const Outcome counted = checked_add(face, how.penetrates ? -1 : 0);
      if (how.kind == core::Transform::Kind::reroll) {
        faces_[i] = face;
      } else if (how.compounds) {
        faces_[i] = checked_add(faces_[i], counted);
      } else {
        faces_.push_back(counted);
      }
    }
  }
}

/// For the primitives that keep some dice of each set.
void IntegerSampler::sift(const Code& code, Stretch pool) {
  using Kind = core::Transform::Kind;
  const Kind kind = code.node->as<core::Transform>()->kind;
  const Outcome least = kind == Kind::matching ? at_least(1, *code.operands[1]) : 0;
  const Stretch others = kind == Kind::without || kind == Kind::common ? dice(*code.operands[1]) : Stretch{};
  sort(pool);
  sort(others);
  std::size_t kept = pool.begin;
  for (std::size_t i = pool.begin; i < pool.end;) {
    const Outcome face = faces_[i];
    Outcome count = 0;
    for (; i < pool.end && faces_[i] == face; ++i) ++count;
    const Outcome pairs = std::min<Outcome>(
        count, std::ranges::ssize(std::ranges::equal_range(faces_in(others), face, std::greater())));
    if (kind == Kind::unique) count = 1;
    if (kind == Kind::without || kind == Kind::common) count = kind == Kind::common ? pairs : count - pairs;
    for (Outcome copy = 0; count >= least && copy < count; ++copy) faces_[kept++] = face;
  }
  faces_.resize(kept);
}

void IntegerSampler::transform(const Code& code) {
  using Kind = core::Transform::Kind;
  const Kind kind = code.node->as<core::Transform>()->kind;
  const Stretch pool = dice(*code.operands[0]);
  const std::size_t size = pool.end - pool.begin;
  spend(3 * static_cast<double>(size));
  switch (kind) {
    case Kind::join:
      for (const Code* part : std::span(code.operands).subspan(1)) dice(*part);
      return;
    case Kind::reroll:
    case Kind::explode:
      return roll_again(code, pool);
    case Kind::raise:
    case Kind::cap: {
      const Outcome limit = number(*code.operands[1]);
      for (Outcome& face : faces_in(pool))
        face = kind == Kind::raise ? std::max(face, limit) : std::min(face, limit);
      return;
    }
    case Kind::keep_highest:
    case Kind::keep_lowest:
    case Kind::drop_highest:
    case Kind::drop_lowest: {
      const std::size_t count = std::min(as_size(at_least(0, *code.operands[1])), size);
      const std::size_t dropped =
          kind == Kind::keep_highest || kind == Kind::keep_lowest ? size - count : count;
      sort(pool);
      return kind == Kind::keep_highest || kind == Kind::drop_lowest
                 ? faces_.resize(pool.end - dropped)
                 : remove(pool.begin, pool.begin + dropped);
    }
    case Kind::only: {
      const Limits test = limits_of(*code.operands[1]);
      return faces_.resize(pool.end - std::ranges::remove_if(faces_in(pool), [&](Outcome face) {
                                        return !test.passes(face);
                                      }).size());
    }
    case Kind::unique:
    case Kind::without:
    case Kind::matching:
    case Kind::common:
      return sift(code, pool);
    case Kind::each:
      break;
  }
  for (std::size_t i = pool.begin; i < pool.end; ++i) {
    names_.push_back({i, i + 1});
    const Outcome face = number(*code.operands[1]);
    faces_[i] = face;
    names_.pop_back();
  }
}

Outcome IntegerSampler::measure(const Code& code) {
  using Kind = core::Measure::Kind;
  const core::Measure& how = *code.node->as<core::Measure>();
  const Stretch pool = dice(*code.operands[0]);
  const auto count = [&](const Code& test) {
    const Limits limits = limits_of(test);
    spend(3 * static_cast<double>(pool.end - pool.begin));
    return std::ranges::count_if(faces_in(pool), [&](Outcome face) { return limits.passes(face); });
  };
  auto result = static_cast<Outcome>(pool.end - pool.begin);
  if (how.kind == Kind::nth) {
    const Outcome place = at_least(1, *code.operands[1]);
    sort(pool);
    result = place <= result ? faces_[pool.begin + as_size(place) - 1] : 0;
  } else if (how.kind == Kind::count || how.kind == Kind::successes) {
    result = count(*code.operands[1]);
    if (how.kind == Kind::successes) result -= count(*code.operands[2]);
  } else if (how.kind == Kind::statistic) {
    const StatisticDefinition& statistic = *how.statistic;
    std::vector<Faces> pools(statistic.pools.size());
    for (std::size_t i = 0; i < pools.size(); ++i) {
      const Stretch its = i == 0 ? pool : dice(*code.operands[i]);
      spend(100 + 25 * static_cast<double>(its.end - its.begin));
      for (const Outcome face : faces_in(its)) ++pools[i][face];
    }
    result =
        statistic.make(statistic.parameter ? at_least(statistic.parameter->least, *code.operands.back()) : 0)
            ->of_dice(pools);
  }
  faces_.resize(pool.begin);
  return result;
}

Outcome IntegerSampler::exploded_total(const Code& code) {
  const Limits test = limits_of(*code.operands[1]);
  Outcome sum = 0;
  for (Outcome depth = code.operands[2] != nullptr ? at_least(0, *code.operands[2]) : kHighest;; --depth) {
    spend(20);
    const Outcome face = number(*code.operands[0]);
    sum = checked_add(sum, face);
    if (depth == 0 || !test.passes(face)) return sum;
  }
}

}  // namespace odds::sample
