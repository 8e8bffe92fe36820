// One source, compiled for each width of vector. The portable one becomes SSE2, NEON or WebAssembly SIMD.
//
// A tile keeps its sums in registers. Taps that lie one vector apart need the same loads of `a`, so four at
// a time cost one load for about four multiply-adds. After each chunk of taps, Kahan's summation moves the
// sums to memory and leaves what that lost in the registers, so the error does not grow with the length.
#include "algebra/kernel.h"

#include <cstring>
#include <vector>

namespace odds {
namespace {

using Two = double __attribute__((vector_size(16)));
constexpr int kTaps = 4;

template <class Vector, int Rows>
[[gnu::always_inline]] inline void add_taps(Vector (&sums)[Rows], const double* a, const double* b) {
  constexpr std::ptrdiff_t kLanes = sizeof(Vector) / sizeof(double);
#pragma GCC unroll 20
  for (int place = 1 - kTaps; place < Rows; ++place) {
    Vector loaded;
    std::memcpy(&loaded, a + kLanes * place, sizeof(loaded));
#if defined(__x86_64__) && !defined(__clang__)
    asm("" : "+v"(loaded));  // Or GCC loads it again for each use.
#endif
#pragma GCC unroll 4
    for (int tap = 0; tap < kTaps; ++tap) {
      if (place + tap >= 0 && place + tap < Rows) sums[place + tap] += loaded * b[kLanes * tap];
    }
  }
}

template <class Vector, int Rows>
[[gnu::always_inline]] inline void tile(const double* a, const double* b, std::size_t chunks, double* out) {
  constexpr std::size_t kLanes = sizeof(Vector) / sizeof(double);
  for (std::size_t start = 0; start < Kernel::kTile; start += kLanes * Rows) {
    Vector sums[Rows] = {};
    Vector totals[Rows] = {};
    for (std::size_t chunk = 0; chunk < chunks * Kernel::kChunk; chunk += Kernel::kChunk) {
      for (std::size_t group = chunk; group < chunk + Kernel::kChunk; group += kLanes * kTaps) {
        for (std::size_t j = group; j < group + kLanes; ++j) add_taps(sums, a + start - j, b + j);
      }
#pragma GCC unroll 16
      for (int row = 0; row < Rows; ++row) {
        const Vector total = totals[row] + sums[row];
        sums[row] -= total - totals[row];
        totals[row] = total;
      }
    }
    std::memcpy(out + start, totals, sizeof(totals));
  }
}

template <class Vector>
[[gnu::always_inline]] inline void add_scaled(double* sum, const double* terms, double factor,
                                              std::size_t count) {
  constexpr std::size_t kLanes = sizeof(Vector) / sizeof(double);
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    Vector old;
    Vector term;
    std::memcpy(&old, sum + i, sizeof(old));
    std::memcpy(&term, terms + i, sizeof(term));
    old += term * factor;
    std::memcpy(sum + i, &old, sizeof(old));
  }
  for (; i < count; ++i) sum[i] += terms[i] * factor;
}

void portable_tile(const double* a, const double* b, std::size_t chunks, double* out) {
  tile<Two, 8>(a, b, chunks, out);
}

void portable_add_scaled(double* sum, const double* terms, double factor, std::size_t count) {
  add_scaled<Two>(sum, terms, factor, count);
}

#ifdef __x86_64__
using Four = double __attribute__((vector_size(32)));
using Eight = double __attribute__((vector_size(64)));

[[gnu::target("avx2,fma")]] void avx2_tile(const double* a, const double* b, std::size_t chunks,
                                           double* out) {
  tile<Four, 8>(a, b, chunks, out);
}

[[gnu::target("avx2,fma")]] void avx2_add_scaled(double* sum, const double* terms, double factor,
                                                 std::size_t count) {
  add_scaled<Four>(sum, terms, factor, count);
}

[[gnu::target("avx512f")]] void avx512_tile(const double* a, const double* b, std::size_t chunks,
                                            double* out) {
  tile<Eight, 16>(a, b, chunks, out);
}
#endif

std::vector<Kernel> supported() {
  std::vector<Kernel> found;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    // Adding is bound by memory, and gains nothing from wider vectors.
    if (__builtin_cpu_supports("avx512f")) found.push_back({"AVX-512", avx512_tile, avx2_add_scaled});
    found.push_back({"AVX2", avx2_tile, avx2_add_scaled});
  }
#endif
  found.push_back({"portable", portable_tile, portable_add_scaled});
  return found;
}

}  // namespace

std::span<const Kernel> kernels() {
  static const std::vector<Kernel> all = supported();
  return all;
}

}  // namespace odds
