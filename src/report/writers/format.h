// The output formats. Each is one file in this folder, which defines `Format NAME_format()`, and one line in
// the list below.
#pragma once

#include <span>
#include <string_view>

#include "report/model/formula.h"
#include "report/writers/page.h"

namespace odds::report {

// The help lists them in this order.
// clang-format off
#if defined(__EMSCRIPTEN__) || defined(_WIN32)
#define ODDSMITH_EACH_NATIVE_FORMAT(FORMAT)
#else
#define ODDSMITH_EACH_NATIVE_FORMAT(FORMAT) FORMAT(png) FORMAT(xlsx)
#endif
#define ODDSMITH_EACH_FORMAT(FORMAT) \
  FORMAT(text) \
  FORMAT(json) \
  FORMAT(csv) \
  FORMAT(markdown) \
  FORMAT(svg) \
  FORMAT(latex) \
  FORMAT(html) \
  ODDSMITH_EACH_NATIVE_FORMAT(FORMAT) \
  FORMAT(cells) \
  FORMAT(layout)
// clang-format on

/// The form of a document that a format prints. A command accepts the formats whose form it can make.
enum class Form : std::uint8_t {
  page,    ///< `Document::page`: headings, tables and notes.
  json,    ///< `Document::json`, whose keys each command defines.
  charts,  ///< `Document::page`, with only charts and notes.
  layout,  ///< `Document::page`, with charts too, for the web page.
};

/// What a command has to say. Only the part for the format's form is filled in.
struct Document {
  std::vector<Section> page;
  std::string json;
  std::vector<Formulas> formulas;  ///< For a format that typesets them. The page has them as plain text.
};

struct Printed {
  std::string text;
  std::vector<std::string> warnings;  ///< The notes, if the format has no room for them.
};

struct Format {
  std::string_view name;
  std::string_view endings;  ///< Of the files that `--output` gives this format, with spaces between.
  Form form;
  bool for_reading;  ///< For people rather than programs: long tables are shortened, and chances are
                     ///< percentages.
  bool is_binary = false;
  bool is_private = false;  ///< It is for the web page alone, and is never listed.
  /// It may move from the document.
  Printed (*print)(Document& document, const Style& style);
};

#define ODDSMITH_DECLARE_FORMAT(name) Format name##_format();
ODDSMITH_EACH_FORMAT(ODDSMITH_DECLARE_FORMAT)
#undef ODDSMITH_DECLARE_FORMAT

std::span<const Format> formats();
/// Null if there is none.
const Format* format_named(std::string_view name);

}  // namespace odds::report
