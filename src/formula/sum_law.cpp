// The total of n like rolls, whose chances are the coefficients of G(z)^n. Those close for a fixed target,
// for plain dice, for successes, and for successes that earn further rolls.
#include <algorithm>

#include "formula/laws.h"

namespace odds::formula {
namespace {

/// Up to this many successes, a tail is written out term by term.
constexpr std::int64_t kMostTerms = 12;

/// `C(n, j) · rest^(n − j) · factor`, which is 0 for fewer than j tries.
void add_choices(Piecewise& sum, const Expr& n, std::int64_t j, const Expr& rest, const Expr& factor,
                 const Region& region) {
  const bool is_safe = rest.constant() && !rest.is_zero();
  const std::optional<Region> enough = is_safe ? region : region.where(n - j);
  if (!enough) return;
  rest.is_zero() ? add_piece(sum, enough->where(j - n), factor)
                 : add_piece(sum, enough, binomial_of(n, j) * power_of(rest, n - j) * factor);
}

Expr binomial_chance(const Expr& n, const Expr& chance, const Expr& i) {
  const Expr p = abbreviated(chance);
  return binomial_of(n, i) * held_power(p, i) * held_power(1 - p, n - i);
}

bool is_throughout(const Piecewise& f, const Expr& value, const Region& region) {
  return std::ranges::all_of(partitioned(f, region), [&](const symbolic::Piece& piece) {
    return agree(value, piece.value, piece.region);
  });
}

class Sum : public Law {
 public:
  explicit Sum(Copies dice) : n_(std::move(dice.count)), die_(std::move(dice.die)) {}

  [[nodiscard]] Piecewise at_least(const Expr& t, const Region& region) const override {
    if (const auto ends = uniform_ends(die_, region)) return of_plain_dice(t, *ends, region);
    require_natural(region);
    Piecewise chance;
    add_piece(chance, region.where(-t), 1);
    const std::optional<Region> positive = region.where(t - 1);
    if (!positive) return chance;
    const std::int64_t fixed = t.whole().value_or(kHighest);
    append(chance, fixed <= kMostTerms
                       ? with_tail(fixed, *positive, {},
                                   [&](const auto& tail, const Region& part) {
                                     return complement(below(tail, part), part);
                                   })
                       : with_tail(2, *positive, {}, [&](const auto& tail, const Region& part) {
                           return of_successes(t, tail[0], tail[1], part);
                         }));
    return chance;
  }

  [[nodiscard]] Piecewise exactly(const Expr& t, const Region& region) const override {
    if (!is_throughout(chance_of_at_least(die_, 2, region), 0, region) || uniform_ends(die_, region))
      return Law::exactly(t, region);
    require_natural(region);
    return with_tail(1, region, {}, [&](const auto& tail, const Region& part) {
      return binomial_term(n_, tail[0], t, part);
    });
  }

  [[nodiscard]] Piecewise moment(int power, const Region& region) const override {
    Piecewise all = product(moment_of(die_, power, region), {{region, n_}});
    if (power == 1) return all;
    const Piecewise mean = moment_of(die_, 1, region);
    append(all, product(mean, mean), n_ * (n_ - 1));
    return all;
  }

 private:
  using Next = std::function<Piecewise(const std::vector<Expr>&, const Region&)>;

  void require_natural(const Region& region) const {
    if (!is_throughout(chance_of_at_least(die_, 0, region), 1, region)) throw Intractable();
  }

  /// Calls `next` with one die's chances of at least 1, 2 and so on, for each region that has its own.
  [[nodiscard]] Piecewise with_tail(std::int64_t count, const Region& region, const std::vector<Expr>& tail,
                                    const Next& next) const {
    if (std::ssize(tail) == count) return next(tail, region);
    return for_each_piece(chance_of_at_least(die_, std::ssize(tail) + 1, region), region,
                          [&](const Region& part, const Expr& chance) {
                            std::vector<Expr> longer = tail;
                            longer.push_back(chance);
                            return with_tail(count, part, longer, next);
                          });
  }

