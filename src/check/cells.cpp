#include "check/cells.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "base/budget.h"
#include "check/figure.h"
#include "check/label_column.h"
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
    } else if (c >= U'！' && c <= U'～') {
      text += static_cast<char>(c - U'！' + '!');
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

/// Puts together the words of a cell such as `3 dice`, `Level 3`, `5 in 36`, `12.5 %` or `1/4 = 25%`.
Words as_cells(Words words) {
  std::erase(words, "");
  Words cells;
  bool awaits_number = true;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const std::string next = i + 1 < words.size() ? words[i + 1] : "";
    const bool numeric = has_digit(word);
    const bool equates =
        word == "=" && cells.size() > 1 && second_figure_in((cells.back() + word).append(next));
    const bool restates =
        equates || (word[0] == '(' && cells.size() > 1 && second_figure_in(cells.back() + word));
    const bool leads = !numeric && word.find_first_not_of("<>=~") == std::string::npos;
    const bool after_name = cells.size() == 1 && awaits_number && numeric &&
                            (word.find_first_of("%.,/") != std::string::npos || next == "in");
    const bool stands_alone =
        (numeric && !awaits_number) || after_name || leads || is_blank(word) || word == "≥" || word == "≤";
    if (cells.empty() || (stands_alone && !restates)) {
      cells.push_back(word);
    } else {
      cells.back() += " " + word;
    }
    const bool links = word == "to" || word == "in" || word == "of" || word == "/" || equates;
    awaits_number = !numeric && !is_blank(word) && (links || !has_digit(cells.back()));
  }
  return cells;
}

/// Closes up a range such as `2 - 6` at the start of a line, lest its dash be taken for a blank cell.
std::string with_range_closed(std::string line) {
  const std::size_t dash = line.find(" - ");
  const std::size_t end = dash == std::string::npos ? dash : line.find_first_of(" \t", dash + 3);
  if (end == std::string::npos || !outcomes_in(line.substr(0, end)) ||
      line.find(' ', line.find_first_not_of(' ')) != dash)
    return line;
  const std::string next = line.substr(end + 1, line.find_first_of(" \t", end + 1) - end - 1);
  if (line[end] == '\t' || next.empty() || is_chance(next)) line.erase(dash + 2, 1).erase(dash, 1);
  return line;
}

std::vector<Span> places_of(const Words& cells, std::string_view text) {
  if (text.find("  ") == std::string_view::npos || text.find('\t') != std::string_view::npos) return {};
  std::vector<Span> places;
  for (const std::string& cell : cells) {
    const std::size_t at = text.find(cell.substr(0, cell.find(' ')), places.empty() ? 0 : places.back().end);
    if (at == std::string_view::npos) return {};
    const std::size_t space = cell.rfind(' ');
    const std::string_view last = std::string_view(cell).substr(space + 1);
    const std::size_t tail = text.find(last, at + (space + 1));
    if (tail == std::string_view::npos) return {};
    places.push_back({at, tail + last.size()});
  }
  return places;
}

/// Drops a last column that has no figure, such as one of remarks. One whose heading alone has a number
/// stays.
void drop_remarks(Cells& all) {
  std::size_t width = 0;
  for (const Line& line : all.lines) width = std::max(width, line.cells.size());
  std::size_t filled = 0;
  bool numbered = false;
  for (const Line& line : all.lines) {
    if (line.cells.size() < width) continue;
    if (figure_in(line.cells.back())) return;
    if (filled++ == 0) numbered = has_digit(line.cells.back());
  }
  if (width < 3 || (numbered && filled == 1)) return;
  all.has_remarks = true;
  for (Line& line : all.lines) {
    if (line.cells.size() == width) line.cells.pop_back();
    while (line.cells.size() > 1 && line.cells.back().empty()) line.cells.pop_back();
  }
}

