#include "formula/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/advice.h"
#include "base/budget.h"
#include "lang/dice/parse/parser.h"
#include "source/text.h"

namespace odds::formula {
namespace {

constexpr std::size_t kMostParameters = 6;
constexpr std::int64_t kLargestEnd = 1'000'000'000;

std::optional<std::int64_t> end_in(std::string_view text) {
  text = trimmed(text);
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_whole = error == std::errc() && stop == text.data() + text.size();
  return is_whole && value >= -kLargestEnd && value <= kLargestEnd ? std::optional(value) : std::nullopt;
}

std::optional<Parameter> parameter_in(std::string_view text) {
  const std::size_t equals = text.find('=');
  Parameter parameter{.name = std::string(trimmed(text.substr(0, equals)))};
  if (!dice::is_valid_name(parameter.name)) return std::nullopt;
  if (equals == std::string_view::npos) return parameter;
  const std::string_view range = text.substr(equals + 1);
  const std::size_t dots = range.find("..");
  const std::optional<std::int64_t> low = end_in(range.substr(0, dots));
  if (!low || dots == std::string_view::npos) return std::nullopt;
  parameter.low = *low;
  if (trimmed(range.substr(dots + 2)).empty()) return parameter;
  parameter.high = end_in(range.substr(dots + 2));
  return parameter.high >= low ? std::optional(parameter) : std::nullopt;
}

}  // namespace

Box parse_parameters(const std::vector<std::string>& texts) {
  Box box;
  for (const std::string& text : texts) {
    const std::optional<Parameter> parameter = parameter_in(text);
    if (!parameter) {
      mistake(option_with(Option::parameters, printable(text)) + " is not a name with its range",
              "write `n` for every whole number from 1 up, `t=2..` for those from 2 up, or `r=8..11`");
    }
    if (std::ranges::find(box, parameter->name, &Parameter::name) != box.end())
      mistake(fmt::format("{} names `{}` twice", option_name(Option::parameters), parameter->name));
    if (box.size() == kMostParameters)
      limit_reached(fmt::format("a formula can be in at most {} parameters", kMostParameters),
                    "give the others values with " + option_name(Option::variables));
    box.push_back(*parameter);
  }
  return box;
}

symbolic::Region region_of(const Box& box) {
  symbolic::Region region;
  for (const Parameter& parameter : box) {
    const symbolic::Expr name = symbolic::symbol(parameter.name);
    region = region.where(name - parameter.low).value();
    if (parameter.high) region = region.where(*parameter.high - name).value();
  }
  return region;
}

symbolic::Point point_of(const Box& box, const Values& values) {
  symbolic::Point point;
  for (std::size_t i = 0; i < box.size(); ++i) point.emplace(box[i].name, values[i]);
  return point;
}

double volume_of(const Box& box) {
  double volume = 1;
  for (const Parameter& each : box)
    volume *= each.high ? static_cast<double>(*each.high - each.low + 1) : HUGE_VAL;
  return volume;
}

std::vector<Values> combinations(const std::vector<Values>& choices) {
  std::vector<Values> all(1);
  for (const Values& list : choices) {
    spend(100 * static_cast<double>(all.size() * list.size()));
    std::vector<Values> longer;
    for (const Values& start : all) {
      for (const std::int64_t value : list) longer.emplace_back(start).push_back(value);
    }
    all = std::move(longer);
  }
  return all;
}

}  // namespace odds::formula
