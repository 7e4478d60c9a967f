#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/data/store/database.hpp"

// Questions that sessions have put to a learner and that have left no response.
namespace ogive::data {

enum class Mocks { all, open };

/// By learner, for one of them or for all of the exam's. Within the second of `key_shown_at`, the answers of sessions
/// after `session` came after the key.
[[nodiscard]] std::map<RowId, std::vector<MockQuestion>> load_mock_questions(Database& database, const Bank& bank,
                                                                             std::optional<RowId> learner = {},
                                                                             Mocks mocks = Mocks::all);

/// The learner's unfinished sessions that do not say at once whether an answer was right.
[[nodiscard]] std::vector<RowId> open_exams_of(Database& database, RowId learner);

}  // namespace ogive::data
