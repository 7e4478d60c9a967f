#include "ogive/data/banks/documents/naming.hpp"

#include <algorithm>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/banks/documents/repeats.hpp"
#include "ogive/data/banks/documents/site_rules.hpp"
#include "ogive/data/input/input_file.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/matching/stable_id.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kForumSource = "forum";

Title title_above(const Page& page, const Outline& question) {
  constexpr std::size_t kMostHeaderLines = 12;
  if (!page.cue(question.opener).is_title()) {
    return {};
  }
  Title title = title_of(page.lines[*question.opener].text);
  for (std::size_t at = *question.opener + 1; at < std::min(question.lines.end, *question.opener + kMostHeaderLines);
       ++at) {
    const std::string_view text = page.lines[at].text;
    if (const std::optional<std::string_view> exam = exam_in_forum_link(text); exam && title.exam.empty()) {
      title.exam = *exam;
    } else if (title.topic.empty() && text.size() < 20) {
      title.topic = title_of(text).topic;
    }
  }
  return title;
}

}  // namespace

Naming::Naming(const Page& page, const PageOutline& outline, bool is_markup, QuestionList& list)
    : page_(page), list_(list), is_markup_(is_markup), first_(list.questions.size()), group_begin_(first_) {
  std::set<Opener> sections;
  for (const Outline& question : outline.questions) {
    sections.insert(question.section);
  }
  has_one_section_ = sections.size() == 1;
  sections_are_topics_ = sections.size() > 4 && 2 * sections.size() > outline.questions.size();
}

/// Without a count such as "(12 questions)". The title of the whole document names no domain, except over task lists.
std::string Naming::section_name(const Outline& question) const {
  const bool names_quiz = question.options.lead == Cue::Lead::box &&
                          (page_.level(question.section) > 1 || page_.cue(question.opener).is_numbered());
  if (!question.section || (has_one_section_ && !names_quiz)) {
    return {};
  }
  const Line& heading = page_.lines[*question.section];
  std::string_view name = list_.checked_heading(heading.number, page_.cues[*question.section].role == Role::domain
                                                                    ? page_.value(*question.section)
                                                                    : heading.text);
  if (const std::size_t open = name.rfind('(');
      open != scan::kNowhere && scan::contains(name.substr(open), "question")) {
    name = name.substr(0, open);
  }
  const std::string plain = boost::replace_all_copy(std::string(trim(name)), kObjectMark, "");
  return scan::is_any(plain, {"Questions", "Practice Questions", "Quiz", "Multiple Choice"}) ? "" : plain;
}

void Naming::name(const Outline& question, QuestionParts& parts) {
  Item& item = parts.details;
  const Title title = title_above(page_, question);
  const bool boxed = question.options.lead == Cue::Lead::box;
  has_pages_ =
      has_pages_ || (!boxed && (title.found || parts.has_byline || question.options.lead == Cue::Lead::verdict));
  if (question.opener && label_of(page_.lines[*question.opener].text).role == Role::variation) {
    item.domain = group_domain_;
    return;
  }
  group_variants();
  std::string section = section_name(question);
  const std::string prefix =
      scan::slug(section.empty() || (sections_are_topics_ && !boxed) ? stem_of(list_.file) : section);
  if (title.found && title.number.empty()) {
    item.domain = study_domain(page_, question.lines.begin, title.exam);
  } else if (sections_are_topics_ && !boxed) {
    item.topics.push_back(std::move(section));
  } else if (item.domain.empty()) {
    item.domain = std::move(section);
  }
  group_domain_ = item.domain;
  const std::string exam = title.exam.empty() ? "" : scan::slug(title.exam) + "-";
  const bool from_site = parts.has_byline || parts.on_community_page;
  const bool is_forum_title = !title.number.empty() && !boxed && (!is_markup_ || !exam.empty() || !title.topic.empty());
  if (is_forum_title && holds(page_.lines[*question.opener].text, " Question #") && title.topic.empty() &&
      !exam.empty()) {
    item.id = exam + std::string(title.number);
  } else if (is_forum_title && !(from_site && exam.empty())) {
    item.id = fmt::format("{}{}question-{}", exam, title.topic.empty() ? "" : fmt::format("topic-{}-", title.topic),
                          title.number);
  } else if ((is_markup_ || boxed) && page_.cue(question.opener).is_numbered()) {
    item.id = fmt::format("{}-q{}", prefix, page_.cues[*question.opener].number);
  }
}

void Naming::note_added(const Outline& question, const QuestionParts& parts) {
  ReadQuestion& added = list_.questions.back();
  const Title title = title_above(page_, question);
  added.id_is_global = !title.exam.empty() && !title.number.empty() && question.options.lead != Cue::Lead::box;
  const bool from_site = parts.has_byline || parts.on_community_page;
  added.vote_source = from_site ? site_above(page_, added.id_is_global ? question.opener : Opener())
                                : std::string(added.tally ? kForumSource : "");
}

/// Each variation has a page of its own that lists the others, so the group's name must not depend on their order.
void Naming::group_variants() {
  const std::span group = std::span(list_.questions).subspan(std::exchange(group_begin_, list_.questions.size()));
  if (group.size() > 1) {
    std::string name = stable_id(group.front().item);
    for (const ReadQuestion& question : group) {
      name = std::min(name, stable_id(question.item));
    }
    for (ReadQuestion& question : group) {
      question.item.variant_group = name;
    }
  }
}

void Naming::finish() {
  group_variants();
  if (has_pages_) {
    merge_repeats(list_, first_);
  }
  for (ReadQuestion& question : std::span(list_.questions).subspan(first_)) {
    if (!question.item.id.empty() && !list_.claim_id(question.item.id)) {
      question.item.id.clear();
      question.id_is_global = false;
    }
  }
}

}  // namespace ogive::data
