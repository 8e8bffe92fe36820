// Equations from a roll's generating function, and from the partial fractions of each unbounded tail.
#include "query/formula.h"

#include <fmt/core.h>

#include "base/advice.h"
#include "distribution/tail_formula.h"

namespace odds::query {
namespace {

using report::Formula;
using report::Formulas;
using report::polynomial;
using Part = Formulas::Part;
using Sum = ResidueFormula::Sum;
using Term = ResidueFormula::Term;

constexpr double kLongestPolynomial = 5000;
constexpr double kMostOthers = 1000;

Formula number(const Fraction& value) {
  return Formula::of(value);
}

Formula product_of(const std::vector<Factor>& factors) {
  Formula product = number(1);
  for (const Factor& factor : factors)
    product = product * raised(polynomial(factor.base, "z"), number(factor.power));
  return product;
}

Formula generating_function(const RationalFunction& f) {
  if (static_cast<double>(f.numerator().size()) > kLongestPolynomial) {
    limit_reached(fmt::format("this formula would have more than {} terms", kLongestPolynomial),
                  "use fewer or smaller dice");
  }
  const Integer leading = content(f.numerator()) * f.numerator()[0].sign();
  const Formula numerator = number(leading) * raised(Formula::of("z"), number(f.shift())) *
                            product_of(squarefree_factors(f.numerator()));
  return numerator / (number(f.scale()) * product_of(f.factors()));
}

/// `p(slope · x + offset)`.
std::vector<Fraction> substituted(const std::vector<Fraction>& p, Outcome slope, Outcome offset) {
  std::vector<Fraction> result(p.size());
  for (std::size_t i = p.size(); i-- > 0;) {
    for (std::size_t j = result.size(); j-- > 0;)
      result[j] = result[j] * offset + (j > 0 ? result[j - 1] * slope : p[i]);
  }
  return result;
}

/// The term's polynomial is in `variable`, and its ratio is raised to `slope · power + offset`.
Formula term_text(const Term& term, const std::string& variable, const std::string& power, Outcome slope,
                  Outcome offset) {
  Integer denominator = 1;
  for (const Fraction& coefficient : term.coefficients)
    denominator = lcm(denominator, coefficient.denominator());
  Poly numerator;
  for (const Fraction& coefficient : term.coefficients)
    numerator.push_back((coefficient * denominator).numerator());
  const Formula factor = polynomial(numerator, variable, numerator.back().sign() > 0);
  const auto exponent = [&](Outcome more) {
    return polynomial({offset + more, slope}, power, slope > 0 || offset + more == 0);
  };
  Outcome folded = 0;
  Integer rest = denominator;
  const Integer& base = term.ratio.denominator();
  for (; term.ratio.numerator().is_one() && gcd(rest, base) == base; ++folded) rest.divide_exactly(base);
  if (term.ratio.numerator().is_one() && rest.is_one())
    return factor / raised(number(base), exponent(folded));
  return factor / number(denominator) * raised(number(term.ratio), exponent(0));
}

Formula sum_text(const Sum& sum, const std::function<Formula(const Term&)>& text_of) {
  Formula all = number(0);
  for (auto term = sum.rbegin(); term != sum.rend(); ++term) all = all + text_of(*term);
  return all;
}

/// How many residue classes from `first` on share one formula, and that formula. Classes of a single term
/// share one while their coefficients are linear in the residue r.
std::pair<std::size_t, Formula> run_from(const std::vector<Sum>& classes, std::size_t first, Outcome r) {
  const Sum& sum = classes[first];
  if (sum.size() > 1 || sum[0].coefficients.size() > 1) {
    return {1, sum_text(sum, [](const Term& term) { return term_text(term, "q", "q", 1, 0); })};
  }
  const auto at = [&](std::size_t i) { return classes[first + i][0].coefficients[0]; };
  Fraction slope = first + 1 < classes.size() ? at(1) - at(0) : 0;
  std::size_t count = 1;
  while (first + count < classes.size() && at(count) - at(count - 1) == slope) ++count;
  if (count < 3 && !slope.is_zero()) {
    count = 1;
    slope = 0;
  }
  return {count,
          term_text({.ratio = sum[0].ratio, .coefficients = {at(0) - slope * r, slope}}, "r", "q", 1, 0)};
}

Formula chance(const std::string& text_sign, const std::string& latex_sign, const Formula& outcome) {
  return {.text = fmt::format("P(X {} {})", text_sign, outcome.text),
          .latex = fmt::format("P(X {} {})", latex_sign, outcome.latex)};
}

Formula exactly(const Formula& outcome) {
  return chance("=", "=", outcome);
}

Formula residues(Outcome first, Outcome last) {
  if (first == last) return Formula::of(fmt::format("r = {}", first));
  return {.text = fmt::format("r = {}..{}", first, last),
          .latex = fmt::format("r = {}, \\dots, {}", first, last)};
}

/// Returns the first outcome that the formulas cover, times the direction.
Outcome add_tail(Formulas& formulas, const Dist& roll, Outcome direction, Outcome pivot) {
  const TailFormula tail = tail_formula(affine(roll, direction, 0), pivot);
  const Formula k = Formula::of("k");
  const auto [text_sign, latex_sign] = direction > 0 ? std::pair(">=", "\\ge") : std::pair("<=", "\\le");
  Part& part = formulas.parts.emplace_back();
  part.range = {.text = fmt::format("k {} {}", text_sign, direction * tail.start),
                .latex = fmt::format("k {} {}", latex_sign, direction * tail.start)};
  if (!tail.by_residue) {
    Formula earlier = number(0);
    for (Outcome i = 1; i < std::ssize(tail.recurrence); ++i)
      earlier = earlier + number(-tail.recurrence[i]) * exactly(k + number(-direction * i));
    part.equations.push_back({.left = exactly(k), .right = earlier / number(tail.recurrence[0])});
    return tail.start;
  }
  const ResidueFormula& formula = *tail.by_residue;
  if (formula.period > 1) {
    const std::string outcome =
        fmt::format(fmt::runtime(direction > 0 ? "k = {}q + r" : "k = -({}q + r)"), formula.period);
    part.range = {.text = outcome + ", with q >= 0", .latex = outcome + ",\\ q \\ge 0"};
  }
  for (const auto& [left, classes] :
       {std::pair(exactly(k), &formula.exactly), {chance(text_sign, latex_sign, k), &formula.at_least}}) {
    if (formula.period == 1) {
      part.equations.push_back(
          {.left = left, .right = sum_text(classes->front(), [&](const Term& term) {
                           return term_text(
                               {.ratio = term.ratio,
                                .coefficients = substituted(term.coefficients, direction, -tail.start)},
                               "k", "k", direction, -tail.start);
                         })});
    }
    for (std::size_t i = 0; formula.period > 1 && i < classes->size();) {
      const Outcome r = tail.start + static_cast<Outcome>(i);
      const auto [count, right] = run_from(*classes, i, r);
      part.equations.push_back(
          {.left = left, .right = right, .condition = residues(r, r + static_cast<Outcome>(count) - 1)});
      i += count;
    }
  }
  return tail.start;
}

/// Lists the outcomes between the tails.
void add_others(Formulas& formulas, const Dist& roll, Outcome first, Outcome last) {
  if (first > last) return;
  const Pmf table = roll.clamped(first - 1, last + 1);
  if (static_cast<double>(table.size()) > kMostOthers || !is_complete(table)) {
    const std::string where =
        advice_names_flags ? fmt::format("--exact --range {}..{}", first, last) : "a table in fractions";
    formulas.notes.push_back(
        fmt::format("The chances from {} to {} are too many to list; {} gives them.", first, last, where));
    return;
  }
  Part part{.range = {.text = "the other possible outcomes", .latex = "\\text{the other possible outcomes}"}};
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (table.outcomes[i] >= first && table.outcomes[i] <= last)
      part.equations.push_back(
          {.left = exactly(number(table.outcomes[i])), .right = number({table.weights[i], table.total})});
  }
  if (!part.equations.empty()) formulas.parts.push_back(std::move(part));
}

Formulas closed_forms(const std::string& name, const Dist& roll) {
  const Support& bounds = roll.bounds();
  Formulas formulas{.name = name};
  formulas.parts.push_back(
      {.equations = {
           {.left = Formula::of("G(z)"), .right = generating_function(roll.closed_form().reduced())},
           {.left = {.text = "mean", .latex = "\\mathrm{E}[X]"}, .right = number(roll.exact_mean())},
           {.left = {.text = "variance", .latex = "\\mathrm{Var}[X]"},
            .right = number(roll.exact_variance())}}});
  if (bounds.finite()) return formulas;
  try {
    const Outcome pivot = bounds.low    ? *bounds.low
                          : bounds.high ? *bounds.high + 1
                                        : whole_part(roll.exact_mean());
    const Outcome above = bounds.high ? pivot : add_tail(formulas, roll, 1, pivot);
    const Outcome below = bounds.low ? pivot - 1 : -add_tail(formulas, roll, -1, 1 - pivot);
    add_others(formulas, roll, below + 1, above - 1);
  } catch (const NoClosedForm& none) {
    formulas.notes.push_back(fmt::format("There is no formula for the chances: {}.", none.reason));
  }
  return formulas;
}

}  // namespace

