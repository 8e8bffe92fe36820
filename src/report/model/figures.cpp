#include "report/model/figures.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <optional>

#include "base/budget.h"

namespace odds::report {
namespace {

constexpr std::int64_t kShortFractionBits = 40;
/// In CSV, when no number of digits is asked for.
constexpr int kSignificantDigits = 15;

/// `numerator / denominator` in units of 10^-places: cut towards zero, or else with halves away from zero.
Integer rounded(const Integer& numerator, const Integer& denominator, std::int64_t places, bool truncates) {
  spend(200 + multiply_work(static_cast<double>(denominator.bits()),
                            64 + 4 * static_cast<double>(std::abs(places))));
  const Integer unit = power(Integer(10), std::abs(places));
  const Integer over = places < 0 ? denominator * unit : denominator;
  return floor_quotient((abs(places < 0 ? numerator : numerator * unit) << 1) + (truncates ? 0 : over),
                        over << 1) *
         numerator.sign();
}

std::string with_point(const Integer& units, std::int64_t places) {
  std::string digits = abs(units).to_string();
  const auto decimals = static_cast<std::size_t>(places);
  if (digits.size() <= decimals) digits.insert(0, decimals + 1 - digits.size(), '0');
  if (places > 0) digits.insert(digits.size() - decimals, ".");
  return (units.sign() < 0 ? "-" : "") + digits;
}

/// An interval whose ends share one denominator, and how it is to lose its last digits.
struct ScaledInterval {
  ScaledInterval(const Interval& number, const Style& style)
      : denominator(lcm(number.low.denominator(), number.high.denominator())),
        low(number.low.numerator() * exact_quotient(denominator, number.low.denominator())),
        high(number.high.numerator() * exact_quotient(denominator, number.high.denominator())),
        truncates(style.truncates) {}
  ScaledInterval(const Chance& chance, const Style& style)
      : denominator(chance.total),
        low(chance.weight),
        high(chance.weight + chance.slack),
        truncates(style.truncates) {}

  [[nodiscard]] ScaledInterval in_percent() const {
    ScaledInterval shown = *this;
    shown.low *= 100;
    shown.high *= 100;
    return shown;
  }

  /// The most places, up to those asked for, on which both ends agree.
  [[nodiscard]] std::optional<std::pair<Integer, std::int64_t>> agreed(std::int64_t places,
                                                                       std::int64_t fewest) const {
    for (; places >= fewest; --places) {
      Integer units = rounded(low, denominator, places, truncates);
      if (low == high || units == rounded(high, denominator, places, truncates))
        return std::pair(std::move(units), places);
    }
    return std::nullopt;
  }

