#include <fmt/core.h>

#include "api/job.h"
#include "check/grid_table.h"
#include "check/roll_table.h"

namespace oddsmith {
namespace {

using odds::Job;
using odds::check::Verdict;
using odds::report::Series;

/// The places of a percentage that settle every printed digit.
int digits_for(const odds::check::Cells& cells) {
  constexpr std::int64_t kMost = 500;
  std::int64_t places = 2;
  for (const odds::check::Line& line : cells.lines) {
    for (const std::string& cell : line.cells)
      places = std::max(places, odds::check::figure_in(cell).value_or(odds::check::Figure()).places);
  }
  return static_cast<int>(std::min(places, kMost));
}

std::vector<Series> results_of(Job& job, const Source& program) {
  std::vector<Series> all;
  job.evaluate(program, [&](Series series) { all.push_back(std::move(series)); });
  job.require_all_used();
  return all;
}

Verdict check_rolls(const odds::check::Cells& cells, const Source& program, const Options& options) {
  Job job(options);
  const std::vector<Series> all = results_of(job, program);
  const std::vector<odds::report::Group> groups = groups_of(all, job.style());
  if (groups.size() > 1 || groups[0].shape != odds::report::Group::Shape::rolls) {
    odds::mistake("a table of outcomes is checked against a roll, which this program does not give",
                  "for a question, " + odds::check::name_the_axes() + "; for a record, pick a field");
  }
  std::deque<odds::report::Distribution> certain;
  const std::vector<odds::report::NamedRoll> rolls = groups[0].rolls(certain, job.style());
  std::vector<std::string> labels;
  for (const odds::report::NamedRoll& named : rolls) {
    for (const auto& label : named.roll->labels) labels.push_back(label.first);
  }
  return odds::check::RollTable(cells, labels).check(rolls);
}

Verdict check_grid(const odds::check::Cells& cells, const Source& program, const Axes& axes,
                   Options options) {
  const odds::check::GridTable grid(cells, axes.rows, axes.columns);
  std::ranges::move(grid.variables(), std::back_inserter(options.variables));
  Job job(options);
  const std::vector<Series> all = results_of(job, program);
  const std::vector<odds::report::Group> groups = groups_of(all, job.style());
  if (!axes.columns.empty() || all.size() != 1 || groups[0].shape != odds::report::Group::Shape::rolls)
    return grid.check(all);
  std::deque<odds::report::Distribution> certain;
  return grid.check(groups[0].rolls(certain, job.style()));
}

}  // namespace

Report check(const Source& table, const Source& program, const Axes& axes, const Options& options) {
  Report result;
  Job::guard(options, [&] {
    const Job job(options);
    job.require_format("a check", {Format::text, Format::json, Format::csv, Format::markdown});
    if (axes.rows.empty() && !axes.columns.empty())
      odds::mistake("the columns have a name, but the rows have none", odds::check::name_the_axes());
    Job::with_text(table, options.limits, [&](const std::string& text) {
      odds::check::Cells cells = odds::check::cells_of(text);
      if (axes.rows.empty()) turn_upright(cells);
      Options its = options;
      its.format = Format::text;
      its.digits = digits_for(cells);
      its.range.reset();
      Verdict verdict =
          axes.rows.empty() ? check_rolls(cells, program, its) : check_grid(cells, program, axes, its);
      if (cells.label_column > 0) {
        verdict.readings.insert(verdict.readings.begin(),
                                fmt::format("the labels are in column {}, which is counted as the first",
                                            cells.label_column + 1));
      }
      if (cells.has_remarks) verdict.readings.emplace_back("last column: no figures, so not checked");
      const odds::report::Section section = verdict.section(table.name.empty() ? "The table" : table.name);
      result = options.format == Format::json ? Report{verdict.json(), {}} : job.print({section});
      if (options.format == Format::csv) result.warnings.push_back(section.summary);
      result.ok = verdict.passed();
    });
  });
  return result;
}

}  // namespace oddsmith
