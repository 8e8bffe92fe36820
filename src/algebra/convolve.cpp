// Direct convolution: unlike an FFT, it gives the tiniest coefficient the same relative error as the largest.
//
// Most products of two bell curves are too small to change the sum that they belong to. Bounds on blocks of
// coefficients find those, for each tile of the result. The cost is at most one multiply-add for each pair.
#include "algebra/convolve.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/budget.h"
#include "base/parallel.h"

namespace odds {
namespace {

constexpr std::size_t kTile = Kernel::kTile;
constexpr std::size_t kChunk = Kernel::kChunk;
constexpr std::size_t kBlocksPerTile = kTile / kChunk;
/// Zeros on each side of `a`, which a tile may read.
constexpr std::size_t kMargin = kTile + kChunk;
/// With fewer taps, a padded chunk would be mostly zeros.
constexpr std::size_t kFewTaps = 8;
constexpr double kWorkPerJob = 2e6;

std::size_t blocks_for(std::size_t size, std::size_t block) {
  return (size + block - 1) / block;
}

class Tiling {
 public:
  Tiling(std::span<const double> a, std::span<const double> b, double floor)
      : a_((blocks_for(a.size(), kChunk) * kChunk) + 2 * kMargin),
        b_(blocks_for(b.size(), kChunk) * kChunk),
        floor_(floor) {
    std::ranges::copy(a, a_.begin() + kMargin);
    std::ranges::copy(b, b_.begin());
    for (std::size_t at = 0; at + kMargin <= a_.size(); at += kChunk) {
      const auto [least, most] = std::ranges::minmax(std::span(a_).subspan(at, kMargin));
      least_.push_back(least);
      most_.push_back(most);
    }
    for (auto at = b_.begin(); at != b_.end(); at += kChunk)
      sums_.push_back(std::accumulate(at, at + kChunk, 0.0));
  }

  [[nodiscard]] std::size_t chunks() const { return sums_.size(); }

  void compute(std::size_t tile, const Kernel& kernel, double* out) const {
    // With chunk c, the tile reads the stretch of `a` that is numbered `newest − c`.
    const std::size_t newest = (tile + 1) * kBlocksPerTile;
    std::size_t first = newest < least_.size() ? 0 : newest + 1 - least_.size();
    std::size_t end = std::min(chunks(), newest + 1);
    double at_least = 0;
    for (std::size_t c = first; c < end; ++c) at_least = std::max(at_least, least_[newest - c] * sums_[c]);
    const double share = std::numeric_limits<double>::epsilon() / 4 / static_cast<double>(chunks());
    const auto negligible = [&, limit = std::max(floor_, at_least * share)](std::size_t c) {
      return most_[newest - c] * sums_[c] <= limit;
    };
    while (first < end && negligible(first)) ++first;
    while (first < end && negligible(end - 1)) --end;
    if (first < end)
      kernel.tile(&a_[kMargin + tile * kTile - first * kChunk], &b_[first * kChunk], end - first, out);
  }

 private:
  std::vector<double> a_;
  std::vector<double> b_;
  double floor_;
  std::vector<double> least_;  ///< In each stretch of `a_` that starts at a block and that a tile can read.
  std::vector<double> most_;
  std::vector<double> sums_;  ///< Of each chunk of `b_`.
};

}  // namespace

double convolution_work(double size_a, double size_b) {
  return 4 * (size_a + size_b) + 0.02 * size_a * size_b;
}

Convolution convolve(std::span<const double> a, std::span<const double> b, double floor,
                     const Kernel& kernel) {
  if (a.size() < b.size()) std::swap(a, b);
  if (b.empty()) return {};
  const std::size_t size = a.size() + b.size() - 1;
  const double work = convolution_work(static_cast<double>(a.size()), static_cast<double>(b.size()));
  reserve(static_cast<double>(size), 0, work);
  spend(work);
  if (b.size() <= kFewTaps) {
    Convolution result{std::vector<double>(size), static_cast<double>(b.size()) + 1};
    for (std::size_t j = 0; j < b.size(); ++j) kernel.add_scaled(&result.values[j], a.data(), b[j], a.size());
    return result;
  }

  const Tiling tiling(a, b, floor);
  const std::size_t tiles = blocks_for(size, kTile);
  Convolution result{std::vector<double>(tiles * kTile), Kernel::kTileRoundings + 1,
                     2 * static_cast<double>(size) * static_cast<double>(tiling.chunks())};
  const std::size_t jobs = std::min(tiles, static_cast<std::size_t>(work / kWorkPerJob) + 1);
  const auto job = [&](std::size_t i) {
    for (std::size_t tile = tiles * i / jobs; tile < tiles * (i + 1) / jobs; ++tile) {
      tiling.compute(tile, kernel, &result.values[tile * kTile]);
    }
  };
  if (jobs == 1) {
    job(0);
  } else {
    in_parallel(jobs, [&](std::size_t i) {
      spend(kWorkPerJob);  // Only so that the time limit is noticed.
      job(i);
    });
  }
  result.values.resize(size);
  return result;
}

}  // namespace odds
