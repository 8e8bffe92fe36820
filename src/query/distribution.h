// Rolls that have been tabulated as far as a request needs, and can be asked for more.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "distribution/odds.h"
#include "distribution/summary.h"
#include "query/request.h"
#include "report/model/result.h"

namespace odds::query {

using report::Cell;
using report::Summary;

/// A roll of numbers and labels. It keeps the precision at which it was made.
class Distribution {
 public:
  /// The roll with no outcomes.
  Distribution() = default;
  /// Finds the summary, and the outcomes that deserve a row.
  Distribution(const Outcomes& outcomes, const Request& request);

  /// The same roll in the codes of a scale that `common_scale` made for it.
  [[nodiscard]] Distribution on(const OutcomeScale& common) const;
  friend OutcomeScale common_scale(const std::vector<const Distribution*>& rolls);

  /// The chances of the numbers in `first..last`. Those below count as `first − 1`, and those above as
  /// `last + 1`. The weights leave out the labels.
  [[nodiscard]] Pmf numbers(Outcome first, Outcome last) const;
  /// For rolls without labels: this one minus the other, clamped to −1..1. Empty if that would take long.
  [[nodiscard]] std::optional<Pmf> lead_over(const Distribution& other) const;
  // These two are for a roll without labels.
  /// Nothing if its error leaves that open.
  [[nodiscard]] std::optional<Outcome> quantile_at(const Fraction& level) const;
  [[nodiscard]] Interval chance_of_at_least(const Fraction& number) const;
  /// For a roll without labels.
  [[nodiscard]] const Dist& dist() const { return dist_; }
  /// The missing mass of a table from `numbers`: the chance that is neither in it nor a label's.
  [[nodiscard]] Fraction missing_from(const Pmf& numbers) const;

  OutcomeScale scale;  ///< Every `Outcome` here is a code on it.
  /// The first and last number that deserve a row. Empty if the roll has no numbers.
  std::optional<std::pair<Outcome, Outcome>> rows;
  std::vector<std::pair<std::string, Fraction>> labels;
  std::optional<Summary> summary;  ///< Only for a roll without labels.
  Fraction missing_mass;
  bool finite = true;

 private:
  void summarise(const Request& request, const std::function<GrowthBound()>& growth);

  Precision::Settings precision_;
  Dist dist_;       ///< Given that the outcome is a number.
  Fraction share_;  ///< The chance that it is.
  Window window_;
  bool is_empty_ = true;
};

OutcomeScale common_scale(const std::vector<const Distribution*>& rolls);

/// A roll whose outcomes are records: the joint table, and each field's marginal distribution.
struct Records {
  Records(const Odds& odds, const Request& request);

  std::vector<std::string> names;
  std::vector<Distribution> fields;
  std::vector<std::pair<std::vector<Cell>, Fraction>> rows;  ///< Sorted by their cells.
  Fraction missing_mass;
};

/// The outcomes of one field, over all the cases. A roll that is not a record has only field 0.
Outcomes marginal(const Odds& odds, std::size_t field);

}  // namespace odds::query
