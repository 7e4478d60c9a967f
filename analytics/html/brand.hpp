#pragma once

#include <string>
#include <string_view>

#include "ogive/data/records/brand.hpp"

namespace ogive::analytics::html {

/// Rules to follow theme.css, which make the owner's colour ("#1a2b3c") its accent; none for an empty colour. The
/// colour is darkened for light pages and lightened for dark ones, just as far as text needs for a contrast of 4.5.
[[nodiscard]] std::string accent_style(std::string_view colour);

/// The markup of the logo and the name, as far as they are set.
[[nodiscard]] std::string logo_and_name(const data::Brand& brand);

}  // namespace ogive::analytics::html
