#include "oddsmith/oddsmith.h"

#include "algebra/thread.h"
#include "api/job.h"

namespace oddsmith {

Report report(const std::vector<Source>& programs, const Options& options) {
  Report result;
  odds::Job::guard(options, [&] {
    odds::Job job(options);
    job.require_format("a report", {Format::text, Format::json, Format::csv, Format::markdown, Format::svg});
    std::vector<odds::report::Series> all;
    odds::report::JsonReport json(job.style());
    for (const Source& source : programs) {
      job.evaluate(source, [&](odds::report::Series series) {
        options.format == Format::json ? json.add(series) : all.push_back(std::move(series));
      });
    }
    job.require_all_used();
    if (options.format == Format::json || options.format == Format::svg) {
      result.text = options.format == Format::json ? json.finish() : to_svg(all, job.style());
    } else {
      result = job.print(lay_out(all, job.style()));
    }
  });
  return result;
}

std::vector<Game> games() {
  odds::free_spares_at_thread_exit();
  odds::dice::Games library;
  std::vector<Game> all;
  for (const odds::dice::GameFile& file : odds::dice::game_files()) {
    Game& game = all.emplace_back(Game{std::string(file.name), title_of(file), std::string(file.text), {}});
    for (const auto& definition : library.load(file).definitions) {
      if (!definition->name.starts_with('_'))
        game.rolls.push_back({definition->signature(), definition->summary});
    }
  }
  return all;
}

std::string_view version() {
  return ODDSMITH_VERSION;
}

}  // namespace oddsmith
