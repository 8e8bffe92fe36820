// The total of cards that are dealt from one deck. Its moments are those of sampling without replacement, and
// a count of cards is hypergeometric.
#include <algorithm>

#include "formula/laws.h"

namespace odds::formula {
namespace {

class Dealt : public Law {
 public:
  Dealt(Copies hand, Expr deck)
      : hand_(std::move(hand.count)), card_(std::move(hand.die)), deck_(std::move(deck)) {}

  [[nodiscard]] Piecewise at_least(const Expr& t, const Region& region) const override {
    constexpr std::int64_t kMostSubtracted = 4;
    if (const std::optional<std::int64_t> fixed = t.whole(); fixed && *fixed <= kMostSubtracted) {
      Piecewise tail{{region, 1}};
      for (std::int64_t fewer = 0; fewer < *fixed; ++fewer) append(tail, exactly(fewer, region), -1);
      return with_hits(region,
                       [&](const Region& part, const Expr& /*hits*/) { return product(tail, {{part, 1}}); });
    }
    return with_hits(region, [&](const Region& part, const Expr& hits) {
      const Expr i = symbolic::fresh_symbol();
      Piecewise tail;
      add_piece(tail, part.where(-t), 1);
      if (const std::optional<Region> positive = part.where(t - 1))
        add_piece(tail, positive->where(hand_ - t), series(i, t, hand_, chance_of(i, hits)));
      return tail;
    });
  }

  [[nodiscard]] Piecewise exactly(const Expr& t, const Region& region) const override {
    return with_hits(region, [&](const Region& part, const Expr& hits) {
      Piecewise chance;
      if (const std::optional<Region> possible = part.where(t))
        add_piece(chance, possible->where(hand_ - t), chance_of(t, hits));
      return chance;
    });
  }

  [[nodiscard]] Piecewise moment(int power, const Region& region) const override {
    const Piecewise mean = moment_of(card_, 1, region);
    if (power == 1) return product(mean, {{region, hand_}});
    require(region, deck_ - 2);
    const Expr spread = hand_ * (deck_ - hand_) / (deck_ - 1);
    Piecewise all = product(moment_of(card_, 2, region), {{region, spread}});
    append(all, product(mean, mean), hand_ * hand_ - spread);
    return all;
  }

 private:
  /// Calls `next` with the number of cards in the deck that score 1. All the others must score 0.
  [[nodiscard]] Piecewise with_hits(const Region& region,
                                    const std::function<Piecewise(const Region&, const Expr&)>& next) const {
    // No whole number but 0 and 1 is its own square, and every other is less than that.
    Piecewise excess = moment_of(card_, 2, region);
    append(excess, moment_of(card_, 1, region), -1);
    if (!std::ranges::all_of(partitioned(excess, region),
                             [](const symbolic::Piece& it) { return agree(0, it.value, it.region); }))
      throw Intractable();
    return for_each_piece(moment_of(card_, 1, region), region, [&](const Region& part, const Expr& share) {
      if (!is_integral(share * deck_)) throw Intractable();
      return next(part, share * deck_);
    });
  }

  [[nodiscard]] Expr chance_of(const Expr& count, const Expr& hits) const {
    return binomial_of(hits, count) * held_binomial(deck_ - hits, hand_ - count) /
           held_binomial(deck_, hand_);
  }

  Expr hand_;
  Roller card_;
  Expr deck_;
};

}  // namespace

LawPtr dealt_law(Copies hand, Expr deck) {
  return std::make_shared<Dealt>(std::move(hand), std::move(deck));
}

}  // namespace odds::formula
