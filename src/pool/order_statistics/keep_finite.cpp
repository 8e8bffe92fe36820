// Keeping among finitely many dice with finitely many faces.
//
// Let T(v, j) be the polynomial for "exactly j dice are above the face v", marking their total. Fewer than
// k dice are above v just when the k-th highest is at most v, so the difference between neighbouring faces
// picks out each value of the k-th highest die:
//
//   highest k  =  Σ over v, and j < k, of  T(v, j) · (z^((k−j)·v) − z^((k−j)·next face))
//
// That costs about faces² × k² small products; for ordinary dice, faces × k². A single rank and the mean
// need only the counts above each face.
#include <algorithm>
#include <deque>

#include "algebra/packed_poly.h"
#include "pool/order_statistics/keep.h"
#include "pool/sweep/finite_joint.h"

namespace odds {
namespace {

using TabulatedGroups = std::vector<TabulatedDice>;

/// All the faces, as a table whose weights do not matter.
Pmf all_faces(const TabulatedGroups& groups) {
  PmfBuilder<Integer> builder;
  for (const TabulatedDice& tabulated : groups) {
    for (const Outcome face : tabulated.die.outcomes) builder[face] = 1;
  }
  return builder.finish();
}

Integer product_over(const TabulatedGroups& groups, bool of_totals) {
  Integer product = 1;
  for (const auto& [count, die] : groups) product *= power(of_totals ? die.total : die.mass(), count);
  return product;
}

TabulatedGroups negated(TabulatedGroups groups) {
  for (TabulatedDice& tabulated : groups) tabulated.die = negated(tabulated.die);
  return groups;
}

/// The same ranks counted from the bottom, if that end is nearer.
std::optional<Ranks> from_nearer_bottom(const TabulatedGroups& groups, const Ranks& ranks) {
  Outcome size = 0;
  for (const TabulatedDice& tabulated : groups) size = checked_add(size, tabulated.count);
  const Outcome below = size - ranks.skip - ranks.take;
  return below < ranks.skip ? std::optional(Ranks{.from_top = true, .skip = below, .take = ranks.take})
                            : std::nullopt;
}

/// The weights of each number of dice above a face, as two factors. Only a coefficient or two of their
/// product is ever wanted.
struct CountsAbove {
  Poly others{1};
  Poly last;

  /// Makes each weight the sum of those up to it.
  void accumulate(Outcome terms) {
    last.resize(as_size(terms));
    spend(static_cast<double>(terms) * multiply_work(height(last), 0));
    for (std::size_t j = 1; j < last.size(); ++j) last[j] += last[j - 1];
  }

  /// After `accumulate`.
  [[nodiscard]] Integer at(Outcome j) const {
    spend(static_cast<double>(others.size()) * multiply_work(height(others), log2_size(last.back())));
    Integer sum;
    for (Outcome i = 0; i <= j && i < std::ssize(others); ++i) sum.add_product(others[i], last[j - i]);
    return sum;
  }
};

/// Calls `visit(face index, counts)`, with the weights of fewer than `terms` dice above that face.
template <class Visit>
void count_above_each(const TabulatedGroups& groups, const Pmf& faces, Outcome terms, const Visit& visit) {
  const double bits = log2_size(product_over(groups, true));
  reserve(static_cast<double>(terms), bits,
          static_cast<double>(faces.size()) * static_cast<double>(terms) * multiply_work(bits, 64));
  std::vector<Poly> splits;  // The weight at or below the face, and above it.
  std::vector<std::size_t> next(groups.size());
  for (const TabulatedDice& tabulated : groups) splits.push_back({0, tabulated.die.mass()});
  for (std::size_t v = 0; v < faces.size(); ++v) {
    CountsAbove counts;
    for (std::size_t g = 0; g < groups.size(); ++g) {
      const Pmf& die = groups[g].die;
      if (next[g] < die.size() && die.outcomes[next[g]] == faces.outcomes[v]) {
        splits[g][0] += die.weights[next[g]];
        splits[g][1] -= die.weights[next[g]++];
        drop_trailing_zeros(splits[g]);
      }
      if (g > 0)
        counts.others =
            g == 1 ? std::move(counts.last) : multiply(counts.others, counts.last, as_size(terms));
      counts.last = power(splits[g], groups[g].count, as_size(terms));
    }
    visit(v, counts);
  }
}

Pmf single_rank(const TabulatedGroups& groups, const Pmf& faces, Outcome skip) {
  Pmf table{.total = product_over(groups, true)};
  Integer before;
  count_above_each(groups, faces, skip + 1, [&](std::size_t v, CountsAbove& counts) {
    counts.accumulate(skip + 1);
    Integer at_most = counts.at(skip);
    table.append(faces.outcomes[v], at_most - before);
    before = std::move(at_most);
  });
  return table;
}

/// For n dice with s equal faces, T(v, j) is C(n, j) · (v+1)^(n−j) · ((1 − z^m)/(1 − z))^j with m faces
/// above. Horner's rule in 1/(1 − z), which is a running sum, serves all faces at once.
Poly highest_of_ordinary(Outcome n, std::size_t s, std::size_t k, std::size_t terms) {
  const double bits = static_cast<double>(n) * std::log2(static_cast<double>(s)) + static_cast<double>(k);
  const double round =
      static_cast<double>(terms) * (multiply_work(bits, 0) + multiply_work(bits, static_cast<double>(k)) / 2);
  reserve(static_cast<double>(terms), bits, static_cast<double>(k) * round);
  Poly sum(terms);
  Poly powers;
  for (std::size_t v = 0; v < s && k * v < terms; ++v) {
    powers.push_back(power(Integer(static_cast<Outcome>(v) + 1), n - static_cast<Outcome>(k)));
  }
  for (std::size_t j = k; j-- > 0;) {
    spend(round);
    for (std::size_t i = 1; i < terms; ++i) sum[i] += sum[i - 1];
    const Poly signs = power(Poly{1, -1}, static_cast<Outcome>(j));
    const Integer ways = binomial(n, static_cast<Outcome>(j));
    for (std::size_t v = 0; v < powers.size(); ++v) {
      powers[v] *= static_cast<Outcome>(v) + 1;
      const std::size_t m = s - 1 - v;
      if (m == 0 && j > 0) continue;
      const Integer factor = ways * powers[v];
      for (std::size_t i = 0; i <= j && k * v + j + m * i < terms; ++i) {
        const Integer term = factor * signs[i];
        sum[k * v + j + m * i] += term;
        if (const std::size_t at = k * (v + 1) + m * i; at < terms) sum[at] -= term;
      }
    }
  }
  return sum;
}

/// T(v, ·) is the product over groups of (below + y·above(z))^count, as a series in y. Like any product of
/// powers it obeys D·T' = E·T, with D the product of the bases, so each term follows from the last few.
class AboveSeries {
 public:
  explicit AboveSeries(std::size_t terms) : terms_(terms) {}

