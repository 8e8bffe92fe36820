// Functions that are given by different expressions in different regions.
#pragma once

#include "symbolic/region.h"

namespace odds::symbolic {

struct Piece {
  Region region;
  Expr value;
};

/// At each point, the sum of the pieces that hold it. So pieces may overlap, and adding is appending.
using Piecewise = std::vector<Piece>;

void append(Piecewise& sum, Piecewise more, const Expr& factor = 1);
/// Adds a piece, unless there is no region.
void add_piece(Piecewise& sum, std::optional<Region> region, const Expr& value);
Piecewise product(const Piecewise& a, const Piecewise& b);
/// With one piece for each region, and none that is 0.
Piecewise collected(const Piecewise& f);

/// The same function in pieces that share out the domain, with neighbours joined where one expression serves
/// for both. `may_serve` has the last word on whether an expression is to be used in a region.
Piecewise partitioned(const Piecewise& f, const Region& domain,
                      const std::function<bool(const Expr&, const Region&)>& may_serve = nullptr);

/// Joins what `next` makes of each piece of the partition.
Piecewise for_each_piece(const Piecewise& f, const Region& domain,
                         const std::function<Piecewise(const Region&, const Expr&)>& next);

/// Whether they are sure to be equal throughout the region.
bool agree(const Expr& a, const Expr& b, const Region& region);

/// A region as bounds on one symbol. An end that is missing is infinite.
struct Slab {
  Region rest;  ///< Of the other symbols. The bounds are in order throughout it.
  std::optional<Expr> low;
  std::optional<Expr> high;
};

/// Splits the region by which of its bounds on the symbol are the tightest.
std::vector<Slab> slabs_of(const Region& region, const Expr& symbol);

/// The sum over every whole value of the symbol, which must converge.
Piecewise summed_over(const Piecewise& f, const Expr& symbol);

}  // namespace odds::symbolic
