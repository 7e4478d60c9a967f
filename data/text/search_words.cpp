#include "ogive/data/text/search_words.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <utf8proc.h>

#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unicode.hpp"

namespace ogive::data {
namespace {

enum class SearchRole { in_word, alone, between_words };

bool is_written_without_spaces(std::int32_t code) {
  // Thai and Lao, Burmese, Khmer, kana and Chinese characters, Hangul (whose words carry endings), and rarer
  // characters.
  constexpr std::array<std::pair<std::int32_t, std::int32_t>, 7> kRanges{{{0x0E00, 0x0EFF},
                                                                          {0x1000, 0x109F},
                                                                          {0x1780, 0x17FF},
                                                                          {0x3005, 0x9FFF},
                                                                          {0xAC00, 0xD7AF},
                                                                          {0xF900, 0xFAFF},
                                                                          {0x20000, 0x3FFFF}}};
  return std::ranges::any_of(kRanges, [&](const auto& range) { return code >= range.first && code <= range.second; });
}

SearchRole search_role(std::int32_t code) {
  if (code < 0x80) {
    const auto c = static_cast<char>(code);
    return code > 0 && (scan::is_letter(c) || scan::is_digit(c)) ? SearchRole::in_word : SearchRole::between_words;
  }
  switch (utf8proc_category_string(code)[0]) {
    case 'L':
    case 'N':
      return is_written_without_spaces(code) ? SearchRole::alone : SearchRole::in_word;
    case 'S':
      return SearchRole::alone;
    default:
      return SearchRole::between_words;
  }
}

/// Unicode does not count the stroke in "ø" as an accent, but people who lack the key do.
std::string in_plain_letters(std::string_view text) {
  constexpr std::array<std::pair<const char*, const char*>, 6> kLetters{
      {{"ø", "o"}, {"ł", "l"}, {"đ", "d"}, {"ı", "i"}, {"æ", "ae"}, {"œ", "oe"}}};
  std::string plain = in_form(text, UnicodeForm::unaccented);
  if (!std::ranges::all_of(plain, scan::is_ascii)) {
    for (const auto& [letter, spelling] : kLetters) {
      boost::replace_all(plain, letter, spelling);
    }
  }
  std::ranges::transform(plain, plain.begin(), scan::lower);
  return plain;
}

}  // namespace

std::vector<std::string> search_words(std::string_view text) {
  const std::string plain = in_plain_letters(text);
  std::vector<std::string> words;
  bool in_word = false;
  for (std::string_view rest = plain; !rest.empty();) {
    if (in_word && (rest.front() == '+' || rest.front() == '#')) {
      const std::string_view signs = scan::take_while(rest, [](char c) { return c == '+' || c == '#'; });
      if (signs.size() > 1 || signs == "#" || rest.empty() || !scan::is_word_byte(rest.front())) {  // Not in "a+b".
        words.emplace_back(signs);
      }
      in_word = false;
      continue;
    }
    const Character character = first_character(rest);
    const SearchRole role = search_role(character.code);
    if (role != SearchRole::between_words) {
      (in_word && role == SearchRole::in_word ? words.back() : words.emplace_back()) += rest.substr(0, character.bytes);
    }
    in_word = role == SearchRole::in_word;
    rest.remove_prefix(character.bytes);
  }
  return words;
}

std::vector<SearchPhrase> search_phrases(std::string_view typed) {
  constexpr std::size_t kShortestStart = 3;  // Or "vitamin C" would find every word with a C.
  std::string text = fold(typed);
  for (const char* quote : {"“", "”", "„"}) {
    boost::replace_all(text, quote, "\"");
  }
  std::vector<SearchPhrase> phrases;
  for (std::string_view rest = trim(text); !rest.empty(); rest = trim(rest)) {
    const std::size_t closing = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
    const bool quoted = closing != std::string_view::npos;
    const std::string_view stretch = rest.substr(0, quoted ? closing + 1 : rest.find(' '));
    rest.remove_prefix(stretch.size());
    if (std::vector<std::string> words = search_words(stretch); !words.empty()) {
      const bool open_ended = !quoted && words.back().size() >= kShortestStart &&
                              search_role(first_character(words.back()).code) == SearchRole::in_word;
      phrases.push_back({std::move(words), open_ended});
    }
  }
  return phrases;
}

}  // namespace ogive::data
