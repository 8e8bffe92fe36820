// Chooses how to total the kept dice.
//
// One chance never needs a closed form: a die so high that the total must pass the threshold may as well
// be clamped there, and that leaves a finite pool.
#include "pool/order_statistics/keep.h"

#include <algorithm>

#include "base/precision.h"
#include "distribution/dist_node.h"
#include "pool/read.h"

namespace odds {
namespace {

Pool mirrored(const Pool& plain) {
  return pools::replace_dice(plain, [](const Dist& die) { return pools::die(-die); });
}

/// The kept total when every die shows the given end of its bounds.
std::optional<Outcome> kept_at_end(const std::vector<LazyDice>& groups, const Ranks& ranks, bool top) {
  const Outcome endless = top ? kHighest : kLowest;
  Faces faces;
  for (const auto& [count, die] : groups) {
    faces[(top ? die.bounds().high : die.bounds().low).value_or(endless)] += count.certain().value();
  }
  const Pool kept = pools::keep(pools::fixed(std::move(faces)), ranks);
  if (kept->faces.contains(endless) && kept->faces.at(endless) > 0) return std::nullopt;
  return total_of_dice(kept).certain();
}

Dist highest_of(const Dist& die, Outcome count) {
  if (count == 1) return die;
  const Dist half = highest_of(die, count / 2);
  return count % 2 == 0 ? maximum(half, half) : maximum(maximum(half, half), die);
}

/// A fixed number of dice.
class KeptDice : public DistNode {
 public:
  KeptDice(std::vector<LazyDice> groups, const Ranks& ranks, const Support& faces)
      : DistNode({kept_at_end(groups, ranks, false), kept_at_end(groups, ranks, true)}, {}, kMonotone),
        groups_(std::move(groups)),
        ranks_(ranks),
        faces_(faces) {
    for (const auto& [count, die] : groups_) depend_on(die, static_cast<double>(count.certain().value()));
  }

 private:
  [[nodiscard]] const char* method() const override { return "order statistics"; }
  template <class TableOf>
  [[nodiscard]] std::vector<TabulatedDice> tabulated_groups(const TableOf& table_of) const {
    std::vector<TabulatedDice> result;
    result.reserve(groups_.size());
    for (const auto& [count, die] : groups_) result.push_back({count.certain().value(), table_of(die)});
    return result;
  }

  [[nodiscard]] std::vector<TabulatedDice> tabulated_groups() const {
    return tabulated_groups([](const Dist& die) { return die.table(); });
  }

  /// Unlike dice with long tails take the general sweep, where floating point gains the most.
  [[nodiscard]] double work_factor() const override {
    constexpr double kShareForSweep = 0.2;
    return groups_.size() > 2 && !faces_.finite() && Precision::settings().arithmetic != Arithmetic::exact
               ? kShareForSweep
               : 1;
  }

  [[nodiscard]] bool can_clamp_dice() const { return ranks_.take == 1 || faces_.low; }

  [[nodiscard]] Pmf tabulate() const override {
    if (is_complete() && bounds().finite() && !faces_.finite() && can_clamp_dice())
      return tabulate_by_windows();
    if (is_complete() && !bounds().finite() && faces_.low) return tabulate_truncated();
    if (!faces_.finite()) note_truncation("it keeps among dice with tails on both sides");
    return kept_table(tabulated_groups(), ranks_);
  }

  [[nodiscard]] FloatPmf approximate(int depth) const override {
    const auto finely = [&](const Dist& die) {
      const std::optional<Pmf> cheap = die.cheap_table(depth);
      return cheap ? *cheap : die.table();
    };
    return kept_float_pmf(tabulated_groups(finely), ranks_, depth);
  }

