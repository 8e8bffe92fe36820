// Which results are shown together: neighbouring rolls side by side, and questions over `--for` values as
// lists and grids.
#pragma once

#include <deque>
#include <span>

#include "report/result.h"

namespace odds::report {

struct NamedRoll {
  std::string name;
  const Distribution* roll;
  bool is_condition;
};

struct Group {
  enum class Shape : std::uint8_t { value, list, grid, rolls, other };

  Shape shape;
  std::span<const Series> series;

  /// For rolls. Those that stand for plain numbers are made in `certain`.
  [[nodiscard]] std::vector<NamedRoll> rolls(std::deque<Distribution>& certain, const Style& style) const;
  /// For rolls: what they have in common, or nothing.
  [[nodiscard]] std::string title() const;
  [[nodiscard]] std::vector<std::string> notes() const;
};

std::vector<Group> groups_of(const std::vector<Series>& all, const Style& style);

/// With the values of its `--for` names.
std::string full_name(const Series& series, const Result& result);

/// The notes on a series, with those on what is not exact.
std::vector<std::string> notes_on(const Series& series, const Result* only = nullptr);

/// Appends those that are not there yet.
void add_new(std::vector<std::string>& lines, const std::vector<std::string>& more);

}  // namespace odds::report
