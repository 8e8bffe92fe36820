#include "report/charts/looks.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace odds::report {
namespace {

using Rgb = std::uint32_t;

constexpr Rgb kBlack = 0x000000;
constexpr Rgb kWhite = 0xFFFFFF;

/// The first eight are Okabe and Ito's, with grey for their yellow, and stay apart under each kind of colour
/// blindness. Most of the rest are Paul Tol's.
constexpr std::array<Rgb, 20> kColours{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, kBlack,
                                       0x999999, 0x332288, 0x999933, 0x882255, 0x44AA99, 0xEE3377, 0x117733,
                                       0xAA4499, 0x8C510A, 0x6699CC, 0xCC3311, 0x66AA00, 0x7744EE};
constexpr std::array kDashes{"none", "7 3", "2 3", "9 3 2 3", "13 4"};
constexpr std::array kMarkers{"m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0 -6.4 0z", "m-3 -3h6v6h-6z",
                              "m0 -4.2l4 7.2h-8z", "m0 -4.2l4.2 4.2l-4.2 4.2l-4.2 -4.2z",
                              "m0 4.2l4 -7.2h-8z"};
/// For black and white, where solid greys and hatching take turns.
constexpr std::array<Rgb, 4> kGreys{0x333333, kWhite, 0x999999, 0xD9D9D9};
constexpr std::array kHatchings{"M-2 2l4-4M0 8l8-8M6 10l4-4", "M0 2h8M0 6h8", "M0 0l8 8M0 8l8-8",
                                "M-2 6l4 4M0 0l8 8M6-2l4 4",  "M2 0v8M6 0v8", "M1 2h2M5 6h2"};

double channel(Rgb colour, unsigned place) {
  return colour >> (8 * place) & 0xFFU;
}

Rgb mixed(Rgb from, Rgb to, double share) {
  Rgb mix = 0;
  for (unsigned place = 0; place < 3; ++place)
    mix |= static_cast<Rgb>(std::lround(std::lerp(channel(from, place), channel(to, place), share)))
           << (8 * place);
  return mix;
}

/// WCAG's relative luminance, near enough.
double luminance(Rgb colour) {
  const auto linear = [&](unsigned place) { return std::pow(channel(colour, place) / 255, 2.2); };
  return 0.2126 * linear(2) + 0.7152 * linear(1) + 0.0722 * linear(0);
}

std::string css(Rgb light, Rgb dark, Medium medium) {
  return medium == Medium::screen ? fmt::format("light-dark(#{:06X}, #{:06X})", light, dark)
                                  : fmt::format("#{:06X}", light);
}

Rgb along(const std::array<Rgb, 3>& stops, double share) {
  return share < 0.5 ? mixed(stops[0], stops[1], 2 * share) : mixed(stops[1], stops[2], 2 * share - 1);
}

Rgb ink_on(Rgb fill) {
  return luminance(fill) > 0.18 ? kBlack : kWhite;
}

}  // namespace

Inks inks_for(Medium medium) {
  const bool is_black = medium == Medium::black_and_white;
  return {.text = css(is_black ? kBlack : 0x222222, 0xE9EBF0, medium),
          .faint = css(is_black ? kBlack : 0x595959, 0xA2A8B6, medium),
          .rule = css(0xE0E0E0, 0x30343F, medium),
          .paper = css(kWhite, 0x1A1D24, medium)};
}

Look look_of(std::size_t series, bool has_markers, Medium medium) {
  const std::size_t round = series / kColours.size();
  const char* marker = has_markers ? kMarkers[series % kMarkers.size()] : "";
  if (medium == Medium::black_and_white) {
    const std::size_t turn = series / kDashes.size();
    const bool is_grey = series < 2 || (series < 2 * kGreys.size() - 1 && series % 2 == 1);
    return {
        .colour = css(!has_markers && turn % 2 == 1 ? 0x808080 : kBlack, 0, medium),
        .dashes = kDashes[(series + (has_markers ? turn : 0)) % kDashes.size()],
        .marker = marker,
        .hatching = is_grey ? "" : kHatchings[(series < 7 ? series / 2 - 1 : series - 4) % kHatchings.size()],
        .fill = css(is_grey ? kGreys[(series + 1) / 2] : kGreys[1 + series / 10 % 3], 0, medium)};
  }
  const Rgb colour = kColours[series % kColours.size()];
  const Rgb lighter = mixed(colour, kWhite, colour == kBlack ? 0.9 : luminance(colour) < 0.1 ? 0.45 : 0.2);
  return {.colour = css(colour, lighter, medium),
          .dashes = kDashes[(round + (has_markers ? 0 : series)) % kDashes.size()],
          .marker = marker,
          .fill = css(colour, lighter, medium)};
}

Shade shade_of(double share, Medium medium) {
  const Rgb light = medium == Medium::black_and_white ? mixed(0xFAFAFA, 0x222222, share)
                                                      : along({0xF6FAFE, 0x60A8D6, 0x062E68}, share);
  const Rgb dark = along({0x14161C, 0x14548A, 0x8CCBF5}, share);
  return {.fill = css(light, dark, medium), .ink = css(ink_on(light), ink_on(dark), medium)};
}

}  // namespace odds::report
