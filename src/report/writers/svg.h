#pragma once

#include "report/writers/page.h"

namespace odds::report {

struct Picture {
  std::string svg;
  double width = 0;  ///< In CSS pixels.
  double height = 0;
};

/// The page's charts, one under another, with the notes that bear on their figures.
Picture picture_of(std::vector<Section>& page, const Style& style);

}  // namespace odds::report
