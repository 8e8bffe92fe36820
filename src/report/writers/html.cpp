// A page as an HTML document that stands alone. Its tables can also be pasted into another.
#include <fmt/core.h>

#include "report/writers/format.h"
#include "source/text.h"

namespace odds::report {
namespace {

constexpr std::string_view kStyleSheet =
    "body { font-family: sans-serif; line-height: 1.4; overflow-wrap: anywhere; }\n"
    "h2 { font-size: 1.15em; break-after: avoid; }\n"
    "table { margin: 1em 0; border-block: 2px solid; border-collapse: collapse; font-variant-numeric: "
    "tabular-nums; }\n"
    "caption { font-style: italic; }\n"
    "thead { border-bottom: 1px solid; }\n"
    "tr { break-inside: avoid; }\n"
    "th, td { padding: 0.15em 0.6em; text-align: right; overflow-wrap: normal; }\n"
    "tbody th { font-weight: normal; }\n"
    "pre { white-space: pre-wrap; }\n";

std::string element(std::string_view tag, const std::string& text, std::string_view attributes = "") {
  spend(200 + 20 * static_cast<double>(text.size()));
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attributes, markup_text(text));
}

std::string table_element(const TextTable& table) {
  std::string out =
      "<table>\n" + (table.caption.empty() ? "" : element("caption", table.caption) + "\n") + "<thead><tr>";
  for (const std::string& name : table.header)
    out += name.empty() ? "<td></td>" : element("th", name, R"( scope="col")");
  out += "</tr></thead>\n<tbody>\n";
  for (const std::vector<std::string>& row : table.rows) {
    out += "<tr>";
    for (std::size_t c = 0; c < row.size(); ++c)
      out += c < table.key_columns ? element("th", row[c], R"( scope="row")") : element("td", row[c]);
    out += "</tr>\n";
  }
  return out + "</tbody>\n</table>\n";
}

Printed print_html(Document& document, const Style& style) {
  std::string out = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n{}\n<style>\n{}</style>\n</head>\n<body>\n",
      element("title", label_or(style.title, "Odds")), kStyleSheet);
  for (const Section& section : document.page) {
    for (const std::string& heading : section.headings) out += element("h2", heading) + "\n";
    if (!section.summary.empty()) out += element("p", section.summary) + "\n";
    if (!section.lines.empty()) out += "<pre>\n";
    for (const std::string& line : section.lines) out += markup_text(line) + "\n";
    if (!section.lines.empty()) out += "</pre>\n";
    for (const TextTable& table : section.tables) out += table_element(table);
    for (const std::string& note : section.caveats()) out += "<p>" + element("small", note) + "</p>\n";
  }
  return {.text = out + "</body>\n</html>\n", .warnings = asides_of(document.page)};
}

}  // namespace

Format html_format() {
  return {
      .name = "html", .endings = ".html .htm", .form = Form::page, .for_reading = true, .print = print_html};
}

}  // namespace odds::report
