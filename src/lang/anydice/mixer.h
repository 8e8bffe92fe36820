#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "lang/anydice/value.h"

namespace odds::anydice {

/// Such a roll may be worked out at once, so that it does not hold on to its parts.
bool is_narrow(const Dist& roll);
/// Whether weights of this length are rounded. A loop that feeds a die back into itself can double it each
/// time round.
bool are_too_long(double bits);

/// Gathers the results of a body's runs into one die. An empty die drops out, and the rest share its chance.
class Mixer {
 public:
  /// The result is a number or dice, and comes with the chance `weight / total`.
  void add(const Value& result, const Integer& weight, const Integer& total);
  /// `before` is the mass that depth limits took from the arguments.
  [[nodiscard]] Value finish(const DepthLimitMass& before);
  /// After `finish`: the chance of the runs that did not drop out.
  [[nodiscard]] Fraction share() const { return {kept_, total_}; }

 private:
  struct Entry {
    Value result;
    std::size_t total;  ///< Its place among the totals.
    Integer weight;
  };

  /// The number or the address of the dice; and twice the place of its total, plus 1 for a number.
  using Key = std::pair<Outcome, std::size_t>;

  Integer kept_;
  Integer total_;
  std::vector<Integer> totals_;
  std::map<Integer, std::size_t> total_places_;
  std::size_t last_total_ = 0;
  std::vector<Entry> entries_;
  boost::unordered_flat_map<Key, std::size_t> places_;  ///< In `entries_`.
  std::size_t announced_ = 16;  ///< Past this many entries, `reserve` is called again.
};

/// A recursion that is not a loop with a closed form.
struct OpenLoop : std::exception {};

/// The runs of a body that make the same call again.
struct Repeats {
  Mixer mixer;  ///< What each adds to that call. The other runs drop out.
  Value nothing = Value::empty_die();
  bool happens = false;
  bool adds = false;  ///< One of them is a sum, rather than the call alone.
};

/// The result of a call, from its runs that end and those that repeat. Throws `OpenLoop`.
Value close_loop(Mixer& ending, Repeats& repeats, const DepthLimitMass& before);

}  // namespace odds::anydice
