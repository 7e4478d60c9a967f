#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The one model of marked-up text: its lines as a reader sees them, and what is special about stretches of them.
// Plain text, Markdown, HTML and Word all become this, whether they hold a whole bank or one option.

namespace ogive::data {

/// Stands in a line's text for a picture or another medium.
inline constexpr std::string_view kObjectMark = "\ufffc";

/// Bytes `begin` to `end` of a line's text. Spans may nest and overlap.
struct Span {
  enum class Kind : std::uint8_t {
    bold,
    italic,
    underline,
    strike,
    highlight,  // Marked or coloured, which is how some authors show the key.
    code,
    maths,    // The text is TeX.
    link,     // To `address`.
    picture,  // Over a kObjectMark, with its `address` and `label`.
    medium,   // The same for what cannot be shown: sound, video, a frame, an embedded object.
    named,    // An HTML element that opens on this line; `label` holds its classes and id.
  };

  Kind kind = Kind::bold;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string address;
  std::string label;

  friend bool operator==(const Span&, const Span&) = default;
};

/// A line break of the source, soft or hard, always ends a line. No line is empty, except a rule or a list item.
struct Line {
  enum class Kind : std::uint8_t {
    prose,
    heading,
    code,      // A whole fenced or preformatted block; `marker` is its language.
    verbatim,  // One line of Markdown's indented code, which in a bank is as often an indented option.
    row,       // Of a table, with tabs between its cells, even empty ones at either end.
    rule,
    data,  // The content of a script element, which is never shown.
  };
  enum class Box : std::uint8_t { none, empty, ticked };

  std::string text;    // Without markup, and trimmed.
  std::string marker;  // Of the list item that opens here, as it is shown: "-", "3.", "b)", "IV.".
  std::vector<Span> spans;
  std::uint32_t number = 0;  // The line in the file, from 1; in a Word file, the paragraph.
  std::uint16_t indent = 0;  // In spaces that the reader sees, apart from those of lists.
  std::uint8_t depth = 0;    // The lists that it stands in.
  std::uint8_t level = 0;    // Of a heading, from 1.
  Kind kind = Kind::prose;
  Box box = Box::none;  // Of a task list, a check box or a radio button.
  bool gap = false;     // It opens a paragraph: a blank line or a margin stands above it.
  bool quoted = false;  // In a block quotation.
  bool folded = false;  // In a details element, so hidden until the reader opens it.

  [[nodiscard]] bool is_prose() const { return kind == Kind::prose; }
  [[nodiscard]] bool is_heading() const { return kind == Kind::heading; }
  [[nodiscard]] bool is_code() const { return kind == Kind::code; }
  [[nodiscard]] bool is_row() const { return kind == Kind::row; }
  [[nodiscard]] bool is_rule() const { return kind == Kind::rule; }
  /// Whether it parts what stands above it from what stands below.
  [[nodiscard]] bool divides() const { return is_heading() || is_rule(); }
  /// Where a view into the text begins.
  [[nodiscard]] std::uint32_t offset_of(std::string_view part) const { return part.data() - text.data(); }

  /// Keeps bytes `begin` to `end` of the text, trimmed, with their spans.
  void keep(std::size_t begin, std::size_t end = std::string::npos);
  /// Adds text to the end, with a span over it.
  void append(std::string_view more, Span span);
  /// Whether spans of this kind cover all of the text but its spaces.
  [[nodiscard]] bool is_all(Span::Kind style) const;

  friend bool operator==(const Line&, const Line&) = default;
};

using Document = std::vector<Line>;
using Lines = std::span<const Line>;

}  // namespace ogive::data
