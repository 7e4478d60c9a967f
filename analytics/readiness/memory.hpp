#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "ogive/irt/responses.hpp"

namespace ogive::analytics {

/// What a learner brings to a question from their earlier meetings with it.
struct Recollection {
  std::uint16_t meetings = 0;  // None at first sight.
  bool timed = false;          // The gap is in seconds, and otherwise in answers.
  bool missed_last = false;
  float log_gap = 0.0F;  // Since the last meeting.
  float missed = 0.0F;   // The share of the meetings that were misses, the later ones counting more.

  [[nodiscard]] bool is_repeat() const { return meetings > 0; }
  /// Within about ten minutes a right answer says nothing, whatever the logs suggest.
  [[nodiscard]] bool is_fresh() const { return timed && log_gap < 6.4F; }
};

/// Follows one learner's meetings with questions, oldest first.
class Meetings {
 public:
  [[nodiscard]] Recollection recall(std::size_t item, std::optional<std::int64_t> now) const;
  void note(irt::Response answer, std::optional<std::int64_t> time);

 private:
  struct Trace {
    std::uint16_t meetings = 0;
    bool missed_last = false;
    float misses = 0.0F;  // Discounted, like `weight`.
    float weight = 0.0F;
    std::size_t position = 0;
    std::optional<std::int64_t> time;
  };

  std::unordered_map<std::size_t, Trace> traces_;
  std::size_t answers_ = 0;
};

/// The gaps at which memory is given: in seconds (2 minutes to 120 days), and in answers for a log without a clock.
inline constexpr std::array kTimedGaps{120.0, 7'200.0, 86'400.0, 432'000.0, 1'728'000.0, 10'368'000.0};
inline constexpr std::array kUntimedGaps{1.0, 5.0, 25.0, 125.0, 1000.0};

/// One effect of memory, as a sum: a value for the gap, joined by straight lines in its logarithm, and a term for each
/// of the other parts of a Recollection.
struct MemoryCurve {
  std::array<double, kTimedGaps.size()> after_time{};
  std::array<double, kUntimedGaps.size()> after_answers{};
  double per_log_meeting = 0.0;
  double missed_last = 0.0;
  double missed = 0.0;
  double missed_by_meetings = 0.0;  // Times the share missed and the log of the meetings.
};

/// What memory does on a repeat: the answer is either recalled outright, or worked out at a higher level. Logs differ
/// in which they show, so both are learned.
struct MemoryRates {
  MemoryCurve recall{.after_time = {6.0, 3.0, 0.5, -0.3, -1.0, -2.5},  // Its log-odds.
                     .after_answers = {4.0, 2.5, 1.0, 0.0, -1.0},
                     .per_log_meeting = 0.3};
  MemoryCurve boost{.after_time = {1.0, 1.0, 1.0, 0.8, 0.5, 0.2},  // In levels.
                    .after_answers = {1.0, 1.0, 1.0, 0.8, 0.5},
                    .per_log_meeting = 0.3};
  double learner_sd = 0.8;  // How the boost varies between learners; its growth varies half as much.

  /// Those of a learner who learns the answers by heart.
  [[nodiscard]] MemoryRates by_heart() const;
};

struct MemoryEffect {
  double recalled = 0.0;  // The chance of that.
  double boost = 0.0;
  double own_share = 0.0;     // How much of the learner's own boost is left,
  double log_meetings = 0.0;  // and of its own growth with the meetings.
};

/// All zero at first sight.
[[nodiscard]] MemoryEffect effect_of(const MemoryRates& rates, const Recollection& recollection);

}  // namespace ogive::analytics
