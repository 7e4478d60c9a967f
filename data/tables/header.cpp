#include "ogive/data/tables/header.hpp"

#include <algorithm>
#include <charconv>

#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/unicode.hpp"

namespace ogive::data {
namespace {

/// Longer headings are the text of questions; their start is enough to see that they spell no keyword.
constexpr std::size_t kLongestKeyword = 200;

/// Calls `found` on each spelling until it returns true.
template <typename Found>
bool any_spelling(std::string_view spellings, Found found) {
  while (!spellings.empty()) {
    const std::size_t length = std::min(spellings.find(' '), spellings.size());
    if (found(spellings.substr(0, length))) {
      return true;
    }
    spellings.remove_prefix(std::min(length + 1, spellings.size()));
  }
  return false;
}

}  // namespace

std::string keyword_of(std::string_view text) {
  std::string keyword;
  for (const char c : in_form(text.substr(0, kLongestKeyword), UnicodeForm::unaccented)) {
    if (scan::is_word_byte(c) || c == '#') {
      keyword += scan::lower(c);
    }
  }
  return keyword;
}

bool is_among(std::string_view keyword, std::string_view spellings) {
  return any_spelling(spellings, [&](std::string_view spelling) { return spelling == keyword; });
}

bool spells(std::string_view text, std::string_view spellings) { return is_among(keyword_of(text), spellings); }

NumberedKeyword split_numbered(std::string_view keyword) {
  const std::size_t first = std::min(keyword.find_first_of("0123456789"), keyword.size());
  NumberedKeyword parts{.word = std::string(keyword.substr(0, first))};
  const char* end = keyword.data() + keyword.size();
  parts.word.append(std::from_chars(keyword.data() + first, end, parts.number).ptr, end);
  return parts;
}

Header::Header(std::span<const std::string_view> cells) : meanings_(cells.size()) {
  for (const std::string_view cell : cells) {
    titles_.emplace_back(cell);
    keywords_.push_back(keyword_of(cell));
    const std::size_t remark = std::min({cell.find_first_of("(["), cell.find("（"), cell.find(" - max ")});
    short_keywords_.push_back(remark == std::string_view::npos ? "" : keyword_of(cell.substr(0, remark)));
  }
}

Column Header::find(std::string_view spellings) const {
  Column found = kNoColumn;
  any_spelling(spellings, [&](std::string_view spelling) {
    for (const std::vector<std::string>* keywords : {&keywords_, &short_keywords_}) {
      for (Column column = 0; column < size() && found == kNoColumn; ++column) {
        found = (*keywords)[column] == spelling && is_free(column) ? column : kNoColumn;
      }
    }
    return found != kNoColumn;
  });
  return found;
}

Column Header::claim(Column column, std::string meaning) {
  if (column != kNoColumn) {
    meanings_[column] = std::move(meaning);
  }
  return column;
}

}  // namespace ogive::data