Formulas formulas_of(const std::string& name, const Result& result) {
  const std::optional<Distribution> certain = as_certain_roll(result, kRequestForFormulas);
  const auto* roll = certain ? &*certain : std::get_if<Distribution>(&result.content);
  if (roll == nullptr || !roll->labels.empty() || !roll->rows) {
    mistake(fmt::format("a formula is for a roll of numbers, and `{}` is not one", name),
            "give the roll itself, as in `d6!`, or one field of a record");
  }
  try {
    const Precision insisting({.insist_on_exact = true});
    const Outcome unit = roll->scale.denominator().value_or(0);
    if (unit == 0 || (unit > 1 && floor_remainder(roll->dist(), unit).clamped(0, 1).outcomes.back() != 0)) {
      mistake(fmt::format("a formula is for a roll of whole numbers, and `{}` gives fractions", name),
              unit == 0
                  ? "round it with `floor`, `ceil` or `round`"
                  : fmt::format("multiply it by {}, or round it with `floor`, `ceil` or `round`", unit));
    }
    return closed_forms(name, unit == 1 ? roll->dist() : floor_divide(roll->dist(), unit));
  } catch (const NoClosedForm& none) {
    mistake(fmt::format("`{}` has no formula: {}", name,
                        result.accuracy.is_exact() ? none.reason : result.accuracy.reason));
  }
}

}  // namespace odds::query
