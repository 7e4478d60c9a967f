#include <algorithm>
#include <exception>
#include <functional>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <md4c.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/reading/document_builder.hpp"
#include "ogive/data/markup/reading/html_reader.hpp"
#include "ogive/data/markup/reading/html_styles.hpp"
#include "ogive/data/markup/reading/markdown_mask.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/markup/reading/source_cursor.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace markup {
namespace {

std::string_view unquoted_line(std::string_view line) {
  scan::take_while(line, [](char c) { return c == '>' || scan::is_space(c); });
  return line;
}

/// "-", or a number with its stop; empty if the line opens no list item.
std::string_view written_marker(std::string_view line) {
  line = unquoted_line(line);
  std::string_view rest = line;
  const bool numbered = !scan::take_while(rest, scan::is_digit).empty();
  if (rest.empty() || !is_one_of(rest[0], numbered ? ".)" : "-+*") || (rest.size() > 1 && !scan::is_space(rest[1]))) {
    return {};
  }
  return numbered ? line.substr(0, line.size() - rest.size() + 1) : "-";
}

bool opens_two_items(std::string_view line) {
  return !written_marker(unquoted_line(line).substr(written_marker(line).size())).empty();
}

bool is_ruled_line(std::string_view line) {
  line = unquoted_line(line);
  return !line.empty() && line.find_first_not_of("-*_= \t") == scan::kNowhere;
}

/// A block is named after its twin in HTML, with a #, which no tag can be. Empty for one that holds no flowing text.
std::string_view name_of_block(MD_BLOCKTYPE type) {
  static const std::map<MD_BLOCKTYPE, std::string_view> kNames{
      {MD_BLOCK_QUOTE, "#blockquote"},
      {MD_BLOCK_UL, "#ul"},
      {MD_BLOCK_OL, "#ul"},
      {MD_BLOCK_LI, "#li"},
      {MD_BLOCK_H, "#h1"},
      {MD_BLOCK_P, "#p"},
      {MD_BLOCK_TABLE, "#table"},
      {MD_BLOCK_TR, "#tr"},
      {MD_BLOCK_TH, "#td"},
      {MD_BLOCK_TD, "#td"},
  };
  return kNames.contains(type) ? kNames.at(type) : "";
}

/// Turns md4c's events into the builder's.
class MarkdownReader {
 public:
  MarkdownReader(std::string_view source, const Place& place)
      : source_(source),
        place_(place),
        masked_(mask_markdown(source)),
        parsed_(masked_.text.empty() ? source : masked_.text),
        cursor_(source) {}

  Document read() {
    // With HTML blocks, the Markdown that follows <details> without a blank line would not be read.
    const MD_PARSER parser{.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_NOHTMLBLOCKS,
                           .enter_block = guarded<&MarkdownReader::enter_block, MD_BLOCKTYPE, void*>,
                           .leave_block = guarded<&MarkdownReader::leave_block, MD_BLOCKTYPE, void*>,
                           .enter_span = guarded<&MarkdownReader::enter_span, MD_SPANTYPE, void*>,
                           .leave_span = guarded<&MarkdownReader::leave_span, MD_SPANTYPE, void*>,
                           .text = guarded<&MarkdownReader::text, MD_TEXTTYPE, const MD_CHAR*, MD_SIZE>};
    builder_.lines().reserve(count_filled_lines(source_, place_));
    md_parse(parsed_.data(), static_cast<MD_SIZE>(parsed_.size()), &parser, this);
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    return builder_.finish();
  }

 private:
  struct List {
    bool numbered = false;
    long first = 1;
    char stop = '.';
    std::vector<std::size_t> items;  // The indices of their first lines.
  };

  /// No exception may pass through md4c, which is C.
  template <auto kHandler, typename... Arguments>
  static int guarded(Arguments... arguments, void* reader) {
    auto& self = *static_cast<MarkdownReader*>(reader);
    try {
      if (!self.failure_) {
        (self.*kHandler)(arguments...);
      }
    } catch (...) {
      self.failure_ = std::current_exception();
    }
    return self.failure_ ? -1 : 0;
  }

