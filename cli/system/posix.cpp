// Linux and macOS.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <random>
#include <system_error>
#include <thread>

#include "system.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;

std::atomic<bool>* flag_for_interrupts = nullptr;

/// Holds back Ctrl-C and every other signal that can wait.
class Undisturbed {
 public:
  Undisturbed() {
    sigset_t held;
    sigfillset(&held);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  ~Undisturbed() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  Undisturbed(const Undisturbed&) = delete;
  Undisturbed& operator=(const Undisturbed&) = delete;

 private:
  sigset_t before_{};
};

/// An open file. Closing it leaves `errno` alone.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    const int cause = errno;
    if (number_ >= 0) close(number_);
    errno = cause;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

bool write_to(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    text.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  return true;
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// For a path such as `/dev/fd/3`.
std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code ignored;
  const std::string name = path.filename().string();
  int number = 0;
  const bool named = fs::equivalent(folder_of(path), "/dev/fd", ignored) &&
                     std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc();
  return named ? std::optional(number) : std::nullopt;
}

/// Where the links lead, even if nothing is there yet.
fs::path followed(fs::path path) {
  std::error_code ignored;
  for (int links = 0; links < kMostLinks && !descriptor_named(path) && fs::is_symlink(path, ignored); ++links)
    path = folder_of(path) / fs::read_symlink(path, ignored);
  return path;
}

bool has_access_list([[maybe_unused]] const fs::path& path) {
#ifdef __linux__
  return getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
#else
  return false;
#endif
}

/// A file without a name vanishes if the command is killed. Negative where the system has no such files.
int open_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", F_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_WRONLY, 0666);
#endif
  return -1;
}

enum class Replaced : std::uint8_t { done, failed, impossible };

/// Writes a new file, which then takes the place of the old one, if there is one.
Replaced replace(const fs::path& target, const struct stat* old, std::string_view text) {
  const fs::path spare = folder_of(target) / (".oddsmith-" + std::to_string(std::random_device()()));
  const int unnamed = open_unnamed(folder_of(target));
  std::optional<Undisturbed> undisturbed;
  if (unnamed < 0) undisturbed.emplace();
  const Descriptor file(unnamed >= 0
                            ? unnamed
                            : open(spare.c_str(), O_WRONLY | O_CREAT | O_EXCL, old != nullptr ? 0600 : 0666));
  if (file.get() < 0) return errno == EACCES || errno == EROFS ? Replaced::impossible : Replaced::failed;
  Replaced result = Replaced::failed;
  if (old != nullptr &&
      (fchown(file.get(), old->st_uid, old->st_gid) != 0 || fchmod(file.get(), old->st_mode & 0777U) != 0)) {
    result = Replaced::impossible;
  } else if (write_to(file.get(), text) && fsync(file.get()) == 0) {
    if (!undisturbed) undisturbed.emplace();
    const std::string opened = "/proc/self/fd/" + std::to_string(file.get());
    if (unnamed < 0 || linkat(AT_FDCWD, opened.c_str(), AT_FDCWD, spare.c_str(), AT_SYMLINK_FOLLOW) == 0) {
      if (rename(spare.c_str(), target.c_str()) == 0) return Replaced::done;
      if (errno == EBUSY) result = Replaced::impossible;  // The file is a mount point.
    }
  }
  const int cause = errno;
  unlink(spare.c_str());
  errno = cause;
  return result;
}

/// The part that lies past the old end goes first, so that a full disk is met while the old text is whole.
bool overwrite(const fs::path& target, off_t old_size, std::string_view text) {
  const Undisturbed undisturbed;
  const Descriptor file(open(target.c_str(), O_WRONLY));
  if (file.get() < 0) return false;
  const std::size_t common = std::min(static_cast<std::size_t>(old_size), text.size());
  if (lseek(file.get(), old_size, SEEK_SET) < 0 || !write_to(file.get(), text.substr(common))) {
    const int cause = errno;
    if (ftruncate(file.get(), old_size) == 0) errno = cause;
    return false;
  }
  return lseek(file.get(), 0, SEEK_SET) == 0 && write_to(file.get(), text.substr(0, common)) &&
         ftruncate(file.get(), static_cast<off_t>(text.size())) == 0 && fsync(file.get()) == 0;
}

