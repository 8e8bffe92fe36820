#include "source/encoding.h"

#include <fmt/core.h>
#include <iconv.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/advice.h"
#include "base/failure.h"

namespace odds {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// Empty if there is no mark.
std::string encoding_marked(std::string_view bytes) {
  // The mark of UTF-32LE starts with that of UTF-16LE.
  for (const auto& [mark, name] : {std::pair(kUtf8Mark, "UTF-8"),
                                   {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                   {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                   {"\xFF\xFE"sv, "UTF-16LE"},
                                   {"\xFE\xFF"sv, "UTF-16BE"}}) {
    if (bytes.starts_with(mark)) return name;
  }
  return "";
}

/// Appends as much as is valid, and returns the number of bytes that that took.
std::size_t convert(std::string_view bytes, const std::string& encoding, std::string& utf8) {
  if (encoding == "UTF-8") {
    const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const std::uint8_t* bad = u8_check(first, bytes.size());
    // No text holds a zero byte, but UTF-16 that has lost its mark is full of them.
    utf8 = bytes.substr(0, std::min(bad == nullptr ? bytes.size() : bad - first, bytes.find('\0')));
    return utf8.size();
  }
  // A suffix such as //IGNORE would have iconv drop what it cannot read.
  iconv_t opened = encoding.find('/') == std::string::npos ? iconv_open("UTF-8", encoding.c_str()) : nullptr;
  if (opened == nullptr || reinterpret_cast<std::intptr_t>(opened) == -1) {
    mistake(fmt::format("there is no encoding named `{}`", encoding),
            "give its standard name, such as windows-1252 or shift_jis");
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string input(bytes);
  char* in = input.data();
  std::size_t left = input.size();
  std::array<char, 4096> buffer{};
  // The last call, with no input, gives up a letter that was held back in case an accent followed.
  for (char** from : {&in, static_cast<char**>(nullptr)}) {
    for (bool full = true; full;) {
      char* out = buffer.data();
      std::size_t room = buffer.size();
      full = iconv(opened, from, &left, &out, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
      utf8.append(buffer.data(), out);
    }
  }
  return bytes.size() - left;
}

std::string with_plain_line_ends(std::string_view utf8) {
  while (utf8.starts_with(kUtf8Mark)) utf8.remove_prefix(kUtf8Mark.size());
  if (utf8.ends_with('\x1A')) utf8.remove_suffix(1);  // DOS ends a file so.
  std::string text;
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    if (utf8[i] != '\r') {
      text += utf8[i];
    } else if (utf8.substr(i + 1, 1) != "\n") {
      text += '\n';
    }
  }
  return text;
}

}  // namespace

void decode(std::string_view bytes, const std::string& encoding, std::string& text) {
  const std::string marked = encoding_marked(bytes);
  const std::string& named = marked.empty() ? encoding : marked;
  const std::string name = named.empty() ? "UTF-8" : named;
  std::string utf8;
  const std::size_t good = convert(bytes, name, utf8);
  text = with_plain_line_ends(utf8);
  if (good == bytes.size()) return;
  const std::size_t place = text.size();
  text += "\uFFFD";
  mistake_at({place, text.size()},
             fmt::format("the byte 0x{:02X} is not {} text", static_cast<unsigned char>(bytes[good]), name),
             marked.empty() ? std::string("save the text as UTF-8, or name a file's encoding") +
                                  for_caller(", as in `--encoding windows-1252`", " in `Source::encoding`")
                            : "its byte-order mark names that encoding, so save it again as UTF-8");
}

}  // namespace odds
