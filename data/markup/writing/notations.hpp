#pragma once

#include <cstdint>
#include <string>

#include "ogive/data/markup/writing/runs.hpp"

namespace ogive::data::markup {

enum class Emphasis : std::uint8_t { dropped, shown };

/// With the three marks of a plain text, and maths in Unicode characters.
[[nodiscard]] std::string write_plain(const Blocks& blocks, Emphasis emphasis);
/// With the least escaping that reads back the same.
[[nodiscard]] std::string write_markdown(const Blocks& blocks);
[[nodiscard]] std::string write_html(const Blocks& blocks);

// Plain text and Markdown share these marks.
[[nodiscard]] std::string fenced_code(const Block& code);
[[nodiscard]] std::string inline_code(const std::string& code);

[[nodiscard]] std::string repeated(std::string_view text, std::size_t count);

}  // namespace ogive::data::markup