FileFacts facts_in(const struct stat& file) {
  return {.is_regular = S_ISREG(file.st_mode),
          .identity = {static_cast<std::uint64_t>(file.st_dev), file.st_ino}};
}

}  // namespace

std::vector<std::string> start(int count, char** arguments) {
  (void)std::signal(SIGXFSZ, SIG_IGN);  // A file that grows past its limit is then an error like any other.
  return {arguments + 1, arguments + count};
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  return value != nullptr ? value : "";
}

void catch_interrupts(std::atomic<bool>& interrupted) {
  flag_for_interrupts = &interrupted;
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { *flag_for_interrupts = true; };
  sigaction(SIGINT, &action, nullptr);
}

void pause_for(std::chrono::milliseconds time) {
  std::this_thread::sleep_for(time);
}

std::optional<Terminal> terminal_at(Stream stream) {
  const int descriptor = static_cast<int>(stream);
  if (isatty(descriptor) == 0) return std::nullopt;
  winsize size{};
  // A job in the background leaves the terminal alone. The foreground is unknown for any other terminal.
  const pid_t foreground = tcgetpgrp(descriptor);
  return Terminal{.columns = ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0U,
                  .takes_progress = foreground <= 0 || foreground == getpgrp()};
}

std::optional<FileFacts> facts_of(const std::string& path) {
  struct stat file{};
  return stat(path.c_str(), &file) == 0 ? std::optional(facts_in(file)) : std::nullopt;
}

std::optional<FileFacts> facts_of_input() {
  struct stat file{};
  return fstat(STDIN_FILENO, &file) == 0 ? std::optional(facts_in(file)) : std::nullopt;
}

std::string resolved(const std::string& path) {
  return followed(path).string();
}

std::string with_slashes(const std::string& path) {
  return path;
}

bool read_all(const std::string& path, std::size_t most, std::string& bytes) {
  const Descriptor opened(path == "-" ? -1 : open(path.c_str(), O_RDONLY));
  if (path != "-" && opened.get() < 0) return false;
  std::array<char, 4096> part{};
  while (bytes.size() <= most) {
    const ssize_t count = read(path == "-" ? STDIN_FILENO : opened.get(), part.data(), part.size());
    if (count <= 0) return count == 0;
    bytes.append(part.data(), count);
  }
  return true;
}

bool write_all(Stream stream, std::string_view text) {
  return write_to(static_cast<int>(stream), text);
}

std::string last_error() {
  return std::generic_category().message(errno);
}

bool write_file(const std::string& path, std::string_view text) {
  const fs::path target = followed(path);
  if (const std::optional<int> held = descriptor_named(target)) return write_to(*held, text);
  struct stat old{};
  if (stat(target.c_str(), &old) != 0)
    return errno == ENOENT && replace(target, nullptr, text) == Replaced::done;
  for (const int held : {STDOUT_FILENO, STDERR_FILENO}) {
    if (struct stat its{}; fstat(held, &its) == 0 && its.st_dev == old.st_dev && its.st_ino == old.st_ino)
      return write_to(held, text);
  }
  if (!S_ISREG(old.st_mode)) {
    const Descriptor device(open(target.c_str(), O_WRONLY));
    return device.get() >= 0 && write_to(device.get(), text);
  }
  if (access(target.c_str(), W_OK) != 0) return false;
  const Replaced replaced =
      old.st_nlink > 1 || has_access_list(target) ? Replaced::impossible : replace(target, &old, text);
  return replaced == Replaced::impossible ? overwrite(target, old.st_size, text) : replaced == Replaced::done;
}

}  // namespace cli
