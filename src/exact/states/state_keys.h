// A state as one word: its site, whether the result is flipped, and the cells that are live there. Cells that
// are too long for their share of the word are kept apart, and the word then has their number.
#pragma once

#include <bit>

#include "exact/states/program.h"

namespace odds::exact::states {

using StateKey = std::uint64_t;

class StateKeys {
 public:
  explicit StateKeys(const std::vector<Site>& sites)
      : sites_(sites), site_bits_(static_cast<unsigned>(std::bit_width(sites.size() - 1))) {
    for (const Site& site : sites)
      widths_.push_back((62 - site_bits_) / std::max(static_cast<unsigned>(site.live.size()), 1U));
  }

  StateKey pack(std::uint32_t site, bool is_flipped, const Cell* registers) {
    const unsigned width = widths_[site];
    StateKey key = 0;
    StateKey all = 0;
    for (const Register live : sites_[site].live) {
      const StateKey field = static_cast<StateKey>(registers[live]) + bias(width);
      all |= field;
      key = key << width | field;
    }
    const bool fits = all >> width == 0;
    return (fits ? 0 : kWide) |
           ((fits ? key : number_for(site, registers)) << 1U | (is_flipped ? 1U : 0U)) << site_bits_ | site;
  }

  [[nodiscard]] std::uint32_t site_of(StateKey key) const {
    return static_cast<std::uint32_t>(key & ((StateKey{1} << site_bits_) - 1));
  }
  [[nodiscard]] bool is_flipped(StateKey key) const { return (key >> site_bits_ & 1U) != 0; }

  /// In the order of the site's live registers.
  void unpack(StateKey key, std::vector<Cell>& cells) const {
    const unsigned width = widths_[site_of(key)];
    cells.resize(sites_[site_of(key)].live.size());
    StateKey fields = (key & ~kWide) >> (site_bits_ + 1);
    if ((key & kWide) != 0) {
      std::ranges::copy(wide_[static_cast<std::size_t>(fields)], cells.begin());
      return;
    }
    for (std::size_t i = cells.size(); i-- > 0; fields >>= width)
      cells[i] = static_cast<Cell>((fields & ((StateKey{1} << width) - 1)) - bias(width));
  }

 private:
  static constexpr StateKey kWide = StateKey{1} << 63U;
  static constexpr std::size_t kCellsPerBlock = 1 << 14;

  struct EqualCells {
    bool operator()(std::span<const Cell> a, std::span<const Cell> b) const {
      return std::ranges::equal(a, b);
    }
  };

  /// A quarter of a field's values are negative.
  static StateKey bias(unsigned width) { return (StateKey{1} << width) / 4; }

  [[gnu::noinline]] StateKey number_for(std::uint32_t site, const Cell* registers) {
    const std::vector<Register>& live = sites_[site].live;
    spend(30);
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < live.size())
      blocks_.emplace_back().reserve(kCellsPerBlock + live.size());
    std::vector<Cell>& block = blocks_.back();
    for (const Register each : live) block.push_back(registers[each]);
    const auto [entry, added] = numbers_.try_emplace(std::span(block).last(live.size()), wide_.size());
    added ? wide_.push_back(entry->first) : block.resize(block.size() - live.size());
    return entry->second;
  }

  const std::vector<Site>& sites_;
  unsigned site_bits_;
  std::vector<unsigned> widths_;
  std::vector<std::vector<Cell>> blocks_;
  std::vector<std::span<const Cell>> wide_;
  boost::unordered_flat_map<std::span<const Cell>, std::size_t, NumbersHash, EqualCells> numbers_;
};

}  // namespace odds::exact::states
