// Chooses the shape that a person would write: a term for each power or series, whose coefficient is factored
// if that is shorter, with factors of a base taken into its exponent.
#include <algorithm>
#include <limits>

#include "symbolic/tree.h"

namespace odds::symbolic {
namespace {

using Shape = Tree::Kind;

constexpr int kFurthestShift = 3;
/// A coefficient with no denominator is worth this many more characters.
constexpr std::size_t kForBar = 6;

Tree number_tree(const Fraction& value) {
  return {.number = value};
}

Tree node(Shape kind, std::vector<Tree> parts, std::string name = {}) {
  return {.kind = kind, .name = std::move(name), .parts = std::move(parts)};
}

bool is_number(const Tree& tree, const Fraction& value) {
  return tree.kind == Shape::number && tree.number == value;
}

/// A sum or a product, without what is neutral in it.
Tree joined(Shape kind, std::vector<Tree> parts) {
  const Fraction neutral = kind == Shape::sum ? 0 : 1;
  std::vector<Tree> flat;
  for (Tree& part : parts) {
    if (part.kind == kind) {
      std::ranges::move(part.parts, std::back_inserter(flat));
    } else if (!is_number(part, neutral)) {
      flat.push_back(std::move(part));
    }
  }
  return flat.empty() ? number_tree(neutral) : flat.size() == 1 ? flat[0] : node(kind, std::move(flat));
}

Tree raised_to(Tree base, int exponent) {
  return exponent == 1 ? base : node(Shape::power, {std::move(base), number_tree(exponent)});
}

bool starts_negative(const Tree& tree) {
  if (tree.kind == Shape::number) return tree.number.sign() < 0;
  return (tree.kind == Shape::product || tree.kind == Shape::fraction) && starts_negative(tree.parts[0]);
}

/// A sum starts with a positive term, if it has one.
Tree sum_of(std::vector<Tree> terms) {
  Tree sum = joined(Shape::sum, std::move(terms));
  if (sum.kind != Shape::sum) return sum;
  const auto positive = std::ranges::find_if_not(sum.parts, starts_negative);
  if (positive != sum.parts.end()) std::rotate(sum.parts.begin(), positive, positive + 1);
  return sum;
}

/// The factors above and below a fraction's bar.
struct Sides {
  std::vector<Tree> above;
  std::vector<Tree> below;

  [[nodiscard]] Tree tree() const {
    Tree numerator = joined(Shape::product, above);
    Tree denominator = joined(Shape::product, below);
    return is_number(denominator, 1) ? numerator : node(Shape::fraction, {numerator, denominator});
  }
};

class Shaper {
 public:
  explicit Shaper(const Point& typical) : typical_(typical) {}

  Tree of(const Expr& e) {
    const Fraction less = constant_term(e.numerator());
    const Expr rest = e - less;
    if (const Atom* atom = rest.as_atom();
        atom != nullptr && atom->kind == Atom::Kind::quotient && less.sign() < 0 && less.is_whole())
      return node(Shape::quotient, {of(atom->operands[0] + atom->operands[1] * less), of(atom->operands[1])});
    std::map<Monomial, Polynomial> coefficients;
    for (const auto& [monomial, coefficient] : e.numerator()) {
      std::array<Monomial, 2> parts;
      for (const auto& factor : monomial) parts[stands_apart(*factor.first.atom) ? 0 : 1].insert(factor);
      coefficients[parts[0]].emplace(parts[1], coefficient);
    }
    std::vector<std::pair<double, Tree>> terms;
    terms.reserve(coefficients.size());
    for (const auto& [factors, coefficient] : coefficients) {
      Expr share(coefficient, e.denominator());
      Monomial apart = factors;
      // A binomial may be in the denominator too.
      for (const auto& [atom, count] : factors) {
        if (count != 1 || !e.denominator().contains(Expr(atom).numerator())) continue;
        share = share * Expr(atom);
        apart.erase(atom);
      }
      terms.emplace_back(rank_of(apart), term(share, apart));
    }
    std::ranges::stable_sort(terms, std::greater(), &std::pair<double, Tree>::first);
    std::vector<Tree> sorted;
    sorted.reserve(terms.size());
    for (auto& each : terms) sorted.push_back(std::move(each.second));
    return sum_of(std::move(sorted));
  }

 private:
  struct Power {
    Expr base;
    Expr exponent;
  };

