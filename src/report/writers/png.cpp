// The SVG picture, drawn by librsvg and encoded by Cairo.
#include <cmath>
#include <memory>

#include "base/failure.h"
#include "base/shared_library.h"
#include "report/writers/format.h"
#include "report/writers/svg.h"

namespace odds::report {
namespace {

#ifdef __APPLE__
constexpr const char* kRenderer = "librsvg-2.2.dylib";
#else
constexpr const char* kRenderer = "librsvg-2.so.2";
#endif

/// Pixels for each of CSS's, when no size is given, and for 300 to the inch.
constexpr double kUsualDensity = 2;
constexpr double kPrintDensity = 300.0 / 96;
/// Cairo's limit.
constexpr double kLongestEdge = 32'767;
constexpr int kCairoRgb24 = 1;
constexpr int kCairoWriteError = 11;

int append_bytes(void* text, const unsigned char* bytes, unsigned size) noexcept {
  try {
    static_cast<std::string*>(text)->append(bytes, bytes + size);
    return 0;
  } catch (const std::exception&) {
    return kCairoWriteError;
  }
}

Printed print_png(Document& document, const Style& style) {
  // Cairo comes with it.
  const SharedLibrary library(kRenderer, "PNG", "librsvg2-2");
  const auto owned = [&](void* object, const char* release) {
    return std::shared_ptr<void>(
        object, [&library, release](void* it) { it != nullptr ? library.call<void>(release, it) : void(); });
  };
  const Picture picture = picture_of(document.page, style);
  const std::optional<PictureSize>& size = style.chart.size;
  const double density = !size ? kUsualDensity : size->is_physical ? kPrintDensity : 1;
  const std::array viewport{0.0, 0.0, std::round(picture.width * density),
                            std::round(picture.height * density)};
  if (viewport[3] > kLongestEdge)
    limit_reached("these charts are too tall for one PNG", "draw fewer at a time, or use SVG");
  const double pixels = viewport[2] * viewport[3];
  reserve({"pixels", 0.1}, pixels, 320, 50 * pixels);
  const auto drawing =
      owned(library.call<void*>("rsvg_handle_new_from_data", picture.svg.data(), picture.svg.size(), nullptr),
            "g_object_unref");
  const auto surface =
      owned(library.call<void*>("cairo_image_surface_create", kCairoRgb24, static_cast<int>(viewport[2]),
                                static_cast<int>(viewport[3])),
            "cairo_surface_destroy");
  const auto context = owned(library.call<void*>("cairo_create", surface.get()), "cairo_destroy");
  // Rounding to whole pixels can leave an edge that the picture does not cover.
  library.call<void>("cairo_set_source_rgb", context.get(), 1.0, 1.0, 1.0);
  library.call<void>("cairo_paint", context.get());
  Printed printed{.warnings = asides_of(document.page)};
  if (!drawing ||
      library.call<int>("rsvg_handle_render_document", drawing.get(), context.get(), viewport.data(),
                        nullptr) == 0 ||
      library.call<int>("cairo_surface_write_to_png_stream", surface.get(), append_bytes, &printed.text) != 0)
    limit_reached("this picture is too large or too detailed for a PNG", "use SVG");
  return printed;
}

}  // namespace

Format png_format() {
  return {.name = "png",
          .endings = ".png",
          .form = Form::charts,
          .for_reading = true,
          .is_binary = true,
          .print = print_png};
}

}  // namespace odds::report
