#include "exact/recursion/fixed_point.h"

#include <fmt/core.h>

#include <deque>
#include <set>

#include "base/precision.h"
#include "base/profile.h"
#include "markov/linear_system.h"
#include "markov/total.h"

namespace odds::exact {
namespace {

constexpr std::size_t kMostOutcomesPerState = 200;
constexpr std::size_t kMostUnknowns = 50'000;

/// The result of a call that never returns, which is the least of all results.
Value nothing() {
  return Value::of(Mixture{});
}

/// Finds the linear system by probing: a body is run with one call giving one outcome, and no other
/// returning. Each step gives false once the recursion proves not to be of that kind.
class Probing {
 public:
  Probing(const Body& body, const Settle& settle) : body_(body), settle_(settle), system_(1), outcomes_(1) {}

  Partial<std::optional<Value>> solve(std::size_t root) {
    try {
      ODDS_TRY(const bool is_linear, find_system(root));
      if (!is_linear) return {std::nullopt};
    } catch (const Failure& failure) {
      // Ever rarer outcomes may overflow here. If the mistake matters, iteration meets it too.
      if (failure.kind == Failure::Kind::mistake) return {std::nullopt};
      throw;
    }
    const std::optional<std::vector<Fraction>> chances = solve_flow(system_, {1});
    if (!chances) return {std::nullopt};
    Mixer mixer;
    Fraction missing = 1;
    for (const std::size_t unknown : states_.at(root).unknowns) {
      mixer.add((*chances)[unknown], outcomes_[unknown].second);
      missing = missing - (*chances)[unknown];
    }
    if (!missing.is_zero()) never_ends(Interval(missing));
    return {mixer.finish()};
  }

 private:
  using Chances = std::map<std::size_t, Fraction>;

  struct State {
    std::vector<std::size_t> unknowns;
    boost::unordered_flat_map<Key, std::size_t, NumbersHash> by_outcome;
    std::vector<std::size_t> callers;
    Chances without_calls;
    std::map<std::size_t, std::optional<Fraction>> callees;  ///< With the chance of calling each.
  };

  static Fraction mass(const Chances& chances) {
    Fraction sum;
    for (const auto& entry : chances) sum += entry.second;
    return sum;
  }

  Partial<bool> find_system(std::size_t root) {
    for (meet(root); !untried_.empty(); untried_.pop_front()) {
      const auto [caller, unknown] = untried_.front();
      ODDS_TRY(const bool fits, unknown == 0 ? start(caller) : probe(caller, unknown));
      if (!fits || states_.size() > kMostUnknowns) return false;
    }
    return std::ranges::all_of(states_, [](const auto& entry) {
      Fraction sum = mass(entry.second.without_calls);
      for (const auto& callee : entry.second.callees) sum += callee.second.value_or(0);
      return sum == 1;
    });
  }

  void meet(std::size_t state) {
    if (states_.try_emplace(state).second) untried_.emplace_back(state, 0);
  }

  /// Nothing if there are too many outcomes.
  Partial<std::optional<Chances>> run(std::size_t id, const Guess& guess) {
    State& state = states_.at(id);
    ODDS_TRY(const Value result, body_(id, guess));
    ODDS_TRY(const Value settled, settle_(result));
    std::optional<Chances> chances = Chances();
    for_each_outcome(settled, [&](const Fraction& chance, const Value& outcome) {
      if (!chances) return;
      Key key;
      append_key(outcome, key);
      const auto [entry, added] = state.by_outcome.try_emplace(std::move(key), system_.size());
      (*chances)[entry->second] += chance;
      if (!added) return;
      if (state.unknowns.size() == kMostOutcomesPerState || system_.size() == kMostUnknowns)
        return chances.reset();
      system_.emplace_back();
      outcomes_.emplace_back(id, outcome);
      state.unknowns.push_back(entry->second);
      for (const std::size_t caller : state.callers) untried_.emplace_back(caller, entry->second);
    });
    return chances;
  }

  Partial<bool> start(std::size_t id) {
    State& state = states_.at(id);
    const Guess never_returns = [&](std::size_t callee) {
      state.callees.try_emplace(callee);
      return nothing();
    };
    ODDS_TRY(std::optional<Chances> chances, run(id, never_returns));
    if (!chances) return false;
    state.without_calls = std::move(*chances);
    for (const auto& [unknown, chance] : state.without_calls) system_[0].emplace(unknown, chance);
    for (const auto& entry : state.callees) {
      meet(entry.first);
      State& callee = states_.at(entry.first);
      callee.callers.push_back(id);
      for (const std::size_t unknown : callee.unknowns) untried_.emplace_back(id, unknown);
    }
    return true;
  }

