#include "pool/path_enumerator.h"

#include <algorithm>
#include <set>

#include "base/precision.h"

namespace odds {
namespace {

using Kind = PoolNode::Kind;

/// With more bounded readings than this after an unbounded one, they are taken to depend on its value.
constexpr std::ptrdiff_t kMostAfterOpen = 12;
constexpr std::size_t kMostCached = 100'000;
constexpr std::size_t kMostOutcomesCached = 2'000'000;

/// Serialises statistics as numbers, so that equal statistics have equal keys.
class KeyWriter {
 public:
  /// With `by_content`, shared nodes are known by what they roll; otherwise by their numbers.
  explicit KeyWriter(bool by_content) : by_content_(by_content) {}

  KeyWriter& write(const PoolStatistic& statistic) {
    const Statistic* rule = statistic.rule.get();
    key_.insert(key_.end(),
                {rule != nullptr ? address_key(&typeid(*rule)) : 0, rule != nullptr ? rule->parameter() : 0});
    for (const Pool& pool : statistic.pools) write(pool);
    return *this;
  }

  std::vector<Outcome> take() { return std::move(key_); }

 private:
  void write(const Pool& pool) {
    spend(20);
    key_.insert(key_.end(), {static_cast<Outcome>(pool->kind), std::ssize(pool->parts)});
    if (pool->kind == Kind::shared) {
      key_.push_back(by_content_ ? places_.try_emplace(pool->number, std::ssize(places_)).first->second
                                 : pool->number);
      if (!by_content_) return;
    }
    if (pool->roll) {
      const std::optional<Outcome> certain = pool->roll->certain();
      key_.insert(key_.end(), {certain ? 1 : 0, certain.value_or(address_key(pool->roll->node()))});
    }
    if (pool->kind == Kind::choice) key_.push_back(address_key(pool.get()));
    if (pool->kind == Kind::keep) {
      key_.insert(key_.end(),
                  {pool->ranks.from_top ? 1 : 0, pool->ranks.skip, pool->ranks.take, pool->ranks.spare});
    }
    if (pool->kind == Kind::deal || pool->kind == Kind::fixed)
      key_.insert(key_.end(), {pool->number, std::ssize(pool->faces)});
    for (const auto& [face, count] : pool->faces) key_.insert(key_.end(), {face, count});
    if (pool->score) {
      key_.push_back(std::ssize(pool->score->steps()));
      for (const auto& [from, value] : pool->score->steps()) key_.insert(key_.end(), {from, value});
    }
    for (const Pool& part : pool->parts) write(part);
  }

