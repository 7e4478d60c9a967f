#include "ogive/data/markup/reading/html_tree.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {
namespace {

Error html_past_limit(const Place& place, std::string_view limit) {
  return Error::invalid(place, fmt::format("the HTML is past the limit of {}.", limit));
}

std::size_t most_levels(HtmlScope scope) { return scope == HtmlScope::page ? limits::kPageNesting : limits::kNesting; }

bool is_table_part(const Tag& tag) {
  return tag.role == Role::row || tag.role == Role::cell || scan::equals(tag.name, "caption");
}

/// Tags that end where the next of their kind begins.
bool ends_unasked(const Tag& tag) { return scan::is_any(tag.name, {"p", "li", "dt", "dd", "option"}); }

/// HTML's rules copy an open <a>, <b> or <code> into every later paragraph, which has no bound, and have special cases
/// for forms. So gumbo takes all of these for a <span>.
bool is_parsed_as_span(const Tag& tag) {
  return is_inline(tag.role) || scan::is_any(tag.name, {"form", "legend", "select", "option"});
}

/// Moodle would typeset anything between its delimiters, but sed's \(.*\) and the shell's $$ are better left as typed.
bool could_be_tex(std::string_view text) {
  constexpr std::size_t kLongestName = 4;
  for (std::string_view rest = text; !rest.empty(); take_bytes(rest, 1)) {
    const std::string_view word = scan::take_while(rest, scan::is_letter);
    if (word.size() > kLongestName || scan::is_any(word, {"and", "or", "is", "name", "type"}) ||
        scan::starts(rest, {".*", ".+", "]*", "]+", "[^"})) {
      return false;
    }
  }
  return !trim(text).empty();
}

/// Writes the HTML that gumbo is given, and follows the open elements, erring towards too many.
class HtmlReducer {
 public:
  HtmlReducer(std::string& reduced, std::vector<std::pair<std::size_t, Tag>>& tags, const Place& place, HtmlScope scope)
      : reduced_(reduced), tags_(tags), place_(place), scope_(scope) {}

  void reduce(std::string_view html) {
    reduced_ = "<!DOCTYPE html><body>";
    while (!html.empty()) {
      reduced_ += scan::take_while(html, [](char c) { return c != '<' && c != '\\' && c != '$'; });
      const std::string_view start = html;
      if (starts_with_tag(html)) {
        take_element(html);
      } else if (!take_comment(html) && !take_maths(html)) {
        add_text(take_bytes(html, 1));
        continue;
      }
      const std::string_view taken = start.substr(0, start.size() - html.size());
      if (const auto lines = std::ranges::count(taken, '\n'); lines > 0) {
        reduced_.append("<!--").append(static_cast<std::size_t>(lines), '\n').append("-->");
      }
    }
  }

 private:
  void add_text(std::string_view text) { reduced_ += boost::replace_all_copy(std::string(text), "<", "&lt;"); }

  void add_tag(const Tag& tag, std::string_view name) {
    const bool shapes = !is_inline(tag.role) || tag.role >= Role::sub;
    if (scope_ == HtmlScope::fragment && shapes && ++shaping_tags_ > limits::kHtmlTags) {
      throw html_past_limit(place_, count_of(limits::kHtmlTags, "tag") + " in one text");
    }
    if (tags_.size() >= limits::kPageElements) {
      throw html_past_limit(place_, count_of(limits::kPageElements, "element"));
    }
    tags_.emplace_back(reduced_.size(), tag);
    reduced_.append("<").append(name).append(">");
  }

  /// Editors break a long formula with <br> and colour it with <span>; any other tag ends the search.
  bool take_maths(std::string_view& html) {
    const std::string_view opening = html.substr(0, 2);
    const std::string_view closing = opening == "\\(" ? "\\)" : opening == "\\[" ? "\\]" : "$$";
    if ((closing == "$$" && opening != "$$") ||
        std::ranges::any_of(open_, [](const Tag& tag) { return tag.role == Role::code || tag.role == Role::pre; })) {
      return false;
    }
    for (std::size_t at = 2; at < html.size(); at += html[at] == '\\' ? 2 : 1) {
      const std::string_view rest = html.substr(at);
      if (rest.starts_with(closing)) {
        const std::string_view tex = html.substr(2, at - 2);
        if (!looks_like_tex(tex) && (scope_ == HtmlScope::page || !could_be_tex(tex))) {
          return false;
        }
        add_tag({.name = opening, .content = tex, .role = Role::tex}, "wbr");
        html.remove_prefix(at + 2);
        return true;
      }
      if (rest.starts_with(opening) || rest.starts_with("\\(") || rest.starts_with("\\[") ||
          (starts_with_tag(rest) && !scan::starts(rest, {"<br", "<span", "</span"}))) {
        break;
      }
    }
    return false;
  }

  void take_element(std::string_view& html) {
    const std::string_view start = html;
    std::optional<Tag> tag = take_tag(html);
    if (!tag) {
      add_text(start);
    } else if (tag->role == Role::ignored || (tag->role == Role::unknown && scope_ == HtmlScope::fragment)) {
      return;
    } else if (tag->closing && tag->role != Role::line_break) {
      close(*tag);
    } else if (is_inline(tag->role) || is_block(tag->role)) {
      open(*tag);
    } else {
      if (is_opaque(tag->role)) {
        take_content(html, *tag);
      }
      add_tag(*tag, tag->role == Role::rule ? "hr" : "wbr");
    }
  }

