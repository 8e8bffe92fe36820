#include "check/cells.h"

#include <algorithm>
#include <array>

#include "base/budget.h"
#include "check/figure.h"
#include "source/text.h"

namespace odds::check {
namespace {

using Words = std::vector<std::string>;

/// With lookalikes replaced, and without emphasis, bars and invisible characters.
std::string plain(std::string_view line) {
  std::string text;
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t start = at;
    const char32_t c = next_character(line, at);
    const bool is_bar = c >= 0x2580 && c <= 0x259F;
    if (c == '*' || c == '`' || c == '\\' || c == 0xFEFF || c == 0xAD || (c >= 0x200B && c <= 0x200F) ||
        is_bar)
      continue;
    if (c == 0xA0 || c == 0x202F || c == 0x3000 || (c >= 0x2000 && c <= 0x200A)) {
      text += ' ';
    } else if (c == U'−' || (c >= 0x2010 && c <= 0x2015) || c == U'─') {
      text += '-';
    } else if (c == U'“' || c == U'”' || c == U'„') {
      text += '"';
    } else if (c == U'’' || c == U'│') {
      text += c == U'│' ? '|' : '\'';
    } else {
      text += line.substr(start, at - start);
    }
  }
  return text;
}

std::string trimmed(std::string_view text) {
  // A spreadsheet keeps text from being taken for a formula with a leading apostrophe.
  text.remove_prefix(std::min(text.find_first_not_of(" \t'"), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(" \t'") + 1));
}

Words split(std::string_view line, char separator) {
  Words cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (!quoted && (c == separator || (separator == ' ' && c == '\t'))) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  for (std::string& cell : cells) cell = trimmed(cell);
  return cells;
}

bool has_digit(std::string_view word) {
  return word.find_first_of("0123456789") != std::string_view::npos;
}

/// Puts together the words of a cell such as `3 dice`, `Level 3`, `5 in 36` or `12.5 %`.
Words as_cells(const Words& words) {
  Words cells;
  bool awaits_number = true;
  for (const std::string& word : words) {
    if (word.empty()) continue;
    const bool numeric = has_digit(word);
    const bool leads = !numeric && word.find_first_not_of("<>=~") == std::string::npos;
    const bool after_name =
        cells.size() == 1 && awaits_number && numeric && word.find_first_of("%.,/") != std::string::npos;
    const bool stands_alone =
        (numeric && !awaits_number) || after_name || leads || is_blank(word) || word == "≥" || word == "≤";
    if (cells.empty() || stands_alone) {
      cells.push_back(word);
    } else {
      cells.back() += " " + word;
    }
    const bool links = word == "to" || word == "in" || word == "of" || word == "/";
    awaits_number = !numeric && !is_blank(word) && (links || !has_digit(cells.back()));
  }
  return cells;
}

Cells split_all(const std::vector<Line>& raw, char separator, const char* name) {
  Cells all{{}, name, separator == ' '};
  std::vector<bool> used;
  for (const Line& line : raw) {
    spend(100 + 30 * static_cast<double>(line.cells[0].size()));
    Words cells = split(line.cells[0], separator);
    if (all.by_spaces) cells = as_cells(cells);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty()) continue;
    used.resize(std::max(used.size(), cells.size()));
    // A title may stand in a column that the table leaves blank.
    const bool is_title = std::ranges::count(cells, "") + 1 == std::ssize(cells);
    for (std::size_t i = 0; i < cells.size() && !is_title; ++i) used[i] = used[i] || !cells[i].empty();
    all.lines.push_back({line.number, line.span, is_title ? Words{cells.back()} : std::move(cells)});
  }
  for (Line& line : all.lines) {
    std::size_t column = 0;
    if (line.cells.size() > 1)
      std::erase_if(line.cells, [&](const std::string& /*cell*/) { return !used[column++]; });
  }
  return all;
}

/// How many figures stand in lines that have nothing else after their first cell.
std::size_t score(const Cells& cells) {
  std::size_t figures = 0;
  for (const Line& line : cells.lines) {
    spend(500 * static_cast<double>(line.cells.size()));
    const auto fits = [](const std::string& cell) { return figure_in(cell) || outcomes_in(cell); };
    const auto count = std::count_if(line.cells.begin() + 1, line.cells.end(), fits);
    const auto blanks = std::count_if(line.cells.begin() + 1, line.cells.end(), is_blank);
    // With the wrong separator, the first cell holds the label and a part of a figure.
    const bool swallows = numbers_in(line.cells[0]).size() > 1 && !outcomes_in(line.cells[0]) &&
                          line.cells[0].find_first_of(" \t;|,") != std::string::npos &&
                          line.cells[0].find_first_of("dD") == std::string::npos;
    if (!swallows && 2 * count >= std::ssize(line.cells) - 1 - blanks)
      figures += static_cast<std::size_t>(count);
  }
  return figures;
}

}  // namespace

Cells cells_of(std::string_view text) {
  std::vector<Line> raw;
  for (std::size_t start = 0, number = 1; start < text.size(); ++number) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    std::string line = plain(text.substr(start, end - start));
    if (line.find_first_not_of(" \t|:+-=_,;\"") != std::string::npos)
      raw.push_back({number, {start, end}, {std::move(line)}});
    start = end + 1;
  }
  Cells best;
  std::size_t best_score = 0;
  for (const auto& [separator, name] :
       {std::pair('\t', "tabs"), {'|', "bars"}, {';', "semicolons"}, {',', "commas"}, {' ', "spaces"}}) {
    Cells cells = split_all(raw, separator, name);
    if (const std::size_t its = score(cells); its > best_score) {
      best = std::move(cells);
      best_score = its;
    }
  }
  return best;
}

}  // namespace odds::check
