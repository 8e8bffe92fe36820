// Single dice, explosions and order statistics.
#include "formula/laws.h"

#include "distribution/summary.h"
#include "distribution/tail_formula.h"
#include "symbolic/sequence.h"

namespace odds::formula {
namespace {

/// Of the outcomes between a known roll's tails.
constexpr double kWidestTable = 1000;

class Uniform : public Law {
 public:
  Uniform(Expr low, Expr high) : ends(std::move(low), std::move(high)) {}

  [[nodiscard]] Piecewise at_least(const Expr& t, const Region& region) const override {
    Piecewise chance;
    add_piece(chance, region.unless(t - ends.first), 1);
    if (const std::optional<Region> above = region.where(t - ends.first))
      add_piece(chance, above->where(ends.second - t), (ends.second - t + 1) / size());
    return chance;
  }

  [[nodiscard]] Piecewise exactly(const Expr& t, const Region& region) const override {
    Piecewise chance;
    if (const std::optional<Region> above = region.where(t - ends.first))
      add_piece(chance, above->where(ends.second - t), inverse(size()));
    return chance;
  }

  [[nodiscard]] Piecewise moment(int power, const Region& region) const override {
    const Expr mean = (ends.first + ends.second) / 2;
    return {{region, power == 1 ? mean : mean * mean + (size() * size() - 1) / 12}};
  }

  [[nodiscard]] Region support(const Expr& v, const Region& region) const override {
    return region.where(v - ends.first)->where(ends.second - v).value();
  }

  std::pair<Expr, Expr> ends;

 private:
  [[nodiscard]] Expr size() const { return ends.second - ends.first + 1; }
};

class Known : public Law {
 public:
  explicit Known(Dist roll) : roll_(std::move(roll)) {}

  [[nodiscard]] Piecewise at_least(const Expr& t, const Region& region) const override {
    return chance_at(t, true, region);
  }

  [[nodiscard]] Piecewise exactly(const Expr& t, const Region& region) const override {
    return chance_at(t, false, region);
  }

  [[nodiscard]] Piecewise moment(int power, const Region& region) const override {
    const Fraction& mean = roll_.exact_mean();
    return {{region, power == 1 ? mean : mean * mean + roll_.exact_variance()}};
  }

  [[nodiscard]] Region support(const Expr& v, const Region& region) const override {
    const auto& [low, high] = roll_.bounds();
    const Region above = low ? region.where(v - *low).value() : region;
    return high ? above.where(*high - v).value() : above;
  }

 private:
  // With `is_tail` each of these is about at least an outcome, and otherwise about exactly that.

  [[nodiscard]] std::vector<Fraction> chances(Outcome first, Outcome last, bool is_tail) const {
    if (width(first, last) > kWidestTable) throw Intractable();
    const Pmf table = roll_.clamped(checked_add(first, -1), checked_add(last, 1));
    if (!is_complete(table)) throw Intractable();
    std::vector<Fraction> all;
    for (Outcome k = first; k <= last; ++k)
      all.push_back(chance_between(table, k, is_tail ? kHighest : k).low);
    return all;
  }

  /// For `direction` times the roll and the outcome `t`, from the returned start on.
  [[nodiscard]] std::pair<Outcome, Piecewise> far_end(Outcome direction, Outcome pivot, const Expr& t,
                                                      bool is_tail) const {
    const TailFormula tail = tail_formula(affine(roll_, direction, 0), pivot);
    if (!tail.by_residue) throw Intractable();
    const Expr q = symbolic::fresh_symbol();
    std::vector<Expr> classes;
    for (const ResidueFormula::Sum& sum : is_tail ? tail.by_residue->at_least : tail.by_residue->exactly) {
      symbolic::Pattern<Fraction> pattern;
      for (const auto& [ratio, coefficients] : sum) pattern.terms.push_back({ratio, coefficients});
      classes.push_back(pattern.at(q));
    }
    return {tail.start, by_residue(classes, q, t, tail.start, Region().where(t - tail.start).value())};
  }

