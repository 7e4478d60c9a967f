#include "ogive/data/banks/documents/shared_texts.hpp"

#include <algorithm>

#include "ogive/data/banks/passages/passages.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool gives_instruction(std::string_view text) { return scan::starts(text, {"Use th", "Read th", "Refer to th"}); }

/// The numbers in "Questions 5 to 8 refer to this passage".
std::optional<std::pair<int, int>> questions_named_by(std::string_view text) {
  const bool instructs = gives_instruction(text);
  take_bytes(text, scan::find(text.substr(0, 200), instructs ? " question" : "questions "));
  scan::take(text, {"questions ", " questions ", " question "});
  const std::string_view first = scan::take_while(text, scan::is_digit);
  const bool joined = scan::take(text, {""}) && scan::take(text, {"-", "–", "to ", "through ", "and ", "& "});
  const std::pair range(leading_number(first, 0), leading_number(joined ? text : first, 0));
  return !first.empty() && (range.second > range.first || instructs) ? std::optional(range) : std::nullopt;
}

bool points_to_a_text(std::string_view line) {
  return mentions_any(line, {"refer", "based on", "relate", "pertain", "passage", "case study", "scenario"}) ||
         gives_instruction(line);
}

/// "Questions 3 to 5 refer to the following passage.", as opposed to "... refer to a man of 60 with asthma."
bool only_numbers_questions(std::string_view line) {
  if (line.size() > 100 || !questions_named_by(line)) {
    return false;
  }
  scan::take_end(line, {".", ":"});
  return (gives_instruction(line) && scan::is_digit(line.back())) ||
         scan::take_end(line,
                        {"passage", "text", "information", "case study", "scenario", "case", "below", "following"});
}

bool is_case_title(const Line& line) {
  return titles_passage(line.text) &&
         (line.is_heading() || (line.is_prose() && !is_sentence(line.text)) || line.text.ends_with(':'));
}

}  // namespace

Opener SharedTexts::find_range(Stretch between, int number) const {
  return find_last(between, [&](std::size_t at) {
    const Line& line = page_.lines[at];
    const auto range = questions_named_by(line.text);
    const bool has_text = at + 1 < between.end;
    return range && range->first == number &&
           ((has_text && points_to_a_text(line.text) && range->second > number) ||
            (!line.is_heading() && is_sentence(line.text) &&
             (has_text || line.text.size() > 150 || gives_instruction(line.text))));
  });
}

Opener SharedTexts::find_case_title(Stretch between) const {
  const auto belongs_above = [&](std::size_t at) {
    const Cue& cue = page_.cues[at];
    return cue.names_key() || cue.is_comment() || cue.role == Role::votes || cue.role == Role::explanation;
  };
  const Opener tail = find_last(between, belongs_above);
  const Stretch free{tail ? *tail + 1 : between.begin, between.end};
  const auto opens_case = [&](std::size_t at) {
    const Line& line = page_.lines[at];
    // Explanations quote their case below "Scenario:", and discussions say anything.
    const bool is_bare =
        scan::starts(line.text, {"scenario"}) ? line.text.find_first_of("0123456789") > 10 : line.text.ends_with(':');
    const bool may_be_quoted = tail && !page_.cues[*tail].names_key() && (is_bare || page_.cues[*tail].is_comment());
    return is_case_title(line) && !line.folded && (line.is_heading() || at == 0 || (line.gap && !may_be_quoted));
  };
  Opener title =
      find_last(free, [&](std::size_t at) { return opens_case(at) && scan::starts(page_.lines[at].text, {"case"}); });
  title = title ? title : find_last(free, opens_case);
  std::string text;
  for (std::size_t at = title ? *title + 1 : free.end; at < free.end; ++at) {
    if (page_.level(title) > 0 && page_.lines[at].is_heading() && page_.level(at) <= page_.level(title) &&
        text.empty()) {
      return std::nullopt;  // The text below is another section's.
    }
    text += page_.lines[at].is_heading() ? "" : page_.lines[at].text + ' ';
  }
  const auto opens_other_section = [&](const Line& line) {
    return line.is_heading() && line.level <= page_.level(title) && !scan::contains(line.text, "question");
  };
  return reads_as_passage(text) && !opens_other_section(page_.lines[free.end - 1]) ? title : std::nullopt;
}

bool SharedTexts::case_ends_in(Stretch between, const Outline& question) const {
  const std::uint8_t level = page_.level(text_.begin);
  const bool starts_again = page_.cue(question.opener).number == 1 && level == 0;
  const bool stands_above = page_.level(question.opener) > 0 && page_.level(question.opener) < level;
  return starts_again || stands_above ||
         find_last(between, [&](std::size_t at) {
           const Line& line = page_.lines[at];
           const bool is_plain = page_.cues[at].is_plain() && !line.folded;
           const bool is_plain_title = level == 0 && is_plain && line.is_prose() && line.gap && line.text.size() < 60 &&
                                       !is_sentence(line.text) && scan::is_upper(line.text[0]);
           return marks_end_of_case(line) || (is_case_title(line) && !scan::starts(line.text, {"scenario:"})) ||
                  is_plain_title ||
                  (line.is_heading() && (is_plain || page_.cues[at].role == Role::domain) &&
                   (level == 0 || line.level <= level));
         }).has_value();
}

void SharedTexts::settle(Outline& question, Stretch between) {
  const int number = page_.cue(question.opener).number;
  const Opener range = find_range(between, number);
  const Opener title = find_case_title(between);
  if (range || title) {
    text_ = {std::min(range.value_or(between.end), title.value_or(between.end)), between.end};
    numbers_ = range ? questions_named_by(page_.lines[*range].text) : std::nullopt;
    const bool has_text = between.end - text_.begin > 1 || page_.lines[text_.begin].text.size() > 150;
    stands_apart_ =
        title || (has_text && numbers_ && numbers_->second > number && points_to_a_text(page_.lines[text_.begin].text));
  } else if (text_.end > 0 &&
             (numbers_ ? number <= numbers_->first || number > numbers_->second : case_ends_in(between, question))) {
    text_ = {};
  }
  question.passage = text_;
  question.passage_stands_apart = text_.end > 0 && stands_apart_;
  question.passage_end_is_guessed = question.passage_stands_apart && !numbers_ && page_.level(text_.begin) == 0;
}

bool marks_end_of_case(const Line& line) {
  return scan::starts(without_leading_symbols(line.text), {"end of case study", "end of passage"});
}

Passage passage_in_lines(const Page& page, Stretch text, TextWriter& writer) {
  Passage passage;
  Document lines;
  for (std::size_t at = text.begin; at < text.end; ++at) {
    const Line& line = page.lines[at];
    if (lines.empty() && passage.title.empty() && is_case_title(line)) {
      const std::size_t numbers = questions_named_by(line.text) ? scan::find(line.text, "questions ") : scan::kNowhere;
      std::string_view title = trim(std::string_view(line.text).substr(0, numbers));
      scan::take_end(title, {"(", ":", "-", "–", ","});
      passage.title = title;
    } else if (!only_numbers_questions(line.text) && !(lines.empty() && line.is_rule())) {
      lines.push_back(line);
    }
  }
  while (!lines.empty() && (lines.back().divides() || scan::is_any(lines.back().text, {"questions", "questions:"}))) {
    lines.pop_back();
  }
  passage.text = writer.write(lines);
  passage.id = passage.text.empty() ? "" : made_up_passage_id(passage.text);
  return passage;
}

}  // namespace ogive::data
