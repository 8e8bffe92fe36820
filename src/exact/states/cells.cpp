#include "exact/states/cells.h"

#include "exact/values/arithmetic.h"

namespace odds::exact::states {

Cell Cells::of(const Value& value) {
  Cell doubled = 0;
  if (value.integer() != nullptr && !__builtin_mul_overflow(*value.integer(), 2, &doubled)) return doubled;
  if (const auto* roll = value.as<RandomNumber>(); roll != nullptr && roll->dist.certain())
    return of(outcome_of(*roll, roll->dist.certain().value()));
  key_.clear();
  if (!append_key(value, key_)) key_ = {-1, address_key(value.address())};
  spend(100 + 5 * static_cast<double>(key_.size()));
  const auto [entry, added] = cells_.try_emplace(key_, 2 * std::ssize(values_) + 1);
  if (added) values_.push_back(value);
  return entry->second;
}

Cell Cells::apply_to_values(Op op, Cell a, Cell b) {
  const std::array<Cell, 3> key{static_cast<Cell>(op), a, b};
  spend(20);
  if (const auto known = results_.find(key); known != results_.end()) return known->second;
  const Cell result = of(exact::apply(op, (*this)[a], (*this)[b]).take());
  results_.emplace(key, result);
  return result;
}

}  // namespace odds::exact::states
