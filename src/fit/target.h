// The odds that are wanted.
#pragma once

#include "check/notation/heading.h"
#include "check/notation/label.h"
#include "query/distribution.h"

namespace odds::fit {

using check::Range;

struct Bin {
  Range range;        ///< For outcomes.
  std::string label;  ///< Or else a name, whose range is to be found.
  Fraction chance;
};

struct Target {
  std::string name;
  std::vector<Bin> bins;  ///< From the lowest roll up. No ranges overlap.
  Fraction elsewhere;     ///< The chance of the outcomes that no bin holds.
  Fraction error;         ///< Bounds that of the chances together.
  /// If it is a roll. Its first and last bin are then only the ends of what was listed.
  std::optional<query::Distribution> roll;
  std::vector<std::string> readings;

  [[nodiscard]] bool has_labels() const { return !bins[0].label.empty(); }
};

Target target_of_roll(std::string name, const query::Distribution& roll);

/// For a table that `check` could read, or rows of names and chances. `headings` are as for that.
Target target_of_table(std::string_view source, const std::vector<std::string>& headings);

/// For a line like `fail 25%, partial 45%, success 30%` or `2-6: 40%, 7+: 60%`. Nothing if it is not one.
std::optional<Target> target_of_wishes(std::string_view line);

/// One row of a table, as a chance from 0 to 1.
struct Stated {
  Bin bin;
  Fraction rounding;  ///< How far the figure may be from what was meant.
};

/// Nothing unless the rows make sense in that way. With `is_whole`, they must account for every roll.
std::optional<Target> target_of_rows(std::vector<Stated> rows, check::Sense sense, bool is_whole);

/// The same for rows of names, whose chances must add up to 1. A lone name gets another for the rest.
Target target_of_names(const std::vector<Stated>& rows);

/// A printed figure over a total, which is for one that has no unit. Nothing if it is no chance.
std::optional<Stated> stated_in(std::string_view cell, const Fraction& total, bool groups_thousands = false);

}  // namespace odds::fit
