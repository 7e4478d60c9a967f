#include "ogive/data/markup/reading/html_reader.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/reading/html_styles.hpp"
#include "ogive/data/markup/reading/html_tree.hpp"
#include "ogive/data/markup/reading/languages.hpp"
#include "ogive/data/markup/reading/mathml.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace markup {
namespace {

long whole_attribute(const Tag& tag, std::string_view name, long otherwise) {
  const std::string value = tag[name].substr(0, 6);
  return value.empty() ? otherwise : std::strtol(value.c_str(), nullptr, 10);
}

std::string code_language(const Tag& tag) {
  const std::string classes = tag["class"];
  const std::size_t at = classes.find("language-");
  const std::string rest = at == scan::kNowhere ? "" : classes.substr(at + std::string_view("language-").size());
  return rest.substr(0, rest.find_first_of(" \t\r\n`"));
}

/// With a space for each <br>, and no other tags.
std::string text_without_tags(std::string_view html) {
  std::string text;
  while (!html.empty()) {
    if (!starts_with_tag(html)) {
      text += take_bytes(html, 1);
    } else if (const std::optional<Tag> tag = take_tag(html); tag && tag->role == Role::line_break) {
      text += ' ';
    }
  }
  return decode_entities(text);
}

/// The first element of this name in the content of another.
Tag inner_tag(const Tag& outer, std::string_view name) {
  std::string_view rest = outer.content;
  take_bytes(rest, scan::find(rest, fmt::format("<{}", name)));
  Tag tag = rest.empty() ? Tag() : take_tag(rest).value_or(Tag());
  take_content(rest, tag);
  return tag;
}

/// The parts of a page around its content, and the drawn copy of a formula whose source stands beside it.
bool is_left_out(const Tag& tag, HtmlScope scope) {
  return (scope == HtmlScope::page && (scan::is_any(tag.name, {"nav", "footer", "dialog", "select", "mjx-math"}) ||
                                       scan::is_any(tag["role"], {"dialog", "navigation"}))) ||
         (scope == HtmlScope::fragment && scan::squeeze(tag["style"]) == "displaynone") ||
         scan::is_any(tag["class"], {"katex-html", "MathJax_Preview", "MathJax", "MathJax_Display"});
}

/// Hands a tree's tags and text to the reader, and sorts tables of data from those that only lay a page out.
class HtmlWalker {
 public:
  HtmlWalker(const HtmlTree& tree, HtmlReader& reader, DocumentBuilder& builder, HtmlScope scope)
      : tree_(tree), reader_(reader), builder_(builder), scope_(scope), lines_before_(builder.number - 1) {}

