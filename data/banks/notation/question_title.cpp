#include "ogive/data/banks/notation/question_title.hpp"

#include <algorithm>

#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

std::string_view take_digits(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view digits = scan::take_while(rest, scan::is_digit);
  const bool fraction = rest.size() > 1 && is_one_of(rest[0], ".:") && scan::is_digit(rest[1]);
  if (digits.empty() || digits.size() > 7 || fraction) {
    return {};
  }
  text = rest;
  return digits;
}

std::string_view take_ordinal(std::string_view& text) {
  std::string_view rest = trim(text);
  while (scan::take(rest, {"#", "No.", "No", "Nr.", "n°", "№", ":", ".", "-"})) {
  }
  std::string_view digits = take_digits(rest);
  if (const std::string_view dotted = rest.substr(0, rest.find_first_of(":)"));
      digits.empty() && dotted.size() <= 7 && std::ranges::count(dotted, '.') == 1 &&
      dotted.find_first_not_of("0123456789.") == scan::kNowhere) {
    digits = take_bytes(rest, dotted.size());
  }
  text = digits.empty() ? text : rest;
  return digits;
}

bool take_topic(std::string_view& text, Title& title) {
  std::string_view rest = without_leading_symbols(text);
  const std::string_view topic = scan::take(rest, {"Topic"}) ? take_ordinal(rest) : "";
  title.topic = topic.empty() ? title.topic : topic;
  text = topic.empty() ? text : without_leading_symbols(rest);
  return !topic.empty();
}

Title title_of(std::string_view text) {
  Title title;
  const std::string_view opening = text.substr(0, 200);
  if (const std::size_t at = opening.find(" Practice Question"); at != scan::kNowhere) {
    const std::string_view rest = text.substr(at + std::string_view(" Practice Question").size());
    if (rest.empty() || rest.front() == ':') {
      return {.exam = text.substr(0, at), .rest = text.substr(text.size()), .found = true};
    }
  }
  if (const std::size_t at = opening.starts_with("Exam ") ? scan::find(opening, " topic ") : 0;
      at != scan::kNowhere && at > 4) {
    title.exam = text.substr(5, at - 5);
    text.remove_prefix(at);
  } else if (const std::size_t mark = opening.find(" Question #"); mark != scan::kNowhere) {
    if (std::string_view exam = text.substr(0, mark); scan::take_end(exam, {"·", "•"})) {
      title.exam = exam;
      text.remove_prefix(mark);
    }
  }
  take_topic(text, title);
  const Label label = text.starts_with("NO.") ? Label{Role::stem} : label_of(text);
  const bool after_colon = text.substr(label.end).starts_with(':');
  text.remove_prefix(label.end);
  title.number = label.role == Role::stem || label.role == Role::variation ? take_ordinal(text) : "";
  if (std::string_view rest = trim(text); scan::take(rest, {"of ", "/"}) && !take_digits(rest).empty()) {
    text = rest;
  }
  const bool runs_on = !text.empty() && text.front() != ' ' && without_leading_symbols(text).size() == text.size() &&
                       !text.starts_with("Topic");
  take_any(text, " \t");
  const bool closed = scan::take(text, {".)", ".", ":", ")", "]", "：", "-", "–", "—", "|", "·"});
  const bool has_topic = take_topic(text, title);
  title.rest = text == "discussion" ? text.substr(text.size()) : text;
  if (title.exam.empty() && !title.number.empty() && text.starts_with("Exam ") && text.ends_with(" discussion") &&
      text.size() < 200) {
    return title_of(text);  // The forum's own title, after a collector's number.
  }
  title.found = !title.number.empty() && !runs_on &&
                (closed || has_topic || title.rest.empty() || (!after_colon && !scan::is_lower(text.front())));
  return title;
}

}  // namespace ogive::data
