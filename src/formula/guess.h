#pragma once

#include "formula/candidate.h"

namespace odds::formula {

/// Fits a formula to exact values in the box. It is returned only if it also gives values that were not used
/// to find it, which lie beyond every landmark. It gives up after about `work`.
std::optional<symbolic::Piecewise> guessed(const Box& box, Samples& samples,
                                           const std::set<std::int64_t>& landmarks, double work);

}  // namespace odds::formula
