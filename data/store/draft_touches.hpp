#pragma once

#include "ogive/data/store/query.hpp"

namespace ogive::data {

/// Tells an import that is under way, if any, that this learner is no longer as it found them. See slices/draft.hpp.
inline void tell_draft_of(Database& database, std::int64_t learner) {
  execute(database, "INSERT OR IGNORE INTO draft_touches SELECT ? FROM drafts WHERE hidden", learner);
}

}  // namespace ogive::data
