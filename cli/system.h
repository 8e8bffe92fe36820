// What the command asks of the operating system. `system/` has a file for each system. All text is UTF-8.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// Prepares the process, and gives its arguments without the command's own name.
std::vector<std::string> start(int count, char** arguments);

/// Empty if it is not set.
std::string environment(const char* name);

/// From now on Ctrl-C sets the flag, instead of ending the command.
void catch_interrupts(std::atomic<bool>& interrupted);

void pause_for(std::chrono::milliseconds time);

enum class Stream : std::uint8_t { input, output, error };

struct Terminal {
  std::size_t columns = 0;  ///< 0 if it is not known.
  bool has_colour = true;
  bool takes_progress = true;  ///< Whether a second thread may draw on it.
};

/// Nothing if the stream is a file or a pipe.
std::optional<Terminal> terminal_at(Stream stream);

struct FileFacts {
  bool is_regular = false;
  std::array<std::uint64_t, 2> identity{};  ///< The same for every name of one file.

  bool operator==(const FileFacts&) const = default;
};

/// Nothing if there is no such file. Links are followed.
std::optional<FileFacts> facts_of(const std::string& path);
std::optional<FileFacts> facts_of_input();

/// Where the path's links lead.
std::string resolved(const std::string& path);

/// With `/` between its folders.
std::string with_slashes(const std::string& path);

// Each of these returns false if it fails, and `last_error` then says why.

/// `-` is standard input. It may stop once it has more than `most` bytes.
bool read_all(const std::string& path, std::size_t most, std::string& bytes);

bool write_all(Stream stream, std::string_view text);

/// A file is written whole or not at all, and keeps its links, owner and permissions. A device, a pipe or a
/// file that the caller holds open, such as `/dev/stdout`, is simply written to.
bool write_file(const std::string& path, std::string_view text);

std::string last_error();

}  // namespace cli
