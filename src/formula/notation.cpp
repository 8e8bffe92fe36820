#include "formula/notation.h"

#include <fmt/core.h>

#include <algorithm>

#include "formula/sympy_names.h"
#include "source/text.h"

namespace odds::formula {
namespace {

using report::Formula;
using symbolic::Expr;
using symbolic::Tree;
using Precedence = Formula::Precedence;

Formula in_brackets(const Formula& part, Precedence needed) {
  return part.precedence >= needed ? part
                                   : Formula{.text = "(" + part.text + ")", .latex = "(" + part.latex + ")"};
}

Formula related(const Formula& a, std::string_view sign, std::string_view latex_sign, const Formula& b) {
  return {.text = fmt::format("{} {} {}", a.text, sign, b.text),
          .latex = fmt::format("{} {} {}", a.latex, latex_sign, b.latex)};
}

bool is_name_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether `ab` can be read only as a product. `3d` would be dice, and `1/2n` or `2^nx` something else.
bool can_adjoin(const std::string& a, const std::string& b) {
  const std::size_t power = a.rfind('^');
  if (power != std::string::npos && (!a.ends_with(')') || !is_digit(a[power + 1]))) return false;
  if (a.find_first_of("/,") != std::string::npos || b.find('/') != std::string::npos) return false;
  const bool ends_in_word = a.size() > 1 && !is_digit(a.back()) && is_name_character(a.back()) &&
                            is_name_character(a[a.size() - 2]) && !is_digit(a[a.size() - 2]);
  if (b.starts_with('(')) return !ends_in_word;
  const bool is_letter = !is_digit(b[0]) && b[0] != 'd' && b[0] != 'e' && (b.size() == 1 || b[1] == '^');
  return is_letter && is_digit(a.back());
}

/// What a constraint is best solved for: a quotient or a remainder, or else the last parameter, if its
/// coefficient is 1 or −1. Otherwise, its terms of the leading one's sign.
Expr subject_of(const Expr& constraint, const Box& box) {
  const symbolic::Polynomial& terms = constraint.numerator();
  std::vector<Expr> wanted{Expr({{terms.rbegin()->first, 1}})};
  if (wanted[0].as_atom() == nullptr || wanted[0].as_atom()->kind == symbolic::Atom::Kind::symbol)
    wanted.clear();
  for (auto parameter = box.rbegin(); parameter != box.rend(); ++parameter)
    wanted.push_back(symbolic::symbol(parameter->name));
  for (const Expr& atom : wanted) {
    const auto term = terms.find(atom.numerator().begin()->first);
    if (term != terms.end() && abs(term->second) == 1) return atom;
  }
  return Expr({{terms.rbegin()->first, abs(terms.rbegin()->second)}});
}

}  // namespace

Notation::Notation(const Box& box, bool for_sympy) : box_(box), for_sympy_(for_sympy) {}

Formula Notation::symbol(const std::string& name) const {
  if (const auto letter = letters_.find(name); letter != letters_.end()) return Formula::of(letter->second);
  std::string latex;
  for (const char c : name) latex += c == '_' ? "\\_" : std::string(1, c);
  return {.text = for_sympy_ ? sympy_symbol(name) : name,
          .latex = name.size() == 1 ? latex : "\\mathit{" + latex + "}\\,"};
}

Formula Notation::times(const Formula& a, const Formula& b) const {
  Formula product = a * b;
  const std::string left = in_brackets(a, Precedence::product).text;
  if (for_sympy_ || !product.text.starts_with(left + "*")) return product;
  product.text.replace(left.size(), 1, can_adjoin(left, product.text.substr(left.size() + 1)) ? "" : " * ");
  return product;
}

std::string Notation::take_letter(std::string_view letters, const std::string& key) {
  for (std::size_t i = 0;; ++i) {
    const std::string letter(1 + i / letters.size(), letters[i % letters.size()]);
    if (std::ranges::count(box_, letter, &Parameter::name) == 0 &&
        std::ranges::none_of(letters_, [&](const auto& taken) { return taken.second == letter; }))
      return letters_[key] = letter;
  }
}

Formula Notation::series(const Tree& tree) {
  const Formula first = of(tree.parts[0]);
  const Formula last = of(tree.parts[1]);
  const std::string index = take_letter("ijkmh", tree.name);
  Formula term = of(tree.parts[2]);
  letters_.erase(tree.name);
  // SymPy's `doit` closes an inner sum first, in a form that can be wrong at whole numbers. These factors are
  // always 1. They make it wait for the outer index's values, and keep the two sums apart.
  if (for_sympy_ && (reads_index(tree.parts[0]) || reads_index(tree.parts[1]))) {
    term = term * Formula::of(fmt::format("Heaviside({} - ({}), 1)", index, first.text));
    return Formula::of(fmt::format("Heaviside(({1})**2 + ({2})**2, 1)*Sum({3}, ({0}, {1}, {2}))", index,
                                   first.text, last.text, term.text),
                       Precedence::product);
  }
  return {.text = for_sympy_ ? fmt::format("Sum({}, ({}, {}, {}))", term.text, index, first.text, last.text)
                             : fmt::format("sum({}, {} = {}..{})", term.text, index, first.text, last.text),
          .latex = fmt::format("\\sum_{{{}={}}}^{{{}}} {}", index, first.latex, last.latex,
                               in_brackets(term, Precedence::product).latex),
          .precedence = Precedence::atom};
}

bool Notation::reads_index(const Tree& tree) const {
  return (tree.kind == Tree::Kind::symbol && letters_.contains(tree.name)) ||
         std::ranges::any_of(tree.parts, [&](const Tree& part) { return reads_index(part); });
}

std::string Notation::division_key(const Tree& tree) const {
  Notation plain(box_, true);
  return plain.of(tree.parts[0]).text + "," + plain.of(tree.parts[1]).text;
}

void Notation::count_divisions(const Tree& tree) {
  if (tree.kind == Tree::Kind::quotient || tree.kind == Tree::Kind::remainder)
    ++divisions_[division_key(tree)];
  // What has a letter of its own is written only once.
  if (tree.kind == Tree::Kind::abbreviation) return;
  for (const Tree& part : tree.parts) count_divisions(part);
}

Formula Notation::abbreviated(const Formula& meaning, std::string_view letters) {
  const std::string key = "=" + meaning.text;
  if (!letters_.contains(key)) abbreviations.emplace_back(Formula::of(take_letter(letters, key)), meaning);
  return Formula::of(letters_.at(key));
}

Formula Notation::division(const Tree& tree) {
  constexpr int kUsesForLetter = 3;
  const Formula a = of(tree.parts[0]);
  const Formula b = in_brackets(of(tree.parts[1]), Precedence::atom);
  const bool has_letter =
      !for_sympy_ && !reads_index(tree) && divisions_[division_key(tree)] >= kUsesForLetter;
  if (tree.kind == Tree::Kind::quotient) {
    const Formula whole{
        .text = "floor(" + (a / b).text + ")",
        .latex = "\\lfloor " + in_brackets(a, Precedence::product).latex + "/" + b.latex + " \\rfloor"};
    return has_letter ? abbreviated(whole, "qkuvw") : whole;
  }
  if (for_sympy_) return Formula::of(fmt::format("Mod({}, {})", a.text, b.text));
  Formula rest = related(in_brackets(a, Precedence::atom), "mod", "\\bmod", b);
  rest.precedence = Precedence::sum;
  return has_letter ? abbreviated(rest, "rmuvw") : in_brackets(rest, Precedence::atom);
}

Formula Notation::of(const Tree& tree) {
  Formula all = Formula::of(Fraction(tree.kind == Tree::Kind::product ? 1 : 0));
  switch (tree.kind) {
    case Tree::Kind::number:
      return Formula::of(tree.number);
    case Tree::Kind::symbol:
      return symbol(tree.name);
    case Tree::Kind::sum:
    case Tree::Kind::product:
      for (const Tree& part : tree.parts)
        all = tree.kind == Tree::Kind::sum ? all + of(part) : times(all, of(part));
      return all;
    case Tree::Kind::fraction:
      all = of(tree.parts[0]);
      return all / of(tree.parts[1]);
    case Tree::Kind::power:
      all = of(tree.parts[0]);
      // A power of a power, or of a series, needs brackets.
      if (tree.parts[0].kind == Tree::Kind::power || tree.parts[0].kind == Tree::Kind::series)
        all.precedence = Precedence::product;
      return raised(all, of(tree.parts[1]));
    case Tree::Kind::quotient:
    case Tree::Kind::remainder:
      return division(tree);
    case Tree::Kind::binomial: {
      all = of(tree.parts[0]);
      const Formula chosen = of(tree.parts[1]);
      return {.text = fmt::format("{}({}, {})", for_sympy_ ? "binomial" : "C", all.text, chosen.text),
              .latex = fmt::format("\\binom{{{}}}{{{}}}", all.latex, chosen.latex)};
    }
    case Tree::Kind::series:
      return series(tree);
    case Tree::Kind::abbreviation:
      break;
  }
  all = of(tree.parts[0]);
  return for_sympy_ || reads_index(tree) ? all : abbreviated(all, "pabcg");
}

Formula Notation::between(const std::optional<Expr>& low, const Expr& subject,
                          const std::optional<Expr>& high) {
  const auto shown = [&](const Expr& e) { return of(tree_of(e, {})); };
  const Formula middle = shown(subject);
  if (low == high) {
    const Formula value = shown(*low);
    return for_sympy_ ? Formula::of(fmt::format("Eq({}, {})", middle.text, value.text))
                      : related(middle, "=", "=", value);
  }
  const auto bound = [&](std::string_view sign, std::string_view latex_sign, const Expr& end) {
    // `s > n` is plainer than `s >= n + 1`.
    const std::int64_t side = sign == ">=" ? 1 : -1;
    const bool is_strict = !end.constant() && symbolic::constant_term(end.numerator()) == side;
    const Formula one = is_strict ? related(middle, sign.substr(0, 1), sign.substr(0, 1), shown(end - side))
                                  : related(middle, sign, latex_sign, shown(end));
    return for_sympy_ ? Formula::of("(" + one.text + ")") : one;
  };
  if (!low || !high) return low ? bound(">=", "\\ge", *low) : bound("<=", "\\le", *high);
  return for_sympy_ ? related(bound(">=", "", *low), "&", "", bound("<=", "", *high))
                    : related(shown(*low), "<=", "\\le", bound("<=", "\\le", *high));
}

Formula Notation::of(const symbolic::Region& region) {
  struct Bounds {
    Expr subject;
    std::optional<Expr> low;
    std::optional<Expr> high;
  };
  std::vector<Bounds> all;
  const symbolic::Region whole = region_of(box_).within(region).value_or(region);
  for (const Expr& constraint : region.constraints()) {
    const Expr subject = subject_of(constraint, box_);
    const bool is_low = constraint.numerator().at(subject.numerator().begin()->first).sign() > 0;
    const auto end = is_low ? &Bounds::low : &Bounds::high;
    const Expr bound = is_low ? subject - constraint : subject + constraint;
    auto place = std::ranges::find_if(
        all, [&](const Bounds& it) { return it.subject == subject && (it.*end).value_or(bound) == bound; });
    if (place == all.end()) place = all.insert(all.end(), {.subject = subject});
    (*place).*end = bound;
    // `n <= 1` is `n = 1` if n starts at 1.
    if (whole.implies(-constraint)) place->low = place->high = bound;
  }
  Formula text;
  for (const auto& [subject, low, high] : all) {
    const Formula one = between(low, subject, high);
    text = text.text.empty() ? one : related(text, for_sympy_ ? "&" : "and", "\\text{ and }", one);
  }
  return text;
}

}  // namespace odds::formula