  /// Truncating each die leaves totals up to `take` times its reach. Most of those are negligible.
  [[nodiscard]] Pmf tabulate_truncated() const {
    const std::vector<TabulatedDice> truncated = tabulated_groups();
    const Integer negligible = Integer(1) << (Precision::bits() - 8);
    Outcome reach = 1;
    for (const TabulatedDice& tabulated : truncated) {
      if (!tabulated.die.empty())
        reach = std::max(reach, checked_add(tabulated.die.outcomes.back(), -faces_.low.value()));
    }
    for (;; reach = checked_add(reach, reach / 2 + 1)) {
      const Outcome ceiling = checked_add(bounds().low.value(), reach);
      Pmf table = kept_table(truncated, ranks_, ceiling);
      if (table.empty() || table.outcomes.back() != ceiling) return table;
      if (table.weights.back() * negligible > table.total) continue;
      table.outcomes.pop_back();
      table.weights.pop_back();
      table.tolerance.reset();
      return table;
    }
  }

  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    if (!can_clamp_dice()) return DistNode::clamp(low, high);
    const Outcome least = ranks_.take == 1 ? low : faces_.low.value();
    const Outcome most = saturating_add(high, -saturating_multiply(least, ranks_.take - 1));
    const auto clamped = [&](const Dist& die) { return reduced(die.clamped(least, most)); };
    return odds::clamp(kept_table(tabulated_groups(clamped), ranks_, high), low, high);
  }

  [[nodiscard]] RationalFunction generate() const override {
    try {
      return kept_compounding(groups_, ranks_);
    } catch (const NoClosedForm&) {
      Outcome size = 0;
      for (const LazyDice& group : groups_) size += group.count.certain().value();
      if (ranks_.take > 1 || (ranks_.skip > 0 && ranks_.skip < size - 1)) throw;
    }
    const Outcome sign = ranks_.skip == 0 ? 1 : -1;
    std::optional<Dist> best;
    for (const auto& [count, die] : groups_) {
      const Dist its = highest_of(affine(die, sign, 0), count.certain().value());
      best = best ? maximum(*best, its) : its;
    }
    return best.value().closed_form().stretched(sign);
  }

  [[nodiscard]] Fraction mean() const override {
    try {
      if (groups_.size() == 1 && !faces_.finite()) return kept_compounding_mean(groups_[0], ranks_);
    } catch (const NoClosedForm&) {
      return DistNode::mean();
    }
    const bool complete = faces_.finite() && std::ranges::all_of(groups_, [](const LazyDice& group) {
                            return odds::is_complete(group.die.table());
                          });
    if (!complete) return DistNode::mean();
    const Precision::Settings& precision = Precision::settings();
    const ClosedFormBudget closed_form_budget(
        precision.arithmetic == Arithmetic::exact ? Precision::closed_form_work() : precision.work_limit);
    return kept_mean(tabulated_groups(), ranks_);
  }

  std::vector<LazyDice> groups_;
  Ranks ranks_;
  Support faces_;
};

Dist kept_in_layouts(const std::vector<Layout>& ways, const Ranks& ranks) {
  std::vector<Branch> branches;
  for (const Layout& layout : ways) {
    const Pool pool = layout.pool();
    const Outcome size = pool->fixed_size().value();
    const Ranks window = ranks.of_size(size, true);
    Dist total;
    if (window.take == size) {
      total = total_of_dice(pool);
    } else if (window.take > 0) {
      total = make_dist<KeptDice>(layout.groups, window, pools::face_bounds(pool).value());
    }
    branches.push_back({layout.chance, total});
  }
  return mix(std::move(branches));
}

/// Like dice that explode on their top face: those that stop, and the count of the others.
struct Exploding {
  TabulatedDice rest;
  Dist top_dice;
  Outcome top = 0;
};

/// Nothing unless the pool is of that kind, and no more than its first dice are kept from the top.
std::optional<Exploding> as_exploding(const Pool& plain, const Ranks& ranks) {
  const auto are_like_dice = [](const Pool& part) {
    return part->kind == PoolNode::Kind::copies && part->part()->kind == PoolNode::Kind::die;
  };
  if (plain->kind != PoolNode::Kind::join || plain->parts.size() != 2 ||
      !std::ranges::all_of(plain->parts, are_like_dice))
    return std::nullopt;
  const bool is_first = plain->parts[0]->fixed_size().has_value();
  const PoolNode& rest = *plain->parts[is_first ? 0 : 1];
  const PoolNode& added = *plain->parts[is_first ? 1 : 0];
  const Dist& die = rest.part()->roll.value();
  const std::optional<Outcome> top = added.part()->roll.value().certain();
  if (!ranks.from_top || ranks.skip > 0 || rest.fixed_size() < ranks.take || !top || !die.bounds().finite() ||
      die.bounds().high > top || !is_complete(die.table()))
    return std::nullopt;
  return Exploding{.rest = {.count = rest.fixed_size().value(), .die = die.table()},
                   .top_dice = added.roll.value(),
                   .top = *top};
}

/// An unbounded number of dice.
class KeptAdded : public DistNode {
 public:
  KeptAdded(const Pool& plain, const Ranks& ranks, const Support& faces, std::optional<Exploding> exploding)
      : DistNode(pools::keep(plain, ranks)->size * faces, {total_of_dice(plain)},
                 {.route = exploding ? Route::chooses : Route::none}),
        plain_(plain),
        ranks_(ranks),
        faces_(faces),
        exploding_(std::move(exploding)) {}

