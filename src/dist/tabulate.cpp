// The tables and windows of a Dist: which route gives them, and what is kept for the next time.
#include "dist/choice.h"
#include "dist/recipe.h"
#include "dist/summary.h"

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

Table retained(Table table) {
  retain(static_cast<double>(table.size()) * (16 + size_in_bits(table.total) / 8));
  return table;
}

/// Forces floating point on another roll.
class Rounded : public Recipe {
 public:
  explicit Rounded(const Dist& x) : Recipe(x.bounds(), {x}, {Route::none, true, true}), x_(x) {}

 private:
  [[nodiscard]] Table tabulate() const override {
    Precision::note_rounding();
    return to_table(x_.rough(rough_depth(bounds().finite())));
  }
  [[nodiscard]] Table clamp(Outcome low, Outcome high) const override {
    return odds::clamp(self().table(), low, high);
  }
  [[nodiscard]] Fraction mean() const override { return x_.exact_mean(); }
  [[nodiscard]] Fraction variance() const override { return x_.exact_variance(); }

  Dist x_;
};

}  // namespace

int rough_depth(bool finite) {
  return finite && Precision::settings().deep ? Rough::kDeepest
                                              : std::min(Precision::bits() + kSpareDepth, Rough::kDeepest);
}

Dist as_asked(const Dist& x) {
  return Precision::settings().arithmetic == Arithmetic::floating && !x.certain() ? make_dist<Rounded>(x) : x;
}

Multiples multiples_of(const Dist& x, int depth) {
  std::optional<Table> die = x.cheap_table(depth);
  return die ? Multiples(std::move(*die), depth) : Multiples(x.rough(depth));
}

template <class Exactly, class Roughly>
void Recipe::choose(const Exactly& exactly, const Roughly& roughly) const {
  const bool may_gain = bits_ > kShortBits || !bounds_.finite() || !whole_;
  if (traits_.route == Route::chooses && may_gain) return exact_or_rough(exactly, roughly, patience());
  std::optional<Trial::Pause> pause;
  if (traits_.route == Route::none) pause.emplace();
  exactly();
}

Rough Recipe::approximate(int depth) const {
  const std::optional<Table> cheap = self().cheap_table(depth);
  return {cheap ? *cheap : self().table(), depth};
}

const Rough& Recipe::approximation(int depth) const {
  for (const std::unique_ptr<const Rough>& known : approximations_) {
    if (known->depth == depth) return *known;
  }
  auto rough = std::make_unique<const Rough>(approximate(depth));
  retain(24 * static_cast<double>(rough->table.size()));
  return *approximations_.emplace_back(std::move(rough));
}

const Table& Recipe::rounded_table() const {
  // Exact numbers were too slow before, so whoever is trying them need not wait.
  if (Trial::is_exact()) throw TooCostly(0);
  if (!rounded_) {
    std::optional<Table> fine = Precision::settings().many_digits ? tabulate_finely() : std::nullopt;
    rounded_ = std::make_unique<Table>(
        retained(fine ? std::move(*fine) : to_table(approximation(rough_depth(bounds_.finite())))));
  }
  Precision::note_rounding();
  return *rounded_;
}

const Table& Dist::table() const {
  const Recipe& recipe = *recipe_;
  if (recipe.table_) return *recipe.table_;
  if (recipe.rounded_ && Precision::settings().arithmetic != Arithmetic::exact) return recipe.rounded_table();
  const auto exactly = [&] {
    Table table = recipe.tabulate();
    if (table.tolerance) {
      recipe.rounded_ = std::make_unique<Table>(retained(std::move(table)));
    } else {
      recipe.table_ = retained(tidied(std::move(table)));
    }
  };
  recipe.choose(exactly, [&] { (void)recipe.rounded_table(); });
  return recipe.table_ ? *recipe.table_ : *recipe.rounded_;
}

const Rough& Dist::rough(int depth) const {
  const bool may_be_exact = recipe_->traits_.route != Recipe::Route::none &&
                            recipe_->approximations_.empty() &&
                            Precision::settings().arithmetic != Arithmetic::floating;
  if (const std::optional<Table> cheap = may_be_exact ? cheap_table(depth) : std::nullopt) {
    recipe_->approximations_.push_back(std::make_unique<const Rough>(*cheap, depth));
  }
  return recipe_->approximation(depth);
}

std::optional<Table> Dist::cheap_table(int depth) const {
  try {
    const Trial trial(kCheapWork, true);
    if (bounds().finite() || !is_whole()) return table();
    const Outcome centre = bounds().low || bounds().high ? 0 : whole_part(exact_mean());
    return inside(covering([&](Outcome low, Outcome high) { return clamp(tails(), low, high); }, bounds(),
                           centre, Fraction(1, Integer(1) << depth)));
  } catch (const TooCostly&) {
    return std::nullopt;
  } catch (const NoClosedForm&) {
    return std::nullopt;
  }
}

Table Recipe::exact_window(Outcome low, Outcome high) const {
  if (bounds_.finite()) return table_ ? odds::clamp(*table_, low, high) : clamp(low, high);
  try {
    // Enough for another route after a closed form has been given up.
    const Allowance allowance(2 * Precision::closed_form_allowance());
    return clamp(low, high);
  } catch (const NoClosedForm& none) {
    Precision::note_cut(none.reason);
    return odds::clamp(self().table(), low, high);
  }
}

Table Recipe::shared_window(Outcome low, Outcome high) const {
  const auto window = [&](Outcome from, Outcome to) {
    const auto roughly = [&] { return odds::clamp(rounded_table(), from, to); };
    if (rounded_) return roughly();
    Table table;
    choose([&] { table = exact_window(from, to); }, [&] { table = roughly(); });
    return table;
  };
  if (rounded_ && Trial::is_exact()) throw TooCostly(0);
  if (!recent_) recent_ = std::make_unique<Recent>();
  Recent& recent = *recent_;
  ++recent.asked;
  if (recent.sums && low >= recent.low && high <= recent.high) return recent.sums->clamped(low, high);
  Outcome from = std::min(low, recent.low);
  Outcome to = std::max(high, recent.high);
  if (recent.asked < kAsksBeforeSharing || width(from, to) > kMostGap * recent.asked) {
    if (!recent.sums) recent = {from, to, recent.asked};
    return window(low, high);
  }
  // Doubling the window keeps the total work within a few times that of the last.
  const Outcome margin = std::max<Outcome>(to - from, 16);
  if (from < recent.low) from = std::max(saturating_add(from, -margin), bounds_.low.value_or(kLowest));
  if (to > recent.high) to = std::min(saturating_add(to, margin), bounds_.high.value_or(kHighest));
  recent = {from, to, recent.asked, RunningSums(retained(window(from, to)))};
  return recent.sums->clamped(low, high);
}

Table Dist::clamped(Outcome low, Outcome high) const {
  if (!is_whole()) return clamp(table(), low, high);
  const Outcome least = bounds().low.value_or(kLowest);
  const Outcome most = bounds().high.value_or(kHighest);
  if (high <= least || low == high) return Table::certain(high);
  if (low >= most) return Table::certain(low);
  low = std::max(low, least);
  high = std::min(high, most);
  if (low == high) return Table::certain(low);
  const bool is_short = recipe_->table_ && bounds().finite() && recipe_->table_->size() <= kShortTable;
  return is_short ? clamp(table(), low, high) : recipe_->shared_window(low, high);
}

}  // namespace odds