  /// The chance of a total under `tail.size()`, by how many dice are not 0.
  [[nodiscard]] Piecewise below(const std::vector<Expr>& tail, const Region& region) const {
    Piecewise chance;
    std::vector<Expr> totals(tail.size());
    totals[0] = 1;
    for (std::int64_t dice = 0; dice < std::ssize(tail); ++dice) {
      Expr any;
      std::vector<Expr> next(tail.size());
      for (std::size_t total = 0; total < tail.size(); ++total) {
        any += totals[total];
        for (std::size_t face = 1; total + face < tail.size(); ++face)
          next[total + face] += totals[total] * (tail[face - 1] - tail[face]);
      }
      add_choices(chance, n_, dice, 1 - tail[0], any, region);
      totals = std::move(next);
    }
    return chance;
  }

  /// Each success is followed by another with one chance. The total then reaches t if the first t − 1
  /// successes end fewer chains than there are.
  [[nodiscard]] Piecewise of_successes(const Expr& t, const Expr& one, const Expr& two,
                                       const Region& region) const {
    if (two.is_zero()) return binomial_tail(n_, one, t, region);
    const Expr again = two / one;
    const Expr k = symbolic::fresh_symbol();
    const Region counts = region.where(k - 1).value();
    if (!is_throughout(chance_of_at_least(die_, k, counts), one * geometric(again, k - 1), counts))
      throw Intractable();
    const Expr chains = symbolic::fresh_symbol();
    const Expr enough = series(chains, k + 1, n_, binomial_chance(n_, one, chains));
    return {{region, series(k, 0, t - 1, binomial_chance(t - 1, 1 - again, k) * enough)}};
  }

  /// By inclusion and exclusion, over the dice that would have to pass their top face.
  [[nodiscard]] Piecewise of_plain_dice(const Expr& t, const std::pair<Expr, Expr>& ends,
                                        const Region& region) const {
    const Expr sides = ends.second - ends.first + 1;
    const Expr excess = t - 1 - n_ * ends.first;
    const Expr k = symbolic::fresh_symbol();
    const Expr term = held_power(-1, k) * binomial_of(n_, k) * held_binomial(excess - k * sides + n_, n_);
    Piecewise chance{{region, 1}};
    add_piece(chance, region.where(excess),
              -series(k, 0, quotient_of(excess, sides), term) / power_of(sides, n_));
    return chance;
  }

  Expr n_;
  Roller die_;
};

}  // namespace

LawPtr sum_law(Copies dice) {
  return std::make_shared<Sum>(std::move(dice));
}

Piecewise binomial_term(const Expr& n, const Expr& chance, const Expr& successes, const Region& region) {
  Piecewise term;
  const std::optional<Region> possible = region.where(successes);
  if (!possible) return term;
  if (const std::optional<std::int64_t> fixed = successes.whole(); fixed && *fixed <= kMostTerms) {
    add_choices(term, n, *fixed, 1 - chance, geometric(chance, *fixed), *possible);
  } else if (chance.is_zero() || chance == 1) {
    if (const std::optional<Region> above = possible->where(successes - n * chance))
      add_piece(term, above->where(n * chance - successes), 1);
  } else {
    add_piece(term, possible->where(n - successes), binomial_chance(n, chance, successes));
  }
  return term;
}

Piecewise binomial_tail(const Expr& n, const Expr& chance, const Expr& successes, const Region& region) {
  Piecewise tail;
  if (chance.is_zero() || chance == 1) {
    add_piece(tail, region.where(n * chance - successes), 1);
  } else if (const std::optional<std::int64_t> fixed = successes.whole(); fixed && *fixed <= kMostTerms) {
    tail = {{region, 1}};
    for (std::int64_t fewer = 0; fewer < *fixed; ++fewer)
      append(tail, binomial_term(n, chance, fewer, region), -1);
  } else {
    const Expr i = symbolic::fresh_symbol();
    add_piece(tail, region.where(-successes), 1);
    if (const std::optional<Region> positive = region.where(successes - 1))
      add_piece(tail, positive->where(n - successes), series(i, successes, n, binomial_chance(n, chance, i)));
  }
  return tail;
}

}  // namespace odds::formula
