#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <tuple>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Keeps each learner's standing while they are in a session, so that an answer costs the same however long their
/// history is. Get it from Exam::derived, which drops it when the bank changes. It is for one thread, as that is.
class StandingCache {
 public:
  explicit StandingCache(const std::shared_ptr<const CalibratedBank>& /*calibrated*/) {}

  /// As the session began, from the answers given outside it.
  [[nodiscard]] std::shared_ptr<const Standing> before(const Exam& exam, const data::Bank& bank,
                                                       const data::Session& session,
                                                       std::size_t open_mock_questions) const;
  /// The place for what practice makes of the standing that was last given for this learner.
  [[nodiscard]] std::optional<PracticePlan>& plan_of(data::RowId learner) const { return by_learner_[learner].plan; }
  /// Makes room once their session has ended.
  void forget(data::RowId learner) const { by_learner_.erase(learner); }

 private:
  /// Differs whenever the standing could: the session's start, seed and mode, and what the learner did outside it.
  using Stamp = std::tuple<data::Time, std::uint64_t, data::SessionMode, std::int64_t, std::size_t>;

  struct Entry {
    Stamp stamp;
    std::shared_ptr<const Standing> standing;
    std::optional<PracticePlan> plan;
  };

  mutable std::map<data::RowId, Entry> by_learner_;
};

}  // namespace ogive::engine
