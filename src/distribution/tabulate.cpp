// The tables and windows of a Dist: which route gives them, and what is kept for the next time.
#include "distribution/choice.h"
#include "distribution/dist_node.h"
#include "distribution/summary.h"

namespace odds {
namespace {

/// Covers the chance that is dropped from all the outcomes of all the steps.
constexpr int kSpareDepth = 56;
/// An input that takes no more work than this is tabulated exactly, and then rounded once.
constexpr double kCheapWork = 2e7;
/// Windows are shared once this many were asked for, if they lie no further apart than this on average.
constexpr int kAsksBeforeSharing = 3;
constexpr double kMostGap = 100;
constexpr std::size_t kShortTable = 32;
/// Long integers get only this share of their work for a roll that is truncated anyway.
constexpr double kShareForTruncated = 0.04;

Pmf retained(Pmf table) {
  retain(static_cast<double>(table.size()) * (16 + size_in_bits(table.total) / 8));
  return table;
}

/// Forces floating point on another roll.
class Rounded : public DistNode {
 public:
  explicit Rounded(const Dist& x)
      : DistNode(x.bounds(), {x}, {.route = Route::none, .tight = true, .symmetric = true}), x_(x) {}

 private:
  [[nodiscard]] const char* method() const override { return "rounding"; }
  [[nodiscard]] Pmf tabulate() const override {
    note_rounding();
    return to_table(x_.float_pmf(float_depth(bounds().finite())));
  }
  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    return odds::clamp(self().table(), low, high);
  }
  [[nodiscard]] Fraction mean() const override { return x_.exact_mean(); }
  [[nodiscard]] Fraction variance() const override { return x_.exact_variance(); }

  Dist x_;
};

}  // namespace

int float_depth(bool finite) {
  return finite && Precision::settings().deep ? FloatPmf::kDeepest
                                              : std::min(Precision::bits() + kSpareDepth, FloatPmf::kDeepest);
}

Dist as_asked(const Dist& x) {
  return Precision::settings().arithmetic == Arithmetic::floating && !x.certain() ? make_dist<Rounded>(x) : x;
}

Multiples multiples_of(const Dist& x, int depth) {
  std::optional<Pmf> die = x.cheap_table(depth);
  return die ? Multiples(std::move(*die), depth) : Multiples(x.float_pmf(depth));
}

template <class Exactly, class InFloats>
void DistNode::choose(const Exactly& exactly, const InFloats& in_floats) const {
  const bool may_gain = bits_ > kShortBits || !bounds_.finite() || !complete_;
  if (traits_.route == Route::chooses && may_gain)
    return exact_or_float(exactly, in_floats, complete_ ? work_factor() : kShareForTruncated);
  std::optional<SpeculativeBudget::Pause> pause;
  if (traits_.route == Route::none) pause.emplace();
  exactly();
}

FloatPmf DistNode::approximate(int depth) const {
  const std::optional<Pmf> cheap = self().cheap_table(depth);
  return {cheap ? *cheap : self().table(), depth};
}

const FloatPmf& DistNode::approximation(int depth) const {
  for (const std::unique_ptr<const FloatPmf>& known : approximations_) {
    if (known->depth == depth) return *known;
  }
  const Profile::Step step("floating point", part_);
  auto approximated = std::make_unique<const FloatPmf>(approximate(depth));
  retain(24 * static_cast<double>(approximated->table.size()));
  return *approximations_.emplace_back(std::move(approximated));
}

const Pmf& DistNode::rounded_table() const {
  // Exact numbers were too slow for this node before, so an exact speculation gives up at once.
  if (SpeculativeBudget::is_exact()) throw TooCostly(0);
  if (!rounded_) {
    std::optional<Pmf> fine = Precision::settings().many_digits ? tabulate_finely() : std::nullopt;
    rounded_ = std::make_unique<Pmf>(
        retained(fine ? std::move(*fine) : to_table(approximation(float_depth(bounds_.finite())))));
  }
  note_rounding();
  return *rounded_;
}

const Pmf& Dist::table() const {
  const DistNode& node = *node_;
  if (node.table_) {
    note_inexactness(node.table_inexactness_);
    return *node.table_;
  }
  if (node.rounded_ && Precision::settings().arithmetic != Arithmetic::exact) return node.rounded_table();
  const auto exactly = [&] {
    const Profile::Step step(node.method(), node.part_);
    Inexactness inexactness;
    Pmf table = keeping_inexactness(inexactness, [&] { return node.tabulate(); });
    if (table.tolerance) {
      node.rounded_ = std::make_unique<Pmf>(retained(std::move(table)));
    } else {
      node.table_ = retained(tidied(std::move(table)));
      node.table_inexactness_ = inexactness;
    }
  };
  node.choose(exactly, [&] { (void)node.rounded_table(); });
  return node.table_ ? *node.table_ : *node.rounded_;
}

