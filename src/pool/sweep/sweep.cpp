#include "pool/sweep/sweep.h"

#include <algorithm>
#include <limits>

#include "base/profile.h"
#include "base/sort.h"
#include "distribution/choice.h"
#include "pool/sweep/layer.h"
#include "pool/sweep/unplaced_dice.h"

namespace odds {
namespace {

/// The chance of a move must fit in a double.
constexpr int kDeepestSweep = 940;

/// About the length of the exact total.
double bits_of(const std::vector<InputDice>& groups) {
  double bits = 0;
  for (const InputDice& group : groups) {
    Outcome cards = 0;
    for (const auto& entry : group.deck) cards = checked_add(cards, entry.second);
    bits += static_cast<double>(group.count) * log2_size(cards > 0 ? Integer(cards) : group.die.total);
  }
  return bits;
}

/// Integer weights count rolls. Floating-point ones are chances, with a running bound as in `FloatPmf`.
template <class W>
class Sweep {
 public:
  static constexpr bool kExact = std::is_same_v<W, Integer>;

  Sweep(const SweepPlan& plan, Machine& machine, int depth)
      : plan_(plan), machine_(machine), faces_(machine.extra_faces()), bound_(depth), counts_(plan.inputs) {
    for (const InputDice& group : plan.groups) {
      faces_.insert(faces_.end(), group.die.outcomes.begin(), group.die.outcomes.end());
      for (const auto& entry : group.deck) faces_.push_back(entry.first);
    }
    sort_within_limits(faces_);
    faces_.erase(std::unique(faces_.begin(), faces_.end()), faces_.end());
    if (plan.descending) std::ranges::reverse(faces_);
    const double bits = kExact ? bits_of(plan.groups) : 0;
    for (const InputDice& group : plan.groups) {
      const auto count = static_cast<double>(group.count);
      reserve({"dice in one pool"}, count, bits, kExact ? count * count : 0);
      if (group.count > 0) add_dice(group);
    }
    double codes = 1;
    for (const UnplacedDice& unplaced : unplaced_dice_) codes *= static_cast<double>(unplaced.most()) + 1;
    reserve({"states of one pool"}, codes, bits);
    for (UnplacedDice& unplaced : unplaced_dice_) {
      unplaced.seal();
      radices_.push_back(codes_);
      codes_ *= static_cast<std::size_t>(unplaced.most()) + 1;
    }
    work_ = kExact ? 4 + multiply_work(bits / 2, bits / 4) : 0.4;
    if constexpr (!kExact) floor_ = std::ldexp(W{1}, -depth);
  }

  JointPmfMap run() {
    Layer<W> layer(codes_);
    layer.at(layer.row_of(machine_.start()), arrivals(0)) = {.first = 0, .weights = {W{1}}};
    for (std::size_t face = 0; face < faces_.size() && !layer.rows().empty(); ++face) {
      layer = advance(layer, face);
      if constexpr (!kExact) account_for(layer);
    }
    for (auto& row : layer.rows()) {
      for (const auto& cell : row.cells) {
        if (!cell.totals.weights.empty())
          done_.at(done_.row_of(machine_.readings(row.state)), 0).add(cell.totals, 0, W{1});
      }
    }
    if constexpr (!kExact) account_for(done_);
    return result();
  }

 private:
  struct Move {
    std::size_t shown;
    W weight;
  };

  /// What the machine does from the current row when certain dice show.
  struct Transition {
    std::size_t from = std::numeric_limits<std::size_t>::max();
    std::size_t to = 0;
    Outcome gain = 0;
    bool finished = false;
  };

  void add_dice(const InputDice& group) {
    spend(50 * static_cast<double>(faces_.size()));
    if constexpr (kExact) {
      Outcome cards = 0;
      for (const auto& entry : group.deck) cards += entry.second;
      total_ *= cards > 0 ? binomial(cards, group.count) : power(group.die.total, group.count);
    } else if (!group.die.empty()) {
      bound_.allow_for_truncation(group.die, group.count);
    }
    UnplacedDice unplaced(group, faces_);
    if (std::ranges::none_of(unplaced_dice_, [&](UnplacedDice& other) { return other.absorb(unplaced); }))
      unplaced_dice_.push_back(std::move(unplaced));
  }

  [[nodiscard]] Outcome digit(std::size_t code, std::size_t unplaced) const {
    return static_cast<Outcome>(code / radices_[unplaced]) % (unplaced_dice_[unplaced].most() + 1);
  }

  [[nodiscard]] std::size_t arrivals(std::size_t face) const {
    std::size_t code = 0;
    for (std::size_t s = 0; s < unplaced_dice_.size(); ++s)
      code += radices_[s] * static_cast<std::size_t>(unplaced_dice_[s].arriving(face));
    return code;
  }

