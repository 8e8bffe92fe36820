#include "symbolic/sequence.h"

#include <algorithm>

namespace odds::symbolic {
namespace {

constexpr std::size_t kMostRuns = 24;
/// As a number of terms.
constexpr std::size_t kSizeOfCase = 20;
constexpr std::size_t kHighestDegreeInResidue = 4;
constexpr std::int64_t kLongestWindow = 128;
constexpr std::int64_t kLongestRunWindow = 24;
/// Neighbouring runs of a convolution share some values, which helps a short run to be found.
constexpr std::int64_t kOverlap = 4;
/// How many unused values must bear out an endless run, in each residue class.
constexpr std::size_t kSpareInTail = 6;

/// The polynomial in `r` that has these values at 0, 1 and so on. Nothing if it is no shorter than the list.
std::optional<Expr> interpolated(std::vector<Expr> values, const Expr& r) {
  const std::size_t highest = std::min(std::max<std::size_t>(values.size(), 3) - 2, kHighestDegreeInResidue);
  Expr sum;
  for (std::size_t degree = 0; degree <= highest; ++degree) {
    sum += values[0] * binomial_of(r, static_cast<std::int64_t>(degree));
    for (std::size_t i = 0; i + 1 < values.size(); ++i) values[i] = values[i + 1] - values[i];
    values.pop_back();
    if (std::ranges::all_of(values, &Expr::is_zero)) return sum;
  }
  return std::nullopt;
}

/// A piece for each run of residues whose values lie on one curve.
Piecewise runs_of_residues(const std::vector<Expr>& values, const Expr& residue, const Region& region) {
  Piecewise runs;
  for (std::int64_t first = 0, end = 0; first < std::ssize(values); first = end) {
    std::optional<Expr> curve;
    for (end = std::ssize(values); end > first + 1; --end) {
      // Any two values lie on a line, which is worth having only if there are no more.
      if (end - first == 2 && values.size() > 2 && values[first] != values[first + 1]) continue;
      curve = interpolated({values.begin() + first, values.begin() + end}, residue - first);
      if (curve) break;
    }
    const std::optional<Region> from = region.where(residue - first);
    add_piece(runs, from ? from->where(end - 1 - residue) : from, curve.value_or(values[first]));
  }
  return runs;
}

/// With `turns` for `q` in each exponent, and `elsewhere` for it anywhere else.
Expr with_turns(const Expr& e, const Expr& q, const Expr& turns, const Expr& elsewhere) {
  return rewritten(e, [&](const Atom& atom) -> std::optional<Expr> {
    if (atom.kind == Atom::Kind::geometric) return geometric(atom.operands[0], turns);
    return &atom == q.as_atom() ? std::optional(elsewhere) : std::nullopt;
  });
}

struct Run {
  std::int64_t end = 0;
  Expr value;
};

/// The longest run from `from`, where the values start at `first`.
Run run_from(std::span<const Fraction> values, std::int64_t first, std::int64_t from, const Expr& k) {
  Run best{.end = from + 1, .value = values[from]};
  while (best.end < std::ssize(values) && values[best.end] == values[from]) ++best.end;
  for (std::int64_t start = from; start >= std::max<std::int64_t>(from - kOverlap, 0); --start) {
    const std::int64_t last = std::min<std::int64_t>(start + kLongestRunWindow, std::ssize(values));
    for (std::int64_t end = std::max(best.end + 1, from + 3); end <= last;
         end = std::max(end, best.end) + 1) {
      const auto pattern = pattern_of(values.subspan(start, end - start), first + start, 2);
      if (!pattern) continue;
      best = {.end = end, .value = pattern->at(k)};
      while (best.end < std::ssize(values) && value_at(*pattern, first + best.end) == values[best.end])
        ++best.end;
    }
  }
  return best;
}

/// A pattern for each residue class of the values from `start` on, where each is counted from 0.
std::vector<Pattern<Fraction>> patterns_from(std::span<const Fraction> values, std::int64_t start,
                                             std::int64_t period) {
  std::vector<Pattern<Fraction>> patterns;
  for (std::int64_t i = 0; i < period; ++i) {
    std::vector<Fraction> its;
    for (std::int64_t place = start + i; place < std::ssize(values); place += period)
      its.push_back(values[place]);
    auto pattern = pattern_of(its, 0, kSpareInTail);
    if (!pattern) return {};
    patterns.push_back(std::move(*pattern));
  }
  return patterns;
}

}  // namespace

Piecewise by_residue(const std::vector<Expr>& classes, const Expr& q, const Expr& k, std::int64_t start,
                     const Region& region) {
  const std::int64_t period = std::ssize(classes);
  if (period == 1) return {{region, substituted(classes[0], q, k - start)}};
  // The classes may lie on one curve only when they are counted from another start.
  const auto counted_from = [&](std::int64_t origin) {
    std::vector<Expr> each;
    for (std::int64_t r = 0; r < period; ++r) {
      const std::int64_t i = ((origin + r - start) % period + period) % period;
      const std::int64_t behind = (origin + r - start - i) / period;
      each.push_back(
          with_turns(classes[i], q, quotient_of(k - origin, period) + behind, (k - start - i) / period));
    }
    return each;
  };
  std::optional<std::pair<std::size_t, Piecewise>> best;
  for (std::int64_t origin = 0; origin < period; ++origin) {
    Piecewise runs = runs_of_residues(counted_from(origin), remainder_of(k - origin, period), region);
    std::size_t size = 0;
    for (const Piece& run : runs)
      size += kSizeOfCase + run.value.numerator().size() + run.value.denominator().size();
    if (!best || size < best->first) best = {size, std::move(runs)};
  }
  if (best->second.size() > kMostRuns) throw Intractable();
  return std::move(best->second);
}

Piecewise in_runs(std::span<const Fraction> values, std::int64_t first, const Expr& k) {
  Piecewise runs;
  for (std::int64_t from = 0; from < std::ssize(values);) {
    if (runs.size() == kMostRuns) throw Intractable();
    const Run run = run_from(values, first, from, k);
    runs.push_back({Region().where(k - (first + from))->where(first + run.end - 1 - k).value(), run.value});
    from = run.end;
  }
  return runs;
}

std::optional<Piecewise> with_tail(std::span<const Fraction> values, std::int64_t first, const Expr& k,
                                   const std::set<std::int64_t>& periods) {
  for (const std::int64_t period : periods) {
    const std::int64_t longest = std::min<std::int64_t>(std::ssize(values) / period, kLongestWindow);
    for (std::int64_t window = 10; window <= longest; window += window / 2) {
      const std::int64_t start = std::ssize(values) - window * period;
      const std::vector<Pattern<Fraction>> patterns = patterns_from(values, start, period);
      if (patterns.empty()) continue;
      std::int64_t from = start;
      for (; from > 0; --from) {
        const std::int64_t turns = floor_quotient(from - 1 - start, period).to_int64().value();
        if (value_at(patterns[from - 1 - start - turns * period], turns) != values[from - 1]) break;
      }
      const Expr q = fresh_symbol();
      std::vector<Expr> classes;
      classes.reserve(patterns.size());
      for (const Pattern<Fraction>& pattern : patterns) classes.push_back(pattern.at(q));
      Piecewise all = in_runs(values.first(from), first, k);
      append(all, by_residue(classes, q, k, first + start, Region().where(k - (first + from)).value()));
      return all;
    }
  }
  return std::nullopt;
}

}  // namespace odds::symbolic
