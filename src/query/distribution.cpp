#include "query/distribution.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/precision.h"
#include "distribution/summary.h"

namespace odds::query {
namespace {

/// A shortened table that is longer than this loses the ends that round to zero.
constexpr std::size_t kComfortableRows = 120;

/// How many entries from one end weigh less than `limit` between them. One entry is always left.
template <class Weights>
std::size_t negligible_run(const Weights& begin, const Weights& end, const Integer& limit) {
  Integer sum;
  Weights at = begin;
  while (at + 1 != end && (sum += *at) < limit) ++at;
  return static_cast<std::size_t>(at - begin);
}

/// A moment of a truncated roll is left out unless it is bounded closely.
std::optional<Interval> if_settled(const std::optional<Interval>& moment) {
  return moment && (moment->is_exact() || moment->high - moment->low < Fraction(1, 100)) ? moment
                                                                                         : std::nullopt;
}

/// The cells that one case can give a field, on the rows that the field's own table has.
std::map<Cell, Fraction> cells_of(const Outcomes& outcomes, const Distribution& field) {
  std::map<Cell, Fraction> cells;
  for (const auto& [label, chance] : outcomes.labels) {
    const auto place = std::ranges::find(field.labels, label, &std::pair<std::string, Fraction>::first);
    cells[{.kind = Cell::Kind::label, .outcome = place - field.labels.begin()}] += chance;
  }
  const auto [first, last] = field.rows.value_or(std::pair<Outcome, Outcome>(0, 0));
  for (const Branch& branch : outcomes.numbers) {
    const Pmf table = branch.roll.clamped(saturating_add(first, -1), saturating_add(last, 1));
    for (std::size_t i = 0; i < table.size(); ++i) {
      const Outcome outcome = table.outcomes[i];
      const Cell::Kind inside = outcome > last ? Cell::Kind::at_least : Cell::Kind::number;
      cells[{.kind = outcome < first ? Cell::Kind::at_most : inside, .outcome = outcome}] +=
          branch.chance * Fraction(table.weights[i], table.total);
    }
  }
  return cells;
}

/// A key by which "6, 5" comes after "6, 5, 1", and before "6, 4".
std::vector<Outcome> negated_numbers_in(std::string_view listing) {
  std::vector<Outcome> numbers;
  for (std::size_t at = 0; at < listing.size(); at = std::min(listing.find(' ', at), listing.size()) + 1) {
    Outcome number = kLowest;
    std::from_chars(listing.data() + at, listing.data() + listing.size(), number);
    numbers.push_back(-std::max(number, kLowest));
  }
  numbers.push_back(kHighest);
  return numbers;
}

}  // namespace

Outcomes marginal(const Odds& odds, std::size_t field) {
  Outcomes all{.growth = odds.growth};
  std::map<std::string, std::size_t> places;
  for (const Odds::Case& each : odds.cases) {
    all.scale = each.fields[field].scale;
    for (const Branch& branch : each.fields[field].numbers)
      all.numbers.push_back({.chance = each.chance * branch.chance, .roll = branch.roll});
    for (const auto& [label, chance] : each.fields[field].labels) {
      const auto [place, added] = places.try_emplace(label, all.labels.size());
      if (added) all.labels.emplace_back(label, 0);
      all.labels[place->second].second += each.chance * chance;
    }
  }
  std::map<std::string, std::pair<std::size_t, std::vector<Outcome>>> keys;
  for (const auto& label : all.labels) {
    const std::size_t place = odds.label_places.at(label.first);
    keys[label.first] = {
        place, place == kPlaceOfListings ? negated_numbers_in(label.first) : std::vector<Outcome>()};
  }
  std::ranges::stable_sort(all.labels, {},
                           [&](const auto& label) -> const auto& { return keys.at(label.first); });
  return all;
}

Distribution::Distribution(const Outcomes& outcomes, const Request& request)
    : scale(outcomes.scale), labels(outcomes.labels), precision_(Precision::settings()), is_empty_(false) {
  // A summary was not asked for, so it does not pursue a closed form at any cost, even under --exact.
  precision_.insist_on_exact = false;
  std::vector<Branch> branches = outcomes.numbers;
  for (const Branch& branch : branches) share_ += branch.chance;
  if (labels.empty()) share_ = 1;
  for (Branch& branch : branches) branch.chance = branch.chance / share_;
  dist_ = as_asked(mix(std::move(branches)));
  finite = share_.is_zero() || (dist_.bounds().finite() && dist_.is_complete());
  if (request.range) {
    const std::pair range(scale.at_least(request.range->first), scale.at_most(request.range->second));
    window_.at_most = saturating_add(range.first, -1);
    window_.at_least = saturating_add(range.second, 1);
    window_.table = dist_.clamped(*window_.at_most, *window_.at_least);
    if (!share_.is_zero()) rows = range;
  } else {
    window_ = covering(dist_, request.negligible() / 2);
  }
  const Integer mass = window_.table.mass();
  const bool whole = mass == window_.table.total;
  if (!request.range && !window_.table.empty()) {
    // A table that was only rounded lists what the exact one would, as far as a double can hold the chances.
    const bool complete = whole || (finite && window_.table.tolerance);
    const bool ends_vanish = complete && finite && !request.shorten && !whole;
    const bool shorten =
        (request.shorten && window_.table.size() > kComfortableRows) || !complete || ends_vanish;
    const auto limit = [&] {
      const Fraction least = ends_vanish ? Fraction(1, Integer(1) << 1075) : request.negligible();
      return -floor_quotient(-window_.table.total * least.numerator(), least.denominator());
    };
    const std::vector<Integer>& weights = window_.table.weights;
    const std::size_t low =
        shorten || window_.at_most ? negligible_run(weights.begin(), weights.end(), limit()) : 0;
    const std::size_t high =
        shorten || window_.at_least ? negligible_run(weights.rbegin(), weights.rend(), limit()) : 0;
    rows = {window_.table.outcomes[low], window_.table.outcomes[window_.table.size() - 1 - high]};
  }
  missing_mass = missing_from({}) - share_ * (whole ? Fraction(1) : Fraction(mass, window_.table.total));
  if (labels.empty() && !window_.table.empty()) summarise(request, outcomes.growth);
}

void Distribution::summarise(const Request& request, const std::function<GrowthBound()>& growth) {
  Inexactness inexactness;
  const char* reason = nullptr;
  Summary& facts = summary.emplace(Summary{.scale = scale});
  const ScaledDist roll{.dist = dist_, .scale = scale};
  try {
    const Precision relaxed(precision_);
    const InexactnessLog log(inexactness);
    std::optional<ClosedFormBudget> closed_form_budget;
    if (request.range) closed_form_budget.emplace(Precision::closed_form_work());
    facts.mean = if_settled(roll.mean(growth));
    facts.variance = if_settled(roll.variance(growth));
    if (!facts.mean || !facts.variance || !facts.variance->is_exact()) reason = inexactness.reason;
    if (facts.variance) facts.sd = square_root(*facts.variance);
    const Window unclamped = request.range ? covering(dist_, Fraction(1, 4)) : Window{};
    const Window& window = request.range ? unclamped : window_;
    const bool whole = request.range ? is_complete(window.table) : missing_mass.is_zero();
    if (whole && !window.at_most) facts.lowest = window.table.outcomes.front();
    if (whole && !window.at_least) facts.highest = window.table.outcomes.back();
    if (dist_.is_tight()) {
      facts.lowest = dist_.bounds().low;
      facts.highest = dist_.bounds().high;
    }
    // With a loose bound, the whole table may be one tail, whose outcome is not a true extreme.
    if (!dist_.is_tight() && facts.lowest == window.at_least) facts.lowest.reset();
    if (!dist_.is_tight() && facts.highest == window.at_most) facts.highest.reset();
    facts.median = whole ? std::nullopt : median_by_symmetry(dist_);
    if (!facts.median) facts.median = quantile(window, Fraction(1, 2));
  } catch (const Undecided&) {     // NOLINT(bugprone-empty-catch): what is not known is left out
  } catch (const NoClosedForm&) {  // NOLINT(bugprone-empty-catch): likewise
  }
  note_inexactness({.reason = reason, .rounded = inexactness.rounded});
}

OutcomeScale common_scale(const std::vector<const Distribution*>& rolls) {
  if (rolls.empty()) return {};
  const Precision as_before(rolls[0]->precision_);
  std::vector<ScaledDist> all;
  all.reserve(rolls.size());
  for (const Distribution* roll : rolls) all.push_back({.dist = roll->dist_, .scale = roll->scale});
  try {
    return common_scale(all);
  } catch (const Undecided&) {
    limit_reached("these rolls have outcomes that are not exact and are too close to tell apart",
                  "work them out one at a time");
  }
}

Distribution Distribution::on(const OutcomeScale& common) const {
  Distribution same = *this;
  if (scale == common) return same;
  const Precision as_before(precision_);
  same.scale = common;
  same.dist_ = ScaledDist{.dist = dist_, .scale = scale}.on(common);
  if (rows)
    same.rows = {common.at_least(scale.value(rows->first).low),
                 common.at_most(scale.value(rows->second).high)};
  same.window_ = {.table = common.denominator() ? Pmf() : same.dist_.table()};
  if (common.denominator()) {
    const Outcome stretch = common.denominator().value() / scale.denominator().value();
    same.window_ = window_;
    for (Outcome& code : same.window_.table.outcomes) code = saturating_multiply(code, stretch);
    for (std::optional<Outcome>* end : {&same.window_.at_most, &same.window_.at_least}) {
      if (*end) *end = saturating_multiply(end->value(), stretch);
    }
  }
  if (same.summary) {
    same.summary->scale = common;
    for (std::optional<Outcome>* code :
         {&same.summary->median, &same.summary->lowest, &same.summary->highest}) {
      if (*code) *code = common.code_of(scale.value(code->value()));
    }
  }
  return same;
}

Pmf Distribution::numbers(Outcome first, Outcome last) const {
  const Outcome low = saturating_add(first, -1);
  const Outcome high = saturating_add(last, 1);
  const Precision as_before(precision_);
  const bool within = low >= window_.at_most.value_or(kLowest) && high <= window_.at_least.value_or(kHighest);
  Pmf table = within ? clamp(window_.table, low, high) : dist_.clamped(low, high);
  if (share_.is_zero()) return {};
  if (!labels.empty()) table.tolerance.reset();
  odds::scale(table.weights, share_.numerator());
  table.total *= share_.denominator();
  return table;
}

std::optional<Outcome> Distribution::quantile_at(const Fraction& level) const {
  const Precision as_before(precision_);
  try {
    return quantile(dist_, level);
  } catch (const Undecided&) {
    return std::nullopt;
  } catch (const NoClosedForm&) {
    return std::nullopt;
  }
}

Interval Distribution::chance_of_at_least(const Fraction& number) const {
  const Outcome first = scale.at_least(number);
  return chance_between(numbers(first, first), first, kHighest);
}

std::optional<Pmf> Distribution::lead_over(const Distribution& other) const {
  constexpr double kMostWork = 1e9;
  if (scale != other.scale) {
    const OutcomeScale common = common_scale({this, &other});
    return on(common).lead_over(other.on(common));
  }
  const auto is_far_out = [](const Dist& x) {
    return std::max(-x.bounds().low.value_or(0), x.bounds().high.value_or(0)) > kHighest / 4;
  };
  if (is_far_out(dist_) || is_far_out(other.dist_)) return std::nullopt;
  const Precision as_before(precision_);
  try {
    const SpeculativeBudget brief(kMostWork, false);
    // A finite roll's table is at hand, and quicker to use than its expression.
    const auto ready = [](const Distribution& roll) {
      const bool listed = !roll.window_.at_most && !roll.window_.at_least;
      return listed ? Dist(roll.window_.table) : roll.dist_;
    };
    const Dist mine = ready(*this);
    const Dist theirs = -ready(other);
    return mine.bounds().finite() && theirs.bounds().finite()
               ? add_clamped(mine.table(), theirs.table(), -1, 1)
               : (mine + theirs).clamped(-1, 1);
  } catch (const TooCostly&) {
    return std::nullopt;
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

Fraction Distribution::missing_from(const Pmf& numbers) const {
  if (is_empty_) return 0;
  Fraction rest = odds::missing_mass(numbers);
  for (const auto& label : labels) rest += -label.second;
  return rest;
}

Records::Records(const Odds& odds, const Request& request) : names(odds.fields), missing_mass(1) {
  for (std::size_t f = 0; f < names.size(); ++f) fields.emplace_back(marginal(odds, f), request);
  std::map<std::vector<Cell>, Fraction> joint;
  for (const Odds::Case& each : odds.cases) {
    std::vector<std::pair<std::vector<Cell>, Fraction>> ways{{{}, each.chance}};
    for (std::size_t f = 0; f < names.size(); ++f) {
      const std::map<Cell, Fraction> cells = cells_of(each.fields[f], fields[f]);
      const double count = static_cast<double>(ways.size()) * static_cast<double>(cells.size());
      reserve({"rows of one record", static_cast<double>(f + 1)}, count, 2000, 3000 * count);
      decltype(ways) longer;
      for (const auto& [start, chance] : ways) {
        for (const auto& [cell, its_chance] : cells)
          longer.emplace_back(start, chance * its_chance).first.push_back(cell);
      }
      ways = std::move(longer);
    }
    for (const auto& [cells, chance] : ways) joint[cells] += chance;
  }
  for (const auto& row : joint) missing_mass += -rows.emplace_back(row).second;
}

}  // namespace odds::query
