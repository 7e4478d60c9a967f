#include "ogive/data/banks/documents/missed.hpp"

#include <algorithm>

#include "ogive/data/banks/notation/written_key.hpp"

namespace ogive::data {
namespace {

/// The next number, written like the question's own, although the next question has a later one.
bool is_skipped_opener(const Page& page, std::size_t at, Opener opener, std::int32_t next) {
  return opener && page.cues[at].is_numbered() && counts_on(page, at, opener) &&
         (next >= 0 ? next > page.cues[at].number : page.cues[at].lead == Cue::Lead::title);
}

Choice key_stated_at(const Page& page, std::size_t at) {
  std::string_view value = page.value(at);
  return page.cues[at].names_key() ? take_key_letters(value) : Choice();
}

std::string_view label_at(const Page& page, std::size_t at) {
  return std::string_view(page.lines[at].text).substr(0, page.cues[at].value);
}

Opener find_missed_in(const Page& page, const Outline& question, std::int32_t next) {
  Opener first_key;
  bool in_comments = false;
  for (std::size_t at = question.lines.begin; at < question.lines.end; ++at) {
    in_comments = in_comments || page.cues[at].role == Role::comments || page.cues[at].role == Role::vote;
    if (is_skipped_opener(page, at, question.opener, next)) {
      return at;
    }
    const Choice key = in_comments ? Choice() : key_stated_at(page, at);
    if (!key.empty() && first_key && at > *first_key + 2 && key != key_stated_at(page, *first_key) &&
        label_at(page, at) == label_at(page, *first_key)) {
      return at;
    }
    first_key = key.empty() || first_key ? first_key : at;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::size_t> find_loose_parts(const Page& page, const PageOutline& outline) {
  std::vector<bool> used(page.size());
  for (const Outline& question : outline.questions) {
    for (const Stretch stretch : {question.lines, question.answer}) {
      std::fill(used.begin() + static_cast<std::ptrdiff_t>(std::min(stretch.begin, stretch.end)),
                used.begin() + static_cast<std::ptrdiff_t>(stretch.end), true);
    }
  }
  std::vector<std::size_t> parts;
  for (std::size_t at = 1; at + 1 < page.size() && !outline.questions.empty(); ++at) {
    const Cue& cue = page.cues[at];
    const bool opens_options = cue.is_option() && cue.number <= 0 && cue.lead == page.cues[at + 1].lead &&
                               cue.lead != page.cues[at - 1].lead && cue.lead != Cue::Lead::verdict;
    if (!used[at] && (opens_options || !key_stated_at(page, at).empty()) &&
        !std::ranges::binary_search(outline.strays, at)) {
      parts.push_back(at);
    }
  }
  return parts;
}

std::vector<std::size_t> find_missed_questions(const Page& page, const PageOutline& outline) {
  std::vector<std::size_t> missed;
  const std::vector<Outline>& questions = outline.questions;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const bool is_opened = index + 1 < questions.size() && questions[index + 1].opener;
    const std::int32_t next = is_opened ? page.cues[*questions[index + 1].opener].number : -1;
    if (const Opener line = find_missed_in(page, questions[index], next)) {
      missed.push_back(*line);
    }
  }
  return missed;
}

}  // namespace ogive::data
