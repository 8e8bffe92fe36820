// Times each convolution kernel beside a loop of nothing but multiply-adds of the same width, on one core.
// Prints a line for each: its name, then both rates in multiply-adds a second.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <string>

#include "algebra/convolve.h"
#include "base/budget.h"

namespace {

/// Enough separate sums to keep every pipeline full.
constexpr int kSums = 12;
constexpr int kRounds = 1'000'000;
constexpr std::size_t kLength = 10'000;

volatile double sink = 0.5;

/// Returns how many multiply-adds it did.
template <class Vector>
[[gnu::always_inline]] inline double multiply_and_add() {
  const Vector factor = Vector{} + sink;
  Vector sums[kSums];
  for (int i = 0; i < kSums; ++i) sums[i] = factor + i;
  for (int round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
    for (Vector& sum : sums) sum = sum * factor + factor;
  }
  constexpr int kLanes = sizeof(Vector) / sizeof(double);
  for (const Vector& sum : sums) {
    for (int lane = 0; lane < kLanes; ++lane) sink = sum[lane] / 2;
  }
  return double{kRounds} * kSums * kLanes;
}

using Two = double __attribute__((vector_size(16)));

double portable_peak() {
  return multiply_and_add<Two>();
}

#ifdef __x86_64__
using Four = double __attribute__((vector_size(32)));
using Eight = double __attribute__((vector_size(64)));

[[gnu::target("avx2,fma")]] double avx2_peak() {
  return multiply_and_add<Four>();
}

[[gnu::target("avx512f")]] double avx512_peak() {
  return multiply_and_add<Eight>();
}
#endif

template <class Job>
double rate_of(const Job& job) {
  const auto start = std::chrono::steady_clock::now();
  const double done = job();
  return done / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main() {
  std::map<std::string, double (*)()> peaks{{"portable", portable_peak}};
#ifdef __x86_64__
  peaks.insert({{"AVX2", avx2_peak}, {"AVX-512", avx512_peak}});
#endif
  odds::Limits limits;
  limits.threads = 1;
  const odds::Budget budget(limits);
  // Flat, so that no product is small enough to be skipped.
  const std::vector<double> flat(kLength, 0.1);
  for (const odds::Kernel& kernel : odds::kernels()) {
    double rate = 0;
    double peak = 0;
    for (int run = 0; run < 60; ++run) {
      peak = std::max(peak, rate_of(peaks.at(kernel.name)));
      rate = std::max(rate, rate_of([&] {
                        sink = odds::convolve(flat, flat, 0, kernel).values[0];
                        return double{kLength} * kLength;
                      }));
    }
    fmt::print("{} {} {}\n", kernel.name, rate, peak);
  }
}
