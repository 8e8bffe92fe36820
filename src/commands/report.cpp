// Evaluates programs, and reports all their results together.
#include <span>

#include "algebra/thread.h"
#include "base/advice.h"
#include "base/parallel.h"
#include "commands/assertions.h"
#include "commands/explain.h"
#include "commands/summary.h"
#include "query/comparisons.h"
#include "query/tables.h"
#include "report/writers/json.h"

namespace oddsmith {
namespace {

using odds::report::Form;

/// Many programs are run in batches of this size, which threads share out.
constexpr std::size_t kBatch = 32;

/// Rolling needs no tables, but it nests as deeply.
void offer_estimate(odds::Failure& failure) {
  using odds::Option;
  for (const Option limit : {Option::seconds, Option::mebibytes, Option::size, Option::work}) {
    if (failure.fix.ends_with(raise_limit(limit)))
      failure.fix += "; or estimate it by rolling, with " + option_name(Option::estimate);
  }
}

/// The results of some programs: written at once for JSON, and otherwise kept to be laid out together.
struct Batch {
  explicit Batch(const Options& options) : job(options), json(job.style()) {
    job.set_purpose(odds::dice::Purpose::report);
    if (options.explain) explanation.emplace();
    if (options.summary) summary.emplace(job);
  }

  void run(std::span<const Source> programs) {
    for (const Source& source : programs) {
      const odds::Profile::Step reading("reading the text");
      job.with_program(source, [&](const odds::AnyProgram& program) {
        const odds::Profile::Step evaluating("evaluation");
        try {
          job.evaluate(program, [&](odds::query::Series series) { take(std::move(series)); });
        } catch (odds::Failure& failure) {
          offer_estimate(failure);
          throw;
        }
        if (const auto* in_dice = std::get_if<odds::dice::Program>(&program))
          check_assertions(job, *in_dice, source.name, failed);
      });
    }
  }

  void take(odds::query::Series series) {
    if (explanation) explanation->add(series);
    const odds::Profile::Step step("tables and printing", nullptr);
    if (summary && summary->add(series)) return;
    if (job.form() != Form::json) return all.push_back(std::move(series));
    rivals.add(series, job.request());
    tabulate_each(std::move(series), job.request(),
                  [&](const odds::report::Result& result) { json.add(result); });
  }

  odds::report::Document finish() {
    std::span<const std::string> names = job.options().names;
    if (summary) summary->finish(names);
    if (job.form() == Form::json)
      return {.json = json.finish(rivals.comparisons(),
                                  (summary ? summary->json() : "") + json_for(failed, job.style()))};
    std::vector<odds::report::Section> page;
    if (summary) page.push_back(summary->section());
    const bool only_charts = job.form() == Form::charts;
    const bool compare = job.style().for_reading && !only_charts;
    tabulate_groups(std::move(all), job.request(), compare, [&](odds::report::Group& group) {
      name_series(group, names);
      only_charts
          ? page.push_back(
                {.notes = group.notes, .asides = group.asides, .charts = charts_of(group, job.style())})
          : lay_out(page, group, job.style());
    });
    job.require_no_names_left(names);
    if (shows_failures() && !failed.empty()) page.push_back({.lines = failures()});
    return {.page = std::move(page)};
  }

  /// A format for print or for other programs has no place for them, so there they are warnings.
  [[nodiscard]] bool shows_failures() const {
    return job.options().format == Format::text || job.form() == Form::layout;
  }

  [[nodiscard]] std::vector<std::string> failures() const {
    std::vector<std::string> lines;
    for (const odds::FailedAssertion& each : failed)
      std::ranges::move(lines_for(each, job.style()), std::back_inserter(lines));
    return lines;
  }

  std::optional<odds::Explanation> explanation;
  odds::Job job;
  odds::report::JsonReport json;
  odds::query::Rivals rivals;
  std::optional<odds::SummaryTable> summary;
  std::vector<odds::FailedAssertion> failed;
  std::vector<odds::query::Series> all;
};

void run_in_batches(Batch& whole, std::span<const Source> programs) {
  Options quiet = whole.job.options();
  quiet.progress = nullptr;
  std::vector<std::unique_ptr<Batch>> batches((programs.size() + kBatch - 1) / kBatch);
  odds::in_parallel(batches.size(), [&](std::size_t b) {
    odds::prepare_thread();
    batches[b] = std::make_unique<Batch>(quiet);
    batches[b]->run(programs.subspan(b * kBatch, std::min(kBatch, programs.size() - b * kBatch)));
  });
  for (const std::unique_ptr<Batch>& batch : batches) {
    whole.json.append(batch->json);
    whole.rivals.append(std::move(batch->rivals));
    std::ranges::move(batch->failed, std::back_inserter(whole.failed));
    std::ranges::move(batch->all, std::back_inserter(whole.all));
  }
}

}  // namespace

Report report(const std::vector<Source>& programs, const Options& options) {
  Report result;
  Options guarded = options;
  if (options.explain) guarded.threads = 1;  // A profile sees only its own thread.
  odds::Job::guard(guarded, [&] {
    Batch whole(options);
    const odds::Job& job = whole.job;
    job.require_format("a report", [](const odds::report::Format& format) {
      return odds::is_page_or_json(format) || format.form == Form::charts;
    });
    // A grid has its own use for the threads.
    if (programs.size() > kBatch && options.variables.empty() && !options.explain && !options.summary) {
      run_in_batches(whole, programs);
    } else {
      whole.run(programs);
    }
    job.require_all_used();
    {
      const odds::Profile::Step step("tables and printing", nullptr);
      result = job.print(whole.finish());
    }
    result.ok = whole.failed.empty();
    if (!whole.shows_failures()) std::ranges::move(whole.failures(), std::back_inserter(result.warnings));
    if (whole.explanation) result.explanation = whole.explanation->text(options.width);
  });
  return result;
}

}  // namespace oddsmith
