#include "ogive/data/markup/reading/markdown_mask.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/reading/html_tags.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {
namespace {

class MarkdownMasker {
 public:
  explicit MarkdownMasker(std::string_view source) : source_(source) {}

  MaskedMarkdown mask() {
    start_line(0);
    for (std::size_t at = 0; at < source_.size();) {
      at = step(at);
    }
    return std::move(masked_);
  }

 private:
  /// A space outside the text.
  [[nodiscard]] char byte(std::size_t at) const { return at < source_.size() ? source_[at] : ' '; }

  [[nodiscard]] bool is_blank_line(std::size_t start) const {
    return byte(source_.find_first_not_of(" \t\r", start)) == '\n';
  }

  /// Each of these handles what starts at `at`, and returns where to go on.
  std::size_t step(std::size_t at) {
    switch (source_[at]) {
      case '\n':
        start_line(at + 1);
        return at + 1;
      case '\\':
        return byte(at + 1) == '(' || byte(at + 1) == '[' ? bracketed_maths(at) : at + (byte(at + 1) == '\n' ? 1 : 2);
      case '$':
        return byte(at + 1) == '$' ? display_maths(at) : inline_maths(at);
      case '<':
        return angle_bracket(at);
      case '*':
      case '~':
      case '_':
        return emphasis_mark(at);
      case ']':  // A link's address is left alone.
        return byte(at + 1) == '(' ? std::min(source_.find_first_of(") \n", at), source_.size()) : at + 1;
      default:
        return at + 1;
    }
  }

  void start_line(std::size_t at) {
    const std::string_view content = without_containers(source_.substr(at));
    content_ = source_.size() - content.size();
    if (!fence_.empty()) {
      fence_ = content.starts_with(fence_) ? "" : fence_;
    } else if (content.starts_with("```") || content.starts_with("~~~")) {
      std::string_view line = content.substr(0, content.find('\n'));
      const std::string_view fence = take_any(line, content.substr(0, 1));
      fence_ = holds(line, '`') ? "" : fence;
    }
  }

  std::size_t cover(std::size_t begin, std::size_t end) {
    if (masked_.text.empty()) {
      masked_.text = source_;
    }
    masked_.text.replace(begin, end - begin, end - begin, '%');
    return end;
  }

  std::size_t island(Island::Kind kind, std::size_t begin, std::string_view content, std::size_t delimiter) {
    masked_.islands.push_back({kind, begin, begin + content.size() + 2 * delimiter, content});
    return cover(begin, masked_.islands.back().end);
  }

  /// The text up to `closing`. Empty if code, a blank line or a further opening comes first, which keeps the time
  /// linear.
  [[nodiscard]] std::string_view maths_until(std::size_t from, std::string_view closing, bool several_lines) const {
    for (std::size_t at = from; at < source_.size(); at += source_[at] == '\\' && byte(at + 1) != '\n' ? 2 : 1) {
      const std::string_view rest = source_.substr(at);
      if (rest.starts_with(closing)) {
        return source_.substr(from, at - from);
      }
      const bool blank = rest.front() == '\n' && is_blank_line(at + 1);
      if (rest.front() == '`' || rest.starts_with("\\`") || blank ||
          (rest.front() == '\n' && (!several_lines || !fence_.empty())) ||
          (closing.front() == '\\' && (rest.starts_with("\\(") || rest.starts_with("\\[")))) {
        break;
      }
    }
    return {};
  }

  /// Markdown also writes \( and \[ for the brackets themselves.
  std::size_t bracketed_maths(std::size_t at) {
    const bool display = byte(at + 1) == '[';
    const std::string_view tex = maths_until(at + 2, display ? "\\]" : "\\)", display);
    const bool is_maths = looks_like_tex(tex) && !(display && tex.size() == 1);
    return is_maths ? island(display ? Island::Kind::display_maths : Island::Kind::maths, at, tex, 2) : at + 2;
  }

  std::size_t display_maths(std::size_t at) {
    const std::string_view tex = maths_until(at + 2, "$$", true);
    const bool tight = !tex.empty() && trim(tex).size() == tex.size() && tex.front() != '$';
    return tight || looks_like_tex(tex) ? island(Island::Kind::display_maths, at, tex, 2) : at + 2;
  }

  /// Pandoc's rule: no space inside either sign, and no digit after the second.
  std::size_t inline_maths(std::size_t at) {
    const std::string_view tex = scan::is_space(byte(at + 1)) ? "" : maths_until(at + 1, "$", false);
    const char after = byte(at + tex.size() + 2);
    if (tex.empty() || scan::is_space(tex.back()) || scan::is_digit(after)) {
      return at + 1;
    }
    const bool doubtful = is_alphanumeric(byte(at - 1)) || binds_dollar(after);
    return doubtful && !looks_like_tex(tex) ? at + 1 : island(Island::Kind::maths, at, tex, 1);
  }

