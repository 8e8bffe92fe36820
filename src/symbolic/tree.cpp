#include "symbolic/tree.h"

#include "base/budget.h"

namespace odds::symbolic {
namespace {

using Form = Tree::Kind;

std::int64_t whole_value(const Fraction& number) {
  const std::optional<std::int64_t> whole = Expr(number).whole();
  if (!whole) throw Intractable();
  return *whole;
}

Fraction divided_by(const Fraction& a, const Fraction& b) {
  if (b.is_zero()) throw Intractable();
  return a / b;
}

Fraction value_of(const Tree& tree, Point& point);

/// SymPy takes a range that runs backwards as minus the terms between, and a reader takes it as 0. It has a
/// value only where those agree.
Fraction series_value(const Tree& tree, Point& point) {
  const std::int64_t first = whole_value(value_of(tree.parts[0], point));
  const std::int64_t last = whole_value(value_of(tree.parts[1], point));
  Fraction sum;
  for (std::int64_t i = std::min(first, last + 1); i <= std::max(last, first - 1); ++i) {
    point[tree.name] = i;
    sum += value_of(tree.parts[2], point);
  }
  if (last < first && !sum.is_zero()) throw Intractable();
  return sum;
}

Fraction value_of(const Tree& tree, Point& point) {
  spend(200);
  const auto part = [&](std::size_t i) {
    Fraction value = value_of(tree.parts[i], point);
    const auto bits = static_cast<double>(value.numerator().bits() + value.denominator().bits());
    spend(10 * multiply_work(bits, bits));
    return value;
  };
  Fraction all = tree.kind == Form::product ? 1 : 0;
  switch (tree.kind) {
    case Form::number:
      return tree.number;
    case Form::symbol:
      if (!point.contains(tree.name)) throw Intractable();
      return point.at(tree.name);
    case Form::sum:
    case Form::product:
      for (std::size_t i = 0; i < tree.parts.size(); ++i)
        all = tree.kind == Form::sum ? all + part(i) : all * part(i);
      return all;
    case Form::fraction:
      return divided_by(part(0), part(1));
    case Form::power: {
      const std::int64_t exponent = whole_value(part(1));
      const Fraction size = power(part(0), std::abs(exponent));
      return exponent < 0 ? divided_by(1, size) : size;
    }
    case Form::quotient:
      return divided_by(part(0), part(1)).floor();
    case Form::remainder:
      return part(0) - part(1) * divided_by(part(0), part(1)).floor();
    case Form::binomial: {
      const std::int64_t n = whole_value(part(0));
      const std::int64_t k = whole_value(part(1));
      if (n < 0) throw Intractable();
      return k < 0 || k > n ? 0 : binomial(n, k);
    }
    case Form::series:
      return series_value(tree, point);
    case Form::abbreviation:
      break;
  }
  return part(0);
}

}  // namespace

std::size_t Tree::length() const {
  if (kind == Form::number) return number.to_string().size() + (number.is_whole() ? 0 : 2);
  if (kind == Form::symbol || kind == Form::abbreviation) return 1;
  std::size_t all = kind == Form::sum ? 2 * parts.size() : kind == Form::product ? 0 : 2;
  for (const Tree& part : parts) all += part.length();
  return all;
}

std::optional<Fraction> evaluated(const Tree& tree, const Point& point) {
  Point with_indices = point;
  try {
    return value_of(tree, with_indices);
  } catch (const Intractable&) {
    return std::nullopt;
  }
}

}  // namespace odds::symbolic
