// New labels change the order of the faces, as when cards that come rank by rank are read by suit. A relay
// holds back each label's count until all its faces have come, and then passes it on to the statistic.
#pragma once

#include "pool/statistic.h"

namespace odds {

/// The same statistic, for a sweep in this order. Nothing if more than new labels stand in its way.
std::optional<PoolStatistic> relayed(const PoolStatistic& statistic, bool descending);

}  // namespace odds