  static bool stands_apart(const Atom& atom) {
    return atom.kind >= Atom::Kind::geometric || atom.kind == Atom::Kind::binomial;
  }

  /// The term with no power comes first, and then the powers that shrink the slowest.
  static double rank_of(const Monomial& apart) {
    if (apart.empty()) return std::numeric_limits<double>::infinity();
    const Indeterminate& first = apart.begin()->first;
    return first->kind == Atom::Kind::geometric ? first->operands[0].constant().value_or(0).to_double() : 0;
  }

  Tree of(const Atom& atom) {
    std::vector<Tree> parts;
    parts.reserve(atom.operands.size());
    for (const Expr& operand : atom.operands) parts.push_back(of(operand));
    switch (atom.kind) {
      case Atom::Kind::symbol:
        return node(Shape::symbol, {}, atom.key);
      case Atom::Kind::quotient:
        return node(Shape::quotient, std::move(parts));
      case Atom::Kind::remainder:
        return node(Shape::remainder, std::move(parts));
      case Atom::Kind::binomial:
        return node(Shape::binomial, std::move(parts));
      case Atom::Kind::abbreviation:
        return node(Shape::abbreviation, std::move(parts));
      case Atom::Kind::series:
        return node(Shape::series, {parts[1], parts[2], parts[3]}, parts[0].name);
      case Atom::Kind::geometric:
      case Atom::Kind::power:
        break;
    }
    return node(Shape::power, std::move(parts));
  }

  /// The highest degree first, unless the other way round starts better, as `1 + 2x - x^2` does.
  Tree expanded(const Polynomial& p) {
    if (std::ranges::any_of(indeterminates_of(p), [](const auto& it) { return stands_apart(*it.atom); }) &&
        p.size() > 1)
      return of(Expr(p));
    std::vector<std::pair<int, Tree>> terms;
    for (const auto& [monomial, coefficient] : p) {
      std::vector<Tree> factors{number_tree(coefficient)};
      int degree = 0;
      for (auto factor = monomial.rbegin(); factor != monomial.rend(); ++factor) {
        factors.push_back(raised_to(of(*factor->first.atom), factor->second));
        degree += factor->second;
      }
      terms.emplace_back(degree, joined(Shape::product, std::move(factors)));
    }
    std::ranges::stable_sort(terms, std::greater(), &std::pair<int, Tree>::first);
    if (!terms.empty() && starts_negative(terms[0].second) && !starts_negative(terms.back().second))
      std::ranges::reverse(terms);
    std::vector<Tree> sorted;
    sorted.reserve(terms.size());
    for (auto& each : terms) sorted.push_back(std::move(each.second));
    return sum_of(std::move(sorted));
  }

  /// Turns each to be positive, and changes the constant's sign to match. Short ones come first.
  std::vector<Tree> factor_trees(const Factors& factors, Fraction& constant) {
    std::vector<Tree> trees;
    for (const auto& [factor, count] : factors) {
      Tree tree = expanded(factor);
      const std::optional<Fraction> value = evaluated(tree, typical_);
      if (factor.size() > 1 && value && value->sign() < 0) {
        tree = expanded(scaled(factor, -1));
        if (count % 2 == 1) constant = -constant;
      }
      trees.push_back(raised_to(std::move(tree), count));
    }
    std::ranges::stable_sort(trees, {}, [](const Tree& tree) {
      return (tree.kind == Shape::power ? tree.parts[0] : tree).length();
    });
    return trees;
  }

  Sides rational(const Expr& e) {
    Factored numerator = factored(e.numerator());
    Sides sides;
    sides.below = factor_trees(e.denominator(), numerator.constant);
    Fraction constant = numerator.constant;
    sides.above = factor_trees(numerator.factors, constant);
    sides.above.insert(sides.above.begin(), number_tree(constant.numerator()));
    sides.below.insert(sides.below.begin(), number_tree(constant.denominator()));
    const Fraction whole = numerator.constant * constant.denominator() / factored(e.numerator()).constant;
    const Tree unfactored = expanded(scaled(e.numerator(), whole));
    const Tree as_product = joined(Shape::product, sides.above);
    // `4n + 2` is as plain as `2(2n + 1)`, but otherwise factors say more, unless they are far longer.
    const bool is_bare_sum = numerator.factors.size() == 1 && numerator.factors.begin()->second == 1 &&
                             e.denominator().empty() && constant.is_whole() &&
                             !starts_negative(unfactored.parts.empty() ? unfactored : unfactored.parts[0]);
    if (is_bare_sum || 3 * unfactored.length() < 2 * as_product.length()) sides.above = {unfactored};
    return sides;
  }

