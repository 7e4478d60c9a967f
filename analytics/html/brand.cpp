#include "ogive/analytics/html/brand.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "ogive/analytics/html/text.hpp"

namespace ogive::analytics::html {
namespace {

using Rgb = std::array<int, 3>;  // From 0 to 255.

/// What an accent must go with in one of the two schemes of theme.css.
struct ColourScheme {
  Rgb card;
  Rgb hardest_ground;  // --neutral-tint, on which an accent stands out least.
  Rgb ink;             // An accent gains contrast by moving toward this.
  double tint_share;
};

constexpr ColourScheme kLightScheme{{255, 255, 255}, {0xec, 0xee, 0xf3}, {0, 0, 0}, 0.1};
constexpr ColourScheme kDarkScheme{{0x19, 0x1d, 0x27}, {0x28, 0x2d, 0x3b}, {255, 255, 255}, 0.14};

Rgb blend(Rgb from, const Rgb& to, double share) {
  std::ranges::transform(from, to, from.begin(), [share](int one, int other) {
    return static_cast<int>(std::lround(std::lerp(one, other, share)));
  });
  return from;
}

/// Relative luminance, and below it the contrast ratio, as WCAG 2 defines them.
double luminance_of(const Rgb& colour) {
  const auto linear = [](int channel) {
    const double share = channel / 255.0;
    return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(colour[0]) + 0.7152 * linear(colour[1]) + 0.0722 * linear(colour[2]);
}

bool is_readable_on(const Rgb& text, const Rgb& ground) {
  constexpr double kLeastContrast = 4.55;
  const double ratio = (luminance_of(text) + 0.05) / (luminance_of(ground) + 0.05);
  return std::max(ratio, 1.0 / ratio) >= kLeastContrast;
}

std::string css_colour(const Rgb& colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

std::string accent_rule(const Rgb& wanted, const ColourScheme& scheme) {
  const Rgb tint = blend(scheme.card, wanted, scheme.tint_share);
  Rgb accent = wanted;
  for (int percent = 1; percent <= 100; ++percent) {
    if (is_readable_on(accent, tint) && is_readable_on(accent, scheme.hardest_ground) &&
        is_readable_on(accent, scheme.card)) {
      break;
    }
    accent = blend(wanted, scheme.ink, percent / 100.0);
  }
  return fmt::format(":root {{ --accent: {}; --accent-tint: {}; }}", css_colour(accent), css_colour(tint));
}

}  // namespace

std::string accent_style(std::string_view colour) {
  if (colour.empty()) {
    return "";
  }
  const auto channel = [colour](std::size_t at) { return std::stoi(std::string(colour.substr(at, 2)), nullptr, 16); };
  const Rgb wanted{channel(1), channel(3), channel(5)};
  return fmt::format("{}\n@media screen and (prefers-color-scheme: dark) {{ {} }}\n", accent_rule(wanted, kLightScheme),
                     accent_rule(wanted, kDarkScheme));
}

std::string logo_and_name(const data::Brand& brand) {
  const std::string logo =
      fmt::format(R"(<img class="logo" src="{}" alt="{}">)", escape(brand.logo), brand.name.empty() ? "Logo" : "");
  return (brand.logo.empty() ? "" : logo) +
         (brand.name.empty() ? "" : fmt::format("<bdi>{}</bdi>", escape(brand.name)));
}

}  // namespace ogive::analytics::html