  [[nodiscard]] BasicPmf<W> moves_of(const UnplacedDice& unplaced, std::size_t face, Outcome left) {
    if constexpr (kExact) {
      return unplaced.moves(face, left);
    } else {
      const FloatPmf chances = unplaced.chances(face, left, bound_.depth);
      bound_.absolute_error += chances.absolute_error;
      move_error_ = std::max(move_error_, chances.error + 2 * kRounding<W>);
      BasicPmf<W> table{chances.table.outcomes};
      for (const Real weight : chances.table.weights)
        table.weights.push_back(static_cast<W>(weight / FloatPmf::kUnit));
      return table;
    }
  }

  [[nodiscard]] std::vector<Move> moves(std::size_t face, std::size_t left) {
    std::vector<Move> all{{0, W{1}}};
    for (std::size_t s = 0; s < unplaced_dice_.size(); ++s) {
      std::vector<Move> longer;
      const Outcome dice = digit(left, s);
      BasicPmf<W>& its = moves_here_[s][as_size(dice)];
      if (its.empty()) its = moves_of(unplaced_dice_[s], face, dice);
      longer.reserve(all.size() * its.size());
      for (std::size_t i = 0; i < its.size(); ++i) {
        spend(static_cast<double>(all.size()) * (20 + work_));
        for (const Move& move : all) {
          longer.push_back({move.shown + radices_[s] * static_cast<std::size_t>(its.outcomes[i]),
                            move.weight * its.weights[i]});
        }
      }
      all = std::move(longer);
      // Each use of rounded chances must add to the bound, and a lone kind's moves are never needed again.
      if (!kExact || unplaced_dice_.size() == 1) its = {};
    }
    most_moves_ = std::max(most_moves_, all.size());
    return all;
  }

  [[nodiscard]] double moves_at_least(std::size_t face, std::size_t left) const {
    double count = 1;
    for (std::size_t s = 0; s < unplaced_dice_.size(); ++s) {
      const auto dice = static_cast<double>(digit(left, s));
      if (unplaced_dice_[s].is_free(face)) count *= (kExact ? dice : std::sqrt(dice)) + 1;
    }
    return count;
  }

  [[nodiscard]] W completions(std::size_t face, std::size_t left) const {
    W product{1};
    if constexpr (kExact) {
      for (std::size_t s = 0; s < unplaced_dice_.size(); ++s)
        product *= unplaced_dice_[s].completions(face, digit(left, s));
    }
    return product;
  }

  Transition transition(const Machine::State& from, std::size_t row, std::size_t face, std::size_t shown,
                        Layer<W>& next) {
    spend(100);
    std::ranges::fill(counts_, 0);
    for (std::size_t s = 0; s < unplaced_dice_.size(); ++s)
      counts_[unplaced_dice_[s].input()] += digit(shown, s);
    state_ = from;
    const Outcome gain = machine_.step(state_, faces_[face], counts_);
    const bool finished = machine_.finished(state_);
    return {.from = row,
            .to = finished ? done_.row_of(machine_.readings(state_)) : next.row_of(state_),
            .gain = gain,
            .finished = finished};
  }

  /// The faces to come are about as much work as this one, so a hopeless sweep is refused early.
  void announce(Layer<W>& layer, std::size_t face) const {
    double products = 0;
    for (const auto& row : layer.rows()) {
      for (const auto& cell : row.cells)
        products += static_cast<double>(cell.totals.weights.size()) * moves_at_least(face, cell.left);
    }
    const double steps = products * static_cast<double>(faces_.size() - face) / 8;
    reserve({"steps through the states of one pool", 0}, steps, 0, steps * work_);
  }

  /// A move that is less likely than this leaves the whole polynomial below the floor.
  [[nodiscard]] W least_move(const TotalPolynomial<W>& totals, std::size_t moves) {
    if constexpr (kExact) {
      return 0;
    } else {
      bound_.absolute_error += 2 * bound_.floor * static_cast<Real>(moves * totals.weights.size());
      return floor_ / std::ranges::max(totals.weights);
    }
  }

