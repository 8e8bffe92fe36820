// The colours, dashes, markers and hatching of every chart.
#pragma once

#include <string>

#include "report/model/style.h"

namespace odds::report {

/// Each is a CSS colour.
struct Inks {
  std::string text;
  std::string faint;
  std::string rule;
  std::string paper;
};

Inks inks_for(Medium medium);

struct Look {
  std::string colour;
  std::string dashes;
  std::string marker;    ///< Steps of a path from its middle, or empty.
  std::string hatching;  ///< The same across a square of 8, where bars are not to be one colour.
  std::string fill;      ///< Of a bar that is not hatched.
};

/// No two of the first hundred series look the same in colour. Without markers, dashes tell neighbours apart
/// in grey.
Look look_of(std::size_t series, bool has_markers, Medium medium);

/// A heat map's cell, and the figure on it.
struct Shade {
  std::string fill;
  std::string ink;
};

/// For a share from 0 to 1. It is one hue that only deepens, so the order survives colour blindness.
Shade shade_of(double share, Medium medium);

}  // namespace odds::report