  [[nodiscard]] Piecewise everywhere(bool is_tail) const {
    const auto& [low, high] = roll_.bounds();
    const Outcome pivot = low ? *low : high ? *high + 1 : whole_part(roll_.exact_mean());
    // To be at least k is not to be at most k − 1.
    const Outcome step = is_tail ? 1 : 0;
    auto [end, all] = high ? std::pair(*high + 1, Piecewise()) : far_end(1, pivot, k_, is_tail);
    auto [before, below] =
        low ? std::pair(1 - *low, Piecewise()) : far_end(-1, 1 - pivot, step - k_, is_tail);
    const Outcome first = std::min(step + 1 - before, end);
    const Region left = Region().where(first - 1 - k_).value();
    below = product(below, {{left, 1}});
    append(all, is_tail ? complement(below, left) : below);
    if (first < end) append(all, symbolic::in_runs(chances(first, end - 1, is_tail), first, k_));
    return all;
  }

  [[nodiscard]] Piecewise chance_at(const Expr& t, bool is_tail, const Region& region) const {
    if (const std::optional<Outcome> fixed = t.whole())
      return {{region, chances(*fixed, *fixed, is_tail)[0]}};
    if (!known_.contains(is_tail)) known_.emplace(is_tail, everywhere(is_tail));
    Piecewise chance;
    for (const auto& [where, value] : known_.at(is_tail)) {
      const std::optional<Region> moved = where.at(k_, t);
      add_piece(chance, moved ? region.within(*moved) : moved, substituted(value, k_, t));
    }
    return chance;
  }

  Dist roll_;
  Expr k_ = symbolic::fresh_symbol();
  mutable std::map<bool, Piecewise> known_;
};

class Chain : public Law {
 public:
  Chain(Roller again, Roller last) : again_(std::move(again)), last_(std::move(last)) {}

  [[nodiscard]] Piecewise at_least(const Expr& t, const Region& region) const override {
    Piecewise chance;
    add_piece(chance, region.where(-t), 1);
    if (!chance_of_at_least(negated(last_), 1, region).empty()) throw Intractable();
    const std::optional<Region> positive = region.where(t - 1);
    if (!positive) return chance;
    append(chance,
           for_each_piece(moment_of(again_, 0, *positive), *positive, [&](const Region& part, const Expr& e) {
             if (e.is_zero()) return chance_of_at_least(last_, t, part);
             return for_each_piece(
                 moment_of(again_, 1, part), part,
                 [&](const Region& cell, const Expr& total) { return by_steps(t, e, total / e, cell); });
           }));
    return chance;
  }

  [[nodiscard]] Piecewise moment(int power, const Region& region) const override {
    Piecewise own = moment_of(again_, power, region);
    append(own, moment_of(last_, power, region));
    if (power == 2) append(own, product(moment_of(again_, 1, region), moment(1, region)), 2);
    const Piecewise rolls =
        for_each_piece(moment_of(last_, 0, region), region, [](const Region& part, const Expr& ends) {
          require_positive(ends, part);
          return Piecewise{{part, inverse(ends)}};
        });
    return product(own, rolls);
  }

 private:
  static Roller negated(const Roller& roll) {
    return [&roll](const Path& path) {
      Paths<Expr> all = roll(path);
      for (Reached<Expr>& each : all) each.value = -each.value;
      return all;
    };
  }

  /// A chain that cannot end has no total.
  static void require_positive(const Expr& chance, const Region& region) {
    // It is a chance, so it is positive wherever no factor of it is 0.
    if (chance.is_zero()) throw Intractable();
    for (const auto& factor : symbolic::factored(chance.numerator()).factors) {
      if (!region.implies(Expr(factor.first) - 1)) require(region, -Expr(factor.first) - 1);
    }
  }

  /// Where each roll that goes on adds the same step, and the last adds no more than that.
  [[nodiscard]] Piecewise by_steps(const Expr& t, const Expr& goes_on, const Expr& step,
                                   const Region& region) const {
    require(region, step - 1);
    require_positive(1 - goes_on, region);
    Piecewise spread = moment_of(again_, 2, region);
    add_piece(spread, region, -goes_on * step * step);
    append(spread, chance_of_at_least(last_, step + 1, region));
    for (const symbolic::Piece& piece : partitioned(spread, region)) {
      if (!piece.value.is_zero() || !is_integral(step)) throw Intractable();
    }
    Piecewise rest = chance_of_at_least(last_, remainder_of(t - 1, step) + 1, region);
    add_piece(rest, region, goes_on);
    return product(partitioned(rest, region), {{region, geometric(goes_on, quotient_of(t - 1, step))}});
  }

  Roller again_;
  Roller last_;
};

class Extreme : public Law {
 public:
  Extreme(std::vector<Copies> dice, bool highest) : dice_(std::move(dice)), highest_(highest) {}

