#include "ogive/data/text/scan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::scan {
namespace {

bool ends_line(std::string_view text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && (at + 1 == text.size() || text[at + 1] != '\n'));
}

}  // namespace

bool equals(std::string_view text, std::string_view word) { return std::ranges::equal(text, word, {}, lower, lower); }

bool is_any(std::string_view text, Words words) {
  return std::ranges::any_of(words, [text](std::string_view word) { return equals(text, word); });
}

bool starts(std::string_view text, Words prefixes) { return take(text, prefixes); }

std::size_t find(std::string_view text, std::string_view word) {
  const auto same = [](char first, char second) { return lower(first) == lower(second); };
  const auto found = std::search(text.begin(), text.end(), word.begin(), word.end(), same);
  return found == text.end() ? kNowhere : static_cast<std::size_t>(found - text.begin());
}

bool take(std::string_view& text, Words prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (equals(text.substr(0, prefix.size()), prefix)) {
      text.remove_prefix(prefix.size());
      while (!text.empty() && (is_space(text.front()) || text.starts_with("\u00a0"))) {
        text.remove_prefix(is_space(text.front()) ? 1 : 2);
      }
      return true;
    }
  }
  return false;
}

bool take_end(std::string_view& text, Words suffixes) {
  for (const std::string_view suffix : suffixes) {
    if (text.size() >= suffix.size() && equals(text.substr(text.size() - suffix.size()), suffix)) {
      text = trim(text.substr(0, text.size() - suffix.size()));
      return true;
    }
  }
  return false;
}

std::string_view take_while(std::string_view& text, bool (*matches)(char)) {
  const auto size = static_cast<std::size_t>(std::ranges::find_if_not(text, matches) - text.begin());
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

std::string slug(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string result;
  for (const char c : fold(text)) {
    const bool inside_character = (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
    if (result.size() >= kLongest && !inside_character) {
      break;
    }
    if (is_word_byte(c)) {
      result += c;
    } else if (!result.empty() && result.back() != '-') {
      result += '-';
    }
  }
  return result.substr(0, result.find_last_not_of('-') + 1);
}

std::string squeeze(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (is_word_byte(c)) {
      result += lower(c);
    }
  }
  return result;
}

std::vector<Line> split_lines(std::string_view text, const std::string& file) {
  std::size_t count = 1;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at - start > limits::kLineBytes) {
      throw Error::invalid(
          {file, count}, fmt::format("the line is past the limit of {} MiB.", limits::kLineBytes / limits::kMebibyte));
    }
    if (at < text.size() && ends_line(text, at)) {
      start = at + 1;
      if (++count > limits::kDocumentParts) {
        throw Error::invalid({file},
                             fmt::format("it is past the limit of {}.", count_of(limits::kDocumentParts, "line")));
      }
    }
  }
  std::vector<Line> lines;
  lines.reserve(count);
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at == text.size() || ends_line(text, at)) {
      std::string_view raw = text.substr(start, at - start);
      take(raw, {"\ufeff"});  // Files that were joined keep their byte order marks.
      const std::string_view trimmed = trim(raw);
      lines.push_back({.text = trimmed,
                       .indent = static_cast<std::uint32_t>(trimmed.empty() ? 0 : trimmed.data() - raw.data()),
                       .number = static_cast<std::uint32_t>(lines.size() + 1)});
      start = at + 1;
    }
  }
  return lines;
}

std::string join_lines(Lines lines) {
  std::string text;
  for (const Line& line : lines) {
    text.append(line.indented()) += '\n';
  }
  return std::string(trim(text));
}

void add_paragraph(std::string& text, std::string_view paragraph) {
  paragraph = trim(paragraph);
  if (!paragraph.empty()) {
    text.append(text.empty() ? "" : "\n\n").append(paragraph);
  }
}

}  // namespace ogive::data::scan
