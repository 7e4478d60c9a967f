#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ogive/data/markup/model/document.hpp"

namespace ogive::data {

enum class Script : std::uint8_t { sub, super };

/// Adds lowered or raised text to a line: as Unicode characters if each has one (H₂O, 10⁻³), and else as maths.
/// Give it neighbouring runs of one script as one text.
void append_script(Line& line, std::string_view text, Script script);

/// With ordinary spaces in place of no-break ones.
[[nodiscard]] std::string with_plain_spaces(std::string_view text);

/// The same, and in place of tabs and line breaks.
[[nodiscard]] std::string on_one_line(std::string_view text);

/// The `label` of maths that is set apart, as between $$ and $$.
inline constexpr std::string_view kDisplayMaths = "display";

/// A set of kinds of span, from bold to link.
using Styles = std::uint8_t;
[[nodiscard]] constexpr Styles style_bit(Span::Kind kind) { return 1U << static_cast<unsigned>(kind); }

/// The number of a list's item, without its stop, in one of HTML's styles: '1', 'a', 'A', 'i' or 'I'.
[[nodiscard]] std::string list_number(long number, char style);

}  // namespace ogive::data
