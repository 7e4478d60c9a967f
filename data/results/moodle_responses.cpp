#include "ogive/data/results/moodle_responses.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/results/listed_id.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/results/printed_options.hpp"
#include "ogive/data/results/printed_parts.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/layouts/answers.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

std::vector<std::string> sorted_parts(std::string_view response) {
  std::vector<std::string> parts = split(response, ';');
  std::ranges::sort(parts);
  return parts;
}

/// Where the list starts in "stem: option; option; option", as far as the summary alone tells.
std::size_t find_option_list(std::string_view summary, std::string_view right_answer) {
  if (const std::size_t line_end = summary.rfind("\n: "); line_end != std::string_view::npos) {
    return line_end + 1;
  }
  const std::string_view option = trim(right_answer.substr(0, right_answer.find(';')));
  const std::size_t listed = option.empty() ? std::string_view::npos : summary.rfind(option);
  const std::string_view before = summary.substr(0, listed == std::string_view::npos ? 0 : listed);
  std::size_t colon = before.rfind(": ");
  for (const std::string_view stem_end : {":: ", ".: ", "?: "}) {  // Likelier than a colon within an option.
    const std::size_t end = before.rfind(stem_end);
    colon = end == std::string_view::npos ? colon : end + 1;
  }
  return colon != std::string_view::npos && summary.find("; ", colon) != std::string_view::npos
             ? colon
             : std::string_view::npos;
}

/// The question for a bank that lacks it. Its options only serve to recognise it.
Item question_of_summary(const PrintedQuestion& printed) {
  const std::string summary = with_line_ends(printed.summary);
  const std::size_t colon = find_option_list(summary, with_line_ends(printed.right_answer.value_or("")));
  Item question{.text = {std::string(trim(std::string_view(summary).substr(0, colon)))}};
  if (colon != std::string::npos) {
    for (const std::string& option : split(std::string_view(summary).substr(colon + 1), ';')) {
      question.options.push_back({.text = {option}});
    }
    question.id = listed_id(question);
  }
  return question;
}

std::ptrdiff_t times_listed(const Item& question, const std::string& part) {
  return std::ranges::count(question.options, part, [](const Option& option) { return option.text.source; });
}

/// Whether the list shows that Moodle has cut options, or prints the right one like another.
bool has_lost_text(const Item& question, std::string_view right_answer) {
  const std::vector<std::string> parts = sorted_parts(with_line_ends(right_answer));
  const auto is_unlisted = [&](const std::string& part) { return times_listed(question, part) == 0; };
  return !question.is_bare() &&
         (question.options.size() < 2 || parts.empty() || std::ranges::any_of(parts, is_unlisted) ||
          (parts.size() == 1 && times_listed(question, parts.front()) > 1));
}

/// Moodle prints both in the order shown, so parts in another order are another answer, unless each is an option.
bool equals_right_answer(std::string_view response, std::string_view right_answer, const Item& question) {
  if (response == right_answer) {
    return true;
  }
  if (question.is_bare()) {  // What was typed need not be spelt so exactly.
    const std::optional<double> number = parse_number(response);
    return fold(response) == fold(right_answer) || (number && number == parse_number(right_answer));
  }
  const std::vector<std::string> parts = sorted_parts(response);
  return parts == sorted_parts(right_answer) &&
         std::ranges::all_of(parts, [&](const std::string& part) { return times_listed(question, part) == 1; });
}

/// The bank's questions by the letters that their summaries start with.
class SummaryIndex {
 public:
  explicit SummaryIndex(std::span<const Item> items) {
    for (ItemIndex item = 0; item < items.size(); ++item) {
      const MoodlePrint& print = prints_.emplace_back(items[item]);
      if (!items[item].is_bare()) {
        const std::string opening = print.opening();
        const bool has_gaps = items[item].kind == QuestionKind::blanks;
        by_opening_[opening.substr(0, has_gaps ? opening.find('[') : opening.size())].push_back(item);
      }
    }
  }

