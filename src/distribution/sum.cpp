// Sums of rolls: of a few different ones, of many alike, and of a rolled number of them.
//
// When every term is bounded below, the sum up to a threshold needs each term only up to that threshold,
// so a single chance costs a truncated product however long the tails are. Mirroring does the same from
// above. Only a sum with tails on both sides needs its closed form split.
#include <algorithm>
#include <bit>

#include "base/precision.h"
#include "distribution/dist_node.h"

namespace odds {
namespace {

/// Past this many outcomes, a chance of an unbounded sum is cheaper from the closed form.
constexpr double kLongWindow = 3000;
constexpr std::size_t kMostTerms = 32;

/// Whether the window lies nearer the top of the bounds than the bottom.
bool nearer_top(const Support& bounds, Outcome low, Outcome high) {
  return bounds.high && (!bounds.low || width(low, *bounds.high) < width(*bounds.low, high));
}

class Copies : public DistNode {
 public:
  Copies(Outcome count, const Dist& x)
      : DistNode(x.bounds() * Support{count, count}, {}, kLinear), count_(count), x_(x) {
    depend_on(x, static_cast<double>(count));
  }

  [[nodiscard]] Outcome count() const { return count_; }
  [[nodiscard]] const Dist& each() const { return x_; }

 private:
  [[nodiscard]] const char* method() const override { return "power of a generating function"; }
  [[nodiscard]] Pmf tabulate() const override { return add_copies(x_.table(), count_); }
  [[nodiscard]] FloatPmf approximate(int depth) const override { return multiples_of(x_, depth)[count_]; }

  [[nodiscard]] std::optional<Pmf> tabulate_finely() const override {
    const int bits =
        Precision::bits() + 2 * static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count_)));
    const std::optional<Pmf> die = x_.cheap_table(bits);
    return add_truncated_copies(die ? *die : x_.table(), count_, bits);
  }

  [[nodiscard]] Pmf clamp_from_below(const Dist& x, Outcome low, Outcome high) const {
    const Outcome least = x.bounds().low.value();
    const Outcome reach = saturating_add(high, -checked_multiply(least, count_ - 1));
    return odds::clamp(add_copies(reduced(x.clamped(least, reach)), count_, high), low, high);
  }

  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    if (!bounds().finite()) {
      try {
        return DistNode::clamp(low, high);
      } catch (const NoClosedForm&) {
        if (!bounds().low && !bounds().high) throw;
      }
    }
    return nearer_top(bounds(), low, high) ? negated(clamp_from_below(-x_, -high, -low))
                                           : clamp_from_below(x_, low, high);
  }

  [[nodiscard]] RationalFunction generate() const override { return power(x_.closed_form(), count_); }
  [[nodiscard]] Fraction mean() const override { return x_.exact_mean() * count_; }
  [[nodiscard]] Fraction variance() const override { return x_.exact_variance() * count_; }
  [[nodiscard]] std::optional<Fraction> centre() const override {
    const std::optional<Fraction> its = x_.centre();
    return its ? std::optional(*its * count_) : std::nullopt;
  }

  Outcome count_;
  Dist x_;
};

class Sum : public DistNode {
 public:
  Sum(std::vector<Dist> terms, Support bounds) : DistNode(bounds, {}, kLinear), terms_(std::move(terms)) {
    for (const Dist& term : terms_) depend_on(term);
  }

  [[nodiscard]] const std::vector<Dist>& terms() const { return terms_; }

 private:
  [[nodiscard]] const char* method() const override { return "convolution"; }
  [[nodiscard]] Pmf tabulate() const override {
    Pmf sum = terms_[0].table();
    for (std::size_t i = 1; i < terms_.size(); ++i) sum = tidied(add(sum, terms_[i].table()));
    return sum;
  }

  [[nodiscard]] FloatPmf approximate(int depth) const override {
    FloatPmf sum = terms_[0].float_pmf(depth);
    for (std::size_t i = 1; i < terms_.size(); ++i) sum = add(sum, terms_[i].float_pmf(depth));
    return sum;
  }

