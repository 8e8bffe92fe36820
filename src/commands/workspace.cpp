// A line is run with the definitions so far. Those of the dice language go after it, so that a mistake in the
// line keeps its place.
#include <algorithm>

#include "algebra/thread.h"
#include "commands/job.h"
#include "lang/anydice/run.h"
#include "lang/dice/builtins.h"
#include "lang/dice/interface/captions.h"
#include "lang/dice/interface/interface.h"
#include "lang/dice/parse/parser.h"
#include "oddsmith_internal.h"

namespace oddsmith {
namespace {

using odds::anydice::Statement;

bool has_output(const odds::anydice::Block& block) {
  return std::ranges::any_of(block, [](const Statement& statement) {
    return statement.kind == Statement::Kind::output || std::ranges::any_of(statement.blocks, has_output);
  });
}

/// The definition, after the declarations that it needs.
std::string declared_text(const odds::dice::Program& program, const odds::dice::Definition& definition) {
  std::string text;
  for (std::size_t i = 0; definition.interface && i < definition.interface->declarations.size(); ++i)
    text += program.source_of(definition.interface->declarations[i]) + ";";
  return text + with_labels_after(program, definition.whole);
}

/// The name before the last parenthesis that is still open.
std::string open_call(std::string_view line) {
  int closed = 0;
  while (!line.empty() && closed >= 0) {
    closed += (line.back() == ')' ? 1 : 0) - (line.back() == '(' ? 1 : 0);
    line.remove_suffix(1);
  }
  const auto fits = [](char c) { return odds::dice::is_letter(c) || odds::is_digit(c); };
  return {std::find_if_not(line.rbegin(), line.rend(), fits).base(), line.end()};
}

}  // namespace

std::optional<Source> Workspace::enter(const std::string& line, const Options& options) {
  std::optional<Source> program;
  odds::Job::guard(options, [&] {
    odds::Job::with_text({.text = line}, options.limits, [&](const std::string& text) {
      if (options.language
              ? options.language == Language::anydice
              : odds::anydice::looks_like_anydice(text) && !odds::is_macro(text, options.dialect)) {
        const bool shows = has_output(odds::anydice::parse(text).statements);
        if (shows) program = {.text = anydice_ + text};
        if (!shows) anydice_ += text + "\n";
        return;
      }
      // A macro is parsed later, once its tool is known.
      const bool is_message = std::ranges::count(odds::dice::marks_in(text), odds::dice::Mark::Kind::message,
                                                 &odds::dice::Mark::kind) > 0;
      const odds::dice::Program parsed =
          is_message ? odds::dice::Program()
                     : odds::dice::parse(text, static_cast<odds::dice::Dialect>(options.dialect));
      std::map<std::string, std::string> all = definitions_;
      for (const auto& definition : parsed.definitions) all.erase(definition->name);
      std::string whole = lets_ + text;
      for (const auto& definition : all) whole += "\n;" + definition.second;
      for (const auto& definition : parsed.definitions)
        all[definition->name] = declared_text(parsed, *definition);
      for (const odds::dice::Import& wanted : parsed.imports) {
        const std::string place = parsed.source_of(wanted.span);
        all[" " + wanted.path + " " + wanted.name] =
            wanted.path.empty() ? "def " + wanted.name + " = table" + place + "\n"
                                : "import " + place + (wanted.name.empty() ? "" : " as " + wanted.name);
      }
      // A slip in a definition is caught now, so that it cannot spoil the lines that follow.
      std::string trial = whole + "\n;0";
      for (const odds::dice::ExprPtr& let : parsed.lets) trial += ";" + let->name;
      if (!parsed.definitions.empty() || !parsed.imports.empty() || !parsed.lets.empty())
        odds::Job(options).with_program({.text = trial}, [](const odds::AnyProgram& /*program*/) {});
      definitions_ = std::move(all);
      for (const odds::dice::ExprPtr& let : parsed.lets) lets_ += parsed.source_of(let->span) + ";\n";
      if (is_message || !parsed.statements.empty()) program = {.text = whole};
    });
  });
  return program;
}

std::vector<std::string> Workspace::names(std::string_view line) const {
  std::vector<std::string> all = odds::dice::Games::names();
  for (const odds::dice::Builtin& builtin : odds::dice::builtins()) all.emplace_back(builtin.name);
  for (const auto& definition : definitions_) {
    if (!definition.first.starts_with(' ')) all.push_back(definition.first);
  }
  odds::prepare_thread();
  odds::dice::Games games;
  const odds::dice::Definition* roll = games.find(open_call(line));
  if (roll == nullptr || definitions_.contains(roll->name)) return all;
  for (const odds::dice::Input& input : roll->interface->inputs) {
    if (input.parameter) all.push_back(input.name + ": ");
  }
  return all;
}

}  // namespace oddsmith
