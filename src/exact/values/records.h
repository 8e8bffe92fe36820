// Records that add, and lists. A field that a record lacks is 0, and the number 0 is a record with none.
#pragma once

#include <span>

#include "exact/values/value.h"

namespace odds::exact {

bool holds_record(const Value& value);
/// Null unless the value is a list.
const Record* as_list(const Value& value);

/// A mistake unless the value is a record with that field, or the field `is_known`.
Value field_of(const Value& value, const std::string& name, bool is_known);
/// For a constant place.
Value element_of(const Value& list, const Value& place);
/// For constants: the first place in the list that has the value.
Value rank_in(const Value& value, const Value& list);
bool are_equal_records(const Record& a, const Record& b);

using Combine = std::function<Evaluated(const Value&, const Value&)>;
/// Adds or subtracts two values that are not mixtures, of which at least one is a record.
Evaluated field_by_field(const Value& a, const Value& b, const Combine& combine);

/// Writes a record of whole numbers as one integer, with a digit for each field. Records then add as numbers
/// do, so long as every field of the sum stays within its bounds.
class Packing {
 public:
  /// With the bounds of these records. Nothing unless all their fields are whole constants.
  static std::optional<Packing> of(std::span<const Value> records);

  /// For a sum of two records, one within each packing's bounds.
  [[nodiscard]] Packing plus(const Packing& other, Outcome sign) const;
  /// `bounds_of` is told how to read a field from a record, and gives new bounds for it.
  void widen(const std::function<Support(const std::function<Outcome(const Value&)>&)>& bounds_of);
  /// Whether the integers have room for it.
  [[nodiscard]] bool fits() const;

  [[nodiscard]] Outcome packed(const Value& record) const;
  /// For a roll of packed records.
  [[nodiscard]] Value unpacked(const Value& roll) const;

 private:
  struct Digit {
    std::string name;
    Outcome low = 0;
    Outcome high = 0;
  };

  Digit& digit(const std::string& name);

  std::vector<Digit> digits_;
};

/// The sum or difference of two long mixtures of records. Nothing if they cannot be packed.
std::optional<Value> packed_sum(const Value& a, const Value& b, Outcome sign);

}  // namespace odds::exact
