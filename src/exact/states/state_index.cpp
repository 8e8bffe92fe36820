#include "exact/states/state_index.h"

namespace odds::exact::states {
namespace {

/// A box may have this many places for each state, or the first figure for each of its first states.
constexpr double kPlacesPerEarlyState = 1024;
constexpr double kMostEarlyPlaces = 3e6;
constexpr double kPlacesPerState = 10;
constexpr double kFewPlaces = 1 << 14;

}  // namespace

Successor StateIndex::find_or_add(std::uint32_t site, bool is_flipped, const Cell* registers) {
  Box& box = boxes_[site];
  if (box.states == 0 || (!box.numbers.empty() && box.place_of(registers, is_flipped) >= box.numbers.size()))
    grow(site, is_flipped, registers);
  const StateKey key = keys_.pack(site, is_flipped, registers);
  const auto number = static_cast<Successor>(states_.size());
  if (!box.numbers.empty()) {
    box.numbers[box.place_of(registers, is_flipped)] = number;
  } else if (const auto [entry, added] = hashed_.try_emplace(key, number); !added) {
    return entry->second;
  }
  ++box.states;
  states_.push_back(key);
  return number;
}

void StateIndex::grow(std::uint32_t site, bool is_flipped, const Cell* registers) {
  Box& box = boxes_[site];
  const std::vector<Register>& live = sites_[site].live;
  Box larger{.axes = box.axes, .states = box.states, .has_flips = box.has_flips || is_flipped};
  for (std::size_t i = larger.axes.size(); i < live.size(); ++i)
    larger.axes.push_back(
        {.live = live[i], .low = static_cast<std::uint64_t>(registers[live[i]]), .size = 1});
  const auto states = static_cast<double>(box.states);
  const double most = std::max(kPlacesPerState * states,
                               std::min(kFewPlaces + kPlacesPerEarlyState * states, kMostEarlyPlaces));
  double places = larger.has_flips ? 2 : 1;
  for (Axis& axis : larger.axes) {
    const auto offset = [&] { return static_cast<std::uint64_t>(registers[axis.live]) - axis.low; };
    while (std::rotr(offset(), 1) >= axis.size && static_cast<double>(axis.size) <= most) {
      const std::uint64_t more = axis.size / 2 + 1;
      if (static_cast<Cell>(offset()) < 0) axis.low -= 2 * more;
      axis.size += more;
    }
    places *= static_cast<double>(axis.size);
  }
  if (places > most) larger.axes.clear();
  larger.numbers.assign(places > most ? 0 : static_cast<std::size_t>(places), kLost);

  spend(static_cast<double>(box.numbers.size() + larger.numbers.size()) + 20 * states);
  std::vector<Cell> cells;
  std::vector<Cell> frame(live.empty() ? 0 : live.back() + 1);
  for (const Successor state : box.numbers) {
    if (state == kLost) continue;
    unpack(state, cells);
    for (std::size_t i = 0; i < live.size(); ++i) frame[live[i]] = cells[i];
    larger.numbers.empty()
        ? void(hashed_.emplace(states_[state], state))
        : void(larger.numbers[larger.place_of(frame.data(), this->is_flipped(state))] = state);
  }
  box = std::move(larger);
}

}  // namespace odds::exact::states