 private:
  [[nodiscard]] const char* method() const override { return "order statistics of an unbounded pool"; }
  [[nodiscard]] Pmf tabulate() const override {
    if (is_complete() && faces_.finite()) {
      try {
        if (!bounds().finite()) return tabulate_by_closed_form();
        return to_table(generate());
      } catch (const NoClosedForm& none) {
        note_truncation(none.reason);
      }
    }
    std::vector<Layout> ways;
    for (const Layout& layout : layouts(plain_)) {
      for (Layout& truncated : with_counts_truncated(layout)) ways.push_back(std::move(truncated));
    }
    return kept_in_layouts(ways, ranks_).table();
  }

  [[nodiscard]] FloatPmf approximate(int depth) const override {
    if (!exploding_) return DistNode::approximate(depth);
    return kept_with_top_dice(exploding_->rest, exploding_->top_dice.float_pmf(depth), exploding_->top,
                              ranks_.take);
  }

  [[nodiscard]] Pmf tabulate_by_closed_form() const {
    const ClosedFormBudget closed_form_budget(Precision::closed_form_work());
    return tabulate_by_windows();
  }

  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    if (faces_.finite() || !faces_.low || *faces_.low < 0) return DistNode::clamp(low, high);
    const Pool clamped =
        pools::replace_dice(plain_, [&](const Dist& die) { return pools::die(Dist(die.clamped(0, high))); });
    return kept_total(clamped, ranks_).value().clamped(low, high);
  }

  [[nodiscard]] RationalFunction generate() const override {
    if (!faces_.finite())
      throw NoClosedForm("it keeps among an unbounded number of dice with no highest face");
    if (const std::optional<Ranks> top = ranks_.from_end(true)) return kept_among_added(plain_, *top);
    return kept_among_added(mirrored(plain_), {.from_top = true, .skip = ranks_.skip, .take = ranks_.take})
        .stretched(-1);
  }

  Pool plain_;
  Ranks ranks_;
  Support faces_;
  std::optional<Exploding> exploding_;
};

}  // namespace

std::optional<Dist> kept_total(const Pool& plain, const Ranks& ranks) {
  const std::optional<Support> faces = pools::face_bounds(plain);
  if (!faces || ranks.take == 0) return Dist(0);
  if (!faces->low && faces->high) {
    const std::optional<Dist> total = kept_total(
        mirrored(plain),
        {.from_top = !ranks.from_top, .skip = ranks.skip, .take = ranks.take, .spare = ranks.spare});
    return total ? std::optional(-*total) : std::nullopt;
  }
  if (plain->size.high) return kept_in_layouts(layouts(plain), ranks);
  if (!ranks.takes_all() && ranks.spare > 0) return std::nullopt;
  return make_dist<KeptAdded>(plain, ranks, *faces, as_exploding(plain, ranks));
}

}  // namespace odds
