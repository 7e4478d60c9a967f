#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/markup/model/document.hpp"
#include "ogive/data/markup/model/line_builder.hpp"
#include "ogive/data/markup/reading/html_tags.hpp"

namespace ogive::data::markup {

/// An element of HTML, or a construct of Markdown, that holds text.
struct Element {
  Role role = Role::span;
  std::string_view name;  // By which it is closed.
  Styles styles = 0;
  Styles plain_styles = 0;  // Those that it switches off.
  bool hidden = false;
  bool keeps_breaks = false;
  std::uint8_t level = 0;    // Of a heading.
  std::uint16_t indent = 0;  // In spaces.
  std::string detail;        // A link's address, the language of code, an item's marker.
  std::string names;         // For a `named` span.
};

/// Lays flowing text out in lines as a browser does: white space folds, and blocks end lines.
class DocumentBuilder {
 public:
  void open(Element element);
  /// Closes the innermost element of this name and the inline ones within it. Other blocks stay open, since HTML's
  /// elements and Markdown's may overlap.
  void close(std::string_view name);
  [[nodiscard]] bool is_open(std::string_view name) const;

  /// `source_lines` says that line feeds in the text are those of the source, and so are counted.
  void words(std::string_view text, bool source_lines = false);
  void maths(std::string_view tex, bool display = false);
  /// A picture or another medium.
  void object(Span::Kind kind, std::string address, std::string label);
  void box(Line::Box box);
  /// A line that is complete: code or data.
  void add(Line line);
  void rule(std::uint32_t line_number);

  /// Goes on in a new line, unless this one is empty.
  void end_line();
  /// The same, but on an empty line it opens a paragraph.
  void line_break();
  /// These two apply only before a line's first word.
  void open_gap();
  void indent(std::size_t spaces);

  [[nodiscard]] bool in_empty_item() const { return line_.text.empty() && !line_.marker.empty(); }
  [[nodiscard]] bool at_line_start() const { return line_.text.empty(); }
  /// The lines that have ended.
  [[nodiscard]] Document& lines() { return document_; }
  [[nodiscard]] Document finish();

  std::uint32_t number = 1;  // The source's line.

 private:
  /// What the open elements make of the text within them.
  struct Setting {
    Styles styles = 0;
    std::uint8_t depth = 0;
    std::uint8_t level = 0;
    std::uint16_t indent = 0;
    bool quoted = false;
    bool folded = false;
    bool keeps_breaks = false;
    bool in_row = false;
    bool in_code = false;

    [[nodiscard]] Setting within(const Element& element) const;
  };
  struct Open {
    Element element;
    Setting setting;
    std::size_t line = 0;     // The index of the line that it opened on.
    std::size_t named = 0;    // The index of its span there.
    std::size_t scripts = 0;  // Those that were open before it.
    std::uint32_t number = 0;
  };
  struct Raised {
    Script script = Script::super;
    std::string text;
    std::string tex;
    bool has_maths = false;
  };

  [[nodiscard]] Setting setting() const { return open_.empty() ? Setting() : open_.back().setting; }
  void separate(Role role);
  void remove(std::size_t index);
  void end_scripts(std::size_t kept);
  void end_code(const Open& code);
  void space(bool no_break);
  void put(std::string_view text);
  void put_span(std::string_view text, Span span);
  void keep_styles(Styles kept);
  void place(Line& line);
  void push_line();

  Document document_;
  Line line_;
  std::vector<Open> open_;
  std::vector<Raised> scripts_;
  std::string code_;
  std::string address_;                   // Of the open link, until its span is written.
  std::array<std::uint32_t, 8> since_{};  // Where each running style began.
  Styles running_ = 0;
  std::size_t indent_ = 0;
  std::size_t cells_ = 0;  // So far in this row.
  bool space_ = false;     // Spaces are written only once something follows them.
  bool gap_ = true;
  bool box_follows_text_ = false;
};

}  // namespace ogive::data::markup
