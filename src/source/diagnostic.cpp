#include "source/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "source/text.h"

namespace odds {
namespace {

/// How much of a long line is shown on each side of the place.
constexpr std::size_t kContextBytes = 60;

bool continues_character(std::string_view text, std::size_t at) {
  return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80;
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

std::string excerpt(std::string_view text, Span span) {
  const std::size_t start = line_start(text, span.begin);
  const std::size_t end = std::min(text.find('\n', span.begin), text.size());
  std::size_t from = span.begin - std::min(span.begin - start, kContextBytes);
  std::size_t to = std::min(end, span.begin + kContextBytes);
  while (continues_character(text, from)) ++from;
  while (continues_character(text, to)) ++to;
  const auto piece = [&](std::size_t a, std::size_t b) { return printable(text.substr(a, b - a)); };
  const std::string before = (from > start ? "…" : "") + piece(from, span.begin);
  const std::size_t marked = display_width(piece(span.begin, std::clamp(span.end, span.begin, to)));
  return fmt::format("  {}{}{}\n  {}{}\n", before, piece(span.begin, to), to < end ? "…" : "",
                     std::string(display_width(before), ' '),
                     std::string(std::max<std::size_t>(marked, 1), '^'));
}

/// Insertions, deletions, changes and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [](char x, char y) {
    return std::tolower(static_cast<unsigned char>(x)) == std::tolower(static_cast<unsigned char>(y));
  };
  std::vector<std::vector<std::size_t>> d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(d[0].begin(), d[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    d[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      d[i][j] =
          std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
        d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
    }
  }
  return d[a.size()][b.size()];
}

}  // namespace

Place place_of(std::string_view text, std::size_t offset) {
  offset = std::min(offset, text.size());
  Place place{1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n')), 1};
  for (std::size_t at = line_start(text, offset); at < offset; ++place.column) next_character(text, at);
  return place;
}

std::string shown(std::string_view message) {
  constexpr std::size_t kLongestMessage = 400;
  return shortened(printable(message), kLongestMessage);
}

std::string describe(const Failure& failure, std::string_view text, std::string_view name) {
  std::string where = name.empty() ? "" : printable(name) + ":";
  std::string lines;
  if (failure.span) {
    const Span span{std::min(failure.span->begin, text.size()), failure.span->end};
    const Place place = place_of(text, span.begin);
    where += fmt::format("{}:{}:", place.line, place.column);
    lines = excerpt(text, span);
  }
  if (!failure.fix.empty()) lines += "  fix: " + shown(failure.fix) + "\n";
  return fmt::format("{}{}error: {}\n{}", where, where.empty() ? "" : " ", shown(failure.cause), lines);
}

std::string closest(std::string_view word, const std::vector<std::string>& candidates) {
  constexpr std::size_t kLongestWord = 64;
  std::string best;
  std::size_t least = word.size() / 3 + 1;
  for (const std::string& candidate : candidates) {
    if (std::max(word.size(), candidate.size()) > kLongestWord) continue;
    if (const std::size_t distance = edit_distance(word, candidate); distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace odds
