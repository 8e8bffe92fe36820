// Sums over one symbol, as in counting the points of a polyhedron: the region is split by which bounds are
// tightest, and a polynomial times a power is summed by its antidifference. Any other term is left as a
// series.
#include <algorithm>

#include "symbolic/piecewise.h"

namespace odds::symbolic {
namespace {

/// Each part of the slabs in which one of the bounds is the tightest. `sign` is 1 for lower bounds.
std::vector<Slab> by_tightest(const std::vector<Slab>& slabs, const std::vector<Expr>& bounds, int sign) {
  if (bounds.empty()) return slabs;
  std::vector<Slab> parts;
  for (const Slab& slab : slabs) {
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      std::optional<Region> rest = sign < 0 && slab.low ? slab.rest.where(bounds[i] - *slab.low) : slab.rest;
      for (std::size_t j = 0; j < bounds.size() && rest; ++j)
        rest = rest->where((bounds[i] - bounds[j]) * sign - (j < i ? 1 : 0));
      if (!rest) continue;
      parts.push_back({.rest = *rest, .low = slab.low});
      (sign > 0 ? parts.back().low : parts.back().high) = bounds[i];
    }
  }
  return parts;
}

/// Q with `ratio · Q(v + 1) − Q(v) = p(v)`, from the coefficients of p.
Expr antidifference(std::vector<Expr> p, const Expr& ratio, const Expr& v) {
  Expr q;
  const std::int64_t extra = ratio == 1 ? 1 : 0;
  for (auto degree = std::ssize(p); degree-- > 0;) {
    const std::int64_t power = degree + extra;
    const Expr coefficient = p[degree] / (extra == 1 ? Expr(power) : ratio - 1);
    q += coefficient * geometric(v, power);
    for (std::int64_t lower = 0; lower < degree; ++lower)
      p[lower] += -coefficient * ratio * Fraction(binomial(power, lower));
  }
  return q;
}

struct Terms {
  std::map<Expr, Expr> by_ratio;  ///< The polynomial in the symbol that each ratio's power is multiplied by.
  Expr others;
};

Terms terms_of(const Expr& e, const Expr& v) {
  Terms terms;
  for (const auto& [monomial, coefficient] : e.numerator()) {
    Monomial rest = monomial;
    Expr ratio = 1;
    std::erase_if(rest, [&](const auto& factor) {
      const bool is_power = factor.first->kind == Atom::Kind::geometric && factor.first->operands[1] == v;
      if (is_power) ratio = factor.first->operands[0];
      return is_power;
    });
    const Expr factor({{rest, coefficient}}, e.denominator());
    if (!ratio.mentions(v) && coefficients_in(factor, v)) {
      terms.by_ratio[ratio] += factor;
    } else {
      terms.others += Expr({{monomial, coefficient}}, e.denominator());
    }
  }
  return terms;
}

Expr sum_across(const Expr& e, const Expr& v, const Slab& slab) {
  const Terms terms = terms_of(e, v);
  const bool is_finite = slab.low && slab.high;
  if (!is_finite && (!terms.others.is_zero() || terms.by_ratio.contains(1))) throw Intractable();
  Expr sum = is_finite ? series(v, *slab.low, *slab.high, terms.others) : 0;
  for (const auto& [ratio, factor] : terms.by_ratio) {
    const Expr before = antidifference(coefficients_in(factor, v).value(), ratio, v) * geometric(ratio, v);
    if (slab.high) sum += substituted(before, v, *slab.high + 1);
    if (slab.low) sum += -substituted(before, v, *slab.low);
  }
  return sum;
}

}  // namespace

std::vector<Slab> slabs_of(const Region& region, const Expr& symbol) {
  std::vector<Expr> lows;
  std::vector<Expr> highs;
  for (const Expr& constraint : region.constraints()) {
    if (!constraint.mentions(symbol)) continue;
    const std::optional<std::vector<Expr>> linear = coefficients_in(constraint, symbol);
    const std::optional<std::int64_t> slope =
        linear && linear->size() == 2 ? (*linear)[1].whole() : std::nullopt;
    if (!slope) throw Intractable();
    *slope > 0 ? lows.push_back(quotient_of(*slope - 1 - (*linear)[0], *slope))
               : highs.push_back(quotient_of((*linear)[0], -*slope));
  }
  const Region rest = region.keeping([&](const Expr& constraint) { return !constraint.mentions(symbol); });
  return by_tightest(by_tightest({{.rest = rest}}, lows, 1), highs, -1);
}

Piecewise summed_over(const Piecewise& f, const Expr& symbol) {
  Piecewise sum;
  for (const Piece& piece : collected(f)) {
    for (const Slab& slab : slabs_of(piece.region, symbol))
      add_piece(sum, slab.rest, sum_across(piece.value, symbol, slab));
  }
  return sum;
}

}  // namespace odds::symbolic