  Tree with_powers(const Expr& coefficient, const std::vector<Power>& powers, std::vector<Tree> others) {
    Sides sides = rational(coefficient);
    const bool is_unit = abs(coefficient.constant().value_or(0)) == 1;
    std::vector<Tree> after;
    for (const auto& [base, exponent] : powers) {
      const Expr upside_down = inverse(base);
      const bool goes_below = !is_unit && upside_down.denominator().empty() && !base.whole() &&
                              content_of(upside_down.numerator()).is_whole();
      (goes_below ? sides.below : after)
          .push_back(node(Shape::power, {of(goes_below ? upside_down : base), of(exponent)}));
    }
    const bool is_over_binomial = std::ranges::count(sides.below, Shape::binomial, &Tree::kind) > 0;
    std::ranges::move(others, std::back_inserter(is_over_binomial ? sides.above : after));
    after.insert(after.begin(), sides.tree());
    return joined(Shape::product, std::move(after));
  }

  /// Tries taking each small power of the base into the exponent.
  void shift(Expr& coefficient, std::vector<Power>& powers, std::size_t which) {
    const Power plain = powers[which];
    const Expr given = coefficient;
    // Where the base is 0, a coefficient that divides by it has no value, however short it is.
    const auto divides_by_base = [&](const Expr& e) {
      return std::ranges::any_of(factored(plain.base.numerator()).factors,
                                 [&](const auto& factor) { return e.denominator().contains(factor.first); });
    };
    std::optional<std::tuple<bool, std::size_t, int>> best;
    for (int by = -kFurthestShift; by <= kFurthestShift; ++by) {
      const Expr rest = given * geometric(plain.base, -by);
      powers[which].exponent = plain.exponent + by;
      const std::size_t length =
          with_powers(rest, powers, {}).length() + (by == 0 ? 0 : 1) +
          (rest.denominator().empty() && content_of(rest.numerator()).is_whole() ? 0 : kForBar);
      const bool is_plain_base = plain.base.constant() || plain.base.numerator().size() == 1;
      const std::tuple score(!is_plain_base && divides_by_base(rest), length, by);
      if (!best || score < *best) best = score;
    }
    powers[which].exponent = plain.exponent + std::get<2>(*best);
    coefficient = given * geometric(plain.base, -std::get<2>(*best));
  }

  Tree term(Expr coefficient, const Monomial& apart) {
    std::vector<Power> powers;
    std::vector<Tree> others;
    for (auto factor = apart.rbegin(); factor != apart.rend(); ++factor) {
      const Atom& atom = *factor->first.atom;
      if (atom.kind != Atom::Kind::geometric) {
        others.push_back(raised_to(of(atom), factor->second));
        continue;
      }
      const Expr& base = atom.operands[0];
      const auto like = std::ranges::find_if(
          powers, [&](const Power& each) { return each.base == base || each.base * base == 1; });
      if (like == powers.end()) {
        powers.push_back({.base = base, .exponent = atom.operands[1]});
      } else if (like->base == base || like->base.constant().value_or(0) < 1) {
        like->exponent += like->base == base ? atom.operands[1] : -atom.operands[1];
      } else {
        *like = {.base = base, .exponent = atom.operands[1] - like->exponent};
      }
    }
    // A sign comes first, and p^i before (1 - p)^(n - i).
    std::ranges::stable_sort(others, {}, [](const Tree& tree) {
      if (tree.kind == Shape::power)
        return is_number(tree.parts[0], -1) ? std::pair(0, tree.length())
                                            : std::pair(2, tree.parts[1].length());
      return std::pair(tree.kind == Shape::binomial ? 1 : 3, tree.length());
    });
    for (std::size_t i = 0; i < powers.size(); ++i) shift(coefficient, powers, i);
    return with_powers(coefficient, powers, std::move(others));
  }

  const Point& typical_;
};

}  // namespace

Tree tree_of(const Expr& e, const Point& typical) {
  return Shaper(typical).of(e);
}

}  // namespace odds::symbolic
