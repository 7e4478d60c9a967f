#pragma once

#include <string>
#include <string_view>
#include <vector>

// How the bank's search takes a text apart. Stored indexes were made by it, so a change needs a migration.

namespace ogive::data {

/// In lower case, without accents and without punctuation. In a script that has no spaces, such as Chinese, each
/// character is a word. So is a symbol such as "€", and the signs that end "C++" and "C#".
[[nodiscard]] std::vector<std::string> search_words(std::string_view text);

/// Words that must stand next to each other.
struct SearchPhrase {
  std::vector<std::string> words;
  bool open_ended = false;  // The last may be the start of a longer word.
};

/// One for each stretch between spaces, or between double quotes. Nothing else that is typed has a special meaning.
[[nodiscard]] std::vector<SearchPhrase> search_phrases(std::string_view typed);

}  // namespace ogive::data
