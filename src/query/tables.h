// Turns results into the plain data that `report` prints. Each piece is handed over and then dropped, so only
// one table is held at a time.
#pragma once

#include <functional>

#include "query/result.h"

namespace odds::query {

/// Tabulates each result on its own. A whole number that may stand for a roll gets a table too.
void tabulate_each(Series series, const Request& request,
                   const std::function<void(const report::Result&)>& take);

/// Tabulates neighbouring results together, as `groups_of` groups them. With `compare`, rolls that stand side
/// by side are also compared head to head.
void tabulate_groups(std::vector<Series> given, const Request& request, bool compare,
                     const std::function<void(report::Group&)>& take);

}  // namespace odds::query
