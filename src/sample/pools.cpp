// The primitives on pools, for dice that are on the table.
#include "sample/pools.h"

#include <fmt/core.h>

#include <algorithm>

#include "exact/values/denominators.h"
#include "exact/values/records.h"
#include "pool/statistic.h"

namespace odds::sample {
namespace {

using core::Draw;
using core::Measure;
using core::Op;
using core::Transform;

std::map<exact::Key, Outcome> counts_of(const std::vector<Die>& dice) {
  spend(200 * static_cast<double>(dice.size()));
  std::map<exact::Key, Outcome> counts;
  for (const Die& die : dice) ++counts[key_of(die.face)];
  return counts;
}

Outcome denominator_of(const std::vector<Die>& dice, Outcome also = 0) {
  for (const Die& die : dice) also = exact::denominator_of_faces({&die.face, 1}, also);
  return also;
}

Outcome numerator_of(const Die& die, Outcome denominator) {
  return whole_number(exact::numerators(die.face, denominator), kLowest, "a face");
}

std::vector<Outcome> numerators_on(const std::vector<Die>& dice) {
  spend(50 * static_cast<double>(dice.size()));
  const Outcome denominator = denominator_of(dice);
  std::vector<Outcome> faces(dice.size());
  std::ranges::transform(dice, faces.begin(), [&](const Die& die) { return numerator_of(die, denominator); });
  return faces;
}

/// Dice that are shown together: all the steps of one term, or else one primitive.
class Throw {
 public:
  Throw(Sampler& sampler, Frame& frame, bool is_term) : sampler_(sampler), frame_(frame), is_term_(is_term) {}

  SampledValue apply(const NodePtr& pointer) {
    const Node& node = *pointer;
    const DepthGuard depth_guard(is_term_ && node.as<Transform>() != nullptr ? 1 : 0);
    if (const auto* transform = node.as<Transform>()) return transformed(node, *transform);
    if (const auto* measure = node.as<Measure>()) return {.constant = measured(node, *measure)};
    return drawn(node, *node.as<Draw>());
  }

  std::vector<DieTrace> trace;
  std::string name;  ///< What a game calls these dice. Empty if they are not worth showing.

 private:
  Die add(Value face) {
    if (trace.size() % 4096 == 0) reserve(static_cast<double>(trace.size()), 1000);
    trace.push_back({.face = text_of(face)});
    return {.face = std::move(face), .trace = trace.size() - 1};
  }

  void change(Die& die, const Value& face) {
    DieTrace& shown = trace[die.trace];
    shown.replaced.push_back(std::exchange(shown.face, text_of(face)));
    shown.parts.clear();
    die.face = face;
  }

  /// Dice from elsewhere, which are now shown here too. A number is a pool of one die.
  SampledValue laid_out(const NodePtr& node) {
    SampledValue pool = sampler_.evaluate(node, frame_);
    if (!pool.dice) pool.dice = {{.face = pool.constant, .place = pool.place}};
    for (Die& die : *pool.dice) die.trace = add(die.face).trace;
    return pool;
  }

  /// Likewise, but they are not shown here.
  SampledValue other_pool(const NodePtr& node) { return Throw(sampler_, frame_, false).laid_out(node); }

  SampledValue first_pool(const Node& node) {
    return is_term_ ? apply(node.operands[0]) : laid_out(node.operands[0]);
  }

  /// A die whose own rerolls are not shown.
  Value extra_roll(const NodePtr& die) { return total_of(Throw(sampler_, frame_, true).apply(die)); }

