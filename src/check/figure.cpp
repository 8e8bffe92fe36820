#include "check/figure.h"

#include <algorithm>
#include <charconv>

#include "report/figures.h"
#include "source/text.h"

namespace odds::check {
namespace {

constexpr std::size_t kLongestFigure = 4000;
constexpr std::int64_t kLargestExponent = 400;

/// In small letters, and without spaces.
std::string packed(std::string_view text) {
  std::string plain = in_small_letters(text);
  std::erase(plain, ' ');
  return plain;
}

/// Packed, and without a closing remark or footnote mark, such as `(rare)`, `[1]` or `†`.
std::string bare(std::string_view text) {
  std::string plain = packed(text);
  const std::size_t open = plain.find_last_of("([");
  if (open != std::string::npos && open > 0 &&
      (plain.ends_with(']') ||
       (plain.ends_with(')') && plain.find_first_of("0123456789", open) == std::string::npos)))
    plain.erase(open);
  for (const std::string_view mark : {"†", "‡"}) {
    if (plain.ends_with(mark)) plain.erase(plain.size() - mark.size());
  }
  return plain;
}

bool take_prefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto found =
      std::ranges::find_if(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
  if (found != prefixes.end()) text.remove_prefix(found->size());
  return found != prefixes.end();
}

bool take_suffix(std::string_view& text, std::initializer_list<std::string_view> suffixes) {
  const auto found =
      std::ranges::find_if(suffixes, [&](std::string_view suffix) { return text.ends_with(suffix); });
  if (found != suffixes.end()) text.remove_suffix(found->size());
  return found != suffixes.end();
}

std::optional<Outcome> whole_in(std::string_view text) {
  take_prefix(text, {"+", "±"});
  Outcome value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && value > kLowest && value < kHighest
             ? std::optional(value)
             : std::nullopt;
}

/// Digits with marks between them. Only the last can be a decimal mark, and only if it differs from the rest.
std::optional<Figure> decimal_in(std::string_view text) {
  Figure figure;
  const bool negative = take_prefix(text, {"-"});
  if (const std::size_t e = text.find('e'); e != std::string_view::npos) {
    const std::optional<Outcome> exponent = whole_in(text.substr(e + 1));
    if (!exponent || std::abs(*exponent) > kLargestExponent) return std::nullopt;
    figure.places = -*exponent;
    text = text.substr(0, e);
  }
  if (text.empty() || !is_digit(text.back()) ||
      text.find_first_not_of("0123456789.,'") != std::string_view::npos)
    return std::nullopt;
  const std::size_t last = text.find_last_of(".,");
  std::string_view whole = text;
  if (last != std::string_view::npos && text.find(text[last]) == last) {
    whole = text.substr(0, last);
    figure.mark = text[last];
    figure.may_group =
        figure.places == 0 && text.size() - last == 4 && last >= 1 && last <= 3 && text[0] != '0';
    figure.places += std::ssize(text.substr(last + 1));
  }
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool groups = i > 0 && (whole.size() - i) % 4 == 0;
    if (!is_digit(whole[i]) && !groups) return std::nullopt;
  }
  std::string digits;
  std::ranges::copy_if(text, std::back_inserter(digits), is_digit);
  figure.digits = Integer::parse(digits) * (negative ? -1 : 1);
  return figure;
}

/// Such as `1.2E+01`, which a spreadsheet may write for 12.
std::optional<Outcome> scientific_whole_in(std::string_view text) {
  const std::optional<Figure> figure =
      text.size() <= kLongestFigure && text.find('e') != std::string_view::npos ? decimal_in(text)
                                                                                : std::nullopt;
  return figure ? whole_in(figure->value().to_string()) : std::nullopt;
}

/// For the sides of a fraction, where a mark before three digits groups them.
Figure as_count(Figure figure) {
  if (figure.may_group) figure.places = 0;
  return figure;
}

std::optional<Figure> lone_figure_in(std::string_view text) {
  if (text.size() > kLongestFigure) return std::nullopt;
  const std::string plain = bare(text);
  std::string_view rest = plain;
  for (const std::string_view between : {"/", "outof", "in"}) {
    const std::size_t at = rest.find(between);
    if (at == std::string_view::npos) continue;
    const std::optional<Figure> top = decimal_in(rest.substr(0, at));
    const std::optional<Figure> bottom = decimal_in(rest.substr(at + between.size()));
    if (!top || !bottom || as_count(*top).places != 0 || bottom->digits.sign() <= 0) return std::nullopt;
    Figure figure = as_count(*bottom);
    figure.may_group = false;
    figure.kind = Figure::Kind::one_in;
    if (between == "in" && top->digits.is_one()) return figure;
    if (figure.places != 0) return std::nullopt;
    return Figure{Figure::Kind::fraction, top->digits, 0, figure.digits};
  }
  take_prefix(rest, {"~", "≈", "="});
  const bool below = take_prefix(rest, {"<"});
  const bool above = take_prefix(rest, {">"});
  const bool percent = take_suffix(rest, {"%"}) || take_prefix(rest, {"%"});
  std::optional<Figure> figure = decimal_in(rest);
  if (!figure) return std::nullopt;
  figure->percent = percent;
  figure->may_group = figure->may_group && !percent;
  if (below || above) figure->kind = below ? Figure::Kind::below : Figure::Kind::above;
  return figure;
}

/// Of `A (B)` or `A = B`.
std::optional<std::pair<std::string_view, std::string_view>> two_parts(std::string_view text) {
  for (const std::string_view mark : {"(", "=", "≈"}) {
    const std::size_t at = text.find(mark, 1);
    if (at == std::string_view::npos || (mark == "(" && !text.ends_with(')'))) continue;
    return std::pair(text.substr(0, at),
                     text.substr(at + mark.size(), mark == "(" ? text.size() - at - 2 : text.size()));
  }
  return std::nullopt;
}

Integer rounded(const Fraction& value) {
  return (value + Fraction(1, 2)).floor();
}

}  // namespace

