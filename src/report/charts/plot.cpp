#include "report/charts/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/budget.h"
#include "report/charts/scale.h"

namespace odds::report {
namespace {

constexpr double kUsualHeight = 300;
constexpr double kLeastTickSpacing = 24;
/// A tag is tried at about this many places along its curve.
constexpr std::size_t kPlacesForTag = 240;
/// A tag that is any nearer to another curve could be taken for its.
constexpr double kLeastClearance = 1.5;

class Painter {
 public:
  Painter(Canvas& canvas, const Plot& plot, double height)
      : canvas_(canvas),
        plot_(plot),
        height_(height),
        scale_(plot, std::clamp(static_cast<int>(height / kLeastTickSpacing), 3, 7)),
        gap_(least_gap(plot.places)),
        top_(canvas.cursor + 20) {}

  Geometry paint() {
    value_axis();
    for (std::size_t slot = 0; slot < plot_.slots.size(); ++slot) geometry_.xs.push_back(x_of(slot));
    for (std::size_t c = 0; c < plot_.curves.size(); ++c) {
      geometry_.ys.push_back(heights_of(plot_.curves[c]));
      canvas_.open_series(plot_.curves[c].series);
      plot_.lines ? line(c) : bars(c);
      canvas_.close_series();
    }
    canvas_.line(left_, y_of(0), canvas_.right(), y_of(0), canvas_.inks.text);
    tag_curves();
    slot_axis();
    return std::move(geometry_);
  }

 private:
  struct Tag {
    double x = 0;
    double y = 0;
    double width = 0;
  };

  /// The least distance between two slots, in the units of their places.
  static double least_gap(const std::vector<double>& places) {
    double gap = HUGE_VAL;
    for (std::size_t i = 1; i < places.size(); ++i) gap = std::min(gap, places[i] - places[i - 1]);
    return gap;
  }
  /// In pitches from the first slot.
  [[nodiscard]] double offset(std::size_t slot) const {
    return plot_.places.empty() ? static_cast<double>(slot) : (plot_.places[slot] - plot_.places[0]) / gap_;
  }
  [[nodiscard]] double pitch() const {
    return (canvas_.right() - left_) / (offset(plot_.slots.size() - 1) + 1);
  }
  [[nodiscard]] double x_of(std::size_t slot) const { return left_ + (offset(slot) + 0.5) * pitch(); }
  [[nodiscard]] double y_of(double value) const { return top_ + height_ * (1 - scale_.share(value)); }

  /// A point that is not drawn has no number.
  [[nodiscard]] std::vector<double> heights_of(const Plot::Curve& curve) const {
    const std::vector<double>& values = curve.values;
    const auto is_possible = [&](double value) { return !plot_.is_of_rolls || value != 0; };
    const auto first = std::ranges::find_if(values, is_possible);
    const auto end = std::find_if(values.rbegin(), values.rend(), is_possible).base();
    std::vector<double> ys;
    for (auto value = values.begin(); value != values.end(); ++value)
      ys.push_back(value >= first && value < end && scale_.shows(*value) ? y_of(*value) : std::nan(""));
    return ys;
  }

  void value_axis() {
    const std::vector<double> ticks = scale_.ticks();
    for (const double tick : ticks)
      left_ = std::max(left_, canvas_.margin + 24 + Canvas::width_of(tick_text(tick, plot_.chances), 12));
    for (const double tick : ticks) {
      canvas_.line(left_, y_of(tick), canvas_.right(), y_of(tick), canvas_.inks.rule);
      canvas_.text(left_ - 6, y_of(tick) + 4, tick_text(tick, plot_.chances),
                   {.anchor = "end", .colour = canvas_.inks.faint});
    }
    // On a low chart, the usual words give way to a shorter form.
    const bool is_too_long =
        plot_.up == "chance of exactly this" && Canvas::fitted(plot_.up, 12, height_ + 40) != plot_.up;
    canvas_.text(canvas_.margin + 9, top_ + height_ / 2,
                 Canvas::fitted(is_too_long ? "chance" : plot_.up, 12, height_ + 40),
                 {.anchor = "middle", .turn = -90});
  }

