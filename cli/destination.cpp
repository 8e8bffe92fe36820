#include "destination.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "terminal.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

/// These promise a format. Each is refused unless one of ours has it.
constexpr std::string_view kOtherEndings =
    " .avif .bmp .doc .docx .eps .epub .gif .gz .heic .ico .ipynb .jpeg .jpg .js .jsonl .mhtml .ndjson"
    " .numbers .odp .ods .odt .pages .parquet .pdf .ppt .pptx .ps .psd .py .rst .rtf .sqlite .svgz .tab .tif"
    " .tiff .toml .tsv .typ .webp .xhtml .xls .xlsm .xml .yaml .yml .zip ";

/// With its dot, in lower case.
std::string ending_of(const fs::path& path) {
  const std::string name = path.filename().string();
  std::string ending = name.substr(std::min(name.rfind('.'), name.size()));
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return ending;
}

bool has_program_ending(const fs::path& path) {
  return ending_of(path) == ".dice" || ending_of(path) == ".anydice";
}

/// Whether the file reads as a program that rolls or defines something. No report of ours does.
bool holds_program(const std::string& path, const Call& call) {
  try {
    oddsmith::Source source = read_file(path, call.options.limits);
    source.encoding = call.encoding;
    const std::string& text = source.text;
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    const auto is_die = [](char d, char side) {
      return (d == 'd' || d == 'D') &&
             std::string_view("0123456789%F{(").find(side) != std::string_view::npos;
    };
    const bool rolls = has("(") || std::ranges::adjacent_find(text, is_die) != text.end();
    if (text.starts_with("import \"") || has("\nimport \"")) return true;
    // An answer such as `mean(3) = 3` would read as a comparison.
    if (!has("def ") && !has("output ") && !has("function:") && (!rolls || has(" = ")) && !has("let "))
      return false;
    oddsmith::Options reading = call.options;
    reading.language.reset();
    oddsmith::Workspace().enter(text, reading);
    return true;
  } catch (const oddsmith::Error&) {
    return false;
  }
}

}  // namespace

void fit_format_to_output(Call& call, bool format_was_given) {
  if (call.output == "-") call.output.reset();
  const std::string ending = ending_of(call.output.value_or(""));
  const std::vector<oddsmith::FormatInfo> formats = oddsmith::formats();
  const auto ours = std::ranges::find_if(
      formats, [&](const auto& info) { return std::ranges::count(info.endings, ending) > 0; });
  if (ours == formats.end()) {
    if (!ending.empty() && kOtherEndings.find(" " + ending + " ") != std::string_view::npos)
      refuse("Oddsmith does not write " + ending + " files",
             "use .svg or .png for a chart, or .csv, .xlsx, .md, .html or .tex for a table");
    return;
  }
  const bool only_text = call.reply || (!call.words.empty() && call.words[0] == "completions");
  if (only_text || (format_was_given && call.options.format != ours->format)) {
    refuse("the ending " + ending + " promises another format than this call gives",
           only_text ? "choose another name" : "leave out --format, or choose another name");
  }
  call.options.format = ours->format;
}

void protect_sources(const Call& call) {
  if (!call.output) return;
  const std::string& path = *call.output;
  struct stat target{};
  const bool exists = stat(path.c_str(), &target) == 0;
  if (exists && !S_ISREG(target.st_mode)) return;
  const auto is_target = [&](const struct stat& file) {
    return exists && file.st_dev == target.st_dev && file.st_ino == target.st_ino;
  };
  struct stat file{};
  for (const std::string& word : call.words) {
    if (stat(word.c_str(), &file) == 0 && is_target(file))
      refuse("--output would overwrite " + word + ", which is being read", "choose another name");
  }
  if (fstat(STDIN_FILENO, &file) == 0 && is_target(file))
    refuse("--output would overwrite " + path + ", which is standard input", "choose another name");
  std::error_code ignored;
  const bool named_as_program =
      has_program_ending(path) || has_program_ending(fs::weakly_canonical(path, ignored));
  const bool gives_program =
      call.words.size() > 1 && call.words[0] == "games" && call.options.format == oddsmith::Format::text;
  if (exists ? named_as_program || holds_program(path, call) : named_as_program && !gives_program) {
    refuse(exists ? "--output would overwrite " + path + ", which is a program"
                  : path + " is a name for a program, and not for results",
           "give --output a name of its own, as in `oddsmith run *.dice --output odds.txt`");
  }
}

}  // namespace cli
