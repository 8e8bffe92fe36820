#pragma once

#include "check/cells.h"

namespace odds::check {

/// Moves the rows' labels to the front, if a heading or the figures show that they stand in a later column.
void put_labels_first(Cells& cells);

}  // namespace odds::check
