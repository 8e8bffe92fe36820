// WebAssembly under Node, which does all of this itself: web/engine/src/command/system.ts is the other side.

#include "editor.h"
#include "oddsmith_internal.h"
#include "system.h"

extern "C" {

/// Calls the host's function of that name. Gives the size of its reply, or −1 − the size of its error.
[[clang::import_module("oddsmith"), clang::import_name("ask")]] int ask_host(const char* name,
                                                                             const char* word,
                                                                             const char* bytes,
                                                                             std::size_t size);
/// Copies out the last reply or error.
[[clang::import_module("oddsmith"), clang::import_name("take")]] void take_reply(char* place);
/// After Ctrl-C, the host sets this byte when it is next called.
[[clang::import_module("oddsmith"), clang::import_name("catch_interrupts")]] void set_on_interrupt(
    void* flag);

/// After a trap, which unwinds nothing: how deeply the program was nested where it happened.
[[clang::export_name("nesting")]] int nesting() {
  return oddsmith::open_nesting();
}
}

namespace cli {
namespace {

std::string failure;
Editor::Words known_words;

std::optional<std::string> ask(const char* name, const std::string& word = "", std::string_view bytes = "") {
  const int size = ask_host(name, word.c_str(), bytes.data(), bytes.size());
  std::string reply(size < 0 ? -1 - size : size, '\0');
  take_reply(reply.data());
  if (size >= 0) return reply;
  failure = reply;
  return std::nullopt;
}

std::string number_of(Stream stream) {
  return std::to_string(static_cast<int>(stream));
}

/// A zero byte ends each item.
std::vector<std::string> items_in(const std::string& list) {
  std::vector<std::string> items;
  for (std::size_t at = 0; at < list.size(); at += items.back().size() + 1) items.emplace_back(&list[at]);
  return items;
}

std::optional<FileFacts> facts_in(const std::optional<std::string>& reply) {
  if (!reply) return std::nullopt;
  const std::vector<std::string> items = items_in(*reply);
  return FileFacts{.is_regular = items[0] == "true",
                   .identity = {std::stoull(items[1]), std::stoull(items[2])}};
}

}  // namespace

std::vector<std::string> start(int /*count*/, char** /*arguments*/) {
  return items_in(ask("arguments").value_or(""));
}

std::string environment(const char* name) {
  return ask("environment", name).value_or("");
}

void catch_interrupts(std::atomic<bool>& interrupted) {
  set_on_interrupt(&interrupted);
  ask("catchInterrupts");
}

void pause_for(std::chrono::milliseconds time) {
  ask("pause", std::to_string(time.count()));
}

std::optional<Terminal> terminal_at(Stream stream) {
  const std::string columns = ask("columns", number_of(stream)).value_or("");
  if (columns.empty()) return std::nullopt;
  return Terminal{.columns = std::stoul(columns), .takes_progress = false};
}

std::optional<FileFacts> facts_of(const std::string& path) {
  return facts_in(ask("facts", path));
}

std::optional<FileFacts> facts_of_input() {
  return facts_in(ask("factsOfInput"));
}

std::string resolved(const std::string& path) {
  return ask("resolved", path).value_or(path);
}

std::string with_slashes(const std::string& path) {
  return ask("withSlashes", path).value_or(path);
}

bool read_all(const std::string& path, std::size_t most, std::string& bytes) {
  std::optional<std::string> reply = ask("read", path, std::to_string(most));
  if (reply) bytes = std::move(*reply);
  return reply.has_value();
}

bool write_all(Stream stream, std::string_view text) {
  return ask("write", number_of(stream), text).has_value();
}

bool write_file(const std::string& path, std::string_view text) {
  return ask("writeFile", path, text).has_value();
}

std::string last_error() {
  return failure;
}

Editor::Editor(Words words, const std::atomic<bool>& /*interrupted*/) : completes_(true) {
  known_words = std::move(words);
}

/// The host replies with `>` and a line, or with a tab and the start of one, which asks for its completions.
std::optional<std::string> Editor::read(const char* prompt) {
  std::optional<std::string> reply = ask("readLine", prompt);
  while (reply && reply->starts_with('\t')) {
    std::string words;
    for (const std::string& word : known_words(reply->substr(1))) words += word + "\n";
    reply = ask("complete", words);
  }
  return reply && !reply->empty() ? std::optional(reply->substr(1)) : std::nullopt;
}

/// Node keeps a history until the command ends.
void Editor::remember(const std::string& /*line*/) {}

}  // namespace cli
