#include <utility>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/documents/parts.hpp"

namespace ogive::data {
namespace {

class HeadSorter : public PartSorter {
 public:
  using PartSorter::PartSorter;

  std::size_t sort() {
    std::size_t at = question_.lines.begin;
    for (; question_.options.empty() ? at < question_.lines.end && !ends_optionless_stem(at) : at < head_end(); ++at) {
      sort_head_line(at);
    }
    return at;
  }

 private:
  [[nodiscard]] bool ends_optionless_stem(std::size_t at) const {
    const Role role = page_.cues[at].role;
    return !parts_.stem.empty() && (page_.cues[at].names_key() || role == Role::comments || role == Role::explanation);
  }

  /// Above the options a label counts only where it cannot be the stem's own words.
  void sort_head_line(std::size_t at) {
    const Line& line = page_.lines[at];
    const Cue& cue = page_.cues[at];
    std::string_view value = page_.value(at);
    const bool in_header =
        at == question_.opener ||
        (cue.is_title() && question_.opener && !stem_is_labelled_ &&
         (cue.number == page_.cues[*question_.opener].number || line.text.starts_with("Question #: ")));
    const bool stands_out = !stem_begun_ || (!line.spans.empty() && line.spans.front().kind == Span::Kind::bold &&
                                             line.spans.front().begin == 0);
    if (in_header || cue.role == Role::stem) {
      return open_stem(at, in_header);
    }
    if (cue.names_key()) {
      const bool says_answer = scan::contains(page_.label(at), "answer");
      if (const Choice key = take_key(value); !key.empty() && (value.empty() || says_answer)) {
        note_key(cue.role, key);
        teaser_may_precede_ = true;
        return;
      }
      if (says_answer && (value.empty() || label_of(line.text).is_lead || cue.role != Role::key)) {
        return;
      }
    } else if (cue.role == Role::votes && parts_.votes.add_tally_line(value)) {
      return;
    } else if (cue.role == Role::reason || cue.role == Role::explanation || cue.role == Role::trap ||
               cue.role == Role::aside || (cue.lead == Cue::Lead::verdict && value.empty())) {
      target_ = cue.role == Role::trap ? &parts_.trap : cue.role == Role::aside ? nullptr : &parts_.explanation;
      return add_value(at);
    } else if (page_.is_tag(at, Role::options)) {
      target_ = target_ == &parts_.stem ? target_ : nullptr;
      return;
    } else if (cue.role == Role::byline) {
      parts_.has_byline = teaser_may_precede_ = stem_restarts_ = true;
    }
    if ((cue.role == Role::noise &&
         (stands_out || label_of(line.text).is_lead || label_of(line.text).role != Role::noise)) ||
        line.text == "//IMG//" || (line.is_rule()) ||
        ((stands_out || line.quoted || follows_question_mark(cue) || cue.role == Role::byline ||
          cue.role == Role::difficulty) &&
         read_detail(page_, at, parts_))) {
      return;
    }
    if (const std::string label = difficulty_label_of(line.text);
        !label.empty() && at + 1 == head_end() && stem_begun_) {
      parts_.details.difficulty_label = label;
    } else if (target_ != &parts_.stem) {
      add_line(at);
    } else {
      add_to_stem(at);
    }
  }

  [[nodiscard]] bool follows_question_mark(const Cue& cue) const {
    const std::string_view above = parts_.stem.empty() ? std::string_view() : parts_.stem.back().text;
    return (cue.role == Role::domain || cue.role == Role::kind) && asks(above) && !above.ends_with(':');
  }

  [[nodiscard]] std::size_t head_end() const { return question_.options.empty() ? 0 : question_.options.lines.front(); }

  void open_stem(std::size_t at, bool in_header) {
    const Cue& cue = page_.cues[at];
    Document& stem = parts_.stem;
    if (!stem_restarts_ && parts_.has_byline && stem.size() == 1 && parts_.details.domain.empty() &&
        stem[0].text.size() < 120) {
      parts_.details.domain = stem[0].text;
    }
    // What stands above is the site's header, a teaser or a title, unless it sets the scene.
    if ((in_header && cue.is_title() && at != question_.opener) || teaser_may_precede_ ||
        (!stem_begun_ && stem.size() == 1 && !is_sentence(stem[0].text))) {
      stem.clear();
    }
    const std::size_t start = cue.role == Role::stem ? cue.value : cue.start;
    if (start < page_.lines[at].text.size()) {
      stem.push_back(page_.cut(at, start));
      clear_style(stem.back(), Span::Kind::bold);
    }
    stem_is_labelled_ = cue.role == Role::stem;
    stem_begun_ = stem_is_labelled_ || (!stem.empty() && !page_.lines[at].is_heading());
    stem_restarts_ = teaser_may_precede_ = false;
    target_ = &stem;
  }

  void add_to_stem(std::size_t at) {
    Document& stem = parts_.stem;
    const Line& line = page_.lines[at];
    const bool repeats_teaser =
        teaser_may_precede_ && stem.size() == 1 && line.text.starts_with(stem[0].text.substr(0, 30));
    if (std::exchange(stem_restarts_, false) || repeats_teaser) {
      stem.clear();
    }
    if (stem.empty() && question_.opener && page_.cues[at].lead == Cue::Lead::number &&
        page_.cues[at].number == page_.cues[*question_.opener].number) {
      stem.push_back(page_.cut(at, page_.cues[at].start));
    } else if (question_.opener) {
      continue_text(stem, page_, at, *question_.opener);
    } else {
      stem.push_back(line);
    }
    if (stem.size() == 1) {
      clear_style(stem.back(), Span::Kind::bold);
    }
    show_address_as_picture(stem.back());
    stem_begun_ = true;
  }

  bool stem_begun_ = false;
  bool stem_is_labelled_ = false;
  bool teaser_may_precede_ = false;
  bool stem_restarts_ = false;  // With the next line of text.
};

}  // namespace

std::size_t sort_head(const Page& page, const Outline& question, QuestionParts& parts) {
  return HeadSorter(page, question, parts, parts.stem).sort();
}

}  // namespace ogive::data
