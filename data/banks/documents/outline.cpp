#include "ogive/data/banks/documents/outline.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/model/scanning.hpp"

namespace ogive::data {
namespace {

using Lead = Cue::Lead;

class Outliner {
 public:
  explicit Outliner(const Page& page) : page_(page), lists_(find_option_lists(page)) {
    // Only at the end of the file can it be seen whether unlabelled text follows a question.
    const Opener last_key = find_last({0, page.size()}, [&](std::size_t at) { return page.cues[at].names_key(); });
    const std::size_t end = std::max(last_key.value_or(0), lists_.empty() ? 0 : lists_.back().lines.back());
    prose_follows_ = end + 1 < page.size() && page.cues[end + 1].role == Role::none && page.lines[end + 1].is_prose();
  }

  PageOutline run() {
    for (std::size_t index = 0; index < lists_.size(); ++index) {
      OptionList& list = lists_[index];
      const std::size_t after = list.lines.back() + 1;
      pass_lines(list.lines.front());
      const bool labelled =
          key_follows({after, index + 1 < lists_.size() ? lists_[index + 1].lines.front() : page_.size()});
      const bool loose = list.is_loose();
      if (place(std::move(list), labelled) || !loose) {
        from_ = after;
      }
      passed_ = after;
    }
    pass_lines(page_.size());
    open_optionless({from_, page_.size()}, std::nullopt);
    close_answer(page_.size());
    return std::move(outline_);
  }

 private:
  [[nodiscard]] Outline* current() { return outline_.questions.empty() ? nullptr : &outline_.questions.back(); }
  [[nodiscard]] Opener previous_opener() { return current() == nullptr ? Opener() : current()->opener; }

  [[nodiscard]] bool key_follows(Stretch below) const {
    for (std::size_t at = below.begin; at < below.end && !page_.cues[at].is_title(); ++at) {
      const Cue& cue = page_.cues[at];
      if (cue.names_key() || cue.role == Role::comments || (cue.lead == Lead::number && asks(page_.lines[at].text))) {
        return cue.names_key();
      }
    }
    return false;
  }

  /// Notes what stands below the last list, and takes out the entries of a list of answers.
  void pass_lines(std::size_t end) {
    for (; passed_ < end; ++passed_) {
      const Cue& cue = page_.cues[passed_];
      if (cue.is_numbered() && take_answer_entry(passed_, end)) {
        continue;
      }
      if (cue.names_key() && !answered_ && !heads_answers(passed_)) {
        mark_answered();
      }
      const Line& line = page_.lines[passed_];
      const bool runs_on = !line.divides() && !cue.is_title();
      heading_ = line.is_heading() && !cue.is_numbered() && cue.role == Role::none ? line.text : heading_;
      in_comments_ = cue.is_comment() || (in_comments_ && runs_on);
      last_role_ = cue.role == Role::none && runs_on ? last_role_ : cue.role;
    }
  }

  void mark_answered() {
    answered_ = true;
    if (const Opener opener = previous_opener(); opener && !answering_) {
      std::erase(unanswered_[page_.cues[*opener].number], outline_.questions.size() - 1);
    }
  }

  /// "Answers", "Answer key" or a heading that speaks of them, with numbers below it and no key.
  [[nodiscard]] bool heads_answers(std::size_t at) const {
    const Line& line = page_.lines[at];
    const Cue& cue = page_.cues[at];
    if (cue.is_comment() || cue.role == Role::votes || line.text.size() > 100) {
      return false;
    }
    if (line.is_heading() ||
        (line.text.size() < 50 && !is_sentence(line.text) && page_.value(at).size() == line.text.size())) {
      return !line.folded &&
             (cue.names_key() ? page_.value(at).empty() : mentions_any(line.text, {"answer", "solution"}));
    }
    return cue.names_key() && (page_.value(at).empty() || line.is_row()) && at + 1 < page_.size() &&
           !gives_key(at + 1, page_.cues[at + 1].value == page_.cues[at + 1].start ? 0 : page_.cues[at + 1].value);
  }