  Value roll_die(const Node& node, const Draw& draw) {
    spend(100 + 100 * static_cast<double>(draw.faces.size()));
    if (draw.kind == Draw::Kind::die) {
      const Outcome sides = sampler_.whole(node.operands[0], frame_, 1);
      if (trace.empty()) name = fmt::format("d{}", sides);
      return sides == 1 ? 1 : sampler_.generator.between(1, sides);
    }
    struct Run {
      Value first;
      Outcome more;     ///< How many faces follow it.
      Fraction weight;  ///< Of them all.
    };
    std::vector<Run> runs;
    Fraction weight;
    Integer unit = 1;
    bool has_fractions = false;
    auto next = node.operands.begin();
    for (const Draw::Face& face : draw.faces) {
      const Value first =
          face.is_range ? sampler_.whole(*next++, frame_, kLowest) : sampler_.constant(*next++, frame_);
      const Outcome more =
          face.is_range ? checked_add(sampler_.whole(*next++, frame_, kLowest), -*first.integer()) : 0;
      has_fractions = has_fractions || first.as<Interval>() != nullptr;
      const Fraction each = face.has_weight ? exact::to_interval(sampler_.constant(*next++, frame_)).low : 1;
      if (each.sign() <= 0 || more < 0) continue;
      weight +=
          runs.emplace_back(Run{.first = first, .more = more, .weight = each * (Fraction(more) + 1)}).weight;
      unit = lcm(unit, each.denominator());
    }
    if (runs.empty()) mistake("this die has no faces");
    auto found = runs.begin();
    for (Fraction left(runs.size() > 1 ? sampler_.generator.below((weight * unit).numerator()) : 0, unit);
         left >= found->weight; ++found)
      left = left - found->weight;
    return exact::over(found->more == 0
                           ? found->first
                           : *found->first.integer() + sampler_.generator.between(0, found->more),
                       has_fractions ? 1 : 0);
  }

  SampledValue dealt(const Node& node) {
    const Outcome count = node.operands[0] ? sampler_.whole(node.operands[0], frame_, 0) : 0;
    const Outcome copies = node.operands[2] ? sampler_.whole(node.operands[2], frame_, 1) : 1;
    std::vector<std::pair<Value, Integer>> deck = sampler_.oracle.cards(node, frame_, sampler_.generator);
    Integer left;
    std::set<Fraction> faces;
    for (auto& [face, cards] : deck) {
      left += cards *= copies;
      if (!face.is_label_or_record() && !cards.is_zero()) faces.insert(to_interval(face).low);
    }
    if (left < count)
      mistake(fmt::format("{} cards cannot be dealt from a deck of {}", count, left.to_string()));
    SampledValue hand{.dice = std::vector<Die>(), .possible = [faces] { return faces; }};
    if (!node.operands[0]) {
      reserve(Fraction(left).to_double(), 1000);
      for (const auto& [face, cards] : deck)
        hand.dice->insert(hand.dice->end(), cards.to_int64().value(), {.face = face});
    }
    for (Outcome i = 0; i < count; ++i, left -= 1) {
      spend(100 + 10 * static_cast<double>(deck.size()));
      auto card = deck.begin();
      for (Integer place = sampler_.generator.below(left); place >= card->second; ++card)
        place -= card->second;
      card->second -= 1;
      hand.dice->push_back(add(card->first));
    }
    return hand;
  }

  Value exploded_total(const Node& node) {
    const std::function<bool(const Value&)> goes_on =
        node.operands[1] ? sampler_.test(node.operands[1], frame_)
                         : [top = sampler_.oracle.highest_outcome(node.operands[0], frame_)](
                               const Value& face) { return key_of(face) == key_of(top); };
    Value sum;
    for (Outcome depth = node.operands[2] ? sampler_.whole(node.operands[2], frame_, 0) : kHighest;
         trace.empty() || trace.back().exploded; --depth) {
      const Value face = sampler_.constant(node.operands[0], frame_);
      sum = apply_to_constants(Op::add, sum, face);
      trace[add(face).trace].exploded = depth > 0 && goes_on(face);
    }
    return sum;
  }

  SampledValue drawn(const Node& node, const Draw& draw) {
    switch (draw.kind) {
      case Draw::Kind::die:
      case Draw::Kind::listed:
        return {.dice = {{add(roll_die(node, draw))}}};
      case Draw::Kind::deal:
        name = "cards";
        return dealt(node);
      case Draw::Kind::cards:
        return dealt(node);
      case Draw::Kind::chance:
        name = "chance";
        return {.constant = add(sampler_.generator.happens(
                                    as_chance(sampler_.constant(node.operands[0], frame_)).middle())
                                    ? 1
                                    : 0)
                                .face};
      case Draw::Kind::explode:
        name = "explode";
        return {.constant = exploded_total(node)};
      case Draw::Kind::repeat:
        break;
    }
    if (!is_term_ && !sampler_.is_in_game()) name = "repeat";
    const Outcome count = sampler_.whole(node.operands[0], frame_, 0);
    reserve(static_cast<double>(count), 1000);
    const NodePtr& each = node.operands[1];
    std::vector<Die> dice;
    dice.reserve(static_cast<std::size_t>(count));
    // A caption on `repeat` shows each roll as one die.
    const bool gathers = !is_term_ && !node.captions.empty() && sampler_.table.is_watched();
    if (gathers) name = "repeat";
    for (Outcome i = 0; i < count; ++i) {
      const std::size_t first = sampler_.table.laid().size();
      dice.push_back(
          add(each->is_die() ? roll_die(*each, *each->as<Draw>()) : sampler_.constant(each, frame_)));
      if (gathers) trace.back() = sampler_.table.gather(first, dice.back().face);
    }
    make_alike(dice);
    return {.dice = std::move(dice)};
  }

