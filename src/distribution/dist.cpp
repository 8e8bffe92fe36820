// Bounds, closed forms and moments, and the defaults of `DistNode`.
#include "distribution/dist.h"

#include <algorithm>
#include <limits>

#include "base/precision.h"
#include "distribution/dist_node.h"
#include "distribution/summary.h"

namespace odds {
namespace {

/// A deeper node is worked out at once, so that native recursion over nodes stays shallow.
constexpr int kDeepestNode = 48;
/// A closed form is seldom larger than this share of the work that made it.
constexpr double kWorkPerRetainedByte = 8;
/// A moment of an unbounded roll is bounded from its table once its closed form has taken this share of the
/// work that exact numbers may, unless the table takes longer still.
constexpr double kShareForExactMoment = 0.12;
constexpr double kLeastWorkForExactMoment = 3e7;
constexpr double kMostWorkForTruncatedMoment = 1e9;

bool is_palindrome(const Pmf& table) {
  for (std::size_t i = 1, j = table.size(); i < j; ++i, --j) {
    const auto gap = [&](std::size_t k) {
      return static_cast<std::uint64_t>(table.outcomes[k]) -
             static_cast<std::uint64_t>(table.outcomes[k - 1]);
    };
    if (table.weights[i - 1] != table.weights[j - 1] || gap(i) != gap(j - 1)) return false;
  }
  return true;
}

class Listed : public DistNode {
 public:
  explicit Listed(const Pmf& table)
      : DistNode(table.empty() ? Support{0, 0} : Support{table.outcomes.front(), table.outcomes.back()}, {},
                 {.route = Route::none, .tight = true, .symmetric = is_palindrome(table)}) {
    add_bits(size_in_bits(table.total));
    if (!odds::is_complete(table)) mark_truncated();
  }

 private:
  [[nodiscard]] const char* method() const override { return "table"; }
  // Dist stores the table in the cache.
  [[nodiscard]] Pmf tabulate() const override { return self().table(); }
};

/// The mean and variance of the distribution proportional to these weights.
template <class OutcomeAt>
std::pair<Fraction, Fraction> moments(const std::vector<Integer>& weights, const OutcomeAt& outcome_at) {
  Integer mass;
  Integer first;
  Integer second;
  spend(static_cast<double>(weights.size()) * 3 * multiply_work(height(weights), 64));
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Integer outcome = outcome_at(i);
    mass += weights[i];
    first.add_product(weights[i], outcome);
    second.add_product(weights[i], outcome * outcome);
  }
  return {{first, mass}, {second * mass - first * first, mass * mass}};
}

std::pair<Fraction, Fraction> moments(const Pmf& table) {
  return moments(table.weights, [&](std::size_t i) { return table.outcomes[i]; });
}

/// Means and variances add under products, so each factor is taken alone.
std::pair<Fraction, Fraction> moments(const RationalFunction& f) {
  const auto exponent = [](std::size_t i) { return static_cast<Outcome>(i); };
  auto [mean, variance] = moments(f.numerator(), exponent);
  for (const Factor& factor : f.factors()) {
    const auto [its_mean, its_variance] = moments(factor.base, exponent);
    mean += its_mean * -factor.power;
    variance += its_variance * -factor.power;
  }
  return {mean + f.shift(), variance};
}

std::pair<Fraction, Fraction> exact_moments(const Dist& x) {
  if (!x.bounds().finite()) return moments(x.closed_form());
  if (!is_complete(x.table())) throw NoClosedForm(kNoClosedForm);
  return moments(x.table());
}

/// A whole number that is safely above one that was worked out in doubles.
Integer above(double size) {
  int exponent = 0;
  const auto mantissa =
      static_cast<std::int64_t>(std::ldexp(std::frexp(size * 1.001 + 1, &exponent), 30)) + 1;
  return floor_quotient(Integer(mantissa) << exponent, Integer(1) << 30) + 1;
}

/// A distance from `mean` that bounds what the missing mass adds to a moment. Nothing if none is known.
std::optional<Integer> reach_of_missing_mass(const Dist& x, const Fraction& mean,
                                             const std::function<GrowthBound()>& growth) {
  if (x.is_complete() && x.bounds().finite())
    return Integer(x.bounds().high.value()) - x.bounds().low.value();
  const Pmf& table = x.table();
  if (is_complete(table)) return 0;
  const bool has_absolute_error = table.tolerance && !table.tolerance->absolute_error.is_zero();
  const Fraction least = has_absolute_error ? std::min(missing_mass(table), table.tolerance->absolute_error)
                                            : missing_mass(table);
  const double reach =
      (growth ? growth() : GrowthBound{})
          .reach(static_cast<double>(least.denominator().bits() - least.numerator().bits() + 1));
  if (!(reach < std::numeric_limits<double>::max() / 4)) return std::nullopt;
  // The margin covers what truncation does to the table's own variance.
  return (above(reach) + abs(mean).floor() + 1) * 2;
}

std::optional<Interval> truncated_moment(const Dist& x, int order,
                                         const std::function<GrowthBound()>& growth) {
  const Pmf& table = x.table();
  if (table.empty()) throw Undecided();
  const auto [mean, variance] = moments(table);
  const std::optional<Integer> known_reach = reach_of_missing_mass(x, mean, growth);
  if (!known_reach) return std::nullopt;
  const Integer& reach = *known_reach;
  Fraction slack = missing_mass(table) * power(reach, order);
  if (const Tolerance* tolerance = table.tolerance.get()) {
    // Up to `absolute_error`, the missing mass is proportional to the table's own chances.
    const Fraction shift =
        tolerance->relative * (floor_sqrt(variance.floor()) + 1) + tolerance->absolute_error * reach;
    const Fraction spread =
        tolerance->relative * variance + tolerance->absolute_error * (reach * reach * 2) + shift * shift;
    slack = std::min(slack, order == 1 ? shift : spread);
  }
  const Fraction& value = order == 1 ? mean : variance;
  return Interval(value - slack, value + slack);
}

}  // namespace