  /// How many of the open elements an end tag closes, by HTML's rules of scope; 0 if none.
  [[nodiscard]] std::size_t reach_of(const Tag& tag) const {
    const bool in_table = is_table_part(tag) || tag.role == Role::table;
    const bool shallow = is_parsed_as_span(tag) || ends_unasked(tag);
    for (auto outer = open_.rbegin(); outer != open_.rend(); ++outer) {
      if (scan::equals(outer->name, tag.name) || (tag.role == Role::cell && outer->role == Role::cell)) {
        return static_cast<std::size_t>(outer - open_.rbegin()) + 1;
      }
      const bool passes = is_parsed_as_span(*outer) || (!is_parsed_as_span(tag) && scan::equals(outer->name, "p"));
      if (outer->role == Role::table || (!in_table && shallow && !passes)) {
        break;
      }
    }
    return 0;
  }

  void pop(std::size_t count, bool as_spans) {
    for (; count > 0; --count) {
      reduced_ += as_spans ? "</span>" : "";
      spans_ -= is_parsed_as_span(open_.back()) ? 1 : 0;
      tables_ -= open_.back().role == Role::table ? 1 : 0;
      open_.pop_back();
    }
  }

  void close(const Tag& tag) {
    const std::size_t reach = reach_of(tag);
    pop(reach, is_parsed_as_span(tag));
    if (!is_parsed_as_span(tag) && (reach > 0 || ends_unasked(tag))) {
      reduced_.append("</").append(tag.name).append(">");
    }
  }

  void open(const Tag& tag) {
    const bool as_span = is_parsed_as_span(tag);
    if (is_table_part(tag) && tables_ == 0) {
      reduced_ += ' ';
      return;
    }
    if (ends_unasked(tag) || is_table_part(tag) || tag.role == Role::link) {
      pop(reach_of(tag), as_span);
    }
    if ((as_span ? spans_ : open_.size() - spans_) >= most_levels(scope_)) {
      if (tag.role < Role::sub) {
        return;  // Old pages never close a <font>.
      }
      throw html_past_limit(place_, count_of(most_levels(scope_), "level"));
    }
    add_tag(tag, as_span ? "span" : tag.name);
    open_.push_back(tag);
    spans_ += as_span ? 1 : 0;
    tables_ += tag.role == Role::table ? 1 : 0;
    pop(as_span && tag.closes_at_once() && tag.role != Role::link ? 1 : 0, true);
  }

  std::string& reduced_;
  std::vector<std::pair<std::size_t, Tag>>& tags_;
  const Place& place_;
  HtmlScope scope_;
  std::vector<Tag> open_;
  std::size_t spans_ = 0;   // Among open_.
  std::size_t tables_ = 0;  // The same.
  std::size_t shaping_tags_ = 0;
};

bool is_html_deeper_than(const GumboNode& node, std::size_t levels) {
  const auto is_deeper = [levels](const GumboNode* child) { return is_html_deeper_than(*child, levels - 1); };
  return node.type == GUMBO_NODE_ELEMENT && (levels == 0 || std::ranges::any_of(html_children(node), is_deeper));
}

}  // namespace

HtmlTree::HtmlTree(std::string_view html, const Place& place, HtmlScope scope) {
  const bool page = scope == HtmlScope::page;
  if (const std::size_t most = page ? limits::kDocumentBytes : limits::kFieldBytes; html.size() > most) {
    throw html_past_limit(place, fmt::format("{} MiB in one {}", most / limits::kMebibyte, page ? "page" : "text"));
  }
  HtmlReducer(reduced_, tags_, place, scope).reduce(html);
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  options.userdata = &memory_;
  options.allocator = [](void* memory, std::size_t size) {
    return static_cast<std::pmr::memory_resource*>(memory)->allocate(std::max<std::size_t>(size, 1), alignof(void*));
  };
  options.deallocator = [](void* /*memory*/, void* /*block*/) {};
  output_ = gumbo_parse_with_options(&options, reduced_.data(), reduced_.size());
  if (is_html_deeper_than(root(), 4 * most_levels(scope))) {  // A table implies levels of its own.
    throw html_past_limit(place, count_of(most_levels(scope), "level"));
  }
}

const Tag& HtmlTree::tag_of(const GumboNode& element) const {
  static constexpr Tag kImplied;
  static constexpr Tag kImpliedRow{.name = "tr", .role = Role::row};
  if (element.type != GUMBO_NODE_ELEMENT) {
    return kImplied;
  }
  const std::size_t offset = element.v.element.start_pos.offset;
  const auto found = std::ranges::lower_bound(tags_, offset, {}, &std::pair<std::size_t, Tag>::first);
  if ((element.parse_flags & GUMBO_INSERTION_BY_PARSER) != 0 || found == tags_.end() || found->first != offset) {
    return element.v.element.tag == GUMBO_TAG_TR ? kImpliedRow : kImplied;
  }
  return found->second;
}

std::span<const GumboNode* const> html_children(const GumboNode& node) {
  if (node.type != GUMBO_NODE_ELEMENT) {
    return {};
  }
  const GumboVector& children = node.v.element.children;
  return {reinterpret_cast<const GumboNode* const*>(children.data), children.length};
}

}  // namespace ogive::data::markup
