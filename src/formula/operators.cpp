// Arithmetic on symbolic numbers. Whatever depends on their order splits the path.
#include "formula/executor.h"

namespace odds::formula {
namespace {

using Kind = Number::Kind;

Expr rounded_down(const Expr& e, const Region& region) {
  if (is_integral(e)) return e;
  Expr below = Fraction(symbolic::content_of(e.numerator()).denominator());
  for (const auto& [factor, count] : e.denominator()) {
    require(region, Expr(factor) - 1);
    below = below * geometric(Expr(factor), count);
  }
  if (!is_integral(e * below)) throw Intractable();
  return quotient_of(e * below, below);
}

/// A divisor that is made of chances is taken on trust: where it is 0, the figure has no value to get wrong.
Expr ratio_of(const Expr& a, const Expr& b, const Region& region) {
  if (is_integral(b) && !region.implies(b - 1)) require(region, -b - 1);
  return a / b;
}

Expr modulo(const Expr& a, const Expr& b, const Region& region) {
  if (!is_integral(a) || !is_integral(b)) throw Intractable();
  require(region, b - 1);
  return remainder_of(a, b);
}

Paths<Expr> greater_of(const Expr& a, const Expr& b, bool highest, const Path& path) {
  return then(split_at_zero(path, a - b), [&](const Path& next, bool is_first) {
    return Paths<Expr>{{next, is_first == highest ? a : b}};
  });
}

}  // namespace

Paths<bool> compared(core::Op op, const Value& a, const Value& b, const Path& path) {
  using core::Op;
  const auto* left = std::get_if<core::Label>(&a.content);
  const auto* right = std::get_if<core::Label>(&b.content);
  if ((left != nullptr || right != nullptr) && (op == Op::equal || op == Op::not_equal))
    return {{path, (left != nullptr && right != nullptr && left->text == right->text) == (op == Op::equal)}};
  const Expr lead = a.as<Number>().value - b.as<Number>().value;
  const auto by_sign = [&](const Path& from, int side, int otherwise) {
    return then(split_at_zero(from, lead * -side), [&](const Path& next, bool is_within) {
      return Paths<bool>{{next, holds(op, is_within ? otherwise : side)}};
    });
  };
  if (holds(op, 0) == holds(op, 1)) return by_sign(path, -1, 0);
  if (holds(op, 0) == holds(op, -1)) return by_sign(path, 1, 0);
  return then(split_at_zero(path, lead), [&](const Path& next, bool is_no_less) {
    return is_no_less ? by_sign(next, 1, 0) : Paths<bool>{{next, holds(op, -1)}};
  });
}

Paths<Value> applied(core::Op op, const Value& a, const Value& b, const Path& path) {
  using core::Op;
  if (is_comparison(op)) {
    return then(compared(op, a, b, path),
                [](const Path& next, bool is_true) { return as_values({{next, is_true ? 1 : 0}}); });
  }
  const auto& [x, left] = a.as<Number>();
  const auto& [y, right] = b.as<Number>();
  const Kind kind =
      left == Kind::fraction || right == Kind::fraction ? Kind::fraction : std::max(left, right);
  const auto give = [&](const Expr& value, Kind its) { return as_values({{path, value}}, its); };
  if (op == Op::divide && kind == Kind::unknown) throw Intractable();
  if (op == Op::add || op == Op::subtract) return give(op == Op::add ? x + y : x - y, kind);
  if (op == Op::multiply) return give(x * y, kind);
  if (op == Op::remainder) return give(modulo(x, y, path.region), kind);
  if (op == Op::maximum || op == Op::minimum)
    return as_values(greater_of(x, y, op == Op::maximum, path), kind);
  if (op == Op::power)
    return give(power_of(x, b.integral()),
                path.region.implies(y) || kind == Kind::fraction ? kind : Kind::unknown);
  const Expr ratio = ratio_of(x, y, path.region);
  const bool rounds = op == Op::divide_down || (op == Op::divide && kind == Kind::whole);
  return rounds ? give(rounded_down(ratio, path.region), Kind::whole) : give(ratio, Kind::fraction);
}

Paths<Value> applied(core::Function function, const Frame& arguments, const Path& path) {
  using core::Function;
  const auto& [x, kind] = arguments[0].as<Number>();
  const auto give = [&](const Expr& value, Kind its) { return as_values({{path, value}}, its); };
  switch (function) {
    case Function::negate:
      return give(-x, kind);
    case Function::abs:
      return as_values(greater_of(x, -x, true, path), kind);
    case Function::floor:
      return give(rounded_down(x, path.region), Kind::whole);
    case Function::ceil:
      return give(-rounded_down(-x, path.region), Kind::whole);
    case Function::round:
      return give(rounded_down(x + Fraction(1, 2), path.region), Kind::whole);
    case Function::clamp:
      require(path.region, arguments[2].as<Number>().value - arguments[1].as<Number>().value);
      return then(applied(core::Op::maximum, arguments[0], arguments[1], path),
                  [&](const Path& next, const Value& it) {
                    return applied(core::Op::minimum, it, arguments[2], next);
                  });
    case Function::quotient:
    case Function::even_quotient: {
      const Number& divisor = arguments[1].as<Number>();
      const Expr ratio = ratio_of(x, divisor.value, path.region);
      const bool is_fraction = kind == Kind::fraction || divisor.kind == Kind::fraction;
      if (function == Function::even_quotient && !is_fraction && !is_integral(ratio)) break;
      return give(ratio, is_fraction ? Kind::fraction : Kind::unknown);
    }
    case Function::all:
    case Function::any:
    case Function::opposite:
    case Function::member:
    case Function::error:
    case Function::total:
    case Function::to_double:
    case Function::square_root:
    case Function::binomial:
    case Function::element:
    case Function::rank:
    case Function::reject:
    case Function::conditioned:
      break;
  }
  throw Intractable();
}

}  // namespace odds::formula