  std::size_t angle_bracket(std::size_t at) {
    std::string_view rest = source_.substr(at + (byte(at + 1) == '/' ? 2 : 1));
    if (!fence_.empty() || scan::is_space(byte(at + 1)) || scan::starts(rest, {"http://", "https://"})) {
      return at + 1;
    }
    const bool is_comment = rest.starts_with("!--");
    const std::string_view name = scan::take_while(rest, is_alphanumeric);
    const bool name_ends = rest.empty() || scan::is_space(rest.front()) || rest.front() == '>' || rest.front() == '/';
    const Role role = is_comment ? Role::dropped : name_ends ? role_of(name) : Role::unknown;
    if (role == Role::unknown) {
      return cover(at, at + 1);
    }
    if (at == content_ && byte(at + 1) != '/' && scan::is_any(name, {"div", "p", "ul", "ol", "blockquote"})) {
      return html_block(at, name);
    }
    if ((!is_opaque(role) && role != Role::table && role != Role::pre) || byte(at + 1) == '/' || at < searched_) {
      return at + 1;
    }
    rest = source_.substr(at);
    bool ends = false;
    if (!endless_.contains(role)) {
      std::optional<Tag> tag = is_comment ? std::nullopt : take_tag(rest);
      ends = is_comment ? take_comment(rest) && source_.substr(0, source_.size() - rest.size()).ends_with("-->")
                        : tag && take_content(rest, *tag);
    }
    if (!ends) {
      endless_.insert(role);
      return at + 1;
    }
    // A tag that a sentence only mentions must not swallow everything up to the next mention.
    const std::string_view html = source_.substr(at, source_.size() - rest.size() - at);
    const bool mentioned =
        at == content_ ? !is_comment && holds(html, "```") : mentions_any(html, {"`", "\n\n", "\n\r\n"});
    searched_ = at + html.size();
    return mentioned ? at + 1 : island(Island::Kind::html, at, html, 0);
  }

  /// An element whose lines are all indented or open with a tag is HTML that a program laid out. Within any other, the
  /// author may have gone on in Markdown.
  std::size_t html_block(std::size_t at, std::string_view name) {
    std::size_t& searched = unclosed_until_[std::string(name)];
    if (at < searched) {
      return at + 1;
    }
    for (block_end_ = std::max(block_end_, at); block_end_ < source_.size(); ++block_end_) {
      const bool goes_on = source_[block_end_] != '\n' || byte(block_end_ + 1) == '<' ||
                           (scan::is_space(byte(block_end_ + 1)) && !is_blank_line(block_end_ + 1));
      if (!goes_on || source_.substr(block_end_).starts_with("```")) {
        break;
      }
    }
    std::string_view rest = source_.substr(at, block_end_ - at);
    if (std::optional<Tag> tag = take_tag(rest); tag && !tag->find("markdown") && take_content(rest, *tag)) {
      return island(Island::Kind::html, at, source_.substr(at, block_end_ - rest.size() - at), 0);
    }
    searched = block_end_;
    return at + 1;
  }

  std::size_t emphasis_mark(std::size_t at) {
    const char mark = source_[at];
    const std::size_t end = std::min(source_.find_first_not_of(mark, at), source_.size());
    const char before = byte(at - 1);
    const char after = byte(end);
    const bool single = end == at + 1;
    if (mark == '_') {  // Python's __init__.
      std::string_view rest = source_.substr(end);
      const bool is_name = end == at + 2 && !scan::take_while(rest, scan::is_lower).empty() && rest.starts_with("__");
      return is_name ? cover(at, source_.size() - rest.size() + 2) : end;
    }
    if (mark == '~') {
      return single ? cover(at, end) : end;
    }
    const bool product =
        (is_alphanumeric(before) || before == ')') &&
        (single ? is_alphanumeric(after) || after == '(' : end == at + 2 && scan::is_digit(after) && is_power(at));
    const bool pattern =
        single && !is_alphanumeric(before) &&
        ((after == '.' && (is_alphanumeric(byte(end + 1)) || byte(end + 1) == '*')) ||
         (before == '/' && !scan::is_letter(after)) || ((before == '"' || before == ':') && after == '"'));
    return product || pattern ? cover(at, end) : end;
  }

  /// As in x**2, and not the end of **Answer**2.
  [[nodiscard]] bool is_power(std::size_t at) const {
    return !scan::is_letter(byte(at - 1)) || !scan::is_letter(byte(at - 2));
  }

  std::string_view source_;
  MaskedMarkdown masked_;
  std::string_view fence_;     // That opened the code which this line is in.
  std::size_t content_ = 0;    // Where this line's content starts.
  std::size_t searched_ = 0;   // For the end of an island.
  std::size_t block_end_ = 0;  // Of the lines that might be a block of HTML.
  StringMap<std::size_t> unclosed_until_;
  std::set<Role> endless_;  // Elements whose end was sought in vain.
};

}  // namespace

MaskedMarkdown mask_markdown(std::string_view markdown) { return MarkdownMasker(markdown).mask(); }

std::string_view without_containers(std::string_view line) {
  for (;;) {
    take_any(line, " \t>");
    std::string_view rest = line;
    const std::string_view signs = scan::take_while(rest, scan::is_digit).empty() ? "-+*" : ".)";
    if (rest.size() < 2 || !is_one_of(rest[0], signs) || !is_one_of(rest[1], " \t")) {
      return line;
    }
    line = rest.substr(2);
  }
}

}  // namespace ogive::data::markup
