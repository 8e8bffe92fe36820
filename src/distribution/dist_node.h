#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <utility>

#include "base/inexactness.h"
#include "base/profile.h"
#include "distribution/dist.h"
#include "distribution/float_sum.h"
#include "distribution/interning.h"
#include "distribution/running_sums.h"

namespace odds {

/// One way of making a Dist. A subclass says how to tabulate it, and overrides whatever else it can do better
/// than the defaults, which go through the table (finite) or the closed form (unbounded). Only the tables are
/// asked of a node that is not complete; the others may throw `NoClosedForm`.
class DistNode : public std::enable_shared_from_this<DistNode> {
 public:
  DistNode(const DistNode&) = delete;
  DistNode& operator=(const DistNode&) = delete;
  virtual ~DistNode() = default;

  [[nodiscard]] const Support& bounds() const { return bounds_; }

 protected:
  /// How a node gets its table in floating point.
  enum class Route : std::uint8_t {
    none,     ///< Its exact table is rounded.
    chooses,  ///< It overrides `approximate`, and uses that when exact numbers would be slow.
    follows,  ///< It overrides `approximate`, but only relabels its one input, which does the choosing.
  };

  /// `tight` and `symmetric` hold only if they also hold for every input.
  struct Traits {
    Route route = Route::none;
    bool tight = false;      ///< The ends of its bounds are possible outcomes.
    bool symmetric = false;  ///< About the middle of its bounds.
  };
  static constexpr Traits kMonotone{.route = Route::chooses, .tight = true, .symmetric = false};
  static constexpr Traits kLinear{.route = Route::chooses, .tight = true, .symmetric = true};

  explicit DistNode(Support bounds) : bounds_(bounds) {}
  DistNode(Support bounds, std::initializer_list<Dist> inputs) : DistNode(bounds, inputs, Traits{}) {}
  DistNode(Support bounds, std::initializer_list<Dist> inputs, Traits traits)
      : bounds_(bounds), traits_(traits) {
    for (const Dist& input : inputs) depend_on(input);
  }

  /// The input may be rolled this many times.
  void depend_on(const Dist& input, double times = 1);
  /// Counts towards the length of the exact weights.
  void add_bits(double bits) { bits_ += bits; }
  void mark_truncated() { complete_ = false; }
  [[nodiscard]] bool is_complete() const { return complete_; }
  [[nodiscard]] Dist self() const { return Dist(shared_from_this()); }
  /// A table for a node whose `clamp` works alone: windows widen until what lies outside is negligible.
  [[nodiscard]] Pmf tabulate_by_windows() const;

  /// The name of its algorithm, for `--explain`.
  [[nodiscard]] virtual const char* method() const = 0;
  [[nodiscard]] virtual Pmf tabulate() const = 0;
  /// The table in floating point.
  [[nodiscard]] virtual FloatPmf approximate(int depth) const;
  /// The table to more digits than floating point has, if that can be done without exact numbers.
  [[nodiscard]] virtual std::optional<Pmf> tabulate_finely() const { return std::nullopt; }
  [[nodiscard]] virtual Pmf clamp(Outcome low, Outcome high) const;
  /// Called for unbounded rolls only.
  [[nodiscard]] virtual RationalFunction generate() const;
  [[nodiscard]] virtual Fraction mean() const;
  [[nodiscard]] virtual Fraction variance() const;
  /// Bounds on the mean, or with the order 2 the variance, if those are quicker to find than the table.
  [[nodiscard]] virtual std::optional<Interval> bound_moment(int /*order*/) const { return std::nullopt; }
  [[nodiscard]] virtual GrowthBound growth() const { return growth_within(bounds_); }
  /// Called for unbounded rolls only.
  [[nodiscard]] virtual std::optional<Fraction> centre() const { return std::nullopt; }
  /// An input in floating point, with no try at its exact table.
  static const FloatPmf& approximation_of(const Dist& x, int depth) { return x.node()->approximation(depth); }
  /// For a node that only relabels its input.
  static std::optional<Interval> bound_moment_of(const Dist& x, int order) {
    return x.node()->bound_moment(order);
  }
  /// How many times the usual work an exact answer may take before truncation is preferred.
  [[nodiscard]] virtual double work_factor() const { return 1; }

 private:
  friend class Dist;

  /// A result, or why there is none.
  template <class T>
  struct Attempt {
    std::optional<T> result;
    const char* failure = nullptr;
  };
  struct Exact {
    Attempt<RationalFunction> closed_form;
    Attempt<TwoSidedSeries> tails;
    Attempt<Fraction> mean;
    Attempt<Fraction> variance;
  };

  template <class T, class Compute>
  const T& attempt(Attempt<T> Exact::* which, const Compute& compute) const;

  /// A window that holds those asked for so far, for a grid that varies a threshold.
  struct WindowCache {
    Outcome low = kHighest;
    Outcome high = kLowest;
    int asked = 0;
    std::optional<RunningSums> sums;
    Inexactness inexactness;  ///< Of `sums`.
  };

  /// Whichever way is cheaper, unless the node has only the exact one.
  template <class Exactly, class InFloats>
  void choose(const Exactly& exactly, const InFloats& in_floats) const;
  [[nodiscard]] const Pmf& rounded_table() const;
  [[nodiscard]] const FloatPmf& approximation(int depth) const;
  [[nodiscard]] Pmf exact_window(Outcome low, Outcome high) const;
  [[nodiscard]] Pmf shared_window(Outcome low, Outcome high) const;

  Support bounds_;
  Traits traits_;
  double bits_ = 0;
  bool complete_ = true;
  int depth_ = 0;
  mutable int slow_moment_ = 3;  ///< The least order whose exact value has been given up.
  Profile::Part part_ = Profile::part();
  mutable std::optional<Pmf> table_;
  mutable Inexactness table_inexactness_;
  mutable std::unique_ptr<Exact> exact_;
  mutable std::unique_ptr<Pmf> rounded_;
  mutable std::vector<std::unique_ptr<const FloatPmf>> approximations_;  ///< One for each depth.
  mutable std::unique_ptr<WindowCache> windows_;
};

/// A roll and a constant that add up to `x`.
std::pair<Dist, Outcome> without_offset(const Dist& x);

/// For adding up rolls of `x`.
Multiples multiples_of(const Dist& x, int depth);

template <class R, class... Arguments>
Dist make_dist(Arguments&&... arguments) {
  return Dist(std::shared_ptr<const DistNode>(std::make_shared<R>(std::forward<Arguments>(arguments)...)));
}

}  // namespace odds
