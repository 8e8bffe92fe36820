#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "oddsmith/oddsmith.h"

namespace cli {

/// While it lives, a call that has taken over a second has a line on standard error, if that is a terminal.
class ProgressLine {
 public:
  /// Sets the options' callbacks. `things` is what `Options::progress` counts.
  explicit ProgressLine(oddsmith::Options& options, const char* things = "cells");
  /// Erases the line.
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

 private:
  void tick(double limit);

  std::atomic<std::size_t> done_ = 0;
  std::atomic<std::size_t> all_ = 0;
  std::atomic<std::size_t> found_ = 0;
  std::atomic<std::size_t> solved_ = 0;
  const char* things_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool finished_ = false;
  std::thread ticker_;
};

}  // namespace cli
