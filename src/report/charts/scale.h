#pragma once

#include "report/charts/plot.h"

namespace odds::report {

/// Maps a plot's values to shares of its height.
class Scale {
 public:
  /// It has no more than about `steps` steps from tick to tick.
  Scale(const Plot& plot, int steps);

  [[nodiscard]] bool shows(double value) const;
  [[nodiscard]] double share(double value) const;
  [[nodiscard]] std::vector<double> ticks() const;

 private:
  bool logarithmic_;
  double low_ = 0;
  double high_ = 1;
  double step_ = 1;
};

std::string tick_text(double value, bool is_chance);

}  // namespace odds::report
