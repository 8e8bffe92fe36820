// The number of each state that has been found. While the cells at a site fill a good part of a box, as hit
// points do, the numbers lie in an array, where neighbouring outcomes share a cache line. Otherwise they are
// hashed.
#pragma once

#include "exact/states/state_keys.h"
#include "markov/chain.h"

namespace odds::exact::states {

class StateIndex {
 public:
  explicit StateIndex(const std::vector<Site>& sites) : sites_(sites), keys_(sites), boxes_(sites.size()) {}

  /// A new state gets the next number.
  [[gnu::always_inline]] Successor number_of(std::uint32_t site, bool is_flipped, const Cell* registers) {
    Box& box = boxes_[site];
    const std::size_t place = box.place_of(registers, is_flipped);
    const Successor known = place < box.numbers.size() ? box.numbers[place] : kLost;
    return known != kLost ? known : find_or_add(site, is_flipped, registers);
  }

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  [[nodiscard]] std::uint32_t site_of(Successor state) const { return keys_.site_of(states_[state]); }
  [[nodiscard]] bool is_flipped(Successor state) const { return keys_.is_flipped(states_[state]); }
  void unpack(Successor state, std::vector<Cell>& cells) const { keys_.unpack(states_[state], cells); }

 private:
  /// The cells of an axis are `low`, `low` + 2 and so on.
  struct Axis {
    Register live = 0;
    std::uint64_t low = 0;
    std::uint64_t size = 0;
  };

  struct Box {
    /// Past the end, if the state lies outside.
    [[nodiscard, gnu::always_inline]] std::size_t place_of(const Cell* registers, bool is_flipped) const {
      std::uint64_t place = is_flipped ? 1 : 0;
      for (const Axis& axis : axes) {
        const std::uint64_t offset =
            std::rotr(static_cast<std::uint64_t>(registers[axis.live]) - axis.low, 1);
        if (offset >= axis.size) return SIZE_MAX;
        place = place * axis.size + offset;
      }
      return static_cast<std::size_t>(place);
    }

    std::vector<Axis> axes;
    std::vector<Successor> numbers;  ///< Empty before the first state, and once the site is hashed.
    std::size_t states = 0;
    bool has_flips = false;
  };

  Successor find_or_add(std::uint32_t site, bool is_flipped, const Cell* registers);
  /// Makes the site's box hold this state too, or else hashes the site.
  void grow(std::uint32_t site, bool is_flipped, const Cell* registers);

  const std::vector<Site>& sites_;
  StateKeys keys_;
  std::vector<StateKey> states_;
  std::vector<Box> boxes_;
  boost::unordered_flat_map<StateKey, Successor> hashed_;
};

}  // namespace odds::exact::states
