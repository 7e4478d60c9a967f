#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/markup/model/document.hpp"
#include "ogive/data/records/text.hpp"

namespace ogive::data {

/// The bytes of a file that a bank holds, by the path that a question gives.
using FindFile = std::function<std::optional<std::string>(const std::string& path)>;

/// Writes one question's texts as they are stored, and warns once if a medium has to be left out. Nothing is fetched.
class TextWriter {
 public:
  TextWriter(Problems& problems, Place place, FindFile find_file = {})
      : problems_(problems), place_(std::move(place)), find_file_(std::move(find_file)) {}

  /// Any slice of a document, whose least depth and indent count as none. The text is plain unless it has emphasis,
  /// maths or a table. Verbatim lines become a block of code.
  [[nodiscard]] Text write(Lines lines);
  [[nodiscard]] Text from_html(std::string_view html);
  [[nodiscard]] Text from_markdown(std::string_view markdown);
  /// By one of Moodle's names: "html", "markdown", "plain" or "plain_text"; else HTML only if it has tags or entities.
  [[nodiscard]] Text from(std::string_view format, std::string_view text);

 private:
  /// The data URI of a picture; empty, after a warning, for what cannot be kept.
  std::string resolve(const Span& medium);

  Problems& problems_;
  Place place_;
  FindFile find_file_;
  std::size_t images_ = 0;
  std::size_t image_bytes_ = 0;
  bool warned_ = false;
};

/// Adds a text after a blank line, unless it is empty. If either is Markdown, so is the result.
void add_paragraph(Text& text, const Text& paragraph);

}  // namespace ogive::data