  [[nodiscard]] Piecewise at_least(const Expr& t, const Region& region) const override {
    Piecewise all{{region, 1}};
    for (const Copies& like : dice_) {
      all = product(all,
                    for_each_piece(chance_of_at_least(like.die, t, region), region,
                                   [&](const Region& part, const Expr& chance) {
                                     const Expr one = highest_ ? 1 - chance : chance;
                                     return Piecewise{{part, one.is_zero() ? 0 : power_of(one, like.count)}};
                                   }));
    }
    return highest_ ? complement(all, region) : all;
  }

 private:
  std::vector<Copies> dice_;
  bool highest_;
};

/// Its mean is the sum, over each level from 1 up, of how many kept dice reach that level.
class Kept : public Law {
 public:
  Kept(Copies dice, Expr kept, bool highest)
      : dice_(std::move(dice)), kept_(std::move(kept)), highest_(highest) {}

  [[nodiscard]] Piecewise at_least(const Expr& /*t*/, const Region& /*region*/) const override {
    throw Intractable();
  }

  [[nodiscard]] Piecewise moment(int power, const Region& region) const override {
    if (power != 1) throw Intractable();
    const Expr dropped = dice_.count - kept_;
    if (dropped.whole() && dropped.whole() < kept_.whole().value_or(kHighest)) {
      Piecewise mean = product(moment_of(dice_.die, 1, region), {{region, dice_.count}});
      append(mean, Kept(dice_, dropped, !highest_).moment(1, region), -1);
      return mean;
    }
    for (const symbolic::Piece& piece : partitioned(chance_of_at_least(dice_.die, 0, region), region)) {
      if (piece.value != 1) throw Intractable();
    }
    const Expr t = symbolic::fresh_symbol();
    const Region levels = region.where(t - 1).value();
    const Piecewise reached =
        for_each_piece(chance_of_at_least(dice_.die, t, levels), levels,
                       [&](const Region& part, const Expr& p) { return reaching(p, part); });
    return summed_over(partitioned(reached, levels), t);
  }

 private:
  [[nodiscard]] Piecewise reaching(const Expr& chance, const Region& region) const {
    constexpr std::int64_t kMostPlaces = 12;
    if (chance.is_zero()) return {};
    const auto at_place = [&](const Expr& place, const Region& part) {
      return highest_ ? binomial_tail(dice_.count, chance, place, part)
                      : complement(binomial_tail(dice_.count, 1 - chance, place, part), part);
    };
    if (kept_.whole().value_or(kHighest) > kMostPlaces) {
      if (chance == 1) return {{region, kept_}};
      // With only j dice on the kept side of the level, k − j of the kept dice lie on the other.
      const Expr j = symbolic::fresh_symbol();
      const Expr side = highest_ ? chance : 1 - chance;
      const Expr others = series(j, 0, kept_ - 1,
                                 (kept_ - j) * binomial_of(dice_.count, j) * held_power(side, j) *
                                     held_power(1 - side, dice_.count - j));
      return {{region, highest_ ? kept_ - others : others}};
    }
    Piecewise all;
    for (std::int64_t place = 1; place <= kept_.whole(); ++place) append(all, at_place(place, region));
    return all;
  }

  Copies dice_;
  Expr kept_;
  bool highest_;
};

}  // namespace

LawPtr uniform_law(Expr low, Expr high) {
  return std::make_shared<Uniform>(std::move(low), std::move(high));
}

LawPtr known_law(Dist roll) {
  return std::make_shared<Known>(std::move(roll));
}

LawPtr chain_law(Roller again, Roller last) {
  return std::make_shared<Chain>(std::move(again), std::move(last));
}

LawPtr extreme_law(std::vector<Copies> dice, bool highest) {
  return std::make_shared<Extreme>(std::move(dice), highest);
}

LawPtr kept_law(Copies dice, Expr kept, bool highest) {
  return std::make_shared<Kept>(std::move(dice), std::move(kept), highest);
}

std::optional<std::pair<Expr, Expr>> uniform_ends(const Roller& roll, const Region& region) {
  const Paths<Expr> paths = roll({.region = region});
  if (paths.size() != 1 || paths[0].path.latents.size() != 1) return std::nullopt;
  const Latent& face = paths[0].path.latents[0];
  const auto* uniform = dynamic_cast<const Uniform*>(face.law.get());
  return uniform != nullptr && paths[0].value == face.symbol ? std::optional(uniform->ends) : std::nullopt;
}

}  // namespace odds::formula
