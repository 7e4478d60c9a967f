#include "ogive/data/banks/documents/missed.hpp"

#include <algorithm>

#include "ogive/data/banks/notation/written_key.hpp"

namespace ogive::data {
namespace {

/// The next number, written like the question's own, although the next question has a later one.
bool is_skipped_opener(const Page& page, std::size_t at, Opener opener, std::int32_t next) {
  return opener && page.cues[at].is_numbered() && counts_on(page, at, opener) &&
         (next >= 0 ? next > page.cues[at].number : page.cues[at].is_title());
}

Choice key_stated_at(const Page& page, std::size_t at) {
  std::string_view value = page.value(at);
  return page.cues[at].names_key() ? take_key_letters(value) : Choice();
}

/// Counts again, by other signs than the outline went by: the first line that looks like a further question's number or
/// key inside one question.
Opener find_missed_in(const Page& page, const Outline& question, std::int32_t next) {
  Opener first_key;
  bool in_comments = false;
  for (std::size_t at = question.lines.begin; at < question.lines.end; ++at) {
    in_comments = in_comments || page.cues[at].is_comment();
    if (is_skipped_opener(page, at, question.opener, next)) {
      return at;
    }
    const Choice key = in_comments ? Choice() : key_stated_at(page, at);
    if (!key.empty() && first_key && at > *first_key + 2 && key != key_stated_at(page, *first_key) &&
        page.label(at) == page.label(*first_key)) {
      return at;
    }
    first_key = key.empty() || first_key ? first_key : at;
  }
  return std::nullopt;
}

/// The lines outside every question that state a key or open options.
std::vector<std::size_t> find_loose_parts(const Page& page, const PageOutline& outline) {
  std::vector<bool> used(page.size());
  for (const Outline& question : outline.questions) {
    for (const Stretch stretch : {question.lines, question.answer}) {
      std::fill(used.begin() + std::min(stretch.begin, stretch.end), used.begin() + stretch.end, true);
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

}  // namespace

void warn_of_leftovers(const Page& page, const PageOutline& outline, QuestionList& list) {
  const auto warn = [&](const Line& line, std::string_view warning) {
    list.left_over(line.number, line.text, warning);
  };
  for (const std::vector<std::size_t>& strays : {find_loose_parts(page, outline), outline.strays}) {
    for (const std::size_t at : strays) {
      warn(page.lines[at],
           page.cues[at].is_option()
               ? "a question may have been missed: {} opens options that belong to no question that was found."
               : "{} looks like the key of a question that was not found.");
    }
  }
  const std::vector<Outline>& questions = outline.questions;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const Opener next = index + 1 < questions.size() ? questions[index + 1].opener : Opener();
    if (const Opener at = find_missed_in(page, questions[index], page.cue(next).number)) {
      warn(page.lines[*at], "a question may have been missed: {} was read as part of the question above it.");
    }
  }
  for (const Line& line : page.running_headers) {
    warn(line, "{} was taken for the header of a printed page, and left out wherever it stands.");
  }
  for (const std::size_t at : outline.loose_texts) {
    warn(page.lines[at],
         "the text from {} on belongs to no question, and was left out. If questions refer to it, copy it into their "
         "stems.");
  }
  for (std::size_t at = 0; at < page.size() && questions.empty(); ++at) {
    const Line& line = page.lines[at];
    if (line.text.ends_with('?') || page.cues[at].names_key() || page.cues[at].is_title()) {
      return list.note_failure(line.number, "no options were found below " + in_quotes(line.text) + ".");
    }
  }
}

}  // namespace ogive::data
