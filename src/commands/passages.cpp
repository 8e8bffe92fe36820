// Prints what the web page shows, so that its exports are as safe in a spreadsheet or a forum as the
// command's.
#include "commands/job.h"
#include "oddsmith_internal.h"

namespace oddsmith {

Report print_passages(std::vector<Passage> passages, bool with_tabs, const Options& options) {
  Report result;
  odds::Job::guard(options, [&] {
    odds::report::Document document;
    for (Passage& passage : passages) {
      odds::report::Section& section = document.page.emplace_back();
      if (!passage.heading.empty()) section.headings = {std::move(passage.heading)};
      section.summary = std::move(passage.summary);
      section.lines = std::move(passage.lines);
      section.notes = std::move(passage.notes);
      if (passage.header.empty()) continue;
      section.tables.push_back({.header = std::move(passage.header),
                                .rows = std::move(passage.rows),
                                .key_columns = passage.keys});
      if (passage.labels) section.tables[0].labels.emplace(passage.labels->begin(), passage.labels->end());
    }
    if (!options.title.empty()) add_title(document.page, options.title);
    const odds::report::Style style{.interactive = true,
                                    .digits = options.digits,
                                    .title = options.title,
                                    .separator = with_tabs ? '\t' : ','};
    result.text = odds::report::format_named(options.format.name())->print(document, style).text;
  });
  return result;
}

}  // namespace oddsmith
