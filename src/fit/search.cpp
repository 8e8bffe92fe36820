// The search is exhaustive over a fixed family, and quadratic in the number of terms.
#include "fit/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "source/text.h"

namespace odds::fit {
namespace {

constexpr std::size_t kListed = 10;
constexpr std::size_t kSimplerListed = 5;
/// A simpler roll that is further off than this is not worth showing.
constexpr double kFurthestListed = 0.15;
constexpr double kTie = 1e-9;
// Complexities, on the scale of a term's.
constexpr int kForSum = 2;
constexpr int kForDifference = 3;
constexpr int kForFunction = 3;
constexpr int kForConstant = 1;
/// The most dice in a term that is combined with another of any kind, and in one of three.
constexpr int kMostInPair = 4;
constexpr int kMostInTriple = 2;

struct Entry {
  std::string text;
  int complexity = 0;
  Curve curve;
  Placing placing;
  std::size_t source = 0;  ///< Among the user's own rolls.

  [[nodiscard]] bool beats(const Entry& other) const {
    if (std::abs(placing.distance - other.placing.distance) > kTie)
      return placing.distance < other.placing.distance;
    return complexity < other.complexity;
  }

  /// Whether the two are one roll, differently written.
  [[nodiscard]] bool is_twin_of(const Entry& other) const {
    const auto are_close = [](double a, double b) { return std::abs(a - b) <= kTie; };
    if (curve.chances.empty() || other.curve.chances.empty() ||
        !are_close(placing.distance, other.placing.distance))
      return false;
    return placing.chances.empty() ? have_same_shape(curve, other.curve)
                                   : std::ranges::equal(placing.chances, other.placing.chances, are_close);
  }
};

class Leaders {
 public:
  /// A candidate must be within this to have a chance.
  [[nodiscard]] double limit() const {
    return entries.size() < kListed ? 1 : entries.back().placing.distance + kTie;
  }

  void offer(Entry entry) {
    const auto twin =
        std::ranges::find_if(entries, [&](const Entry& other) { return entry.is_twin_of(other); });
    if (twin != entries.end() && !entry.beats(*twin)) return;
    if (twin != entries.end()) entries.erase(twin);
    const auto place = std::ranges::find_if(entries, [&](const Entry& other) { return entry.beats(other); });
    entries.insert(place, std::move(entry));
    if (entries.size() > kListed) entries.pop_back();
  }

  std::vector<Entry> entries;
};

/// The rolls that are closer than any that is as simple: the Pareto front.
class Front {
 public:
  /// A candidate of this complexity must be within this to join.
  [[nodiscard]] double limit(int complexity) const {
    const auto after = entries.upper_bound(complexity);
    return after == entries.begin() ? 1 : std::prev(after)->second.placing.distance - kTie;
  }

  void offer(const Entry& entry) {
    if (entry.placing.distance > limit(entry.complexity)) return;
    std::erase_if(entries, [&](const auto& other) {
      return other.first >= entry.complexity &&
             other.second.placing.distance >= entry.placing.distance - kTie;
    });
    entries.emplace(entry.complexity, entry);
  }

  std::map<int, Entry> entries;  ///< By complexity.
};

class DiceSearch {
 public:
  DiceSearch(const Target& target, const Supply& supply, std::vector<Term> terms)
      : scorer_(target), supply_(supply), terms_(std::move(terms)) {
    std::ranges::stable_sort(terms_, {}, &Term::complexity);
  }

  void run() {
    for (const Term& term : terms_) offer(term.curve, term.complexity, [&] { return term.text; });
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        if (go_together(terms_[i], terms_[j]) && are_owned({&terms_[i], &terms_[j]}))
          pair(terms_[i], terms_[j]);
      }
    }
  }

  Leaders leaders;
  Front front;
  std::size_t tried = 0;

 private:
  static bool is_basic(const Term& term) {
    return term.kind <= Term::Kind::exploding && term.dice <= kMostInTriple;
  }

  static bool go_together(const Term& a, const Term& b) {
    if (a.kind == Term::Kind::plain && b.kind == Term::Kind::plain) return true;
    if (a.kind != Term::Kind::count && b.kind != Term::Kind::count)
      return std::max(a.dice, b.dice) <= kMostInPair;
    // Opposed pools count the same faces of the same die.
    const auto rule = [](const Term& term) {
      return std::string_view(term.text).substr(term.text.find('d'));
    };
    return rule(a) == rule(b);
  }

