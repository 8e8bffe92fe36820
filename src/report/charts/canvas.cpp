#include "report/charts/canvas.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"
#include "source/text.h"

namespace odds::report {
namespace {

/// Of a character, as a share of the size of the type.
constexpr double kAdvance = 0.56;
constexpr double kShortestBody = 50;

}  // namespace

Canvas::Canvas(double its_width, Medium its_medium)
    : width(its_width),
      medium(its_medium),
      inks(inks_for(its_medium)),
      margin(its_medium == Medium::screen ? 2
             : its_width < 500            ? 8
                                          : 20),
      cursor(margin) {}

double Canvas::width_of(std::string_view text, double size) {
  return kAdvance * size * static_cast<double>(display_width(printable(text)));
}

std::string Canvas::fitted(std::string_view text, double size, double room) {
  return shortened(printable(text), static_cast<std::size_t>(std::max(room / size / kAdvance, 2.0)));
}

double Canvas::body(double wanted) {
  return std::max(wanted, kShortestBody);
}

void Canvas::text(double x, double y, std::string_view text, const Type& type) {
  spend(500 + 20 * static_cast<double>(text.size()));
  body_ += fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" fill="{}" text-anchor="{}"{}{}>{}</text>)", x, y,
      type.size, label_or(type.colour, inks.text), type.anchor, type.bold ? R"( font-weight="bold")" : "",
      type.turn != 0 ? fmt::format(R"x( transform="rotate({} {:.1f} {:.1f})")x", type.turn, x, y) : "",
      markup_text(text));
  body_ += '\n';
}

void Canvas::paragraph(std::string_view text, const Type& type) {
  const double room = right() - margin;
  while (!text.empty()) {
    std::size_t end = std::min(text.find(' ', 1), text.size());
    for (std::size_t next = end; next < text.size();) {
      next = std::min(text.find(' ', next + 1), text.size());
      if (width_of(text.substr(0, next), type.size) > room) break;
      end = next;
    }
    cursor += 1.35 * type.size;
    this->text(margin, cursor, fitted(text.substr(0, end), type.size, room), type);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

void Canvas::box(double x, double y, double across, double down, std::string_view fill,
                 std::string_view paint) {
  spend(500);
  body_ += fmt::format("<rect x=\"{:.2f}\" y=\"{:.2f}\" width=\"{:.2f}\" height=\"{:.2f}\" fill=\"{}\"{}/>\n",
                       x, y, across, down, fill, paint);
}

void Canvas::bar(double x, double y, double across, double down, const Look& look, bool is_pale) {
  std::string fill = look.fill;
  if (!look.hatching.empty()) {
    const std::string tile = fmt::format(R"(<path d="M0 0h8v8h-8z" fill="{}"/><path d="{}" stroke="{}"/>)",
                                         fill, look.hatching, inks.text);
    fill = fmt::format("url(#hatch{})", patterns_.try_emplace(tile, patterns_.size()).first->second);
  }
  const bool has_edge = medium == Medium::black_and_white && across > 3;
  box(x, y, across, down, fill,
      (has_edge ? fmt::format(R"( stroke="{}" stroke-width="0.7")", inks.text) : "") +
          (is_pale ? R"( fill-opacity="0.35")" : ""));
}

void Canvas::line(double x1, double y1, double x2, double y2, std::string_view colour) {
  path(fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", x1, y1, x2, y2), fmt::format("stroke=\"{}\"", colour));
}

void Canvas::path(std::string_view steps, std::string_view paint) {
  spend(300 + 5 * static_cast<double>(steps.size()));
  body_ += fmt::format("<path d=\"{}\" {}/>\n", steps, paint);
}

void Canvas::stroke(std::string_view steps, const Look& look) {
  path(steps,
       fmt::format(
           R"(fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round" stroke-dasharray="{}")",
           look.colour, medium == Medium::black_and_white ? 1.4 : 2, look.dashes));
}

void Canvas::marker(double x, double y, const Look& look, bool is_hollow) {
  path(fmt::format("M{:.1f} {:.1f}{}", x, y, label_or(look.marker, look_of(0, true, medium).marker)),
       is_hollow ? fmt::format(R"(fill="{}" stroke="{}" stroke-width="1.5")", inks.paper, look.colour)
                 : fmt::format(R"(fill="{}")", look.colour));
}

void Canvas::open_series(std::size_t series) {
  body_ += fmt::format("<g data-series=\"{}\">\n", series);
}

void Canvas::close_series() {
  body_ += "</g>\n";
}

std::string Canvas::finish(std::string_view description, const PictureSize& size) const {
  const auto length = [&](double pixels) {
    return size.is_physical ? fmt::format("{:.6g}mm", pixels * 25.4 / 96) : fmt::format("{:.0f}", pixels);
  };
  std::string out = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {:.6g} {:.6g}" role="img")",
      length(size.width), length(size.height), width, cursor);
  // On a screen, the page has the font and the background, and a title would pop up over the figures.
  out += medium == Medium::screen ? fmt::format(" aria-label=\"{}\">\n", markup_text(description))
                                  : fmt::format(
                                        " font-family=\"Helvetica, Arial, sans-serif\">\n<title>{}</title>\n"
                                        "<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n",
                                        markup_text(description), inks.paper);
  for (const auto& [tile, number] : patterns_) {
    out += fmt::format(
        "<pattern id=\"hatch{}\" width=\"8\" height=\"8\" patternUnits=\"userSpaceOnUse\">{}</pattern>\n",
        number, tile);
  }
  return out + body_ + "</svg>\n";
}

}  // namespace odds::report