  /// Whether the line goes on with a key's letters, and no sentence that merely starts with "A".
  [[nodiscard]] bool gives_key(std::size_t at, std::size_t from) const {
    std::string_view text = std::string_view(page_.lines[at].text).substr(from);
    if (truth_named(text.substr(0, text.find_first_of("\t.-—("))).has_value()) {
      return true;
    }
    const bool lettered = !take_key_letters(text).empty();
    return lettered && (text.size() < 2 || text[0] != ' ' || !scan::is_letter(text[1]) ||
                        page_.lines[at].text[page_.lines[at].offset_of(text) - 1] == ')');
  }

  bool take_answer_entry(std::size_t at, std::size_t end) {
    const Cue& cue = page_.cues[at];
    if (cue.is_title() && !title_of(page_.lines[at].text).exam.empty()) {
      return false;
    }
    const bool lettered = gives_key(at, cue.value);
    const bool in_turn = answering_ && cue.shape == page_.cues[entry_].shape &&
                         page_.lines[at].depth == page_.lines[entry_].depth &&
                         (cue.number > page_.cues[entry_].number || lettered);
    const auto waiting = unanswered_.find(cue.number);
    if (waiting == unanswered_.end() || waiting->second.empty()) {
      if (in_turn && lettered) {
        close_answer(at);
        from_ = at + 1;
        if (waiting == unanswered_.end()) {
          outline_.strays.push_back(at);
        }
      }
      return in_turn && lettered;
    }
    // Where each part of a bank counts from 1, the answers may repeat the parts' headings in any order.
    const auto reach = waiting->second.begin() + std::min<std::ptrdiff_t>(std::ssize(waiting->second), 100);
    auto entry =
        std::find_if(waiting->second.begin(), reach, [&](std::size_t each) { return headings_[each] == heading_; });
    entry = entry == reach ? waiting->second.begin() : entry;
    const std::size_t question = *entry;
    const std::string_view stem = page_.after_lead(*outline_.questions[question].opener);
    const bool restated = stem.size() > 15 && stem == page_.after_lead(at) && question + 1 < outline_.questions.size();
    Opener heading;
    for (std::size_t line = at; !answering_ && line-- > std::max(from_, at - std::min<std::size_t>(at, 8));) {
      heading = heads_answers(line) ? line : heading;
    }
    const bool next_too =
        at + 1 < end && page_.cues[at + 1].is_numbered() && gives_key(at + 1, page_.cues[at + 1].value);
    const bool is_model_answer =
        in_turn && outline_.questions[question].options.empty() && cue.number == page_.cues[entry_].number + 1;
    if (!is_model_answer && !(lettered && (in_turn || heading || next_too)) &&
        !((in_turn || heading) && (restated || key_follows({at + 1, end})))) {
      return false;
    }
    if (!answering_) {
      open_optionless({from_, heading.value_or(at)}, std::nullopt);
      current()->lines.end = heading.value_or(at);
    }
    close_answer(at);
    waiting->second.erase(entry);
    outline_.questions[question].answer = {at, page_.size()};
    answering_ = question;
    entry_ = at;
    answered_ = true;
    from_ = at + 1;
    return true;
  }

  void close_answer(std::size_t end) {
    if (answering_) {
      Stretch& answer = outline_.questions[*answering_].answer;
      answer.end = std::min(answer.end, end);
    }
  }

  void open(std::size_t begin, Opener opener) {
    close_answer(begin);
    answering_.reset();
    if (page_.cue(opener).is_numbered()) {
      unanswered_[page_.cues[*opener].number].push_back(outline_.questions.size());
    }
    headings_.push_back(heading_);
    outline_.questions.push_back({.lines = {begin, page_.size()}, .opener = opener});
  }

  void open_optionless(Stretch gap, Opener next) {
    if (answering_ && !next) {
      return;
    }
    for (const std::size_t opener : find_openers_between(page_, gap, previous_opener(), next)) {
      open(opener, opener);
    }
  }

  void give_options(OptionList list) {
    in_comments_ = false;
    answered_ = false;
    last_role_ = Role::none;
    if (list.ticked) {
      mark_answered();
    }
    current()->options = std::move(list);
  }