  [[nodiscard]] const MoodlePrint& operator[](ItemIndex item) const { return prints_[item]; }

  [[nodiscard]] std::vector<ItemIndex> candidates(std::string_view summary) const {
    std::vector<ItemIndex> items;
    const std::string letters = by_opening_.empty() ? "" : letters_of_summary(summary);
    std::string_view sought = letters;
    // The last opening up to `sought` starts it, or shares with it all that a shorter one can.
    for (auto next = by_opening_.upper_bound(sought); next != by_opening_.begin();) {
      const auto& [opening, found] = *--next;
      if (sought.starts_with(opening)) {
        items.insert(items.end(), found.begin(), found.end());
      } else {
        sought = {sought.begin(), std::ranges::mismatch(sought, opening).in1};
        next = by_opening_.upper_bound(sought);
      }
    }
    return items;
  }

 private:
  std::vector<MoodlePrint> prints_;
  std::map<std::string, std::vector<ItemIndex>, std::less<>> by_opening_;
};

/// One of the bank's questions that a printed one may be.
struct Candidate {
  ItemIndex item = 0;
  std::vector<MoodlePrint::Style> styles;  // Empty unless the summary lists just its options.
  std::vector<Choice> keys;                // What the right answer may be.
  bool has_that_key = false;
};

/// What is known of a printed question.
struct Recognition {
  Item listed;
  std::vector<Candidate> candidates;
  bool was_edited = false;
  bool may_be_cut = false;            // It has the stem of a question whose options Moodle cuts.
  std::optional<std::uint32_t> item;  // In the new log.
};

enum class Doubt : std::uint8_t { none, question, option, lost_text, unknown_option, unread_parts };

struct Verdict {
  bool answered = true;
  Mark mark = Mark::none;
  Choice choice;
  Doubt doubt = Doubt::none;
  std::string typed;  // For a question with parts, which the bank marks.
};

class PrintedResponseJoin {
 public:
  PrintedResponseJoin(const ResponseLog& report, const KnownQuestions& known)
      : report_(report), printed_(report.printed), known_(known), index_(known.items), collector_(report.file) {
    for (const PrintedQuestion& question : printed_.questions) {
      const Item& listed = recognitions_.emplace_back(recognise(question)).listed;
      if (question.right_answer && has_lost_text(listed, *question.right_answer)) {
        stems_with_lost_text_.insert(listed.text.source);
      }
    }
  }

  /// With `problems`, doubtful responses are reported there and left out.
  ResponseLog run(Problems* problems) {
    for (std::size_t index = 0; index < printed_.rows.size(); ++index) {
      const LogRow row = printed_.rows[index];
      const auto [found, is_new] = verdicts_.try_emplace(std::uint64_t{row.item} << 32U | row.answer);
      const Verdict& verdict = is_new ? found->second = judge(row) : found->second;
      if (verdict.doubt != Doubt::none && row.mark == Mark::none && problems != nullptr) {
        leave_out(row, verdict.doubt, *problems);
      } else if (verdict.answered || row.mark != Mark::none) {
        add(row, verdict);
      }
    }
    if (problems != nullptr) {
      warn(*problems);
    }
    Problems unheard;  // The report's own reader has spoken of its scales.
    ResponseLog log = collector_.release(report_.format, unheard);
    log.learners = report_.learners;
    log.groups = report_.groups;
    log.bank_items.resize(log.items.size());
    log.marks_are_final = true;
    log.items_are_numbered = report_.items_are_numbered;
    return log;
  }

 private:
  [[nodiscard]] std::vector<Choice> readings(const Candidate& candidate, std::string_view cell) const {
    std::vector<Choice> found = index_[candidate.item].readings(cell, candidate.styles);
    const Item& item = known_.items[candidate.item];
    if (found.empty() && item.options.size() == 2) {  // "Wahr" for "True".
      if (const std::optional<Choice> choice = parse_answer(cell, item, AnswerStyle::text)) {
        found.push_back(*choice);
      }
    }
    return found;
  }

