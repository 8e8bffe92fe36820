#pragma once

#include <cstddef>
#include <functional>

namespace odds {

/// Runs the jobs from 0 to `count − 1`, starting them in that order, on as many threads as the budget allows.
///
/// Each job counts its work from nothing, on whichever thread it runs, so what it computes cannot depend on
/// the number of threads. Once a job throws, no more start, and the exception of the first is thrown here.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace odds
