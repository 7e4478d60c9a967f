#include "ogive/analytics/audit/checks/words.hpp"

#include <algorithm>

namespace ogive::analytics::audit {
namespace {

bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_ascii_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// The bytes of the separator at the start of the text: white space, quotes, or punctuation that ends a clause.
std::size_t separator_length(std::string_view text) {
  for (const std::string_view mark : {"\u00a0", "‘", "’", "“", "”", "。", "？", "、", "，"}) {
    if (text.starts_with(mark)) {
      return mark.size();
    }
  }
  const bool ends_clause = std::string_view(".,:;?!").find(text[0]) != std::string_view::npos &&
                           (text.size() == 1 || is_ascii_space(text[1]));
  return is_ascii_space(text[0]) || ends_clause || text[0] == '"' || text[0] == '\'' || text[0] == '`' ? 1 : 0;
}

}  // namespace

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const bool plain = is_ascii_letter(text[0]) || (byte >= '0' && byte <= '9');
    std::size_t length = plain ? 0 : separator_length(text);
    if (length > 0) {
      in_word = false;
    } else if (plain || (byte >= 0x80 && (byte < 0xe2 || byte > 0xe9))) {
      (in_word ? words.back() : words.emplace_back()) += ascii_lower(text[0]);
      in_word = true;
      length = 1;
    } else {
      length = std::min<std::size_t>(byte < 0x80 ? 1 : 3, text.size());
      words.emplace_back(text.substr(0, length));
      in_word = false;
    }
    text.remove_prefix(length);
  }
  return words;
}

std::string comparable_option(std::string_view text, bool case_counts) {
  const bool prose =
      text.size() >= 4 &&
      std::ranges::all_of(text,
                          [](char c) { return is_ascii_letter(c) || is_ascii_space(c) || c == '.' || c == ','; }) &&
      text.find(' ') != std::string_view::npos;
  std::string form;
  for (const char c : text) {
    if (!is_ascii_space(c)) {
      form += prose && !case_counts ? ascii_lower(c) : c;
    } else if (c == '\n' || (!form.empty() && form.back() != ' ') || text.starts_with("```")) {
      form += c == '\n' ? '\n' : ' ';
    }
  }
  while (!form.empty() && (is_ascii_space(form.back()) || (prose && form.back() == '.'))) {
    form.pop_back();
  }
  return form;
}

}  // namespace ogive::analytics::audit