  [[nodiscard]] Candidate candidate_of(ItemIndex item, const PrintedQuestion& question,
                                       std::vector<MoodlePrint::Style> styles = {}) const {
    Candidate candidate{.item = item, .styles = std::move(styles)};
    if (const Item& known = known_.items[item]; !known.parts.empty()) {
      const std::string right = read_printed_answer(question.right_answer.value_or(""), known).value_or("");
      candidate.has_that_key = mark(known, {}, right) == Outcome::right;
      return candidate;
    }
    candidate.keys = question.right_answer ? readings(candidate, *question.right_answer) : std::vector<Choice>();
    for (const Choice key : {known_.imported_key(item), known_.items[item].key}) {
      if (!candidate.has_that_key && std::ranges::count(candidate.keys, key) > 0) {
        candidate.keys = {key};
        candidate.has_that_key = true;
      }
    }
    if (!question.right_answer) {
      candidate.keys = {known_.items[item].key};
    }
    return candidate;
  }

  /// By its text where the report has it, since a slot may draw its question at random.
  [[nodiscard]] Recognition recognise(const PrintedQuestion& question) const {
    Recognition recognition{.listed = question_of_summary(question)};
    std::vector<Candidate>& candidates = recognition.candidates;
    std::vector<ItemIndex> others;
    for (const ItemIndex item : question.summary.empty() ? others : index_.candidates(question.summary)) {
      if (!known_.items[item].parts.empty()) {
        if (is_summary_of_parts(question.summary, known_.items[item])) {
          candidates.push_back(candidate_of(item, question));
        }
      } else if (auto styles = index_[item].styles_of_summary(question.summary); !styles.empty()) {
        candidates.push_back(candidate_of(item, question, std::move(styles)));
      } else if (index_[item].is_stem(question.summary) && known_.items[item].options.size() == 2) {
        candidates.push_back(candidate_of(item, question));
      } else {
        others.push_back(item);
      }
    }
    recognition.was_edited = candidates.empty() && !question.summary.empty();
    recognition.may_be_cut =
        std::ranges::any_of(others, [&](ItemIndex item) { return index_[item].may_be_cut_to(question.summary); });
    for (const ItemIndex item : recognition.was_edited ? others : std::vector<ItemIndex>()) {
      if (index_[item].is_summary_but_for_one_option(question.summary) || index_[item].is_stem(question.summary)) {
        candidates.push_back(candidate_of(item, question));
      }
    }
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return index_[candidate.item].has_other_symbols(question.summary) ||
             (recognition.was_edited && index_[candidate.item].is_stem(question.summary) && candidate.keys.empty());
    });
    if (std::ranges::any_of(candidates, &Candidate::has_that_key)) {
      std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.has_that_key; });
    }
    const std::string& id = question.summary.empty() ? question.slot : recognition.listed.id;
    if (const auto item = candidates.empty() && known_.find && !id.empty() ? known_.find(id) : std::nullopt;
        item && !known_.items[*item].is_bare() && !index_[*item].has_other_symbols(question.summary)) {
      candidates.push_back(candidate_of(*item, question));
    }
    return recognition;
  }

  [[nodiscard]] Verdict judge(const LogRow& row) const {
    const std::string& response = printed_.responses[row.answer];
    const PrintedQuestion& question = printed_.questions[row.item];
    const Recognition& recognition = recognitions_[row.item];
    const bool is_blank = response.empty() || response == "-";
    if (recognition.candidates.size() > 1) {
      return {.answered = !is_blank, .doubt = is_blank ? Doubt::none : Doubt::question};
    }
    if (!recognition.candidates.empty() && !known_.items[recognition.candidates.front().item].parts.empty()) {
      return is_blank ? Verdict{.answered = false}
                      : judge_parts(response, question, known_.items[recognition.candidates.front().item]);
    }
    if (!recognition.candidates.empty()) {
      const Candidate& candidate = recognition.candidates.front();
      const std::vector<Choice> choices = readings(candidate, response);
      // Moodle writes a dash for no answer, and nothing for an option of which it prints nothing.
      if (!choices.empty() && (response == "-" || (response.empty() && candidate.styles.empty()))) {
        return {.answered = false, .doubt = Doubt::option};
      }
      if (!choices.empty()) {
        return judge_choices(choices, candidate.keys, response == question.right_answer);
      }
      if (!is_blank && !question.right_answer) {
        return {.doubt = Doubt::unknown_option};
      }
    }
    const bool lacks_key = question.has_no_key || (question.right_answer && question.right_answer->empty());
    if (!is_blank && recognition.candidates.empty() &&
        (recognition.may_be_cut ||
         (lacks_key && question.summary.find("; ", question.summary.find(": ")) != std::string::npos))) {
      return {.doubt = Doubt::lost_text};
    }
    if (is_blank || !question.right_answer || (question.right_answer->empty() && recognition.listed.is_bare())) {
      return {.answered = !is_blank && !question.has_no_key && !question.right_answer};
    }
    if (stems_with_lost_text_.contains(recognition.listed.text.source)) {
      return {.doubt = Doubt::lost_text};
    }
    return {.mark = mark_for(equals_right_answer(response, *question.right_answer, recognition.listed))};
  }

  [[nodiscard]] static Verdict judge_parts(const std::string& response, const PrintedQuestion& question,
                                           const Item& item) {
    const std::optional<std::string> typed = read_printed_answer(response, item);
    if (typed && typed->empty()) {
      return {.answered = false};
    }
    // Moodle's right answer is right, whatever the bank has made of the question.
    const Mark known = response == question.right_answer ? Mark::right : Mark::none;
    return {.mark = known,
            .doubt = typed || known == Mark::right ? Doubt::none : Doubt::unread_parts,
            .typed = typed.value_or("")};
  }

  [[nodiscard]] static Verdict judge_choices(const std::vector<Choice>& choices, const std::vector<Choice>& keys,
                                             bool reads_as_key) {
    const bool may_be_right = reads_as_key || std::ranges::find_first_of(choices, keys) != choices.end();
    if (choices.size() > 1) {
      return may_be_right ? Verdict{.doubt = Doubt::option} : Verdict{.mark = Mark::wrong};
    }
    return {.mark = mark_for(may_be_right), .choice = choices.front()};
  }

  std::uint32_t item_of(std::uint32_t question) {
    Recognition& recognition = recognitions_[question];
    if (!recognition.item && recognition.candidates.size() == 1) {
      const ItemIndex item = recognition.candidates.front().item;
      recognition.item = collector_.item('\n' + known_.items[item].id);  // Apart from every id in the report.
      collector_.log.bank_items.resize(std::max<std::size_t>(collector_.log.bank_items.size(), *recognition.item + 1));
      collector_.log.bank_items[*recognition.item] = item;
    } else if (!recognition.item) {
      recognition.item = recognition.listed.text.empty() ? collector_.item(printed_.questions[question].slot)
                                                         : collector_.question(recognition.listed);
    }
    return *recognition.item;
  }

  void add(LogRow row, const Verdict& verdict) {
    const Recognition& recognition = recognitions_[row.item];
    const PrintedQuestion& question = printed_.questions[row.item];
    if (recognition.was_edited && recognition.candidates.size() == 1) {
      edited_.try_emplace(recognition.candidates.front().item, row.line);
    } else if (verdict.mark == Mark::wrong && recognition.candidates.empty() && recognition.listed.is_bare() &&
               !question.summary.empty() && !parse_yes_no(question.right_answer.value_or(""))) {
      first_typed_ = first_typed_ ? first_typed_ : row;
    }
    const std::string& response = printed_.responses[row.answer];
    row.mark = row.mark == Mark::none ? verdict.mark : row.mark;
    row.answer = collector_.answer(!verdict.typed.empty()   ? verdict.typed
                                   : row.mark != Mark::none ? verdict.choice.letters()
                                                            : response);
    // Each wording has had a scale of its own, and they may now be one question.
    std::optional<Credit> credit;
    if (const std::optional<std::uint8_t> score = std::exchange(row.score, std::nullopt)) {
      const ItemScoring& scoring = printed_.scoring[row.item];
      const double full_points = scoring.points.value_or(1.0);
      credit = {full_points * *score / scoring.max_score, full_points};
    }
    row.item = item_of(row.item);
    collector_.add(row, credit);
  }

  void leave_out(const LogRow& row, Doubt doubt, Problems& problems) {
    const Recognition& recognition = recognitions_[row.item];
    const std::string& response = printed_.responses[row.answer];
    std::vector<std::string> ids;
    for (const Candidate& candidate :
         std::span(recognition.candidates).first(std::min<std::size_t>(recognition.candidates.size(), 3))) {
      ids.push_back(in_quotes(known_.items[candidate.item].id));
    }
    if (doubt == Doubt::unknown_option) {
      problems.fault({report_.file, row.line},
                     no_such_option("the answer", response, known_.items[recognition.candidates.front().item]));
      return;
    }
    const std::string cause =
        doubt == Doubt::question       ? fmt::format("Moodle prints the questions {} alike", join(ids, " and "))
        : doubt == Doubt::unread_parts ? fmt::format("some answers do not fit the parts of question {}", ids.front())
        : doubt == Doubt::option
            ? fmt::format("in question {}, Moodle prints {} for answers with different marks", ids.front(),
                          response.empty() ? "nothing" : in_quotes(response))
            : fmt::format("Moodle has cut the options of {} or prints them alike, and no question of the bank fits",
                          in_quotes(recognition.listed.text.source));
    ++left_out_.try_emplace(cause, LeftOut{.line = row.line}).first->second.responses;
  }

  void warn(Problems& problems) const {
    for (const auto& [cause, left_out] : left_out_) {
      problems.warn({report_.file, left_out.line},
                    fmt::format("{}, so {} had to be left out.", cause, count_of(left_out.responses, "response")));
    }
    for (const auto& [item, line] : edited_) {
      problems.warn({report_.file, line},
                    fmt::format("a question with the stem of {}, but not quite its options, was taken for it.",
                                in_quotes(known_.items[item].id)));
    }
    if (first_typed_) {
      problems.warn({report_.file, first_typed_->line},
                    fmt::format("typed answers such as {} were marked wrong because they differ from the right answer, "
                                "though Moodle may accept others too. Its grades report has its own marks.",
                                in_quotes(printed_.responses[first_typed_->answer])));
    }
  }

  struct LeftOut {
    std::size_t line = 0;  // Of the first.
    std::size_t responses = 0;
  };

  const ResponseLog& report_;
  const PrintedResponses& printed_;
  const KnownQuestions& known_;
  SummaryIndex index_;
  LogCollector collector_;
  std::vector<Recognition> recognitions_;  // By printed question.
  std::set<std::string> stems_with_lost_text_;
  std::unordered_map<std::uint64_t, Verdict> verdicts_;  // By printed question and response.
  std::map<std::string, LeftOut> left_out_;              // By cause.
  std::map<ItemIndex, std::size_t> edited_;              // The first line with another version of each.
  std::optional<LogRow> first_typed_;
};

}  // namespace

ResponseLog join_printed_responses(const ResponseLog& report, const KnownQuestions& known, Problems& problems) {
  return PrintedResponseJoin(report, known).run(&problems);
}

ResponseLog mark_printed_responses(ResponseLog report) {
  const KnownQuestions none;
  ResponseLog log = PrintedResponseJoin(report, none).run(nullptr);
  log.printed = std::move(report.printed);
  return log;
}

}  // namespace ogive::data
