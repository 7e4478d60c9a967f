#include "ogive/data/input/xml.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kLineIndexBlock = 1024;

/// The offset of the ">" that ends the tag at `start`, or npos.
std::size_t end_of_xml_tag(std::string_view text, std::size_t start) {
  char quote = 0;
  for (std::size_t at = start; at < text.size(); ++at) {
    if (quote != 0) {
      quote = text[at] == quote ? '\0' : quote;
    } else if (text[at] == '"' || text[at] == '\'') {
      quote = text[at];
    } else if (text[at] == '>') {
      return at;
    }
  }
  return std::string_view::npos;
}

void collect_elements(pugi::xml_node parent, std::string_view name, std::vector<pugi::xml_node>& found) {
  for (const pugi::xml_node child : parent) {
    if (local_name(child) == name) {
      found.push_back(child);
    } else {
      collect_elements(child, name, found);
    }
  }
}

/// The scan before parsing is a quick estimate; this is the guarantee.
bool is_deeper_than(pugi::xml_node node, std::size_t levels) {
  return std::any_of(node.begin(), node.end(), [levels](pugi::xml_node child) {
    return child.type() == pugi::node_element && (levels == 0 || is_deeper_than(child, levels - 1));
  });
}

Error xml_too_deep(const Place& place) {
  return Error::invalid(place, fmt::format("the XML is nested past the limit of {} levels.", limits::kNesting));
}

}  // namespace

XmlDocument::XmlDocument(InputFile file) : name_(file.name) {
  if (file.bytes.size() > limits::kDocumentBytes) {
    throw Error::invalid(
        {name_}, fmt::format("the XML is past the limit of {} MiB.", limits::kDocumentBytes / limits::kMebibyte));
  }
  text_ = decode_text(std::move(file));
  for (std::size_t start = 0, lines = 0; start <= text_.size(); start += kLineIndexBlock) {
    lines_before_block_.push_back(lines);
    lines += static_cast<std::size_t>(std::ranges::count(std::string_view(text_).substr(start, kLineIndexBlock), '\n'));
  }
  check_limits();
  const pugi::xml_parse_result result = document_.load_buffer(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
  if (!result) {
    throw Error::invalid(place_at(static_cast<std::size_t>(result.offset)),
                         fmt::format("the XML is broken or cut short ({}).", fold(result.description())));
  }
  if (is_deeper_than(document_, limits::kNesting)) {
    throw xml_too_deep({name_});
  }
}

void XmlDocument::check_limits() const {
  const std::string_view text = text_;
  std::size_t depth = 0;
  std::size_t elements = 0;
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at)) {
    const std::string_view tag = text.substr(at);
    if (tag.starts_with("<!--")) {
      at = text.find("-->", at);
    } else if (tag.starts_with("<![CDATA[")) {
      at = text.find("]]>", at);
    } else if (tag.starts_with("<!ENTITY")) {
      throw Error::invalid(place_at(at),
                           "the XML declares an entity. Entities are never expanded: write out its text.");
    } else if (tag.starts_with("<!") || tag.starts_with("<?")) {
      ++at;
    } else if (tag.starts_with("</")) {
      depth -= depth > 0 ? 1 : 0;
      ++at;
    } else {
      at = end_of_xml_tag(text, at);
      if (at != std::string_view::npos && text[at - 1] != '/' && ++depth > limits::kNesting) {
        throw xml_too_deep(place_at(at));
      }
      if (++elements > limits::kDocumentParts) {
        throw Error::invalid(
            place_at(at), fmt::format("the XML is past the limit of {}.", count_of(limits::kDocumentParts, "element")));
      }
    }
  }
}

Place XmlDocument::place_of(pugi::xml_node node) const {
  return place_at(static_cast<std::size_t>(node.offset_debug()));
}

Place XmlDocument::place_at(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const std::size_t block = offset / kLineIndexBlock;
  const std::string_view rest = std::string_view(text_).substr(block * kLineIndexBlock, offset % kLineIndexBlock);
  return {name_, 1 + lines_before_block_[block] + static_cast<std::size_t>(std::ranges::count(rest, '\n'))};
}

std::string_view local_name(pugi::xml_node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([name](pugi::xml_node child) { return local_name(child) == name; });
}

std::vector<pugi::xml_node> elements_named(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  collect_elements(parent, name, found);
  return found;
}

std::string inner_text(pugi::xml_node node) {
  std::string text = node.value();
  for (const pugi::xml_node child : node) {
    text += inner_text(child);
  }
  return text;
}

bool has_elements(pugi::xml_node node) {
  return node.find_child([](pugi::xml_node child) { return child.type() == pugi::node_element; });
}

std::string inner_markup(pugi::xml_node node) {
  if (!has_elements(node)) {
    return inner_text(node);
  }
  std::string html;
  for (const pugi::xml_node child : node) {
    if (child.type() == pugi::node_element) {
      html += fmt::format("<{}", local_name(child));
      for (const pugi::xml_attribute attribute : child.attributes()) {
        html += fmt::format(" {}=\"{}\"", attribute.name(), escape_xml(attribute.value()));
      }
      html += '>';
      html += has_elements(child) ? inner_markup(child) : escape_xml(inner_text(child));
      html += local_name(child) == "br" ? "" : fmt::format("</{}>", local_name(child));
    } else {
      html += escape_xml(child.value());
    }
  }
  return html;
}

std::string escape_xml(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>' || c == '"') {
      escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&quot;";
    } else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace ogive::data
