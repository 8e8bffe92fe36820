#include "commands/style.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/advice.h"
#include "base/failure.h"
#include "check/notation/figure.h"
#include "source/text.h"

namespace odds {
namespace {

constexpr int kMostDigits = 1000;
constexpr double kLeastSide = 150;
constexpr double kGreatestSide = 10'000;
constexpr std::size_t kLongestLabel = 2000;

/// In CSS pixels.
constexpr std::array<std::pair<std::string_view, double>, 5> kUnits{
    {{"px", 1}, {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96}, {"pt", 96.0 / 72}}};

/// Removes a unit from the end, and returns its length.
std::optional<double> take_unit(std::string_view& text) {
  text = trimmed(text);
  const auto unit = std::ranges::find_if(kUnits, [&](const auto& it) { return text.ends_with(it.first); });
  if (unit == kUnits.end()) return std::nullopt;
  text = trimmed(text.substr(0, text.size() - unit->first.size()));
  return unit->second;
}

std::optional<report::PictureSize> size_in(const std::string& given) {
  if (given.empty()) return std::nullopt;
  std::string text = lowercase(given);
  if (const std::size_t at = text.find("×"); at != std::string::npos)
    text.replace(at, std::string_view("×").size(), "x");
  const std::size_t px = text.find("px");
  const std::size_t by = text.find('x', px < text.find('x') ? px + 2 : 0);
  std::string_view across = std::string_view(text).substr(0, by);
  std::string_view down = by == std::string::npos ? "" : std::string_view(text).substr(by + 1);
  const double unit = take_unit(down).value_or(1);
  const double first_unit = take_unit(across).value_or(unit);
  const auto length = [](std::string_view digits, double its_unit) {
    const std::optional<check::Decimal> number = check::decimal_in(digits);
    return number ? number->value().to_double() * its_unit : 0;
  };
  const report::PictureSize size{
      .width = length(across, first_unit), .height = length(down, unit), .is_physical = unit != 1};
  if (std::min(size.width, size.height) < kLeastSide || std::max(size.width, size.height) > kGreatestSide) {
    mistake(option_with(Option::chart_size, printable(given)) + " is not a size for a chart",
            fmt::format("write it like `800x500`, `90x60mm` or `3.5x2.5in`, with sides of {} to {} pixels, "
                        "at 96 to the inch",
                        kLeastSide, kGreatestSide));
  }
  return size;
}

}  // namespace

const report::Format& format_of(const oddsmith::Options& options) {
  return *report::format_named(options.format.name());
}

report::Style style_of(const oddsmith::Options& options) {
  if (options.digits && (*options.digits < 0 || *options.digits > kMostDigits))
    mistake(option_name(Option::digits) + " must be from 0 to 1000");
  const report::Format& format = format_of(options);
  const oddsmith::Chart& chart = options.chart;
  if (format.form == report::Form::json && (!options.title.empty() || !options.names.empty())) {
    mistake("JSON has no place for " + option_name(options.title.empty() ? Option::names : Option::title),
            "leave it out; `... as \"Name\"` names a result");
  }
  std::vector<std::string_view> labels{options.title, chart.x_label, chart.y_label};
  labels.insert(labels.end(), options.names.begin(), options.names.end());
  if (std::ranges::any_of(labels, [](std::string_view label) { return label.size() > kLongestLabel; }))
    limit_reached(fmt::format("a title, a label or a name can have at most {} bytes", kLongestLabel));
  const std::optional<bool> lines =
      chart.kind ? std::optional(chart.kind == oddsmith::Chart::Kind::lines) : std::nullopt;
  return {
      .for_reading = format.for_reading,
      .interactive = format.form == report::Form::layout,
      .fractions = options.exact,
      .counts = options.counts,
      .digits = options.digits,
      .truncates = options.truncate,
      .percents = format.is_binary,
      .title = options.title,
      .columns = options.width,
      .colour = options.colour,
      .chart = {.lines = lines,
                .measure = static_cast<report::Measure>(chart.measure),
                .logarithmic = chart.logarithmic,
                .medium = chart.black_and_white ? report::Medium::black_and_white : report::Medium::colour,
                .size = size_in(chart.size),
                .x_label = chart.x_label,
                .y_label = chart.y_label}};
}

}  // namespace odds
