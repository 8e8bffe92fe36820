#pragma once

#include "pool/statistic.h"

namespace odds {

/// The distribution of `beats`, if each pool is many like dice.
std::optional<Dist> by_pairing(const PoolStatistic& beats);

}  // namespace odds