  void include(Outcome count, const Integer& below, const Poly& above) {
    if (below.is_zero()) {
      first_ = as_size(saturating_add(static_cast<Outcome>(first_), count));
      forced_.push_back({above, count});
      return;
    }
    constant_ *= power(below, count);
    if (above.empty()) return;
    growth_ = std::max(growth_, above.size() - 1);
    e_ = times_base(e_, below, above);
    for (std::size_t i = 0; i < d_.size(); ++i) add_scaled(e_[i], multiply(d_[i], above, terms_), count);
    d_ = times_base(d_, below, above);
  }

  /// Calls `visit(j, T(v, j))` for each j below `k`. `bits` bound the terms of the recurrence.
  template <class Visit>
  void for_each(std::size_t k, std::size_t bits, const Visit& visit) const {
    if (first_ >= k) return;
    Poly least{constant_};
    for (const Factor& factor : forced_)
      least = multiply(least, power(factor.base, factor.power, terms_), terms_);
    std::deque<PackedPoly> latest{PackedPoly(bits, least)};  // The newest first.
    visit(first_, latest[0]);
    for (std::size_t j = 1; first_ + j < k && d_.size() > 1; ++j) {
      PackedPoly sum(bits, std::min(terms_, latest[0].terms() + growth_));
      for (std::size_t i = 1; i <= latest.size(); ++i) {
        Poly factor = e_[i - 1];
        add_scaled(factor, d_[i], -static_cast<Outcome>(j - i));
        sum.add_product(latest[i - 1], factor);
      }
      sum.divide_exactly(d_[0][0] * static_cast<Outcome>(j));
      visit(first_ + j, sum);
      latest.push_front(std::move(sum));
      if (latest.size() == d_.size()) latest.pop_back();
    }
  }

 private:
  [[nodiscard]] std::vector<Poly> times_base(const std::vector<Poly>& series, const Integer& below,
                                             const Poly& above) const {
    std::vector<Poly> product(series.size() + 1);
    for (std::size_t i = 0; i < series.size(); ++i) {
      add_scaled(product[i], series[i], below);
      product[i + 1] = multiply(series[i], above, terms_);
    }
    return product;
  }