  [[nodiscard]] bool are_owned(std::initializer_list<const Term*> terms) const {
    int all = 0;
    for (const Term* term : terms) {
      int alike = 0;
      for (const Term* other : terms) alike += other->die == term->die ? other->dice : 0;
      if (alike > supply_.kinds[term->die].most) return false;
      all += term->dice;
    }
    return all <= supply_.most;
  }

  template <class Text>
  void offer(const Curve& curve, int complexity, const Text& text) {
    ++tried;
    const double limit = std::max(leaders.limit(), front.limit(complexity));
    Placing placing = scorer_.place(curve, true, limit);
    if (placing.distance > limit || placing.distance >= 1) return;
    const Outcome constant = placing.constant;
    Entry entry{.text = constant == 0
                            ? text()
                            : fmt::format("{} {} {}", text(), constant > 0 ? '+' : '-', std::abs(constant)),
                .complexity = complexity + (constant == 0 ? 0 : kForConstant),
                .curve = curve,
                .placing = std::move(placing)};
    front.offer(entry);
    leaders.offer(std::move(entry));
  }

  /// Offers the two terms joined, and then with each plain term added.
  void joined(const Term& a, char sign, const Term& b, const Curve& both) {
    const int complexity = a.complexity + b.complexity + (sign == '+' ? kForSum : kForDifference);
    offer(both, complexity, [&] { return fmt::format("{} {} {}", a.text, sign, b.text); });
    if (!is_basic(a) || !is_basic(b)) return;
    for (const Term& c : terms_) {
      if (c.kind != Term::Kind::plain || !is_basic(c) || !are_owned({&a, &b, &c})) continue;
      offer(both + c.curve, complexity + c.complexity + kForSum,
            [&] { return fmt::format("{} {} {} + {}", a.text, sign, b.text, c.text); });
    }
  }

  void pair(const Term& a, const Term& b) {
    if (a.kind != Term::Kind::count) joined(a, '+', b, a.curve + b.curve);
    const Curve lead = a.curve + -b.curve;
    joined(a, '-', b, lead);
    if (&a != &b) joined(b, '-', a, -lead);
    const int complexity = a.complexity + b.complexity + kForFunction;
    offer(absolute(lead), complexity + kForDifference,
          [&] { return fmt::format("abs({} - {})", a.text, b.text); });
    if (!is_basic(a) || !is_basic(b)) return;
    offer(higher_of(a.curve, b.curve), complexity + kForSum,
          [&] { return fmt::format("max({}, {})", a.text, b.text); });
    offer(-higher_of(-a.curve, -b.curve), complexity + kForSum,
          [&] { return fmt::format("min({}, {})", a.text, b.text); });
  }

  Scorer scorer_;
  const Supply& supply_;
  std::vector<Term> terms_;
};

Fraction chance_of_label(const query::Distribution& roll, const std::string& label) {
  const auto found =
      std::ranges::find(roll.labels, lowercase(label), [](const auto& it) { return lowercase(it.first); });
  return found == roll.labels.end() ? Fraction() : found->second;
}

/// Lower bounds on the chances of the target's bins, and how much they may lack in all.
std::pair<std::vector<Fraction>, Fraction> chances_in_bins(const Target& target,
                                                           const query::Distribution& roll,
                                                           const std::vector<Outcome>& thresholds) {
  std::vector<Fraction> chances;
  if (!roll.rows) {
    for (const Bin& bin : target.bins) chances.push_back(chance_of_label(roll, bin.label));
    return {chances, roll.missing_mass};
  }
  std::vector<Range> ranges;
  std::vector<Outcome> edges;
  for (std::size_t i = 0; i < target.bins.size(); ++i) {
    const Range range =
        ranges.emplace_back(target.has_labels() ? Range{i == 0 ? kLowest : thresholds[i - 1],
                                                        i < thresholds.size() ? thresholds[i] - 1 : kHighest}
                                                : target.bins[i].range);
    if (range.first != kLowest) edges.push_back(range.first);
    if (range.last != kHighest) edges.push_back(range.last);
  }
  const Pmf table = roll.numbers(std::ranges::min(edges), std::ranges::max(edges));
  std::size_t row = 0;
  for (const Range& range : ranges) {
    Integer weight;
    for (; row < table.size() && table.outcomes[row] <= range.last; ++row)
      weight += table.outcomes[row] >= range.first ? table.weights[row] : 0;
    chances.emplace_back(weight, table.total);
  }
  return {chances, roll.missing_from(table)};
}