  [[nodiscard]] std::optional<Pmf> tabulate_finely() const override {
    Pmf sum = Pmf::certain(0);
    for (const Dist& term : terms_) sum = coarsened(add(sum, coarsened(term.table())));
    return sum;
  }

  static Pmf clamp_from_below(const std::vector<Dist>& terms, Outcome least, Outcome low, Outcome high) {
    const Outcome slack = saturating_add(high, -least);
    const auto head = [&](const Dist& term) {
      return term.clamped(term.bounds().low.value(), saturating_add(term.bounds().low.value(), slack));
    };
    Pmf sum = head(terms[0]);
    Outcome start = terms[0].bounds().low.value();
    for (std::size_t i = 1; i + 1 < terms.size(); ++i) {
      start = checked_add(start, terms[i].bounds().low.value());
      sum = tidied(add_clamped(sum, head(terms[i]), start, saturating_add(start, slack)));
    }
    return add_clamped(sum, head(terms.back()), low, high);
  }

  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    const bool from_top = nearer_top(bounds(), low, high);
    const std::optional<Outcome> end = from_top ? bounds().high : bounds().low;
    if (!end) return DistNode::clamp(low, high);
    if (!bounds().finite() && (from_top ? width(low, *end) : width(*end, high)) > kLongWindow) {
      try {
        return DistNode::clamp(low, high);
      } catch (const NoClosedForm&) {  // NOLINT(bugprone-empty-catch): the terms may still have windows
      }
    }
    if (!from_top) return clamp_from_below(terms_, *end, low, high);
    std::vector<Dist> mirrored;
    mirrored.reserve(terms_.size());
    for (const Dist& term : terms_) mirrored.push_back(-term);
    return negated(clamp_from_below(mirrored, -*end, -high, -low));
  }

  [[nodiscard]] RationalFunction generate() const override {
    RationalFunction product = Fraction(1);
    for (const Dist& term : terms_) product = product * term.closed_form();
    return product;
  }

  [[nodiscard]] Fraction mean() const override {
    Fraction sum;
    for (const Dist& term : terms_) sum += term.exact_mean();
    return sum;
  }

  [[nodiscard]] Fraction variance() const override {
    Fraction sum;
    for (const Dist& term : terms_) sum += term.exact_variance();
    return sum;
  }

  [[nodiscard]] std::optional<Fraction> centre() const override {
    Fraction sum;
    for (const Dist& term : terms_) {
      const std::optional<Fraction> its = term.centre();
      if (!its) return std::nullopt;
      sum += *its;
    }
    return sum;
  }

  std::vector<Dist> terms_;
};

/// A rolled number of rolls: the composition of two generating functions.
class Compound : public DistNode {
 public:
  Compound(const Dist& count, const Dist& x)
      : DistNode(
            Support{std::max<Outcome>(count.bounds().low.value_or(0), 0), count.bounds().high} * x.bounds(),
            {count}, kMonotone),
        count_(count),
        x_(x) {
    depend_on(x, static_cast<double>(count.bounds().high.value_or(1)));
  }

 private:
  [[nodiscard]] const char* method() const override { return "composition of generating functions"; }
  /// Horner's rule over the counts. With a ceiling, no outcome of `x` is negative.
  static Pmf horner(const Pmf& count, const Pmf& x, std::optional<Outcome> ceiling) {
    Pmf sum;
    for (std::size_t i = count.size(); i-- > 0;) {
      PmfBuilder<Integer> builder;
      builder.add(sum, 1, 1);
      builder.add(0, count.weights[i], count.total);
      const Pmf step = add_copies(x, count.outcomes[i] - (i > 0 ? count.outcomes[i - 1] : 0), ceiling);
      sum = ceiling ? add_clamped(builder.finish(), step, 0, *ceiling) : add(builder.finish(), step);
      if (!odds::is_complete(count) || !odds::is_complete(x)) sum = coarsened(std::move(sum));
    }
    return sum;
  }

  [[nodiscard]] Pmf tabulate() const override {
    const Pmf& count = count_.table();
    const Pmf& x = x_.table();
    if (odds::is_complete(count) && odds::is_complete(x)) {
      const auto most = static_cast<double>(count.outcomes.back());
      const double points = most * (lattice_points(x, std::max<std::uint64_t>(spacing(x), 1)) - 1);
      reserve(0, 0,
              static_cast<double>(count.size()) * std::min(points, 1e6) *
                  (60 + most * size_in_bits(x.total) / 64));
    }
    return horner(count, x, {});
  }

