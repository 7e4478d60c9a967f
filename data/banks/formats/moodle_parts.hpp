#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "ogive/data/banks/parts/draft.hpp"

// Questions with parts in Moodle XML.

namespace ogive::data {

/// Converts a field with its pictures: its own markup, or other markup in its place.
using MoodleFieldText = std::function<Text(pugi::xml_node field, const std::optional<std::string>& markup)>;

[[nodiscard]] bool is_moodle_type_with_parts(std::string_view type);

/// For an item that has its stem, unless it is a cloze. Throws BadParts.
[[nodiscard]] PartsDraft read_moodle_parts(pugi::xml_node question, const MoodleFieldText& text_of, Item& item);

struct MoodleParts {
  std::string_view type;
  std::string elements;  // What Moodle reads of the parts; for a cloze, the question's text.

  [[nodiscard]] bool holds_stem() const { return type == "cloze"; }
};

/// As Moodle's own kind where that can say them, and else as a cloze.
[[nodiscard]] MoodleParts write_moodle_parts(const Item& item);

/// The parts as they are stored, for the question's <ogive> element.
[[nodiscard]] std::string write_exact_parts(const Item& item, const MoodleParts& written);

/// The parts from that element, and for a cloze the item's stem. Empty if there is none, or if what Moodle reads was
/// edited since.
[[nodiscard]] std::optional<PartsDraft> read_exact_parts(pugi::xml_node question, Item& item);

}  // namespace ogive::data
