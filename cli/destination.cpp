#include "destination.h"

#include <algorithm>

#include "system.h"
#include "terminal.h"

namespace cli {
namespace {

/// These promise a format. Each is refused unless one of ours has it.
constexpr std::string_view kOtherEndings =
    " .avif .bmp .doc .docx .eps .epub .gif .gz .heic .ico .ipynb .jpeg .jpg .js .jsonl .mhtml .ndjson"
    " .numbers .odp .ods .odt .pages .parquet .pdf .png .ppt .pptx .ps .psd .py .rst .rtf .sqlite .svgz .tab"
    " .tif .tiff .toml .tsv .typ .webp .xhtml .xls .xlsm .xlsx .xml .yaml .yml .zip ";

bool has_program_ending(const std::string& path) {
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

std::string ending_of(const std::string& path) {
  const std::size_t last = with_slashes(path).find_last_of("./");
  std::string ending = last != std::string::npos && path[last] == '.' ? path.substr(last) : "";
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return ending;
}

void fit_format_to_output(Call& call, bool format_was_given) {
  if (call.output == "-") call.output.reset();
  const std::string ending = ending_of(call.output.value_or(""));
  const std::vector<oddsmith::FormatInfo> formats = oddsmith::formats();
  const auto ours = std::ranges::find_if(
      formats, [&](const auto& info) { return std::ranges::count(info.endings, ending) > 0; });
  if (ours == formats.end()) {
    if (ending.empty() || kOtherEndings.find(" " + ending + " ") == std::string_view::npos) return;
    std::string offered;
    for (const oddsmith::FormatInfo& info : formats) {
      if (!info.endings.empty()) offered += info.endings.front() + ", ";
    }
    refuse("this command does not write " + ending + " files", "use " + offered + "or .txt for plain text");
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
  const std::optional<FileFacts> target = facts_of(path);
  const bool exists = target.has_value();
  if (exists && !target->is_regular) return;
  for (const std::string& word : call.words) {
    if (exists && facts_of(word) == target)
      refuse("--output would overwrite " + word + ", which is being read", "choose another name");
  }
  if (exists && facts_of_input() == target)
    refuse("--output would overwrite " + path + ", which is standard input", "choose another name");
  const bool named_as_program = has_program_ending(path) || has_program_ending(resolved(path));
  const bool gives_program =
      call.words.size() > 1 && call.words[0] == "games" && call.options.format == oddsmith::Format::text;
  if (exists ? named_as_program || holds_program(path, call) : named_as_program && !gives_program) {
    refuse(exists ? "--output would overwrite " + path + ", which is a program"
                  : path + " is a name for a program, and not for results",
           "give --output a name of its own, as in `oddsmith run *.dice --output odds.txt`");
  }
}

}  // namespace cli
