#include "ogive/data/matching/text_forms.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <utf8proc.h>

#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/text/code_points.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::data {
namespace {

/// What stands before and after a span.
using SpanMarks = std::pair<std::string, std::string>;

std::string_view text_of_span(const Line& line, const Span& span) {
  return std::string_view(line.text).substr(span.begin, span.end - span.begin);
}

/// Of the same size, so that the spans stay in place.
std::string in_capitals(std::string_view text) {
  std::string capitals;
  while (!text.empty()) {
    const std::string_view before = text;
    std::string capital;
    append_code_point(capital,
                      static_cast<char32_t>(utf8proc_toupper(static_cast<utf8proc_int32_t>(take_code_point(text)))));
    const std::string_view character = before.substr(0, before.size() - text.size());
    capitals += capital.size() == character.size() ? capital : character;
  }
  return capitals;
}

/// The line's text with marks around its spans. A picture is only its marks.
std::string with_span_marks(const Line& line, SpanMarks (*marks_of)(const Line&, const Span&)) {
  std::vector<std::pair<std::size_t, std::string>> insertions;  // Twice the position, plus one if it opens a span.
  for (const Span& span : line.spans) {
    auto [before, after] = marks_of(line, span);
    insertions.emplace_back(2 * std::size_t{span.begin} + 1, std::move(before));
    insertions.emplace_back(2 * std::size_t{span.end}, std::move(after));
  }
  insertions.emplace_back(2 * line.text.size() + 1, "");
  std::ranges::stable_sort(insertions, {}, &std::pair<std::size_t, std::string>::first);
  std::string marked;
  std::size_t written = 0;
  for (const auto& [place, mark] : insertions) {
    const std::string_view part = std::string_view(line.text).substr(written, place / 2 - written);
    marked.append(part == kObjectMark ? "" : part).append(mark);
    written = place / 2;
  }
  return marked;
}

SpanMarks plain_marks(const Line& line, const Span& span) {
  switch (span.kind) {
    case Span::Kind::code:
      return {"`", "`"};
    case Span::Kind::maths:
      return {"$", "$"};
    case Span::Kind::picture:
      return {fmt::format("![{}]({})", span.label, span.address), ""};
    case Span::Kind::link:
      return {"", text_of_span(line, span) == span.address ? "" : fmt::format(" ({})", span.address)};
    default:
      return {};
  }
}

SpanMarks moodle_marks(const Line& /*line*/, const Span& span) {
  switch (span.kind) {
    case Span::Kind::italic:
      return {"_", "_"};
    case Span::Kind::maths:
      return {"\\(", "\\)"};
    case Span::Kind::picture:
      return {with_pictures_described(fmt::format("![{}](data:)", span.label)), ""};
    default:
      return {};
  }
}

std::string plain_lines(Lines lines) {
  std::string plain;
  for (const Line& line : lines) {
    plain.append(plain.empty() ? "" : "\n");
    if (line.kind == Line::Kind::code) {
      plain += fmt::format("```{}\n{}\n```", line.marker, line.text);
      continue;
    }
    plain.append(line.marker).append(line.marker.empty() ? "" : " ");
    const std::string marked = with_span_marks(line, plain_marks);
    plain += line.kind == Line::Kind::row ? boost::replace_all_copy(marked, "\t", " | ") : marked;
  }
  return plain;
}

}  // namespace

std::string plain_form(const Text& text) {
  return text.format == TextFormat::plain ? text.source : plain_lines(read_text(text));
}

std::string plain_form_without_maths(const Text& text) {
  if (text.format == TextFormat::plain) {
    return text.source;
  }
  Document lines = read_text(text);
  for (Line& line : lines) {
    for (const Span& span : line.spans) {
      if (span.kind == Span::Kind::maths) {
        line.text.replace(span.begin, span.end - span.begin, span.end - span.begin, ' ');
      }
    }
  }
  return plain_lines(lines);
}

std::string moodle_form(const Text& text) {
  if (text.format == TextFormat::plain) {
    return with_pictures_described(without_code_marks(text.source));
  }
  std::string printed;
  for (Line& line : read_text(text)) {
    for (const Span& span : line.spans) {
      if (span.kind == Span::Kind::bold) {
        line.text.replace(span.begin, span.end - span.begin, in_capitals(text_of_span(line, span)));
      }
    }
    printed.append(printed.empty() ? "" : "\n")
        .append(line.marker.empty() || line.kind == Line::Kind::code ? "" : "\t* ")
        .append(with_pictures_described(with_span_marks(line, moodle_marks)));
  }
  return printed;
}

std::vector<std::string> emphasised_words(const Text& text) {
  constexpr std::size_t kLongestWord = 40;
  std::vector<std::string> words;
  for (const Line& line : text.format == TextFormat::plain ? Document() : read_text(text)) {
    for (const Span& span : line.spans) {
      if (span.kind == Span::Kind::bold || span.kind == Span::Kind::italic || span.kind == Span::Kind::underline) {
        const std::size_t from = span.begin - std::min<std::size_t>(span.begin, kLongestWord);
        const std::string_view before = trim(std::string_view(line.text).substr(from, span.begin - from));
        words.push_back(fold(fmt::format("{} {}", before.substr(before.rfind(' ') + 1), text_of_span(line, span))));
      }
    }
  }
  std::ranges::sort(words);
  return words;
}

}  // namespace ogive::data
