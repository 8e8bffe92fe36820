#pragma once

#include "distribution/float_pmf.h"

namespace odds {

/// The most of `n` dice that show one face, when they have `s` equally likely ones.
FloatPmf fullest_face(Outcome n, Outcome s, int depth);

}  // namespace odds