Support operator+(const Support& a, const Support& b) {
  Support sum;
  if (a.low && b.low) sum.low = checked_add(*a.low, *b.low);
  if (a.high && b.high) sum.high = checked_add(*a.high, *b.high);
  return sum;
}

Support operator*(const Support& a, const Support& b) {
  Support product{kHighest, kLowest};
  for (const int end_a : {-1, 1}) {
    for (const int end_b : {-1, 1}) {
      const std::optional<Outcome>& x = end_a < 0 ? a.low : a.high;
      const std::optional<Outcome>& y = end_b < 0 ? b.low : b.high;
      const Outcome corner = checked_multiply(x.value_or(end_a), y.value_or(end_b));
      if ((x && y) || corner == 0) {
        product = hull(product, {corner, corner});
      } else {
        (corner < 0 ? product.low : product.high).reset();
      }
    }
  }
  return product;
}

Support hull(const Support& a, const Support& b) {
  Support both;
  if (a.low && b.low) both.low = std::min(*a.low, *b.low);
  if (a.high && b.high) both.high = std::max(*a.high, *b.high);
  return both;
}

GrowthBound growth_within(const Support& bounds) {
  if (!bounds.low || !bounds.high) return {};
  return {.scale = static_cast<double>(std::max(std::abs(*bounds.low), std::abs(*bounds.high)))};
}

void DistNode::depend_on(const Dist& input, double times) {
  bits_ += times * input.node()->bits_;
  traits_.tight = traits_.tight && input.is_tight();
  traits_.symmetric = traits_.symmetric && input.is_symmetric();
  complete_ = complete_ && input.is_complete();
  depth_ = std::max(depth_, input.node()->depth_ + 1);
}

Pmf DistNode::clamp(Outcome low, Outcome high) const {
  return bounds_.finite() ? odds::clamp(self().table(), low, high) : odds::clamp(self().tails(), low, high);
}

Pmf DistNode::tabulate_by_windows() const {
  if (bounds_.low && bounds_.high) return clamp(*bounds_.low, *bounds_.high);
  return inside(covering([&](Outcome low, Outcome high) { return clamp(low, high); }, bounds_,
                         bounds_.low || bounds_.high ? 0 : whole_part(self().exact_mean()),
                         Fraction(1, Integer(1) << Precision::bits())));
}

RationalFunction DistNode::generate() const {
  throw NoClosedForm(kNoClosedForm);
}

Fraction DistNode::mean() const {
  return exact_moments(self()).first;
}

Fraction DistNode::variance() const {
  return exact_moments(self()).second;
}

template <class T, class Compute>
const T& DistNode::attempt(Attempt<T> Exact::* which, const Compute& compute) const {
  if (!complete_) throw NoClosedForm(kNoClosedForm);
  if (!exact_) exact_ = std::make_unique<Exact>();
  Attempt<T>& slot = (*exact_).*which;
  if (slot.failure != nullptr) throw NoClosedForm(slot.failure);
  if (slot.result) return *slot.result;
  const Profile::Step step(method(), part_);
  const double spent_before = work_so_far().spent;
  try {
    std::optional<ClosedFormBudget> closed_form_budget;
    if (!bounds_.finite()) closed_form_budget.emplace(work_factor() * Precision::closed_form_work());
    slot.result.emplace(compute());
    retain((work_so_far().spent - spent_before) / kWorkPerRetainedByte);
    return *slot.result;
  } catch (const NoClosedForm& none) {
    slot.failure = none.reason;
    throw;
  }
}

