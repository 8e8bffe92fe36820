#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lang/dice/reading/sketch.h"
#include "lang/dice/syntax.h"

namespace odds::dice {

/// What is going to be done with a program's results.
enum class Purpose : std::uint8_t { other, report, rolling };

struct NamedText {
  std::string name;
  std::string text;
};

/// What a program may use without defining it.
struct Surroundings {
  std::vector<std::string> globals;
  std::vector<Sketch> global_sketches;  ///< One for each.
  bool admits_any_name = false;    ///< A value that is not defined is one more global, which has no sketch.
  bool admits_open_names = false;  ///< Likewise, unless it looks like a slip.
  bool is_for_formula = false;     ///< A value that is not defined was probably meant for a parameter.
  /// Called only when a name is otherwise unknown.
  std::function<const Definition*(const std::string&)> find_game;
  std::function<std::vector<std::string>()> game_names;
  Purpose purpose = Purpose::other;
  std::string file;  ///< The program's own, which its imports are relative to.
  /// Gives the decoded text of a file, or a mistake.
  std::function<std::string(const std::string& path)> load;
  std::vector<NamedText> definitions;  ///< More of them, as if they were imported.
};

/// Adds what the program imports, binds every name, and puts arguments in the order of their parameters. A
/// local hides a definition, which hides a global, then a built-in function, then a game.
void resolve(Program& program, const Surroundings& surroundings);

/// For a resolved program: works out how each name is used, what rolls dice, and which definitions recur.
void analyse(Program& program);

}  // namespace odds::dice
