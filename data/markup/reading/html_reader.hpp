#pragma once

#include <string_view>
#include <vector>

#include "ogive/data/markup/reading/document_builder.hpp"
#include "ogive/data/markup/reading/html_tags.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"

namespace ogive::data::markup {

/// What each of HTML's tags does to a document, whether it stands in a page or in Markdown.
class HtmlReader {
 public:
  HtmlReader(DocumentBuilder& builder, HtmlScope scope) : builder_(builder), scope_(scope) {}

  /// Whole elements, which begin on the builder's present line.
  void read(std::string_view html, const Place& place);

  /// Whether it opened an element, which has content and must be closed.
  bool open(const Tag& tag);
  void close(const Tag& tag);

 private:
  struct Numbering {
    char style = '-';
    long next = 1;
  };

  [[nodiscard]] std::string marker_of(const Tag& item);
  void leaf(const Tag& tag);
  void image(const Tag& tag);
  void drawing(const Tag& svg);
  void script(const Tag& tag);

  DocumentBuilder& builder_;
  HtmlScope scope_;
  std::vector<Numbering> lists_;
};

}  // namespace ogive::data::markup
