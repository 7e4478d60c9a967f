#pragma once

#include <map>
#include <utility>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/data/store/database.hpp"

// What decides whether a learner may be shown a key or a mark. engine::WithheldKeys has the rule.
namespace ogive::data {

struct OpenQuestion {
  ItemIndex item = 0;
  RowId session = 0;
  bool in_exam = false;  // Otherwise it waits for its answer in practice.
};

/// Of the learner's sessions that are unfinished and still in time, but for `except`. The oldest session comes first.
[[nodiscard]] std::vector<OpenQuestion> load_open_questions(Database& database, const Bank& bank, RowId learner,
                                                            Time now, RowId except);

/// By session and item: the newest session that was open when the answer was marked.
using SealedAnswers = std::map<std::pair<RowId, ItemIndex>, RowId>;
[[nodiscard]] SealedAnswers load_sealed_answers(Database& database, const Bank& bank, RowId learner);
/// Does nothing unless the session is marked as opened by its learner.
void seal_answer(Database& database, const Bank& bank, const Session& session, ItemIndex item);

void mark_opened_by_learner(Database& database, RowId session);

/// Whether it was begun by a release in which only practice kept off questions, and only off those of open mocks.
[[nodiscard]] bool predates_withholding(Database& database, RowId session);

/// Records that this answer came after any key that a newer mock has shown in the same second.
void note_answer_after_keys(Database& database, const Bank& bank, const Session& session, const SessionItem& answered);

}  // namespace ogive::data
