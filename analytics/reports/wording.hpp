#pragma once

#include <string>
#include <vector>

#include "ogive/analytics/html/format.hpp"
#include "ogive/analytics/readiness/advice.hpp"
#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/analytics/readiness/track_record.hpp"

// Readiness in plain words, so that the reports and the terminal tell one story. All of it is text, not markup.

namespace ogive::analytics::wording {

/// A forecast share as "72%". It is never 0% or 100%, which no forecast can promise.
[[nodiscard]] std::string percent(double share);
/// "61–83%".
[[nodiscard]] std::string percent_range(const irt::Range& range);
/// "about 4 in 5".
[[nodiscard]] std::string odds(double probability);
using html::counted;

/// "Ready", "Borderline", "Not yet" or "Too early to tell".
[[nodiscard]] const char* label(Verdict verdict);
/// What the verdict means for booking the exam.
[[nodiscard]] std::string recommendation(const Readiness& readiness);
[[nodiscard]] std::string likely_score(const Forecast& forecast);
/// The same, and what it would be on the vendor's scale if there is one.
[[nodiscard]] std::string likely_score(const Readiness& readiness);
/// "the exam's scale of 100 to 1000, where 700 passes".
[[nodiscard]] std::string scale_name(const data::VendorScale& scale);
/// "742 (655 to 830)".
[[nodiscard]] std::string scaled_range(const irt::Range& scaled);
/// A sentence for under a table of scaled scores; empty without a scale.
[[nodiscard]] std::string scale_note(const Assumptions& assumptions);

/// The name to show for a domain, which may be that of the questions without one.
[[nodiscard]] std::string domain_name(const Assumptions& assumptions, const std::string& name);

enum class Standing { strong, on_track, close, weak, untested };
/// How a share of right answers compares with the pass mark.
[[nodiscard]] Standing standing_of(const PassRule& rule, std::size_t answers, const irt::Range& accuracy);
[[nodiscard]] const char* label(Standing standing);

/// "70%" or "65–75%".
[[nodiscard]] std::string pass_mark(const PassRule& rule);
/// The exam's length and pass mark, and whether they were stated or assumed.
[[nodiscard]] std::string assumed_exam(const Assumptions& assumptions);
/// Where the questions' difficulty comes from, and what results on the real exam have added.
[[nodiscard]] std::string basis(const Assumptions& assumptions);
/// That last part alone.
[[nodiscard]] std::string correction(const Assumptions& assumptions);
/// A sentence or two each on repeats, answers set aside, untested domains, and evidence that is thin or stale.
[[nodiscard]] std::vector<std::string> caveats(const Readiness& readiness);

/// What the gain of a study target would do for this learner.
[[nodiscard]] std::string gain(const Readiness& readiness, const StudyTarget& target);
/// Empty with fewer than two sittings.
[[nodiscard]] std::string trend(std::span<const TrendPoint> points);
[[nodiscard]] std::string held_up(const TrackRecord& record);
/// The same as a table, with a row for each range of forecasts that has results.
[[nodiscard]] std::vector<std::string> track_record_headings();
[[nodiscard]] std::vector<std::vector<std::string>> track_record_rows(const TrackRecord& record);

}  // namespace ogive::analytics::wording
