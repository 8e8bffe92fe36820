#include "lang/dice/imports.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/budget.h"
#include "lang/dice/parse/parser.h"
#include "lang/dice/tables/definitions.h"
#include "source/parts.h"

namespace odds::dice {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostFiles = 200;

// On Windows a path would take plain `char` to be in a code page.
fs::path path_named(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

std::string name_of_path(const fs::path& path) {
  const std::u8string utf8 = path.generic_u8string();
  return {utf8.begin(), utf8.end()};
}

class Importer {
 public:
  Importer(Program& program, const Surroundings& surroundings)
      : program_(program), surroundings_(surroundings) {}

  void run() {
    open_ = {name_of_path(path_named(surroundings_.file).lexically_normal())};
    for (const Import& wanted : program_.imports) add(wanted);
    std::size_t done = program_.definitions.size();
    for (const NamedText& part : surroundings_.definitions) take_definitions(part);
    for (; done < program_.definitions.size(); ++done) program_.definitions[done]->is_from_values = true;
    for (const NamedText& part : definitions_for(tables_, program_)) take_definitions(part);
    for (; done < program_.definitions.size(); ++done) program_.definitions[done]->is_from_table = true;
  }

 private:
  std::vector<Import> take_definitions(const NamedText& text) {
    Program part = parse_part(program_, text);
    std::ranges::move(part.definitions, std::back_inserter(program_.definitions));
    std::ranges::copy(part.asides, std::back_inserter(program_.asides));
    return std::move(part.imports);
  }

  void add_table(std::string name, Span span, const Import& wanted) {
    const bool is_taken = std::ranges::count(tables_, name, &WrittenTable::name) > 0 ||
                          std::ranges::count(program_.definitions, name, &Definition::name) > 0;
    if (is_taken)
      mistake_at(wanted.span, fmt::format("`{}` is defined twice", name),
                 "rename one of them; `import ... as name` names a table");
    tables_.push_back(table_in(program_.text, span, std::move(name)));
  }

  [[nodiscard]] std::string text_at(const std::string& path, Span span) const {
    try {
      if (!surroundings_.load) mistake("nothing can be imported here");
      return surroundings_.load(path);
    } catch (Failure& failure) {
      if (!failure.span) failure.span = span;
      throw;
    }
  }

  void add(const Import& wanted) {
    if (wanted.path.empty()) return add_table(wanted.name, wanted.span, wanted);
    if (program_.dialect != Dialect::standard) {
      mistake_at(wanted.span,
                 fmt::format("this program is read as {} reads it, and what it imports may not be meant so",
                             name_of(program_.dialect)),
                 "keep macros and imports in separate programs");
    }
    const fs::path file =
        (path_named(open_.back()).parent_path() / path_named(wanted.path)).lexically_normal();
    const std::string path = name_of_path(file);
    if (const auto first = std::ranges::find(open_, path); first != open_.end()) {
      mistake_at(
          wanted.span,
          fmt::format("these files import each other: {} -> {}", fmt::join(first, open_.end(), " -> "), path),
          "move what they share into a file of its own");
    }
    if (!done_.emplace(path, wanted.name).second) return;
    if (done_.size() > kMostFiles)
      throw Failure(Failure::Kind::limit, fmt::format("a program can import at most {} files", kMostFiles),
                    "", wanted.span);
    const DepthGuard depth_guard;
    const std::string text = text_at(path, wanted.span);
    spend(static_cast<double>(program_.text.size() + text.size()));
    const std::string ending = lowercase(name_of_path(file.extension()));
    if (ending == ".csv" || ending == ".tsv" || ending == ".md" ||
        (ending != ".dice" && is_random_table(text))) {
      const std::size_t begin = append_part(program_.text, path, text);
      return add_table(wanted.name.empty() ? name_for(name_of_path(file.stem())) : wanted.name,
                       {.begin = begin, .end = program_.text.size()}, wanted);
    }
    if (!wanted.name.empty())
      mistake_at(wanted.span, "`as` names a table, and this file is a program",
                 "leave it out: the definitions keep their own names");
    open_.push_back(path);
    for (const Import& next : take_definitions({.name = path, .text = text})) add(next);
    open_.pop_back();
  }

  Program& program_;
  const Surroundings& surroundings_;
  std::vector<std::string> open_;  ///< Each imports the next.
  std::set<std::pair<std::string, std::string>> done_;
  std::vector<WrittenTable> tables_;
};

}  // namespace

Program parse_part(Program& program, const NamedText& part) {
  const std::size_t begin = append_part(program.text, part.name, part.text);
  return parse(program.text, Dialect::standard, begin);
}

void add_imports(Program& program, const Surroundings& surroundings) {
  if (!program.imports.empty() || !surroundings.definitions.empty()) Importer(program, surroundings).run();
}

}  // namespace odds::dice
