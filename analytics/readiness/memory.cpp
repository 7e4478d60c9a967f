#include "ogive/analytics/readiness/memory.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ogive/irt/logistic.hpp"

namespace ogive::analytics {
namespace {

/// Where a gap lies among the given ones: `share` of the way from one to the next.
struct GapPlace {
  std::size_t before = 0;
  double share = 0.0;
};

template <const auto& Gaps>
GapPlace place_among(double log_gap) {
  static const auto logs = [] {
    auto values = Gaps;
    std::ranges::transform(values, values.begin(), [](double gap) { return std::log(gap); });
    return values;
  }();
  const auto after =
      static_cast<std::size_t>(std::upper_bound(logs.begin() + 1, logs.end() - 1, log_gap) - logs.begin());
  return {.before = after - 1,
          .share = std::clamp((log_gap - logs[after - 1]) / (logs[after] - logs[after - 1]), 0.0, 1.0)};
}

}  // namespace

Recollection Meetings::recall(std::size_t item, std::optional<std::int64_t> now) const {
  const auto found = traces_.find(item);
  if (found == traces_.end()) {
    return {};
  }
  const Trace& trace = found->second;
  const bool timed = now && trace.time;
  const float gap = timed ? static_cast<float>(*now - *trace.time) : static_cast<float>(answers_ - trace.position);
  return {.meetings = trace.meetings,
          .timed = timed,
          .missed_last = trace.missed_last,
          .log_gap = std::log(std::max(1.0F, gap)),
          .missed = trace.misses / trace.weight};
}

void Meetings::note(irt::Response answer, std::optional<std::int64_t> time) {
  constexpr float kKept = 0.85F;
  Trace& trace = traces_[answer.item()];
  trace = {.meetings =
               static_cast<std::uint16_t>(std::min<int>(trace.meetings + 1, std::numeric_limits<std::uint16_t>::max())),
           .missed_last = !answer.correct(),
           .misses = kKept * trace.misses + (answer.correct() ? 0.0F : 1.0F),
           .weight = kKept * trace.weight + 1.0F,
           .position = answers_++,
           .time = time};
}

MemoryRates MemoryRates::by_heart() const {
  MemoryRates rates = *this;
  rates.recall = {.after_time = {7.0, 6.5, 5.5, 4.0, 1.5, -1.0},
                  .after_answers = {7.0, 6.5, 6.0, 5.0, 3.0},
                  .per_log_meeting = 1.0};
  return rates;
}

MemoryEffect effect_of(const MemoryRates& rates, const Recollection& recollection) {
  if (!recollection.is_repeat()) {
    return {};
  }
  const GapPlace gap = recollection.timed ? place_among<kTimedGaps>(recollection.log_gap)
                                          : place_among<kUntimedGaps>(recollection.log_gap);
  const double log_meetings = std::log(static_cast<float>(recollection.meetings));
  const auto value = [&](const MemoryCurve& curve) {
    const double* after = recollection.timed ? &curve.after_time[gap.before] : &curve.after_answers[gap.before];
    return after[0] + gap.share * (after[1] - after[0]) + curve.per_log_meeting * log_meetings +
           (recollection.missed_last ? curve.missed_last : 0.0) +
           recollection.missed * (curve.missed + curve.missed_by_meetings * log_meetings);
  };
  constexpr double kLeftAtLongestGap = 0.25;
  const bool long_ago = recollection.timed && gap.before + 2 == kTimedGaps.size();
  return {.recalled = std::min(irt::logistic(value(rates.recall)), 0.9999),
          .boost = value(rates.boost),
          .own_share = long_ago ? std::lerp(1.0, kLeftAtLongestGap, gap.share) : 1.0,
          .log_meetings = log_meetings};
}

}  // namespace ogive::analytics