  /// The tails, and as many others as have room.
  [[nodiscard]] std::vector<std::size_t> labelled_slots(double room) const {
    const std::size_t last = plot_.slots.size() - 1;
    std::vector<std::size_t> chosen;
    if (plot_.slots[0].is_tail) chosen.push_back(0);
    for (const std::size_t slot : labelled(plot_.slots, plot_.places.empty() ? room / pitch() : 1)) {
      const bool is_clear = (chosen.empty() || x_of(slot) - x_of(chosen.back()) >= room - 0.01) &&
                            (!plot_.slots[last].is_tail || x_of(last) - x_of(slot) >= room);
      if (is_clear) chosen.push_back(slot);
    }
    if (plot_.slots[last].is_tail && last > 0) chosen.push_back(last);
    return chosen;
  }

  void slot_axis() {
    const bool named =
        std::ranges::any_of(plot_.slots, [](const Slot& slot) { return !slot.number && !slot.is_tail; });
    double widest = 0;
    for (const Slot& slot : plot_.slots) widest = std::max(widest, Canvas::width_of(slot.text, 12));
    // Names cannot be skipped as numbers can, so they slant if they must.
    const bool slants = named && plot_.places.empty() && widest + 6 > pitch();
    const double bottom = top_ + height_;
    for (const std::size_t slot : labelled_slots(slants ? 16 : widest + 6)) {
      const double x = x_of(slot);
      canvas_.line(x, bottom, x, bottom + 4, canvas_.inks.text);
      const std::string text =
          Canvas::fitted(plot_.slots[slot].text, 12, slants ? std::min(160.0, 1.3 * x) : canvas_.right());
      canvas_.text(
          slants ? x : std::min(x, canvas_.width - Canvas::width_of(text, 12) / 2 - 1), bottom + 17, text,
          {.anchor = slants ? "end" : "middle", .colour = canvas_.inks.faint, .turn = slants ? -40 : 0});
    }
    canvas_.cursor = bottom + 36 + (slants ? 0.6 * std::min(widest, 160.0) : 0);
    canvas_.text((left_ + canvas_.right()) / 2, canvas_.cursor,
                 Canvas::fitted(plot_.across, 12, canvas_.right() - left_), {.anchor = "middle"});
  }

  /// A tail is pale, since it stands for many outcomes.
  void bars(std::size_t c) {
    const Plot::Curve& curve = plot_.curves[c];
    const auto count = static_cast<double>(plot_.curves.size());
    const double width =
        std::clamp(pitch() * (pitch() > 4 ? 0.84 : 1) / count, plot_.places.empty() ? 0 : 1.0, 90.0);
    const bool has_room = std::ranges::all_of(plot_.curves, [&](const Plot::Curve& each) {
      return std::ranges::all_of(each.texts, [&](const std::string& text) {
        return Canvas::width_of(text, 10) + 2 <= (count > 1 ? width : pitch());
      });
    });
    const Look look = look_of(plot_, c, canvas_.medium);
    for (std::size_t slot = 0; slot < curve.values.size(); ++slot) {
      if (!scale_.shows(curve.values[slot]) || curve.values[slot] == 0) continue;
      const double x = x_of(slot) + (static_cast<double>(c) - count / 2) * width;
      const double y = std::min(y_of(curve.values[slot]), y_of(0));
      canvas_.bar(x, y, width, std::abs(y_of(curve.values[slot]) - y_of(0)), look, plot_.slots[slot].is_tail);
      if (has_room) canvas_.text(x + width / 2, y - 4, curve.texts[slot], {.size = 10, .anchor = "middle"});
    }
  }

