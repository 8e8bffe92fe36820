#include "commands/language.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "lang/anydice/run.h"
#include "lang/dice/read.h"
#include "lang/dice/reading/reading.h"

namespace odds {
namespace {

dice::Program parse_dice(const std::string& text, oddsmith::Dialect dialect,
                         const dice::Surroundings& surroundings) {
  dice::Program program = dice::read(text, static_cast<dice::Dialect>(dialect), surroundings);
  const auto is_wanted = [&](const dice::Statement& statement) {
    return statement.kind == dice::Statement::Kind::result || surroundings.purpose == dice::Purpose::report;
  };
  if (std::ranges::none_of(program.statements, is_wanted)) {
    within_text_of(program, [&] { require_one_reading(program, surroundings.global_sketches); });
    mistake_at({text.size(), text.size()}, "there is nothing to roll",
               !program.lets.empty()
                   ? fmt::format("add a line that uses `{0}`, or write `let {0} = ... in ...`",
                                 program.lets.back()->name)
               : program.definitions.empty()
                   ? "give a roll, such as 3d6"
                   : fmt::format("add a line that uses `{}`", program.definitions.back()->name));
  }
  return program;
}

dice::Program with_one_reading(dice::Program program, const dice::Surroundings& surroundings) {
  within_text_of(program, [&] { require_one_reading(program, surroundings.global_sketches); });
  set_assertions_apart(program);
  return program;
}

anydice::Program read_anydice(const std::string& text) {
  anydice::Program program = anydice::parse(text);
  analyse(program);
  return program;
}

}  // namespace

bool is_macro(const std::string& text, oddsmith::Dialect dialect) {
  const std::vector<dice::Dialect> likely = dice::likely_dialects(text);
  return text.find("output") == std::string::npos && text.find("function:") == std::string::npos &&
         (likely != std::vector{dice::Dialect::standard} ||
          (dialect != oddsmith::Dialect::standard && text.find(':') == std::string::npos));
}

AnyProgram read_program(const std::string& text, std::optional<oddsmith::Language> language,
                        oddsmith::Dialect dialect, const dice::Surroundings& surroundings) {
  if (language == oddsmith::Language::anydice) return read_anydice(text);
  // Only such a name could make one text good in both languages.
  const bool names_output = std::ranges::count(surroundings.globals, "output") > 0;
  if (language || names_output || !anydice::looks_like_anydice(text))
    return with_one_reading(parse_dice(text, dialect, surroundings), surroundings);
  try {
    return read_anydice(text);
  } catch (const Failure&) {
    const std::exception_ptr as_anydice = std::current_exception();
    dice::Program program;
    try {
      program = parse_dice(text, dialect, surroundings);
    } catch (const Failure&) {
      if (is_macro(text, dialect)) throw;
      std::rethrow_exception(as_anydice);
    }
    return with_one_reading(std::move(program), surroundings);
  }
}

}  // namespace odds
