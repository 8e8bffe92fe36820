#include "query/runner.h"

#include <fmt/core.h>

#include <atomic>
#include <mutex>

#include "algebra/thread.h"
#include "base/allocation.h"
#include "base/parallel.h"
#include "base/profile.h"
#include "query/grid.h"

namespace odds::query {
namespace {

/// More lanes could use more cores, but each repeats whatever all the rows have in common.
constexpr std::size_t kLanes = 8;
/// A lane forgets what it holds once a row leaves it with more than this.
constexpr double kBytesPerLane = 64.0 * 1024 * 1024;

}  // namespace

void Runner::Lane::keep_within_bound() {
  if (work_so_far().retained - kept_since <= kBytesPerLane) return;
  levels.clear();
  kept_since = work_so_far().retained;
}

const core::NodePtr& Runner::lowered(const dice::Statement& statement) {
  core::NodePtr& node = lowered_[&statement];
  if (!node) node = lowering_.lower(*statement.expr);
  return node;
}

Result Runner::work_out(const core::NodePtr& node, const dice::Wording& wording,
                        const std::vector<std::size_t>& choices, Lane& lane) const {
  std::vector<Setting> settings;
  settings.reserve(wording.globals.size());
  for (const std::size_t v : wording.globals) settings.push_back(variables_[v].settings[choices[v]]);
  const auto evaluate = [&](int its_level) {
    Level& level = lane.levels[its_level];
    if (level.choices != choices) {
      level.evaluator.set_globals(globals_of(variables_, choices));
      level.choices = choices;
    }
    const Interned::Use sharing(settings.empty() ? nullptr : &level.interned);
    return level.evaluator.odds_of(node);
  };
  try {
    Result result = settle(evaluate, request_, !wording.is_question);
    result.settings = std::move(settings);
    return result;
  } catch (Failure& failure) {
    for (const Setting& setting : settings) {
      failure.cause += fmt::format("{}{}={}", &setting == settings.data() ? ", when " : " and ", setting.name,
                                   setting.text);
    }
    throw;
  }
}

Result Runner::cell(const dice::Statement& statement, const dice::Wording& wording,
                    const std::vector<std::size_t>& choices) {
  first_lane_.keep_within_bound();
  try {
    return work_out(lowered(statement), wording, choices, first_lane_);
  } catch (Failure& failure) {
    if (!failure.span) failure.span = statement.expr->span;
    throw;
  }
}

void Runner::fill(const core::NodePtr& node, const dice::Wording& wording, Series& series) {
  const Grid grid(variables_, wording);
  // The cells of a recursion build on each other, which gains far more than threads would.
  const bool builds_up =
      wording.recurs && std::ranges::all_of(program_.definitions, [](const auto& definition) {
        return definition->globals.empty();
      });
  const std::size_t lanes = builds_up ? 1 : std::min(grid.rows(), kLanes);
  series.results.resize(grid.cells());
  std::mutex mutex;
  std::size_t done = 0;
  // Of all the mistakes, the one in the first row is reported, whichever is found first.
  std::atomic<std::size_t> failed_row = grid.rows();
  std::exception_ptr failure;

  const auto run_lane = [&](std::size_t number) {
    prepare_thread();
    Lane own;
    Lane& lane = number == 0 ? first_lane_ : own;
    lane.kept_since = work_so_far().retained;
    for (std::size_t row = number; row < failed_row; row += lanes) {
      lane.keep_within_bound();
      try {
        for (std::size_t place = 0; place < grid.cells() / grid.rows() && row < failed_row; ++place) {
          const std::size_t cell = grid.cell(row, place);
          series.results[cell] = work_out(node, wording, grid.choices(cell), lane);
          if (!progress_) continue;
          const std::lock_guard lock(mutex);
          const Unmetered callers_own;
          progress_(++done, grid.cells());
        }
      } catch (const Failure&) {
        const std::lock_guard lock(mutex);
        if (row > failed_row) return;
        failed_row = row;
        failure = std::current_exception();
      }
    }
  };
  if (progress_) {
    const Unmetered callers_own;
    progress_(0, grid.cells());
  }
  // Later rows tend to be heavier, and the lanes finish closer together if those start first.
  const auto heaviest_first = [&](std::size_t i) { run_lane((grid.rows() - 1 - i) % lanes); };
  lanes == 1 ? run_lane(0) : in_parallel(lanes, heaviest_first);
  if (failure) std::rethrow_exception(failure);
}

Series Runner::run(const dice::Statement& statement, std::vector<bool>& used) {
  dice::Wording wording = dice::wording_of(statement, program_);
  Series series{.name = statement.name,
                .readings = std::move(wording.readings),
                .notes = wording.notes,
                .asides = std::move(wording.notes),
                .is_chance = wording.is_chance,
                .chance_fields = wording.chance_fields,
                .is_condition = wording.is_condition,
                .may_roll = !wording.is_question};
  for (const std::size_t v : wording.globals) used[v] = true;
  try {
    fill(lowered(statement), wording, series);
    if (Profile::is_open()) series.lowered = lowered(statement);
  } catch (Failure& failure) {
    if (!failure.span) failure.span = statement.expr->span;
    throw;
  }
  if (wording.is_question && !std::holds_alternative<Interval>(series.results[0].content)) {
    series.notes.emplace_back(
        "A name that is rolled outside a question keeps its value inside it, so the answer varies. For one "
        "answer, put the `let` inside the question.");
  }
  return series;
}

}  // namespace odds::query
