#pragma once

#include <span>
#include <string>

#include "ogive/analytics/html/chart.hpp"
#include "ogive/analytics/html/page.hpp"
#include "ogive/analytics/reports/wording.hpp"

// The drawings of the learner's and the cohort's reports. Each returns markup.

namespace ogive::analytics {

[[nodiscard]] html::Tone tone_of(Verdict verdict);
[[nodiscard]] html::Tone tone_of(wording::Standing standing);

/// A ring filled to the chance of passing; while it is too early to tell, an empty one.
[[nodiscard]] std::string chance_ring(const Forecast& forecast);

/// How likely each score is, on either side of the pass mark.
[[nodiscard]] std::string score_chart(const PassRule& rule, const Forecast& forecast);

/// The likely score and its range after each sitting.
[[nodiscard]] std::string trend_chart(const PassRule& rule, std::span<const TrendPoint> trend);

/// One line of a list of domains: a name, and a share with two ranges drawn against the pass mark.
struct RangeRow {
  std::string name;
  std::string detail;
  irt::Range inner;
  irt::Range outer;
  wording::Standing standing = wording::Standing::untested;
};

/// `inner` and `outer` say what the two ranges mean.
[[nodiscard]] std::string range_list(const PassRule& rule, std::span<const RangeRow> rows, const std::string& inner,
                                     const std::string& outer);

/// The share that passed against the chance that was forecast.
[[nodiscard]] std::string reliability_chart(const TrackRecord& record);

}  // namespace ogive::analytics
