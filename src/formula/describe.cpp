#include "formula/describe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formula/notation.h"

namespace odds::formula {
namespace {

constexpr std::size_t kMostStretchesNamed = 8;

std::string listed(std::vector<std::string> items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  const std::string last = items.back();
  items.pop_back();
  return fmt::format("{} and {}", fmt::join(items, ", "), last);
}

std::string range_text(const Box& box) {
  std::vector<std::string> each;
  for (const auto& [name, low, high] : box) {
    each.push_back(high == low ? fmt::format("{} = {}", name, low)
                   : high      ? fmt::format("every {} from {} to {}", name, low, *high)
                               : fmt::format("every {} from {} up", name, low));
  }
  return listed(std::move(each));
}

/// Such as `n = 1 to 40, 101 and 1001`.
std::string tried_text(const Box& box, const std::vector<Values>& tried) {
  std::vector<std::string> each;
  for (std::size_t i = 0; box.size() == 1 && i < tried.size(); ++i) {
    const std::int64_t first = tried[i][0];
    while (i + 1 < tried.size() && tried[i + 1][0] == tried[i][0] + 1) ++i;
    each.push_back(first == tried[i][0] ? std::to_string(first)
                                        : fmt::format("{} to {}", first, tried[i][0]));
  }
  if (each.size() > kMostStretchesNamed)
    each = {each[0], fmt::format("{} more stretches up to {}", each.size() - 1, tried.back()[0])};
  if (box.size() == 1) return box[0].name + " = " + listed(std::move(each));
  for (std::size_t i = 0; i < box.size(); ++i) {
    const auto [least, most] =
        std::ranges::minmax(tried, {}, [&](const Values& values) { return values[i]; });
    each.push_back(fmt::format("{} from {} to {}", box[i].name, least[i], most[i]));
  }
  return fmt::format("{} points, with {}", tried.size(), listed(std::move(each)));
}

std::string standing_of(const Finding& finding, const Box& box) {
  if (!finding.obstacle.empty())
    return fmt::format("No formula was found, since its values are not exact: {}.", finding.obstacle);
  if (!finding.formula) return "No formula was found that holds for " + range_text(box) + ".";
  if (box.empty()) return "This is exact.";
  if (finding.ground == Finding::Ground::derived) return "Proved for " + range_text(box) + ".";
  if (finding.ground == Finding::Ground::every_value) return "Proved by trying " + range_text(box) + ".";
  return "Checked, but not proved: it is exact at " + tried_text(box, finding.tried) + ".";
}

std::string sympy_expression(const Candidate& formula, const Box& box) {
  Notation notation(box, true);
  std::vector<std::string> pieces;
  for (const Case& each : formula.cases()) {
    const std::string value = notation.of(each.value).text;
    const bool is_last = &each == &formula.cases().back();
    pieces.push_back(formula.cases().size() == 1
                         ? value
                         : fmt::format("({}, {})", value, is_last ? "True" : notation.of(each.region).text));
  }
  std::string text = pieces.size() == 1 ? pieces[0] : fmt::format("Piecewise({})", fmt::join(pieces, ", "));
  for (std::size_t at = 0; (at = text.find('^', at)) != std::string::npos;) text.replace(at, 1, "**");
  return text;
}

}  // namespace

report::Formulas described(const Finding& finding, const Box& box, const std::string& left) {
  report::Formulas formulas;
  report::Formulas::General& general = formulas.general.emplace(report::Formulas::General{});
  general.standing = standing_of(finding, box);
  for (const Parameter& parameter : box) general.parameters.push_back(parameter.name);
  if (!finding.formula) return formulas;
  general.expression = sympy_expression(*finding.formula, box);
  general.is_proved = finding.ground != Finding::Ground::some_values;
  Notation notation(box, false);
  for (const Case& each : finding.formula->cases()) notation.count_divisions(each.value);
  std::vector<report::Equation>& equations = formulas.parts.emplace_back().equations;
  for (const Case& each : finding.formula->cases()) {
    equations.push_back({.left = {.text = left, .latex = left.size() == 1 ? left : "\\mathrm{" + left + "}"},
                         .right = notation.of(each.value),
                         .condition = notation.of(each.region)});
  }
  for (const auto& [letter, meaning] : notation.abbreviations)
    equations.push_back({.left = {.text = "where " + letter.text, .latex = "\\text{where } " + letter.latex},
                         .right = meaning});
  return formulas;
}

}  // namespace odds::formula