std::string in_small_letters(std::string_view text) {
  std::string small(text);
  for (char& c : small) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return small;
}

Fraction Figure::value() const {
  return kind == Kind::fraction ? Fraction(digits, bottom) : power(Fraction(10), -places) * digits;
}

bool Figure::shows(const Estimate& truth) const {
  if (kind == Kind::below || kind == Kind::above)
    return kind == Kind::below ? truth.low < value() : truth.high > value();
  if (kind == Kind::fraction) return truth.low <= value() && value() <= truth.high;
  if (kind == Kind::one_in && truth.low.sign() <= 0) return false;
  Estimate units = (kind == Kind::one_in ? inverse(truth) : truth) * Estimate(power(Fraction(10), places));
  const bool negative = units.high.sign() < 0;
  if (negative) units = -units;
  const Integer size = negative ? -digits : digits;
  return units.low.floor() <= size && size <= rounded(units.high);
}

bool Figure::is_nearest_double(const Estimate& truth) const {
  const std::size_t length = digits.to_string().size();
  return kind == Kind::decimal && (length == 16 || length == 17) &&
         value().to_double() == truth.middle().to_double();
}

std::string Figure::corrected(const Estimate& truth) const {
  const bool in_fractions = kind == Kind::fraction || (kind == Kind::one_in && truth.low.sign() <= 0);
  if (in_fractions && truth.is_exact()) {
    const Fraction count = truth.low * bottom;
    return count.is_whole() && kind == Kind::fraction ? count.to_string() + "/" + bottom.to_string()
                                                      : truth.low.to_string();
  }
  std::string text = report::fixed_text(kind == Kind::one_in && !in_fractions ? inverse(truth) : truth,
                                        in_fractions ? 12 : std::max<std::int64_t>(places, 0));
  if (mark == ',') std::ranges::replace(text, '.', ',');
  return (kind == Kind::one_in && !in_fractions ? "1 in " : "") + text + (percent ? "%" : "");
}

