#include "report/writers/formula.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/writers/json.h"
#include "report/writers/latex_text.h"

namespace odds::report {
namespace {

/// Conditions stand in one column, unless an equation is longer than this.
constexpr std::size_t kLongestAligned = 60;

bool fits_on_line(const Equation& equation) {
  return !equation.right.is_wide() &&
         equation.right.text.size() + equation.condition.text.size() <= kLongestAligned;
}

/// An equation that is too long for `align*` is set as running text, which TeX breaks at its operators.
std::string latex_of(const std::vector<Equation>& equations) {
  const bool aligns = std::ranges::all_of(equations, fits_on_line);
  std::string out;
  for (const auto& [left, right, condition] : equations) {
    if (aligns) {
      out += fmt::format("{}  {} &= {}{}", out.empty() ? "" : " \\\\\n", left.latex, right.latex,
                         condition.latex.empty() ? "" : " && " + condition.latex);
    } else {
      out += fmt::format("{}  \\hangindent=3em $\\displaystyle {} = {}${}",
                         out.empty() ? "" : " \\par\\medskip\n", left.latex, right.latex,
                         condition.latex.empty() ? "" : " \\quad for $" + condition.latex + "$");
    }
  }
  return aligns ? "{\\allowdisplaybreaks\\begin{align*}\n" + out + "\n\\end{align*}}\n"
                : "\\begin{flushleft}\\setlength{\\lineskip}{4pt}\n" + out + "\n\\end{flushleft}\n";
}

void add_general(JsonWriter& json, const Formulas::General& general) {
  if (!general.settings.empty()) add_settings(json, general.settings);
  json.key("expression").value(general.expression);
  json.key("status").value(general.expression
                               ? std::optional<std::string>(general.is_proved ? "proved" : "checked")
                               : std::nullopt);
  json.key("standing").value(general.standing);
  json.key("parameters").value(general.parameters);
}

}  // namespace

Section section_of(const Formulas& formulas) {
  Section section{.headings = {formulas.name}, .readings = formulas.readings, .notes = formulas.notes};
  if (!formulas.general)
    section.readings = {"X is the roll, and the coefficient of z^k in G(z) is P(X = k)."};
  for (const Formulas::Part& part : formulas.parts) {
    if (!part.range.text.empty())
      section.lines.insert(section.lines.end(), {"", "For " + part.range.text + ":"});
    std::size_t column = 0;
    for (const Equation& equation : part.equations) {
      const bool aligns = formulas.general && !equation.condition.text.empty() && !equation.right.is_wide();
      column = std::max(column, aligns ? equation.right.text.size() : 0);
    }
    for (const auto& [left, right, condition] : part.equations) {
      section.lines.push_back(fmt::format("{}{} = {:{}}{}", part.range.text.empty() ? "" : "  ", left.text,
                                          right.text, condition.text.empty() ? 0 : column,
                                          condition.text.empty() ? "" : "   for " + condition.text));
    }
  }
  if (formulas.general && !section.lines.empty()) section.lines.emplace_back();
  if (formulas.general) section.lines.push_back(formulas.general->standing);
  return section;
}

std::string to_latex(const Formulas& formulas) {
  const std::string name = "\\texttt{" + latex_text(formulas.name) + "}";
  std::string out = latex_paragraph(formulas.general ? name : "Let $X$ be " + name + ".");
  for (const Formulas::Part& part : formulas.parts) {
    if (!part.range.text.empty()) out += "For $" + part.range.latex + "$:\n";
    out += latex_of(part.equations);
  }
  if (formulas.general) out += latex_paragraph(latex_text(formulas.general->standing));
  for (const std::string& note : formulas.notes) out += latex_paragraph(latex_text(note));
  return out;
}

std::string to_json(const std::vector<Formulas>& all) {
  std::string out = "{\"results\": [\n  ";
  for (const Formulas& formulas : all) {
    JsonWriter json;
    json.open('{');
    json.key("name").value(formulas.name);
    if (formulas.general) add_general(json, *formulas.general);
    for (std::size_t i = 0; i < 3 && !formulas.general; ++i)
      json.key(std::array{"generating_function", "mean", "variance"}[i])
          .value(formulas.parts[0].equations[i].right.text);
    json.key("lines").value(section_of(formulas).lines);
    json.key("latex").value(to_latex(formulas));
    json.key("notes").value(formulas.notes);
    json.close('}');
    out.append(&formulas == all.data() ? "" : ",\n  ").append(json.text());
  }
  return out + "\n]}\n";
}

}  // namespace odds::report
