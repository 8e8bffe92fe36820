#include "formula/candidate.h"

#include <algorithm>
#include <cmath>

namespace odds::formula {
namespace {

constexpr std::size_t kMostCases = 40;
constexpr double kGridPoints = 600;
constexpr std::int64_t kLongestSide = 48;
/// A series is evaluated term by term, so a point beyond this is tried only if its case has no other.
constexpr std::int64_t kNear = 200;
constexpr std::size_t kTriedInEachCase = 16;
constexpr double kWorkForOnePoint = 1e8;

/// The least values of each parameter, its greatest, and those around each landmark.
std::vector<Values> grid_over(const Box& box, const std::set<std::int64_t>& landmarks) {
  const double dimensions =
      std::max(static_cast<double>(std::ranges::count(box, false, &Parameter::is_fixed)), 1.0);
  const auto side = std::min<std::int64_t>(std::llround(std::pow(kGridPoints, 1 / dimensions)), kLongestSide);
  std::vector<Values> choices;
  for (const Parameter& parameter : box) {
    std::set<std::int64_t> values{parameter.high.value_or(parameter.low)};
    for (std::int64_t i = 0; i < side; ++i) values.insert(parameter.low + i);
    auto landmark = landmarks.rbegin();
    for (; landmark != landmarks.rend() && std::ssize(values) < (dimensions > 1 ? 2 * side : 4 * side);
         ++landmark)
      values.insert({*landmark - 1, *landmark, *landmark + 1, -*landmark});
    std::erase_if(values, [&](std::int64_t value) { return !parameter.holds(value); });
    choices.emplace_back(values.begin(), values.end());
  }
  return combinations(choices);
}

std::int64_t reach_of(const Values& values) {
  std::int64_t most = 0;
  for (const std::int64_t value : values) most = std::max(most, std::abs(value));
  return most;
}

class Membership {
 public:
  explicit Membership(const symbolic::Region& region) {
    for (const symbolic::Expr& constraint : region.constraints()) tests_.push_back(tree_of(constraint, {}));
  }

  [[nodiscard]] bool holds(const symbolic::Point& point) const {
    return std::ranges::all_of(
        tests_, [&](const symbolic::Tree& test) { return evaluated(test, point) >= Fraction(); });
  }

 private:
  std::vector<symbolic::Tree> tests_;
};

/// `floor(n/4) <= 14` is `n <= 59`.
symbolic::Region without_quotients(const symbolic::Region& region) {
  std::optional<symbolic::Region> plain = symbolic::Region();
  for (symbolic::Expr constraint : region.constraints()) {
    const Fraction number = symbolic::constant_term(constraint.numerator());
    for (const std::int64_t sign : {1, -1}) {
      const symbolic::Expr alone = (constraint - number) * sign;
      const symbolic::Atom* atom = alone.as_atom();
      if (atom == nullptr || atom->kind != symbolic::Atom::Kind::quotient || !atom->operands[1].whole())
        continue;
      const symbolic::Expr& divisor = atom->operands[1];
      constraint =
          sign > 0 ? atom->operands[0] + divisor * number : divisor * (number + 1) - 1 - atom->operands[0];
      break;
    }
    plain = plain ? plain->where(constraint) : plain;
  }
  return plain.value_or(region);
}

Case case_of(const symbolic::Expr& value, const symbolic::Region& region, const Box& box,
             const std::vector<Values>& grid) {
  Case made{.region = without_quotients(region).beyond(region_of(box))};
  const Membership membership(made.region);
  for (const Values& values : grid) {
    if (membership.holds(point_of(box, values))) made.points.push_back(values);
  }
  std::ranges::stable_sort(made.points, {}, reach_of);
  while (made.points.size() > 2 && reach_of(made.points.back()) > kNear) made.points.pop_back();
  made.value = tree_of(
      value, made.points.empty() ? symbolic::Point() : point_of(box, made.points[made.points.size() / 2]));
  return made;
}

/// Tries the least points, where a base or a divisor is likeliest to be 0.
bool is_defined(const Case& given, const Box& box) {
  constexpr std::size_t kTried = 100;
  return std::ranges::all_of(
      std::span(given.points).first(std::min(given.points.size(), kTried)),
      [&](const Values& it) { return reach_of(it) > kNear || evaluated(given.value, point_of(box, it)); });
}

}  // namespace

Candidate::Candidate(const symbolic::Piecewise& pieces, Box box, const std::set<std::int64_t>& landmarks,
                     bool joins)
    : box_(std::move(box)) {
  // Each end of a case is a landmark too, so that even a narrow one has points.
  std::set<std::int64_t> marks = landmarks;
  for (const symbolic::Piece& piece : pieces) {
    const symbolic::Region plain = without_quotients(piece.region);
    for (const symbolic::Expr& constraint : plain.constraints())
      marks.insert(abs(symbolic::constant_term(constraint.numerator())).floor().to_int64().value_or(0));
  }
  const std::vector<Values> grid = grid_over(box_, marks);
  const auto may_serve = [&](const symbolic::Expr& value, const symbolic::Region& region) {
    return joins && is_defined(case_of(value, region, box_, grid), box_);
  };
  for (const auto& [region, value] : partitioned(pieces, region_of(box_), may_serve)) {
    if (cases_.size() == kMostCases) throw symbolic::Intractable();
    cases_.push_back(case_of(value, region, box_, grid));
    has_series_ = has_series_ ||
                  value.has([](const symbolic::Atom& it) { return it.kind == symbolic::Atom::Kind::series; });
  }
  // The last parameter is usually a target, so the cases go by how far it is ahead of the others.
  std::ranges::stable_sort(cases_, {}, [](const Case& each) {
    double lead = 0;
    for (const Values& point : each.points) {
      for (const std::int64_t& value : point)
        lead += static_cast<double>(&value == &point.back() ? value : -value);
    }
    return each.points.empty() ? HUGE_VAL : lead / static_cast<double>(each.points.size());
  });
}

std::optional<Fraction> Candidate::at(const Values& values) const {
  const symbolic::Point point = point_of(box_, values);
  const auto found =
      std::ranges::find_if(cases_, [&](const Case& it) { return Membership(it.region).holds(point); });
  return found == cases_.end() ? std::nullopt : evaluated(found->value, point);
}

bool Candidate::is_borne_out(Samples& samples) const {
  for (const Case& each : cases_) {
    if (!is_defined(each, box_)) return false;
    // The least points are tried one by one, and the others ever more sparsely.
    for (std::size_t i = 0; i < each.points.size(); i += 1 + i * i / (kTriedInEachCase * (i / 4 + 1))) {
      if (!samples.at(each.points[i], kWorkForOnePoint)) break;
    }
  }
  return fits(samples);
}

bool Candidate::fits(const Samples& samples) const {
  return std::ranges::all_of(samples.known(), [&](const auto& sample) {
    for (std::size_t i = 0; i < box_.size(); ++i) {
      if (!box_[i].holds(sample.first[i])) return true;
    }
    return at(sample.first) == sample.second;
  });
}

std::size_t Candidate::length() const {
  constexpr std::size_t kLengthOfCondition = 15;
  std::size_t all = 0;
  for (const Case& each : cases_)
    all += each.value.length() + kLengthOfCondition * each.region.constraints().size();
  return all;
}

}  // namespace odds::formula