  Partial<bool> probe(std::size_t id, std::size_t unknown) {
    State& state = states_.at(id);
    const auto [callee, outcome] = outcomes_[unknown];
    bool calls_again = false;
    const auto with_chance = [&, called = callee, given = outcome](const Fraction& chance) {
      return run(id, [&](std::size_t other) {
        calls_again = calls_again || !state.callees.contains(other);
        return other == called ? Value::of(Mixture{.parts = {{.chance = chance, .value = given}}})
                               : nothing();
      });
    };
    ODDS_TRY(std::optional<Chances> gained, with_chance(1));
    if (!gained || calls_again) return false;
    ODDS_TRY(const std::optional<Chances> halved, with_chance(Fraction(1, 2)));
    const Fraction base = mass(state.without_calls);
    const Fraction calling = mass(*gained) - base;
    // A path that calls twice would lose more than half.
    if (!halved || (mass(*halved) - base) * 2 != calling) return false;
    std::optional<Fraction>& known = state.callees.at(callee);
    if (known && *known != calling) return false;
    known = calling;
    for (const auto& [to, chance] : state.without_calls) (*gained)[to] += -chance;
    for (const auto& [to, chance] : *gained) {
      if (!chance.is_zero()) system_[unknown].emplace(to, chance);
    }
    return true;
  }

  const Body& body_;
  const Settle& settle_;
  std::map<std::size_t, State> states_;
  SparseMatrix system_;                                  ///< Its state 0 is the source of the constant terms.
  std::vector<std::pair<std::size_t, Value>> outcomes_;  ///< For each unknown, its state and outcome.
  std::deque<std::pair<std::size_t, std::size_t>>
      untried_;  ///< A caller, and the unknown to probe it with, or 0.
};

/// With its chances rounded down to the precision, and their sum.
std::pair<Value, Fraction> coarsened(const Value& value) {
  const Integer total = Integer(1) << Precision::bits();
  Mixer mixer;
  Integer mass;
  const auto add = [&](const Integer& numerator, const Integer& denominator, const Value& outcome) {
    const Integer weight = floor_quotient(numerator * total, denominator);
    if (!weight.is_zero()) mixer.add(weight, total, outcome);
    mass += weight;
  };
  for_each_part(value, [&](const Fraction& chance, const Value& part) {
    if (const auto* roll = part.as<RandomNumber>()) {
      const Pmf& table = roll->dist.table();
      const Integer denominator = table.total * chance.denominator();
      spend(200 * static_cast<double>(table.size()));
      for (std::size_t i = 0; i < table.size(); ++i)
        add(table.weights[i] * chance.numerator(), denominator, outcome_of(*roll, table.outcomes[i]));
      return;
    }
    for_each_outcome(part, [&](const Fraction& its, const Value& outcome) {
      add(its.numerator() * chance.numerator(), its.denominator() * chance.denominator(), outcome);
    });
  });
  return {mixer.finish(), Fraction(mass, total)};
}

}  // namespace

Partial<std::optional<Value>> solve_by_outcomes(std::size_t root, const Body& body, const Settle& settle) {
  const Profile::Step step("linear system");
  return Probing(body, settle).solve(root);
}

Evaluated solve_by_iteration(std::size_t root, const Body& body, const Settle& settle) {
  const Profile::Step step("fixed-point iteration");
  constexpr int kRoundsPerReview = 100;
  const Fraction negligible(1, Integer(1) << (Precision::bits() - 20));
  std::vector<std::size_t> order{root};
  boost::unordered_flat_map<std::size_t, std::pair<Value, Fraction>> guesses{{root, {nothing(), 0}}};
  const Guess guess = [&](std::size_t state) {
    const auto [entry, added] = guesses.try_emplace(state, nothing(), 0);
    if (added) order.push_back(state);
    return entry->second.first;
  };
  Fraction missing_at_review = 1;
  std::size_t states_at_review = 0;
  std::size_t explored = 0;
  for (int round = 1;; ++round) {
    // Looking ahead doubles the states each round, so a long chain takes few rounds.
    for (const std::size_t limit = 2 * order.size(); explored < std::min(order.size(), limit); ++explored)
      ODDS_CHECK(body(order[explored], guess));
    const std::size_t known = order.size();
    Fraction progress;
    for (std::size_t i = known; i-- > 0;) {
      ODDS_TRY(const Value result, body(order[i], guess));
      ODDS_TRY(const Value settled, settle(result));
      std::pair<Value, Fraction> better = coarsened(settled);
      progress += better.second - guesses.at(order[i]).second;
      guesses.at(order[i]) = std::move(better);
    }
    const Fraction missing = 1 - guesses.at(root).second;
    const bool stalled = order.size() == known && progress * 4096 < negligible;
    if (missing < negligible || (stalled && missing < Fraction(1, 1'000'000'000)))
      return guesses.at(root).first;
    if (stalled) never_ends({missing - negligible, missing});
    if (round % kRoundsPerReview != 0) continue;
    if (states_at_review == order.size() && missing * 4 > missing_at_review) {
      limit_reached(
          fmt::format(
              "this recursion does not settle, and may never end: a chance of {:.3g} is still unresolved",
              missing.to_double()),
          "make the case that stops more likely, or give the definition a depth to count down");
    }
    missing_at_review = missing;
    states_at_review = order.size();
  }
}

}  // namespace odds::exact
