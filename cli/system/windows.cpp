// Windows. Its own text is UTF-16, so only the wide calls are used, and no code page matters.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// This needs the one above.
#include <shellapi.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <random>

#include "editor.h"
#include "system.h"

namespace cli {
namespace {

/// The most that is read or written in one call.
constexpr std::size_t kChunk = 8192;

std::atomic<std::atomic<bool>*> ctrl_c = nullptr;
std::atomic<bool> is_reading = false;
/// Held while a file is being written.
std::mutex writing;

std::wstring wide(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), text.data(),
                                  static_cast<int>(text.size())));
  return text;
}

std::string narrow(std::wstring_view utf16) {
  std::string text(3 * utf16.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), text.data(),
                                  static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::input    ? STD_INPUT_HANDLE
                      : stream == Stream::output ? STD_OUTPUT_HANDLE
                                                 : STD_ERROR_HANDLE);
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0;
}

/// Closing a file leaves the last error alone.
struct Close {
  void operator()(HANDLE file) const {
    const DWORD cause = GetLastError();
    CloseHandle(file);
    SetLastError(cause);
  }
};
using File = std::unique_ptr<void, Close>;

File open_file(const std::wstring& path, DWORD access, DWORD creation = OPEN_EXISTING) {
  // The last flag lets a folder be opened, to learn that it is one.
  HANDLE file =
      CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  creation, access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL, nullptr);
  return File(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

std::optional<FileFacts> facts_of_open(HANDLE file) {
  if (file == nullptr) return std::nullopt;
  BY_HANDLE_FILE_INFORMATION its{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &its) == 0) return FileFacts();
  return FileFacts{
      .is_regular = (its.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0,
      .identity = {its.dwVolumeSerialNumber, std::uint64_t{its.nFileIndexHigh} << 32U | its.nFileIndexLow}};
}

bool write_to(HANDLE file, std::string_view text) {
  DWORD written = 0;
  if (!is_console(file)) {
    for (; !text.empty(); text.remove_prefix(written)) {
      const auto size = static_cast<DWORD>(std::min(text.size(), kChunk * kChunk));
      if (WriteFile(file, text.data(), size, &written, nullptr) == 0) return false;
    }
    return true;
  }
  while (!text.empty()) {
    std::size_t size = std::min(text.size(), kChunk);
    // A character is not to be split.
    while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) ++size;
    const std::wstring part = wide(text.substr(0, size));
    if (WriteConsoleW(file, part.data(), static_cast<DWORD>(part.size()), &written, nullptr) == 0)
      return false;
    text.remove_prefix(size);
  }
  return true;
}

/// A line that the console has let the user edit, without its end. Nothing after Ctrl-C or Ctrl-Z.
std::optional<std::string> read_console(HANDLE console) {
  std::wstring line;
  while (!line.ends_with(L'\n')) {
    std::array<wchar_t, kChunk> part{};
    DWORD count = 0;
    if (ReadConsoleW(console, part.data(), kChunk, &count, nullptr) == 0 || count == 0) {
      // Ctrl-C ends the read at once, and reaches its handler, on another thread, a moment later.
      const std::atomic<bool>* flag = ctrl_c;
      for (int waits = 0; waits < 1000 && (flag == nullptr || !*flag); ++waits) Sleep(1);
      return std::nullopt;
    }
    line.append(part.data(), count);
  }
  if (line.starts_with(L'\x1A') || line.starts_with(L'\x04')) return std::nullopt;
  return narrow(line.substr(0, line.find_last_not_of(L"\r\n") + 1));
}

void press_enter() {
  INPUT_RECORD key{.EventType = KEY_EVENT};
  key.Event.KeyEvent = {.bKeyDown = TRUE, .wRepeatCount = 1, .wVirtualKeyCode = VK_RETURN, .uChar = {L'\r'}};
  DWORD written = 0;
  WriteConsoleInputW(handle_of(Stream::input), &key, 1, &written);
}

BOOL WINAPI on_event(DWORD event) {
  if (std::atomic<bool>* flag = ctrl_c; flag != nullptr && event == CTRL_C_EVENT) {
    *flag = true;
    // Windows ends a read by itself, and the prompt then clears the flag. Wine needs an Enter.
    Sleep(200);
    if (*flag && is_reading) press_enter();
    return TRUE;
  }
  // The process ends next, so a file that is being written is finished, and no other is begun.
  writing.lock();
  return FALSE;
}

bool seek(HANDLE file, std::size_t place) {
  return SetFilePointerEx(file, {.QuadPart = static_cast<LONGLONG>(place)}, nullptr, FILE_BEGIN) != 0;
}

/// The file is made long enough first, so that a full disk is met while the old text is whole.
bool overwrite(HANDLE file, std::size_t old_size, std::string_view text) {
  return seek(file, std::max(old_size, text.size())) && SetEndOfFile(file) != 0 && seek(file, 0) &&
         write_to(file, text) && SetEndOfFile(file) != 0 && FlushFileBuffers(file) != 0;
}

