#include "ogive/data/banks/documents/cues.hpp"

#include <algorithm>

#include "ogive/data/banks/documents/site_rules.hpp"
#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

using Lead = Cue::Lead;

bool take_cross(std::string_view& text) { return scan::take(text, {"✗", "✘", "✕", "✖\ufe0f", "✖", "❌"}); }

std::int32_t number_in(std::string_view digits) {
  const std::int32_t number = leading_number(digits, -1);
  const std::size_t dot = digits.find('.');
  return dot == scan::kNowhere ? number : 1000 * number + number_in(digits.substr(dot + 1));  // "5.27"
}

bool read_letter(std::string_view& text, Cue& cue) {
  const std::optional<OptionLabel> label = take_option_label(text);
  if (label) {
    cue = {.lead = Lead::letter,
           .shape = static_cast<unsigned char>(label->is_small ? 'a' : 'A'),
           .number = static_cast<std::int32_t>(label->option)};
  }
  return label.has_value();
}

bool read_number(std::string_view& text, Cue& cue) {
  std::string_view rest = text;
  const bool opened = scan::take(rest, {"(", "[", "（", "#", "第"});
  const std::string_view digits = take_digits(rest);
  rest = rest.starts_with('\t') ? rest : trim(rest);
  const char closing = rest.empty() ? '\0' : rest.front();
  std::string_view operand = rest;
  const bool is_sum = scan::take(operand, {": ", "- ", "– "}) && text.starts_with(std::string(digits) + ' ') &&
                      !operand.empty() &&
                      (scan::is_digit(operand[0]) || scan::is_lower(operand[0]) || operand[0] == '(');
  if (digits.empty() || is_sum ||
      !(scan::take(rest, {".)", ").", ".-", ".", ")", "]", "）", "、", "．", "题", ": ", "- ", "– ", "\t"}) ||
        text.starts_with('#'))) {
    return false;
  }
  cue.lead = Lead::number;
  cue.number = number_in(digits);
  cue.shape = static_cast<std::uint16_t>(static_cast<unsigned char>(closing) + (opened ? 1 : 0));
  text = rest;
  return true;
}

/// "Answer 12: B", or the heading "A12", in a list of answers.
bool read_answer_number(const Line& line, std::string_view& text, Cue& cue) {
  std::string_view rest = text;
  const bool opens = scan::take(rest, {"Answer "}) || (line.is_heading() && scan::take(rest, {"A"}));
  const std::string_view digits = opens && !rest.empty() && scan::is_digit(rest[0]) ? take_ordinal(rest) : "";
  if (digits.empty() || !(scan::take(rest, {":", ".", ")"}) || (rest.empty() && line.is_heading()))) {
    return false;
  }
  cue = {.lead = Lead::number, .shape = 'A', .number = number_in(digits)};
  text = rest;
  return true;
}

void read_lead(const Line& line, std::string_view& text, Cue& cue) {
  std::string_view rest = text;
  const bool starred = rest.size() > 2 && is_one_of(rest[0], "*+=") && rest[1] != '*';
  const bool bulleted = take_bullet(rest) || (!line.is_code() && line.marker.size() == 1);
  rest.remove_prefix(starred && rest.size() == text.size() ? 1 : 0);
  const bool boxed_right = scan::take(rest, {"[x]", "[*]", "[✓]", "[✔]", "(*)", "(x) ", "☒", "☑\ufe0f", "☑", "🔘"});
  const bool boxed =
      boxed_right || scan::take(rest, {"[ ]", "( )", "☐", "⬜", "⚪"}) || (bulleted && scan::take(rest, {"[] "}));
  const bool ticked = !boxed && take_tick(rest);
  const bool judged = ticked || (!boxed && take_cross(rest));
  std::string_view marker = line.marker;
  if (boxed || line.box != Line::Box::none) {
    cue = {.lead = Lead::box, .right = boxed_right || line.box == Line::Box::ticked};
    text = boxed ? rest : text;
  } else if (marker.size() < 2 && read_letter(rest, cue)) {
    cue.right = ticked || (starred && !bulleted);
    text = rest;
  } else if (marker.size() > 1 && (read_letter(marker, cue) || read_number(marker, cue)) && marker.empty()) {
    cue.right = ticked && cue.is_letter();
    take_tick(text);
  } else if (judged) {
    cue = {.lead = Lead::verdict, .right = ticked, .shape = static_cast<std::uint16_t>(bulleted)};
    take_bullet(text);
    cue.right = take_tick(text) || !take_cross(text);
  } else if (cue = {}; !read_number(text, cue) && bulleted) {
    cue.lead = Lead::bullet;
    take_bullet(text);
  }
}

/// Takes a label that is in no table, such as "Most Accepted Answer:", if a key's letters or nothing follow it.
Role take_guessed_label(std::string_view& text) {
  constexpr std::size_t kLongestLabel = 36;
  const std::size_t colon = text.substr(0, kLongestLabel).find(':');
  std::string_view name = text.substr(0, colon);
  if (colon == scan::kNowhere || std::ranges::count(name, ' ') > 3 || !scan::take_end(name, {" answer", " answers"})) {
    return Role::none;
  }
  const std::string_view value = trim(text.substr(colon + 1));
  const Role role = whose_answer(name);
  std::string_view rest = value;
  const bool lettered = !take_key_letters(rest).empty() && (rest.size() < 2 || !scan::is_letter(rest[1]));
  if (role == Role::none || !(lettered || (value.empty() && role == Role::pick))) {
    return Role::none;
  }
  text = value;
  return role;
}

