#include "lang/anydice/roll_sweep.h"

#include <algorithm>

namespace odds::anydice {

void RollSweep::start(bool from_top) {
  from_top_ = from_top;
  if (!from_top) return;
  std::ranges::reverse(die_.outcomes);
  std::ranges::reverse(die_.weights);
}

void RollSweep::deepen() {
  spend(10);
  if (++seen_ == nodes_.size()) nodes_.push_back({.left = nodes_.back().left});
}

Outcome RollSweep::left_at(std::size_t depth) {
  if (depth == 0 || depth == die_.size()) return depth == 0 ? nodes_[0].left : 0;
  while (seen_ < depth) deepen();
  if (may_merge()) nodes_.back().future.oldest = std::min(nodes_.back().future.oldest, depth);
  return nodes_[depth].left;
}

Outcome RollSweep::added_up(const std::function<Outcome(Outcome)>& score) {
  const std::vector<Outcome>& faces = die_.outcomes;
  spend(5 * static_cast<double>(faces.size()));
  if (!from_top_) start(score(faces.front()) == score(faces[std::min<std::size_t>(1, faces.size() - 1)]));
  Outcome sum = 0;
  Outcome before = 0;
  for (std::size_t depth = 0; depth < faces.size(); ++depth) {
    const Outcome its = score(faces[depth]);
    if (its != before) sum = checked_add(sum, checked_multiply(checked_add(its, -before), left_at(depth)));
    before = its;
  }
  return sum;
}

Outcome RollSweep::at(Outcome place, bool descending) {
  const Outcome count = nodes_[0].left;
  if (place < 1 || place > count) return 0;
  if (!from_top_) start(descending == (2 * place <= count + 1));
  const Outcome after = descending == from_top_ ? count - place : place - 1;
  std::size_t depth = 0;
  for (; depth + 1 < die_.size(); ++depth) {
    if (depth == seen_) deepen();
    if (nodes_[depth + 1].left <= after) break;
  }
  left_at(depth);
  left_at(depth + 1);
  return die_.outcomes[depth];
}

RollSweep::Key RollSweep::with_dice(Key key, std::size_t oldest) const {
  for (std::size_t depth = oldest; depth < nodes_.size(); ++depth) key.push_back(nodes_[depth].left);
  key.push_back(static_cast<Outcome>(key.size() - nodes_.back().key.size()));
  return key;
}

bool RollSweep::merged(Key state) {
  Node& node = nodes_.back();
  node.oldest_before = std::min(node.oldest_before, std::exchange(node.future.oldest, SIZE_MAX));
  node.key = std::move(state);
  node.key.insert(node.key.end(), {static_cast<Outcome>(seen_), node.left});
  spend(100 + 5 * static_cast<double>(node.key.size()));
  const auto oldest = oldest_.find(node.key);
  const auto known =
      oldest != oldest_.end() ? futures_.find(with_dice(node.key, oldest->second)) : futures_.end();
  if (known == futures_.end()) return false;
  node.future = known->second;
  node.key.clear();
  return has_merged_ = true;
}

void RollSweep::store(Node& node) {
  spend(300 + 50 * static_cast<double>(node.future.weights.size()));
  std::size_t& oldest = oldest_.try_emplace(node.key, SIZE_MAX).first->second;
  oldest = std::min(oldest, node.future.oldest);
  futures_.try_emplace(with_dice(node.key, oldest), node.future);
}

bool RollSweep::advance(Outcome result) {
  if (!std::exchange(has_merged_, false)) {
    Integer rest;
    for (const Integer& weight : std::span(die_.weights).subspan(seen_)) rest += weight;
    nodes_.back().future.weights[result] = power(rest, nodes_.back().left);
  }
  for (seen_ = 0; nodes_.size() > 1; nodes_.pop_back()) {
    Node& node = nodes_.back();
    Node& parent = nodes_[nodes_.size() - 2];
    if (!node.key.empty()) store(node);
    const Outcome shown = parent.left - node.left;
    const Integer ways = binomial(parent.left, shown) * power(die_.weights[nodes_.size() - 2], shown);
    spend(200 + static_cast<double>(node.future.weights.size()) * (50 + size_in_bits(ways)));
    for (const auto& [outcome, weight] : node.future.weights)
      parent.future.weights[outcome].add_product(weight, ways);
    parent.future.oldest = std::min({parent.future.oldest, node.oldest_before, node.future.oldest});
    if (node.left == 0) continue;
    node = {.left = node.left - 1};
    return true;
  }
  return false;
}

Pmf RollSweep::table() const {
  Pmf table{.total = power(die_.total, nodes_[0].left)};
  for (const auto& [outcome, weight] : nodes_[0].future.weights) table.append(outcome, weight);
  return table;
}

}  // namespace odds::anydice
