#pragma once

#include "ogive/data/input/json_value.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// Many such stems show that all of a bank's texts are HTML.
[[nodiscard]] bool is_laid_out_in_html(std::string_view stem);

/// Converts the texts that are HTML, and joins the passage, the code and the pictures to the stem.
void write_json_texts(const JsonValue& question, bool bank_is_html, Item& item, TextWriter writer);

}  // namespace ogive::data
