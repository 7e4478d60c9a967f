#include "ogive/engine/learners/histories.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/sessions/unanswered.hpp"
#include "ogive/engine/learners/withheld_keys.hpp"

namespace ogive::engine {

HistoryReader::HistoryReader(const Exam& exam, const data::Bank& bank, std::optional<data::RowId> only)
    : database_(exam.database()), bank_(bank), mock_questions_(data::load_mock_questions(database_, bank, only)) {}

History HistoryReader::read(data::RowId learner) const {
  return labelled(learner, data::load_stored_responses(database_, bank_, learner));
}

History HistoryReader::read_before(const data::StoredOutcome& outcome) const {
  std::vector<data::Response> before;
  for (std::int64_t stored = 0;
       const data::Response& response : data::load_stored_responses(database_, bank_, outcome.learner)) {
    const bool stored_before = ++stored <= outcome.responses_before.value_or(std::numeric_limits<std::int64_t>::max());
    if (response.time && outcome.taken_at ? *response.time <= *outcome.taken_at : stored_before) {
      before.push_back(response);
    }
  }
  return labelled(outcome.learner, std::move(before));
}

History HistoryReader::labelled(data::RowId learner, std::vector<data::Response> responses) const {
  std::erase_if(responses, [](const data::Response& response) { return response.superseded; });
  const auto found = mock_questions_.find(learner);
  return label_history(bank_, std::move(responses),
                       found == mock_questions_.end() ? std::vector<data::MockQuestion>() : found->second);
}

History load_disclosed_history(const Exam& exam, const data::Bank& bank, data::RowId learner) {
  History history = load_history(exam, bank, learner);
  const std::vector<data::RowId> open = data::open_exams_of(exam.database(), learner);
  const WithheldKeys withheld(exam, bank, learner);
  std::erase_if(history.attempts, [&](const Attempt& attempt) {
    return std::ranges::count(open, attempt.session) > 0 || withheld.seals(attempt.session, attempt.item);
  });
  return history;
}

}  // namespace ogive::engine
