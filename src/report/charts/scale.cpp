#include "report/charts/scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace odds::report {
namespace {

constexpr double kMostDecades = 16;

}  // namespace

Scale::Scale(const Plot& plot, int steps) : logarithmic_(plot.logarithmic) {
  double least = logarithmic_ ? HUGE_VAL : 0;
  double most = 0;
  for (const Plot::Curve& curve : plot.curves) {
    for (const double value : curve.values) {
      if (!shows(value)) continue;
      least = std::min(least, value);
      most = std::max(most, value);
    }
  }
  if (logarithmic_) {
    high_ = most > 0 ? std::ceil(std::log10(most)) : 0;
    low_ = std::clamp(most > 0 ? std::ceil(std::log10(least)) - 1 : -1, high_ - kMostDecades, high_ - 1);
    step_ = std::ceil((high_ - low_) / (1.5 * steps));
    low_ = high_ - std::ceil((high_ - low_) / step_) * step_;
    return;
  }
  const double span = most - least > 1e-290 ? most - least : 1;
  const double unit = std::pow(10, std::floor(std::log10(span / (steps - 1))));
  for (const int factor : {10, 5, 2, 1}) step_ = span / (unit * factor) <= steps ? unit * factor : step_;
  low_ = std::floor(least / step_) * step_;
  high_ = std::max(std::ceil(most / step_ - 1e-9) * step_, low_ + step_);
}

bool Scale::shows(double value) const {
  return std::abs(value) < 1e300 && (!logarithmic_ || value > 0);
}

double Scale::share(double value) const {
  if (!shows(value)) return 0;
  return std::max(((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_), 0.0);
}

std::vector<double> Scale::ticks() const {
  std::vector<double> all;
  for (long i = std::lround(low_ / step_), count = std::lround((high_ - low_) / step_); count >= 0;
       ++i, --count) {
    all.push_back(logarithmic_ ? std::pow(10, high_ - static_cast<double>(count) * step_)
                               : static_cast<double>(i) * step_);
  }
  return all;
}

std::string tick_text(double value, bool is_chance) {
  const double shown = is_chance ? 100 * value : value;
  std::string text = fmt::format("{:.8g}", shown);
  if (shown > 5e-8 && shown < 1e-4) {
    text = fmt::format("{:.12f}", shown);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text + (is_chance ? "%" : "");
}

std::vector<std::size_t> labelled(const std::vector<Slot>& slots, double needed) {
  std::size_t every = 1;
  for (int i = 0; static_cast<double>(every) < needed; ++i) every = i % 3 == 1 ? every / 2 * 5 : every * 2;
  std::size_t first = 0;
  const std::size_t start = !slots.empty() && slots[0].is_tail ? 1 : 0;
  if (slots.size() > start + 1 && slots[start].number && slots[start + 1].number) {
    const Outcome round =
        saturating_multiply(std::abs(saturating_add(*slots[start + 1].number, -*slots[start].number)),
                            static_cast<Outcome>(every));
    const auto found = std::ranges::find_if(
        slots, [&](const Slot& slot) { return slot.number && round != 0 && *slot.number % round == 0; });
    if (found != slots.end()) first = static_cast<std::size_t>(found - slots.begin()) % every;
  }
  std::vector<std::size_t> places;
  for (std::size_t place = first; place < slots.size(); place += every) places.push_back(place);
  return places;
}

}  // namespace odds::report
