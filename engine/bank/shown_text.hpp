#pragma once

#include "ogive/analytics/html/text.hpp"
#include "ogive/data/markup/show_text.hpp"

namespace ogive::engine {

/// A text as the reports take it.
[[nodiscard]] inline analytics::html::ShownText shown_text(const data::Text& text) {
  return {.words = data::bare_words(text),
          .html = text.format == data::TextFormat::plain ? "" : data::readable_html(text)};
}

}  // namespace ogive::engine
