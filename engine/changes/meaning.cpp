#include "ogive/engine/changes/meaning.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <string>
#include <vector>

#include <boost/algorithm/string/erase.hpp>

#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::engine {
namespace {

using Wording = std::vector<std::string>;

constexpr std::size_t kFarthestTypo = 2;  // Letters.

bool is_word_byte(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80 || std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

bool is_digit_byte(char byte) { return byte >= '0' && byte <= '9'; }

bool is_among(std::string_view word, std::string_view spaced_words) {
  return spaced_words.find(std::string(" ").append(word).append(" ")) != std::string_view::npos;
}

/// A word that turns a question round, however few letters it takes.
bool is_pivot(std::string_view word) {
  return is_among(word,
                  " not no never none nor except cannot cant dont doesnt isnt arent wont without and or all any only "
                  "most least more less best worst first last true false min max before after on off ");
}

bool is_capital_byte(char byte) { return byte >= 'A' && byte <= 'Z'; }

/// Such as HTTPS or IaaS, in which every letter counts. Shorter words are never taken for slips anyway.
bool is_abbreviation(std::string_view word) {
  return word.size() >= 4 && word.size() <= 6 && std::ranges::count_if(word, is_capital_byte) >= 2;
}

/// Gives the folded words that are abbreviations in `written` their capitals back.
void spell_abbreviations(std::string_view written, Wording& words) {
  std::map<std::string, std::string_view> spellings;
  for (std::size_t start = 0, end = 0; end <= written.size(); ++end) {
    if (end == written.size() || !is_word_byte(written[end])) {
      if (const std::string_view word = written.substr(start, end - start); is_abbreviation(word)) {
        spellings.emplace(data::fold(word), word);
      }
      start = end + 1;
    }
  }
  for (std::string& word : words) {
    if (const auto found = spellings.find(word); found != spellings.end()) {
      word = found->second;
    }
  }
}

/// Its words, numbers and signs, without punctuation and the words that carry nothing. Only abbreviations have case.
Wording wording_of(const data::Text& text) {
  const std::string written = data::plain_form(text);
  std::string plain = data::fold(written);
  for (const std::string_view mark : {"’", "‘", "“", "”", "'", "\""}) {
    boost::erase_all(plain, mark);
  }
  Wording words(1);
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const char byte = plain[at];
    const char next = at + 1 < plain.size() ? plain[at + 1] : ' ';
    const bool joins_words = at > 0 && is_word_byte(plain[at - 1]) && is_word_byte(next) && !is_digit_byte(next);
    if (is_word_byte(byte) || ((byte == '.' || byte == ',') && is_digit_byte(next))) {
      words.back() += byte;
      continue;
    }
    if (std::string_view("+-*/=<>^%&|").find(byte) != std::string_view::npos && !(byte == '-' && joins_words)) {
      words.emplace_back(1, byte);
    }
    words.emplace_back();
  }
  std::erase_if(words, [](const std::string& word) { return word.empty() || is_among(word, " the an please "); });
  spell_abbreviations(written, words);
  return words;
}

/// The letters to add, drop, change or swap with a neighbour (Damerau 1964). The words are short.
std::size_t letters_apart(std::string_view first, std::string_view second) {
  std::vector apart(first.size() + 1, std::vector<std::size_t>(second.size() + 1));
  for (std::size_t i = 0; i <= first.size(); ++i) {
    for (std::size_t j = 0; j <= second.size(); ++j) {
      apart[i][j] = i == 0 || j == 0 ? i + j
                                     : std::min({apart[i - 1][j] + 1, apart[i][j - 1] + 1,
                                                 apart[i - 1][j - 1] + (first[i - 1] == second[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && first[i - 1] == second[j - 2] && first[i - 2] == second[j - 1]) {
        apart[i][j] = std::min(apart[i][j], apart[i - 2][j - 2] + 1);
      }
    }
  }
  return apart.back().back();
}

bool is_respelling(const std::string& old_word, const std::string& new_word) {
  constexpr std::size_t kLongestWord = 40;
  const std::string before = data::fold(old_word);
  const std::string after = data::fold(new_word);
  if (is_abbreviation(old_word) && is_abbreviation(new_word) && before != after && old_word + "s" != new_word &&
      new_word + "s" != old_word && !std::ranges::is_permutation(before, after)) {
    return false;
  }
  const auto& [shorter, longer] =
      std::minmax(before, after, [](const auto& x, const auto& y) { return x.size() < y.size(); });
  if (before == after || (shorter.size() > 2 && !std::ranges::any_of(before, is_digit_byte) && longer.size() <= 3 &&
                          std::ranges::is_permutation(before, after) && !is_pivot(after))) {
    return true;
  }
  if (longer.size() < 4 || longer.size() > kLongestWord || std::ranges::any_of(before + after, is_digit_byte) ||
      is_pivot(before)) {
    return false;
  }
  // A slip seldom hits the start of a word, where "in", "de" and "un" make opposites.
  const bool starts_alike = before.compare(0, 2, after, 0, 2) == 0 && !is_among(longer.substr(0, 3), " hyp max min ");
  const std::size_t apart = letters_apart(before, after);
  return (apart == 1 && longer != "a" + shorter) || (apart <= kFarthestTypo && starts_alike && shorter.size() > 6);
}

/// A small word that is easily dropped or doubled.
bool is_filler(const Wording& words, std::size_t place) {
  return is_among(words[place], " a is are be of that do does ") ||
         (place > 0 && words[place] == words[place - 1] && words[place].size() > 1 && !is_digit_byte(words[place][0]));
}

bool is_same_wording(const Wording& before, const Wording& after) {
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < before.size() || j < after.size()) {
    const bool has_both = i < before.size() && j < after.size();
    if (has_both && is_respelling(before[i], after[j])) {
      ++i;
      ++j;
    } else if (has_both && i + 1 < before.size() && before[i] != "a" &&
               data::fold(before[i] + before[i + 1]) == data::fold(after[j])) {
      i += 2;
      ++j;
    } else if (has_both && j + 1 < after.size() && after[j] != "a" &&
               data::fold(after[j] + after[j + 1]) == data::fold(before[i])) {
      ++i;
      j += 2;
    } else if (i < before.size() && (is_filler(before, i) || is_respelling(before[i], "the"))) {
      ++i;
    } else if (j < after.size() && is_filler(after, j)) {
      ++j;
    } else {
      return false;
    }
  }
  return true;
}

/// Whether each text is still there, in any order.
bool are_same_texts(const std::vector<data::Text>& before, const std::vector<data::Text>& after) {
  if (before.size() != after.size()) {
    return false;
  }
  std::vector<Wording> left = data::vector_of(after, wording_of);
  std::vector<Wording> unmatched;
  for (Wording& wording : data::vector_of(before, wording_of)) {
    if (const auto same = std::ranges::find(left, wording); same != left.end()) {
      left.erase(same);
    } else {
      unmatched.push_back(std::move(wording));
    }
  }
  for (const Wording& wording : unmatched) {
    const auto alike =
        std::ranges::find_if(left, [&](const Wording& other) { return is_same_wording(wording, other); });
    if (alike == left.end()) {
      return false;
    }
    left.erase(alike);
  }
  return true;
}

bool are_same_parts(const std::vector<data::Part>& before, const std::vector<data::Part>& after) {
  const auto prompts = [](const std::vector<data::Part>& parts) { return data::vector_of(parts, &data::Part::prompt); };
  const auto is_alike = [](const data::Part& first, const data::Part& second) {
    return first.kind == second.kind &&
           (first.choices == second.choices || are_same_texts(first.choices, second.choices));
  };
  return are_same_texts(prompts(before), prompts(after)) && std::ranges::is_permutation(before, after, is_alike);
}

}  // namespace

bool says_something_else(const data::Text& before, const data::Text& after) {
  return before != after && !is_same_wording(wording_of(before), wording_of(after));
}

bool changes_meaning(const data::Item& before, const data::Item& after) {
  if (before.is_bare()) {  // Its answers were to this question all along.
    return false;
  }
  const auto options = [](const data::Item& item) { return data::vector_of(item.options, &data::Option::text); };
  return before.kind != after.kind || says_something_else(before.text, after.text) ||
         !are_same_texts(options(before), options(after)) || !are_same_parts(before.parts, after.parts);
}

}  // namespace ogive::engine
