#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/markup/text_writer.hpp"

namespace ogive::data {

bool says_much(std::string_view markup) {
  constexpr std::size_t kStockWords = 5;
  constexpr std::size_t kStockBytes = 64;  // For scripts without spaces.
  std::size_t words = 0;
  std::size_t bytes = 0;
  bool in_tag = false;
  char before = ' ';
  for (const char c : markup) {
    if (!in_tag && c != '<') {
      words += scan::is_space(before) && !scan::is_space(c) ? 1U : 0U;
      bytes += scan::is_space(c) ? 0U : 1U;
      before = c;
    }
    in_tag = c == '<' || (in_tag && c != '>');
  }
  return words > kStockWords || bytes > kStockBytes || scan::contains(markup, "<img");
}

void leave_out_wrong_feedback(std::string_view markup, std::size_t line, const Item& item, QuestionList& list) {
  if (!says_much(markup)) {
    return;
  }
  Problems ignored;
  const std::string words = bare_words(TextWriter(ignored, {list.file, line}).from("", markup));
  if (!holds(bare_words(item.explanation), words)) {
    list.warn(line, item, "has feedback for any wrong answer, which was left out.");
  }
}

}  // namespace ogive::data