  void enter_block(MD_BLOCKTYPE type, void* detail) {
    column_ = scan::kNowhere;
    const std::string_view name = name_of_block(type);
    if (type == MD_BLOCK_LI) {
      enter_item();
    } else if (type == MD_BLOCK_HR) {
      rule();
    } else if (type == MD_BLOCK_H) {
      const auto level = static_cast<std::uint8_t>(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level);
      builder_.open({.role = Role::heading, .name = name, .level = level});
      heading_ = builder_.lines().size();
      several_lines_ = false;
    } else if (type == MD_BLOCK_CODE) {
      builder_.end_line();
      code_ = Line{.kind = Line::Kind::code};
    } else if (!name.empty()) {
      builder_.open({.role = role_of(name.substr(1)), .name = name});
    }
    if (type == MD_BLOCK_UL) {
      lists_.emplace_back();
    } else if (type == MD_BLOCK_OL) {
      const auto& list = *static_cast<const MD_BLOCK_OL_DETAIL*>(detail);
      lists_.push_back({true, list.start, list.mark_delimiter});
    } else if (type == MD_BLOCK_TABLE) {
      count_cells(*static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail));
    }
  }

  /// Every row is filled up to the width of the first.
  void count_cells(const MD_BLOCK_TABLE_DETAIL& table) {
    cells_ += std::size_t{table.col_count} * (table.head_row_count + table.body_row_count);
    if (cells_ > limits::kDocumentParts) {
      throw Error::invalid(
          place_, fmt::format("its tables are past the limit of {}.", count_of(limits::kDocumentParts, "cell")));
    }
  }

