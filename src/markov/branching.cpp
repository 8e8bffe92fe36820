// The generating function is algebraic, and has no closed form here. But the means solve a linear system in
// the mean numbers of children, and so do the variances. A table comes from following one more generation at
// a time, which costs a product of tables for each. If every birth raises the total, the outcomes below a
// threshold soon stop changing, and are then exact.
#include "markov/branching.h"

#include <algorithm>

#include "distribution/dist_node.h"
#include "markov/linear_system.h"

namespace odds {
namespace {

constexpr const char* kBranches = "the recursion branches";
constexpr double kWorkForExactWindow = 2e7;
/// The generations are followed with this many more bits than the table needs.
constexpr int kGuardBits = 32;

/// In the row of each type, how many of it are born on average to each other.
SparseMatrix parents_of(const BranchingProcess& process) {
  SparseMatrix parents(process.size());
  for (std::size_t type = 0; type < process.size(); ++type) {
    for (const Birth& birth : process[type]) {
      for (const auto& [child, count] : birth.children) parents[child][type] += birth.chance * count;
    }
  }
  return parents;
}

/// Every family has a member without children.
Support bounds_of(const BranchingProcess& process) {
  Support any{0, 0};
  std::optional<Support> childless;
  for (const std::vector<Birth>& births : process) {
    for (const Birth& birth : births) {
      const Support& its = birth.reward.bounds();
      any = hull(any, its);
      if (birth.children.empty()) childless = hull(childless.value_or(its), its);
    }
  }
  return childless.value() + any * Support{0, {}};
}

class BranchingTotal : public DistNode {
 public:
  explicit BranchingTotal(BranchingProcess process)
      : DistNode(bounds_of(process)), process_(std::move(process)) {}

 private:
  [[nodiscard]] const char* method() const override { return "branching process"; }

  /// Each table takes in one more generation. False if none has changed.
  template <class RewardOf, class Add, class Tidy>
  bool follow(std::vector<Pmf>& tables, const RewardOf& reward_of, const Add& plus, const Tidy& tidy) const {
    bool has_changed = false;
    for (std::size_t type = tables.size(); type-- > 0;) {
      PmfBuilder<Integer> builder;
      for (const Birth& birth : process_[type]) {
        Pmf sum = reward_of(birth.reward);
        for (const auto& [child, count] : birth.children) {
          for (Outcome i = 0; i < count; ++i) sum = tidy(plus(sum, tables[child]));
        }
        builder.add(sum, birth.chance.numerator(), birth.chance.denominator());
      }
      Pmf next = tidy(builder.finish());
      has_changed = has_changed || missing_mass(next) < missing_mass(tables[type]);
      tables[type] = std::move(next);
    }
    return has_changed;
  }

  [[nodiscard]] Pmf tabulate() const override {
    note_truncation(kBranches);
    const Fraction negligible(1, Integer(1) << Precision::bits());
    std::vector<Pmf> tables(process_.size());
    while (missing_mass(tables[0]) > negligible &&
           follow(
               tables, [](const Dist& reward) { return reward.table(); },
               [](const Pmf& a, const Pmf& b) { return add(a, b); },
               [](Pmf table) { return coarsened(std::move(table), Precision::bits() + kGuardBits); })) {
    }
    return tables[0];
  }

  [[nodiscard]] bool births_rise() const {
    const Outcome least = bounds().low.value_or(-1);
    const auto rises = [&](const Birth& birth) {
      const bool branches =
          birth.children.size() > 1 || (!birth.children.empty() && birth.children.begin()->second > 1);
      return birth.children.empty() || birth.reward.bounds().low > 0 || (branches && least > 0);
    };
    return least >= 0 && std::ranges::all_of(process_, [&](const auto& births) {
             return std::ranges::all_of(births, rises);
           });
  }

  [[nodiscard]] Pmf clamp(Outcome low, Outcome high) const override {
    if (!births_rise()) throw NoClosedForm(kBranches);
    const auto below = [&](const Dist& reward) {
      return add(reward.clamped(-1, high), Pmf::certain(0), high);
    };
    std::vector<Pmf> tables(process_.size());
    try {
      const ClosedFormBudget closed_form_budget(Precision::settings().arithmetic == Arithmetic::exact
                                                    ? Precision::closed_form_work()
                                                    : kWorkForExactWindow);
      while (follow(tables, below, [&](const Pmf& a, const Pmf& b) { return add(a, b, high); }, reduced)) {
      }
    } catch (const NoClosedForm&) {
      throw NoClosedForm(kBranches);
    }
    const auto is_whole = [&](const Birth& birth) {
      return odds::is_complete(birth.reward.clamped(-1, high));
    };
    if (!std::ranges::all_of(process_,
                             [&](const auto& births) { return std::ranges::all_of(births, is_whole); }))
      throw NoClosedForm(kBranches);
    const Integer total = tables[0].total;
    return odds::clamp(with_rest_at(std::move(tables[0]), high, total), low, high);
  }

  [[nodiscard]] RationalFunction generate() const override { throw NoClosedForm(kBranches); }

  /// For each type, the mean of `own` over its births, and over those of all that descend from it.
  template <class Own>
  [[nodiscard]] std::vector<Fraction> summed(const Own& own) const {
    std::vector<Fraction> each(process_.size());
    for (std::size_t type = 0; type < process_.size(); ++type) {
      for (const Birth& birth : process_[type]) each[type] += birth.chance * own(type, birth);
    }
    return solve_flow(parents_of(process_), each).value();
  }

  [[nodiscard]] std::vector<Fraction> means() const {
    return summed([](std::size_t /*type*/, const Birth& birth) { return birth.reward.exact_mean(); });
  }
  [[nodiscard]] Fraction mean() const override { return means()[0]; }

  // By the law of total variance.
  [[nodiscard]] Fraction variance() const override {
    const std::vector<Fraction> mean = means();
    return summed([&](std::size_t type, const Birth& birth) {
      Fraction surplus = birth.reward.exact_mean() - mean[type];
      for (const auto& [child, count] : birth.children) surplus += mean[child] * count;
      return birth.reward.exact_variance() + surplus * surplus;
    })[0];
  }

  BranchingProcess process_;
};

}  // namespace

std::optional<Dist> total_of(BranchingProcess process) {
  for (const std::vector<Birth>& births : process) {
    Fraction all;
    for (const Birth& birth : births) all += birth.reward.is_complete() ? birth.chance : 0;
    if (all != 1) return std::nullopt;
  }
  if (!solve_flow(parents_of(process), std::vector<Fraction>(process.size(), 1))) return std::nullopt;
  return make_dist<BranchingTotal>(std::move(process));
}

}  // namespace odds
