// A page as Markdown or CSV. Users' text is escaped, so that it stays text.
#include <algorithm>
#include <cctype>

#include "report/page.h"
#include "source/text.h"

namespace odds::report {
namespace {

std::string markdown_text(const std::string& raw) {
  const std::string text = printable(raw);
  spend(10 * static_cast<double>(text.size()));
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char next = i + 1 < text.size() ? text[i + 1] : ' ';
    const bool opens_tag =
        c == '<' && next != ' ' && next != '=' && std::isdigit(static_cast<unsigned char>(next)) == 0;
    const bool starts_link = (c == ':' && next == '/') || c == '@';
    if (opens_tag || starts_link || std::string_view("\\`*_[]|&~#$").find(c) != std::string_view::npos)
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string markdown_row(const std::vector<std::string>& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += " " + markdown_text(cell) + " |";
  return line + "\n";
}

/// A negative number or fraction.
bool is_figure(std::string_view cell) {
  return cell.size() > 1 && std::isdigit(static_cast<unsigned char>(cell[1])) != 0 &&
         cell.find_first_not_of("0123456789./e-", 1) == std::string_view::npos &&
         (cell.find('-', 1) == std::string_view::npos || cell[cell.find('-', 1) - 1] == 'e');
}

std::string csv_cell(const std::string& raw) {
  std::string cell = printable(raw);
  spend(10 * static_cast<double>(cell.size()));
  // A spreadsheet would run text that starts like a formula.
  const std::size_t start = cell.find_first_not_of(' ');
  const bool like_formula =
      start != std::string::npos && std::string_view("=+-@").find(cell[start]) != std::string_view::npos;
  if (like_formula && (cell[0] != '-' || !is_figure(cell))) cell.insert(0, "'");
  if (cell.find_first_of("\",;") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + "\"";
}

std::string csv_row(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) line += (&cell == cells.data() ? "" : ",") + csv_cell(cell);
  return line + "\n";
}

}  // namespace

std::string to_markdown(const std::vector<Section>& page) {
  std::string out;
  const auto block = [&](const std::string& text) { out += (out.empty() ? "" : "\n") + text; };
  for (const Section& section : page) {
    for (const std::string& heading : section.headings) block("### " + markdown_text(heading) + "\n");
    for (const std::string& reading : section.readings) block("*" + markdown_text(reading) + "*\n");
    if (!section.summary.empty()) block(markdown_text(section.summary) + "\n");
    if (!section.lines.empty()) block("");
    for (const std::string& line : section.lines)
      out += (line.empty() ? "" : "    " + printable(line)) + "\n";
    for (const Sheet& sheet : section.sheets) {
      if (!sheet.caption.empty()) block("**" + markdown_text(sheet.caption) + "**\n");
      block(markdown_row(sheet.header) + markdown_row(std::vector<std::string>(sheet.header.size(), "--:")));
      for (const std::vector<std::string>& row : sheet.rows) out += markdown_row(row);
    }
    for (const std::string& note : section.notes) block("> Note: " + markdown_text(note) + "\n");
  }
  return out;
}

std::string to_csv(const std::vector<Section>& page) {
  std::string out;
  for (const Section& section : page) {
    for (const Sheet& sheet : section.sheets) {
      if (!out.empty()) out += '\n';
      if (page.size() > 1 && !section.headings.empty()) out += csv_row({section.headings[0]});
      out += csv_row(sheet.header);
      for (const std::vector<std::string>& row : sheet.rows) out += csv_row(row);
    }
  }
  return out;
}

}  // namespace odds::report