std::optional<Figure> second_figure_in(std::string_view text) {
  const auto parts = two_parts(text);
  return parts && lone_figure_in(parts->first) ? lone_figure_in(parts->second) : std::nullopt;
}

std::optional<Figure> figure_in(std::string_view text) {
  return lone_figure_in(second_figure_in(text) ? two_parts(text)->first : text);
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  const std::string small = in_small_letters(text);
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return small.find(word) != std::string::npos; });
}

bool speaks_of_chances(std::string_view heading) {
  return mentions(heading, {"chance", "prob", "odds", "%", "percent", "count", "way", "freq", "comb"});
}

bool is_chance(std::string_view text) {
  const std::optional<Figure> figure = figure_in(text);
  return figure && !figure->is_whole() && !outcomes_in(text);
}

bool is_blank(std::string_view text) {
  const std::string plain = packed(text);
  return plain.find_first_not_of('-') == std::string::npos || plain == "n/a" || plain == "na" ||
         plain == "null";
}

std::optional<std::pair<Outcome, Outcome>> outcomes_in(std::string_view text) {
  const std::string plain = bare(text);
  if (const std::optional<Outcome> only = scientific_whole_in(plain)) return std::pair(*only, *only);
  std::string_view rest = plain;
  take_suffix(rest, {":", ".0", ",0", ".00", ",00", "successes", "success", "hits", "hit"});
  const bool up = take_suffix(rest, {"+", "ormore", "orhigher", "orabove", "andup", "orbetter", "andabove",
                                     "andover", "orgreater"}) ||
                  take_prefix(rest, {">=", "≥", "atleast"});
  const bool down = take_suffix(rest, {"-", "orless", "orfewer", "orlower", "orbelow", "orunder", "andbelow",
                                       "andunder", "orworse"}) ||
                    take_prefix(rest, {"<=", "≤", "atmost"});
  const Outcome past = take_prefix(rest, {">"}) ? 1 : take_prefix(rest, {"<"}) ? -1 : 0;
  if (const std::optional<Outcome> only = whole_in(rest))
    return std::pair(down || past < 0 ? kLowest : *only + past, up || past > 0 ? kHighest : *only + past);
  for (const std::string_view between : {"to", "..", "-"}) {
    const std::size_t at = rest.find(between, 1);
    if (at == std::string_view::npos) continue;
    const std::optional<Outcome> first = whole_in(rest.substr(0, at));
    const std::string_view second = rest.substr(at + between.size());
    // Percentile dice show 100 as 00.
    const std::optional<Outcome> last = second == "00" && first > 0 ? 100 : whole_in(second);
    if (first && first <= last) return std::pair(*first, *last);
  }
  return std::nullopt;
}

std::vector<std::string> numbers_in(std::string_view text) {
  if (const std::optional<Outcome> only = scientific_whole_in(packed(text))) return {std::to_string(*only)};
  std::vector<std::string> numbers;
  for (std::size_t at = text.find_first_of("0123456789"); at != std::string_view::npos;
       at = text.find_first_of("0123456789", at)) {
    const bool negative =
        at > 0 && text[at - 1] == '-' && (at == 1 || text[at - 2] == ' ' || text[at - 2] == '=');
    std::string number = negative ? "-" : "";
    bool has_point = false;
    for (; at < text.size(); ++at) {
      const bool point = !has_point && (text[at] == '.' || text[at] == ',') && at + 1 < text.size() &&
                         is_digit(text[at + 1]);
      if (!point && !is_digit(text[at])) break;
      has_point = has_point || point;
      number += point ? '.' : text[at];
    }
    if (has_point) number.erase(number.find_last_not_of('0') + 1);
    if (number.ends_with('.')) number.pop_back();
    numbers.push_back(std::move(number));
  }
  return numbers;
}

}  // namespace odds::check