  SampledValue joined(const Node& node) {
    auto parts = std::make_shared<std::vector<SampledValue>>();
    std::vector<Die> all;
    for (const NodePtr& part : node.operands)
      std::ranges::copy(*parts->emplace_back(laid_out(part)).dice, std::back_inserter(all));
    make_alike(all);
    return {.dice = std::move(all), .possible = [parts] {
              std::set<Fraction> faces;
              for (const SampledValue& part : *parts) faces.merge(possible_faces(part));
              return faces;
            }};
  }

  void explode(std::vector<Die>& dice, const Node& node, const Transform& how) {
    const auto passes = sampler_.test(node.operands[1], frame_);
    std::vector<Die> all;
    for (const Die& die : dice) {
      all.push_back(die);
      Value face = die.face;
      for (bool is_first = true; (!how.once || is_first) && passes(face); is_first = false) {
        trace[all.back().trace].exploded = true;
        face = extra_roll(node.operands[2]);
        const Value counted = apply_to_constants(Op::subtract, face, how.penetrates ? 1 : 0);
        if (!how.compounds) {
          all.push_back(add(counted));
          continue;
        }
        DieTrace& shown = trace[die.trace];
        if (face.integer() != nullptr && die.face.integer() != nullptr) {
          if (shown.parts.empty()) shown.parts.push_back(*die.face.integer());
          shown.parts.push_back(*counted.integer());
        }
        shown.face = text_of(all.back().face = apply_to_constants(Op::add, all.back().face, counted));
      }
    }
    dice = std::move(all);
  }

  void reroll(std::vector<Die>& dice, const Node& node, const Transform& how) {
    const auto passes = sampler_.test(node.operands[1], frame_);
    for (Die& die : dice) {
      for (bool again = true; again && passes(die.face); again = !how.once)
        change(die, extra_roll(node.operands[2]));
    }
  }

  void keep(std::vector<Die>& dice, const char* plain_name, const std::function<bool(const Die&)>& kept) {
    // A game's dice are sifted where they lie.
    const bool in_place = !is_term_ && sampler_.is_in_game() &&
                          std::ranges::all_of(dice, [](const Die& die) { return die.place.has_value(); });
    if (!is_term_ && !in_place) name = plain_name;
    spend(50 * static_cast<double>(dice.size()));
    for (const Die& die : dice) {
      trace[die.trace].dropped = !kept(die);
      if (in_place && die.place && trace[die.trace].dropped) sampler_.table.drop(*die.place);
    }
    std::erase_if(dice, [&](const Die& die) { return trace[die.trace].dropped; });
  }

  void keep_by_rank(std::vector<Die>& dice, const Node& node, bool highest, bool keeps) {
    const std::vector<bool> chosen =
        at_one_end(numerators_on(dice), sampler_.whole(node.operands[1], frame_, 0), highest);
    keep(dice, highest ? "highest" : "lowest",
         [&](const Die& die) { return chosen[&die - dice.data()] == keeps; });
  }

