// What the command and the bindings need beyond the public interface. It is not installed, and may change in
// any release.
#pragma once

#include <map>

#include "oddsmith/roll.h"

namespace oddsmith {

struct FormatInfo {
  Format format;
  std::vector<std::string> endings;  ///< Of the files that it is for, such as `.md`.
  bool draws_charts = false;
  bool is_listed = true;  ///< False for one that is private to the web page.
  bool is_binary = false;
};

/// Every output format, in the order of the help.
std::vector<FormatInfo> formats();

/// What a call throws when the system refuses it memory. To copy it takes none.
const Error& out_of_memory_error();

/// `{"error": {...}}`, as docs/command.md describes it. An internal error is a fault in Oddsmith itself.
std::string error_json(const Error& error, bool is_internal = false);

/// The levels of nesting that are open in the calculation on this thread, or 0 if there is none.
int open_nesting();

/// The language that a program would be read in. One with a mistake is in the language that it resembles.
Language language_of(const Source& program, const Options& options);

/// Like `formula`, in the format `layout`, where each part is LaTeX that can be typeset by itself.
Report formula_layout(const std::vector<Source>& programs, Options options);

/// Remembers definitions from one line of a prompt to the next. It is for one thread at a time.
class Workspace {
 public:
  /// Keeps what the line defines, in place of anything of the same name. Returns the line with all that it
  /// may use, or nothing if it only defines. Throws `Error`.
  std::optional<Source> enter(const std::string& line, const Options& options = {});
  /// The functions, games and definitions that a line in the dice language can use. Within the call of a
  /// game's roll, its parameters too, such as `again: `.
  [[nodiscard]] std::vector<std::string> names(std::string_view line) const;

 private:
  std::map<std::string, std::string> definitions_;  ///< By name. The key of an import starts with a space.
  std::string lets_;
  std::string anydice_;
};

/// Like the constructor, but a name that is not defined is left for a question's options to give.
Roll parse_with_any_names(std::string_view notation);
/// The one of `rolls(programs, options)` at that place, without making the others.
Roll roll_at(const std::vector<Source>& programs, std::size_t index, const Options& options);
/// Like `Roll::fraction`, for numbers of any length.
Roll fraction_of_digits(const std::string& numerator, const std::string& denominator);
/// The two steps of `Roll::map`, for a caller that calls the function itself. Every outcome has a case.
std::vector<Outcome> every_outcome(const Roll& roll, Options options);
Roll with_cases(const Roll& roll, const std::vector<std::pair<Outcome, Roll>>& cases);
/// The roll, among the outcomes whose case is true, or that lie within the bounds.
Roll given_cases(const Roll& roll, const std::vector<std::pair<Outcome, Roll>>& cases);
Roll given_between(const Roll& roll, const std::optional<Roll>& low, const std::optional<Roll>& high);
/// The place of its outcome in the order, from 1.
Roll ranked(const Roll& roll, const std::vector<Roll>& order);
/// A record of the pool's size and then its dice, from the highest. It has at most `most`.
Roll sorted_faces(const Roll& pool, std::size_t most);
/// Those that are written in it, or in a definition or game that it uses.
std::vector<std::string> labels_in(const Roll& roll);
/// About what would be freed with it.
double cached_bytes(const Roll& roll);

/// A file that declares rolls.
struct Game {
  std::string name;
  std::string title;
  std::vector<std::string> also;   ///< Other names for it.
  std::vector<std::string> rolls;  ///< Their names.
  std::string source;
  std::string listing;  ///< Its rolls and their parameters, as text that is safe to print.
  std::string json;     ///< All that it declares.
};

/// The games that are built in.
std::vector<Game> games();
/// What a user's program declares, which may be no roll at all. Throws `Error`.
Game game_in(const Source& program, const Options& options);

/// `{"games": [...]}`, as docs/games.md describes it.
std::string games_json(const std::vector<Game>& games);

/// A declared roll, with the text in its boxes by the names of their inputs.
struct FilledForm {
  std::optional<Source> program;  ///< The one that declares it, unless it is built in.
  std::string roll;
  std::map<std::string, std::string> given;
  std::map<std::string, std::string> varied;  ///< Each has several values, as in `1 to 10`.
};

/// How each box was read, and the programs that answer the roll's questions. web/engine/src/page.ts describes
/// the keys. Throws `Error`.
std::string setup_json(const FilledForm& form, const Options& options);

/// The names that a program leaves open, as inputs that hold the text that is `given`, and the variables that
/// it does not use. web/engine/src/page.ts describes the keys. Throws `Error`.
std::string open_names_json(const Source& program, const std::map<std::string, std::string>& given,
                            const Options& options);

/// Some words and perhaps a table. Any part may be empty.
struct Passage {
  std::string heading;
  std::string summary;
  std::vector<std::string> lines;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  std::size_t keys = 1;  ///< How many columns name the row.
  std::optional<std::vector<std::string>>
      labels;  ///< The keys that are not numbers. Unless it is set, any may be.
  std::vector<std::string> notes;
};

/// In the options' format, which is one for tables. CSV `with_tabs` is what a spreadsheet takes as a paste.
Report print_passages(std::vector<Passage> passages, bool with_tabs, const Options& options);

/// What the page needs to show one chart of its layout, which is given as JSON: a plot at that width and
/// height, or without a size its samples for a legend, or a heat map's shades. web/engine/src/page.ts
/// describes the keys.
std::string drawing_json(std::string_view chart, std::optional<std::pair<double, double>> size,
                         const Options& options);
/// Such charts as one SVG picture.
Report print_picture(std::string_view sections, Options options);

/// A list of the dice language's own functions, with the keys of a game's roll that apply.
std::string functions_json();

std::string_view version();

}  // namespace oddsmith
