#pragma once

#include "oddsmith/oddsmith.h"
#include "report/writers/format.h"

namespace odds {

const report::Format& format_of(const oddsmith::Options& options);

/// A mistake if the options ask for what their format cannot show.
report::Style style_of(const oddsmith::Options& options);

}  // namespace odds