  void walk(const GumboNode& node) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) {
      builder_.number = lines_before_ + node.v.text.start_pos.line;
      builder_.words(node.v.text.text, true);
    } else if (node.type == GUMBO_NODE_ELEMENT) {
      builder_.number = lines_before_ + std::max(node.v.element.start_pos.line, 1U);
      element(node, tree_.tag_of(node));
    }
  }

 private:
  struct Grid {
    bool is_data = false;
    std::size_t column = 0;
    std::vector<long> rows_covered;  // For each column, by a cell that spans down from above.
  };
  struct Shape {
    std::size_t widest = 0;
    bool holds_blocks = false;
  };

  void element(const GumboNode& node, Tag tag) {
    if (is_left_out(tag, scope_)) {
      return;
    }
    if (tag.role == Role::table) {
      Shape shape;
      measure(node, shape);
      Grid outer = std::exchange(grid_, {.is_data = shape.widest > 1 && !shape.holds_blocks});
      contents(node, tag);
      grid_ = std::move(outer);
      return;
    }
    if (tag.role == Role::cell && grid_.is_data) {
      return cell(node, tag);
    }
    const auto children = html_children(node);
    if (tag.role == Role::cell) {
      builder_.words(scope_ == HtmlScope::page || builder_.at_line_start() ? " " : " | ");
      tag.role = Role::span;
    } else if (tag.role == Role::row) {
      grid_.column = 0;
      tag.role = grid_.is_data ? Role::row : Role::block;
    } else if (tag.role == Role::pre && code_language(tag).empty() && !children.empty()) {
      const Tag& code = tree_.tag_of(*children.front());
      tag.attributes = code_language(code).empty() ? tag.attributes : code.attributes;
    }
    contents(node, tag);
  }

  void contents(const GumboNode& node, const Tag& tag) {
    const bool opened = !tag.name.empty() && reader_.open(tag);
    for (const GumboNode* child : html_children(node)) {
      walk(*child);
    }
    if (opened) {
      reader_.close(tag);
    }
  }

  /// A cell that spans others leaves them empty, so that the columns stay under their headings.
  void cell(const GumboNode& node, const Tag& tag) {
    constexpr std::size_t kSpannedColumns = 50;
    const auto skip_cell = [this] {
      builder_.open({.role = Role::cell, .name = "td"});
      builder_.close("td");
    };
    grid_.rows_covered.resize(kSpannedColumns);
    for (; grid_.column < kSpannedColumns && grid_.rows_covered[grid_.column] > 0; ++grid_.column) {
      --grid_.rows_covered[grid_.column];
      skip_cell();
    }
    contents(node, tag);
    const long columns = std::max(whole_attribute(tag, "colspan", 1), 1L);
    const long rows = whole_attribute(tag, "rowspan", 1);
    for (long spanned = 0; spanned < columns && grid_.column < kSpannedColumns; ++spanned) {
      grid_.rows_covered[grid_.column++] = rows - 1;
      if (spanned > 0) {
        skip_cell();
      }
    }
  }

  void measure(const GumboNode& parent, Shape& shape) const {
    std::size_t cells = 0;
    std::size_t blocks = 0;
    for (const GumboNode* child : html_children(parent)) {
      const Role role = tree_.tag_of(*child).role;
      cells += role == Role::cell ? 1 : 0;
      blocks += role == Role::paragraph || role == Role::block ? 1 : 0;
      const bool lays_out = blocks > 1 || role == Role::line_break || role == Role::list || role == Role::input;
      shape.holds_blocks =
          shape.holds_blocks || role == Role::table || role == Role::pre || (scope_ == HtmlScope::page && lays_out);
      if (shape.holds_blocks) {
        return;
      }
      measure(*child, shape);
    }
    shape.widest = std::max(shape.widest, cells);
  }

  const HtmlTree& tree_;
  HtmlReader& reader_;
  DocumentBuilder& builder_;
  HtmlScope scope_;
  std::uint32_t lines_before_;
  Grid grid_;
};

}  // namespace

void HtmlReader::read(std::string_view html, const Place& place) {
  if (html.find_first_of("<&\\$") == scan::kNowhere) {
    builder_.words(html, true);
    return;
  }
  const HtmlTree tree(html, place, scope_);
  HtmlWalker(tree, *this, builder_, scope_).walk(tree.root());
}

bool HtmlReader::open(const Tag& tag) {
  if (!is_inline(tag.role) && !is_block(tag.role)) {
    leaf(tag);
    return false;
  }
  Element element = styled_element(tag, scope_);
  if (tag.role == Role::list) {
    lists_.push_back({numbering_of(tag, scan::equals(tag.name, "ol") ? '1' : '-'), whole_attribute(tag, "start", 1)});
  } else if (tag.role == Role::item) {
    element.detail = marker_of(tag);
  } else if (tag.role == Role::link) {
    element.detail = trim(tag["href"]);
  } else if (tag.role == Role::pre || tag.role == Role::code) {
    element.detail = code_language(tag);
  }
  builder_.open(std::move(element));
  return true;
}

void HtmlReader::close(const Tag& tag) {
  if (tag.role == Role::list && !lists_.empty()) {
    lists_.pop_back();
  }
  builder_.close(tag.name);
}

std::string HtmlReader::marker_of(const Tag& item) {
  const char style = lists_.empty() ? '-' : numbering_of(item, lists_.back().style);
  if (style == '-') {
    return "-";
  }
  long& next = lists_.back().next;
  next = whole_attribute(item, "value", next);
  return list_number(next++, style) + '.';
}

