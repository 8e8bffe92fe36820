// When n dice have s equally likely faces, sets and runs depend only on how the dice fall into the faces.
//
// Let t(j, r) count the ways for r dice to show each of j given faces at least k times, and no other. The
// last die either completes the k of its face or not, so
//
//   t(j, r) = j · (t(j, r − 1) + C(r − 1, k − 1) · t(j − 1, r − k)).
//
// Inclusion and exclusion then give the chance that so many faces show k times, in about n²/k products. The
// largest set is below k when none does. A run needs only which faces show at all, and with k = 1 each choice
// of j faces has the weight t(j, n).
#include "pool/statistics/occupancy.h"

#include "distribution/dist_node.h"
#include "pool/statistics/fullest_face.h"
#include "pool/sweep/finite_joint.h"

namespace odds {
namespace {

/// Calls `visit(j, t)` for each j from 1 up, where `t[r]` is t(j, r).
template <class Visit>
void for_each_cover(Outcome n, Outcome s, Outcome k, const Visit& visit) {
  const Outcome most = std::min(s, n / k);
  const double bits = static_cast<double>(n) * std::log2(static_cast<double>(most) + 1);
  const double round =
      static_cast<double>(n) *
      (30 + multiply_work(bits / 2, std::min(static_cast<double>(n), 8.0 * static_cast<double>(k))));
  reserve(3 * static_cast<double>(n), bits, static_cast<double>(most) * round);
  Poly choices(n + 1);  // C(r − 1, k − 1)
  for (Outcome r = k; r <= n; ++r) choices[r] = r == k ? 1 : exact_quotient(choices[r - 1] * (r - 1), r - k);
  Poly before(n + 1);
  before[0] = 1;
  Poly t(n + 1);
  for (Outcome j = 1; j <= most; ++j) {
    spend(round);
    std::fill(t.begin(), t.begin() + j * k, 0);
    for (Outcome r = j * k; r <= n; ++r) {
      t[r] = t[r - 1];
      t[r].add_product(choices[r], before[r - k]);
      t[r] *= j;
    }
    visit(j, t);
    t.swap(before);
  }
}

class OccupancyNode : public DistNode {
 public:
  OccupancyNode(PoolStatistic statistic, Occupancy kind, Layout layout, Outcome n, Outcome s)
      : DistNode(bounds_of(kind, statistic.rule->parameter(), n, s), {}, kMonotone),
        statistic_(std::move(statistic)),
        kind_(kind),
        layout_(std::move(layout)),
        n_(n),
        s_(s) {
    add_bits(static_cast<double>(n) * std::log2(static_cast<double>(s)));
  }

 private:
  [[nodiscard]] const char* method() const override { return "occupancy formula"; }
  static Support bounds_of(Occupancy kind, Outcome least, Outcome n, Outcome s) {
    if (kind == Occupancy::largest_set) return {ceil_divide(n, s), n};
    if (kind == Occupancy::longest_run) return {1, std::min(n, s)};
    return {ceil_divide(n, s) >= least ? 1 : 0, std::min(s, n / least)};
  }

  /// For each j, the rolls in which j faces show at least k times, counted once for each choice of those.
  [[nodiscard]] Poly rolls_with_sets(Outcome k, const Poly& ways, const Integer& total) const {
    Poly counts{total};
    Integer faces = 1;
    for_each_cover(n_, s_, k, [&](Outcome j, const Poly& t) {
      spend(static_cast<double>(n_ - j * k) *
            multiply_work(size_in_bits(t.back()) / 2, static_cast<double>(n_)));
      Integer sum;
      for (Outcome r = j * k; r <= n_; ++r) {
        sum *= s_ - j;
        sum.add_product(ways[r], t[r]);
      }
      faces = exact_quotient(faces * (s_ - j + 1), j);
      counts.push_back(sum * faces);
    });
    return counts;
  }

