#include "ogive/data/banks/documents/parts.hpp"

#include <algorithm>

#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// "2" or "1, 3", for numbered options.
Choice numbered_key(std::string_view& text) {
  Choice key;
  std::string_view rest = text;
  scan::take(rest, {"option ", "("});
  for (; !rest.empty() && scan::is_digit(rest.front()); scan::take(rest, {", ", ",", " and ", " & "})) {
    const std::string_view digits = scan::take_while(rest, scan::is_digit);
    const std::size_t number = leading_number(digits, 0U);
    if (digits.size() > 2 || number == 0 || number > kMostOptions) {
      return {};
    }
    key = key.with(number - 1);
    text = without_leading_symbols(rest);
  }
  return key;
}

void offer_true_or_false(std::string_view answer, QuestionParts& parts) {
  answer = trim(answer.substr(0, answer.find_first_of("\t.(")));
  if (truth_named(answer) && !scan::is_any(answer, {"yes", "no"}) && answer != "t" && answer != "f" &&
      !scan::contains(parts.stem.empty() ? "" : parts.stem.back().text, "__")) {
    parts.options.wordings = {"True", "False"};
    parts.options.texts = {{{.text = "True"}}, {{.text = "False"}}};
    parts.options.reasons.resize(2);
  }
}

}  // namespace

Choice PartSorter::take_key(std::string_view& text) const {
  const Choice numbered = question_.options.lead == Cue::Lead::number ? numbered_key(text) : Choice();
  return numbered.empty() ? take_written_key(text, parts_.options.wordings) : numbered;
}

void PartSorter::note_key(Role role, Choice key) {
  if (role == Role::pick) {
    parts_.pick = parts_.pick.empty() ? key : parts_.pick;
  } else if (role == Role::suggested_key) {
    parts_.suggested_key = key;
  } else {
    parts_.keys.push_back(key);
  }
}

void PartSorter::add_value(std::size_t at, std::size_t start) {
  start = start == scan::kNowhere ? page_.cues[at].value : start;
  if (target_ != nullptr && start < page_.lines[at].text.size()) {
    target_->push_back(page_.cut(at, start));
    std::ranges::replace(target_->back().text, '\t', ' ');
  }
}

/// An explanation often opens by repeating the right options, which says nothing new.
void PartSorter::add_line(std::size_t at) {
  const bool repeats = target_ == &parts_.explanation && target_->empty() &&
                       std::ranges::count(parts_.options.wordings, page_.lines[at].text) > 0;
  if (target_ != nullptr && !repeats) {
    target_->push_back(page_.lines[at]);
  }
}

QuestionParts sort_parts(const Page& page, const Outline& question) {
  QuestionParts parts{.options = read_options(page, question)};
  if (!parts.options.votes.shares.empty()) {
    parts.votes.add_tally_line(parts.options.votes.shares);
  }
  const std::size_t below = sort_head(page, question, parts);
  if (parts.options.wordings.empty() && (below < question.lines.end || question.answer.end > 0)) {
    offer_true_or_false(page.value(below < question.lines.end ? below : question.answer.begin), parts);
  }
  sort_tail(page, question, {question.options.empty() ? below : parts.options.end, question.lines.end}, false, parts);
  sort_tail(page, question, question.answer, true, parts);
  const Lines passage =
      Lines(page.lines).subspan(question.passage.begin, question.passage.end - question.passage.begin);
  if (!passage.empty() && !parts.stem.empty() && !question.passage_stands_apart) {
    parts.stem.front().gap = true;
    parts.stem.insert(parts.stem.begin(), passage.begin(), passage.end());
  }
  return parts;
}

}  // namespace ogive::data