  SampledValue transformed(const Node& node, const Transform& how) {
    using Kind = Transform::Kind;
    if (how.kind == Kind::join) return joined(node);
    SampledValue pool = first_pool(node);
    std::vector<Die>& dice = *pool.dice;
    // The faces of the dice that are about to be dropped were possible too.
    if (!is_term_)
      pool.possible = [before = std::make_shared<const SampledValue>(pool)] {
        return possible_faces(*before);
      };
    switch (how.kind) {
      case Kind::join:
        break;
      case Kind::reroll:
        reroll(dice, node, how);
        break;
      case Kind::explode:
        explode(dice, node, how);
        break;
      case Kind::raise:
      case Kind::cap: {
        const Value limit = sampler_.constant(node.operands[1], frame_);
        for (Die& die : dice) {
          if (*apply_to_constants(how.kind == Kind::raise ? Op::less : Op::greater, die.face, limit)
                   .integer() != 0)
            change(die, exact::over(limit, die.face.integer() != nullptr ? 0 : 1));
        }
        break;
      }
      case Kind::keep_highest:
      case Kind::keep_lowest:
        keep_by_rank(dice, node, how.kind == Kind::keep_highest, true);
        break;
      case Kind::drop_highest:
      case Kind::drop_lowest:
        keep_by_rank(dice, node, how.kind == Kind::drop_highest, false);
        break;
      case Kind::only: {
        const auto passes = sampler_.test(node.operands[1], frame_);
        keep(dice, "only", [&](const Die& die) { return passes(die.face); });
        pool.possible = [before = pool.possible, passes] {
          std::set<Fraction> faces = before();
          std::erase_if(faces, [&](const Fraction& face) { return !passes(Value::of(Interval(face))); });
          return faces;
        };
        break;
      }
      case Kind::unique: {
        std::set<exact::Key> seen;
        keep(dice, "unique", [&](const Die& die) { return seen.insert(key_of(die.face)).second; });
        break;
      }
      case Kind::without:
      case Kind::common: {
        std::map<exact::Key, Outcome> others = counts_of(*other_pool(node.operands[1]).dice);
        const bool pairs = how.kind == Kind::common;
        keep(dice, pairs ? "common" : "without",
             [&](const Die& die) { return (others[key_of(die.face)]-- > 0) == pairs; });
        // What is left of a deck is no roll.
        if (!pairs && !node.rolls &&
            std::ranges::none_of(dice, [](const Die& die) { return die.place.has_value(); }))
          name.clear();
        break;
      }
      case Kind::matching: {
        const Outcome least = sampler_.whole(node.operands[1], frame_, 1);
        const std::map<exact::Key, Outcome> counts = counts_of(dice);
        keep(dice, "matching", [&](const Die& die) { return counts.at(key_of(die.face)) >= least; });
        break;
      }
      case Kind::each:
        if (!is_term_) name = "each";
        for (Die& die : dice) {
          const exact::Binding<SampledValue> binding(frame_, {.constant = die.face});
          const Value face = sampler_.constant(node.operands[1]->operands[0], frame_);
          is_term_&& key_of(face) == key_of(die.face) ? void() : change(die, face);
        }
        make_alike(dice);
        break;
    }
    return pool;
  }

  Value folded(const Node& node, const SampledValue& first) {
    Value state = sampler_.constant(node.operands[1], frame_);
    std::vector<std::map<exact::Key, Outcome>> counts;
    std::set<Fraction> numbers;
    std::vector<Die> all;
    for (std::size_t i = 2; i < node.operands.size(); ++i) {
      const SampledValue pool = i == 2 ? first : other_pool(node.operands[i]);
      counts.push_back(counts_of(pool.dice.value()));
      numbers.merge(possible_faces(pool));
      std::ranges::copy(*pool.dice, std::back_inserter(all));
    }
    const bool are_whole = denominator_of(all) == 0 && std::ranges::all_of(numbers, &Fraction::is_whole);
    std::vector<Value> faces;
    faces.reserve(numbers.size());
    for (const Fraction& face : numbers)
      faces.push_back(exact::numerators(Value::of(Interval(face)), are_whole ? 1 : 0));
    for (const auto& set : sets_in(all)) {
      if (set.first.is_label_or_record()) faces.push_back(set.first);
    }
    if (node.as<Measure>()->from_highest) std::ranges::reverse(faces);
    for (const Value& face : faces) {
      Frame inner = frame_;
      inner.insert(inner.end(), {{.constant = state}, {.constant = face}});
      for (auto& its : counts) inner.push_back({.constant = its[key_of(face)]});
      state = sampler_.constant(node.operands[2]->operands[0], inner);
    }
    return state;
  }