  bool by_content_;
  std::map<Outcome, Outcome> places_;
  std::vector<Outcome> key_;
};

std::multiset<Outcome> numbers_in(const PoolStatistic& statistic) {
  std::multiset<Outcome> numbers;
  for (const Pool& pool : statistic.pools)
    pools::for_each_shared(pool, [&](const Pool& node) { numbers.insert(node->number); });
  return numbers;
}

/// The conditions that are linked to the statistics through some chain of shared rolls.
std::vector<const Condition*> bearing_on(const std::vector<PoolStatistic>& statistics,
                                         const std::vector<Condition>& conditions) {
  std::multiset<Outcome> linked;
  for (const PoolStatistic& statistic : statistics) linked.merge(numbers_in(statistic));
  std::set<const Condition*> found;
  for (bool grew = true; grew;) {
    grew = false;
    for (const Condition& condition : conditions) {
      if (found.contains(&condition)) continue;
      std::multiset<Outcome> its = numbers_in(condition.statistic);
      if (std::ranges::none_of(its, [&](Outcome number) { return linked.contains(number); })) continue;
      linked.merge(its);
      found.insert(&condition);
      grew = true;
    }
  }
  return {found.begin(), found.end()};
}

bool counts_by_score(const PoolStatistic& statistic) {
  const Pool& pool = statistic.pools[0];
  return statistic.is_total() && pool->kind == Kind::relabel && pool->part()->kind == Kind::shared;
}

/// Where one condition is on a single die among many faces, and all else only counts, it asks just whether
/// that die is below, at or above its value. The sweep then has a few classes of faces.
void narrow_single_die(std::vector<PoolStatistic>& statistics, std::vector<Outcome>& values) {
  constexpr double kManyFaces = 24;
  const auto other = std::ranges::find_if_not(statistics, counts_by_score);
  const auto place = static_cast<std::size_t>(other - statistics.begin());
  if (place >= values.size() || !std::all_of(other + 1, statistics.end(), counts_by_score)) return;
  const Pool& die = other->pools[0];
  if (!other->is_total() || die->kind != Kind::keep || die->fixed_size() != 1 ||
      die->part()->kind != Kind::shared)
    return;
  const Support faces = pools::face_bounds(die).value();
  if (!faces.finite() || width(*faces.low, *faces.high) < kManyFaces || !die->part()->size.high) return;
  const StepFunction side =
      StepFunction::combine(StepFunction::between(values[place], kHighest),
                            StepFunction::between(kLowest, values[place]), std::minus());
  *other = PoolStatistic::total_of(pools::keep(pools::relabel(die->part(), side), die->ranks));
  values[place] = 0;
}

std::shared_ptr<JointPmf> joint_pmf_of(const Dist& roll) {
  auto joint_pmf = std::make_shared<JointPmf>();
  if (roll.is_complete() && !roll.bounds().finite()) {
    joint_pmf->outcomes.push_back(
        {.readings = {0},
         .weight = 1,
         .growth = std::make_shared<const LinearGrowth>(LinearGrowth{.hidden = roll, .slopes = {1}})});
    return joint_pmf;
  }
  const Pmf& table = roll.table();
  joint_pmf->total = table.total;
  for (std::size_t i = 0; i < table.size(); ++i)
    joint_pmf->outcomes.push_back({.readings = {table.outcomes[i]}, .weight = table.weights[i]});
  return joint_pmf;
}

/// Lists the values of each unbounded term, truncated at the current precision.
JointPmf with_growth_truncated(const JointPmf& joint_pmf) {
  const int bits = Precision::bits();
  std::map<std::vector<Outcome>, Integer> weights;
  for (const JointOutcome& joint_outcome : joint_pmf.outcomes) {
    const Pmf none = Pmf::certain(0);
    const Pmf& hidden = joint_outcome.growth ? joint_outcome.growth->hidden.table() : none;
    for (std::size_t i = 0; i < hidden.size(); ++i) {
      spend(500);
      std::vector<Outcome> readings = joint_outcome.readings;
      for (std::size_t r = 0; joint_outcome.growth && r < readings.size(); ++r) {
        readings[r] =
            checked_add(readings[r], checked_multiply(joint_outcome.growth->slopes[r], hidden.outcomes[i]));
      }
      const Integer weight =
          floor_quotient((joint_outcome.weight * hidden.weights[i]) << bits, joint_pmf.total * hidden.total);
      if (!weight.is_zero()) weights[readings] += weight;
    }
  }
  JointPmf result{.total = Integer(1) << bits};
  for (auto& [readings, weight] : weights)
    result.outcomes.push_back({.readings = readings, .weight = std::move(weight)});
  return result;
}

/// The growth of the statistics after the first `skipped`; null if they have none.
std::shared_ptr<const LinearGrowth> growth_after(const LinearGrowth& growth, std::size_t skipped) {
  std::vector<Outcome> slopes(growth.slopes.begin() + static_cast<std::ptrdiff_t>(skipped),
                              growth.slopes.end());
  if (std::ranges::count(slopes, 0) == std::ssize(slopes)) return nullptr;
  return std::make_shared<const LinearGrowth>(LinearGrowth{growth.hidden, std::move(slopes)});
}

}  // namespace

Dist StatisticCache::alone(const PoolStatistic& statistic) {
  Key key = KeyWriter(true).write(statistic).take();
  if (const auto known = alone_.find(key); known != alone_.end()) {
    note_inexactness(known->second.inexactness);
    return known->second.result;
  }
  Inexactness inexactness;
  Dist result = keeping_inexactness(inexactness, [&] { return read_alone(statistic, catalog_); });
  if (alone_.size() >= kMostCached) alone_.clear();
  alone_.try_emplace(std::move(key),
                     Alone{.statistic = statistic, .result = result, .inexactness = inexactness});
  return result;
}

const StatisticCache::Joint& StatisticCache::joint(const std::vector<PoolStatistic>& statistics,
                                                   std::size_t conditions, bool truncated) {
  KeyWriter writer(true);
  for (const PoolStatistic& statistic : statistics) writer.write(statistic);
  Key key = writer.take();
  key.insert(key.end(), {static_cast<Outcome>(conditions), truncated ? 1 : 0});
  if (const auto known = joints_.find(key); known != joints_.end()) return known->second;

  Joint joint{.statistics = statistics};
  const InexactnessLog log(joint.inexactness);
  const std::multiset<Outcome> numbers = numbers_in(statistics[0]);
  std::size_t size = 0;
  if (!truncated && statistics.size() == 1 &&
      std::adjacent_find(numbers.begin(), numbers.end()) == numbers.end()) {
    const PoolStatistic fresh = statistics[0].replaced(
        [](const Pool& pool) { return pool->kind == Kind::shared ? pool->part() : nullptr; });
    size = (joint.by_conditions[{}] = joint_pmf_of(alone(fresh)))->outcomes.size();
  } else {
    JointPmf all = read_together(statistics, catalog_);
    if (truncated) all = with_growth_truncated(all);
    size = all.outcomes.size();
    // The missing mass might meet any conditions, so it counts in every total.
    Integer missing = all.total;
    for (const JointOutcome& joint_outcome : all.outcomes) missing -= joint_outcome.weight;
    std::map<const LinearGrowth*, std::shared_ptr<const LinearGrowth>> later_growth;
    for (JointOutcome& joint_outcome : all.outcomes) {
      const auto split = joint_outcome.readings.begin() + static_cast<std::ptrdiff_t>(conditions);
      std::shared_ptr<const LinearGrowth> growth;
      if (joint_outcome.growth) {
        const std::vector<Outcome>& slopes = joint_outcome.growth->slopes;
        const auto settled =
            std::ranges::find_if(slopes, [](Outcome slope) { return slope != 0; }) - slopes.begin();
        if (settled < static_cast<std::ptrdiff_t>(conditions)) {
          joint.unsettled.emplace(joint_outcome.readings.begin(), joint_outcome.readings.begin() + settled);
          continue;
        }
        growth = later_growth
                     .try_emplace(joint_outcome.growth.get(), growth_after(*joint_outcome.growth, conditions))
                     .first->second;
      }
      std::shared_ptr<JointPmf>& joint_pmf = joint.by_conditions[{joint_outcome.readings.begin(), split}];
      if (!joint_pmf) joint_pmf = std::make_shared<JointPmf>(JointPmf{.total = missing});
      joint_pmf->total += joint_outcome.weight;
      joint_pmf->outcomes.push_back(
          {{split, joint_outcome.readings.end()}, std::move(joint_outcome.weight), std::move(growth)});
    }
  }
  if (outcomes_held_ > kMostOutcomesCached) {
    joints_.clear();
    outcomes_held_ = 0;
  }
  outcomes_held_ += size + 20;
  return joints_.try_emplace(std::move(key), std::move(joint)).first->second;
}

std::shared_ptr<const JointPmf> StatisticCache::given(const std::vector<Condition>& conditions,
                                                      const std::vector<PoolStatistic>& statistics,
                                                      bool truncated) {
  std::vector<PoolStatistic> all;
  std::vector<Outcome> values;
  for (const Condition* condition : bearing_on(statistics, conditions)) {
    all.push_back(condition->statistic);
    values.push_back(condition->value);
  }
  all.insert(all.end(), statistics.begin(), statistics.end());
  narrow_single_die(all, values);
  const Joint& known = joint(all, values.size(), truncated);
  note_inexactness(known.inexactness);
  for (auto end = values.begin(); end != values.end() && !known.unsettled.empty(); ++end) {
    if (!known.unsettled.contains({values.begin(), end})) continue;
    note_truncation("it mixes two unbounded readings of a pool");
    return given(conditions, statistics, true);
  }
  const auto found = known.by_conditions.find(values);
  return found != known.by_conditions.end() ? found->second : std::make_shared<JointPmf>();
}

void PathEnumerator::rewind() {
  shared_ = 0;
  assumed_.clear();
  has_read_open_ = false;
}

bool PathEnumerator::may_share(const std::vector<Pool>& pools, bool has_conditions) {
  if (!has_read_open_ && !shared_late_.contains(shared_)) return true;
  if (has_conditions) return false;
  const PoolStatistic all{.pools = pools};
  const PoolStatistic& first = shared_late_.try_emplace(shared_, all).first->second;
  return KeyWriter(true).write(first).take() == KeyWriter(true).write(all).take();
}

std::vector<Condition> PathEnumerator::conditions() const {
  std::vector<Condition> all = assumed_;
  for (const Choice& choice : choices_) all.push_back({choice.statistic, choice.value()});
  return all;
}

PathEnumerator::Answer PathEnumerator::read(const PoolStatistic& statistic) {
  std::vector<Outcome> key = KeyWriter(false).write(statistic).take();
  if (const auto made = std::ranges::find(choices_, key, &Choice::key); made != choices_.end())
    return {.value = made->value()};
  if (const auto open = std::ranges::find(open_keys_, key); open != open_keys_.end()) {
    has_read_open_ = true;
    return {.open = static_cast<std::size_t>(open - open_keys_.begin())};
  }
  std::shared_ptr<const JointPmf> joint_pmf = cache_.given(conditions(), {statistic}, truncating_);
  if (std::ranges::any_of(joint_pmf->outcomes, [](const JointOutcome& joint_outcome) {
        return joint_outcome.growth != nullptr;
      })) {
    open_.push_back(statistic);
    open_keys_.push_back(std::move(key));
    return {.restart = Restart::this_path};
  }
  if (joint_pmf->outcomes.empty()) {
    // All the mass is missing. Any value will do, since it has no weight.
    joint_pmf = std::make_shared<const JointPmf>(JointPmf{.outcomes = {{.readings = {0}, .weight = 0}}});
  }
  choices_.push_back({.statistic = statistic,
                      .key = std::move(key),
                      .joint_pmf = std::move(joint_pmf),
                      .after_open = !open_.empty()});
  weigh_last_choice();
  if (open_.empty() && !choices_.back().chance.is_zero()) return {.value = choices_.back().value()};
  // Bounded readings come first, so the unbounded ones are found again for each value of this one.
  open_.clear();
  open_keys_.clear();
  if (std::ranges::count(choices_, true, &Choice::after_open) <= kMostAfterOpen)
    return {.restart = Restart::this_path};
  note_truncation("an unbounded reading of a pool decides what else is read");
  truncating_ = true;
  choices_.clear();
  return {.restart = Restart::all_paths};
}

void PathEnumerator::weigh_last_choice() {
  Choice& last = choices_.back();
  last.chance = Fraction(last.joint_pmf->outcomes[last.index].weight, last.joint_pmf->total);
  if (choices_.size() > 1) last.chance = last.chance * choices_[choices_.size() - 2].chance;
}

bool PathEnumerator::advance() {
  open_.clear();
  open_keys_.clear();
  for (; !choices_.empty(); choices_.pop_back()) {
    if (++choices_.back().index == choices_.back().joint_pmf->outcomes.size()) continue;
    weigh_last_choice();
    return true;
  }
  return false;
}

}  // namespace odds
