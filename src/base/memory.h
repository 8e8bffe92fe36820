// What the system says of this process's memory.
#pragma once

namespace odds {

/// What it holds now or, where the system does not say, the most that it has held so far.
double resident_bytes();

/// What a calculation may plan on: half of any cap on the process, which leaves room for scratch space.
double spare_bytes();

}  // namespace odds
