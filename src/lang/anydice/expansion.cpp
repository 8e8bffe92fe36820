#include "lang/anydice/expansion.h"

#include <algorithm>

#include "base/advice.h"
#include "base/precision.h"
#include "lang/anydice/numbers.h"
#include "lang/anydice/pool_views.h"
#include "lang/anydice/sequences.h"

namespace odds::anydice {
namespace {

constexpr std::size_t kMostViews = 64;
constexpr std::uint64_t kAllSources = ~std::uint64_t{0};
/// With fewer rolls than this, even one reading costs more than listing them.
constexpr double kFewRolls = 250;
constexpr double kMostListed = 1e8;
/// Readings may cost this much for each way that listing would take, so little is lost if they are given up.
constexpr double kWorkPerWay = 30;
constexpr double kFewestSwept = 5000;
constexpr std::size_t kMostFacesSwept = 100;
constexpr double kMostWorkBeforeSweep = 5e7;
constexpr double kWorkPerWaySwept = 200;
constexpr double kMostWorkToSweep = 3e9;

double ways_of(const Source& source) {
  const Dice& dice = source.dice.dice();
  const Support& bounds = (source.as_sequence ? dice.die.value() : dice.total()).bounds();
  if (!bounds.finite()) return source.as_sequence && dice.count > 1 ? kMostListed : 100;
  if (!source.as_sequence) return std::min(width(bounds.low.value(), bounds.high.value()), 100.0);
  return Rolls::number_of(static_cast<double>(dice.die->table().size()), static_cast<double>(dice.count));
}

Integer weight_left(const Source& source) {
  if (source.end - source.first == source.table->size()) return source.table->total;
  spend(10 * static_cast<double>(source.end - source.first));
  Integer weight;
  for (std::size_t i = source.first; i < source.end; ++i) weight += source.table->weights[i];
  return weight;
}

}  // namespace

MissingOutcomes::MissingOutcomes()
    : Failure(Kind::mistake, "this needs every outcome of a die that was cut, since it has endlessly many",
              turn_off(Option::unbounded)) {}

const Pmf& every_outcome(const Dist& roll) {
  if (!roll.bounds().finite())
    mistake("this needs every outcome of a die that has endlessly many", turn_off(Option::unbounded));
  if (is_complete(roll.table())) return roll.table();
  Precision::Settings settings = Precision::settings();
  settings.arithmetic = Arithmetic::exact;
  const Precision exactly(settings);
  if (is_complete(roll.table())) return roll.table();
  throw MissingOutcomes();
}

void Expansion::add(std::size_t argument, Value dice, bool as_sequence) {
  sources_.push_back(
      {.owner = this, .argument = argument, .dice = std::move(dice), .as_sequence = as_sequence});
}

void Expansion::plan() {
  choices_.reserve(sources_.size());
  const auto is_pool = [](const Source& source) {
    return source.as_sequence && source.dice.dice().count > 1;
  };
  const bool has_loop = std::exchange(may_sweep_, false);
  if (!shortcuts_.readings || sources_.size() > kMostViews || std::ranges::none_of(sources_, is_pool)) return;
  double rolls = 1;
  for (const Source& source : sources_) {
    ways_ *= ways_of(source);
    if (is_pool(source)) rolls *= ways_of(source);
  }
  if (ways_ < 2 * kFewRolls || rolls < kFewRolls / 5) return;
  if (const Dist& die = sources_[0].dice.dice().die.value();
      has_loop && sources_.size() == 1 && ways_ > kFewestSwept)
    may_sweep_ = die.bounds().finite() && die.table().size() <= kMostFacesSwept && is_complete(die.table());
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    if (!is_pool(sources_[i])) continue;
    sources_[i].is_read = true;
    sources_[i].current = Value::of(View{.size = sources_[i].dice.dice().count,
                                         .owner = this,
                                         .sources = std::uint64_t{1} << i,
                                         .descending = highest_first_});
  }
}

