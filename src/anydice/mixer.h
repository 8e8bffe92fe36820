#pragma once

#include <map>

#include "anydice/value.h"

namespace odds::anydice {

/// Gathers the results of a body's runs into one die. An empty die drops out, and the rest share its chance.
class Mixer {
 public:
  /// The result is a number or dice, and comes with the chance `weight / total`.
  void add(const Value& result, const Integer& weight, const Integer& total);
  /// `before` is the shortfall of the arguments.
  [[nodiscard]] Value finish(const Shortfall& before);

 private:
  struct Entry {
    Value result;
    std::size_t total;  ///< Its place among the totals.
    Integer weight;
  };

  [[nodiscard]] std::size_t slot_for(const Value& result, std::size_t total) const;

  std::vector<Integer> totals_;
  std::map<Integer, std::size_t> total_places_;
  std::size_t last_total_ = 0;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> slots_ =
      std::vector<std::uint32_t>(32);  ///< A hash table of one more than the places of entries.
};

}  // namespace odds::anydice
