#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/records/passage.hpp"
#include "ogive/data/records/text.hpp"

namespace ogive::tools {

/// A stem, option or explanation as a terminal can show it, with "[image: alt]" for a picture.
[[nodiscard]] std::string for_terminal(const data::Text& text);

/// The same wrapped after a label, with the later lines indented past it.
[[nodiscard]] std::string labelled_paragraph(std::string_view label, const data::Text& text);

/// A case study under its heading, and a blank line. Empty for one without a text.
[[nodiscard]] std::string passage_text(const std::optional<data::Passage>& passage);

}  // namespace ogive::tools
