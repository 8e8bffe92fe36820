#include "terminal.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>

namespace cli {
namespace {

namespace fs = std::filesystem;

std::string last_error() {
  return std::generic_category().message(errno);
}

bool write_all(int file, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(file, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    text.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  return true;
}

/// Holds back Ctrl-C and the like, so that no half-written spare file is left either.
class Undisturbed {
 public:
  Undisturbed() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  ~Undisturbed() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  Undisturbed(const Undisturbed&) = delete;
  Undisturbed& operator=(const Undisturbed&) = delete;

 private:
  sigset_t before_{};
};

/// Writes beside the file and then takes its place. A device or a pipe is simply written to.
bool write_file(const std::string& path, const std::string& text) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && access(path.c_str(), W_OK) != 0) return false;
  const bool in_place = exists && !S_ISREG(old.st_mode);
  std::error_code ignored;
  const std::string target = exists && !in_place ? fs::canonical(path, ignored).string() : path;
  const std::string spare =
      in_place ? path : (fs::path(target).parent_path() / (".oddsmith-" + std::to_string(getpid()))).string();
  std::optional<Undisturbed> undisturbed;
  if (!in_place) undisturbed.emplace();
  const int file = open(spare.c_str(), in_place ? O_WRONLY : O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (file < 0) return false;
  bool written = write_all(file, text) &&
                 (in_place || ((!exists || fchmod(file, old.st_mode & 0777U) == 0) && fsync(file) == 0));
  written = close(file) == 0 && written;
  if (in_place || (written && rename(spare.c_str(), target.c_str()) == 0)) return written;
  const int cause = errno;
  unlink(spare.c_str());
  errno = cause;
  return false;
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  return value != nullptr ? value : "";
}

void write_error(const std::string& text) {
  write_all(STDERR_FILENO, text);
}

void fit_terminal(oddsmith::Options& options) {
  const bool terminal = isatty(STDOUT_FILENO) != 0;
  options.colour = terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  winsize size{};
  if (terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) options.width = size.ws_col;
  if (const long columns = std::strtol(environment("COLUMNS").c_str(), nullptr, 10); columns > 0)
    options.width = static_cast<std::size_t>(columns);
}

oddsmith::Source read_file(const std::string& path, const oddsmith::Limits& limits) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
      [](std::FILE* file) { return std::fclose(file); });
  std::FILE* file = path == "-" ? stdin : opened.get();
  oddsmith::Source source{"", path == "-" ? "" : path};
  std::array<char, 4096> buffer{};
  while (file != nullptr && source.text.size() <= limits.size && std::feof(file) == 0 &&
         std::ferror(file) == 0) {
    source.text.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
  }
  if (file == nullptr || std::ferror(file) != 0)
    refuse("cannot read " + path + ": " + last_error(), "check the path");
  return source;
}

int deliver(const oddsmith::Report& report, const Call& call) {
  for (const std::string& warning : report.warnings) write_error("note: " + warning + "\n");
  if (call.output ? !write_file(*call.output, report.text) : !write_all(STDOUT_FILENO, report.text)) {
    refuse("cannot write " + call.output.value_or("the output") + ": " + last_error(),
           "check where it is going");
  }
  return report.ok ? 0 : kNegative;
}

int exit_status_of(const std::function<int()>& work) {
  try {
    return work();
  } catch (const oddsmith::Error& error) {
    write_error(error.what());
    return error.diagnostic().kind == oddsmith::Diagnostic::Kind::mistake ? kMistake : kLimit;
  } catch (const std::exception& error) {
    write_error(std::string("error: Oddsmith itself failed, which is a fault worth reporting: ") +
                error.what() + "\n");
    return kLimit;
  }
}

}  // namespace cli
