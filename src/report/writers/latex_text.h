// Users' text in LaTeX. It compiles with any engine, and needs no package.
#pragma once

#include <string>
#include <string_view>

namespace odds::report {

/// A character that pdfLaTeX has no way to set is given there as its code, such as `[U+9F8D]`. A longer word
/// may be broken.
std::string latex_text(std::string_view text, std::size_t longest_word = 16);

/// For what is already LaTeX. It is ragged, since notation has few places to hyphenate.
std::string latex_paragraph(const std::string& latex);

}  // namespace odds::report