  [[nodiscard]] Pmf sets(const Integer& total) const {
    Poly counts = rolls_with_sets(statistic_.rule->parameter(), binomials(n_, n_), total);
    for (std::size_t done = 0; done < counts.size(); ++done) {
      spend(static_cast<double>(counts.size() - done) * multiply_work(size_in_bits(total), 0));
      for (std::size_t j = counts.size() - 1; j > done; --j) counts[j - 1] -= counts[j];
    }
    return from_lattice(std::move(counts), 0, 1, total);
  }

  /// The j faces that show fall into the s − j + 1 gaps between the others, at most m in each.
  [[nodiscard]] Integer runs_at_most(Outcome m, const Poly& covers) const {
    Integer sum;
    for (Outcome j = 1; j < std::ssize(covers); ++j) {
      const Outcome gaps = s_ - j + 1;
      Integer choices;
      for (Outcome i = 0; i <= gaps && i * (m + 1) <= j; ++i) {
        spend(200 + 20 * static_cast<double>(std::min(j, gaps)));
        choices.add_product(binomial(gaps, i) * (i % 2 == 0 ? 1 : -1), binomial(s_ - i * (m + 1), gaps - 1));
      }
      sum.add_product(choices, covers[j]);
    }
    return sum;
  }

  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    const Integer total = power(Integer(s_), n_);
    if (kind_ == Occupancy::sets) return odds::clamp(sets(total), low, high);
    const bool runs = kind_ == Occupancy::longest_run;
    reserve(0, 0,
            width(low, high) * static_cast<double>(n_) * (runs ? 1 : multiply_work(size_in_bits(total), 64)));
    Poly shared = runs ? Poly{0} : binomials(n_, n_);
    if (runs) for_each_cover(n_, s_, 1, [&](Outcome /*j*/, const Poly& t) { shared.push_back(t.back()); });
    Pmf table{.total = total};
    Integer before;
    for (Outcome m = low; m < high; ++m) {
      Integer at_most = runs ? runs_at_most(m, shared) : 0;
      const Poly counts = runs ? Poly{} : rolls_with_sets(m + 1, shared, total);
      for (std::size_t j = 0; j < counts.size(); ++j) at_most.add_product(counts[j], j % 2 == 0 ? 1 : -1);
      table.append(m, at_most - before);
      before = std::move(at_most);
    }
    table.append(high, total - before);
    return table;
  }

  [[nodiscard]] Pmf tabulate() const override { return tabulate_by_windows(); }

  [[nodiscard]] FloatPmf approximate(int depth) const override {
    if (kind_ == Occupancy::largest_set) return fullest_face(n_, s_, depth);
    PoolStatistic statistic = statistic_;
    statistic.pools = {pools::shared(0, layout_.pool())};
    FaceCatalog unused;
    return {sole_reading(finite_joint({statistic}, {layout_}, unused)), depth};
  }

  PoolStatistic statistic_;
  Occupancy kind_;
  Layout layout_;
  Outcome n_;
  Outcome s_;
};

}  // namespace

std::optional<Dist> by_occupancy(const PoolStatistic& self, Occupancy kind) {
  const Pool& pool = self.pools[0];
  const bool runs = kind == Occupancy::longest_run;
  if (!pool->plain || pool->has_deal || !pool->size.high) return std::nullopt;
  std::vector<Branch> branches;
  for (const Layout& layout : layouts(pool)) {
    if (layout.groups.size() != 1 || !layout.groups[0].die.bounds().finite()) return std::nullopt;
    const Pmf& die = layout.groups[0].die.table();
    const Outcome s = std::ssize(die.outcomes);
    const bool even = s > 1 && is_complete(die) && std::ranges::count(die.weights, die.weights[0]) == s;
    if (!even || (runs && lattice_points(die, 1) != static_cast<double>(s))) return std::nullopt;
    branches.push_back({layout.chance, make_dist<OccupancyNode>(
                                           self, kind, layout, layout.groups[0].count.certain().value(), s)});
  }
  return mix(std::move(branches));
}

}  // namespace odds
