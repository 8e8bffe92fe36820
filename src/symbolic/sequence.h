// A function of one whole number, in pieces, from its values.
#pragma once

#include "symbolic/pattern.h"
#include "symbolic/piecewise.h"

namespace odds::symbolic {

/// The function whose value at `k = start + i + period · q` is `classes[i]`, an expression in `q`. Where the
/// classes allow, it is one piece with a quotient and a remainder in it.
Piecewise by_residue(const std::vector<Expr>& classes, const Expr& q, const Expr& k, std::int64_t start,
                     const Region& region);

/// The values at `first` and on, in as few runs as can be found. It is 0 elsewhere. Throws `Intractable` if
/// there are too many to read.
Piecewise in_runs(std::span<const Fraction> values, std::int64_t first, const Expr& k);

/// The same, but the last run has no end, and several values that were not used to find it bear it out. It is
/// tried by residue class for each of the periods. Nothing if there is no such run.
std::optional<Piecewise> with_tail(std::span<const Fraction> values, std::int64_t first, const Expr& k,
                                   const std::set<std::int64_t>& periods);

}  // namespace odds::symbolic