  [[nodiscard]] FloatPmf approximate(int depth) const override {
    return multiples_of(x_, depth).compound(count_.float_pmf(depth));
  }

  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    try {
      return DistNode::clamp(low, high);
    } catch (const NoClosedForm&) {
      const Outcome least = x_.bounds().low.value_or(-1);
      if (least < 0 || (least == 0 && !count_.bounds().high)) throw;
      const Outcome enough = least > 0 ? ceil_divide(high, least) : kHighest;
      return odds::clamp(horner(count_.clamped(0, enough), x_.clamped(0, high), high), low, high);
    }
  }

  [[nodiscard]] RationalFunction generate() const override {
    return compose(count_.closed_form(), x_.closed_form());
  }
  [[nodiscard]] Fraction mean() const override { return count_.exact_mean() * x_.exact_mean(); }
  [[nodiscard]] Fraction variance() const override {
    return count_.exact_mean() * x_.exact_variance() + count_.exact_variance() * power(x_.exact_mean(), 2);
  }
  [[nodiscard]] std::optional<Fraction> centre() const override {
    return x_.centre() == Fraction(0) ? std::optional(Fraction(0)) : std::nullopt;
  }

  Dist count_;
  Dist x_;
};

std::pair<Outcome, Dist> as_copies(const Dist& x) {
  const auto* copies = dynamic_cast<const Copies*>(x.node());
  return copies != nullptr ? std::pair(copies->count(), copies->each()) : std::pair(Outcome{1}, x);
}

/// Adds `x` to the terms, flattening sums and counting like terms.
void gather(std::vector<Dist>& terms, const Dist& x) {
  const auto* sum = dynamic_cast<const Sum*>(x.node());
  if (sum != nullptr && terms.size() + sum->terms().size() <= kMostTerms) {
    for (const Dist& term : sum->terms()) gather(terms, term);
    return;
  }
  const auto [count, each] = as_copies(x);
  for (Dist& term : terms) {
    const auto [its_count, its_each] = as_copies(term);
    if (its_each.node() != each.node()) continue;
    term = sum_of(Dist(checked_add(count, its_count)), each);
    return;
  }
  terms.push_back(x);
}

}  // namespace

Dist operator+(const Dist& a, const Dist& b) {
  if (const std::optional<Outcome> offset = a.certain()) return affine(b, 1, *offset);
  if (const std::optional<Outcome> offset = b.certain()) return affine(a, 1, *offset);
  if (Interned::in_use()) {
    // Sums that differ by a constant then share one table.
    const auto [left, left_offset] = without_offset(a);
    const auto [right, right_offset] = without_offset(b);
    const auto is_small = [](Outcome offset) { return std::abs(offset) < (Outcome{1} << 32); };
    if ((left_offset != 0 || right_offset != 0) && is_small(left_offset) && is_small(right_offset))
      return affine(left + right, 1, left_offset + right_offset);
  }
  std::vector<Dist> terms;
  gather(terms, a);
  gather(terms, b);
  if (terms.size() == 1) return terms[0];
  return Interned::get(Interned::Operation::sum, terms, {},
                       [&] { return make_dist<Sum>(terms, a.bounds() + b.bounds()); });
}

Dist sum_of(const Dist& count, const Dist& x) {
  if (const std::optional<Outcome> each = x.certain()) return affine(count, *each, 0);
  const std::optional<Outcome> n = count.certain();
  if (!n)
    return Interned::get(Interned::Operation::compound, {count, x}, {},
                         [&] { return make_dist<Compound>(count, x); });
  if (*n <= 1) return *n == 0 ? Dist(0) : x;
  const auto [inner, each] = as_copies(x);
  const Outcome all = checked_multiply(*n, inner);
  return Interned::get(Interned::Operation::copies, {each}, {all},
                       [&, &die = each] { return make_dist<Copies>(all, die); });
}

}  // namespace odds
