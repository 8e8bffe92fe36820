// The editor on Linux and macOS. libedit is loaded only here, since loading it would slow every other call.
// Without it, lines are read plainly.
#include <dlfcn.h>
#include <editline/readline.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <filesystem>
#include <memory>

#include "editor.h"
#include "system.h"

namespace cli {
namespace {

constexpr int kLongestHistory = 1000;

void* library = nullptr;
const std::atomic<bool>* ctrl_c = nullptr;
Editor::Words known_words;

template <class Symbol>
Symbol* find(const char* name) {
  return reinterpret_cast<Symbol*>(dlsym(library, name));
}

#define LIBEDIT(name) find<decltype(name)>(#name)

/// Gives the next word that starts so, as memory that the library frees.
char* next_completion(const char* start, int earlier) {
  static std::vector<std::string> left;
  if (earlier == 0) left = known_words(*LIBEDIT(rl_line_buffer));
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
  if (line.starts_with("run ") || line.starts_with("check ") || line.starts_with("fit ")) return nullptr;
  *LIBEDIT(rl_attempted_completion_over) = 1;
  return LIBEDIT(rl_completion_matches)(start, next_completion);
}

/// Nothing at the end of input, or after Ctrl-C. A signal that comes just before a wait does not end that
/// wait, so each is short.
std::optional<char> next_byte() {
  constexpr int kMilliseconds = 100;
  while (!*ctrl_c) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    const int ready = poll(&input, 1, kMilliseconds);
    if (ready == 0 || (ready < 0 && errno == EINTR) || *ctrl_c) continue;
    char byte = 0;
    const ssize_t count = ::read(STDIN_FILENO, &byte, 1);
    if (count == 1) return byte;
    if (count == 0 || errno != EINTR) break;
  }
  return std::nullopt;
}

/// The library would drop a byte that is not UTF-8, and so turn `d6×2` into `d62`. Here it becomes U+FFFD,
/// which no program may hold.
int next_character(std::FILE* /*input*/) {
  constexpr int kReplacement = 0xFFFD;
  for (std::mbstate_t state{};;) {
    const std::optional<char> byte = next_byte();
    if (!byte) return -1;
    wchar_t character = 0;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): it is given its own state.
    const std::size_t length = std::mbrtowc(&character, &*byte, 1, &state);
    if (length == static_cast<std::size_t>(-1)) return kReplacement;
    if (length != static_cast<std::size_t>(-2)) return static_cast<int>(character);
  }
}

/// Programs and results are UTF-8 whatever the locale is, so what is typed must be too.
bool use_utf8() {
  return std::ranges::any_of(std::array{"", "C.UTF-8", "en_US.UTF-8"}, [](const char* name) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other thread yet
    return std::setlocale(LC_CTYPE, name) != nullptr && std::string_view(nl_langinfo(CODESET)) == "UTF-8";
  });
}

/// By the XDG Base Directory Specification: a relative path is ignored, and new folders are private.
std::string history_path() {
  std::filesystem::path state = environment("XDG_STATE_HOME");
  if (!state.is_absolute()) state = std::filesystem::path(environment("HOME")) / ".local/state";
  if (!state.is_absolute()) return "";
  std::filesystem::path folder;
  for (const std::filesystem::path& part : state / "oddsmith") mkdir((folder /= part).c_str(), S_IRWXU);
  return chmod(folder.c_str(), S_IRWXU) == 0 ? (folder / "history").string() : "";
}

}  // namespace

Editor::Editor(Words words, const std::atomic<bool>& interrupted) {
  ctrl_c = &interrupted;
  if (!use_utf8()) return;
  for (const char* name : {"libedit.so.2", "libedit.so.0", "libedit.3.dylib"})
    library = library != nullptr ? library : dlopen(name, RTLD_LAZY);
  if (library == nullptr) return;
  completes_ = true;
  *LIBEDIT(rl_getc_function) = next_character;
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
  write_all(Stream::error, prompt);
  std::string line;
  while (const std::optional<char> byte = next_byte()) {
    if (byte == '\n') return line;
    line += *byte;
  }
  return std::nullopt;
}

void Editor::remember(const std::string& line) {
  if (library == nullptr) return;
  // Another prompt may have added lines since the file was read.
  if (access(history_file_.c_str(), R_OK | W_OK) == 0) {
    LIBEDIT(clear_history)();
    LIBEDIT(read_history)(history_file_.c_str());
  }
  LIBEDIT(add_history)(line.c_str());
  if (!history_file_.empty()) LIBEDIT(write_history)(history_file_.c_str());
}

}  // namespace cli
