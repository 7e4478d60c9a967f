#include "ogive/engine/learners/sittings.hpp"

#include <algorithm>
#include <cstdlib>

namespace ogive::engine {
namespace {

bool are_sittings_apart(const Attempt& previous, const Attempt& next) {
  return previous.session != next.session ||
         (previous.time && next.time && std::abs(*next.time - *previous.time) > analytics::kLongestPause);
}

}  // namespace

analytics::Recollection Diary::recall(data::ItemIndex item, std::optional<data::Time> time) const {
  const analytics::Recollection answered = meetings_.recall(item, time);
  if (answered.is_repeat()) {
    return answered;
  }
  analytics::Meetings shown;
  for (const data::MockQuestion& question :
       std::ranges::equal_range(mock_questions_, item, {}, &data::MockQuestion::item)) {
    if (question.key_shown_at && time >= question.key_shown_at) {
      shown.note({item, false}, question.key_shown_at);
    }
  }
  return shown.recall(item, time);
}

bool Diary::starts_sitting(const Attempt& next) const {
  return !last_counted_ || are_sittings_apart(*last_counted_, next);
}

void Diary::read(const Attempt& attempt) {
  meetings_.note(attempt.scored(), attempt.time);
  if (attempt.speaks_of_learner) {
    last_counted_ = attempt;
  }
}

Diary diary_of(const History& history) {
  Diary diary(history);
  for (const Attempt& attempt : history.attempts) {
    diary.read(attempt);
  }
  return diary;
}

analytics::CountedAnswers counted_answers(const History& history) {
  analytics::CountedAnswers counted;
  counted.answers.reserve(history.attempts.size());
  // Most logs have no repeats, and are read much faster without a diary.
  std::optional<Diary> diary;
  if (std::ranges::find(history.attempts, Label::repeat, &Attempt::label) != history.attempts.end()) {
    diary.emplace(history);
    counted.recollections.reserve(history.attempts.size());
  }
  const Attempt* previous = nullptr;
  for (const Attempt& attempt : history.attempts) {
    counted.set_aside.repeats += attempt.label == Label::repeat ? 1 : 0;
    counted.set_aside.too_fast += attempt.label == Label::too_fast ? 1 : 0;
    counted.set_aside.disputed += attempt.label == Label::disputed ? 1 : 0;
    if (attempt.speaks_of_learner) {
      if (previous == nullptr || are_sittings_apart(*previous, attempt)) {
        counted.sittings.emplace_back();
      }
      ++counted.sittings.back().answers;
      counted.sittings.back().time = std::max(counted.sittings.back().time, attempt.time);
      counted.answers.push_back(attempt.scored());
      previous = &attempt;
    }
    if (diary && attempt.speaks_of_learner) {
      counted.recollections.push_back(attempt.label == Label::repeat ? diary->recall(attempt.item, attempt.time)
                                                                     : analytics::Recollection());
    }
    if (diary) {
      diary->read(attempt);
    }
    if (attempt.label == Label::too_fast) {
      counted.met_otherwise.push_back(attempt.item);
    }
  }
  for (const data::MockQuestion& question : history.mock_questions) {
    if (question.key_shown_at) {
      counted.met_otherwise.push_back(question.item);
    }
  }
  return counted;
}

}  // namespace ogive::engine