bool Expansion::can_list() const {
  return ways_ < kMostListed && !sweep_;
}

void Expansion::restart(const Restart& again) {
  ordered_ = ordered_ || again.ordered;
  // A pool that cannot be listed goes back to readings after a sweep.
  const bool sweeps = std::exchange(may_sweep_, false) && !ordered_;
  const std::uint64_t listed = sweeps || (sweep_ && ways_ >= kMostListed) ? 0 : again.listed;
  sweep_ = sweeps ? std::make_unique<RollSweep>(sources_[0].dice.dice().die.value().table(),
                                                sources_[0].dice.dice().count)
                  : nullptr;
  end_of_sweep_ = work_so_far().spent + std::min(kWorkPerWaySwept * ways_, kMostWorkToSweep);
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    Source& source = sources_[i];
    source.is_read = source.is_read && !ordered_ && (listed >> i & 1U) == 0;
    if (!source.is_read) source.current = {};
    source.table = nullptr;
  }
  choices_.clear();
  reads_.clear();
  conditions_.clear();
  repeats_now_ = false;
  mixer_ = {};
  if (repeating_) repeating_.emplace();
}

void Expansion::fill(std::span<Value> arguments) {
  // The first parameter varies fastest.
  for (auto source = sources_.rbegin(); source != sources_.rend(); ++source) {
    const bool waits = !source->current.is_ready() && !ordered_ && shortcuts_.on_demand;
    arguments[source->argument] = waits ? Value::pending(&*source) : choose(*source);
  }
}

void Expansion::push(Source* source, const Integer& total, const Integer& weight) {
  Choice choice{.source = source, .factor = 1, .total = total};
  if (!choices_.empty()) {
    choice.factor = choices_.back().weight;
    choice.total *= choices_.back().total;
  }
  if (source == nullptr || source->end - source->first < source->table->size()) {
    // This total is the weight of those before, so cancelling keeps the totals few and small.
    const Fraction scale(choice.factor, choice.total);
    choice.factor = scale.numerator();
    choice.total = scale.denominator();
  }
  choice.weight = choice.factor * weight;
  choices_.push_back(std::move(choice));
}

void Expansion::show(Source& source) {
  if (!source.as_sequence) {
    source.current = source.table->outcomes[source.place];
    return;
  }
  source.current = Value::empty_sequence();
  source.current.new_items() = source.rolls->dice();
}

void Expansion::load(Source& source) const {
  if (source.table != nullptr) return;
  const Dice& dice = source.dice.dice();
  const Dist& roll = source.as_sequence ? dice.die.value() : dice.total();
  if (!roll.bounds().finite())
    note_truncation("a function is run for each outcome of a die that has endlessly many");
  source.table = ordered_ ? &every_outcome(roll) : &roll.table();
  if (source.table->empty()) throw Undecided();
  source.first = 0;
  source.end = source.table->size();
  source.is_complete = is_complete(*source.table);
  // A single die counts up, whatever the position order.
  if (source.as_sequence) source.rolls.emplace(*source.table, dice.count, highest_first_ && dice.count > 1);
}

const Value& Expansion::choose(Source& source) {
  if (source.current.is_ready()) return source.current;
  load(source);
  source.place = source.first;
  if (source.as_sequence) source.rolls->restart();
  source.as_sequence ? push(&source, source.rolls->total(), source.rolls->weight())
                     : push(&source, weight_left(source), source.table->weights[source.first]);
  show(source);
  return source.current;
}

