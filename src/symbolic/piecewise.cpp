#include "symbolic/piecewise.h"

#include <algorithm>

namespace odds::symbolic {
namespace {

/// Two expressions are compared value by value across a region that is up to this wide.
constexpr std::int64_t kThin = 12;
constexpr std::size_t kMostPieces = 200;

/// An atom that can be solved for where the constraint equals `level`, and its value.
std::optional<std::pair<Expr, Expr>> solved(const Expr& constraint, std::int64_t level) {
  for (const auto& [monomial, coefficient] : constraint.numerator()) {
    const Expr atom({{monomial, 1}});
    if (atom.as_atom() == nullptr || abs(coefficient) != 1) continue;
    const Expr value = atom - (constraint - level) / coefficient;
    if (!value.mentions(atom)) return std::pair(atom, value);
  }
  return std::nullopt;
}

/// With what the region settles worked out: parameters that it fixes, quotients, and powers of 0.
Expr restricted(Expr e, const Region& region) {
  for (const Expr& constraint : region.constraints()) {
    const auto fixed = region.implies(-constraint) ? solved(constraint, 0) : std::nullopt;
    if (fixed && fixed->second.constant()) e = substituted(e, fixed->first, fixed->second);
  }
  return rewritten(e, [&](const Atom& atom) -> std::optional<Expr> {
    if (atom.operands.size() != 2) return std::nullopt;
    const Expr& a = atom.operands[0];
    const Expr& b = atom.operands[1];
    if (atom.kind == Atom::Kind::power && a.is_zero() && region.implies(b - 1)) return 0;
    const bool divides = atom.kind == Atom::Kind::quotient || atom.kind == Atom::Kind::remainder;
    if (!divides || !region.implies(a) || !region.implies(b - 1 - a)) return std::nullopt;
    return atom.kind == Atom::Kind::quotient ? 0 : a;
  });
}

bool agree_by_slices(const Expr& a, const Expr& b, const Region& region) {
  if (a == b || restricted(a, region) == restricted(b, region)) return true;
  if ((a - b).constant()) return false;
  for (const std::int64_t width : {std::int64_t{0}, kThin}) {
    for (const Expr& constraint : region.constraints()) {
      if (!solved(constraint, 0) || !region.implies(width - constraint)) continue;
      for (std::int64_t level = 0; level <= width; ++level) {
        const auto [atom, value] = solved(constraint, level).value();
        const std::optional<Region> slice = region.at(atom, value);
        if (slice && !agree_by_slices(substituted(a, atom, value), substituted(b, atom, value), *slice))
          return false;
      }
      return true;
    }
  }
  return false;
}

/// Nothing unless the two make one convex region.
std::optional<Region> union_of(const Region& a, const Region& b, const Region& domain) {
  const auto shared = [](const Region& own, const Region& other) {
    return own.keeping([&](const Expr& constraint) { return other.implies(constraint); });
  };
  std::optional<Region> hull = domain.within(shared(a, b));
  if (hull) hull = hull->within(shared(b, a));
  const bool is_covered = hull && std::ranges::all_of(hull->outside(a), [&](const Region& part) {
                            return part.outside(b).empty();
                          });
  return is_covered ? hull : std::nullopt;
}

using MayServe = std::function<bool(const Expr&, const Region&)>;

/// Lets one piece take in its neighbours. False if it took in none.
bool extend(Piecewise& pieces, std::size_t& keeper, const Region& domain, const MayServe& may_serve) {
  const std::size_t before = pieces.size();
  for (std::size_t other = pieces.size(); other-- > 0;) {
    if (other == keeper) continue;
    const Expr& value = pieces[keeper].value;
    const Piece& next = pieces[other];
    if (value != next.value && value.constant() && next.value.constant()) continue;
    const std::optional<Region> both = union_of(pieces[keeper].region, next.region, domain);
    if (!both || !agree(value, next.value, next.region) || (may_serve && !may_serve(value, next.region)))
      continue;
    pieces[keeper].region = *both;
    pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(other));
    if (other < keeper) --keeper;
  }
  return pieces.size() < before;
}

Piecewise cells_of(const Piecewise& f, const Region& domain) {
  Piecewise cells{{.region = domain}};
  for (const Piece& piece : collected(f)) {
    Piecewise next;
    for (Piece& cell : cells) {
      std::optional<Region> inside = cell.region.within(piece.region);
      if (!inside) {
        next.push_back(std::move(cell));
        continue;
      }
      for (Region& part : cell.region.outside(piece.region)) next.push_back({std::move(part), cell.value});
      next.push_back({std::move(*inside), cell.value + piece.value});
    }
    cells = std::move(next);
    if (cells.size() > kMostPieces) throw Intractable();
  }
  return cells;
}

}  // namespace

void append(Piecewise& sum, Piecewise more, const Expr& factor) {
  for (Piece& piece : more) sum.push_back({std::move(piece.region), piece.value * factor});
}

void add_piece(Piecewise& sum, std::optional<Region> region, const Expr& value) {
  if (region && !value.is_zero()) sum.push_back({std::move(*region), value});
}

Piecewise product(const Piecewise& a, const Piecewise& b) {
  Piecewise all;
  for (const Piece& x : a) {
    for (const Piece& y : b) add_piece(all, x.region.within(y.region), x.value * y.value);
  }
  return collected(all);
}

Piecewise collected(const Piecewise& f) {
  std::map<Region, Expr> sums;
  for (const Piece& piece : f) sums[piece.region.beyond({})] += piece.value;
  Piecewise all;
  for (const auto& [region, value] : sums) add_piece(all, region, value);
  return all;
}

bool agree(const Expr& a, const Expr& b, const Region& region) {
  try {
    return agree_by_slices(a, b, region);
  } catch (const Intractable&) {
    return false;  // One of them divides by zero there.
  }
}

Piecewise partitioned(const Piecewise& f, const Region& domain, const MayServe& may_serve) {
  Piecewise pieces = cells_of(f, domain);
  // A general expression gets its turn before it is cut down to the few points of its own cell.
  for (const bool is_last_round : {false, true}) {
    for (bool joined = true; joined;) {
      joined = false;
      for (std::size_t keeper = 0; keeper < pieces.size(); ++keeper)
        joined = extend(pieces, keeper, domain, may_serve) || joined;
    }
    for (std::size_t i = 0; !is_last_round && i < pieces.size(); ++i)
      pieces[i].value = restricted(pieces[i].value, pieces[i].region);
  }
  return pieces;
}

Piecewise for_each_piece(const Piecewise& f, const Region& domain,
                         const std::function<Piecewise(const Region&, const Expr&)>& next) {
  Piecewise all;
  for (const Piece& piece : partitioned(f, domain)) append(all, next(piece.region, piece.value));
  return all;
}

}  // namespace odds::symbolic
