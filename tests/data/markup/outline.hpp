#pragma once

#include <array>
#include <string>
#include <string_view>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include "ogive/data/markup/model/document.hpp"

namespace ogive::tests {

/// A row for each line, such as "3 heading d1 <-> [x] Two words {bold:Two}", with its number, kind, depth, marker, box
/// and spans.
inline std::string outline(const data::Document& lines) {
  constexpr std::array kKinds{"", " heading", " code", " verbatim", " row", " rule", " data"};
  constexpr std::array kSpans{"bold",  "italic", "underline", "strike", "highlight", "code",
                              "maths", "link",   "picture",   "medium", "named"};
  constexpr std::array kBoxes{"", " [ ]", " [x]"};
  std::string text;
  for (const data::Line& line : lines) {
    text += fmt::format("{}{}{}{}{}{}{}{}", line.number, kKinds[static_cast<std::size_t>(line.kind)],
                        line.folded ? " folded" : "", line.depth > 0 ? fmt::format(" d{}", line.depth) : "",
                        line.indent > 0 ? fmt::format(" +{}", line.indent) : "",
                        line.marker.empty() ? "" : " <" + line.marker + '>', kBoxes[static_cast<std::size_t>(line.box)],
                        line.text.empty() ? "" : ' ' + line.text);
    for (const data::Span& span : line.spans) {
      text += fmt::format(" {{{}:{}{}}}", kSpans[static_cast<std::size_t>(span.kind)],
                          line.text.substr(span.begin, span.end - span.begin),
                          span.kind == data::Span::Kind::named ? '=' + span.label : "");
    }
    text += '\n';
  }
  return text;
}

}  // namespace ogive::tests
