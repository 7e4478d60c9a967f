#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ogive::data::markup {

/// A stretch of Markdown that is written in another language.
struct Island {
  enum class Kind : std::uint8_t { maths, display_maths, html };

  Kind kind = Kind::maths;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string_view content;
};

/// A copy of Markdown in which what must not be read as markup is overwritten, byte for byte: islands, the stars of
/// 2*3*4 and *.txt, and the brackets of List<String>. The parser is given the copy, and the text is taken from the same
/// offsets of the source, so a mask that falls in code does no harm.
struct MaskedMarkdown {
  std::string text;  // Empty if nothing needs a mask.
  std::vector<Island> islands;
};

[[nodiscard]] MaskedMarkdown mask_markdown(std::string_view markdown);

/// The line without the indent, quotation marks and list markers before its content.
[[nodiscard]] std::string_view without_containers(std::string_view line);

}  // namespace ogive::data::markup
