#include "distribution/summary.h"

#include "base/precision.h"

namespace odds {
namespace {

constexpr Outcome kFirstReach = 48;

Fraction known_chance(const Pmf& table, std::optional<Outcome> outcome) {
  if (!outcome || table.empty()) return 0;
  if (table.outcomes.front() == *outcome) return {table.weights.front(), table.total};
  return table.outcomes.back() == *outcome ? Fraction(table.weights.back(), table.total) : 0;
}

Outcome centre_of(const Dist& x) {
  if (const std::optional<Fraction> centre = x.centre()) return whole_part(*centre);
  // The growth is not known here, but asking with one lets a slow closed form give way to the table.
  if (const std::optional<Interval> mean = x.mean([] { return GrowthBound{.scale = 0}; }))
    return whole_part(mean->middle());
  const Pmf& table = x.table();
  return table.outcomes[std::ranges::max_element(table.weights) - table.weights.begin()];
}

/// Asks about ever wider windows until one has the answer.
template <class Ask>
Outcome search(const Dist& x, Fraction rest, const Ask& ask) {
  for (;; rest = rest * rest / 16) {
    const Window window = covering(x, rest);
    if (const std::optional<Outcome> found = ask(window)) return *found;
    if (missing_mass(window.table) > rest) throw Undecided();
  }
}

}  // namespace

Outcome whole_part(const Fraction& value) {
  const std::optional<Outcome> whole = value.floor().to_int64();
  if (!whole) overflow();
  return *whole;
}

Pmf inside(const Window& window) {
  Pmf table{.total = window.table.total};
  for (std::size_t i = 0; i < window.table.size(); ++i) {
    const Outcome outcome = window.table.outcomes[i];
    if (outcome != window.at_most && outcome != window.at_least)
      table.append(outcome, window.table.weights[i]);
  }
  return table;
}

std::optional<Outcome> median_by_symmetry(const Dist& x) {
  const std::optional<Fraction> centre = x.centre();
  if (!centre) return std::nullopt;
  const Outcome middle = whole_part(*centre);
  return chance_between(x, middle, middle).low.is_zero() ? std::nullopt : std::optional(middle);
}

Window covering(const std::function<Pmf(Outcome, Outcome)>& clamped, const Support& bounds, Outcome centre,
                const Fraction& rest) {
  centre = bounds.low.value_or(bounds.high.value_or(centre));
  for (Outcome down = kFirstReach, up = kFirstReach;;) {
    Window window;
    if (!bounds.low) window.at_most = checked_add(centre, -down);
    if (!bounds.high) window.at_least = checked_add(centre, up);
    window.table = clamped(bounds.low.value_or(window.at_most.value_or(0)),
                           bounds.high.value_or(window.at_least.value_or(0)));
    const bool low_covered = known_chance(window.table, window.at_most) <= rest;
    const bool high_covered = known_chance(window.table, window.at_least) <= rest;
    if (low_covered && high_covered) return window;
    if (!low_covered) down = checked_multiply(down, 2);
    if (!high_covered) up = checked_multiply(up, 2);
  }
}

Window covering(const Dist& x, const Fraction& rest) {
  if (x.bounds().finite() || !x.is_complete()) return {.table = x.table()};
  const Outcome centre = x.bounds().low || x.bounds().high ? 0 : centre_of(x);
  return covering([&](Outcome low, Outcome high) { return x.clamped(low, high); }, x.bounds(), centre, rest);
}

Interval chance_between(const Dist& x, Outcome low, Outcome high) {
  if (low == kLowest && high == kHighest) return Interval(1);
  const Outcome below = low == kLowest ? high : low - 1;
  const Outcome above = high == kHighest ? low : high + 1;
  return chance_between(x.clamped(below, above), low, high);
}

std::optional<Outcome> quantile(const Window& window, const Fraction& level) {
  const Pmf& table = window.table;
  const Integer needed =
      std::max(Integer(1), -floor_quotient(-table.total * level.numerator(), level.denominator()));
  const Integer missing = table.total - table.mass();
  Integer below;
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (!missing.is_zero() && below + missing >= needed) break;
    below += table.weights[i];
    if (below < needed) continue;
    const Outcome found = table.outcomes[i];
    if (found == window.at_most || found == window.at_least) return std::nullopt;
    return found;
  }
  throw Undecided();
}

Outcome quantile(const Dist& x, const Fraction& level) {
  if (level.is_zero() && !x.bounds().low)
    mistake("this roll has no lowest outcome, so it has no 0% quantile");
  if (level == 1 && !x.bounds().high) mistake("this roll has no highest outcome, so it has no 100% quantile");
  const Fraction nearer = std::min(level, 1 - level);
  if (nearer.is_zero() && x.is_tight()) return (level.is_zero() ? x.bounds().low : x.bounds().high).value();
  try {
    return search(x, nearer.is_zero() ? Fraction(1, 4) : nearer / 2,
                  [&](const Window& window) { return quantile(window, level); });
  } catch (const Undecided&) {
    const std::optional<Outcome> middle = level == Fraction(1, 2) ? median_by_symmetry(x) : std::nullopt;
    if (!middle) throw;
    return *middle;
  }
}

Outcome mode(const Dist& x) {
  return search(x, Fraction(1, 1000), [](const Window& window) -> std::optional<Outcome> {
    const Pmf& table = window.table;
    if (table.empty()) throw Undecided();
    const auto best =
        static_cast<std::size_t>(std::ranges::max_element(table.weights) - table.weights.begin());
    const Outcome found = table.outcomes[best];
    if (found == window.at_most || found == window.at_least) return std::nullopt;
    const Integer missing = table.total - table.mass();
    if (missing.is_zero()) return found;
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (i != best && table.weights[i] + missing >= table.weights[best]) throw Undecided();
    }
    if (missing >= table.weights[best]) throw Undecided();
    return found;
  });
}

}  // namespace odds