  std::size_t terms_;
  std::size_t first_ = 0;
  std::size_t growth_ = 0;  ///< The most that one more die above the face adds to the degree.
  Integer constant_ = 1;
  std::vector<Factor> forced_;  ///< Groups that lie wholly above the face.
  std::vector<Poly> d_{{1}};
  std::vector<Poly> e_;
};

Poly highest_of_any(const TabulatedGroups& groups, const Pmf& faces, std::uint64_t step, std::size_t k,
                    std::size_t terms) {
  const auto place = [&](Outcome face) {
    return static_cast<std::size_t>(static_cast<std::uint64_t>(face - faces.outcomes[0]) / step);
  };
  const double bits = log2_size(product_over(groups, true));
  const auto length = static_cast<double>(terms);
  reserve(length, bits,
          std::min(static_cast<double>(faces.size()), length / static_cast<double>(k)) *
              static_cast<double>(k) * length * multiply_work(bits, 64) / 2);
  // A factor of the recurrence adds up to at most one die of each group, times twice the number of dice.
  Integer bound = 0;
  for (const TabulatedDice& tabulated : groups) bound += Integer(tabulated.count) * 2;
  for (const auto& [count, die] : groups) bound *= power(die.mass(), count + 1);
  const std::size_t slot_bits = as_size(bound.bits());
  PackedPoly sum(slot_bits, terms);
  for (std::size_t v = 0; v < faces.size() && k * place(faces.outcomes[v]) < terms; ++v) {
    const std::size_t here = place(faces.outcomes[v]);
    const std::size_t next = v + 1 < faces.size() ? place(faces.outcomes[v + 1]) : here + 1;
    AboveSeries series(terms - k * here);
    for (const auto& [count, die] : groups) {
      Integer below;
      Poly above;
      spend(20 * static_cast<double>(die.size()));
      for (std::size_t i = 0; i < die.size(); ++i) {
        if (place(die.outcomes[i]) <= here) {
          below += die.weights[i];
        } else {
          above.resize(place(die.outcomes[i]) - next);
          above.push_back(die.weights[i]);
        }
      }
      series.include(count, below, above);
    }
    series.for_each(k, slot_bits, [&](std::size_t j, const PackedPoly& totals) {
      sum.add_product(totals, {1}, k * here + j * (next - here));
      sum.add_product(totals, {-1}, k * next);
    });
  }
  return sum.unpacked();
}

}  // namespace

Pmf kept_by_sweep(const TabulatedGroups& groups, const Ranks& ranks) {
  Layout layout;
  for (const auto& [count, die] : groups) layout.groups.push_back({Dist(count), Dist(die)});
  FaceCatalog unused;
  const PoolStatistic total = PoolStatistic::total_of(pools::keep(pools::shared(0, layout.pool()), ranks));
  return sole_reading(finite_joint({total}, {layout}, unused));
}

Pmf kept_table(const TabulatedGroups& groups, const Ranks& ranks, std::optional<Outcome> ceiling) {
  const auto capped = [&](Pmf table) { return ceiling ? clamp(table, kLowest, *ceiling) : std::move(table); };
  if (std::ranges::any_of(groups, [](const TabulatedDice& tabulated) { return tabulated.die.empty(); }))
    return {};
  if (const std::optional<Ranks> flipped = from_nearer_bottom(groups, ranks)) {
    return capped(negated(kept_table(negated(groups), *flipped)));
  }
  const Pmf faces = all_faces(groups);
  if (ranks.take == 1) return capped(single_rank(groups, faces, ranks.skip));
  const std::uint64_t step = std::max<std::uint64_t>(spacing(faces), 1);
  const double points = lattice_points(faces, step);
  if (ranks.skip > 0 || points > 16 * static_cast<double>(faces.size()) + 100)
    return capped(kept_by_sweep(groups, ranks));

  const Outcome first = checked_multiply(faces.outcomes.front(), ranks.take);
  checked_multiply(faces.outcomes.back(), ranks.take);
  const double length = std::min((points - 1) * static_cast<double>(ranks.take) + 1,
                                 static_cast<double>(points_below(first, step, ceiling)));
  reserve(length, 0);
  const auto terms = static_cast<std::size_t>(length);
  const auto k = as_size(ranks.take);
  const bool ordinary = groups.size() == 1 && points == static_cast<double>(faces.size()) &&
                        std::ranges::all_of(groups[0].die.weights, &Integer::is_one);
  Poly weights = ordinary ? highest_of_ordinary(groups[0].count, faces.size(), k, terms)
                          : highest_of_any(groups, faces, step, k, terms);
  Pmf table = from_lattice(std::move(weights), first, step, product_over(groups, true));
  return ceiling ? with_rest_at(std::move(table), *ceiling, product_over(groups, false)) : std::move(table);
}

// Each kept die that is not above a face falls short of the top by the gap to the next face.
Fraction kept_mean(const TabulatedGroups& groups, const Ranks& ranks) {
  if (const std::optional<Ranks> flipped = from_nearer_bottom(groups, ranks))
    return -kept_mean(negated(groups), *flipped);
  const Pmf faces = all_faces(groups);
  Integer deficit;
  const Outcome terms = ranks.skip + ranks.take;
  count_above_each(groups, faces, terms, [&](std::size_t v, CountsAbove& counts) {
    if (v + 1 == faces.size()) return;
    // The die of rank r is not above the face if fewer than r are. The second sum is over the ranks.
    counts.accumulate(terms);
    counts.accumulate(terms);
    const Integer not_above = counts.at(terms - 1) - counts.at(ranks.skip - 1);
    deficit.add_product(not_above, Integer(faces.outcomes[v + 1]) - faces.outcomes[v]);
  });
  return Fraction(faces.outcomes.back()) * ranks.take - Fraction(deficit, product_over(groups, true));
}

}  // namespace odds
