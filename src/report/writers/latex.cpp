// A page as LaTeX, to go into a document that loads booktabs, and amsmath for formulas. A table that would
// not fit a page of the class `article` is split into several.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "report/writers/format.h"
#include "report/writers/formula.h"
#include "report/writers/latex_text.h"
#include "source/text.h"

namespace odds::report {
namespace {

// Widths are in halves of an em, which is that of a digit.
constexpr double kLineWidth = 68;
constexpr double kColumnGap = 2.4;
/// A wider cell is broken over lines.
constexpr double kWidestCell = 24;
constexpr std::size_t kLinesOnPage = 40;

double width_of(const std::string& text) {
  double width = 0;
  for (const char c : text) {
    const bool is_broad =
        std::string_view("%<>=+-mw@&#").find(c) != std::string_view::npos || (c >= 'A' && c <= 'Z');
    width += c == '.' || c == ' ' ? 0.65 : is_broad ? 1.7 : static_cast<unsigned char>(c) >= 0x80 ? 3 : 1;
  }
  return width;
}

std::string cell_of(const std::string& text, double room) {
  constexpr double kWidestLetter = 2.2;
  const bool fits = width_of(text) <= room;
  std::string latex =
      fits ? latex_text(text)
           : latex_text(text, std::max<std::size_t>(static_cast<std::size_t>(room / kWidestLetter), 1));
  for (std::size_t at = 0; (at = latex.find('-', at)) != std::string::npos; ++at) {
    if ((at == 0 || latex[at - 1] == ' ') && at + 1 < latex.size() && is_digit(latex[at + 1]))
      latex.replace(at++, 1, "$-$");
  }
  return fits ? latex
              : fmt::format("\\parbox[b]{{{:.1f}em}}{{\\raggedleft\\strut {}\\strut}}", room / 2, latex);
}

class Tabulars {
 public:
  explicit Tabulars(const TextTable& table) : table_(table), widths_(table.header.size()) {
    const auto measure = [&](const std::vector<std::string>& row) {
      for (std::size_t c = 0; c < row.size(); ++c)
        widths_[c] = std::max(widths_[c], std::min(width_of(row[c]), kWidestCell));
    };
    measure(table.header);
    std::ranges::for_each(table.rows, measure);
    // The keys and any one other column must fit. The widest give way first.
    const auto keys_end =
        widths_.begin() + static_cast<std::ptrdiff_t>(std::min(table.key_columns, widths_.size()));
    const auto needed = [&] {
      const double other = keys_end == widths_.end() ? 0 : *std::max_element(keys_end, widths_.end());
      return std::accumulate(widths_.begin(), keys_end, other) +
             kColumnGap * static_cast<double>(table.key_columns + 1);
    };
    for (int widest = static_cast<int>(kWidestCell); widest > 3 && needed() > kLineWidth; --widest) {
      for (double& width : widths_) width = std::min<double>(width, widest);
    }
  }

  std::string text() {
    std::size_t next = table_.key_columns;
    do {
      std::vector<std::size_t> columns;
      double used = 0;
      for (std::size_t c = 0; c < widths_.size(); c = c + 1 == table_.key_columns ? next : c + 1) {
        if (table_.key_columns == 0) c = std::max(c, next);
        used += widths_[c] + kColumnGap;
        if (c > next && used > kLineWidth) break;
        columns.push_back(c);
      }
      add_pages(columns);
      next = columns.back() + 1;
    } while (next < widths_.size());
    return std::move(out_);
  }

 private:
  /// Returns how many lines it takes.
  std::size_t add_row(const std::vector<std::string>& row, const std::vector<std::size_t>& columns) {
    double lines = 1;
    for (const std::size_t c : columns) {
      const std::string text = c < row.size() ? row[c] : "";
      out_ += (c == columns[0] ? "" : " & ") + cell_of(text, widths_[c]);
      lines = std::max(lines, width_of(text) > widths_[c] ? 1 + 1.5 * width_of(text) / widths_[c] : 1);
    }
    out_ += " \\\\\n";
    return static_cast<std::size_t>(lines);
  }

  void add_pages(const std::vector<std::size_t>& columns) {
    auto row = table_.rows.begin();
    do {
      out_ += "\\begin{center}\n";
      if (!table_.caption.empty()) out_ += "\\emph{" + latex_text(table_.caption) + "}\\\\*[2pt]\n";
      out_ += "\\begin{tabular}{" + std::string(columns.size(), 'r') + "}\n\\toprule\n";
      std::size_t lines = add_row(table_.header, columns);
      out_ += "\\midrule\n";
      for (const auto first = row; row != table_.rows.end() && (row == first || lines < kLinesOnPage); ++row)
        lines += add_row(*row, columns);
      out_ += "\\bottomrule\n\\end{tabular}\n\\end{center}\n";
    } while (row != table_.rows.end());
  }

  const TextTable& table_;
  std::vector<double> widths_;
  std::string out_;
};

std::string heading_of(const std::string& text) {
  return latex_paragraph("\\textbf{" + latex_text(text) + "}") + "\\nopagebreak\n";
}

Printed print_latex(Document& document, const Style& style) {
  if (!document.formulas.empty()) {
    std::string out =
        "% This needs \\usepackage{amsmath}.\n" + (style.title.empty() ? "" : heading_of(style.title));
    for (const Formulas& formulas : document.formulas) out += "\n" + to_latex(formulas);
    return {.text = std::move(out)};
  }
  std::string out = "% This needs \\usepackage{booktabs}.\n";
  for (const Section& section : document.page) {
    out += '\n';
    for (const std::string& heading : section.headings) out += heading_of(heading);
    if (!section.summary.empty()) out += latex_paragraph(latex_text(section.summary));
    for (const std::string& line : section.lines)
      out += line.empty() ? "" : latex_paragraph(latex_text(line));
    for (const TextTable& table : section.tables) out += Tabulars(table).text();
    for (const std::string& note : section.caveats())
      out += latex_paragraph("\\footnotesize " + latex_text(note));
  }
  return {.text = std::move(out), .warnings = asides_of(document.page)};
}

}  // namespace

Format latex_format() {
  return {.name = "latex",
          .endings = ".tex .latex",
          .form = Form::page,
          .for_reading = true,
          .print = print_latex};
}

}  // namespace odds::report
