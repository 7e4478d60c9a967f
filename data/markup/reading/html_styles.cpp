#include "ogive/data/markup/reading/html_styles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {
namespace {

/// Whether a CSS colour stands out. Text that was pasted from a page is full of greys and near-greys.
bool is_vivid(std::string_view colour) {
  constexpr int kLeastSpread = 35;
  std::array<int, 3> parts{};
  if (scan::take(colour, {"#"}) && colour.size() >= 3) {
    const std::size_t digits = colour.size() >= 6 ? 2 : 1;
    for (int& part : parts) {
      part = leading_number(take_bytes(colour, digits), 0, 16) * (digits == 1 ? 17 : 1);
    }
  } else if (scan::take(colour, {"rgba(", "rgb("})) {
    for (int& part : parts) {
      part = leading_number(scan::take_while(colour, scan::is_digit), 0);
      scan::take_while(colour, [](char c) { return !scan::is_digit(c); });
    }
  } else {
    return mentions_any(colour, {"red", "green", "blue", "yellow", "orange", "lime", "purple", "crimson", "gold",
                                 "pink", "aqua", "cyan", "magenta", "teal", "maroon"});
  }
  return std::ranges::max(parts) - std::ranges::min(parts) >= kLeastSpread;
}

void switch_style(Element& element, Span::Kind kind, bool on) {
  (on ? element.styles : element.plain_styles) |= style_bit(kind);
}

void apply_style(std::string_view property, const std::string& value, HtmlScope scope, Element& element) {
  const double amount = std::strtod(value.c_str(), nullptr);
  if (scan::equals(property, "font-weight") && !scan::equals(value, "inherit")) {
    switch_style(element, Span::Kind::bold, scan::starts(value, {"bold"}) || amount >= 600);
  } else if (scan::equals(property, "font-style") && !scan::equals(value, "inherit")) {
    switch_style(element, Span::Kind::italic, scan::starts(value, {"italic", "oblique"}));
  } else if (scan::is_any(property, {"text-decoration", "text-decoration-line"})) {
    element.styles |= scan::contains(value, "underline") ? style_bit(Span::Kind::underline) : 0;
    element.styles |= scan::contains(value, "line-through") ? style_bit(Span::Kind::strike) : 0;
  } else if (scan::is_any(property, {"color", "background", "background-color", "mso-highlight"})) {
    element.styles |= is_vivid(value) ? style_bit(Span::Kind::highlight) : 0;
  } else if (scan::equals(property, "vertical-align") && element.role < Role::sub) {
    const bool is_moved = element.name == "span" && std::abs(amount) >= (value.ends_with("em") ? 0.25 : 3);
    element.role = scan::starts(value, {"super"}) || (is_moved && amount > 0) ? Role::sup
                   : scan::starts(value, {"sub"}) || is_moved                 ? Role::sub
                                                                              : element.role;
  } else if (scan::equals(property, "top") && element.name == "span" && value.ends_with("pt") &&
             amount <= -2.5) {  // As Word saves it.
    element.role = Role::sup;
  } else if (scan::equals(property, "white-space")) {
    element.keeps_breaks = scan::starts(value, {"pre", "break-spaces"});
  } else if (scope == HtmlScope::page) {
    element.hidden = element.hidden || (scan::equals(property, "display") && scan::starts(value, {"none"}));
  } else if (scan::is_any(property, {"margin-left", "padding-left"}) && value.ends_with("px") && amount >= 20 &&
             amount < 1000 && (element.role == Role::paragraph || element.role == Role::block)) {
    element.indent = static_cast<std::uint16_t>(amount / 10);  // An editor's button for indenting.
  }
}

Styles styles_of_role(Role role) {
  return role == Role::bold        ? style_bit(Span::Kind::bold)
         : role == Role::italic    ? style_bit(Span::Kind::italic)
         : role == Role::underline ? style_bit(Span::Kind::underline)
         : role == Role::strike    ? style_bit(Span::Kind::strike)
         : role == Role::mark      ? style_bit(Span::Kind::highlight)
         : role == Role::link      ? style_bit(Span::Kind::link)
                                   : 0;
}

}  // namespace

Element styled_element(const Tag& tag, HtmlScope scope) {
  Element element{.role = tag.role, .name = tag.name, .styles = styles_of_role(tag.role)};
  element.level = static_cast<std::uint8_t>(tag.role == Role::heading ? tag.name.back() - '0' : 0);
  if (tag.attributes.empty()) {
    return element;
  }
  element.styles |= is_vivid(tag["color"]) || is_vivid(tag["bgcolor"]) ? style_bit(Span::Kind::highlight) : 0;
  element.styles |= scan::contains(tag["class"], "qti-underline") ? style_bit(Span::Kind::underline) : 0;
  for (const std::string& rule : split(tag["style"], ';')) {
    const std::string_view property = std::string_view(rule).substr(0, rule.find(':'));
    if (property.size() < rule.size()) {
      apply_style(trim(property), std::string(trim(rule.substr(property.size() + 1))), scope, element);
    }
  }
  if (scope == HtmlScope::page) {
    element.hidden = element.hidden || tag.find("hidden");
    element.names = trim(tag["class"] + ' ' + tag["id"]);
  }
  return element;
}

char numbering_of(const Tag& tag, char inherited) {
  const std::string style = tag["style"] + ';' + tag["class"];  // QTI 3 has "qti-list-style-type-upper-roman".
  std::string_view rule = style;
  take_bytes(rule, scan::find(rule, "list-style"));
  rule = rule.substr(0, rule.find(';'));
  const bool upper = scan::contains(rule, "upper-");
  const std::string type = tag["type"];
  return scan::contains(rule, "-roman")             ? (upper ? 'I' : 'i')
         : mentions_any(rule, {"-alpha", "-latin"}) ? (upper ? 'A' : 'a')
         : scan::contains(rule, "decimal")          ? '1'
         : scan::is_any(type, {"1", "a", "i"})      ? type.front()
                                                    : inherited;
}

}  // namespace ogive::data::markup
