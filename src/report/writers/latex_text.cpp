#include "report/writers/latex_text.h"

#include <fmt/core.h>

#include "base/budget.h"
#include "source/text.h"

namespace odds::report {
namespace {

/// A line may break after this many characters without a space.

// Each list is of entries like ` x=command `.
constexpr std::string_view kAsText =
    " \\=\\textbackslash{} {=\\{ }=\\} $=\\$ &=\\& #=\\# _=\\_ %=\\% ^=\\textasciicircum{} "
    "~=\\textasciitilde{}"
    " <=\\textless{} >=\\textgreater{} |=\\textbar{} \"=\\texttt{\"} `=\\textasciigrave{} "
    "'=\\textquotesingle{}"
    " [={[} ]={]} *={*} \u00A0=~ \u00AD=\\- \u202F=\\, \u2009=\\, \uFFFD=? ";
constexpr std::string_view kAsMaths =
    " −=- ≥=\\ge ≤=\\le ≠=\\ne ≈=\\approx ∞=\\infty ′=' ∑=\\sum √=\\surd ∈=\\in ⇒=\\Rightarrow "
    "↔=\\leftrightarrow"
    " ★=\\star ♠=\\spadesuit ♥=\\heartsuit ♦=\\diamondsuit ♣=\\clubsuit ✓=\\surd ✗=\\times"
    " α=\\alpha β=\\beta γ=\\gamma δ=\\delta ε=\\varepsilon ζ=\\zeta η=\\eta θ=\\theta ι=\\iota κ=\\kappa "
    "λ=\\lambda"
    " μ=\\mu ν=\\nu ξ=\\xi π=\\pi ρ=\\rho σ=\\sigma τ=\\tau φ=\\varphi χ=\\chi ψ=\\psi ω=\\omega"
    " Γ=\\Gamma Δ=\\Delta Θ=\\Theta Λ=\\Lambda Π=\\Pi Σ=\\Sigma Φ=\\Phi Ψ=\\Psi Ω=\\Omega ";
/// LaTeX knows these, and the other Latin letters and signs below U+0180.
constexpr std::string_view kPunctuation = "–—‘’“”†‡•…‰€™←↑→↓";
/// Its default fonts lack these, but those of the encoding T1 have them.
constexpr std::string_view kOnlyInT1 = "«»ÐÞðþĄąĐđĘęĮįŊŋŲų„‚‹›";
constexpr std::string_view kUnknownLatin = "ĦħĸĿŀŉŦŧſ";

std::string_view entry_for(std::string_view list, const std::string& character) {
  const std::size_t at = list.find(" " + character + "=");
  if (at == std::string_view::npos) return {};
  const std::size_t start = at + character.size() + 2;
  return list.substr(start, list.find(' ', start) - start);
}

std::string command_for(char32_t c, const std::string& character) {
  const auto is_in = [&](std::string_view list) { return list.find(character) != std::string_view::npos; };
  if (c == ' ' || (c < 0x80 && entry_for(kAsText, character).empty())) return character;
  if (const std::string_view text = entry_for(kAsText, character); !text.empty()) return std::string(text);
  if (const std::string_view maths = entry_for(kAsMaths, character); !maths.empty())
    return fmt::format("\\ensuremath{{{}}}", maths);
  if (is_in(kOnlyInT1))
    return fmt::format("{{\\ifdefined\\Umathcode\\else\\fontencoding{{T1}}\\selectfont\\fi {}}}", character);
  if ((c < 0x180 && !is_in(kUnknownLatin)) || is_in(kPunctuation)) return character;
  return fmt::format("{{\\ifdefined\\Umathcode {}\\else [U+{:04X}]\\fi}}", character,
                     static_cast<std::uint32_t>(c));
}

}  // namespace

std::string latex_text(std::string_view text, std::size_t longest_word) {
  const std::string plain = printable(text);
  spend(100 * static_cast<double>(plain.size()));
  std::string safe;
  std::size_t word = 0;
  for (std::size_t at = 0; at < plain.size();) {
    const std::size_t start = at;
    const char32_t c = next_character(plain, at);
    word = c == ' ' ? 0 : word + 1;
    if (word > 1 && (word - 1) % longest_word == 0) safe += "\\allowbreak{}";
    // Two hyphens would join into a dash, and two commas into a quotation mark.
    if ((c == '-' || c == ',') && safe.ends_with(static_cast<char>(c))) safe += "\\kern0pt";
    safe += command_for(c, plain.substr(start, at - start));
  }
  return safe;
}

std::string latex_paragraph(const std::string& latex) {
  return "\\begin{flushleft}\n" + latex + "\n\\end{flushleft}\n";
}

}  // namespace odds::report
