#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/belief.hpp"

namespace ogive::analytics {

inline constexpr double kReadyFrom = 0.8;  // Chances of passing.
inline constexpr double kBorderlineFrom = 0.4;
inline constexpr std::size_t kFewestAnswers = 10;  // For any verdict but too_early.
inline constexpr double kMostUntested = 0.2;       // With this share of the exam untested, nobody is Ready.

/// For a verdict: kFewestAnswers, in domains that make up most of the exam.
[[nodiscard]] bool has_enough_answers(const ExamModel& model, const Forecast& forecast);
/// The weight of the domains that have no answers, or fewer than their share of kFewestAnswers.
[[nodiscard]] double untested_share(std::span<const ExamDomain> domains, const Forecast& forecast);

/// How the learner would do on the real exam. Integrates over their level in each domain, doubt about the
/// items and about the bank's discrimination, the exam's draw of questions, and the pass mark. An `exam_gap` replaces
/// the design's.
[[nodiscard]] Forecast forecast_exam(const Belief& belief, std::optional<irt::Normal> exam_gap = {});

struct TrendPoint {
  Sitting sitting;
  double pass_probability = 0.5;
  irt::Range score;
};

/// The forecast as it stood at the end of each sitting.
[[nodiscard]] std::vector<TrendPoint> forecast_trend(const ExamModel& model, const CountedAnswers& counted);

/// The forecast's chance of passing if the expected score were higher by `gain`.
[[nodiscard]] double pass_probability_after(const ExamModel& model, const Forecast& forecast, double gain);

}  // namespace ogive::analytics
