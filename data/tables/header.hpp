#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/tables/delimited.hpp"

namespace ogive::data {

/// A heading or keyword as spelling lists hold it: lower case, without accents, spaces or punctuation.
[[nodiscard]] std::string keyword_of(std::string_view text);

/// Whether the keyword is in a list of them that spaces separate.
[[nodiscard]] bool is_among(std::string_view keyword, std::string_view spellings);

/// The same for text as it was written.
[[nodiscard]] bool spells(std::string_view text, std::string_view spellings);

struct NumberedKeyword {
  std::string word;
  std::int64_t number = 0;  // 0 if there is none.
};

/// "answer" and 3 for "answer3"; "optiontext" and 3 for "option3text".
[[nodiscard]] NumberedKeyword split_numbered(std::string_view keyword);

/// A table's headings, and what each column was taken for.
class Header {
 public:
  Header() = default;
  explicit Header(std::span<const std::string_view> cells);

  [[nodiscard]] std::size_t size() const { return titles_.size(); }
  [[nodiscard]] const std::string& title(Column column) const { return titles_[column]; }
  [[nodiscard]] const std::string& keyword(Column column) const { return keywords_[column]; }
  [[nodiscard]] const std::string& meaning(Column column) const { return meanings_[column]; }
  [[nodiscard]] bool is_free(Column column) const { return meanings_[column].empty(); }

  /// The free column with the earliest of the spellings, or kNoColumn. A remark, as in "correct (0/1)" or
  /// "Question - max 120 characters", is ignored unless a spelling includes it.
  [[nodiscard]] Column find(std::string_view spellings) const;
  [[nodiscard]] bool has(std::string_view spellings) const { return find(spellings) != kNoColumn; }

  /// Gives the column, unless it is kNoColumn, a meaning, so that it is no longer free.
  Column claim(Column column, std::string meaning);
  Column take(std::string meaning, std::string_view spellings) { return claim(find(spellings), std::move(meaning)); }

 private:
  std::vector<std::string> titles_;
  std::vector<std::string> keywords_;
  std::vector<std::string> short_keywords_;
  std::vector<std::string> meanings_;
};

}  // namespace ogive::data
