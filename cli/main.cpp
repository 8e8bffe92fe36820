// The command. It holds the whole output until it is ready, so Ctrl-C, which keeps its default action,
// stops it at once and leaves nothing half written.
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>

#include "arguments.h"
#include "progress.h"

namespace cli {
namespace {

constexpr int kMistake = 2;
constexpr int kLimit = 3;

void write_error(const std::string& text) {
  (void)std::fputs(text.c_str(), stderr);
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  return value != nullptr ? value : "";
}

void fit_terminal(oddsmith::Options& options) {
  const bool terminal = isatty(STDOUT_FILENO) != 0;
  options.colour = terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  winsize size{};
  if (terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) options.columns = size.ws_col;
  if (const long columns = std::strtol(std::string(environment("COLUMNS")).c_str(), nullptr, 10);
      columns > 0) {
    options.columns = static_cast<std::size_t>(columns);
  }
}

/// Stops reading once the file is certain to be past the size limit.
oddsmith::Source read_file(const std::string& path, std::size_t enough) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
      [](std::FILE* file) { return std::fclose(file); });
  std::FILE* file = path == "-" ? stdin : opened.get();
  oddsmith::Source source{"", path == "-" ? "" : path};
  std::array<char, 4096> buffer{};
  while (file != nullptr && source.text.size() <= enough && std::feof(file) == 0 && std::ferror(file) == 0) {
    source.text.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
  }
  if (file == nullptr || std::ferror(file) != 0) {
    refuse("cannot read " + path + ": " + std::generic_category().message(errno),
           "check the path, or give a roll without `run`");
  }
  return source;
}

std::string list_games(std::span<const std::string> wanted, const oddsmith::Options& options) {
  if (options.format != oddsmith::Format::text) refuse("`games` gives text only", "leave out --format");
  const std::vector<oddsmith::Game> games = oddsmith::games();
  std::string text;
  for (const std::string& name : wanted) {
    const auto game = std::ranges::find_if(games, [&](const oddsmith::Game& each) {
      return each.name == name || std::ranges::any_of(each.rolls, [&](const auto& roll) {
               return roll.signature.starts_with(name + "(");
             });
    });
    if (game == games.end()) refuse("there is no game named `" + name + "`", "`oddsmith games` lists them");
    text += (text.empty() ? "" : "\n") + game->source;
  }
  if (!wanted.empty()) return text;
  for (const oddsmith::Game& game : games) {
    text += game.title + " (" + game.name + ")\n";
    for (const oddsmith::Game::Roll& roll : game.rolls)
      text += "  " + roll.signature + "\n      " + roll.summary + "\n";
    text += "\n";
  }
  return text + "`oddsmith games NAME` shows a game's rules, examples and definitions.\n";
}

oddsmith::Report report_with_progress(const std::vector<oddsmith::Source>& programs,
                                      oddsmith::Options options) {
  const ProgressLine line(options);
  return oddsmith::report(programs, options);
}

std::string answer(const Call& call) {
  if (call.reply) return *call.reply;
  if (call.words.empty()) refuse("there is nothing to roll", "try `oddsmith 3d6`, or `oddsmith --help`");
  const std::span<const std::string> operands = std::span(call.words).subspan(1);
  if (call.words[0] == "games") return list_games(operands, call.options);
  std::vector<oddsmith::Source> programs;
  if (call.words[0] == "run") {
    if (operands.empty()) refuse("`run` needs a file", "give its path, or - for standard input");
    for (const std::string& path : operands) programs.push_back(read_file(path, call.options.limits.size));
  } else {
    for (const std::string& word : call.words) {
      if (!programs.empty() && word.starts_with('-') &&
          word.find_first_not_of("0123456789", 1) == std::string::npos) {
        refuse("`" + word + "` would be a roll of its own",
               "put a roll that has spaces in quotes, as in 'd20 - 1'");
      }
      programs.push_back({word, ""});
    }
  }
  try {
    const oddsmith::Report report = report_with_progress(programs, call.options);
    for (const std::string& warning : report.warnings) write_error("note: " + warning + "\n");
    return report.text;
  } catch (const oddsmith::Error& error) {
    const bool are_rolls =
        call.words[0] != "run" && error.kind() == oddsmith::Error::Kind::mistake && error.line() > 0;
    std::string hint;
    if (are_rolls && call.words.size() > 1)
      hint = "  Each argument is a roll of its own, so put one that has spaces in quotes.\n";
    if (are_rolls && call.words[0].ends_with(".dice")) hint = "  To run a file, write `oddsmith run FILE`.\n";
    throw oddsmith::Error(error.kind(), error.what() + hint, error.line(), error.column());
  }
}

template <class Work>
int exit_status_of(const Work& work) {
  try {
    return work();
  } catch (const oddsmith::Error& error) {
    write_error(error.what());
    return error.kind() == oddsmith::Error::Kind::mistake ? kMistake : kLimit;
  } catch (const std::exception& error) {
    write_error(std::string("error: Oddsmith itself failed, which is a fault worth reporting: ") +
                error.what() + "\n");
    return kLimit;
  }
}

int run(const Call& call) {
  return exit_status_of([&] {
    const std::string text = answer(call);
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
      refuse("cannot write the output: " + std::generic_category().message(errno), "check where it is going");
    }
    return 0;
  });
}

/// The usual stack holds the default nesting. If this one is too small, a thread gets a larger one.
int run_with_enough_stack(const Call& call) {
#ifdef __SANITIZE_ADDRESS__
  constexpr std::size_t kStackPerLevel = std::size_t{128} << 10U;
#else
  constexpr std::size_t kStackPerLevel = std::size_t{16} << 10U;
#endif
  const std::size_t needed = kStackPerLevel * static_cast<std::size_t>(std::max(call.options.limits.nesting,
                                                                                oddsmith::Limits().nesting));
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur >= needed) return run(call);
  std::pair<const Call*, int> job{&call, kLimit};
  pthread_attr_t attributes{};
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, needed);
  pthread_t thread{};
  const auto body = [](void* argument) -> void* {
    auto* its_job = static_cast<decltype(job)*>(argument);
    its_job->second = run(*its_job->first);
    return nullptr;
  };
  if (pthread_create(&thread, &attributes, body, &job) == 0) {
    pthread_join(thread, nullptr);
  } else {
    write_error("error: there is not enough memory for this --max-nesting\n");
  }
  pthread_attr_destroy(&attributes);
  return job.second;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  return cli::exit_status_of([&] {
    cli::Call call = cli::parse_arguments({argv + 1, argv + argc});
    cli::fit_terminal(call.options);
    return cli::run_with_enough_stack(call);
  });
}
