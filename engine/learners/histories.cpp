#include "ogive/engine/learners/histories.hpp"

#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/sessions/unanswered.hpp"

namespace ogive::engine {

HistoryReader::HistoryReader(const Exam& exam, const data::Bank& bank, std::optional<data::RowId> only)
    : database_(exam.database()), bank_(bank), mock_questions_(data::load_mock_questions(database_, bank, only)) {}

History HistoryReader::read(data::RowId learner) const {
  const auto found = mock_questions_.find(learner);
  return label_history(bank_, data::load_stored_responses(database_, bank_, learner),
                       found == mock_questions_.end() ? std::vector<data::MockQuestion>() : found->second);
}

}  // namespace ogive::engine
