#include "algebra/linear.h"

#include <algorithm>

namespace odds {

void eliminate(Matrix& rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::swap(rows[i], *std::find_if(rows.begin() + static_cast<std::ptrdiff_t>(i), rows.end(),
                                     [&](const auto& row) { return !row[i].is_zero(); }));
    const Fraction scale = inverse(rows[i][i]);
    for (Fraction& entry : rows[i]) entry = entry * scale;
    for (std::size_t other = 0; other < rows.size(); ++other) {
      const Fraction factor = other == i ? 0 : -rows[other][i];
      for (std::size_t j = i; j < rows[i].size() && !factor.is_zero(); ++j)
        rows[other][j] += rows[i][j] * factor;
    }
  }
}

}  // namespace odds
