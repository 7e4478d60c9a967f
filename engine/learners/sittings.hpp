#pragma once

#include <optional>
#include <span>

#include "ogive/analytics/readiness/counted_answers.hpp"
#include "ogive/engine/history/history.hpp"

namespace ogive::engine {

/// Reads a learner's attempts, oldest first, as a belief needs them. Every attempt is a meeting with its question, also
/// one that says nothing about the learner.
class Diary {
 public:
  /// Nothing has been read yet. The history must outlive it.
  explicit Diary(const History& history) : mock_questions_(history.mock_questions) {}

  /// What the learner would bring to the question at that time. A key that a mock has shown counts as a meeting.
  [[nodiscard]] analytics::Recollection recall(data::ItemIndex item, std::optional<data::Time> time) const;
  /// A new session or a long pause starts a sitting.
  [[nodiscard]] bool starts_sitting(const Attempt& next) const;
  void read(const Attempt& attempt);

 private:
  std::span<const data::MockQuestion> mock_questions_;
  analytics::Meetings meetings_;
  std::optional<Attempt> last_counted_;
};

/// One that has read the whole history.
[[nodiscard]] Diary diary_of(const History& history);

/// The answers that a belief rests on.
[[nodiscard]] analytics::CountedAnswers counted_answers(const History& history);

}  // namespace ogive::engine
