// The rolls that others are made from, and mixtures and rescalings of them.
#include "base/precision.h"
#include "dist/recipe.h"

namespace odds {
namespace {

class Uniform : public Recipe {
 public:
  Uniform(Outcome low, Outcome high)
      : Recipe({low, high}, {}, {Route::none, true, true}), low_(low), high_(high) {
    add_bits(std::log2(width(low, high)));
  }

 private:
  [[nodiscard]] Integer faces() const { return Integer(high_) - low_ + 1; }

  [[nodiscard]] Table tabulate() const override { return clamp(low_, high_); }

  [[nodiscard]] Table clamp(Outcome low, Outcome high) const override {
    reserve(width(low, high), 0);
    spend(20 * width(low, high));
    Table table = from_lattice(Poly(static_cast<std::size_t>(high - low) + 1, 1), low, 1, faces());
    table.weights.front() += Integer(low) - low_;
    table.weights.back() += Integer(high_) - high;
    return table;
  }

  [[nodiscard]] Fraction mean() const override { return {Integer(low_) + high_, 2}; }
  [[nodiscard]] Fraction variance() const override { return {faces() * faces() - 1, 12}; }

  Outcome low_;
  Outcome high_;
};

class Formula : public Recipe {
 public:
  Formula(Rational function, Bounds bounds) : Recipe(bounds), function_(std::move(function)) {}

 private:
  [[nodiscard]] Table tabulate() const override { return tabulate_by_windows(); }
  [[nodiscard]] Rational generate() const override { return function_; }

  Rational function_;
};

class Geometric : public Recipe {
 public:
  explicit Geometric(Fraction success)
      : Recipe({0, {}}, {}, {Route::none, true, false}), success_(std::move(success)) {}

 private:
  [[nodiscard]] Table tabulate() const override {
    const int bits = Precision::bits();
    reserve(0.7 * bits / (1 - success_).to_double(), bits);
    Table table{{}, {}, Integer(1) << bits};
    Integer weight = ((1 - success_) * table.total).floor();
    for (Outcome k = 0; !weight.is_zero(); ++k) {
      spend(100);
      table.append(k, weight);
      weight = floor_quotient(weight * success_.top(), success_.bottom());
    }
    return table;
  }

  [[nodiscard]] Rational generate() const override {
    return Rational({{success_.bottom() - success_.top()}, 1}, 0,
                    {{{success_.bottom(), -success_.top()}, 1}});
  }

  Fraction success_;
};

class Affine : public Recipe {
 public:
  Affine(const Dist& x, Outcome factor, Outcome offset)
      : Recipe(x.bounds() * Bounds{factor, factor} + Bounds{offset, offset}, {x},
               {Route::follows, true, true}),
        x_(x),
        factor_(factor),
        offset_(offset) {}

  /// The same map, applied after this one.
  [[nodiscard]] Dist then(Outcome factor, Outcome offset) const {
    return affine(x_, checked_multiply(factor_, factor),
                  checked_add(checked_multiply(offset_, factor), offset));
  }

  [[nodiscard]] std::pair<Dist, Outcome> apart() const { return {affine(x_, factor_, 0), offset_}; }

 private:
  template <class AnyTable>
  [[nodiscard]] AnyTable moved(const AnyTable& table) const {
    return map_outcomes(table, [&](Outcome x) { return checked_add(checked_multiply(x, factor_), offset_); });
  }

  [[nodiscard]] Table tabulate() const override { return moved(x_.table()); }
  [[nodiscard]] Rough approximate(int depth) const override { return moved(x_.rough(depth)); }

  [[nodiscard]] Table clamp(Outcome low, Outcome high) const override {
    const Outcome from = saturating_add(factor_ > 0 ? low : high, -offset_);
    const Outcome to = saturating_add(factor_ > 0 ? high : low, -offset_);
    return map_outcomes(x_.clamped(floor_divide(from, factor_), ceil_divide(to, factor_)), [&](Outcome x) {
      return std::clamp(Integer(x) * factor_ + offset_, Integer(low), Integer(high)).to_int64().value();
    });
  }

  [[nodiscard]] Rational generate() const override {
    return x_.closed_form().stretched(factor_).shifted(offset_);
  }
  [[nodiscard]] Fraction mean() const override { return x_.exact_mean() * factor_ + offset_; }
  [[nodiscard]] Fraction variance() const override { return x_.exact_variance() * factor_ * factor_; }

  Dist x_;
  Outcome factor_;
  Outcome offset_;
};

class Mapped : public Recipe {
 public:
  Mapped(const Dist& x, Outcome low, Outcome high, std::function<Outcome(Outcome)> function, Bounds bounds)
      : Recipe(bounds, {x}, {Route::follows, false, false}),
        x_(x),
        low_(low),
        high_(high),
        function_(std::move(function)) {}

 private:
  [[nodiscard]] Table tabulate() const override {
    return reduced(map_outcomes(x_.clamped(low_, high_), function_));
  }
  [[nodiscard]] Rough approximate(int depth) const override {
    return map_outcomes(x_.rough(depth), function_);
  }

