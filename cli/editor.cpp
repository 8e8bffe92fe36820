#include "editor.h"

#include <dlfcn.h>
#include <editline/readline.h>
#include <unistd.h>

#include <clocale>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>

#include "terminal.h"

namespace cli {
namespace {

constexpr int kLongestHistory = 1000;

void* library = nullptr;
std::function<std::vector<std::string>()> known_words;

template <class Symbol>
Symbol* find(const char* name) {
  return reinterpret_cast<Symbol*>(dlsym(library, name));
}

#define LIBEDIT(name) find<decltype(name)>(#name)

/// Gives the next word that starts so, as memory that the library frees.
char* next_completion(const char* start, int earlier) {
  static std::vector<std::string> left;
  if (earlier == 0) left = known_words();
  while (!left.empty()) {
    const std::string word = std::move(left.back());
    left.pop_back();
    if (word.starts_with(start)) return strdup(word.c_str());
  }
  return nullptr;
}

char** complete(const char* start, int /*first*/, int /*end*/) {
  *LIBEDIT(rl_completion_append_character) = '\0';
  // After these, the library's own completion of file names takes over.
  const std::string_view line = *LIBEDIT(rl_line_buffer);
  if (line.starts_with("run ") || line.starts_with("check ")) return nullptr;
  *LIBEDIT(rl_attempted_completion_over) = 1;
  return LIBEDIT(rl_completion_matches)(start, next_completion);
}

std::string history_path() {
  std::filesystem::path folder = environment("XDG_STATE_HOME");
  if (folder.empty() && !environment("HOME").empty()) folder = environment("HOME") + "/.local/state";
  std::error_code failure;
  if (!folder.empty()) std::filesystem::create_directories(folder / "oddsmith", failure);
  return folder.empty() || failure ? "" : (folder / "oddsmith/history").string();
}

}  // namespace

Editor::Editor(std::function<std::vector<std::string>()> words) {
  for (const char* name : {"libedit.so.2", "libedit.so.0", "libedit.3.dylib"})
    library = library != nullptr ? library : dlopen(name, RTLD_LAZY);
  if (library == nullptr) return;
  (void)std::setlocale(LC_CTYPE, "");  // NOLINT(concurrency-mt-unsafe): there is no other thread yet
  known_words = std::move(words);
  static std::string breaks = " \t\"'(),;+*<>=[]{}:";
  *LIBEDIT(rl_basic_word_break_characters) = breaks.data();
  *LIBEDIT(rl_completer_word_break_characters) = breaks.data();
  *LIBEDIT(rl_attempted_completion_function) = complete;
  LIBEDIT(using_history)();
  LIBEDIT(stifle_history)(kLongestHistory);
  history_file_ = history_path();
  if (!history_file_.empty()) LIBEDIT(read_history)(history_file_.c_str());
}

std::optional<std::string> Editor::read(const char* prompt) {
  if (library != nullptr) {
    const std::unique_ptr<char, void (*)(void*)> line(LIBEDIT(readline)(prompt), std::free);
    return line ? std::optional<std::string>(line.get()) : std::nullopt;
  }
  write_error(prompt);
  std::string line;
  for (char c = 0; ::read(STDIN_FILENO, &c, 1) == 1; line += c) {
    if (c == '\n') return line;
  }
  return std::nullopt;
}

void Editor::remember(const std::string& line) {
  if (library == nullptr) return;
  LIBEDIT(add_history)(line.c_str());
  if (!history_file_.empty()) LIBEDIT(write_history)(history_file_.c_str());
}

}  // namespace cli
