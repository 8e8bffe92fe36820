// A thread of its own keeps the line moving, since one long multiplication cannot stop to report.
#include "progress.h"

#include <chrono>
#include <cmath>
#include <string>

#include "system.h"

namespace cli {
namespace {

using namespace std::chrono_literals;

/// Writes over the line before, with no escape codes, and within the width so that it never wraps.
void overwrite(std::string line, std::size_t& length) {
  if (const std::size_t columns = terminal_at(Stream::error).value_or(Terminal()).columns; columns > 0)
    line.resize(std::min(line.size(), columns - 1));
  length = std::max(length, line.size());
  line.resize(length, ' ');
  write_all(Stream::error, "\r" + line + "\r");
}

}  // namespace

ProgressLine::ProgressLine(oddsmith::Options& options, const char* things) : things_(things) {
  if (const std::optional<Terminal> terminal = terminal_at(Stream::error);
      !terminal || !terminal->takes_progress)
    return;
  options.progress = [this](std::size_t done, std::size_t all) {
    done_ = done;
    all_ = all;
  };
  options.states = [this](std::size_t found, std::size_t solved) {
    found_ = found;
    solved_ = solved;
  };
  ticker_ = std::thread(&ProgressLine::tick, this, options.limits.seconds);
}

ProgressLine::~ProgressLine() {
  if (!ticker_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    finished_ = true;
  }
  wake_.notify_one();
  ticker_.join();
}

void ProgressLine::tick(double limit) {
  const auto start = std::chrono::steady_clock::now();
  std::size_t length = 0;
  std::unique_lock lock(mutex_);
  for (auto next = start + 1s; !wake_.wait_until(lock, next, [&] { return finished_; }); next += 250ms) {
    std::string line = "Working: " + std::to_string((next - start) / 1s) + " s";
    if (limit < 1e6) line += " of at most " + std::to_string(std::lround(std::ceil(limit)));
    if (all_ > 1) line += ", " + std::to_string(done_) + " of " + std::to_string(all_) + " " + things_;
    if (found_ > 0)
      line += ", " + std::to_string(found_) + " states found, " + std::to_string(solved_) + " solved";
    overwrite(line + ". Ctrl-C stops it.", length);
  }
  if (length > 0) overwrite("", length);
}

}  // namespace cli
