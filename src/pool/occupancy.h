#pragma once

#include "pool/reader.h"

namespace odds {

/// Sets and runs among like dice whose faces are equally likely, by formula. Nothing for any other reader.
std::optional<Dist> occupancy(const Reader& reader);

}  // namespace odds
