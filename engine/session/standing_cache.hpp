#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <tuple>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/standing.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Keeps each learner's standing while they are in a session, so that an answer costs the same however long their
/// history is. Get it from Exam::derived, which drops it when the bank changes. It is for one thread, as that is.
class StandingCache {
 public:
  explicit StandingCache(const std::shared_ptr<const CalibratedBank>& /*calibrated*/) {}

  /// As the session began, from the answers given outside it.
  [[nodiscard]] std::shared_ptr<const Standing> before(const Exam& exam, const data::Session& session,
                                                       std::size_t open_mock_questions) const;

 private:
  /// Differs whenever the standing could: the session's start, seed and mode, and what the learner did outside it.
  using Stamp = std::tuple<data::Time, std::uint64_t, data::SessionMode, std::int64_t, std::size_t>;

  mutable std::map<data::RowId, std::pair<Stamp, std::shared_ptr<const Standing>>> by_learner_;
};

}  // namespace ogive::engine
