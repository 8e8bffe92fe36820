// How curves are told apart: by their looks, which a legend names, and by tags when there are many.
#include <algorithm>
#include <cmath>

#include "report/charts/plot.h"
#include "source/text.h"

namespace odds::report {
namespace {

constexpr std::size_t kMostMarkers = 45;
constexpr std::size_t kMostColours = 8;
constexpr std::size_t kMostDashes = 5;
constexpr std::size_t kMostTags = 40;
constexpr std::size_t kLongestTag = 8;
constexpr double kLineOfLegend = 18;

bool is_crowded(const Plot& plot, Medium medium) {
  return plot.curves.size() > (medium == Medium::black_and_white ? kMostDashes : kMostColours);
}

}  // namespace

Look look_of(const Plot& plot, std::size_t curve, Medium medium) {
  return look_of(plot.curves[curve].series, plot.slots.size() <= kMostMarkers && !is_crowded(plot, medium),
                 medium);
}

std::vector<std::string> tags_of(const Plot& plot, Medium medium) {
  const bool are_short = std::ranges::all_of(plot.curves, [](const Plot::Curve& curve) {
    return display_width(printable(curve.name)) <= kLongestTag;
  });
  // The page's own legend has no numbers, and lights a curve up instead.
  if (!plot.lines || !is_crowded(plot, medium) || plot.curves.size() > kMostTags ||
      (!are_short && medium == Medium::screen))
    return {};
  std::vector<std::string> tags;
  tags.reserve(plot.curves.size());
  for (const Plot::Curve& curve : plot.curves)
    tags.push_back(are_short ? curve.name : std::to_string(tags.size() + 1));
  return tags;
}

void draw_sample(Canvas& canvas, const Plot& plot, std::size_t curve, double x, double y) {
  const Look look = look_of(plot, curve, canvas.medium);
  if (!plot.lines) return canvas.bar(x + kSampleWidth - 16, y - 6, 16, 12, look);
  canvas.stroke("M" + std::to_string(std::lround(x)) + " " + std::to_string(std::lround(y)) + "h28", look);
  if (!look.marker.empty()) canvas.marker(x + kSampleWidth / 2, y, look);
}

void draw_legend(Canvas& canvas, const Plot& plot) {
  if (plot.curves.size() < 2) return;
  constexpr double kBesideName = kSampleWidth + 20;
  const double room = canvas.right() - canvas.margin;
  const std::vector<std::string> tags = tags_of(plot, canvas.medium);
  std::vector<std::string> names;
  double widest = 0;
  double all = 0;
  for (const Plot::Curve& curve : plot.curves) {
    const std::string tag = tags.empty() || tags[names.size()] == curve.name ? "" : tags[names.size()] + ". ";
    names.push_back(Canvas::fitted(tag + curve.name, 12, room - kBesideName));
    widest = std::max(widest, Canvas::width_of(names.back(), 12) + kBesideName);
    all += Canvas::width_of(names.back(), 12) + kBesideName;
  }
  double x = canvas.right();
  canvas.cursor += 2;
  for (std::size_t c = 0; c < names.size(); ++c) {
    // Names that need several lines stand in columns.
    const double width = all <= room ? Canvas::width_of(names[c], 12) + kBesideName : widest;
    if (x + width > canvas.right() + 1) {
      x = canvas.margin;
      canvas.cursor += kLineOfLegend;
    }
    draw_sample(canvas, plot, c, x, canvas.cursor - 4);
    canvas.text(x + kSampleWidth + 6, canvas.cursor, names[c], {});
    x += width;
  }
}

}  // namespace odds::report