Outcome Expansion::stand_in(Source& source, Op op, Outcome number) {
  load(source);
  if (source.current.is_ready() || !source.is_complete) return choose(source).number();
  const std::vector<Outcome>& outcomes = source.table->outcomes;
  std::vector<std::size_t> cuts;
  const auto cut_at = [&](auto place) {
    const auto cut = static_cast<std::size_t>(place - outcomes.begin());
    if (cut > (cuts.empty() ? source.first : cuts.back()) && cut < source.end) cuts.push_back(cut);
  };
  if (op != Op::greater && op != Op::at_most) cut_at(std::ranges::lower_bound(outcomes, number));
  if (op != Op::less && op != Op::at_least) cut_at(std::ranges::upper_bound(outcomes, number));
  if (cuts.empty()) return outcomes[source.first];
  const Integer total = weight_left(source);
  cuts.insert(cuts.begin(), source.first);
  cuts.push_back(std::exchange(source.end, cuts[1]));
  push(&source, total, weight_left(source));
  choices_.back().cuts = std::move(cuts);
  return outcomes[source.first];
}

PoolStatistic Expansion::statistic_for(const View& view, const Reading& reading) const {
  std::vector<Pool> parts;
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const Dice& dice = sources_[i].dice.dice();
    if ((view.sources >> i & 1U) != 0)
      parts.push_back(
          pools::shared(static_cast<Outcome>(i), pools::dice(Dist(dice.count), dice.die.value())));
  }
  Faces faces;
  for (const Outcome number : view.numbers) ++faces[number];
  if (!faces.empty()) parts.push_back(pools::fixed(std::move(faces)));
  Pool pool = pools::join(parts);
  if (reading.kind == Reading::Kind::count)
    pool = pools::relabel(pool, faces_where(reading.op, reading.numbers[0]));
  if (reading.kind == Reading::Kind::occurrences) pool = pools::relabel(pool, occurrences(reading.numbers));
  if (reading.kind == Reading::Kind::places)
    pool = at_places(pool, view.size, reading.numbers, view.descending);
  return PoolStatistic::total_of(pool);
}

std::shared_ptr<const JointPmf> Expansion::joint_pmf_of(const PoolStatistic& statistic) {
  const double before = work_so_far().spent;
  try {
    std::optional<ClosedFormBudget> closed_form_budget;
    if (may_sweep_ || can_list())
      closed_form_budget.emplace(
          std::min(kWorkPerWay * ways_, may_sweep_ ? kMostWorkBeforeSweep : WorkMeter::kEndless) -
          work_on_readings_);
    spend(3000 * static_cast<double>(conditions_.size() + 1));
    std::shared_ptr<const JointPmf> joint_pmf = cache_.given(conditions_, {statistic});
    if (std::ranges::any_of(joint_pmf->outcomes, [](const JointOutcome& joint_outcome) {
          return joint_outcome.growth != nullptr;
        })) {
      note_truncation("a function reads a total that has endlessly many values");
      joint_pmf = cache_.given(conditions_, {statistic}, true);
    }
    work_on_readings_ += work_so_far().spent - before + 500 * static_cast<double>(joint_pmf->outcomes.size());
    // If all the mass is missing, any value will do, since it has no weight.
    return joint_pmf->outcomes.empty()
               ? std::make_shared<const JointPmf>(JointPmf{.outcomes = {{.readings = {0}, .weight = 0}}})
               : joint_pmf;
  } catch (const NoClosedForm&) {
    throw Restart(this, kAllSources, false);
  }
}

Outcome Expansion::read_by_sweep(const View& view, const Reading& reading) {
  if (!view.numbers.empty()) throw Restart(this, kAllSources, false);
  if (reading.kind == Reading::Kind::places) {
    Outcome sum = 0;
    for (const Outcome place : reading.numbers) sum = checked_add(sum, sweep_->at(place, view.descending));
    return sum;
  }
  return sweep_->added_up([&](Outcome face) -> Outcome {
    if (reading.kind == Reading::Kind::occurrences) return std::ranges::count(reading.numbers, face);
    return reading.kind == Reading::Kind::count ? on_numbers(reading.op, face, reading.numbers[0]) : face;
  });
}

