#include "pool/sweep/face_classes.h"

#include <algorithm>
#include <set>

#include "pool/sweep/machine.h"

namespace odds {
namespace {

/// Whether it has some of the inputs' dice, whatever their order and whatever the others show.
bool is_sifted_input(const Pool& pool) {
  if (pool->kind == PoolNode::Kind::shared) return true;
  return (pool->kind == PoolNode::Kind::only || pool->kind == PoolNode::Kind::join) &&
         std::ranges::all_of(pool->parts, is_sifted_input);
}

bool labels_input(const Pool& pool) {
  return pool->kind == PoolNode::Kind::relabel && is_sifted_input(pool->part());
}

/// False if it sees the faces of some input as they are.
bool find_scores(const Pool& pool, std::vector<const StepFunction*>& scores) {
  if (!labels_input(pool))
    return pool->kind != PoolNode::Kind::shared &&
           std::ranges::all_of(pool->parts, [&](const Pool& part) { return find_scores(part, scores); });
  pools::for_each_view(pool, [&](const PoolNode& view) {
    if (view.score) scores.push_back(&*view.score);
  });
  return true;
}

/// `face_of` gives a face of each class.
Pool with_classes(const Pool& pool, const StepFunction& face_of) {
  return pools::replace(pool, [&](const Pool& view) -> Pool {
    if (view->kind == PoolNode::Kind::shared) return view;
    if (!view->score) return nullptr;
    return (view->kind == PoolNode::Kind::only ? pools::only : pools::relabel)(
        with_classes(view->part(), face_of), face_of.then(*view->score));
  });
}

/// Nothing if some die is truncated.
std::optional<std::set<Outcome>> all_faces(const std::vector<Layout>& inputs) {
  std::set<Outcome> faces;
  for (const Layout& input : inputs) {
    for (const LazyDice& group : input.groups) {
      if (!group.die.bounds().finite() || !is_complete(group.die.table())) return std::nullopt;
    }
    std::ranges::copy(pools::possible_faces(input.pool()), std::inserter(faces, faces.end()));
  }
  return faces;
}

}  // namespace

void take_faces_by_class(std::vector<PoolStatistic>& statistics, std::vector<Layout>& inputs) {
  std::vector<const StepFunction*> scores;
  std::vector<const StepFunction*> ordered;
  for (const PoolStatistic& statistic : statistics) {
    const auto before = std::ssize(scores);
    if (!std::ranges::all_of(statistic.pools, [&](const Pool& pool) { return find_scores(pool, scores); }))
      return;
    if (!can_stream(statistic, true)) ordered.insert(ordered.end(), scores.begin() + before, scores.end());
  }
  const std::optional<std::set<Outcome>> faces = ordered.empty() ? std::nullopt : all_faces(inputs);
  if (!faces || faces->empty()) return;
  // The score with the most labels leads, so that the fewest counts are held back.
  scores.insert(scores.begin(), std::ranges::max(ordered, {}, [&](const StepFunction* score) {
                  std::set<Outcome> labels;
                  for (const Outcome face : *faces) labels.insert((*score)(face));
                  return labels.size();
                }));
  std::map<std::vector<Outcome>, std::vector<Outcome>> classes;
  for (const Outcome face : *faces) {
    spend(200 * static_cast<double>(scores.size()));
    std::vector<Outcome> labels(scores.size());
    std::ranges::transform(scores, labels.begin(), [&](const StepFunction* score) { return (*score)(face); });
    classes[labels].push_back(face);
  }
  std::vector<StepFunction::Step> faces_by_class;
  std::vector<StepFunction::Step> classes_by_face;
  for (const auto& entry : classes) {
    for (const Outcome face : entry.second)
      classes_by_face.push_back({.from = face, .value = std::ssize(faces_by_class)});
    faces_by_class.push_back({.from = std::ssize(faces_by_class), .value = entry.second.front()});
  }
  std::ranges::sort(classes_by_face, {}, &StepFunction::Step::from);
  const StepFunction class_of = StepFunction::listed(classes_by_face);
  const StepFunction face_of = StepFunction::listed(faces_by_class);
  for (Layout& input : inputs) {
    for (LazyDice& group : input.groups) group.die = Dist(reduced(map_outcomes(group.die.table(), class_of)));
    for (Pool& deal : input.deals) deal = pools::relabel(deal, class_of);
  }
  for (PoolStatistic& statistic : statistics)
    statistic = statistic.replaced(
        [&](const Pool& pool) { return labels_input(pool) ? with_classes(pool, face_of) : nullptr; });
}

}  // namespace odds
