#include "ogive/data/markup/model/document.hpp"

#include <algorithm>

#include "ogive/data/text/strings.hpp"

namespace ogive::data {

void Line::keep(std::size_t begin, std::size_t end) {
  begin = std::min(begin, text.size());
  const std::string_view kept = trim(std::string_view(text).substr(begin, std::max(begin, end) - begin));
  const std::uint32_t from = kept.empty() ? 0 : offset_of(kept);
  const auto to = static_cast<std::uint32_t>(from + kept.size());
  for (Span& span : spans) {
    span.begin = std::clamp(span.begin, from, to) - from;
    span.end = std::clamp(span.end, from, to) - from;
  }
  std::erase_if(spans, [](const Span& span) { return span.begin == span.end; });
  text.erase(to).erase(0, from);
}

bool Line::is_all(Span::Kind style) const {
  if (spans.empty()) {
    return false;
  }
  std::string rest = text;
  for (const Span& span : spans) {
    if (span.kind == style) {
      std::fill(rest.begin() + span.begin, rest.begin() + span.end, ' ');
    }
  }
  return !text.empty() && trim(rest).empty();
}

void Line::append(std::string_view more, Span span) {
  span.begin = static_cast<std::uint32_t>(text.size());
  text += more;
  span.end = static_cast<std::uint32_t>(text.size());
  spans.push_back(std::move(span));
}

}  // namespace ogive::data