Outcome Expansion::read(const View& view, const Reading& reading) {
  if (sweep_) return read_by_sweep(view, reading);
  const bool directed = reading.kind == Reading::Kind::places && view.descending;
  key_.assign({static_cast<Outcome>(view.sources), static_cast<Outcome>(reading.kind),
               static_cast<Outcome>(reading.op), directed ? 1 : 0, std::ssize(view.numbers)});
  key_.insert(key_.end(), view.numbers.begin(), view.numbers.end());
  key_.insert(key_.end(), reading.numbers.begin(), reading.numbers.end());
  spend(static_cast<double>(20 + key_.size() + 3 * reads_.size()));
  if (const auto known = std::ranges::find(reads_, key_, &Read::key); known != reads_.end())
    return conditions_[known - reads_.begin()].value;
  PoolStatistic statistic = statistic_for(view, reading);
  std::shared_ptr<const JointPmf> joint_pmf = joint_pmf_of(statistic);
  push(nullptr, joint_pmf->total, joint_pmf->outcomes[0].weight);
  conditions_.push_back({std::move(statistic), joint_pmf->outcomes[0].readings[0]});
  reads_.push_back({key_, std::move(joint_pmf)});
  return conditions_.back().value;
}

void Expansion::record(const Value& result) {
  if (result.is_sequence()) return record(sum_of(result));
  if (sweep_) {
    if (!result.is_number() || repeats_now_ || work_so_far().spent > end_of_sweep_)
      throw Restart(this, kAllSources, false);
    if (sweep_->advance(result.number())) return;
    const Pmf table = std::exchange(sweep_, nullptr)->table();
    for (std::size_t i = 0; i < table.size(); ++i)
      mixer_.add(table.outcomes[i], table.weights[i], table.total);
    return;
  }
  if (!repeating_) return record(mixer_, result);
  const bool repeats = std::exchange(repeats_now_, false);
  record(mixer_, repeats ? repeating_->nothing : result);
  repeating_->happens = repeating_->happens || repeats;
  if (repeats && result.dice().empty()) {
    if (result.dice().each.limits != 0) throw OpenLoop();
    return record(repeating_->mixer, 0);
  }
  repeating_->adds = repeating_->adds || repeats;
  record(repeating_->mixer, repeats ? result : repeating_->nothing);
}

void Expansion::record(Mixer& mixer, const Value& result) {
  if (choices_.empty()) return mixer.add(result, 1, 1);
  if (!choices_.back().weight.is_zero()) mixer.add(result, choices_.back().weight, choices_.back().total);
}

bool Expansion::step(Choice& choice) {
  const Integer* weight = nullptr;
  Integer of_side;
  if (Source* source = choice.source; !choice.cuts.empty()) {
    const bool is_last = source->end == choice.cuts.back();
    source->first = is_last ? choice.cuts.front() : source->end;
    if (is_last) return false;
    source->end = *std::ranges::upper_bound(choice.cuts, source->first);
    weight = &(of_side = weight_left(*source));
  } else if (source != nullptr) {
    if (source->as_sequence ? !source->rolls->advance() : ++source->place == source->end) {
      source->current = {};
      return false;
    }
    show(*source);
    weight = source->as_sequence ? &source->rolls->weight() : &source->table->weights[source->place];
  } else {
    Read& read = reads_.back();
    if (++read.place == read.joint_pmf->outcomes.size()) {
      reads_.pop_back();
      conditions_.pop_back();
      return false;
    }
    conditions_.back().value = read.joint_pmf->outcomes[read.place].readings[0];
    weight = &read.joint_pmf->outcomes[read.place].weight;
  }
  spend(20 + size_in_bits(choice.total) / 16);
  choice.weight = choice.factor;
  choice.weight *= *weight;
  return true;
}

bool Expansion::advance() {
  while (!choices_.empty() && !step(choices_.back())) choices_.pop_back();
  return !choices_.empty() || sweep_;
}

Value Expansion::finish() {
  DepthLimitMass before;
  for (const Source& source : sources_) before = together(before, source.dice.dice().depth_mass());
  return repeating_ && repeating_->happens ? close_loop(mixer_, *repeating_, before) : mixer_.finish(before);
}

}  // namespace odds::anydice
