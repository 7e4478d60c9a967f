#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/memory.hpp"
#include "ogive/analytics/readiness/readiness.hpp"

namespace ogive::analytics {

/// A longer pause, in seconds, ends a sitting.
inline constexpr std::int64_t kLongestPause = std::int64_t{2} * 3600;

/// A run of answers without a long pause.
struct Sitting {
  std::size_t answers = 0;
  std::optional<std::int64_t> time;  // When it ended, in seconds since 1970.
};

/// Answers in order, with what the learner could remember at each.
struct AnswerRun {
  std::span<const irt::Response> answers;
  std::span<const Recollection> recollections;  // Empty if all are first sights.

  [[nodiscard]] Recollection recollection(std::size_t place) const {
    return recollections.empty() ? Recollection() : recollections[place];
  }
};

/// The answers that are evidence of one learner, oldest first.
struct CountedAnswers {
  std::vector<irt::Response> answers;
  std::vector<Recollection> recollections;  // One for each answer, or none if all are first sights.
  std::vector<Sitting> sittings;            // Their answers add up to all of them.
  SetAside set_aside;
  std::vector<std::uint32_t> met_otherwise;  // Items that were met too fast or in a mock's review, in any order.

  [[nodiscard]] AnswerRun run(std::size_t first, std::size_t count) const {
    return {std::span(answers).subspan(first, count),
            recollections.empty() ? std::span<const Recollection>() : std::span(recollections).subspan(first, count)};
  }
  [[nodiscard]] AnswerRun all() const { return {answers, recollections}; }

  /// Calls `visit` with each sitting and its AnswerRun.
  template <typename Visit>
  void for_each_sitting(const Visit& visit) const {
    std::size_t first = 0;
    for (const Sitting& sitting : sittings) {
      visit(sitting, run(first, sitting.answers));
      first += sitting.answers;
    }
  }
};

}  // namespace ogive::analytics