void HtmlReader::leaf(const Tag& tag) {
  if (tag.role == Role::line_break) {
    builder_.line_break();
  } else if (tag.role == Role::rule) {
    builder_.rule(builder_.number);
  } else if (tag.role == Role::input && scan::is_any(tag["type"], {"checkbox", "radio"})) {
    builder_.box(tag.find("checked") ? Line::Box::ticked : Line::Box::empty);
  } else if (tag.role == Role::image || tag.role == Role::medium) {
    image(tag);
  } else if (tag.role == Role::svg) {
    drawing(tag);
  } else if (tag.role == Role::script) {
    script(tag);
  } else if (tag.role == Role::tex) {
    builder_.maths(text_without_tags(tag.content), tag.name != "\\(");
  } else if (tag.role == Role::mathml) {
    const Formula formula = mathml_to_tex(tag.content);
    builder_.maths(formula.tex, tag["display"] == "block");
    if (!formula.unknown.empty()) {
      builder_.object(Span::Kind::medium, "", fmt::format("a formula with MathML's {}", formula.unknown));
    }
  }
}

void HtmlReader::image(const Tag& tag) {
  const std::string alt = tag["alt"];
  std::string_view tex = alt;
  const std::string source = tag["data-equation-content"];
  if (scan::take(tex, {"LaTeX:"}) || !source.empty() ||
      (!alt.empty() && mentions_any(tag["class"], {"equation_image", "texrender"}))) {
    builder_.maths(source.empty() ? tex : source);
    return;
  }
  std::string address = tag[scan::equals(tag.name, "object") ? "data" : "src"];
  if (address.empty()) {
    address = tag.role == Role::image ? tag["data-src"] : inner_tag(tag, "source")["src"];
  }
  const bool is_picture = scan::equals(tag.name, "img") || tag["type"].starts_with("image/");
  builder_.object(is_picture ? Span::Kind::picture : Span::Kind::medium, std::string(trim(address)), alt);
}

void HtmlReader::drawing(const Tag& svg) {
  if (scope_ == HtmlScope::page && (svg["aria-hidden"] == "true" || scan::contains(svg["class"], "icon"))) {
    return;
  }
  // As a file of its own it is XML, which needs the namespaces and lacks HTML's entities. QTI gives it a prefix.
  std::string file = "<svg";
  const auto declare = [&](std::string_view name, std::string_view address, bool used) {
    file += used && !svg.find(name) ? fmt::format(" {}=\"http://www.w3.org/{}\"", name, address) : "";
  };
  declare("xmlns", "2000/svg", true);
  declare("xmlns:xlink", "1999/xlink", holds(svg.content, "xlink:"));
  declare("xmlns:svg", "2000/svg", holds(svg.content, "<svg:"));
  file += fmt::format(" {}>", svg.attributes);
  file += boost::replace_all_copy(std::string(svg.content), "&nbsp;", "\u00a0");
  file += svg.closes_at_once() ? "" : "</svg>";
  builder_.object(Span::Kind::picture, image_uri(file).value_or(""),
                  svg.find("aria-label").value_or(text_without_tags(inner_tag(svg, "title").content)));
}

void HtmlReader::script(const Tag& tag) {
  const std::string type = tag["type"];
  if (type.starts_with("math/tex")) {
    builder_.maths(tag.content, type.ends_with("display"));
  } else if (scope_ == HtmlScope::page && !trim(tag.content).empty()) {
    Line line{.text = std::string(trim(tag.content)), .number = builder_.number, .kind = Line::Kind::data};
    if (std::string names = styled_element(tag, scope_).names; !names.empty()) {
      line.spans.push_back({Span::Kind::named, 0, static_cast<std::uint32_t>(line.text.size()), "", std::move(names)});
    }
    builder_.add(std::move(line));
  }
}

}  // namespace markup

Document read_html(std::string_view html, const Place& place, HtmlScope scope) {
  std::string translated;
  if (scope == HtmlScope::fragment && (holds(html, "multilang") || holds(html, "<lang ") || holds(html, "{mlang"))) {
    html = translated = markup::in_one_language(html);
  }
  markup::DocumentBuilder builder;
  markup::HtmlReader(builder, scope).read(html, place);
  return builder.finish();
}

}  // namespace ogive::data
