#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// Reads the prompt's lines, with what editing and history the system has. It is defined in `system/`.
class Editor {
 public:
  /// Gives the words that Tab completes after the start of a line.
  using Words = std::function<std::vector<std::string>(std::string_view line)>;

  /// `interrupted` is the flag that Ctrl-C sets.
  Editor(Words words, const std::atomic<bool>& interrupted);

  /// Whether Tab completes.
  [[nodiscard]] bool completes() const { return completes_; }
  /// Nothing at the end of input, or if Ctrl-C broke in.
  std::optional<std::string> read(const char* prompt);
  /// Adds a line to the history, and saves that.
  void remember(const std::string& line);

 private:
  bool completes_ = false;
  std::string history_file_;
};

}  // namespace cli
