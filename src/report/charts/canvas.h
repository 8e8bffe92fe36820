#pragma once

#include <map>
#include <string>
#include <string_view>

#include "report/charts/looks.h"

namespace odds::report {

/// An SVG picture of a given width, drawn from the top down. Any text is safe to give it.
class Canvas {
 public:
  struct Type {
    double size = 12;
    const char* anchor = "start";
    std::string colour;  ///< Empty for that of plain text.
    bool bold = false;
    int turn = 0;  ///< In degrees.
  };

  Canvas(double its_width, Medium its_medium);

  /// About how wide the text comes out.
  static double width_of(std::string_view text, double size);
  /// Abbreviated if it is wider.
  static std::string fitted(std::string_view text, double size, double room);
  /// The height for a chart's body: the one that is wanted, unless nothing could be read in that.
  static double body(double wanted);

  [[nodiscard]] double right() const { return width - margin; }

  void text(double x, double y, std::string_view text, const Type& type);
  /// Wraps the text across the picture at the cursor, and moves that past it.
  void paragraph(std::string_view text, const Type& type);
  /// `paint` holds further attributes.
  void box(double x, double y, double across, double down, std::string_view fill,
           std::string_view paint = "");
  void bar(double x, double y, double across, double down, const Look& look, bool is_pale = false);
  void line(double x1, double y1, double x2, double y2, std::string_view colour);
  void path(std::string_view steps, std::string_view paint);
  void stroke(std::string_view steps, const Look& look);
  void marker(double x, double y, const Look& look, bool is_hollow = false);
  /// What is drawn between these belongs to one series, which a page can then pick out.
  void open_series(std::size_t series);
  void close_series();

  /// `description` is the text for screen readers. The picture is scaled to the size.
  [[nodiscard]] std::string finish(std::string_view description, const PictureSize& size) const;

  double width;
  Medium medium;
  Inks inks;
  double margin;
  double cursor;

 private:
  std::string body_;
  std::map<std::string, std::size_t> patterns_;  ///< The number of each, by its content.
};

}  // namespace odds::report
