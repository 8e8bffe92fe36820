// In one parameter, ever more values are tried until their end has a pattern. In several, a pattern is found
// in the first for each value of the others, and then each of its numbers is a function to be guessed.
#include "formula/guess.h"

#include <algorithm>

#include "symbolic/sequence.h"

namespace odds::formula {
namespace {

using symbolic::Expr;
using symbolic::Pattern;
using symbolic::Piecewise;

constexpr std::int64_t kFirstValues = 24;
constexpr std::int64_t kMostValues = 4096;
/// Up to here, every value is tried, and not only those near a landmark.
constexpr std::int64_t kEveryValueUpTo = 400;
constexpr std::int64_t kLongestPeriod = 24;
/// A range this short is tried whole, and may be given by cases.
constexpr std::int64_t kShortRange = 12;
/// The first values of a parameter often have patterns of their own.
constexpr std::int64_t kSkipped = 3;
constexpr double kWorkForFarValue = 3e7;

class Guesser {
 public:
  Guesser(Samples& samples, const std::set<std::int64_t>& landmarks, double work)
      : samples_(samples), landmarks_(landmarks), end_(work_so_far().spent + work) {}

  std::optional<Piecewise> within(const Box& box) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (!box[i].is_fixed()) open.push_back(i);
    }
    try {
      if (open.empty()) return Piecewise{{region_of(box), value_at(corner_of(box))}};
      if (open.size() == 1) return in_one(box, open[0]);
      for (std::size_t turn = 0; turn < open.size(); ++turn) {
        if (std::optional<Piecewise> found = in_several(box, open)) return found;
        std::ranges::rotate(open, open.begin() + 1);
      }
      for (const std::size_t i : open) {
        if (box[i].high && *box[i].high - box[i].low < 2 * kShortRange)
          return by_slices(box, i, *box[i].high + 1, {});
      }
    } catch (const symbolic::Intractable&) {  // NOLINT(bugprone-empty-catch): the values cost too much, or
                                              // have no pattern
    }
    return std::nullopt;
  }

 private:
  using Function = std::function<std::optional<Fraction>(const Values&)>;

  static Values corner_of(const Box& box) {
    Values corner;
    for (const Parameter& parameter : box) corner.push_back(parameter.low);
    return corner;
  }

  static bool is_short(const Parameter& parameter) {
    return parameter.high && *parameter.high - parameter.low < kShortRange;
  }

  static std::int64_t start_of(const Parameter& parameter) {
    return is_short(parameter) ? parameter.low : parameter.low + kSkipped;
  }

  Fraction value_at(const Values& values) {
    const double left = end_ - work_so_far().spent;
    const std::optional<Fraction> value = left > 0 ? samples_.at(values, left) : std::nullopt;
    if (!value) throw symbolic::Intractable();
    return *value;
  }

  /// The values of a parameter at which a guess must hold, when those up to `used` went into it.
  [[nodiscard]] Values trials_for(const Parameter& parameter, std::int64_t used) const {
    const std::int64_t furthest = std::max(*landmarks_.rbegin() + std::abs(parameter.low), std::abs(used));
    std::set<std::int64_t> values{furthest + 1, furthest + 2, furthest + furthest / 2 + 3,
                                  parameter.high.value_or(used)};
    for (const std::int64_t landmark : landmarks_)
      values.insert({landmark - 1, landmark, landmark + 1, -landmark});
    std::erase_if(values, [&](std::int64_t value) { return !parameter.holds(value); });
    return {values.begin(), values.end()};
  }