/// Takes a label and what closes it. A key's letters may follow their label without a colon.
Role take_label(std::string_view& text) {
  const Label label = label_of(text);
  std::string_view rest = text.substr(label.end);
  const bool alone = without_leading_symbols(rest).empty();
  scan::take(rest, {")"});
  const bool closed = scan::take(rest, {"\t"}) ||
                      (scan::take(rest, {""}) && scan::take(rest, {":-", ":", "：", "】", "=>", "=", "->", "→"}));
  if (label.role == Role::none ||
      (label.role == Role::stem && label.end == 1 && !closed && !scan::take(rest, {".", ")"}))) {
    return Role::none;
  }
  if (std::string_view value = rest;
      (text.starts_with("key") || (scan::is_lower(text[0]) && text.substr(label.end).starts_with(" ="))) &&
      take_key_letters(value).empty()) {
    return Role::none;  // It is code.
  }
  if (!closed && !alone && !label.is_lead && label.end > 1) {
    const bool dashed = scan::take(rest, {"- ", "– ", "— "}) ||
                        (label.role == Role::key && !scan::is_lower(text[0]) && scan::take(rest, {".", "-"}));
    std::string_view beyond = rest;
    const bool lettered = label.role == Role::key && !take_key_letters(beyond).empty() && trim(beyond).size() <= 1;
    if (!lettered && !(dashed && (label.role == Role::key || label.role == Role::explanation))) {
      return Role::none;
    }
  }
  text =
      alone && (!closed || (label.role != Role::stem && !holds(rest, kObjectMark))) ? text.substr(text.size()) : rest;
  return label.role;
}

/// "wren Highly Voted 2 months ago", but not the option "A. 72 hours ago" or the end of a sentence.
bool is_name_and_age(std::string_view text) {
  const std::size_t age = text.find_first_of("0123456789");
  return age != scan::kNowhere && std::ranges::count(text.substr(0, age), ' ') <= 4 && !take_bullet(text) &&
         !take_option_label(text);
}

bool is_comment_head(std::string_view text) {
  return scan::starts(text, {"upvoted "}) ||
         (text.size() < 100 && ((text.ends_with(" ago") && is_name_and_age(text)) ||
                                (text.starts_with("by ") && scan::contains(text, " at "))));
}

bool is_link_within_page(const Line& line) {
  return std::ranges::any_of(line.spans, [&](const Span& span) {
    return span.kind == Span::Kind::link && span.address.starts_with('#') &&
           5 * (span.end - span.begin) > 4 * line.text.size();
  });
}

/// The roles that have a form and no name.
Role unnamed_role(const Line& line, std::string_view& text) {
  if (text.starts_with("[{") && scan::contains(text.substr(0, 100), "vote")) {
    return Role::votes;
  }
  // Feedback in Respondus and text2qti, and the stem and key of OpenTriviaQA.
  if (scan::starts(text, {"@ ", "~ ", "... ", "#Q ", "^ "}) && line.marker.empty()) {
    const Role role = text.starts_with('#') ? Role::stem : text.starts_with('^') ? Role::key : Role::reason;
    text = trim(text.substr(text.find(' ')));
    return role;
  }
  if (text.starts_with("[!") && text.find(']') < 16) {  // A callout, whose title follows.
    text = without_leading_symbols(text.substr(text.find(']')));
    return text.empty() ? Role::noise : Role::none;
  }
  std::string_view topic = text.size() < 32 ? without_leading_symbols(text) : "";
  Title title;
  scan::take(topic, {"Exam "});
  if ((take_topic(topic, title) &&
       ((topic.empty() && !line.is_heading()) || scan::starts(topic, {"Exam ", "Single Topic", "Question Set"}))) ||
      line.kind == Line::Kind::data || exam_in_forum_link(text) || (is_link_within_page(line) && !line.is_heading())) {
    return Role::noise;
  }
  return is_comment_head(text) ? Role::comments : Role::none;
}

}  // namespace

bool asks(std::string_view text) {
  if (text.ends_with(')')) {  // "(Choose two.)"
    text = trim(text.substr(0, text.rfind('(')));
  }
  return scan::take_end(text, {"?", ":", "？", "：", "...", "…", "__", "_."});
}

bool is_sentence(std::string_view text) { return asks(text) || scan::take_end(text, {".", "。", ".)"}); }

Cue cue_of(const Line& line) {
  Cue cue;
  std::string_view text = line.text;
  const auto taken = [&] { return text.empty() ? static_cast<std::uint32_t>(line.text.size()) : line.offset_of(text); };
  if (line.is_code() || line.is_rule()) {
    return cue;
  }
  if (const Role role = unnamed_role(line, text); role != Role::none) {
    return {.role = role, .value = taken()};
  }
  if (const Title title = line.box == Line::Box::none ? title_of(text) : Title(); title.found) {
    cue = {.lead = Lead::title,
           .shape = static_cast<std::uint16_t>(label_of(text).end),
           .number = number_in(title.number)};
    text = title.rest;
  } else if (!read_answer_number(line, text, cue)) {
    read_lead(line, text, cue);
  }
  if (cue.is_title() || cue.lead == Lead::number) {
    cue.shape = static_cast<std::uint16_t>(cue.shape + 512 * line.level);
  }
  cue.start = taken();
  if (cue.lead != Lead::box && !cue.is_letter()) {
    cue.role = take_label(text);
    cue.role = cue.role == Role::none ? take_guessed_label(text) : cue.role;
  }
  if (cue.lead == Lead::verdict && cue.role != Role::none) {  // "✅ Answer: B"
    cue = {.role = cue.role};
  }
  cue.value = taken();
  return cue;
}

Line Page::cut(std::size_t at, std::size_t start) const {
  Line line = lines[at];
  line.keep(start);
  line.marker.clear();
  line.kind = Line::Kind::prose;
  line.box = Line::Box::none;
  line.indent = 0;
  line.depth = 0;
  line.quoted = false;
  return line;
}

}  // namespace ogive::data