Cells split_all(const std::vector<Line>& raw, char separator, const char* name) {
  Cells all{{}, name, separator == ' '};
  std::vector<bool> used;
  for (const Line& line : raw) {
    spend(100 + 30 * static_cast<double>(line.cells[0].size()));
    Words cells = all.by_spaces ? as_cells(split(with_range_closed(line.cells[0]), separator))
                                : split(line.cells[0], separator);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty()) continue;
    used.resize(std::max(used.size(), cells.size()));
    // A title may stand in a column that the table leaves blank.
    const bool is_title = std::ranges::count(cells, "") + 1 == std::ssize(cells);
    for (std::size_t i = 0; i < cells.size() && !is_title; ++i) used[i] = used[i] || !cells[i].empty();
    std::vector<Span> places = all.by_spaces ? places_of(cells, line.cells[0]) : std::vector<Span>();
    all.lines.push_back(
        {line.number, line.span, is_title ? Words{cells.back()} : std::move(cells), std::move(places)});
  }
  for (Line& line : all.lines) {
    std::size_t column = 0;
    if (line.cells.size() > 1)
      std::erase_if(line.cells, [&](const std::string& /*cell*/) { return !used[column++]; });
  }
  put_labels_first(all);
  return all;
}

/// How many figures stand in lines that have nothing else after their first cell; then, how many lines are
/// full.
std::pair<std::size_t, std::size_t> score(const Cells& cells) {
  std::size_t figures = 0;
  std::map<std::size_t, std::size_t> widths;
  for (const Line& line : cells.lines) {
    ++widths[line.cells.size()];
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
  if (figures == 0) return {};
  // A heading may be one cell short.
  const auto [widest, full] = *widths.rbegin();
  return {figures, full + (widest > 2 ? widths[widest - 1] : 0)};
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
  std::pair<std::size_t, std::size_t> best_score;
  for (const auto& [separator, name] :
       {std::pair('\t', "tabs"), {'|', "bars"}, {';', "semicolons"}, {',', "commas"}, {' ', "spaces"}}) {
    Cells cells = split_all(raw, separator, name);
    if (const auto its = score(cells); its > best_score) {
      best = std::move(cells);
      best_score = its;
    }
  }
  if (!best.by_spaces) drop_remarks(best);
  return best;
}

void turn_upright(Cells& cells) {
  const auto is_outcome = [](const std::string& cell) { return outcomes_in(cell).has_value(); };
  if (std::ranges::any_of(
          cells.lines, [&](const Line& line) { return is_outcome(line.cells[0]) && line.cells.size() > 1; }))
    return;
  const auto top = std::ranges::find_if(cells.lines, [&](const Line& line) {
    return line.cells.size() > 2 && !is_chance(line.cells[0]) &&
           std::all_of(line.cells.begin() + 1, line.cells.end(), is_outcome);
  });
  if (top == cells.lines.end() || top + 1 == cells.lines.end()) return;
  std::vector<Line> across(top, cells.lines.end());
  // With spaces, a line's name may have run into its first number.
  for (Line& line : across) {
    const std::size_t space = line.cells[0].rfind(' ');
    if (!cells.by_spaces || space == std::string::npos) continue;
    if (const std::string last = line.cells[0].substr(space + 1); !figure_in(last) && !is_outcome(last))
      continue;
    line.cells.insert(line.cells.begin() + 1, line.cells[0].substr(space + 1));
    line.cells[0].erase(space);
  }
  const auto has_figure = [](const Line& line) {
    return std::any_of(line.cells.begin() + 1, line.cells.end(),
                       [](const std::string& cell) { return figure_in(cell).has_value(); });
  };
  across.erase(std::remove_if(across.begin() + 1, across.end(), std::not_fn(has_figure)), across.end());
  const auto differs = [&](const Line& line) {
    return line.cells.size() != across[0].cells.size() ||
           (&line != across.data() && line.cells[0] == across[0].cells[0]);
  };
  if (across.size() < 2 || std::ranges::any_of(across, differs)) return;
  cells.by_spaces = false;
  cells.lines.assign(across[0].cells.size(), Line{across[1].number, across[1].span});
  for (std::size_t i = 0; i < cells.lines.size(); ++i) {
    for (const Line& line : across) cells.lines[i].cells.push_back(line.cells[i]);
  }
}

}  // namespace odds::check