  void leave_block(MD_BLOCKTYPE type, void* detail) {
    const std::size_t before = builder_.lines().size();
    if (const std::string_view name = name_of_block(type); !name.empty()) {
      builder_.close(name);
    }
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
      leave_list();
    } else if (type == MD_BLOCK_LI) {
      item_is_new_ = false;
    } else if (type == MD_BLOCK_H) {
      leave_heading();
    } else if (type == MD_BLOCK_CODE) {
      leave_code(*static_cast<const MD_BLOCK_CODE_DETAIL*>(detail));
    } else if (type == MD_BLOCK_TR && builder_.lines().size() > before && !holds(cursor_.line(), '|')) {
      // A table runs on to the next blank line, but a line without bars was not meant as its row.
      builder_.lines().back().kind = Line::Kind::prose;
      builder_.lines().back().keep(0);
    }
  }

  /// There, an indent only lays out the source.
  [[nodiscard]] bool is_within_html() const {
    return builder_.is_open("div") || builder_.is_open("p") || builder_.is_open("details");
  }

  /// After the cursor has moved.
  void follow_cursor() {
    builder_.number = cursor_.number();
    if (cursor_.is_below_blank()) {
      builder_.open_gap();
    }
  }

  void enter_item() {
    List& list = lists_.back();
    builder_.end_line();
    std::string marker = "-";
    const auto fits = [&list](std::string_view line) {
      return !written_marker(line).empty() && (written_marker(line) != "-") == list.numbered;
    };
    const bool shares_line = item_is_new_ && opens_two_items(cursor_.line());
    if (!shares_line && cursor_.seek(fits)) {
      marker = written_marker(cursor_.line());
      follow_cursor();
    } else if (list.numbered) {
      marker = fmt::format("{}{}", list.first + static_cast<long>(list.items.size()), list.stop);
    }
    builder_.open({.role = Role::item, .name = "#li", .detail = std::move(marker)});
    list.items.push_back(builder_.lines().size());
    item_is_new_ = true;
  }

  /// Authors write "1." before every item, and leave the counting to Markdown.
  void leave_list() {
    const List list = std::move(lists_.back());
    lists_.pop_back();
    Document& lines = builder_.lines();
    const std::string first = list.numbered ? fmt::format("{}{}", list.first, list.stop) : "";
    if (list.numbered && std::ranges::all_of(list.items, [&](std::size_t index) {
          return index < lines.size() && lines[index].marker == first;
        })) {
      long number = list.first;
      for (const std::size_t index : list.items) {
        lines[index].marker = fmt::format("{}{}", number++, list.stop);
      }
    }
  }

  void rule() {
    cursor_.seek(is_ruled_line);
    builder_.rule(cursor_.number());
  }

  /// Dashes under several lines were meant to end them, and not to make them a heading.
  void leave_heading() {
    Document& lines = builder_.lines();
    if (without_containers(cursor_.line()).starts_with('#') && !several_lines_) {
      return;
    }
    const bool is_one_line = !several_lines_ && lines.size() > heading_;
    if (is_one_line) {
      cursor_.seek(is_ruled_line);
    }
    if (is_one_line && trim(cursor_.line()) != "-") {  // A lone dash is what is left of a forum's "Topic 1 -".
      return;
    }
    for (Line& line : std::span(lines).subspan(heading_)) {
      line.kind = line.is_heading() ? Line::Kind::prose : line.kind;
      line.level = 0;
    }
    if (!is_one_line) {
      rule();
    }
  }

  void leave_code(const MD_BLOCK_CODE_DETAIL& detail) {
    Line code = *std::exchange(code_, std::nullopt);
    builder_.open_gap();
    if (detail.fence_char == 0 && is_within_html() && starts_with_tag(trim(code.text))) {
      indented_html(code);
    } else if (detail.fence_char == 0) {
      for (const scan::Line& line : scan::split_lines(code.text, place_.file)) {
        if (line.text.empty()) {
          builder_.open_gap();
          continue;
        }
        builder_.add({.text = std::string(line.text),
                      .number = code.number + line.number - 1,
                      .indent = indent_width(line.indented()),
                      .kind = Line::Kind::verbatim});
      }
    } else if (!trim(code.text).empty()) {
      code.text.erase(code.text.find_last_not_of(" \t\r\n") + 1).erase(0, code.text.find_first_not_of('\n'));
      code.marker = attribute(detail.lang);
      --code.number;
      builder_.add(std::move(code));
    }
    builder_.open_gap();
  }

  /// A blank line within HTML makes the rest look like code. That rest may close elements that opened above it.
  void indented_html(const Line& code) {
    builder_.number = code.number;
    html_.read(code.text, place_);
    if (scan::contains(code.text, "</details")) {
      builder_.close("details");
    }
    builder_.end_line();
  }

  void enter_span(MD_SPANTYPE type, void* detail) {
    if (type == MD_SPAN_IMG && images_++ == 0) {
      arrive(std::min(source_.find("![", cursor_.offset()), source_.size() - 1) + 1);
      alt_.clear();
    }
    if (images_ > 0) {
      return;
    }
    const Role role = type == MD_SPAN_STRONG ? Role::bold
                      : type == MD_SPAN_EM   ? Role::italic
                      : type == MD_SPAN_DEL  ? Role::strike
                      : type == MD_SPAN_A    ? Role::link
                                             : Role::code;
    Element element = styled_element({.name = "#span", .role = role}, HtmlScope::fragment);
    element.detail = role == Role::link ? attribute(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href) : "";
    builder_.open(std::move(element));
  }

  void leave_span(MD_SPANTYPE type, void* detail) {
    if (images_ == 0) {
      builder_.close("#span");
    } else if (type == MD_SPAN_IMG && --images_ == 0) {
      builder_.object(Span::Kind::picture, attribute(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src), alt_);
    }
  }

  /// Nowhere for text that md4c made up, such as an indent.
  [[nodiscard]] std::size_t offset_of(const char* text) const {
    const bool inside =
        std::greater_equal()(text, parsed_.data()) && std::less()(text, parsed_.data() + parsed_.size());
    return inside ? static_cast<std::size_t>(text - parsed_.data()) : scan::kNowhere;
  }

  [[nodiscard]] std::string_view unmasked(const char* text, std::size_t size) const {
    const std::size_t at = offset_of(text);
    return at == scan::kNowhere ? std::string_view(text, size) : source_.substr(at, size);
  }

  [[nodiscard]] std::string attribute(const MD_ATTRIBUTE& value) const {
    return value.size == 0 ? "" : decode_entities(unmasked(value.text, value.size));
  }

  /// A line of a paragraph keeps the indent that it has beyond the first.
  void arrive(std::size_t at) {
    const bool moved = cursor_.move_to(at);
    if (moved) {
      follow_cursor();
    }
    if (column_ == scan::kNowhere) {
      column_ = lists_.empty() ? indent_width(cursor_.line()) : cursor_.column();
    } else if (moved && indent_width(cursor_.line()) > column_ && !source_.substr(at).starts_with("\u00a0") &&
               !is_within_html()) {
      builder_.indent(indent_width(cursor_.line()) - column_);
    }
  }

  void text(MD_TEXTTYPE type, const MD_CHAR* data, MD_SIZE size) {
    const std::size_t at = offset_of(data);
    const std::string_view part = type == MD_TEXT_NULLCHAR ? "\ufffd" : unmasked(data, size);
    if (code_) {
      if (at != scan::kNowhere) {
        cursor_.move_to(at);
        if (code_->number == 0) {
          code_->number = cursor_.number() - static_cast<std::uint32_t>(std::ranges::count(code_->text, '\n'));
        }
      }
      code_->text += part;
      item_is_new_ = false;
      return;
    }
    if (at != scan::kNowhere) {
      arrive(at);
    }
    if (images_ > 0) {
      alt_ += type == MD_TEXT_ENTITY ? entity(part) : part;
    } else if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR) {
      several_lines_ = true;
      builder_.end_line();
    } else if (type == MD_TEXT_HTML) {
      inline_html(at, part);
    } else if (type == MD_TEXT_NORMAL && at != scan::kNowhere) {
      prose(at + (item_is_new_ ? take_box(at, part) : 0), at + size);
    } else {
      builder_.words(type == MD_TEXT_ENTITY ? entity(part) : part);
    }
    item_is_new_ = false;
  }

  std::string_view entity(std::string_view written) {
    const auto known = entities_.find(written);
    return known != entities_.end() ? known->second
                                    : entities_.emplace(written, decode_entities(written)).first->second;
  }

  /// Returns the bytes that it took. md4c's own task lists read past the end of the text.
  std::size_t take_box(std::size_t at, std::string_view text) {
    if (!scan::starts(text, {"[ ]", "[x]"}) || !scan::is_space(source_[at - 1])) {
      return 0;
    }
    builder_.box(text[1] == ' ' ? Line::Box::empty : Line::Box::ticked);
    return 3;
  }

  /// An option that is one tag or comment and nothing else asks about that tag.
  [[nodiscard]] bool is_whole_item(std::size_t end) const {
    std::string_view rest = source_.substr(end);
    take_any(rest, " ");
    return builder_.in_empty_item() && (rest.empty() || is_one_of(rest.front(), "\r\n"));
  }

  void prose(std::size_t at, std::size_t end) {
    for (; island_ < masked_.islands.size() && masked_.islands[island_].begin < end; ++island_) {
      const Island& island = masked_.islands[island_];
      if (island.begin < at) {
        continue;
      }
      builder_.words(source_.substr(at, island.begin - at));
      if (island.kind != Island::Kind::html) {
        builder_.maths(island.content, island.kind == Island::Kind::display_maths);
      } else if (scan::starts(island.content, {"<!--", "<script", "<style", "<title"}) && is_whole_item(island.end)) {
        builder_.words(island.content);
      } else {
        html_.read(island.content, place_);
      }
      at = std::min(island.end, end);
      cursor_.move_to(at);
      builder_.number = cursor_.number();
    }
    builder_.words(source_.substr(at, end - at));
  }

  /// Where `text` next stands. The answer is kept while it lies ahead, which keeps the time linear.
  std::size_t next(const std::string& text, std::size_t from) {
    const auto [entry, is_new] = ahead_.try_emplace(text, 0);
    if (is_new || entry->second < from) {
      const std::size_t found = scan::find(source_.substr(from), text);
      entry->second = found == scan::kNowhere ? found : from + found;
    }
    return entry->second;
  }

  /// Whether a tag marks text up, or is only spoken of, as in "the <b> element".
  bool is_markup(const Tag& tag, std::size_t end) {
    const bool starts_line = builder_.at_line_start() && !builder_.in_empty_item();
    if (tag.role == Role::unknown || is_opaque(tag.role)) {
      return false;
    }
    if (tag.closing) {
      return builder_.is_open(tag.name) || tag.role == Role::line_break || (starts_line && !is_inline(tag.role));
    }
    if (tag.role == Role::image || tag.role == Role::input) {
      return tag.find(tag.role == Role::image ? "src" : "type").has_value();
    }
    if (!is_inline(tag.role) && !is_block(tag.role)) {
      return tag.role == Role::line_break ? !is_whole_item(end) : starts_line;
    }
    const std::size_t closing = next(fmt::format("</{}", tag.name), end);
    const bool closes_in_paragraph = closing < std::min(next("\n\n", end), next("\n\r\n", end));
    const bool stands_alone = starts_line && (closing != scan::kNowhere || scan::equals(tag.name, "p"));
    return closes_in_paragraph ||
           (is_block(tag.role) && (stands_alone || (tag.role == Role::details && closing != scan::kNowhere)));
  }

  /// A tag of several lines comes in several parts.
  void inline_html(std::size_t at, std::string_view part) {
    if (at == scan::kNowhere ? in_tag_ : at < tag_end_) {
      return;
    }
    std::string_view rest = at == scan::kNowhere ? "" : source_.substr(at);
    const std::optional<Tag> tag = starts_with_tag(rest) && part.starts_with('<') ? take_tag(rest) : std::nullopt;
    in_tag_ = tag && is_markup(*tag, source_.size() - rest.size());
    if (!in_tag_) {
      builder_.words(part);
      return;
    }
    tag_end_ = source_.size() - rest.size();
    if (tag->closing && tag->role != Role::line_break) {
      html_.close(*tag);
      return;
    }
    if (tag->role == Role::details || tag->role == Role::paragraph) {
      builder_.close(tag->name);  // The end tag is often forgotten.
    }
    html_.open(*tag);
  }

  std::string_view source_;
  const Place& place_;
  MaskedMarkdown masked_;
  std::string_view parsed_;
  SourceCursor cursor_;
  DocumentBuilder builder_;
  HtmlReader html_{builder_, HtmlScope::fragment};
  std::exception_ptr failure_;
  std::vector<List> lists_;
  std::optional<Line> code_;  // The open block of code.
  std::string alt_;
  StringMap<std::string> entities_;
  StringMap<std::size_t> ahead_;
  std::size_t island_ = 0;   // The next one.
  std::size_t images_ = 0;   // Those open, inside which text is a description.
  std::size_t heading_ = 0;  // The index of its first line.
  std::size_t column_ = 0;   // Of the block's first text.
  std::size_t cells_ = 0;
  std::size_t tag_end_ = 0;
  bool in_tag_ = false;
  bool item_is_new_ = false;
  bool several_lines_ = false;
};

}  // namespace

}  // namespace markup

Document read_markdown(std::string_view markdown, const Place& place) {
  markdown.remove_prefix(markdown.starts_with("\ufeff") ? 3 : 0);
  return markdown.empty() ? Document() : markup::MarkdownReader(markdown, place).read();
}

}  // namespace ogive::data
