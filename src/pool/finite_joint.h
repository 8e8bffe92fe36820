#pragma once

#include <vector>

#include "pool/layout.h"
#include "pool/sweep.h"

namespace odds {

/// The joint distribution of readers whose pools are views of shared nodes numbered from 0, when each of
/// those is laid out as `inputs` says. Counts are certain; unbounded dice are cut.
JointTable finite_joint(const std::vector<Reader>& readers, const std::vector<Layout>& inputs,
                        FaceCatalog& catalog);

/// The distribution of a single reader, from its joint table.
Table sole_reading(JointTable joint);

}  // namespace odds