  Dist x_;
  Outcome low_;
  Outcome high_;
  std::function<Outcome(Outcome)> function_;
};

class Mixture : public Recipe {
 public:
  Mixture(std::vector<Branch> branches, Bounds bounds)
      : Recipe(bounds, {}, kMonotone), branches_(std::move(branches)) {
    Fraction total;
    for (const Branch& branch : branches_) {
      depend_on(branch.roll);
      total += branch.chance;
    }
    add_bits(size_in_bits(branches_[0].chance.bottom()));
    missing_ = 1 - total;
    if (total != 1) mark_cut();
  }

 private:
  template <class TableOf>
  [[nodiscard]] Table mixed(const TableOf& table_of) const {
    Tally<Integer> tally;
    for (const Branch& branch : branches_) {
      tally.add(table_of(branch.roll), branch.chance.top(), branch.chance.bottom());
    }
    return reduced(tally.finish());
  }

  [[nodiscard]] Table tabulate() const override {
    return mixed([](const Dist& roll) -> const Table& { return roll.table(); });
  }

  [[nodiscard]] std::optional<Table> tabulate_finely() const override {
    return mixed([](const Dist& roll) { return coarsened(roll.table()); });
  }

  [[nodiscard]] Rough approximate(int depth) const override {
    const auto weight = [](const Fraction& chance) {
      return real_quotient(chance.top(), chance.bottom(), Rough::kUnitBits);
    };
    Rough all = merged(branches_.size(), [&](std::size_t i) {
      return scaled(branches_[i].roll.rough(depth), weight(branches_[i].chance), kQuotientRounding);
    });
    all.stray += weight(missing_);
    return all;
  }

  [[nodiscard]] Table clamp(Outcome low, Outcome high) const override {
    return mixed([&](const Dist& roll) { return roll.clamped(low, high); });
  }

  [[nodiscard]] Rational generate() const override {
    Rational sum;
    for (const Branch& branch : branches_) sum += branch.roll.closed_form() * branch.chance;
    return sum;
  }

  [[nodiscard]] Fraction mean() const override {
    Fraction sum;
    for (const Branch& branch : branches_) sum += branch.roll.exact_mean() * branch.chance;
    return sum;
  }

  [[nodiscard]] Fraction variance() const override {
    Fraction square;
    for (const auto& [chance, roll] : branches_) {
      square += (roll.exact_variance() + power(roll.exact_mean(), 2)) * chance;
    }
    return square - power(self().exact_mean(), 2);
  }

  std::vector<Branch> branches_;
  Fraction missing_;
};

}  // namespace

Dist uniform(Outcome low, Outcome high) {
  return low == high ? Dist(low) : make_dist<Uniform>(low, high);
}

Dist geometric(const Fraction& success) {
  return success.is_zero() ? Dist(0) : make_dist<Geometric>(success);
}

Dist from_closed_form(Rational function, Bounds bounds) {
  if (bounds.finite()) function = function.reduced();
  if (function.factors().empty()) return Dist(to_table(function));
  return make_dist<Formula>(std::move(function), bounds);
}

Dist mapped(const Dist& x, Outcome low, Outcome high, std::function<Outcome(Outcome)> function,
            Bounds bounds) {
  // Working it out now gives tight bounds. But only its later use can say whether the user is to see it.
  if (Precision::settings().arithmetic != Arithmetic::floating || x.certain()) {
    Table table = map_outcomes(x.clamped(low, high), function);
    if (!table.tolerance || !x.is_whole()) return Dist(reduced(std::move(table)));
  }
  return make_dist<Mapped>(x, low, high, std::move(function), bounds);
}

Dist affine(const Dist& x, Outcome factor, Outcome offset) {
  if (factor == 1 && offset == 0) return x;
  if (factor == 0) return x.is_whole() ? Dist(offset) : Dist(clamp(x.table(), offset, offset));
  if (const std::optional<Outcome> only = x.certain()) {
    return Dist(checked_add(checked_multiply(*only, factor), offset));
  }
  if (const auto* inner = dynamic_cast<const Affine*>(x.recipe())) return inner->then(factor, offset);
  return Interned::get(Interned::Operation::affine, {x}, {factor, offset},
                       [&] { return make_dist<Affine>(x, factor, offset); });
}

std::pair<Dist, Outcome> without_offset(const Dist& x) {
  const auto* moved = dynamic_cast<const Affine*>(x.recipe());
  return moved != nullptr ? moved->apart() : std::pair(x, Outcome{0});
}

Dist mix(std::vector<Branch> branches) {
  std::erase_if(branches, [](const Branch& branch) { return branch.chance.is_zero(); });
  if (branches.empty()) return Dist(Table{});
  if (branches.size() == 1 && branches[0].chance == 1) return branches[0].roll;
  Bounds bounds = branches[0].roll.bounds();
  for (const Branch& branch : branches) bounds = hull(bounds, branch.roll.bounds());
  return make_dist<Mixture>(std::move(branches), bounds);
}

}  // namespace odds
