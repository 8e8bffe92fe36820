// Symbolic execution of a roll. A path is one way through its conditions. What the dice show stays in it as
// latent variables, which are summed out when a chance or a moment is wanted.
#pragma once

#include "symbolic/piecewise.h"

namespace odds::formula {

using symbolic::Expr;
using symbolic::Intractable;
using symbolic::Piecewise;
using symbolic::Region;

/// The distribution of a whole number, given the parameters and the earlier latent variables. Each answer is
/// within the region. Any of them may throw `Intractable`.
class Law {
 public:
  Law() = default;
  Law(const Law&) = delete;
  Law& operator=(const Law&) = delete;
  virtual ~Law() = default;

  [[nodiscard]] virtual Piecewise at_least(const Expr& t, const Region& region) const = 0;
  [[nodiscard]] virtual Piecewise exactly(const Expr& t, const Region& region) const;
  /// The mean of its first or second power.
  [[nodiscard]] virtual Piecewise moment(int power, const Region& region) const;
  /// The part of the region that `v` can reach, as far as that is known.
  [[nodiscard]] virtual Region support(const Expr& /*v*/, const Region& region) const { return region; }
};

struct Latent {
  Expr symbol;
  std::shared_ptr<const Law> law;
};

struct Path {
  Region region;
  Expr weight = 1;
  std::vector<Latent> latents;  ///< Each may depend on those before it.

  /// The same path, within a part of its region.
  [[nodiscard]] Path narrowed(Region part) const { return {std::move(part), weight, latents}; }
};

template <class T>
struct Reached {
  Path path;
  T value;
};

/// The paths that continue one, each with what it gives.
template <class T>
using Paths = std::vector<Reached<T>>;

/// Rolls afresh at each call.
using Roller = std::function<Paths<Expr>(const Path&)>;

/// Continues each path, and joins the results.
template <class T, class Next>
auto then(const Paths<T>& paths, const Next& next) {
  constexpr std::size_t kMostPaths = 1000;
  decltype(next(paths[0].path, paths[0].value)) all;
  for (const Reached<T>& each : paths) {
    std::ranges::move(next(each.path, each.value), std::back_inserter(all));
    if (all.size() > kMostPaths) throw Intractable();
  }
  return all;
}

/// Adds a latent variable, which is the value.
Paths<Expr> draw(Path path, std::shared_ptr<const Law> law);

/// Splits the path by whether `e >= 0`.
Paths<bool> split_at_zero(const Path& path, const Expr& e);
/// Throws `Intractable` unless `e >= 0` throughout.
void require(const Region& region, const Expr& e);
/// Whether it is a polynomial in whole numbers, with whole coefficients.
bool is_integral(const Expr& e);

/// The mean of a power of the roll. For a roller that leaves some paths out, those count as 0.
Piecewise moment_of(const Roller& roll, int power, const Region& region);
Piecewise chance_of_at_least(const Roller& roll, const Expr& t, const Region& region);

/// `1 − f` within the region.
Piecewise complement(const Piecewise& f, const Region& region);

}  // namespace odds::formula