  Layer<W> advance(Layer<W>& layer, std::size_t face) {
    spend(30 * static_cast<double>(codes_));
    announce(layer, face);
    moves_here_.clear();
    for (const UnplacedDice& unplaced : unplaced_dice_)
      moves_here_.emplace_back(as_size(unplaced.most()) + 1);
    Layer<W> next(codes_);
    std::vector<std::vector<Move>> moves_from(codes_);
    std::vector<W> completions_from(codes_);
    std::vector<Transition> transitions(codes_);
    const std::size_t arriving = arrivals(face + 1);
    for (std::size_t row = 0; row < layer.rows().size(); ++row) {
      const std::vector<typename Layer<W>::Cell> cells = std::move(layer.rows()[row].cells);
      for (const auto& [left, totals] : cells) {
        if (totals.weights.empty()) continue;
        if (moves_from[left].empty()) moves_from[left] = moves(face, left);
        spend(static_cast<double>(moves_from[left].size()) *
              (6 + work_ * static_cast<double>(totals.weights.size())));
        const W least = least_move(totals, moves_from[left].size());
        // Moves that finish alike are summed first, which saves a pass over the polynomial for each.
        Transition ending;
        W ending_weight{};
        const auto flush = [&, &ended = totals] {
          if (ending.finished)
            done_.at(ending.to, 0).add(ended, ending.gain, std::exchange(ending_weight, W{}));
        };
        for (const auto& [shown, weight] : moves_from[left]) {
          if (!kExact && weight < least) continue;
          Transition& step = transitions[shown];
          if (step.from != row) step = transition(layer.rows()[row].state, row, face, shown, next);
          const std::size_t rest = left - shown + arriving;
          if (!step.finished) {
            next.at(step.to, rest).add(totals, step.gain, weight);
            continue;
          }
          if (step.to != ending.to || step.gain != ending.gain) flush();
          ending = step;
          if (is_zero(completions_from[rest])) completions_from[rest] = completions(face + 1, rest);
          add_product(ending_weight, weight, completions_from[rest]);
        }
        flush();
      }
    }
    return next;
  }

  /// Trims a layer, and adds the step that made it to the bound.
  void account_for(Layer<W>& layer) {
    std::size_t additions = 0;
    for (auto& row : layer.rows()) {
      for (auto& cell : row.cells) {
        additions = std::max(additions, cell.totals.additions);
        bound_.absolute_error += 2 * bound_.floor * static_cast<Real>(cell.totals.weights.size());
        cell.totals.trim(floor_);
      }
    }
    if (&layer == &done_) additions += most_moves_;
    bound_.error += static_cast<double>(additions + 1) * kRounding<W> +
                    static_cast<double>(unplaced_dice_.size()) * std::exchange(move_error_, 0);
  }

  JointPmfMap result() {
    std::vector<std::vector<Outcome>> found;
    BasicPmf<W> weights;  // By their places in `found`.
    for (auto& row : done_.rows()) {
      for (auto& cell : row.cells) {
        for (std::size_t i = 0; i < cell.totals.weights.size(); ++i) {
          if (is_zero(cell.totals.weights[i])) continue;
          spend(200);
          weights.append(std::ssize(found), std::move(cell.totals.weights[i]));
          found.push_back(row.state);
          if (plan_.carried)
            found.back()[*plan_.carried] = checked_add(cell.totals.first, static_cast<Outcome>(i));
        }
      }
    }
    Pmf table;
    if constexpr (kExact) {
      table = {std::move(weights.outcomes), std::move(weights.weights), total_};
    } else {
      bound_.table = {std::move(weights.outcomes), {weights.weights.begin(), weights.weights.end()}, 1};
      bound_.trim();
      table = to_table(bound_);
    }
    JointPmfMap joint{.total = table.total, .tolerance = table.tolerance};
    for (std::size_t i = 0; i < table.size(); ++i)
      joint.weights.emplace(std::move(found[table.outcomes[i]]), std::move(table.weights[i]));
    return joint;
  }

  const SweepPlan& plan_;
  Machine& machine_;
  std::vector<Outcome> faces_;
  std::vector<UnplacedDice> unplaced_dice_;
  std::vector<std::size_t> radices_;
  std::size_t codes_ = 1;
  double work_ = 0;
  Layer<W> done_{1};  ///< Keyed by readings.

  Integer total_ = 1;
  FloatPmf bound_;
  W floor_{};
  double move_error_ = 0;  ///< The worst at this face.
  std::size_t most_moves_ = 0;

  /// At this face, for each kind of dice and each number of them that is left.
  std::vector<std::vector<BasicPmf<W>>> moves_here_;
  std::vector<Outcome> counts_;
  Machine::State state_;
};

}  // namespace

JointPmfMap exact_sweep(const SweepPlan& plan, Machine& machine) {
  return Sweep<Integer>(plan, machine, 0).run();
}

JointPmfMap float_sweep(const SweepPlan& plan, Machine& machine, int depth) {
  depth = std::min(depth, kDeepestSweep);
  // Only a carried total makes vectors, and without them the wider type is as fast.
  return plan.carried ? Sweep<double>(plan, machine, depth).run() : Sweep<Real>(plan, machine, depth).run();
}

JointPmfMap sweep(const SweepPlan& plan, Machine& machine) {
  const Profile::Step step("sweep over the faces");
  if (bits_of(plan.groups) <= kShortBits) return exact_sweep(plan, machine);
  JointPmfMap joint;
  exact_or_float([&] { joint = exact_sweep(plan, machine); },
                 [&] { joint = float_sweep(plan, machine, float_depth(true)); });
  return joint;
}

}  // namespace odds
