#include <algorithm>

#include "ogive/data/banks/documents/other_kinds.hpp"
#include "ogive/data/banks/documents/outline.hpp"
#include "ogive/data/banks/documents/shared_texts.hpp"
#include "ogive/data/markup/model/scanning.hpp"

namespace ogive::data {
namespace {

bool describes_question(Role role) {
  return role == Role::domain || role == Role::topics || role == Role::difficulty || role == Role::kind ||
         role == Role::byline || role == Role::passage;
}

/// Takes in the lines such as "Domain: Storage" that stand just above a question, and a key above its byline.
std::size_t begin_with_labels(const Page& page, Stretch above, bool labels_stand_above) {
  std::size_t begin = above.end;
  while (begin > above.begin &&
         (describes_question(page.cues[begin - 1].role) || page.cues[begin - 1].role == Role::noise)) {
    --begin;
  }
  const Line& opener = page.lines[above.end];
  if (begin == above.end && begin > above.begin && opener.level > 0 && page.lines[begin - 1].level == opener.level &&
      page.cues[begin - 1].is_plain() && is_sentence(page.lines[begin - 1].text)) {
    return begin - 1;  // The stem runs over two headings.
  }
  const bool has_byline = begin < above.end && page.cues[begin].role == Role::byline;
  if (begin > above.begin && page.cues[begin - 1].names_key() && (has_byline || above.begin == 0)) {
    return begin - 1;
  }
  const bool clings = page.lines[begin].gap && !page.lines[above.end].gap;
  const bool is_passage = begin + 1 == above.end && page.cues[begin].role == Role::passage;
  const auto is_type_line = [&](std::size_t at) {
    return page.cues[at].role == Role::kind && is_respondus_code(page.value(at));
  };
  if (const Opener type = find_last({begin, above.end}, is_type_line); type && !labels_stand_above && !clings) {
    return *type;
  }
  return labels_stand_above || has_byline || clings || is_passage ? begin : above.end;
}

class Surroundings {
 public:
  Surroundings(const Page& page, PageOutline& outline) : page_(page), outline_(outline) {}

  void settle() {
    Outline* above = nullptr;
    bool labels_stand_above = true;  // As the first question shows.
    for (Outline& question : outline_.questions) {
      const std::size_t from = above == nullptr ? 0 : last_sure_line(*above) + 1;
      const std::size_t begin = question.lines.begin;
      question.lines.begin = begin_with_labels(page_, {std::min(from, begin), begin}, labels_stand_above);
      const auto describes = [&](std::size_t at) { return describes_question(page_.cues[at].role); };
      labels_stand_above =
          above == nullptr ? find_last({question.lines.begin, begin}, describes).has_value() : labels_stand_above;
      const Stretch between{std::min(from, question.lines.begin), question.lines.begin};
      shared_texts_.settle(question, between);
      const std::size_t end =
          question.passage.end == between.end && between.end > 0 ? question.passage.begin : between.end;
      const std::size_t free = above == nullptr ? 0 : close(*above, {between.begin, end});
      read_headings({free, between.end}, question, above != nullptr && above->answer.end == 0);
      above = &question;
    }
    if (above != nullptr) {
      close(*above, {last_sure_line(*above) + 1, page_.size()});
      cut_off_footer(*above);
    }
  }

 private:
  [[nodiscard]] static std::size_t last_sure_line(const Outline& question) {
    return question.options.empty() ? question.opener.value_or(question.lines.begin) : question.options.lines.back();
  }

  /// Ends a question at the first heading that is not its own.
  std::size_t close(Outline& question, Stretch below) const {
    const std::uint8_t level = page_.level(question.opener);
    const Opener key = find_last(below, [&](std::size_t at) {
      return page_.cues[at].names_key() && (level == 0 || question.options.empty()) && at < question.lines.end;
    });
    std::size_t end = key ? *key + 1 : below.begin;
    while (end < below.end && !(is_section_heading(end) && (level == 0 || page_.lines[end].level <= level))) {
      ++end;
    }
    question.lines.end = std::min(question.lines.end, std::max(end, last_sure_line(question) + 1));
    return question.lines.end;
  }

  /// Where no other question has unlabelled text below it, what follows the last is the page's own.
  void cut_off_footer(Outline& last) {
    const auto first_prose = [&](const Outline& question) {
      std::size_t at = last_sure_line(question) + 1;
      while (at < question.lines.end &&
             (!page_.lines[at].gap || page_.lines[at].is_rule() || page_.cues[at].role == Role::noise ||
              (page_.cues[at].names_key() && !page_.value(at).empty()))) {
        ++at;
      }
      const bool is_prose = at < question.lines.end && page_.cues[at].role == Role::none && !page_.lines[at].folded;
      return is_prose && !question.options.empty() ? Opener(at) : Opener();
    };
    const Opener footer = first_prose(last);
    if (footer && outline_.questions.size() >= 4 &&
        !find_last({*footer, last.lines.end}, [&](std::size_t at) { return page_.cues[at].names_key(); }) &&
        std::ranges::count_if(outline_.questions,
                              [&](const Outline& question) { return first_prose(question).has_value(); }) == 1 &&
        page_.lines[*footer].is_prose() && page_.lines[*footer].text != kObjectMark) {
      last.lines.end = *footer;
      outline_.loose_texts.push_back(*footer);
    }
  }

  [[nodiscard]] bool is_section_heading(std::size_t at) const {
    const Role role = page_.cues[at].role;
    return page_.lines[at].is_heading() && !page_.lines[at].folded &&
           (role == Role::none || role == Role::aside || role == Role::domain || role == Role::passage);
  }

  void read_headings(Stretch free, Outline& question, bool reports_text) {
    constexpr std::size_t kLongText = 250;
    for (std::size_t at = free.begin; at < free.end; ++at) {
      const Line& line = page_.lines[at];
      const bool in_passage = at >= question.passage.begin && at < question.passage.end;
      if (is_section_heading(at) && !(in_passage && question.passage_stands_apart && at > question.passage.begin)) {
        std::erase_if(sections_, [&](std::size_t open) { return page_.lines[open].level >= line.level; });
        if ((page_.cues[at].role == Role::none && !is_sentence(line.text)) || page_.cues[at].role == Role::domain) {
          sections_.push_back(at);
        }
      }
      if (!in_passage &&
          ((reports_text && line.text.size() > kLongText && line.is_prose()) || page_.cues[at].role == Role::passage ||
           scan::starts(line.text, {"Case study", "Passage "}))) {
        outline_.loose_texts.push_back(at);
        reports_text = false;
      }
    }
    question.section = sections_.empty() ? Opener() : sections_.back();
  }

  const Page& page_;
  PageOutline& outline_;
  std::vector<std::size_t> sections_;  // The headings above this point, outermost first.
  SharedTexts shared_texts_{page_};
};

}  // namespace

void settle_surroundings(const Page& page, PageOutline& outline) { Surroundings(page, outline).settle(); }

}  // namespace ogive::data