  [[nodiscard]] bool repeats_options(const OptionList& list, const OptionList& earlier) const {
    return std::ranges::all_of(list.lines, [&](std::size_t at) {
      return std::ranges::any_of(std::span(earlier.lines).first(std::min<std::size_t>(earlier.lines.size(), 30)),
                                 [&](std::size_t option) {
                                   return !page_.after_lead(option).empty() &&
                                          page_.after_lead(at).starts_with(page_.after_lead(option).substr(0, 20));
                                 });
    });
  }

  [[nodiscard]] bool has_new_section(std::size_t end) {
    const std::uint8_t level = page_.level(previous_opener());
    const auto opens_section = [&](std::size_t at) {
      return is_plain_heading(page_, at) && (level == 0 || page_.level(at) <= level);
    };
    return find_last({from_, end}, opens_section).has_value();
  }

  [[nodiscard]] Opener choose_opener(const OptionList& list, bool keyed) {
    const Stretch gap{from_, list.lines.front()};
    const Opener previous = previous_opener();
    const Opener number = find_number(page_, gap, previous);
    const Opener title = find_title(page_, gap, previous);
    if (number && counts_on(page_, *number, previous) && !answering_) {
      return number;
    }
    const Opener bullet = find_outer_bullet(page_, gap, previous);
    if (title || (bullet && previous)) {
      return title ? title : bullet;
    }
    const bool fresh =
        current() == nullptr || (answered_ ? keyed || answering_ : !keyed || !previous || has_new_section(gap.end));
    const Opener label = find_last(gap, [&](std::size_t at) { return page_.cues[at].role == Role::stem; });
    const bool numbered_before = page_.cue(previous).lead == Lead::number;
    const bool titled_before = page_.cue(previous).is_title();
    const Opener heading = find_asking_heading(page_, gap);
    if (number && !in_comments_ && !(heading && *heading < *number && !numbered_before) &&
        !(label && *label < *number) &&
        ((fresh &&
          (!titled_before || (answered_ && asks(page_.lines[gap.end - 1].text)) || has_new_section(*number))) ||
         (numbered_before && !list.is_loose() && page_.cues[*number].number > page_.cues[*previous].number))) {
      return number;
    }
    if (label && (!titled_before || (answered_ && (!in_comments_ || page_.value(*label).empty())))) {
      return heading && *heading < *label ? heading : label;
    }
    if (bullet && !heading && current() == nullptr) {
      return bullet;
    }
    return fresh || (heading && previous && page_.level(previous) == page_.level(heading)) ? heading : Opener();
  }

  /// A tally's letters stand alone, or right below its label.
  [[nodiscard]] bool is_tally(std::size_t at) const {
    return page_.after_lead(at).empty() || page_.is_tag(at - 1, Role::votes);
  }

  /// Returns whether the list became a question's options.
  bool place(OptionList list, bool labelled) {
    const std::size_t first = list.lines.front();
    const bool keyed = labelled || list.ticked;
    const bool asked =
        first > 0 && (page_.cues[first - 1].role == Role::none ? asks(page_.lines[first - 1].text)
                                                               : page_.cues[first - 1].role == Role::options);
    if (last_role_ == Role::votes && !asked && is_tally(first)) {
      return false;
    }
    if (const Opener opener = choose_opener(list, keyed)) {
      // A question without options may still have comments, or an explanation that lists things.
      const bool explained = find_last({*opener + 1, first}, [&](std::size_t at) {
                               return page_.cues[at].role == Role::explanation || page_.cues[at].role == Role::key;
                             }).has_value();
      const bool is_later = previous_opener() && page_.cues[*opener].is_numbered() &&
                            page_.cues[*opener].number > page_.cues[*previous_opener()].number;
      const bool too_late =
          (in_comments_ && page_.cues[*opener].is_title() && (explained || !labelled || !asked)) ||
          (list.is_loose() && (page_.lines[first].folded ||
                               (is_later ? explained : last_role_ == Role::explanation || last_role_ == Role::key)));
      if (too_late || (list.is_loose() && !keyed && !asked && !page_.cues[*opener].is_numbered())) {
        return false;
      }
      open_optionless({from_, *opener}, opener);
      open(*opener, opener);
    } else if (!opens_unmarked_question(list, labelled, asked)) {
      return replace_options(std::move(list), labelled);
    } else {
      open(find_unmarked_stem(page_, {from_, first}, prose_follows_), std::nullopt);
    }
    give_options(std::move(list));
    return true;
  }

