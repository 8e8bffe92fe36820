// Pools of dice, as descriptions: what is rolled, and how the dice are then sifted. Nothing is computed until
// a statistic is asked for (see read.h).
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "pool/step_function.h"

namespace odds {

/// How many dice show each face. A count of 0 records a face that was possible.
using Faces = std::map<Outcome, Outcome>;

Outcome total_of(const Faces& dice);

/// Of n dice sorted from one end, the places from `skip` up to the lesser of `skip + take` and `n − spare`.
struct Ranks {
  bool from_top = true;
  Outcome skip = 0;
  Outcome take = kHighest;
  Outcome spare = 0;

  static Ranks keeping(bool highest, Outcome k) { return {.from_top = highest, .take = k}; }
  static Ranks dropping(bool highest, Outcome k) { return {.from_top = highest, .skip = k}; }

  [[nodiscard]] bool takes_all() const { return take == kHighest; }
  /// How many of `size` dice are kept.
  [[nodiscard]] Outcome kept(Outcome size) const;
  /// The same dice counted from the given end, with no spare, when there are `size` of them.
  [[nodiscard]] Ranks of_size(Outcome size, bool top) const;
  /// The same dice counted from the given end, if that can be said without knowing the size.
  [[nodiscard]] std::optional<Ranks> from_end(bool top) const;
};

struct PoolNode;
using Pool = std::shared_ptr<const PoolNode>;

struct PoolNode {
  enum class Kind : std::uint8_t {
    // What is rolled. A pool made of these alone is "plain".
    die,     ///< One die with the faces of `roll`.
    copies,  ///< `roll` separate rolls of the part.
    deal,    ///< `number` cards from the deck `faces`.
    fixed,   ///< The dice `faces`, already rolled.
    join,    ///< All the parts together.
    choice,  ///< One of the plain parts, with `chances`.
    // Views of other pools.
    keep,      ///< The dice at `ranks`.
    only,      ///< The dice that pass `score`.
    unique,    ///< One die of each face.
    without,   ///< The first part, less the second.
    matching,  ///< The dice in sets of at least `number`.
    common,    ///< The dice of the first part that pair off with an equal one in the second.
    relabel,   ///< Each die shows its `score`.
    shared,    ///< A plain part that is rolled once, however many nodes with this `number` there are.
  };

  Kind kind{};
  std::vector<Pool> parts;
  std::optional<Dist> roll;
  std::vector<Fraction> chances;
  Faces faces;
  Ranks ranks;
  std::optional<StepFunction> score;
  Outcome number = 0;

  bool plain = true;
  bool has_deal = false;
  Support size;  ///< Bounds the number of dice. The low end is always there.
  int depth = 0;

  [[nodiscard]] const Pool& part() const { return parts.front(); }
  [[nodiscard]] std::optional<Outcome> fixed_size() const {
    return size.low == size.high ? size.low : std::nullopt;
  }
};

namespace pools {

// These simplify as they build: nested keeps merge, and views of fixed dice are worked out at once.

Pool die(const Dist& faces);
/// The pool is plain, and the count is never negative.
Pool copies(const Dist& count, const Pool& pool);
inline Pool dice(const Dist& count, const Dist& faces) {
  return copies(count, die(faces));
}
/// The deck holds at least `count` cards.
Pool deal(Outcome count, Faces deck);
Pool fixed(Faces faces);
Pool join(const std::vector<Pool>& parts);
Pool choice(const std::vector<Fraction>& chances, const std::vector<Pool>& parts);
Pool keep(const Pool& pool, Ranks ranks);
Pool only(const Pool& pool, const StepFunction& test);
Pool unique(const Pool& pool);
Pool without(const Pool& pool, const Pool& others);
Pool matching(const Pool& pool, Outcome least);
Pool common(const Pool& pool, const Pool& others);
Pool relabel(const Pool& pool, const StepFunction& score);
Pool shared(Outcome number, const Pool& plain);

/// The same kind of node over other parts.
Pool rebuilt(const Pool& pool, const std::vector<Pool>& parts);
/// Replaces, from the top down, each node for which `swap` returns a pool.
Pool replace(const Pool& pool, const std::function<Pool(const Pool&)>& swap);
/// For a plain pool without cards: replaces each die by the plain pool that `swap` makes of its faces.
Pool replace_dice(const Pool& plain, const std::function<Pool(const Dist&)>& swap);
/// The same roll as a plain pool without cards, if filters and scores are all that stand in the way.
std::optional<Pool> as_plain_dice(const Pool& pool);

/// Calls `visit` for each node, down to the shared ones.
void for_each_view(const Pool& pool, const std::function<void(const PoolNode&)>& visit);
/// Calls `visit` for each shared node.
void for_each_shared(const Pool& pool, const std::function<void(const Pool&)>& visit);
/// The faces that a die of the pool could show. Those of an unbounded die are truncated.
std::vector<Outcome> possible_faces(const Pool& pool);
/// Bounds on those faces; nothing if the pool has no dice at all.
std::optional<Support> face_bounds(const Pool& pool);

}  // namespace pools
}  // namespace odds
