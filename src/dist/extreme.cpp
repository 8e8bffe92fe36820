// The greater of two rolls, and the part of a roll beyond a threshold.
//
// Both rolls pass k with the product of their chances, so the closed form of a maximum is a termwise
// product of tails. A single chance needs no closed form: clamping commutes with the maximum.
#include "algebra/series.h"
#include "base/precision.h"
#include "dist/recipe.h"
#include "dist/summary.h"

namespace odds {
namespace {

Rational one_minus_z() {
  return Rational({{1, -1}, 1});
}

/// For the part of a roll from `start` up: the chances of exceeding `start − 1`, `start`, and so on.
Rational exceeding(const Rational& part, Outcome start) {
  return ((Rational(part.at_one()).shifted(start - 1) - part) * inverse(one_minus_z())).reduced();
}

/// The part from `start` up of the lesser of two rolls, given theirs.
Rational lesser(const Rational& a, const Rational& b, Outcome start) {
  const Rational both = termwise_product(exceeding(a, start), exceeding(b, start));
  return Rational(a.at_one() * b.at_one()).shifted(start - 1) - both * one_minus_z();
}

Bounds bounds_of_maximum(const Bounds& a, const Bounds& b) {
  return {std::max(a.low, b.low), hull(a, b).high};
}

class Maximum : public Recipe {
 public:
  Maximum(const Dist& a, const Dist& b)
      : Recipe(bounds_of_maximum(a.bounds(), b.bounds()), {a, b}, kMonotone), a_(a), b_(b) {}

 private:
  [[nodiscard]] Table tabulate() const override {
    return bounds().finite() && is_whole() ? tabulate_by_windows() : maximum(a_.table(), b_.table());
  }

  [[nodiscard]] std::optional<Table> tabulate_finely() const override {
    return maximum(coarsened(a_.table()), coarsened(b_.table()));
  }

  [[nodiscard]] Rough approximate(int depth) const override {
    return maximum(a_.rough(depth), b_.rough(depth));
  }

  [[nodiscard]] Table clamp(Outcome low, Outcome high) const override {
    return maximum(a_.clamped(low, high), b_.clamped(low, high));
  }

  [[nodiscard]] Rational generate() const override {
    const Outcome pivot = bounds().low.value_or(bounds().high.value_or(0));
    const Rational a = a_.tails().from(pivot);
    const Rational b = b_.tails().from(pivot);
    Rational upper = a + b - lesser(a, b, pivot);
    if (bounds().low) return upper;
    const Outcome start = checked_add(1, -pivot);
    return upper +
           lesser(a_.tails().mirrored().from(start), b_.tails().mirrored().from(start), start).stretched(-1);
  }

  Dist a_;
  Dist b_;
};

class Beyond : public Recipe {
 public:
  Beyond(const Dist& x, Outcome start, Fraction chance)
      : Recipe(
            Bounds{std::max(start, x.bounds().low.value_or(start)), x.bounds().high} + Bounds{-start, -start},
            {x}),
        x_(x),
        start_(start),
        chance_(std::move(chance)) {}

 private:
  [[nodiscard]] Table given(const Table& table) const {
    Table part{{}, {}, table.total * chance_.top()};
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (table.outcomes[i] < start_) continue;
      part.append(checked_add(table.outcomes[i], -start_), table.weights[i] * chance_.bottom());
    }
    return reduced(std::move(part));
  }

  [[nodiscard]] Table tabulate() const override {
    return bounds().finite() ? tabulate_by_windows() : given(x_.table());
  }

  [[nodiscard]] Table clamp(Outcome low, Outcome high) const override {
    return odds::clamp(given(x_.clamped(checked_add(start_, -1), saturating_add(start_, high))), low, high);
  }

  [[nodiscard]] Rational generate() const override {
    return x_.tails().from(start_).shifted(-start_) * inverse(chance_);
  }

  Dist x_;
  Outcome start_;
  Fraction chance_;
};

}  // namespace

Dist maximum(const Dist& a, const Dist& b) {
  const auto never_below = [](const Dist& x, const Dist& y) {
    return x.is_whole() && y.is_whole() && x.bounds().low && y.bounds().high &&
           x.bounds().low >= y.bounds().high;
  };
  if (never_below(a, b)) return a;
  if (never_below(b, a)) return b;
  return Interned::get(Interned::Operation::maximum, {a, b}, {}, [&] { return make_dist<Maximum>(a, b); });
}

Dist minimum(const Dist& a, const Dist& b) {
  return -maximum(-a, -b);
}

std::optional<Branch> beyond(const Dist& x, Outcome start) {
  const Estimate chance = chance_between(x, start, kHighest);
  if (!chance.is_exact()) throw NoClosedForm(Precision::cut_reason());
  if (chance.low.is_zero()) return std::nullopt;
  return Branch{chance.low, make_dist<Beyond>(x, start, chance.low)};
}

Dist abs(const Dist& x) {
  if (x.is_whole() && x.bounds().low >= 0) return x;
  if (x.is_whole() && (-x).bounds().low >= 0) return -x;
  if (!x.bounds().finite()) {
    try {
      std::vector<Branch> halves;
      if (const auto up = beyond(x, 0)) halves.push_back(*up);
      if (const auto down = beyond(-x, 1)) halves.push_back({down->chance, affine(down->roll, 1, 1)});
      return mix(std::move(halves));
    } catch (const NoClosedForm& none) {
      Precision::note_cut(none.reason);
    }
  }
  const auto magnitude = [](Outcome outcome) { return std::abs(outcome); };
  if (!x.bounds().finite()) return Dist(map_outcomes(x.table(), magnitude));
  const Outcome low = x.bounds().low.value();
  const Outcome high = x.bounds().high.value();
  return mapped(x, low, high, magnitude, {0, std::max(-low, high)});
}

}  // namespace odds