  /// A tail is a hollow point, which no line joins.
  void line(std::size_t c) {
    const std::vector<double>& ys = geometry_.ys[c];
    const Look look = look_of(plot_, c, canvas_.medium);
    const auto is_joined = [&](std::size_t slot) {
      return slot < ys.size() && !std::isnan(ys[slot]) && !plot_.slots[slot].is_tail;
    };
    std::string steps;
    for (std::size_t slot = 0; slot < ys.size(); ++slot) {
      if (is_joined(slot))
        steps += fmt::format("{}{:.1f} {:.1f}", is_joined(slot - 1) ? 'L' : 'M', x_of(slot), ys[slot]);
    }
    if (!steps.empty()) canvas_.stroke(steps, look);
    for (std::size_t slot = 0; slot < ys.size(); ++slot) {
      const bool is_alone = !is_joined(slot) || (!is_joined(slot - 1) && !is_joined(slot + 1));
      if (!std::isnan(ys[slot]) && (!look.marker.empty() || is_alone))
        canvas_.marker(x_of(slot), ys[slot], look, plot_.slots[slot].is_tail);
    }
  }

  /// The point of a curve that is furthest from the others, and clear of the tags so far.
  [[nodiscard]] std::optional<Tag> place_for_tag(std::size_t c, double width,
                                                 const std::vector<Tag>& placed) const {
    std::optional<std::pair<double, Tag>> best;
    const std::size_t slots = plot_.slots.size();
    for (std::size_t slot = 0; slot < slots; slot += 1 + slots / kPlacesForTag) {
      spend(20 * static_cast<double>(plot_.curves.size()));
      const Tag tag{.x = std::clamp(x_of(slot), left_ + width / 2, canvas_.right() - width / 2),
                    .y = geometry_.ys[c][slot],
                    .width = width};
      if (std::isnan(tag.y) || plot_.slots[slot].is_tail) continue;
      double clearance = std::min(40.0, top_ + height_ - tag.y);
      for (std::size_t other = 0; other < plot_.curves.size(); ++other)
        clearance =
            other == c ? clearance : std::fmin(clearance, std::abs(geometry_.ys[other][slot] - tag.y));
      for (const Tag& other : placed)
        clearance -=
            std::abs(other.x - tag.x) < (other.width + width) / 2 && std::abs(other.y - tag.y) < 13 ? 100 : 0;
      if (clearance < kLeastClearance) continue;
      // A curve is easiest to follow from its peak, or from where it is the highest.
      const bool is_top =
          std::ranges::none_of(geometry_.ys, [&](const auto& ys) { return ys[slot] < tag.y; });
      clearance += (is_top ? 20 : 0) + (top_ - tag.y) / 100;
      if (!best || clearance > best->first) best = {clearance, tag};
    }
    return best ? std::optional(best->second) : std::nullopt;
  }

  void tag_curves() {
    const std::vector<std::string> tags = tags_of(plot_, canvas_.medium);
    std::vector<Tag> placed;
    for (std::size_t c = 0; c < tags.size(); ++c) {
      const std::optional<Tag> tag = place_for_tag(c, Canvas::width_of(tags[c], 10) + 6, placed);
      if (!tag) continue;
      placed.push_back(*tag);
      canvas_.open_series(plot_.curves[c].series);
      canvas_.box(tag->x - tag->width / 2, tag->y - 6, tag->width, 12, canvas_.inks.paper,
                  fmt::format(R"( rx="3" stroke="{}")", look_of(plot_, c, canvas_.medium).colour));
      canvas_.text(tag->x, tag->y + 3.5, tags[c], {.size = 10, .anchor = "middle"});
      canvas_.close_series();
    }
  }

  Canvas& canvas_;
  const Plot& plot_;
  double height_;
  Scale scale_;
  double gap_;
  double top_;
  double left_ = 0;
  Geometry geometry_;
};

}  // namespace

Geometry draw(Canvas& canvas, const Plot& plot, double stretch) {
  return plot.slots.empty() ? Geometry()
                            : Painter(canvas, plot, Canvas::body(kUsualHeight + stretch)).paint();
}

}  // namespace odds::report