const FloatPmf& Dist::float_pmf(int depth) const {
  const bool may_be_exact = node_->traits_.route != DistNode::Route::none && node_->approximations_.empty() &&
                            Precision::settings().arithmetic != Arithmetic::floating;
  if (const std::optional<Pmf> cheap = may_be_exact ? cheap_table(depth) : std::nullopt) {
    node_->approximations_.push_back(std::make_unique<const FloatPmf>(*cheap, depth));
  }
  return node_->approximation(depth);
}

std::optional<Pmf> Dist::cheap_table(int depth) const {
  try {
    const SpeculativeBudget speculation(kCheapWork, true);
    if (bounds().finite() || !is_complete()) return table();
    const Outcome centre = bounds().low || bounds().high ? 0 : whole_part(exact_mean());
    return inside(covering([&](Outcome low, Outcome high) { return clamp(tails(), low, high); }, bounds(),
                           centre, Fraction(1, Integer(1) << depth)));
  } catch (const TooCostly&) {
    return std::nullopt;
  } catch (const NoClosedForm&) {
    return std::nullopt;
  }
}

Pmf DistNode::exact_window(Outcome low, Outcome high) const {
  if (bounds_.finite() && table_) return odds::clamp(self().table(), low, high);
  const Profile::Step step(method(), part_);
  if (bounds_.finite()) return clamp(low, high);
  try {
    // Enough for another route after a closed form has been given up.
    const ClosedFormBudget closed_form_budget(2 * Precision::closed_form_work());
    return clamp(low, high);
  } catch (const NoClosedForm& none) {
    note_truncation(none.reason);
    return odds::clamp(self().table(), low, high);
  }
}

Pmf DistNode::shared_window(Outcome low, Outcome high) const {
  const auto window = [&](Outcome from, Outcome to) {
    const auto in_floats = [&] { return odds::clamp(rounded_table(), from, to); };
    if (rounded_) return in_floats();
    Pmf table;
    choose([&] { table = exact_window(from, to); }, [&] { table = in_floats(); });
    return table;
  };
  if (rounded_ && SpeculativeBudget::is_exact()) throw TooCostly(0);
  if (!windows_) windows_ = std::make_unique<WindowCache>();
  WindowCache& windows = *windows_;
  ++windows.asked;
  if (windows.sums && low >= windows.low && high <= windows.high) {
    note_inexactness(windows.inexactness);
    return windows.sums->clamped(low, high);
  }
  Outcome from = std::min(low, windows.low);
  Outcome to = std::max(high, windows.high);
  if (windows.asked < kAsksBeforeSharing || width(from, to) > kMostGap * windows.asked) {
    if (!windows.sums) windows = {.low = from, .high = to, .asked = windows.asked};
    return window(low, high);
  }
  // Doubling the window keeps the total work within a few times that of the last.
  const Outcome margin = std::max<Outcome>(to - from, 16);
  if (from < windows.low) from = std::max(saturating_add(from, -margin), bounds_.low.value_or(kLowest));
  if (to > windows.high) to = std::min(saturating_add(to, margin), bounds_.high.value_or(kHighest));
  Inexactness inexactness;
  RunningSums sums(retained(keeping_inexactness(inexactness, [&] { return window(from, to); })));
  windows = {
      .low = from, .high = to, .asked = windows.asked, .sums = std::move(sums), .inexactness = inexactness};
  return windows.sums->clamped(low, high);
}

Pmf Dist::clamped(Outcome low, Outcome high) const {
  if (!is_complete()) return clamp(table(), low, high);
  const Outcome least = bounds().low.value_or(kLowest);
  const Outcome most = bounds().high.value_or(kHighest);
  if (high <= least || low == high) return Pmf::certain(high);
  if (low >= most) return Pmf::certain(low);
  low = std::max(low, least);
  high = std::min(high, most);
  if (low == high) return Pmf::certain(low);
  const bool is_short = node_->table_ && bounds().finite() && node_->table_->size() <= kShortTable;
  return is_short ? clamp(table(), low, high) : node_->shared_window(low, high);
}

}  // namespace odds
