// What only integer weights allow: subtraction, exact division and cuts with a known loss.
#pragma once

#include <optional>

#include "algebra/rational.h"
#include "algebra/split.h"
#include "base/precision.h"
#include "dist/estimate.h"
#include "dist/table.h"

namespace odds {

/// Whether nothing was cut.
bool is_whole(const Table& table);
/// The chance that was cut.
Fraction lost(const Table& table);
/// The chance of the outcomes in `low..high`.
Estimate chance_between(const Table& table, Outcome low, Outcome high);

/// With the least possible total.
Table reduced(Table table);
/// Rounds chances down to multiples of 2^-bits, which drops the negligible ones.
Table coarsened(Table table, int bits = Precision::bits());
/// A whole table as it is, and one that was cut already coarsened, so that its numbers stay small.
Table tidied(Table table);

Table negated(const Table& table);

/// The sum of two independent rolls. Outcomes from `ceiling` up are left out.
Table add(const Table& a, const Table& b, std::optional<Outcome> ceiling = {});
/// The sum of `n` separate rolls, coarsened on the way. It loses about n · 2^-bits for each outcome kept.
Table add_cut_copies(const Table& table, Outcome n, int bits);
/// The sum of two rolls, clamped to `low..high`. A narrow window costs one pass for each outcome in it.
Table add_clamped(const Table& a, const Table& b, Outcome low, Outcome high);
/// The sum of `n` separate rolls. With a ceiling, higher sums count as the ceiling.
Table add_copies(const Table& table, Outcome n, std::optional<Outcome> ceiling = {});
/// Gives the outcome `ceiling` whatever the table lacks of the weight `mass`.
Table topped_up(Table table, Outcome ceiling, const Integer& mass);

/// The generating function. Throws `NoClosedForm` if something was cut.
Rational to_rational(const Table& table);
/// `f` has no denominator.
Table to_table(const Rational& f);
/// The roll with these tails, clamped to `low..high`.
Table clamp(const Tails& tails, Outcome low, Outcome high);

}  // namespace odds