Dist::Dist(Outcome certain) : Dist(Pmf::certain(certain)) {}

Dist::Dist(Pmf table) : node_(std::make_shared<Listed>(table)) {
  node_->table_ = std::move(table);
}

Dist::Dist(std::shared_ptr<const DistNode> node) : node_(std::move(node)) {
  if (node_->depth_ <= kDeepestNode) return;
  // `self()` comes back to this constructor, so the depth is reset first.
  std::const_pointer_cast<DistNode>(node_)->depth_ = 0;
  if (is_complete() && !bounds().finite()) {
    try {
      *this = from_closed_form(closed_form(), bounds());
      return;
    } catch (const NoClosedForm& none) {
      note_truncation(none.reason);
    }
  }
  *this = Dist(reduced(table()));
}

const Support& Dist::bounds() const {
  return node_->bounds_;
}

bool Dist::is_complete() const {
  return node_->complete_;
}

std::optional<Outcome> Dist::certain() const {
  return is_complete() && bounds().low == bounds().high ? bounds().low : std::nullopt;
}

bool Dist::is_tight() const {
  return node_->traits_.tight && is_complete();
}

double Dist::bits() const {
  return node_->bits_;
}

bool Dist::is_symmetric() const {
  return node_->traits_.symmetric && is_complete() && bounds().finite();
}

std::optional<Fraction> Dist::centre() const {
  if (is_symmetric()) return Fraction(Integer(bounds().low.value()) + bounds().high.value(), 2);
  return is_complete() && !bounds().finite() ? node_->centre() : std::nullopt;
}

GrowthBound Dist::growth() const {
  return is_complete() ? node_->growth() : GrowthBound{};
}

const RationalFunction& Dist::closed_form() const {
  return node_->attempt(&DistNode::Exact::closed_form,
                        [&] { return bounds().finite() ? to_rational(table()) : node_->generate(); });
}

const TwoSidedSeries& Dist::tails() const {
  return node_->attempt(&DistNode::Exact::tails, [&]() -> TwoSidedSeries {
    if (bounds().low) return {closed_form(), {}};
    if (bounds().high) return {{}, closed_form().stretched(-1)};
    return partial_fractions(closed_form());
  });
}

const Fraction& Dist::exact_mean() const {
  return node_->attempt(&DistNode::Exact::mean, [&] { return node_->mean(); });
}

const Fraction& Dist::exact_variance() const {
  return node_->attempt(&DistNode::Exact::variance, [&] { return node_->variance(); });
}

std::optional<Interval> Dist::moment(int order, const std::function<GrowthBound()>& growth) const {
  const auto exactly = [&] { return Interval(order == 1 ? exact_mean() : exact_variance()); };
  const auto bounded = [&] {
    const std::optional<Interval> own = is_complete() ? node_->bound_moment(order) : std::nullopt;
    return own ? own : truncated_moment(*this, order, growth);
  };
  const auto within = [](double work, bool exact, const auto& find) -> std::optional<Interval> {
    try {
      const SpeculativeBudget speculation(work, exact);
      return find();
    } catch (const TooCostly&) {
      return std::nullopt;
    }
  };
  const Precision::Settings& precision = Precision::settings();
  try {
    if (growth && !bounds().finite() && precision.arithmetic != Arithmetic::exact && !precision.many_digits &&
        !SpeculativeBudget::is_exact()) {
      const double work = std::max(kLeastWorkForExactMoment, kShareForExactMoment * precision.work_limit);
      std::optional<Interval> found =
          order < node_->slow_moment_ ? within(work, true, exactly) : std::nullopt;
      if (!found) node_->slow_moment_ = std::min(node_->slow_moment_, order);
      if (!found) found = within(kMostWorkForTruncatedMoment, false, bounded);
      if (found && !found->is_exact()) note_rounding();
      if (found) return found;
    }
    return exactly();
  } catch (const NoClosedForm& none) {
    note_truncation(none.reason);
    return bounded();
  }
}

std::optional<Interval> Dist::mean(const std::function<GrowthBound()>& growth) const {
  return moment(1, growth);
}

std::optional<Interval> Dist::variance(const std::function<GrowthBound()>& growth) const {
  return moment(2, growth);
}

}  // namespace odds
