#include "formula/paths.h"

#include <algorithm>

namespace odds::formula {
namespace {

using symbolic::Piece;

Piecewise chance_across(const Law& law, const symbolic::Slab& slab) {
  if (slab.low && slab.low == slab.high) return law.exactly(*slab.low, slab.rest);
  Piecewise chance = slab.low ? law.at_least(*slab.low, slab.rest) : Piecewise{{slab.rest, 1}};
  if (slab.high) append(chance, law.at_least(*slab.high + 1, slab.rest), -1);
  return chance;
}

/// The mean over one latent variable: from its moments or its tails where those are enough, and otherwise as
/// a sum over its values.
Piecewise mean_over(const Latent& latent, const Piece& piece) {
  const Expr& v = latent.symbol;
  const Law& law = *latent.law;
  const Region rest = piece.region.keeping([&](const Expr& constraint) { return !constraint.mentions(v); });
  const std::optional<std::vector<Expr>> powers = coefficients_in(piece.value, v);
  Piecewise mean;
  if (powers && powers->size() <= 3 && law.support(v, rest).outside(piece.region).empty()) {
    add_piece(mean, rest, powers->front());
    for (int power = 1; power < std::ssize(*powers); ++power)
      append(mean, law.moment(power, rest), (*powers)[power]);
  } else if (powers && powers->size() == 1) {
    for (const symbolic::Slab& slab : slabs_of(piece.region, v))
      append(mean, chance_across(law, slab), piece.value);
  } else {
    mean = summed_over(product({piece}, partitioned(law.exactly(v, rest), rest)), v);
  }
  return mean;
}

Piecewise expectation(const Paths<Expr>& paths) {
  Piecewise all;
  for (const auto& [path, value] : paths) {
    Piecewise own;
    add_piece(own, path.region, path.weight * value);
    for (auto latent = path.latents.rbegin(); latent != path.latents.rend(); ++latent) {
      Piecewise fewer;
      for (const Piece& piece : collected(own)) append(fewer, mean_over(*latent, piece));
      own = std::move(fewer);
    }
    append(all, std::move(own));
  }
  return collected(all);
}

}  // namespace

Piecewise Law::exactly(const Expr& t, const Region& region) const {
  Piecewise chance = at_least(t, region);
  append(chance, at_least(t + 1, region), -1);
  return chance;
}

Piecewise Law::moment(int power, const Region& region) const {
  const Expr t = symbolic::fresh_symbol();
  const Region above = region.where(t - 1).value();
  const Region below = region.where(-t).value();
  Piecewise steps = partitioned(at_least(t, above), above);
  append(steps, partitioned(complement(at_least(t, below), below), below), -1);
  return summed_over(product(steps, {{region, power == 1 ? 1 : t * 2 - 1}}), t);
}

Paths<Expr> draw(Path path, std::shared_ptr<const Law> law) {
  const Expr v = symbolic::fresh_symbol();
  path.region = law->support(v, path.region);
  path.latents.push_back({v, std::move(law)});
  return {{std::move(path), v}};
}

Paths<bool> split_at_zero(const Path& path, const Expr& e) {
  for (const auto& factor : e.denominator()) require(path.region, Expr(factor.first) - 1);
  const Expr numerator(e.numerator());
  Paths<bool> both;
  if (std::optional<Region> part = path.region.where(numerator)) both.push_back({path.narrowed(*part), true});
  if (std::optional<Region> part = path.region.unless(numerator))
    both.push_back({path.narrowed(*part), false});
  return both;
}

void require(const Region& region, const Expr& e) {
  if (!region.implies(e)) throw Intractable();
}

bool is_integral(const Expr& e) {
  return e.denominator().empty() && symbolic::content_of(e.numerator()).is_whole() &&
         std::ranges::all_of(symbolic::indeterminates_of(e.numerator()),
                             [](const symbolic::Indeterminate& atom) { return atom->is_whole(); });
}

Piecewise moment_of(const Roller& roll, int power, const Region& region) {
  Paths<Expr> paths = roll({.region = region});
  for (Reached<Expr>& each : paths) each.value = geometric(each.value, power);
  return expectation(paths);
}

Piecewise chance_of_at_least(const Roller& roll, const Expr& t, const Region& region) {
  return expectation(then(roll({.region = region}), [&](const Path& path, const Expr& value) {
    if (!is_integral(value)) throw Intractable();
    const std::optional<Region> reaches = path.region.where(value - t);
    return reaches ? Paths<Expr>{{path.narrowed(*reaches), 1}} : Paths<Expr>();
  }));
}

Piecewise complement(const Piecewise& f, const Region& region) {
  Piecewise rest{{region, 1}};
  append(rest, f, -1);
  return rest;
}

}  // namespace odds::formula
