#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Small linear-time steps for reading text. Letter case is ignored throughout, for ASCII. Each take_ function removes
/// what it matched from the front of `text`, and leaves `text` alone if there is no match.
namespace ogive::data::scan {

using Words = std::initializer_list<std::string_view>;
inline constexpr std::size_t kNowhere = std::string_view::npos;

[[nodiscard]] inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
[[nodiscard]] inline bool is_letter(char c) { return is_upper(c) || is_lower(c); }
[[nodiscard]] inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
[[nodiscard]] inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
/// An ASCII letter or digit, or a byte of any other character.
[[nodiscard]] inline bool is_word_byte(char c) { return is_letter(c) || is_digit(c) || !is_ascii(c); }
[[nodiscard]] inline char lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

[[nodiscard]] bool equals(std::string_view text, std::string_view word);
[[nodiscard]] bool is_any(std::string_view text, Words words);
[[nodiscard]] bool starts(std::string_view text, Words prefixes);
[[nodiscard]] std::size_t find(std::string_view text, std::string_view word);
[[nodiscard]] inline bool contains(std::string_view text, std::string_view word) {
  return find(text, word) != kNowhere;
}

/// Takes the first prefix that matches, and the spaces after it.
bool take(std::string_view& text, Words prefixes);
/// The same at the end of the text.
bool take_end(std::string_view& text, Words suffixes);
std::string_view take_while(std::string_view& text, bool (*matches)(char));
/// Up to and with the next line feed.
std::string_view take_line(std::string_view& text);

/// Lower-case letters and digits with single hyphens between their runs, short enough to be part of an id.
[[nodiscard]] std::string slug(std::string_view text);
/// Lower-case letters and digits alone, so that "correctAnswer" equals "correct_answer".
[[nodiscard]] std::string squeeze(std::string_view name);

struct Line {
  std::string_view text;     // Trimmed.
  std::uint32_t indent = 0;  // The bytes that were trimmed from its front.
  std::uint32_t number = 0;  // From 1.

  [[nodiscard]] std::string_view indented() const { return {text.data() - indent, text.size() + indent}; }
};
using Lines = std::span<const Line>;

/// Splits at LF, CRLF and CR. Throws Error::invalid past the limits on lines and their length.
[[nodiscard]] std::vector<Line> split_lines(std::string_view text, const std::string& file);

/// The index of the first line from `from` on whose text matches, or lines.size().
template <typename Predicate>
[[nodiscard]] std::size_t find_line(Lines lines, std::size_t from, Predicate matches) {
  while (from < lines.size() && !matches(lines[from].text)) {
    ++from;
  }
  return from < lines.size() ? from : lines.size();
}

[[nodiscard]] inline std::size_t next_filled(Lines lines, std::size_t from) {
  return find_line(lines, from, [](std::string_view text) { return !text.empty(); });
}

/// The text of a line; empty past the end.
[[nodiscard]] inline std::string_view text_at(Lines lines, std::size_t index) {
  return index < lines.size() ? lines[index].text : std::string_view();
}

/// Lines `from` up to `to`; none if `to` is not greater.
[[nodiscard]] inline Lines between(Lines lines, std::size_t from, std::size_t to) {
  return from < to ? lines.subspan(from, to - from) : Lines();
}

/// The lines as one trimmed text that keeps their indents.
[[nodiscard]] std::string join_lines(Lines lines);

/// Adds a trimmed paragraph after a blank line, unless it is empty.
void add_paragraph(std::string& text, std::string_view paragraph);

}  // namespace ogive::data::scan
