#include "ogive/data/banks/notation/option_marks.hpp"

#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

bool take_tick(std::string_view& text) { return scan::take(text, {"✔\ufe0f", "✓", "✔", "✅", "√ "}); }

bool take_closing_tick(std::string_view& text) {
  return scan::take_end(text, {"✔\ufe0f", "✓", "✔", "✅", "☑\ufe0f", "(correct)", "[correct]", "(correct answer)",
                               "[correct answer]", "(right answer)", "(answer)", "<-- correct", "<- correct",
                               "← correct", "← correct answer", " - correct answer", "(correcta)", "(richtig)"});
}

bool take_most_voted(std::string_view& text) {
  // Only in the site's own capitals: an option may well end with the words "most voted".
  return (text.ends_with("Most Voted") || text.ends_with("(Most Voted)") || text.ends_with("[Most Voted]")) &&
         scan::take_end(text, {"Most Voted", "(Most Voted)", "[Most Voted]"});
}

bool take_most_voted(std::string& text) {
  std::string_view rest = trim(text);
  const bool marked = take_most_voted(rest);
  text = marked ? std::string(rest) : text;
  return marked;
}

}  // namespace ogive::data