bool are_same_roll(const query::Distribution& a, const query::Distribution& b) {
  try {
    const Precision insisting({.insist_on_exact = true});
    return (a.dist().closed_form() - b.dist().closed_form()).is_zero();
  } catch (const NoClosedForm&) {
    return false;
  }
}

Fit measured(const Target& target, const Entry& entry, const query::Distribution& roll) {
  Fit fit{.dice = entry.text, .thresholds = entry.placing.thresholds};
  const auto [chances, missing] = chances_in_bins(target, roll, fit.thresholds);
  Fraction twice;
  Fraction rest = 1 - missing;
  for (std::size_t i = 0; i < chances.size(); ++i) {
    twice += abs(chances[i] - target.bins[i].chance);
    rest += -chances[i];
    fit.chances.emplace_back(chances[i], chances[i] + missing);
  }
  const Fraction distance = (twice + abs(rest - target.elsewhere)) / 2;
  const Fraction error = missing + target.error;
  // Two rolls may still differ within the tails that they share.
  Fraction in_tails;
  if (target.roll && roll.rows && !(distance.is_zero() && are_same_roll(*target.roll, roll)))
    in_tails =
        std::min(chances[0], target.bins[0].chance) + std::min(chances.back(), target.bins.back().chance);
  fit.distance = {std::max(distance - error, Fraction()), distance + error + in_tails};
  return fit;
}

void put_in_order(std::vector<Fit>& fits) {
  for (auto next = fits.begin(); next != fits.end(); ++next) {
    const auto place = std::find_if(fits.begin(), next,
                                    [&](const Fit& it) { return next->distance.high < it.distance.low; });
    std::rotate(place, next, next + 1);
  }
}

}  // namespace

Fits search_dice(const Target& target, const Supply& supply, const Evaluate& roughly,
                 const Evaluate& exactly) {
  DiceSearch search(target, supply, terms_from(supply, roughly));
  search.run();
  Fits fits{.tried = search.tried};
  for (const Entry& entry : search.leaders.entries)
    fits.closest.push_back(measured(target, entry, exactly(entry.text)));
  for (auto next = search.front.entries.rbegin();
       next != search.front.entries.rend() && fits.simpler.size() < kSimplerListed; ++next) {
    const Entry& entry = next->second;
    if (entry.placing.distance > search.leaders.entries.back().placing.distance + kTie &&
        entry.placing.distance < kFurthestListed)
      fits.simpler.push_back(measured(target, entry, exactly(entry.text)));
  }
  put_in_order(fits.closest);
  return fits;
}

Fits search_rolls(const Target& target, const std::vector<query::Series>& all,
                  const query::Request& request) {
  const Scorer scorer(target);
  Leaders leaders;
  std::vector<std::pair<const query::Result*, query::Distribution>> rolls;
  for (const query::Series& series : all) {
    for (const query::Result& result : series.results) {
      const auto* given = std::get_if<query::Distribution>(&result.content);
      const std::optional<query::Distribution> roll = given != nullptr  ? *given
                                                      : series.may_roll ? as_certain_roll(result, request)
                                                                        : std::nullopt;
      Entry entry{.text = full_name(series, result), .source = rolls.size()};
      const bool is_numbers = roll && roll->rows && roll->labels.empty() && roll->scale.is_whole();
      if (!is_numbers && (!roll || roll->rows || !target.has_labels())) {
        mistake(fmt::format("`{}` cannot be set against this target", entry.text),
                target.has_labels() ? "give a roll of whole numbers, or of the same labels"
                                    : "give a roll of whole numbers");
      }
      if (is_numbers) entry.curve = curve_of(*roll);
      entry.placing = is_numbers
                          ? scorer.place(entry.curve, false, 1)
                          : Placing{.distance = measured(target, entry, *roll).distance.low.to_double()};
      rolls.emplace_back(&result, *roll);
      if (entry.placing.distance <= 1) leaders.offer(std::move(entry));
    }
  }
  Fits fits{.tried = rolls.size()};
  for (const Entry& entry : leaders.entries) {
    fits.closest.push_back(measured(target, entry, rolls[entry.source].second));
    fits.closest.back().settings = rolls[entry.source].first->settings;
  }
  put_in_order(fits.closest);
  return fits;
}

}  // namespace odds::fit
