#include "ogive/data/markup/reading/source_cursor.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {

void SourceCursor::enter_line(std::size_t start) {
  const std::string_view rest = text_.substr(start);
  const auto* end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
  line_ = {rest.begin(), end};
  start_ = offset_ = start;
}

bool SourceCursor::next_line() {
  const std::size_t end = start_ + line_.size();
  if (end == text_.size()) {
    return false;
  }
  above_ = line_;
  enter_line(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1));
  ++number_;
  visited_ = false;
  return true;
}

bool SourceCursor::move_to(std::size_t offset) {
  while (offset > start_ + line_.size() && next_line()) {
  }
  offset_ = std::max(offset_, offset);
  return !std::exchange(visited_, true);
}

bool SourceCursor::seek(const std::function<bool(std::string_view)>& matches) {
  constexpr std::size_t kFurthest = 2000;  // Bytes, so that a search in vain costs little.
  const std::size_t last = start_ + line_.size() + kFurthest;
  SourceCursor ahead = *this;
  for (bool more = !visited_ || ahead.next_line(); more;
       more = ahead.start_ + ahead.line_.size() < last && ahead.next_line()) {
    if (matches(ahead.line_)) {
      *this = ahead;
      visited_ = true;
      return true;
    }
  }
  return false;
}

bool SourceCursor::is_below_blank() const { return above_.find_first_not_of("> \t") == std::string_view::npos; }

std::size_t count_filled_lines(std::string_view text, const Place& place) {
  std::size_t filled = 0;
  SourceCursor cursor(text);
  do {
    if (cursor.line().size() > limits::kLineBytes) {
      throw Error::invalid(
          {place.file, place.line == 0 ? cursor.number() : place.line},
          fmt::format("the line is past the limit of {} MiB.", limits::kLineBytes / limits::kMebibyte));
    }
    if (cursor.number() > limits::kDocumentParts) {
      throw Error::invalid(place, fmt::format("it is past the limit of {}.", count_of(limits::kDocumentParts, "line")));
    }
    filled += cursor.line().empty() ? 0 : 1;
  } while (cursor.next_line());
  return filled;
}

std::uint16_t indent_width(std::string_view line) {
  constexpr std::uint16_t kWidest = 200;
  std::uint16_t width = 0;
  while (width < kWidest && (line.starts_with(' ') || line.starts_with('\t') || line.starts_with("\u00a0"))) {
    width += line.front() == '\t' ? 4 - width % 4 : 1;
    line.remove_prefix(line.starts_with("\u00a0") ? 2 : 1);
  }
  return width;
}

}  // namespace ogive::data::markup
