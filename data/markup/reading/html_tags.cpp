#include "ogive/data/markup/reading/html_tags.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <gumbo.h>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace markup {
namespace {

StringMap<Role> tag_roles() {
  StringMap<Role> roles;
  for (const auto& [role, names] : std::initializer_list<std::pair<Role, std::string_view>>{
           {Role::span, "span font small big abbr label button time q nobr picture"},
           {Role::bold, "b strong"},
           {Role::italic, "i em cite var dfn"},
           {Role::underline, "u ins"},
           {Role::strike, "s strike del"},
           {Role::mark, "mark"},
           {Role::sub, "sub"},
           {Role::sup, "sup"},
           {Role::code, "code tt kbd samp"},
           {Role::link, "a"},
           {Role::block,
            "div dl dt dd caption figure figcaption article aside main header footer nav summary center address "
            "fieldset legend form select option"},
           {Role::paragraph, "p section"},
           {Role::heading, "h1 h2 h3 h4 h5 h6"},
           {Role::quote, "blockquote"},
           {Role::details, "details"},
           {Role::pre, "pre"},
           {Role::list, "ul ol"},
           {Role::item, "li"},
           {Role::table, "table"},
           {Role::row, "tr"},
           {Role::cell, "td th"},
           {Role::line_break, "br"},
           {Role::rule, "hr"},
           {Role::image, "img embed"},
           {Role::input, "input"},
           {Role::ignored, "html head body meta link base thead tbody tfoot col colgroup source track param area wbr"},
           {Role::medium, "audio video object iframe canvas applet"},
           {Role::svg, "svg"},
           {Role::mathml, "math"},
           {Role::script, "script"},
           {Role::dropped, "style title template noscript annotation"}}) {
    for (std::string& name : split(names, ' ')) {
      roles.emplace(std::move(name), role);
    }
  }
  return roles;
}

/// Takes one attribute, and gives its name and its value as written.
std::pair<std::string_view, std::string_view> take_attribute(std::string_view& html) {
  const std::string_view name = take_bytes(html, html.front() == '/' ? 1 : html.find_first_of(" \t\r\n/>=", 1));
  scan::take_while(html, scan::is_space);
  std::string_view value;
  if (scan::take(html, {"="}) && !html.empty()) {
    const std::size_t quote = html.front() == '"' || html.front() == '\'' ? 1 : 0;
    const std::size_t end = quote > 0 ? html.find(html.front(), 1) : html.find_first_of(" \t\r\n>");
    value = html.substr(quote, end - quote);
    take_bytes(html, value.size() + 2 * quote);
    scan::take_while(html, scan::is_space);
  }
  return {name, value};
}

}  // namespace

Role role_of(std::string_view tag_name) {
  static const StringMap<Role> kRoles = tag_roles();
  std::string name(tag_name.substr(0, 12));
  std::ranges::transform(name, name.begin(), scan::lower);
  const auto found = kRoles.find(name);
  return found == kRoles.end() ? Role::unknown : found->second;
}

std::optional<std::string> Tag::find(std::string_view attribute) const {
  for (std::string_view rest = attributes; !rest.empty();) {
    if (const auto [key, value] = take_attribute(rest); scan::equals(key, attribute)) {
      return decode_entities(value);
    }
  }
  return std::nullopt;
}

bool starts_with_tag(std::string_view html) {
  const std::size_t name = html.starts_with("</") ? 2 : 1;
  return html.starts_with('<') && name < html.size() && scan::is_letter(html[name]);
}

std::optional<Tag> take_tag(std::string_view& html) {
  Tag tag{.closing = html.starts_with("</")};
  html.remove_prefix(tag.closing ? 2 : 1);
  tag.name = scan::take_while(html, [](char c) { return !scan::is_space(c) && c != '>' && c != '/'; });
  tag.name.remove_prefix(tag.name.rfind(':') + 1);
  tag.role = role_of(tag.name);
  scan::take_while(html, scan::is_space);
  const std::string_view start = html;
  while (!html.empty() && html.front() != '>') {
    take_attribute(html);
  }
  if (html.empty()) {
    return std::nullopt;
  }
  tag.attributes = start.substr(0, start.size() - html.size());
  html.remove_prefix(1);
  return tag;
}

bool take_comment(std::string_view& html) {
  if (!html.starts_with("<!") && !html.starts_with("<?")) {
    return false;
  }
  const std::string_view end = html.starts_with("<!--") ? "-->" : ">";
  take_bytes(html, html.find(end, 2));
  take_bytes(html, end.size());
  return true;
}

bool take_content(std::string_view& html, Tag& tag) {
  const std::string_view start = html;
  const bool holds_tags = !scan::is_any(tag.name, {"script", "style"});
  for (std::size_t depth = tag.closes_at_once() ? 0 : 1; depth > 0;) {
    take_bytes(html, html.find('<'));
    tag.content = start.substr(0, start.size() - html.size());
    if (html.empty()) {
      return false;
    }
    if (!starts_with_tag(html) || (!holds_tags && (html[1] != '/' || !scan::starts(html.substr(2), {tag.name})))) {
      html.remove_prefix(1);
    } else if (const std::optional<Tag> inner = take_tag(html); inner && scan::equals(inner->name, tag.name)) {
      depth = inner->closing ? depth - 1 : depth + (inner->closes_at_once() ? 0 : 1);
    }
  }
  return true;
}

std::string decode_entities(std::string_view text) {
  if (!holds(text, '&')) {
    return std::string(text);
  }
  const std::string html = "<html a=\"" + boost::replace_all_copy(std::string(text), "\"", "&quot;") + "\">";
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  GumboOutput* output = gumbo_parse_with_options(&options, html.data(), html.size());
  std::string decoded = gumbo_get_attribute(&output->root->v.element.attributes, "a")->value;
  gumbo_destroy_output(&options, output);
  return decoded;
}

}  // namespace markup

bool looks_like_html(std::string_view text) {
  for (std::size_t at = text.find('<'); at != scan::kNowhere; at = text.find('<', at + 1)) {
    std::string_view tag = text.substr(at + 1);
    if (scan::starts(tag, {"br>", "br/", "br /", "img src", "img alt", "img class", "img width"}) ||
        (scan::take(tag, {"/"}) && !scan::take_while(tag, scan::is_letter).empty() && tag.starts_with('>'))) {
      return true;
    }
  }
  return false;
}

}  // namespace ogive::data