/// Writes a new file, which then takes the place of the old one, if there is one.
bool replace(const std::string& path, bool exists, std::string_view text) {
  const std::wstring target = wide(path);
  const std::wstring spare = target.substr(0, target.find_last_of(L"/\\:") + 1) + L".oddsmith-" +
                             std::to_wstring(std::random_device()());
  File file = open_file(spare, GENERIC_WRITE, CREATE_NEW);
  if (!file) return false;
  const bool is_written = write_to(file.get(), text) && FlushFileBuffers(file.get()) != 0;
  file.reset();
  if (is_written && exists &&
      ReplaceFileW(target.c_str(), spare.c_str(), nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr,
                   nullptr) != 0)
    return true;
  // After that error the old file is gone, and the new one has yet to be named.
  if (is_written && (!exists || GetLastError() == ERROR_UNABLE_TO_MOVE_REPLACEMENT) &&
      MoveFileExW(spare.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0)
    return true;
  const DWORD cause = GetLastError();
  DeleteFileW(spare.c_str());
  SetLastError(cause);
  return false;
}

}  // namespace

std::vector<std::string> start(int count, char** /*arguments*/) {
  SetConsoleCtrlHandler(on_event, TRUE);
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i]));
  LocalFree(static_cast<void*>(words));
  return arguments;
}

std::string environment(const char* name) {
  const wchar_t* value = _wgetenv(wide(name).c_str());
  return value != nullptr ? narrow(value) : "";
}

void catch_interrupts(std::atomic<bool>& interrupted) {
  ctrl_c = &interrupted;
}

void pause_for(std::chrono::milliseconds time) {
  Sleep(static_cast<DWORD>(time.count()));
}

std::optional<Terminal> terminal_at(Stream stream) {
  HANDLE handle = handle_of(stream);
  DWORD mode = 0;
  if (GetConsoleMode(handle, &mode) == 0) return std::nullopt;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (stream == Stream::input || GetConsoleScreenBufferInfo(handle, &screen) == 0) return Terminal();
  // Before Windows 10 a console would print the codes for colour, and it refuses this mode.
  return Terminal{.columns = static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1),
                  .has_colour = SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0};
}

std::optional<FileFacts> facts_of(const std::string& path) {
  return facts_of_open(open_file(wide(path), 0).get());
}

std::optional<FileFacts> facts_of_input() {
  return facts_of_open(handle_of(Stream::input));
}

std::string resolved(const std::string& path) {
  const File file = open_file(wide(path), 0);
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(file ? GetFinalPathNameByHandleW(file.get(), name.data(), UNICODE_STRING_MAX_CHARS, 0) : 0);
  return name.empty() ? path : narrow(name);
}

std::string with_slashes(const std::string& path) {
  std::string text = path;
  std::ranges::replace(text, '\\', '/');
  return text;
}

bool read_all(const std::string& path, std::size_t most, std::string& bytes) {
  const File opened = path == "-" ? nullptr : open_file(wide(path), GENERIC_READ);
  HANDLE file = path == "-" ? handle_of(Stream::input) : opened.get();
  if (file == nullptr) return false;
  if (is_console(file)) {
    while (const std::optional<std::string> line = read_console(file)) bytes += *line + "\n";
    return true;
  }
  std::array<char, kChunk> part{};
  for (DWORD count = 1; count > 0 && bytes.size() <= most; bytes.append(part.data(), count)) {
    if (ReadFile(file, part.data(), kChunk, &count, nullptr) == 0) return GetLastError() == ERROR_BROKEN_PIPE;
  }
  return true;
}

bool write_all(Stream stream, std::string_view text) {
  return write_to(handle_of(stream), text);
}

bool write_file(const std::string& path, std::string_view text) {
  const std::lock_guard lock(writing);
  const std::optional<FileFacts> facts = facts_of(path);
  for (const Stream held : {Stream::output, Stream::error}) {
    if (facts && facts->is_regular && facts == facts_of_open(handle_of(held))) return write_all(held, text);
  }
  File old = open_file(wide(path), GENERIC_WRITE);
  if (!old) return GetLastError() == ERROR_FILE_NOT_FOUND && replace(path, false, text);
  BY_HANDLE_FILE_INFORMATION its{};
  if (GetFileType(old.get()) != FILE_TYPE_DISK || GetFileInformationByHandle(old.get(), &its) == 0)
    return write_to(old.get(), text);
  if (its.nNumberOfLinks > 1)
    return overwrite(old.get(), std::size_t{its.nFileSizeHigh} << 32U | its.nFileSizeLow, text);
  old.reset();
  return replace(resolved(path), true, text);
}

std::string last_error() {
  const DWORD cause = GetLastError();
  std::wstring text(kChunk, L'\0');
  text.resize(FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr,
      cause, 0, text.data(), kChunk, nullptr));
  return text.empty() ? "error " + std::to_string(cause)
                      : narrow(text.substr(0, text.find_last_not_of(L". \r\n") + 1));
}

// The console itself edits a line, and keeps a history for as long as its window is open.

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems keep it
Editor::Editor(Words /*words*/, const std::atomic<bool>& /*interrupted*/) {}

std::optional<std::string> Editor::read(const char* prompt) {
  write_all(Stream::output, prompt);
  is_reading = true;
  std::optional<std::string> line = read_console(handle_of(Stream::input));
  is_reading = false;
  return *ctrl_c ? std::nullopt : line;
}

void Editor::remember(const std::string& /*line*/) {}

}  // namespace cli
