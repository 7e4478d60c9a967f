#pragma once

#include <string>
#include <string_view>

#include "ogive/data/records/text.hpp"

namespace ogive::tools {

/// A stem, option or explanation as a terminal can show it, with "[image: alt]" for a picture.
[[nodiscard]] std::string for_terminal(const data::Text& text);

/// The same wrapped after a label, with the later lines indented past it.
[[nodiscard]] std::string labelled_paragraph(std::string_view label, const data::Text& text);

}  // namespace ogive::tools
