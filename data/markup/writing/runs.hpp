#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "ogive/data/markup/model/document.hpp"
#include "ogive/data/markup/model/line_builder.hpp"

// Lines cut into pieces that do not overlap, which is the form in which every notation writes them.

namespace ogive::data::markup {

struct Run {
  enum class Kind : std::uint8_t { words, code, maths, display_maths, picture };

  Kind kind = Kind::words;
  Styles emphases = 0;
  std::string text;     // A picture's description.
  std::string address;  // A picture's data URI.

  [[nodiscard]] bool is_maths() const { return kind == Kind::maths || kind == Kind::display_maths; }
};
using Runs = std::vector<Run>;

/// A line, a block of code or a whole table.
struct Block {
  enum class Kind : std::uint8_t { line, code, table };

  Kind kind = Kind::line;
  Runs runs;
  std::vector<std::vector<Runs>> rows;  // The first is as wide as any.
  std::string code;
  std::string marker;     // Of a list item, or the language of code.
  std::size_t depth = 0;  // The items around it that open within these blocks, with its own.
  std::size_t indent = 0;
  bool gap = false;

  [[nodiscard]] bool is_item() const { return kind == Kind::line && !marker.empty(); }
};
using Blocks = std::vector<Block>;

/// Gives the data URI of a picture or another medium, or nothing, in which case a placeholder is written.
using MediaResolver = std::function<std::string(const Span&)>;

/// What is shown of the lines. A link becomes its words and its address, and indented code a block of code. Without
/// `resolve` the text is one that is already stored, and so holds its pictures.
[[nodiscard]] Blocks blocks_of(Lines lines, const MediaResolver& resolve = {});

/// A run, or the start or end of one emphasis.
struct Token {
  const Run* run = nullptr;
  Span::Kind emphasis = Span::Kind::bold;
  bool opens = false;
};

/// The runs with their emphases as marks that nest.
[[nodiscard]] std::vector<Token> tokens_of(const Runs& runs);

/// The start or end of an emphasis in HTML.
[[nodiscard]] std::string emphasis_tag(const Token& token);

}  // namespace ogive::data::markup
