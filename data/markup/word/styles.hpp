#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "ogive/data/markup/model/line_builder.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::word {

/// Fonts that draw other characters than the ones that are stored.
enum class Font : std::uint8_t { ordinary, symbol, dingbats };

[[nodiscard]] Font font_named(std::string_view name);

/// What a font draws for the stored text. An unknown drawing becomes U+FFFD.
[[nodiscard]] std::string as_drawn(std::string_view text, Font font);

/// How a run of text looks.
struct Look {
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool strike = false;
  bool marked = false;
  bool shaded = false;
  bool coloured = false;
  bool capitals = false;
  bool code = false;
  bool hidden = false;
  Font font = Font::ordinary;
  std::optional<Script> script;

  /// Takes over whatever the properties of a run, paragraph or cell state.
  void apply(pugi::xml_node properties);

  friend bool operator==(const Look&, const Look&) = default;
};

/// A style with all that it inherits.
struct Style {
  std::string name;                        // In lower case. Built-in styles have English names in every language.
  std::vector<pugi::xml_node> properties;  // Of runs, from the most basic style on.
  std::string list;                        // The numbering that it gives a paragraph.
  std::string list_owner;                  // The style that names that numbering.
  std::optional<unsigned> list_level;
  unsigned heading = 0;
  bool code = false;

  void apply_to(Look& look) const;
};

/// By id. The styles' document must outlive them.
[[nodiscard]] StringMap<Style> read_styles(pugi::xml_node root);

/// The level of heading that a paragraph's properties state, or 0 for body text.
[[nodiscard]] unsigned outline_level(pugi::xml_node properties, unsigned otherwise);

}  // namespace ogive::data::word