  /// Tries much larger values too, for as long as they are cheap.
  void probe(Values values, std::size_t which, const Parameter& parameter) {
    try {
      for (const std::int64_t far : {101, 1001, 10'001}) {
        values[which] = far;
        if (parameter.holds(far) && !samples_.at(values, kWorkForFarValue)) return;
      }
    } catch (const Failure& failure) {
      // A number may well overflow out there.
      if (failure.kind != Failure::Kind::mistake) throw;
    }
  }

  std::optional<Piecewise> in_one(const Box& box, std::size_t which) {
    const Parameter& parameter = box[which];
    const Expr k = parameter.value();
    std::set<std::int64_t> periods{1, 2, 3, 4, 5, 6};
    for (const std::int64_t landmark : landmarks_) {
      if (landmark > 1 && landmark <= kLongestPeriod) periods.insert({landmark - 1, landmark});
    }
    Values point = corner_of(box);
    std::vector<Fraction> values;
    const auto extend_to = [&](std::int64_t count) {
      for (point[which] = parameter.low + std::ssize(values);
           std::ssize(values) < count && parameter.holds(point[which]); ++point[which])
        values.push_back(value_at(point));
    };
    const std::int64_t reach = std::min(*landmarks_.rbegin() + std::abs(parameter.low), kMostValues / 4);
    for (std::int64_t count = kFirstValues; count <= std::max(4 * reach, 20 * *periods.rbegin());
         count += count / 2) {
      extend_to(count);
      const bool is_whole = parameter.high == parameter.low + std::ssize(values) - 1;
      std::optional<Piecewise> found = symbolic::with_tail(values, parameter.low, k, periods);
      if (is_whole) return found ? found : symbolic::in_runs(values, parameter.low, k);
      if (!found) continue;
      const std::int64_t used = point[which];
      extend_to(std::min(reach + 2, kEveryValueUpTo));
      for (const std::int64_t trial : trials_for(parameter, used)) {
        point[which] = trial;
        value_at(point);
      }
      probe(point, which, parameter);
      if (Candidate(*found, box, landmarks_, true).fits(samples_)) return found;
    }
    return std::nullopt;
  }

  /// The pattern along one parameter, with the others as they are in `point`.
  static std::optional<Pattern<Fraction>> along(const Parameter& parameter, std::size_t which, Values point,
                                                const Function& f) {
    constexpr std::size_t kLongestWindow = 32;
    std::vector<Fraction> values;
    for (point[which] = start_of(parameter); values.size() < kLongestWindow; ++point[which]) {
      const std::optional<Fraction> value = f(point);
      if (!value) break;
      values.push_back(*value);
      const bool is_last = parameter.high == point[which];
      if (auto pattern = symbolic::pattern_of(values, start_of(parameter), is_last ? 1 : 4);
          pattern || is_last)
        return pattern;
    }
    return std::nullopt;
  }

  /// One expression for `f`, from the start of each open parameter on.
  static std::optional<Expr> expression_for(const Box& box, std::span<const std::size_t> open,
                                            const Function& f) {
    const std::size_t which = open[0];
    std::map<Values, std::optional<Pattern<Fraction>>> patterns;
    const auto pattern_at = [&](Values point) -> const std::optional<Pattern<Fraction>>& {
      point[which] = 0;
      if (!patterns.contains(point)) patterns.emplace(point, along(box[which], which, point, f));
      return patterns.at(point);
    };
    Values typical = corner_of(box);
    for (const std::size_t i : open)
      typical[i] = std::min(start_of(box[i]) + 2, box[i].high.value_or(kHighest));
    const std::optional<Pattern<Fraction>> model = pattern_at(typical);
    if (!model) return std::nullopt;
    if (open.size() == 1) return model->at(box[which].value());
    bool has_all = true;
    const auto general = [&](const std::function<Fraction(const Pattern<Fraction>&)>& read) {
      const Function number = [&](const Values& point) {
        const auto& its = pattern_at(point);
        return its && its->terms.size() == model->terms.size() ? std::optional(read(*its)) : std::nullopt;
      };
      const std::optional<Expr> found = has_all ? expression_for(box, open.subspan(1), number) : std::nullopt;
      has_all = found.has_value();
      return found.value_or(1);
    };
    const auto entry = [](const std::vector<Fraction>& list, std::size_t i) {
      return i < list.size() ? list[i] : 0;
    };
    Pattern<Expr> pattern{.denominator = {}};
    for (std::size_t t = 0; t < model->terms.size(); ++t) {
      pattern.terms.push_back({.base = general([&](const auto& its) { return its.terms[t].base; })});
      for (std::size_t i = 0; i < model->terms[t].coefficients.size(); ++i)
        pattern.terms[t].coefficients.push_back(
            general([&](const auto& its) { return entry(its.terms[t].coefficients, i); }));
    }
    for (std::size_t i = 0; i < model->denominator.size(); ++i)
      pattern.denominator.push_back(general([&](const auto& its) { return entry(its.denominator, i); }));
    return has_all ? std::optional(pattern.at(box[which].value())) : std::nullopt;
  }

  /// Adds a formula for each value of one parameter that is below `end`.
  std::optional<Piecewise> by_slices(Box box, std::size_t which, std::int64_t end, Piecewise all) {
    for (std::int64_t value = box[which].low; value < end; ++value) {
      box[which].high = box[which].low = value;
      const std::optional<Piecewise> slice = within(box);
      if (!slice) return std::nullopt;
      append(all, product(*slice, {{region_of(box), 1}}));
    }
    return all;
  }

  /// Whether it holds on every combination of small values, and of those past the landmarks.
  bool holds_throughout(const Piecewise& pieces, const Box& box) {
    constexpr std::size_t kFurthestTried = 4;
    const Candidate candidate(pieces, box, landmarks_, true);
    if (!candidate.is_borne_out(samples_)) return false;
    std::vector<Values> choices;
    for (const Parameter& parameter : box) {
      const Values trials = trials_for(parameter, parameter.low + kShortRange);
      choices
          .emplace_back(trials.end() - static_cast<std::ptrdiff_t>(std::min(trials.size(), kFurthestTried)),
                        trials.end())
          .push_back(parameter.low);
      for (const std::int64_t trial : trials) {
        Values point = corner_of(box);
        point[choices.size() - 1] = trial;
        value_at(point);
      }
    }
    for (const Values& point : combinations(choices)) value_at(point);
    return candidate.fits(samples_);
  }

  std::optional<Piecewise> in_several(const Box& box, const std::vector<std::size_t>& open) {
    const std::optional<Expr> found =
        expression_for(box, open, [&](const Values& point) { return value_at(point); });
    if (!found) return std::nullopt;
    if (holds_throughout({{region_of(box), *found}}, box)) return Piecewise{{region_of(box), *found}};
    Box rest = box;
    for (const std::size_t i : open) rest[i].low = start_of(box[i]);
    std::optional<Piecewise> all = Piecewise{{region_of(rest), *found}};
    if (!holds_throughout(*all, rest)) return std::nullopt;
    rest = box;
    for (const std::size_t i : open) {
      if (all) all = by_slices(rest, i, start_of(box[i]), std::move(*all));
      rest[i].low = start_of(box[i]);
    }
    return all;
  }

  Samples& samples_;
  const std::set<std::int64_t>& landmarks_;
  double end_;
};

}  // namespace

std::optional<Piecewise> guessed(const Box& box, Samples& samples, const std::set<std::int64_t>& landmarks,
                                 double work) {
  return Guesser(samples, landmarks, work).within(box);
}

}  // namespace odds::formula