  Integer denominator;
  Integer low;
  Integer high;
  bool truncates;
};

std::string fixed(const ScaledInterval& number, std::int64_t places) {
  // Fewer places would do for rounding. But cut off, all that is known of 0.3 may be that it starts with 0.
  if (const auto found = number.agreed(places, number.truncates ? places : 0))
    return with_point(found->first, found->second);
  if (number.truncates) {
    return fmt::format("{} to {}", with_point(rounded(number.low, number.denominator, places, true), places),
                       with_point(rounded(number.high, number.denominator, places, true), places));
  }
  return fmt::format("{} to {}", floor_quotient(number.low, number.denominator).to_string(),
                     (-floor_quotient(-number.high, number.denominator)).to_string());
}

/// The power of ten of the first digit of a positive fraction.
std::int64_t magnitude(const Integer& numerator, const Integer& denominator) {
  auto exponent = static_cast<std::int64_t>(
                      std::floor((log2_size(numerator) - log2_size(denominator)) * std::log10(2.0))) +
                  1;
  const auto below = [&] {
    const Integer unit = power(Integer(10), std::abs(exponent));
    return exponent < 0 ? numerator * unit < denominator : numerator < denominator * unit;
  };
  while (below()) --exponent;
  return exponent;
}

/// Nothing if not even the first digit is known.
std::optional<std::string> scientific(const ScaledInterval& number, std::int64_t decimals) {
  if (number.low.sign() * number.high.sign() <= 0) return std::nullopt;
  std::int64_t exponent = magnitude(abs(number.low), number.denominator);
  auto found = number.agreed(decimals - exponent, -exponent);
  if (!found) return std::nullopt;
  const std::int64_t places = found->second + exponent;
  if (abs(found->first) == power(Integer(10), places + 1)) {
    found->first.divide_exactly(10);
    ++exponent;
  }
  return fmt::format("{}e{}", with_point(found->first, places), exponent);
}

/// For a spreadsheet: as many digits as it can hold, and no trailing zeros if it is exact.
std::string significant(ScaledInterval number) {
  number.truncates = number.truncates && number.low == number.high;
  if (number.low.sign() * number.high.sign() <= 0)
    return number.low == number.high ? "0" : fixed(number, kSignificantDigits);
  const std::int64_t exponent = magnitude(abs(number.low), number.denominator);
  const std::optional<std::string> small =
      exponent < -5 ? scientific(number, kSignificantDigits - 1) : std::nullopt;
  std::string text =
      small ? *small : fixed(number, std::max<std::int64_t>(kSignificantDigits - 1 - exponent, 0));
  if (number.low != number.high || text.find('.') == std::string::npos) return text;
  const std::size_t end = std::min(text.find('e'), text.size());
  std::size_t kept = text.find_last_not_of('0', end - 1) + 1;
  if (text[kept - 1] == '.') --kept;
  return text.erase(kept, end - kept);
}

std::string percent(ScaledInterval chance, std::int64_t places) {
  if (chance.high.is_zero() || chance.low == chance.denominator) return chance.high.is_zero() ? "0%" : "100%";
  chance = chance.in_percent();
  if (chance.truncates) return fixed(chance, places) + "%";
  if (rounded(chance.high, chance.denominator, places, false).is_zero())
    return "<" + with_point(1, places) + "%";
  const auto found = chance.agreed(places, 0);
  if (!found) return fixed(chance, places) + "%";
  // Only a certainty reads as 0% or 100%, however few digits are known.
  const auto& [units, known] = *found;
  if (units.is_zero()) return "<" + with_point(1, known) + "%";
  return (units == power(Integer(10), known + 2) ? ">" + with_point(units - 1, known)
                                                 : with_point(units, known)) +
         "%";
}

}  // namespace

double error_bound(double error, double value) {
  const double unit =
      std::nextafter(std::abs(value), std::numeric_limits<double>::infinity()) - std::abs(value);
  return (error + unit) * (1 + 1e-15);
}

Interval Chance::to_interval() const {
  const Fraction least(weight, total);
  return {least, slack.is_zero() ? least : Fraction(weight + slack, total)};
}

Chance Chance::of(const Fraction& least, const Fraction& missing_mass) {
  const ScaledInterval both(Interval(least, least + missing_mass), {});
  return {.weight = both.low, .total = both.denominator, .slack = both.high - both.low};
}

double Chance::to_double() const {
  const bool narrow = !slack.is_zero() && slack.bits() + 10 < weight.bits();
  return nearest_double(narrow ? weight + (slack >> 1) : weight, total);
}

std::string chance_text(const Chance& chance, const Style& style, bool common_total) {
  if (chance.slack.is_zero() && style.counts && common_total)
    return chance.weight.to_string() + " in " + chance.total.to_string();
  if (chance.slack.is_zero() && (style.counts || style.fractions)) {
    const Fraction exact(chance.weight, chance.total);
    return style.counts && !exact.is_zero()
               ? exact.numerator().to_string() + " in " + exact.denominator().to_string()
               : exact.to_string();
  }
  if (style.for_reading) return percent(ScaledInterval(chance, style), style.places());
  if (style.percents) {
    const ScaledInterval shown = ScaledInterval(chance, style).in_percent();
    return (style.digits ? fixed(shown, *style.digits) : significant(shown)) + "%";
  }
  return style.digits ? fixed(ScaledInterval(chance, style), *style.digits + 2)
                      : significant(ScaledInterval(chance, style));
}

std::string small_chance_text(const Chance& chance, const Style& style) {
  const ScaledInterval plain(chance, style);
  const ScaledInterval shown = plain.in_percent();
  const bool is_small = shown.high * power(Integer(10), style.places()) < shown.denominator * 10;
  const std::optional<std::string> small = is_small ? scientific(shown, 2) : std::nullopt;
  return small ? *small + "%" : percent(plain, style.places());
}

std::string decimal_text(const Interval& number, const Style& style) {
  if (number.is_exact() && number.low.is_whole()) return number.low.to_string();
  if (!style.for_reading)
    return style.digits ? fixed(ScaledInterval(number, style), *style.digits)
                        : significant(ScaledInterval(number, style));
  std::string text = fixed(ScaledInterval(number, style), style.places());
  // A decimal that ends early needs no padding.
  if (number.is_exact() && !style.digits && (number.low * power(Integer(10), style.places())).is_whole())
    text.erase(text.find_last_not_of('0') + 1);
  return text;
}

std::string number_text(const Interval& number, const Style& style) {
  return style.fractions && number.is_exact() ? number.low.to_string() : decimal_text(number, style);
}

std::string figure_text(const Interval& value, bool is_chance, const Style& style) {
  return is_chance ? chance_text(Chance::of(value.low, value.high - value.low), style)
                   : number_text(value, style);
}

std::string value_text(const Interval& value, bool is_chance, const Style& style) {
  std::string text = figure_text(value, is_chance, style);
  if (value.is_exact() && (style.fractions || (is_chance && style.counts) || value.low.is_whole()))
    return text;
  const Interval shown = value * Interval(is_chance ? 100 : 1);
  if (abs(shown.high) * power(Integer(10), style.places()) < 10 && style.places() > 0) {
    if (const std::optional<std::string> small = scientific(ScaledInterval(shown, style), style.places())) {
      text = *small + (is_chance ? "%" : "");
    }
  }
  const bool short_fraction = value.is_exact() && value.low.denominator().bits() <= kShortFractionBits;
  return short_fraction ? fmt::format("{} ({})", text, value.low.to_string()) : text;
}

std::string fixed_text(const Interval& number, std::int64_t places) {
  return fixed(ScaledInterval(number, {}), places);
}

std::string bound_text(const Fraction& error) {
  return error.is_zero() ? "0" : fmt::format("1e{}", magnitude(error.numerator(), error.denominator()) + 1);
}

}  // namespace odds::report
