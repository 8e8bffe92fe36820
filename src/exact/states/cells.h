// Values as single words, which is how the compiled code holds them.
#pragma once

#include <array>

#include "exact/values/value.h"

namespace odds::exact::states {

/// An even cell is twice an integer. An odd one has the number of any other value.
using Cell = std::int64_t;

/// Equal constants get equal cells. A roll is known by its address.
class Cells {
 public:
  static constexpr Cell kYes = 2;
  static bool is_integer(Cell cell) { return (cell & 1) == 0; }

  /// The value is closed.
  Cell of(const Value& value);
  [[nodiscard]] Value operator[](Cell cell) const {
    return is_integer(cell) ? Value(cell >> 1) : values_[cell >> 1];
  }

  [[gnu::always_inline]] Cell apply(Op op, Cell a, Cell b) {
    if (!is_integer(a | b)) return apply_to_values(op, a, b);
    Cell result = 0;
    switch (op) {
      case Op::add:
        if (__builtin_add_overflow(a, b, &result)) break;
        return result;
      case Op::subtract:
        if (__builtin_sub_overflow(a, b, &result)) break;
        return result;
      case Op::multiply:
        if (__builtin_mul_overflow(a >> 1, b, &result)) break;
        return result;
      case Op::divide:
      case Op::divide_down:
        if (b <= 0) break;
        return 2 * floor_divide(a, b);
      case Op::remainder:
        if (b <= 0) break;
        return floor_remainder(a, b);
      case Op::divide_exactly:
      case Op::power:
        break;
      case Op::maximum:
        return std::max(a, b);
      case Op::minimum:
        return std::min(a, b);
      case Op::equal:
        return a == b ? kYes : 0;
      case Op::not_equal:
        return a != b ? kYes : 0;
      case Op::less:
        return a < b ? kYes : 0;
      case Op::at_most:
        return a <= b ? kYes : 0;
      case Op::greater:
        return a > b ? kYes : 0;
      case Op::at_least:
        return a >= b ? kYes : 0;
    }
    return apply_to_values(op, a, b);
  }

  /// For a comparison. Integers need no branch on which it is.
  [[gnu::always_inline]] bool compare(Op op, Cell a, Cell b) {
    static constexpr auto kSignsThatHold = [] {
      std::array<std::uint8_t, 32> signs{};
      for (const Op each : {Op::less, Op::at_most, Op::not_equal})
        signs[static_cast<std::size_t>(each)] |= 1U;
      for (const Op each : {Op::equal, Op::at_most, Op::at_least})
        signs[static_cast<std::size_t>(each)] |= 2U;
      for (const Op each : {Op::greater, Op::at_least, Op::not_equal})
        signs[static_cast<std::size_t>(each)] |= 4U;
      return signs;
    }();
    if (!is_integer(a | b)) return apply_to_values(op, a, b) != 0;
    return (kSignsThatHold[static_cast<std::size_t>(op)] >> ((a >= b ? 1U : 0U) + (a > b ? 1U : 0U)) & 1U) !=
           0;
  }

 private:
  Cell apply_to_values(Op op, Cell a, Cell b);

  std::vector<Value> values_;
  boost::unordered_flat_map<Key, Cell, NumbersHash> cells_;
  boost::unordered_flat_map<std::array<Cell, 3>, Cell, NumbersHash> results_;
  Key key_;
};

}  // namespace odds::exact::states
