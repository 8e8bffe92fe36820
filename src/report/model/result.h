// Results as plain data, ready to print. `query` makes them.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "report/model/rows.h"

namespace odds::report {

/// How far a result may be from the truth, and why.
struct Accuracy {
  Fraction error;              ///< Bounds the error of the value, or of any chance.
  Fraction summary_error;      ///< Bounds the error of the means and variances in its summaries.
  bool lacks_moments = false;  ///< A summary leaves out a mean or a variance that could not be bounded.
  bool rounded = false;        ///< Floating point was used to save time.
  std::string_view reason;     ///< Worded for the user, in static storage. Empty if every figure is exact.

  [[nodiscard]] bool is_exact() const { return reason.empty(); }
};

/// Each fact is empty if there is none, or it is not known.
struct Summary {
  std::optional<Interval> mean;
  std::optional<Interval> variance;
  std::optional<Interval> sd;
  OutcomeScale scale;  ///< Of the next three.
  std::optional<Outcome> median;
  std::optional<Outcome> lowest;
  std::optional<Outcome> highest;
};

/// A value that `--for` gave a name.
struct Setting {
  std::string name;
  std::string text;
  std::optional<Fraction> number;   ///< Empty for a label or a roll.
  std::vector<Setting> companions;  ///< Those of the names that vary with this one.
};

struct NamedRoll {
  std::string name;
  std::optional<Summary> summary;  ///< Only for a roll without labels.
  bool is_condition = false;
};

/// Two independent rolls, head to head.
struct Comparison {
  std::string first;
  std::string second;
  /// That the first beats, ties and loses to the second. Empty if they would take long to compute.
  std::optional<std::array<Interval, 3>> chances;
  std::array<std::size_t, 2> series{};  ///< Their places among the rolls.
};

/// One roll, or several side by side.
struct Rolls {
  std::vector<NamedRoll> each;
  Rows table;  ///< It has a column for each.
  std::vector<Comparison> comparisons;
};

/// A roll whose outcomes are records.
struct JointTable {
  struct Field {
    std::string name;
    std::vector<std::string> labels;  ///< A `Cell` refers to one by its index.
    Rolls marginal;
  };

  std::vector<Field> fields;
  std::vector<std::pair<std::vector<Cell>, Fraction>> rows;
  Fraction missing_mass;
  Fraction least_listed;  ///< A shortened table merges the rows that are rarer than this. Otherwise it is 0.
  Fraction unlisted;      ///< The chance of those rows together.
};

/// One result that stands alone. A whole number that could have been a roll has both `value` and `roll`.
struct Result {
  std::string name;
  std::vector<Setting> settings;
  bool is_chance = false;
  std::optional<Interval> value;
  std::optional<Rolls> roll;
  std::optional<JointTable> joint;
  /// If it rolls nothing and is a label or a record: its value, or that of each of the joint table's fields.
  std::vector<std::variant<Interval, std::string>> certain;
  std::vector<std::string> readings;
  std::vector<std::string> notes;
};

/// A statement whose results are all plain numbers or labels.
struct Question {
  struct Answer {
    Interval value;
    std::vector<Setting> settings;
    std::optional<std::string> label;  ///< In place of the value.
  };

  std::string name;
  bool is_chance = false;
  std::vector<Answer> answers;  ///< One for each setting of its `--for` names, the last varying fastest.
  std::vector<std::string> column_names;  ///< Those that the user gave to a grid's first columns.

  [[nodiscard]] bool has_labels() const;
  /// For a grid: such as `s=3`.
  [[nodiscard]] std::string column_name(std::size_t column) const;
};

enum class Shape : std::uint8_t {
  value,  ///< Questions with one answer each.
  list,   ///< Questions over the same one `--for` name.
  grid,   ///< One question over several names.
  rolls,  ///< Rolls side by side.
  other,  ///< The results of one statement, each on its own, such as records.
};

/// Neighbouring results that are shown together.
struct Group {
  Shape shape;
  std::vector<Question> questions;   ///< For a value, a list or a grid.
  Rolls rolls;                       ///< For rolls.
  std::optional<std::string> title;  ///< For rolls that come from one statement.
  std::vector<Result> results;       ///< For any other shape.
  std::vector<std::string> readings;
  std::vector<std::string> notes;
  std::vector<std::string> asides;  ///< The notes that are only about notation.
};

/// Gives the next of the names to each roll, question or column of a grid, until they run out.
void name_series(Group& group, std::span<const std::string>& names);

/// Such as `n=3, s=1`.
std::string settings_text(const std::vector<Setting>& settings);
/// Such as `n d6 (n=3)`.
std::string full_name(const std::string& name, const std::vector<Setting>& settings);
/// A cell of the field, as `row_text` would give it.
std::string cell_text(const Cell& cell, const JointTable::Field& field, const Style& style);

/// Appends the notes that say what is not exact, if anything.
void add_notes_on(std::vector<std::string>& notes, const Accuracy& accuracy);
/// Appends the lines that are not there yet.
void add_new(std::vector<std::string>& lines, const std::vector<std::string>& more);

}  // namespace odds::report
