#include <optional>
#include <utility>

#include "ogive/data/markup/model/line_builder.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/markup/reading/source_cursor.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// The backticks of a line that opens fenced code; 0 for any other line.
std::size_t opening_fence(std::string_view line) {
  const std::size_t ticks = take_any(line, "`").size();
  return ticks >= 3 && !holds(line, '`') ? ticks : 0;
}

/// Reads on to the closing fence. Without one it gives nothing, for a stray fence must not swallow the rest of a bank.
std::optional<std::string> take_fenced_code(markup::SourceCursor& cursor, std::size_t ticks) {
  const std::string_view indent = cursor.line().substr(0, cursor.line().find_first_not_of(" \t"));
  std::string code;
  for (markup::SourceCursor ahead = cursor; ahead.next_line();) {
    const std::string_view line = ahead.line();
    if (opening_fence(trim(line)) >= ticks && trim(line).ends_with('`')) {
      cursor = ahead;
      return code.erase(code.find_last_not_of(" \t\n") + 1).erase(0, code.find_first_not_of('\n'));
    }
    code.append(line.substr(line.starts_with(indent) ? indent.size() : 0)) += '\n';
  }
  return std::nullopt;
}

}  // namespace

Document read_plain(std::string_view text, const Place& place) {
  Document document;
  document.reserve(markup::count_filled_lines(text, place));
  markup::SourceCursor cursor(text);
  bool gap = true;
  bool fences_close = true;
  do {
    std::string_view raw = cursor.line();
    raw.remove_prefix(raw.starts_with("\ufeff") ? 3 : 0);  // Files that were joined keep their byte order marks.
    const std::string_view words = trim(raw);
    if (words.empty()) {
      gap = true;
      continue;
    }
    Line line{.text = with_plain_spaces(words),
              .number = cursor.number(),
              .indent = markup::indent_width(raw),
              .gap = std::exchange(gap, false)};
    const std::size_t ticks = fences_close ? opening_fence(words) : 0;
    if (std::optional<std::string> code = ticks > 0 ? take_fenced_code(cursor, ticks) : std::nullopt) {
      line.marker = trim(words.substr(ticks));
      line.text = std::move(*code);
      line.kind = Line::Kind::code;
    } else {
      fences_close = fences_close && ticks == 0;
    }
    if (!line.text.empty()) {
      document.push_back(std::move(line));
    }
  } while (cursor.next_line());
  return document;
}

}  // namespace ogive::data
