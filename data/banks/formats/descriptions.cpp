#include "ogive/data/banks/formats/descriptions.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/show_text.hpp"

namespace ogive::data {
namespace {

/// 3 for "the next three questions" and for "questions 5 to 7"; 0 if the text names none.
std::size_t questions_counted_in(std::string_view text) {
  constexpr auto kCounts =
      std::to_array<std::string_view>({"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"});
  for (const std::string_view lead : {"next ", "following ", "questions "}) {
    for (std::string_view rest = text; scan::contains(rest, lead);) {
      rest.remove_prefix(scan::find(rest, lead) + lead.size());
      std::string_view words = rest;
      const std::string_view word = scan::take_while(words, scan::is_word_byte);
      const std::size_t number = leading_number(word, 0U);
      if (lead == "questions ") {
        words = rest;
        scan::take_while(words, scan::is_digit);
        words = trim(words);
        const bool is_pair = scan::take(words, {"and ", "& "});
        const std::size_t last =
            is_pair || scan::take(words, {"-", "–", "to ", "through "}) ? leading_number(words, 0U) : 0U;
        if (number > 0 && last > number && (!is_pair || last == number + 1)) {
          return last - number + 1;
        }
      } else if (scan::starts(words, {" questions"})) {
        const auto place = static_cast<std::size_t>(
            std::ranges::find_if(kCounts, [&](std::string_view count) { return scan::equals(word, count); }) -
            kCounts.begin());
        if (number > 0 || place < kCounts.size()) {
          return number > 0 ? number : place + 2;
        }
      }
    }
  }
  return 0;
}

}  // namespace

void Descriptions::open_category(std::string_view name) {
  fresh_category_ = name;
  left_ = 0;
}

bool Descriptions::take(std::size_t line, Text text) {
  constexpr std::size_t kMostQuestions = 20;
  const std::string category = std::exchange(fresh_category_, {});
  const std::string words = bare_words(text);
  const bool is_about_them =
      mentions_any(words, {"refer", "based on", "relate", "read th", "use th", "passage", "case study", "scenario"});
  const std::size_t count = is_about_them ? questions_counted_in(words) : 0;
  const bool has_category = titles_passage(category);
  left_ = !reads_as_passage(text.source) || count > kMostQuestions ? 0
          : count > 0                                              ? count
          : has_category                                           ? scan::kNowhere
                                                                   : 0;
  if (left_ > 0) {
    passage_ = list_.share(line, {made_up_passage_id(text), has_category ? category : "", std::move(text)});
  }
  return left_ > 0;
}

void Descriptions::note_question(std::size_t first) {
  fresh_category_.clear();
  if (left_ > 0) {
    --left_;
    list_.put_on(passage_, first);
  }
}

}  // namespace ogive::data
