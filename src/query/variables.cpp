#include "query/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/advice.h"
#include "lang/dice/parse/parser.h"
#include "lang/dice/reading/reading.h"
#include "source/encoding.h"
#include "source/text.h"

namespace odds::query {
namespace {

using dice::Expr;

/// A value counts as this many entries towards the size limit.
constexpr double kEntriesPerValue = 10;

std::optional<Outcome> integer_in(const Expr& expr) {
  return expr.kind == Expr::Kind::integer ? expr.number.numerator().to_int64() : std::nullopt;
}

/// The list is read as the faces of a die, which have the same form.
bool add_values(Variable& variable, const dice::Program& program) {
  if (program.statements.size() != 1 || !program.definitions.empty()) return false;
  const Expr& die = *program.statements[0].expr;
  if (!die.term || !die.term->modifiers.empty()) return false;
  std::set<std::string> seen;
  const auto add = [&](exact::Value value, const std::string& text, std::optional<Fraction> number) {
    spend(500);
    if (!seen.insert(text).second) return;
    variable.values.push_back(std::move(value));
    variable.settings.push_back({.name = variable.name, .text = text, .number = std::move(number)});
  };
  for (const dice::ListedFace& face : die.term->faces) {
    const Expr& first = *die.operands[face.first];
    const Expr& unsigned_part = first.kind == Expr::Kind::negate ? *first.operands[0] : first;
    const std::string text = program.text.substr(first.span.begin, first.span.end - first.span.begin);
    const std::optional<Outcome> from = integer_in(first);
    const std::optional<Outcome> to = face.last ? integer_in(*die.operands[*face.last]) : from;
    if (face.weight || (face.last && (!from || !to))) return false;
    if (from && to) {
      reserve({"values of one name", kEntriesPerValue},
              width(std::min(*from, *to), std::max(*from, *to)) + static_cast<double>(seen.size()), 0);
      for (Outcome k = 0; k <= std::abs(*to - *from); ++k) {
        const Outcome value = *to < *from ? *from - k : *from + k;
        add(value, face.last ? std::to_string(value) : text, Fraction(value));
      }
    } else if (unsigned_part.kind == Expr::Kind::fraction) {
      const Fraction number = &unsigned_part == &first ? first.number : -unsigned_part.number;
      add(exact::Value::of(Interval(number)), text, number);
    } else if (first.kind == Expr::Kind::label) {
      add(exact::Value::of(core::Label{.text = first.name}), first.name, std::nullopt);
    } else {
      return false;
    }
  }
  std::vector<dice::Sketch> sketches;
  for (const dice::ExprPtr& value : die.operands) {
    const bool negates = value->kind == Expr::Kind::negate;
    sketches.push_back(sketch_of(
        *value, negates ? std::vector{sketch_of(*value->operands[0], {})} : std::vector<dice::Sketch>()));
  }
  variable.sketch = face_of(die, sketches);
  variable.sketch.open = true;
  return true;
}

}  // namespace

std::vector<Variable> parse_variables(const std::vector<std::string>& texts) {
  std::vector<Variable> variables;
  for (const std::string& raw : texts) {
    std::string text;
    try {
      decode(raw, "", text);
    } catch (const Failure&) {
      mistake(option_with(Option::variables, raw) + " is not UTF-8");
    }
    const std::size_t equals = text.find('=');
    Variable variable{.name = std::string(trimmed(std::string_view(text).substr(0, equals)))};
    // As a macro writes it.
    if (variable.name.find_first_of("@.") != std::string::npos) variable.name = dice::name_for(variable.name);
    bool valid = equals != std::string::npos && dice::is_valid_name(variable.name);
    dice::Program list;
    try {
      if (valid) list = dice::parse("d{" + text.substr(equals + 1) + "}", dice::Dialect::standard);
      valid = valid && add_values(variable, list);
    } catch (Failure& failure) {
      failure.span.reset();
      if (failure.kind != Failure::Kind::mistake) throw;
      valid = false;
    }
    if (!valid) {
      mistake(option_with(Option::variables, text) + " is not a name with its values",
              "write a range of whole numbers or a list, as in `n=1..15` or `x=4,6,8`");
    }
    try {
      judge_spelling(list);
    } catch (const Failure& failure) {
      throw Failure(failure.kind,
                    fmt::format("in {}, {}", option_with(Option::variables, text), failure.cause),
                    failure.fix);
    }
    if (std::ranges::find(variables, variable.name, &Variable::name) != variables.end()) {
      mistake(fmt::format("{} gives `{}` values twice", option_name(Option::variables), variable.name));
    }
    variables.push_back(std::move(variable));
  }
  return variables;
}

exact::Globals globals_of(const std::vector<Variable>& variables, const std::vector<std::size_t>& choices) {
  exact::Globals globals;
  for (std::size_t v = 0; v < choices.size(); ++v)
    globals.emplace(variables[v].name, variables[v].values[choices[v]]);
  return globals;
}

}  // namespace odds::query
