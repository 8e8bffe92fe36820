// Factoring by Kronecker's substitution: each variable becomes a power of one, FLINT factors that image, and
// products of its factors are tried as divisors. The variables are shifted first, which leaves the image few
// factors beyond the true ones. The cost is exponential in their number, so that is capped.
#include <algorithm>
#include <bit>
#include <numeric>

#include "algebra/roots.h"
#include "symbolic/polynomial.h"

namespace odds::symbolic {
namespace {

constexpr std::size_t kLongestImage = 100;
constexpr std::size_t kMostFactorsToCombine = 10;

/// With `x + offset` for each x. The offsets start at `first`, and change sign with it. Those for different
/// `first`s lie on no common line, along which a factor such as `2x - y` would always vanish.
Polynomial shifted(const Polynomial& p, const std::set<Indeterminate>& variables, std::int64_t first) {
  Polynomial result;
  for (const auto& [monomial, coefficient] : p) {
    Polynomial term = constant_polynomial(coefficient);
    for (const auto& [variable, exponent] : monomial) {
      const std::int64_t place = std::distance(variables.begin(), variables.find(variable));
      const std::int64_t offset = first + (first < 0 ? -place : place) * (place + first * first % 13);
      const Polynomial moved = plus({{{{variable, 1}}, 1}}, constant_polynomial(offset));
      for (int i = 0; i < exponent; ++i) term = times(term, moved);
    }
    result = plus(std::move(result), term);
  }
  return result;
}

/// A monomial's exponents as the digits of one number.
class Kronecker {
 public:
  explicit Kronecker(const Polynomial& p) {
    for (const auto& term : p) {
      for (const auto& [variable, exponent] : term.first)
        radices_[variable] = std::max(radices_[variable], static_cast<std::size_t>(exponent) + 1);
    }
  }

  [[nodiscard]] double size() const {
    double all = 1;
    for (const auto& radix : radices_) all *= static_cast<double>(radix.second);
    return all;
  }

  /// The coefficients are integers.
  [[nodiscard]] Poly image(const Polynomial& p) const {
    Poly packed(static_cast<std::size_t>(size()));
    for (const auto& [monomial, coefficient] : p) {
      std::size_t place = 0;
      for (auto radix = radices_.rbegin(); radix != radices_.rend(); ++radix)
        place = place * radix->second + (monomial.contains(radix->first) ? monomial.at(radix->first) : 0);
      packed[place] = coefficient.numerator();
    }
    drop_trailing_zeros(packed);
    return packed;
  }

  [[nodiscard]] Polynomial preimage(const Poly& packed) const {
    Polynomial p;
    for (std::size_t place = 0; place < packed.size(); ++place) {
      Monomial monomial;
      std::size_t rest = place;
      for (const auto& [variable, radix] : radices_) {
        if (rest % radix != 0) monomial[variable] = static_cast<int>(rest % radix);
        rest /= radix;
      }
      add_term(p, monomial, packed[place]);
    }
    return p;
  }

 private:
  std::map<Indeterminate, std::size_t> radices_;
};

/// For a polynomial with integer coefficients and a constant term.
std::vector<Polynomial> divisors_of(Polynomial p, const Kronecker& packing, bool has_one_variable) {
  std::vector<Poly> images;
  for (const Factor& factor : irreducible_factors(packing.image(p)))
    images.insert(images.end(), factor.power, factor.base);
  std::vector<Polynomial> found;
  if (has_one_variable) {
    for (const Poly& image : images) found.push_back(packing.preimage(image));
    return found;
  }
  std::vector<unsigned> subsets(images.size() > kMostFactorsToCombine ? 0 : (1U << images.size()) - 1);
  std::iota(subsets.begin(), subsets.end(), 1U);
  std::ranges::stable_sort(subsets, {}, [](unsigned subset) { return std::popcount(subset); });
  unsigned used = 0;
  for (const unsigned subset : subsets) {
    if ((subset & used) != 0) continue;
    Poly product{1};
    for (std::size_t i = 0; i < images.size(); ++i) {
      if ((subset >> i & 1U) != 0) product = multiply(product, images[i]);
    }
    Polynomial divisor = packing.preimage(product);
    if (std::optional<Polynomial> rest = divided(p, divisor)) {
      p = std::move(*rest);
      found.push_back(std::move(divisor));
      used |= subset;
    }
  }
  if (!constant_of(p)) found.push_back(std::move(p));
  return found;
}

Polynomial primitive(const Polynomial& p) {
  return scaled(p, inverse(content_of(p)) * p.rbegin()->second.sign());
}

bool is_linear(const Polynomial& p) {
  return std::ranges::all_of(p, [](const auto& term) {
    return term.first.empty() || (term.first.size() == 1 && term.first.begin()->second == 1);
  });
}

}  // namespace

Factored factored(const Polynomial& p) {
  Polynomial rest = primitive(p);
  Factored result{.constant = p.rbegin()->second / rest.rbegin()->second};
  for (const Indeterminate& variable : indeterminates_of(p)) {
    const Polynomial alone{{{{variable, 1}}, 1}};
    for (; std::optional<Polynomial> lower = divided(rest, alone); ++result.factors[alone]) rest = *lower;
  }
  if (constant_of(rest)) return result;
  const Kronecker packing(rest);
  const std::set<Indeterminate> variables = indeterminates_of(rest);
  if (!is_linear(rest) && packing.size() <= kLongestImage) {
    for (const std::int64_t offset : {3, 7, 101}) {
      const Polynomial moved = shifted(rest, variables, offset);
      if (constant_term(moved).is_zero()) continue;
      for (const Polynomial& divisor : divisors_of(moved, packing, variables.size() == 1))
        ++result.factors[primitive(shifted(divisor, variables, -offset))];
      return result;
    }
  }
  ++result.factors[rest];
  return result;
}

}  // namespace odds::symbolic
