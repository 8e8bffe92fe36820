#pragma once

#include <vector>

#include "pool/layout.h"
#include "pool/statistics/face_catalog.h"
#include "pool/sweep/sweep.h"

namespace odds {

/// The joint distribution of statistics whose pools are views of shared nodes numbered from 0, when each of
/// those is laid out as `inputs` says. Counts are certain; unbounded dice are truncated.
JointPmfMap finite_joint(std::vector<PoolStatistic> statistics, std::vector<Layout> inputs,
                         FaceCatalog& catalog);

/// The distribution of a single statistic, from its joint table.
Pmf sole_reading(JointPmfMap joint);

}  // namespace odds
