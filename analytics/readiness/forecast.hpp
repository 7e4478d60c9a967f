#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ogive/analytics/readiness/belief.hpp"

namespace ogive::analytics {

enum class Verdict { ready, borderline, not_yet, too_early };

inline constexpr double kReadyFrom = 0.8;  // Chances of passing.
inline constexpr double kBorderlineFrom = 0.4;
inline constexpr std::size_t kFewestAnswers = 10;  // For any verdict but too_early.

/// "ready", "borderline", "not_yet" or "too_early".
[[nodiscard]] const char* name_of(Verdict verdict);

struct DomainForecast {
  std::size_t answers = 0;   // With none, the domain is untested.
  irt::Range score;          // On its few questions of the real exam, the luck of the draw included.
  double accuracy_sd = 0.0;  // The doubt about the expected score alone.
};

struct Forecast {
  std::size_t answers = 0;
  double ability = 0.0;  // On the calibration's scale: the domains' abilities by their weights.
  double ability_se = 1.0;
  double pass_probability = 0.5;  // Never nearer to 0 or 1 than 0.001.
  irt::Range score;               // The share right on the real exam.
  double score_variance = 0.0;
  Verdict verdict = Verdict::too_early;
  std::vector<DomainForecast> domains;  // As in the exam's design.
};

/// How the learner would do on the real exam at time `now`. Integrates over their level in each domain, doubt about the
/// items and about the bank's discrimination, the exam's draw of questions, and the pass mark.
[[nodiscard]] Forecast forecast_exam(const ExamModel& model, const LevelVariation& variation, const Practice& practice,
                                     std::optional<std::int64_t> now = {});

struct TrendPoint {
  Sitting sitting;
  double pass_probability = 0.5;
  irt::Range score;
};

/// The forecast as it stood at the end of each sitting.
[[nodiscard]] std::vector<TrendPoint> forecast_trend(const ExamModel& model, const LevelVariation& variation,
                                                     const Practice& practice);

/// The forecast's chance of passing if the expected score were higher by `gain`.
[[nodiscard]] double pass_probability_after(const ExamDesign& design, const Forecast& forecast, double gain);

}  // namespace ogive::analytics