  Value statistic_of(const Node& node, const StatisticDefinition& statistic, const SampledValue& first) {
    std::map<exact::Key, Outcome> codes;
    std::vector<Faces> pools(statistic.pools.size());
    std::vector<std::vector<Die>> all{*first.dice};
    Outcome denominator = 0;
    for (std::size_t i = 0; i < pools.size(); ++i) {
      if (i > 0) all.push_back(*laid_out(node.operands[i]).dice);
      denominator = denominator_of(all[i], denominator);
    }
    if (statistic.name == "beats" && sampler_.is_in_game()) show_pairs(sampler_.table, all[0], all[1]);
    if (statistic.needs == StatisticDefinition::Needs::whole_numbers && denominator > 1)
      exact::not_whole("each face here");
    for (std::size_t i = 0; i < pools.size(); ++i) {
      spend(200 * static_cast<double>(all[i].size()));
      for (const Die& die : all[i]) {
        const bool needs_code =
            die.face.is_label_or_record() && statistic.needs == StatisticDefinition::Needs::any_faces;
        ++pools[i][needs_code
                       ? codes.try_emplace(key_of(die.face), kHighest - std::ssize(codes)).first->second
                       : numerator_of(die, denominator)];
      }
    }
    return statistic
        .make(statistic.parameter ? sampler_.whole(node.operands.back(), frame_, statistic.parameter->least)
                                  : 0)
        ->of_dice(pools);
  }

  void mark(const Die& die, const Node& node) {
    if (die.place) sampler_.table.mark(*die.place, node);
  }

  Value measured(const Node& node, const Measure& how) {
    const SampledValue pool = first_pool(node);
    const std::vector<Die>& dice = *pool.dice;
    switch (how.kind) {
      case Measure::Kind::size:
        if (const exact::Record* list = exact::as_list(pool.constant)) return std::ssize(list->fields);
        return std::ssize(dice);
      case Measure::Kind::faces:
      case Measure::Kind::set_sizes: {
        std::vector<std::pair<Value, Outcome>> sets = sets_in(dice);
        for (auto& set : sets) {
          if (how.kind == Measure::Kind::set_sizes) set = {set.second, 1};
        }
        return exact::listing_of(std::move(sets));
      }
      case Measure::Kind::nth: {
        const Outcome place = sampler_.whole(node.operands[1], frame_, 1);
        const std::vector<Outcome> unsorted = numerators_on(dice);
        std::vector<Outcome> faces = unsorted;
        std::ranges::sort(faces, std::greater());
        if (place <= std::ssize(faces))
          mark(dice[std::ranges::find(unsorted, faces[place - 1]) - unsorted.begin()], node);
        return exact::over(place <= std::ssize(faces) ? faces[place - 1] : 0, denominator_of(dice));
      }
      case Measure::Kind::count: {
        const auto passes = sampler_.test(node.operands[1], frame_);
        Outcome count = 0;
        for (const Die& die : dice) {
          if (!passes(die.face)) continue;
          mark(die, node);
          ++count;
        }
        return count;
      }
      case Measure::Kind::successes: {
        const std::array passes{sampler_.test(node.operands[1], frame_),
                                sampler_.test(node.operands[2], frame_)};
        Outcome count = 0;
        for (const Die& die : dice)
          count += trace[die.trace].score = (passes[0](die.face) ? 1 : 0) - (passes[1](die.face) ? 1 : 0);
        return count;
      }
      case Measure::Kind::fold:
        return folded(node, pool);
      case Measure::Kind::statistic:
        break;
    }
    return statistic_of(node, *how.statistic, pool);
  }

  Sampler& sampler_;
  Frame& frame_;
  bool is_term_;
};

}  // namespace

SampledValue sample_pool(Sampler& sampler, const NodePtr& node, Frame& frame) {
  const bool is_term = node->as<core::Term>() != nullptr;
  Throw dice(sampler, frame, is_term);
  if (is_term) dice.name = "dice";
  SampledValue result = dice.apply(is_term ? node->operands[0] : node);
  const std::optional<DiePlace> first =
      dice.name.empty() ? std::nullopt : sampler.show(*node, dice.name, std::move(dice.trace));
  for (std::size_t i = 0; first && result.dice && i < result.dice->size(); ++i) {
    Die& die = (*result.dice)[i];
    die.place = {.group = first->group, .die = first->die + die.trace};
  }
  if (result.dice && (is_term || node->is(Draw::Kind::repeat) || node->is(Transform::Kind::each)))
    result.possible = [&oracle = sampler.oracle, node, names = exact::captured(*node, frame)] {
      return oracle.faces(node, names);
    };
  return result;
}

}  // namespace odds::sample
