// Emptiness by Fourier–Motzkin elimination, with each monomial as a variable and each inequality rounded to
// the integers. It can be exponential in the number of variables, so it stops at a fixed number of rows.
#include "symbolic/region.h"

#include <algorithm>

#include "algebra/poly.h"
#include "base/budget.h"

namespace odds::symbolic {
namespace {

constexpr std::size_t kMostRows = 300;

bool is_constraint(const Expr& e) {
  return e.denominator().empty() &&
         std::ranges::all_of(indeterminates_of(e.numerator()), [](const auto& it) { return it->is_whole(); });
}

Expr tightened(const Expr& e) {
  if (!is_constraint(e)) throw Intractable();
  Polynomial varying = e.numerator();
  varying.erase(Monomial());
  if (varying.empty()) return constant_term(e.numerator()).sign() < 0 ? -1 : 0;
  const Fraction unit = content_of(varying);
  add_term(varying, {}, unit * (constant_term(e.numerator()) / unit).floor());
  return Expr(scaled(varying, inverse(unit)));
}

/// What holds of an atom wherever it is defined.
std::vector<Expr> facts_about(const Indeterminate& atom) {
  if (atom->kind == Atom::Kind::symbol) return {};
  const Expr it(atom);
  if (atom->kind == Atom::Kind::binomial) return {it};
  const Expr& a = atom->operands[0];
  const Expr& b = atom->operands[1];
  if (!is_constraint(a) || !is_constraint(b)) return {};
  const Expr left = a - b * (atom->kind == Atom::Kind::quotient ? it : quotient_of(a, b));
  if (atom->kind == Atom::Kind::quotient) return {left, b - 1 - left};
  return {it, b - 1 - it, left - it, it - left};
}

class System {
 public:
  void add(const Expr& e) {
    const Fraction unit = content_of(e.numerator());
    Row row(1);
    for (const auto& [monomial, coefficient] : e.numerator()) {
      const std::size_t column = columns_.try_emplace(monomial, columns_.size()).first->second;
      row.resize(std::max(row.size(), column + 1));
      row[column] = (coefficient / unit).numerator();
    }
    rows_.push_back(std::move(row));
    for (const Indeterminate& atom : indeterminates_of(e.numerator())) {
      if (atom->kind == Atom::Kind::symbol || !described_.insert(atom).second) continue;
      for (const Expr& fact : facts_about(atom)) add(fact);
    }
  }

  bool may_hold() {
    spend(600 * static_cast<double>(rows_.size()));
    for (Row& row : rows_) row.resize(columns_.size());
    for (std::size_t column = columns_.size(); column-- > 1 && rows_.size() <= kMostRows;) eliminate(column);
    return std::ranges::none_of(rows_, [](const Row& row) { return row.size() == 1 && row[0].sign() < 0; });
  }

 private:
  /// The constant, and then the coefficients.
  using Row = Poly;

  void eliminate(std::size_t column) {
    std::vector<Row> next;
    for (const Row& a : rows_) {
      if (a[column].is_zero()) next.emplace_back(a.begin(), a.end() - 1);
      for (std::size_t r = 0; a[column].sign() > 0 && r < rows_.size(); ++r) {
        const Row& b = rows_[r];
        if (b[column].sign() >= 0) continue;
        spend(100 * static_cast<double>(column));
        Row& sum = next.emplace_back(column);
        Integer unit;
        for (std::size_t c = 0; c < column; ++c) {
          sum[c] = b[c] * a[column] - a[c] * b[column];
          if (c > 0) unit = gcd(unit, sum[c]);
        }
        for (std::size_t c = 0; unit > 1 && c < column; ++c) sum[c] = floor_quotient(sum[c], unit);
      }
    }
    std::ranges::sort(next);
    next.erase(std::unique(next.begin(), next.end()), next.end());
    rows_ = std::move(next);
  }

  std::map<Monomial, std::size_t> columns_{{Monomial(), 0}};
  std::set<Indeterminate> described_;
  std::vector<Row> rows_;
};

}  // namespace

Expr opposite_of(const Expr& e) {
  return -tightened(e) - 1;
}

bool Region::admits(const Expr& constraint) const {
  if (const std::optional<Fraction> value = constraint.constant()) return value->sign() >= 0;
  if (constraints_.contains(constraint)) return true;
  System system;
  system.add(constraint);
  for (const Expr& each : constraints_) system.add(each);
  return system.may_hold();
}

bool Region::implies(const Expr& e) const {
  if (const std::optional<Fraction> value = e.constant()) return value->sign() >= 0;
  return is_constraint(e) && (constraints_.contains(e) || !admits(opposite_of(e)));
}

std::optional<Region> Region::where(const Expr& e) const {
  if (implies(e)) return *this;
  const Expr constraint = tightened(e);
  if (!admits(constraint)) return std::nullopt;
  Region narrower = keeping([&](const Expr& looser) { return !(looser - constraint).constant(); });
  narrower.constraints_.insert(constraint);
  return narrower;
}

std::optional<Region> Region::unless(const Expr& e) const {
  return where(opposite_of(e));
}

std::optional<Region> Region::within(const Region& other) const {
  std::optional<Region> both = *this;
  for (const Expr& constraint : other.constraints_) {
    if (both) both = both->where(constraint);
  }
  return both;
}

std::vector<Region> Region::outside(const Region& other) const {
  std::vector<Region> parts;
  std::optional<Region> rest = *this;
  for (auto constraint = other.constraints_.begin(); rest && constraint != other.constraints_.end();
       ++constraint) {
    if (std::optional<Region> part = rest->unless(*constraint)) parts.push_back(std::move(*part));
    rest = rest->where(*constraint);
  }
  return parts;
}

Region Region::keeping(const std::function<bool(const Expr&)>& test) const {
  Region kept = *this;
  std::erase_if(kept.constraints_, std::not_fn(test));
  return kept;
}

Region Region::beyond(const Region& given) const {
  Region needed = *this;
  for (const Expr& constraint : constraints_) {
    needed.constraints_.erase(constraint);
    Region others = given;
    others.constraints_.insert(needed.constraints_.begin(), needed.constraints_.end());
    if (!others.implies(constraint)) needed.constraints_.insert(constraint);
  }
  return needed;
}

std::optional<Region> Region::at(const Expr& atom, const Expr& value) const {
  std::optional<Region> slice = Region();
  for (const Expr& constraint : constraints_) {
    if (slice) slice = slice->where(substituted(constraint, atom, value));
  }
  return slice;
}

}  // namespace odds::symbolic