  [[nodiscard]] bool opens_unmarked_question(const OptionList& list, bool labelled, bool asked) {
    const std::size_t first = list.lines.front();
    if (list.is_loose() && !(asked && (labelled || list.ticked || (!answered_ && !previous_opener())))) {
      return false;
    }
    if (current() == nullptr) {
      return true;
    }
    const Outline& above = *current();
    const bool has_stem = find_unmarked_stem(page_, {from_, first}, false) < first;
    const bool explaining = last_role_ == Role::explanation || page_.lines[first].folded;
    const bool in_answer =
        (answering_ || (list.broken && answered_ && above.opener)) && !page_.lines[first - 1].text.ends_with('?');
    if (!has_stem || in_answer || (in_comments_ && (above.opener || !labelled))) {
      return false;
    }
    if (!above.opener) {
      return labelled || (list.lead == Lead::box && !page_.lines[first].folded) ||
             (asked && page_.lines[first - 1].text.back() != ':') || !explaining;
    }
    const bool new_section = has_new_section(first);
    if (answered_) {
      const bool numbered_heading = page_.cues[*above.opener].is_numbered() && page_.level(above.opener) > 0;
      return (labelled || list.lead == Lead::box) && !page_.lines[first].folded &&
             (new_section || (asked && !(numbered_heading && list.lead == Lead::box) &&
                              !(explaining && repeats_options(list, above.options))));
    }
    return !repeats_options(list, above.options) && !above.options.is_loose() && !list.is_loose() && !explaining &&
           (new_section || (!page_.cues[*above.opener].is_title() &&
                            page_.cues[first].shape == page_.cues[above.options.lines.front()].shape));
  }

  /// Of two lists before any key the later holds the options, so a stem may list "A." and "B." too.
  bool replace_options(OptionList list, bool labelled) {
    if (current() == nullptr || in_comments_ || answering_) {
      return false;
    }
    OptionList& options = current()->options;
    const std::size_t first = list.lines.front();
    const bool announced = page_.cues[first - 1].role == Role::options;
    const bool repeats = (!announced && repeats_options(list, options)) || page_.lines[first].folded;
    if (list.lead == Lead::box && options.lead == Lead::box && !page_.lines[first].folded && last_role_ == Role::none) {
      current()->has_two_lists = true;
    } else if ((!list.is_loose() || (list.lead == Lead::number && labelled && asks(page_.lines[first - 1].text))) &&
               !repeats && last_role_ != Role::explanation && (last_role_ != Role::votes || options.is_loose()) &&
               (!answered_ || (options.is_loose() && !options.ticked && last_role_ == Role::suggested_key))) {
      give_options(std::move(list));
      return true;
    } else if (labelled && !repeats && list.lead == Lead::letter) {
      outline_.strays.push_back(first);
    }
    return false;
  }

  const Page& page_;
  std::vector<OptionList> lists_;
  PageOutline outline_;
  std::map<std::int32_t, std::deque<std::size_t>> unanswered_;  // Questions without a key so far, by their number.
  std::optional<std::size_t> answering_;                        // The question whose entry among the answers is open.
  std::size_t entry_ = 0;                                       // That entry's line.
  std::size_t from_ = 0;                                        // No question opens above this line any more.
  std::size_t passed_ = 0;
  std::string_view heading_;                // The last one passed.
  std::vector<std::string_view> headings_;  // The one above each question.
  Role last_role_ = Role::none;
  bool answered_ = false;  // A key has stood below the current question's options.
  bool in_comments_ = false;
  bool prose_follows_ = false;
};

}  // namespace

PageOutline outline_of(const Page& page) {
  PageOutline outline = Outliner(page).run();
  settle_surroundings(page, outline);
  return outline;
}

}  // namespace ogive::data
