// What the text alone tells of a value: enough to see that it does not fit its place, and never a result.
#pragma once

#include <limits>
#include <set>
#include <string>
#include <vector>

#include "lang/dice/syntax.h"

namespace odds::dice {

struct Sketch {
  static constexpr double kEndless = std::numeric_limits<double>::infinity();

  /// The least and the greatest number. For a pool, they are of its total.
  double low = -kEndless;
  double high = kEndless;
  bool may_be_number = true;
  bool may_be_plain = true;       ///< It may be something other than a record.
  bool whole = false;             ///< It is known to be no fraction.
  bool rolled = false;            ///< It depends on dice.
  bool open = false;              ///< It may be what a caller passed, so other labels are possible.
  bool is_listing = false;        ///< It may be a label such as "6, 5, 5".
  int list_depth = 0;             ///< 1 for a list, and 2 for a list of lists. The rest is of its items.
  std::string share;              ///< As written, if it is a percentage, a fraction of 1 or a chance.
  const Expr* set = nullptr;      ///< If it is plain values in braces.
  std::set<std::string> labels;   ///< Those in the fields of a record too.
  std::set<std::string> records;  ///< The fields of each record that it may be, as in "hit, damage".

  static Sketch between(double least, double most) { return {.low = least, .high = most, .whole = true}; }
  [[nodiscard]] bool is_percentage() const { return share.ends_with('%'); }
  [[nodiscard]] bool is_record() const { return !may_be_plain && !records.empty(); }
  [[nodiscard]] bool within(double least, double most) const { return low >= least && high <= most; }
};

/// A value that may be either.
Sketch either(Sketch a, const Sketch& b);

Sketch item_of(Sketch list);

/// The result of an operator.
Sketch combined(Op op, const Sketch& a, const Sketch& b);

/// For anything but a name, a call, a `let` and a rule. There is a sketch for each operand, even a missing
/// one.
Sketch sketch_of(const Expr& expr, const std::vector<Sketch>& operands);

/// One die of a dice term that is not a group, before any modifier.
Sketch face_of(const Expr& term, const std::vector<Sketch>& operands);

}  // namespace odds::dice
