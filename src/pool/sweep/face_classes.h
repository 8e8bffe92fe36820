// Dice that are only ever seen through labels and tests need just one face for each class that those tell
// apart, and the classes may come in any order. A bridge hand that is read by points and by suit then has 20
// faces, which come suit by suit.
#pragma once

#include "pool/layout.h"
#include "pool/statistic.h"

namespace odds {

/// Does that for the arguments of `finite_joint`, if it can, and if some statistic reads labels in their
/// order.
void take_faces_by_class(std::vector<PoolStatistic>& statistics, std::vector<Layout>& inputs);

}  // namespace odds
