#include "report/writers/svg.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/advice.h"
#include "base/failure.h"
#include "report/writers/format.h"

namespace odds::report {
namespace {

constexpr double kUsualWidth = 720;
/// A picture that is larger than this both ways is magnified, so that its type stays in proportion.
constexpr PictureSize kLargestPlain{.width = 900, .height = 500};
constexpr std::size_t kLongestDescription = 300;

/// Gives the charts the user's words. Returns those that have a picture.
std::vector<Chart*> with_labels(std::vector<Section>& page, const ChartStyle& style) {
  std::vector<Chart*> drawn;
  for (Section& section : page) {
    for (Chart& chart : section.charts) {
      const auto label = [&](std::string& across, std::string& other) {
        across = label_or(style.x_label, across);
        other = label_or(style.y_label, other);
        drawn.push_back(&chart);
      };
      if (auto* plot = std::get_if<Plot>(&chart.picture)) label(plot->across, plot->up);
      if (auto* map = std::get_if<HeatMap>(&chart.picture)) label(map->across, map->down);
    }
  }
  return drawn;
}

Canvas drawn_on(Canvas canvas, const std::vector<Section>& page, const std::string& title, double stretch) {
  const Canvas::Type heading{.size = canvas.width < 500 ? 14.0 : 16.0, .bold = true};
  canvas.paragraph(title, heading);
  for (const Section& section : page) {
    std::vector<std::string> notes;
    for (const Chart& chart : section.charts) {
      canvas.paragraph(chart.title, title.empty() ? heading : Canvas::Type{.size = 13});
      if (const auto* plot = std::get_if<Plot>(&chart.picture)) {
        draw_legend(canvas, *plot);
        draw(canvas, *plot, stretch);
      }
      if (const auto* map = std::get_if<HeatMap>(&chart.picture)) draw(canvas, *map, stretch);
      if (!chart.note.empty()) add_new(notes, {chart.note});
    }
    add_new(notes, section.caveats());
    if (!notes.empty()) canvas.cursor += 6;
    for (const std::string& note : notes) canvas.paragraph(note, {.size = 10, .colour = canvas.inks.faint});
    if (!section.charts.empty()) canvas.cursor += canvas.margin;
  }
  return canvas;
}

Printed print_svg(Document& document, const Style& style) {
  return {.text = picture_of(document.page, style).svg, .warnings = asides_of(document.page)};
}

}  // namespace

Picture picture_of(std::vector<Section>& page, const Style& style) {
  std::string description = style.title;
  for (const Section& section : page) {
    for (const Chart& chart : section.charts) {
      if (style.title.empty() && description.size() < kLongestDescription)
        description += (description.empty() ? "" : "; ") + chart.description;
    }
  }
  const std::vector<Chart*> charts = with_labels(page, style.chart);
  if (charts.size() == 1 && !style.title.empty()) charts[0]->title.clear();
  const PictureSize size = style.chart.size.value_or(PictureSize{.width = kUsualWidth});
  const double zoom =
      std::max(1.0, std::min(size.width / kLargestPlain.width, size.height / kLargestPlain.height));
  const Canvas blank(size.width / zoom, style.chart.medium);
  Canvas canvas = drawn_on(blank, page, style.title, 0);
  if (style.chart.size) {
    const double spare = size.height / zoom - canvas.cursor;
    if (!charts.empty())
      canvas = drawn_on(blank, page, style.title, spare / static_cast<double>(charts.size()));
    if (canvas.cursor > size.height / zoom + 0.5) {
      mistake("this picture does not fit its " + option_name(Option::chart_size),
              fmt::format("make it at least {:.0f}% as tall, or draw less",
                          std::ceil(100 * canvas.cursor * zoom / size.height)));
    }
    canvas.cursor = size.height / zoom;
  }
  const PictureSize whole{
      .width = size.width, .height = canvas.cursor * zoom, .is_physical = size.is_physical};
  return {.svg = canvas.finish(description, whole), .width = whole.width, .height = whole.height};
}

Format svg_format() {
  return {.name = "svg", .endings = ".svg", .form = Form::charts, .for_reading = true, .print = print_svg};
}

}  // namespace odds::report
