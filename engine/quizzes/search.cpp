#include "ogive/engine/quizzes/search.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/html/text.hpp"
#include "ogive/data/error.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/notes.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/withheld_keys.hpp"
#include "ogive/engine/session/crowds.hpp"
#include "ogive/engine/session/pictures.hpp"
#include "ogive/engine/session/present.hpp"

namespace ogive::engine {
namespace {

/// Reading markup is slow, so each text is read once, when a search first needs it. Get it from Exam::derived.
class SearchableTexts {
 public:
  explicit SearchableTexts(const std::shared_ptr<const CalibratedBank>& calibrated) : bank_(calibrated->bank) {}

  [[nodiscard]] const std::string& stem(data::ItemIndex item) const {
    constexpr std::size_t kStemBytes = 200;
    const auto [entry, is_new] = stems_.try_emplace(item);
    if (is_new) {
      entry->second = analytics::html::opening_words(data::bare_words((*bank_)[item].text), kStemBytes);
    }
    return entry->second;
  }

  /// `word` is folded.
  [[nodiscard]] bool holds(data::ItemIndex item, const std::string& word) const {
    return own_words(item).find(word) != std::string::npos ||
           passage_words((*bank_)[item].passage).find(word) != std::string::npos;
  }

 private:
  static std::string words_in(const data::Text& text) {
    return analytics::html::opening_words(data::bare_words(text), std::numeric_limits<std::size_t>::max()) + " ";
  }

  [[nodiscard]] const std::string& own_words(data::ItemIndex index) const {
    const auto [entry, is_new] = questions_.try_emplace(index);
    if (is_new) {
      const data::Item& item = (*bank_)[index];
      std::string words = item.id + " " + words_in(item.text);
      for (const data::Option& option : item.options) {
        words += words_in(option.text);
      }
      for (const data::Part& part : item.parts) {
        words += words_in(part.prompt);
        for (const data::Text& choice : part.choices) {
          words += words_in(choice);
        }
      }
      entry->second = data::fold(words);
    }
    return entry->second;
  }

  [[nodiscard]] const std::string& passage_words(const std::string& id) const {
    const auto [entry, is_new] = passages_.try_emplace(id);
    if (const auto passage = bank_->passages.find(id); is_new && passage != bank_->passages.end()) {
      entry->second = data::fold(passage->second.title + " " + words_in(passage->second.text));
    }
    return entry->second;
  }

  std::shared_ptr<const data::Bank> bank_;
  mutable std::map<data::ItemIndex, std::string> stems_;
  mutable std::map<data::ItemIndex, std::string> questions_;
  mutable std::map<std::string, std::string> passages_;
};

struct Meeting {
  data::SessionItem latest;  // Without an outcome, if a mock showed the key of a question that was left blank.
  std::size_t answers = 0;
  std::size_t recency = 0;
  data::Note note;
};

std::map<data::ItemIndex, Meeting> load_meetings(const Exam& exam, const data::Bank& bank, data::RowId learner,
                                                 bool reads_notes) {
  const History history = load_disclosed_history(exam, bank, learner);
  std::map<data::ItemIndex, Meeting> meetings;
  for (const data::MockQuestion& question : history.mock_questions) {
    if (question.key_shown_at) {
      meetings[question.item].latest.item = question.item;
    }
  }
  std::size_t recency = 0;
  for (const Attempt& attempt : history.attempts) {
    Meeting& meeting = meetings[attempt.item];
    meeting.latest = {
        .item = attempt.item, .outcome = attempt.outcome, .answer = attempt.answer, .typed = attempt.typed};
    ++meeting.answers;
    meeting.recency = ++recency;
  }
  const WithheldKeys withheld(exam, bank, learner);
  std::erase_if(meetings, [&](const auto& met) { return withheld.withholds(met.first) || bank[met.first].is_bare(); });
  for (const auto& [item, note] : data::load_notes(exam.database(), bank, learner)) {
    if (const auto met = meetings.find(item); met != meetings.end()) {
      met->second.note = {.bookmarked = note.bookmarked, .text = reads_notes ? note.text : ""};
    }
  }
  return meetings;
}

bool is_miss(const Meeting& meeting) {
  return meeting.latest.outcome.value_or(data::Outcome::right) != data::Outcome::right;
}

MetQuestion describe_meeting(const data::Bank& bank, const SearchableTexts& texts, const Meeting& meeting) {
  const data::Item& item = bank[meeting.latest.item];
  return {{item.id, meeting.note.bookmarked, meeting.note.text},
          texts.stem(meeting.latest.item),
          item.domain,
          meeting.answers,
          is_miss(meeting),
          item.is_retired()};
}

std::vector<std::string> words_to_find(const std::string& typed) {
  constexpr std::size_t kMostWords = 20;
  std::vector<std::string> words = data::split(data::fold(typed), ' ');
  if (words.size() > kMostWords) {
    throw data::Error::invalid(fmt::format("a search takes at most {} words", kMostWords));
  }
  return words;
}

}  // namespace

std::vector<MetQuestion> search_met_questions(const Exam& exam, std::string_view learner,
                                              const QuestionSearch& search) {
  const std::vector<std::string> words = words_to_find(search.words);
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const auto texts = exam.derived<SearchableTexts>();
  const data::RowId row = data::require_learner(exam.database(), exam.row(), learner).row;
  const std::map<data::ItemIndex, Meeting> meetings = load_meetings(exam, *bank, row, search.reads_notes);
  std::vector<const Meeting*> found;
  for (const auto& met : meetings) {
    const Meeting& meeting = met.second;
    const std::string note = data::fold(meeting.note.text);
    const auto occurs = [&](const std::string& word) {
      return note.find(word) != std::string::npos || texts->holds(met.first, word);
    };
    if ((!search.missed || is_miss(meeting)) && (!search.bookmarked || meeting.note.bookmarked) &&
        std::ranges::all_of(words, occurs)) {
      found.push_back(&meeting);
    }
  }
  std::ranges::stable_sort(found, std::ranges::greater(), &Meeting::recency);
  return data::vector_of(found, [&](const Meeting* meeting) { return describe_meeting(*bank, *texts, *meeting); });
}

OpenedQuestion open_met_question(const Exam& exam, std::string_view learner, std::string_view item, bool reads_notes) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  data::Session alone{.learner = data::require_learner(exam.database(), exam.row(), learner),
                      .rules = {.all_kinds = true}};
  const std::map<data::ItemIndex, Meeting> meetings = load_meetings(exam, *bank, alone.learner.row, reads_notes);
  const std::optional<data::ItemIndex> index = bank->find(item);
  const auto met = index ? meetings.find(*index) : meetings.end();
  if (met == meetings.end()) {
    throw data::Error::not_found(
        fmt::format("question \"{}\" has not been met yet, or is in an unfinished exam or mock", item));
  }
  alone.items = {met->second.latest};
  OpenedQuestion opened{
      describe_meeting(*bank, *exam.derived<SearchableTexts>(), met->second),
      with_pictures(exam, review_question(*bank, alone, 0, WithheldKeys(exam, *bank, alone.learner.row)))};
  add_crowds(exam, *bank, alone, {&opened.reviewed, 1});
  return opened;
}

}  // namespace ogive::engine
