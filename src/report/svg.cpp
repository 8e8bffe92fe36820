// Charts, drawn one under another.
#include "report/page.h"

namespace odds::report {

std::string to_svg(const std::vector<Series>& all, const Style& style) {
  constexpr std::size_t kLongestDescription = 300;
  Canvas canvas;
  std::string description;
  for (const Group& group : groups_of(all, style)) {
    std::vector<std::string> notes;
    for (const Chart& chart : charts_of(group, style)) {
      canvas.paragraph(chart.title, {16, "start", Canvas::kInk, true});
      if (const auto* plot = std::get_if<Plot>(&chart.picture)) draw(canvas, *plot);
      if (const auto* map = std::get_if<HeatMap>(&chart.picture)) draw(canvas, *map);
      if (!chart.note.empty()) add_new(notes, {chart.note});
      if (description.size() < kLongestDescription)
        description += (description.empty() ? "" : "; ") + chart.description;
    }
    add_new(notes, group.notes());
    if (!notes.empty()) canvas.cursor += 6;
    for (const std::string& note : notes) canvas.paragraph(note, {10, "start", Canvas::kFaintInk});
    canvas.cursor += Canvas::kMargin;
  }
  return canvas.finish(description);
}

}  // namespace odds::report
