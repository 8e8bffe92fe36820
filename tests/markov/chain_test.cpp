#include <gtest/gtest.h>

#include "bounds.h"
#include "distribution/summary.h"
#include "markov/branching.h"
#include "markov/exact_totals.h"
#include "markov/float_totals.h"
#include "markov/linear_system.h"
#include "markov/total.h"

namespace odds {
namespace {

/// Each state steps to the next, so that all are reached, to a few others, and to an exit.
Chain random_chain(Random& random, Outcome most_states, std::vector<Dist> rewards) {
  Chain chain;
  chain.exits = {0, 1, 2, 3};
  std::ranges::move(rewards, std::back_inserter(chain.rewards));
  const Outcome size = random.between(1, most_states);
  const Fraction leaving(1, random.between(2, 9));
  for (Outcome state = 0; state < size; ++state) {
    std::vector<Edge> edges{
        {.to = kFirstExit + static_cast<Successor>(random.between(0, 3)), .step = chain.add_step(leaving)}};
    const Outcome steps = random.between(1, 3);
    for (Outcome i = 0; i < steps; ++i) {
      const Outcome reward = rewards.empty() ? 0 : random.between(1, std::ssize(rewards));
      edges.push_back(
          {.to = static_cast<Successor>(i == 0 ? (state + 1) % size : random.between(0, size - 1)),
           .step = chain.add_step((Fraction(1) - leaving) / steps, static_cast<std::uint32_t>(reward))});
    }
    chain.add_state(edges);
  }
  return chain;
}

/// The chance of stopping with a total of at most `most`, where every step between states adds something.
Fraction unrolled(const Chain& chain, Successor state, Outcome most) {
  if (state >= kFirstExit) return chain.exits[state - kFirstExit] <= most ? 1 : 0;
  Fraction chance;
  for (const Edge& edge : chain[state]) {
    const Step& step = chain.steps[edge.step];
    for (const auto& [gain, its_chance] : chances(chain.rewards[step.reward].table())) {
      if (gain <= most) chance += step.chance * its_chance * unrolled(chain, edge.to, most - gain);
    }
  }
  return chance;
}

TEST(Chain, TotalsMatchFollowingEveryPath) {
  Random random;
  for (int i = 0; i < rounds(40); ++i) {
    const Chain chain = random_chain(random, 6, {Dist(1), uniform(1, 2)});
    const Condensation components(chain);
    const Pmf stepped = stepped_total(chain, components, false, 5);
    const Dist from_formula = from_closed_form(generating_function(chain, components), {0, {}});
    ASSERT_EQ(chance_between(stepped, 0, 4), Interval(unrolled(chain, 0, 4)));
    ASSERT_EQ(chances(from_formula.clamped(0, 5)), chances(stepped));
    ASSERT_EQ(exact_moment(chain, components, 1), from_formula.exact_mean());
    ASSERT_EQ(exact_moment(chain, components, 2), from_formula.exact_variance());
  }
}

TEST(Chain, ExitsModuloPrimesMatchThoseInFractions) {
  Random random;
  for (int i = 0; i < rounds(60); ++i) {
    const Chain chain = random_chain(random, i % 10 == 0 ? 200 : 12, {});
    SparseMatrix steps(chain.size());
    for (Successor state = 0; state < chain.size(); ++state) {
      for (const Edge& edge : chain[state].subspan(1)) steps[state][edge.to] += chain.steps[edge.step].chance;
    }
    const std::vector<Fraction> visits = solve_flow(steps, {1}).value();
    std::map<Outcome, Fraction> expected;
    for (Successor state = 0; state < chain.size(); ++state)
      expected[chain.exits[chain[state][0].to - kFirstExit]] +=
          visits[state] * chain.steps[chain[state][0].step].chance;
    ASSERT_EQ(chances(exact_exits(chain, Condensation(chain))), expected);
  }
}

TEST(Chain, TheExactTableLiesWithinTheFloatingPointBound) {
  Random random;
  for (int i = 0; i < rounds(60); ++i) {
    const bool has_rewards = i % 2 == 0;
    const Chain chain = random_chain(random, i % 10 < 2 ? 200 : 12,
                                     has_rewards ? std::vector{Dist(1), uniform(1, 3)} : std::vector<Dist>{});
    const Condensation components(chain);
    const ChainAnalysis analysis(chain, components);
    TotalsPush push(chain, components, analysis);
    if (!has_rewards) expect_bounds(push.table(), exact_exits(chain, components), 40);
    for (const Outcome ceiling : {4, 12}) {
      if (has_rewards)
        expect_bounds(push.table(ceiling), stepped_total(chain, components, false, ceiling), 40);
    }
  }
}

TEST(Chain, TheExactMomentsLieWithinTheFloatingPointBounds) {
  Random random;
  for (int i = 0; i < rounds(60); ++i) {
    const Chain chain = random_chain(random, i % 10 == 0 ? 200 : 12,
                                     {Dist(0), Dist(-2), uniform(-1, 4), geometric(Fraction(1, 3))});
    const Condensation components(chain);
    for (const int order : {1, 2}) {
      const Interval bounded = bounded_moment(chain, components, most_steps_left(chain, components), order);
      const Fraction exact = exact_moment(chain, components, order);
      ASSERT_TRUE(bounded.low <= exact && exact <= bounded.high);
      ASSERT_LT(bounded.high - bounded.low, Fraction(1, 1'000'000'000));
    }
  }
}

TEST(Chain, ATrapIsReportedWithItsChance) {
  Chain chain;
  chain.exits = {0};
  chain.add_state(std::array{Edge{.to = 1, .step = chain.add_step({1, 3})},
                             Edge{.to = kFirstExit, .step = chain.add_step({2, 3})}});
  chain.add_state(std::array{Edge{.to = 1, .step = chain.add_step(1)}});
  try {
    total_of(std::move(chain));
    ADD_FAILURE() << "it was accepted";
  } catch (const Failure& failure) {
    EXPECT_TRUE(failure.cause.ends_with("a chance of 1/3")) << failure.cause;
  }
}

BranchingProcess splitting(const Fraction& chance) {
  return {{{.chance = chance, .reward = Dist(0), .children = {{0, 2}}},
           {.chance = Fraction(1) - chance, .reward = Dist(1)}}};
}

TEST(Branching, TheLeavesOfABinaryTreeFollowCatalansNumbers) {
  const Fraction p(1, 6);
  const Fraction q(5, 6);
  const Dist leaves = total_of(splitting(p)).value();
  Fraction catalan = 1;
  for (Outcome n = 0; n < 8; catalan = catalan * Fraction(4 * n + 2, n + 2), ++n) {
    const Fraction expected = catalan * power(p, n) * power(q, n + 1);
    ASSERT_EQ(chance_between(leaves, n + 1, n + 1), Interval(expected));
    const Interval tabulated = chance_between(leaves.table(), n + 1, n + 1);
    ASSERT_TRUE(tabulated.low <= expected && expected <= tabulated.high);
  }
  EXPECT_EQ(leaves.exact_mean(), q / (q - p));
  EXPECT_EQ(leaves.exact_variance(), p * q / power(q - p, 3));
  EXPECT_FALSE(total_of(splitting({1, 2})));
}

}  // namespace
}  // namespace odds
