#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ogive/data/store/learners/outcomes.hpp"
#include "ogive/engine/history/history.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Reads learners' histories, all within one transaction of the caller's. An answer to a question that has changed its
/// meaning since is in none of them: to the learner, as to the models, that question is a new one.
class HistoryReader {
 public:
  /// For any of the exam's learners, or more cheaply for `only` one.
  HistoryReader(const Exam& exam, const data::Bank& bank, std::optional<data::RowId> only = {});

  [[nodiscard]] History read(data::RowId learner) const;
  /// The history as it stood when the learner sat the real exam. Where the exam or an answer has no time, the answers
  /// that were stored before its result count.
  [[nodiscard]] History read_before(const data::StoredOutcome& outcome) const;

 private:
  [[nodiscard]] History labelled(data::RowId learner, std::vector<data::Response> responses) const;

  data::Database& database_;
  const data::Bank& bank_;
  std::map<data::RowId, std::vector<data::MockQuestion>> mock_questions_;
};

[[nodiscard]] inline History load_history(const Exam& exam, const data::Bank& bank, data::RowId learner) {
  return HistoryReader(exam, bank, learner).read(learner);
}

/// The same without the answers in an unfinished exam. Anything that a learner is shown must rest on this, or it would
/// tell them whether those were right.
[[nodiscard]] History load_disclosed_history(const Exam& exam, const data::Bank& bank, data::RowId learner);

}  // namespace ogive::engine
