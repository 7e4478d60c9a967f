#include "ogive/analytics/readiness/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ogive::analytics {
namespace {

/// A domain's accuracy as a function of the standardised level z: mean + linear z + curved (z^2 - 1) / sqrt(2).
struct AccuracyTerms {
  double mean = 0.0;
  double linear = 0.0;
  double curved = 0.0;  // Also carries the variance of the higher terms.
  double doubt = 0.0;
  double level_sd = 1.0;
  double passage_luck = 0.0;  // No part of the accuracy, but of the score on the day.

  [[nodiscard]] double variance() const { return linear * linear + curved * curved + doubt; }
};

double expected_passage_luck(const BankCurves& curves, std::size_t part, const irt::Normal& level) {
  double luck = 0.0;
  for (std::size_t node = 0; node < kHermiteNodes.size() && !curves.passage_luck.empty(); ++node) {
    luck += kHermiteWeights[node] * curves.passage_luck_at(part, level.mean + level.sd * kHermiteNodes[node]);
  }
  return luck;
}

AccuracyTerms expand_accuracy(const BankCurves& curves, std::size_t domain, const irt::Normal& level) {
  AccuracyTerms terms{.doubt = std::max(0.0, curves.doubt[domain].at(level.mean)),
                      .level_sd = level.sd,
                      .passage_luck = expected_passage_luck(curves, domain, level)};
  double square = 0.0;
  double bend = 0.0;
  for (std::size_t node = 0; node < kHermiteNodes.size(); ++node) {
    const double z = kHermiteNodes[node];
    const double accuracy = std::clamp(curves.accuracy[domain].at(level.mean + level.sd * z), 0.0, 1.0);
    const double weighted = kHermiteWeights[node] * accuracy;
    terms.mean += weighted;
    terms.linear += weighted * z;
    bend += weighted * (z * z - 1.0);
    square += weighted * accuracy;
  }
  const double unexplained = square - terms.mean * terms.mean - terms.linear * terms.linear;
  terms.curved = std::copysign(std::sqrt(std::max(0.0, unexplained)), bend);
  return terms;
}

/// What one hypothesis implies for the real exam.
struct Outlook {
  ShareMoments score;
  std::vector<AccuracyTerms> domains;
};

Outlook outlook_of(const ExamModel& model, const BankCurves& curves, DomainLevels levels, const irt::Normal& exam_gap) {
  const ExamDesign& design = model.design();
  // A harder exam is the same as a weaker learner.
  for (double& mean : levels.means) {
    mean -= exam_gap.mean;
  }
  for (double& covariance : levels.covariances) {
    covariance += exam_gap.sd * exam_gap.sd;
  }
  Outlook outlook{.score = {.mean = 0.0}};
  outlook.domains.reserve(design.domains.size());
  for (std::size_t domain = 0; domain < design.domains.size(); ++domain) {
    const AccuracyTerms terms = expand_accuracy(curves, domain, levels.level(domain));
    const double weight = model.score_weight(domain);
    const double luck = std::max(0.0, terms.mean * (1.0 - terms.mean) - terms.variance());
    outlook.score.mean += weight * terms.mean;
    outlook.score.variance += weight * weight * terms.variance() +
                              model.draw_variance(domain, luck * curves.luck_at(domain, levels.means[domain]));
    for (std::size_t earlier = 0; earlier < domain; ++earlier) {
      // Mehler's formula: Hermite terms of order k in two normals with correlation r have correlation r^k.
      const AccuracyTerms& other = outlook.domains[earlier];
      const double r = levels.covariance(domain, earlier) / (terms.level_sd * other.level_sd);
      outlook.score.variance += 2.0 * weight * model.score_weight(earlier) * r *
                                (terms.linear * other.linear + r * terms.curved * other.curved);
    }
    outlook.domains.push_back(terms);
  }
  if (model.has_passages()) {
    outlook.score.variance += expected_passage_luck(curves, design.domains.size(), levels.overall(design.domains));
  }
  return outlook;
}

/// Allows for the model itself being wrong, which is likelier the less is known about the bank.
double never_certain(const ExamDesign& design, double probability) {
  const double least = std::min(0.05, 0.001 + 0.1 * design.slope_log_sd * design.slope_log_sd);
  return std::lerp(least, 1.0 - least, std::clamp(probability, 0.0, 1.0));
}

DomainForecast forecast_domain(const ExamDesign& design, std::size_t domain, std::size_t answers,
                               const ShareMoments& accuracy, double passage_luck) {
  const int questions =
      std::max(1, static_cast<int>(std::lround(design.domains[domain].weight * design.rule.questions)));
  ShareMoments score = after_draw(accuracy, questions);
  score.variance += passage_luck;
  return {.answers = answers,
          .score = ScoreDistribution(questions, score).range(),
          .accuracy_sd = std::sqrt(accuracy.variance)};
}

Verdict verdict_of(const ExamModel& model, const Forecast& forecast) {
  if (!has_enough_answers(model, forecast)) {
    return Verdict::too_early;
  }
  const double as_shown = std::round(100.0 * forecast.pass_probability) / 100.0;
  if (as_shown >= kReadyFrom) {
    return untested_share(model.design().domains, forecast) < kMostUntested - 1e-9 ? Verdict::ready
                                                                                   : Verdict::too_early;
  }
  return as_shown >= kBorderlineFrom ? Verdict::borderline : Verdict::not_yet;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames{"ready", "borderline", "not_yet", "too_early"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

bool has_enough_answers(const ExamModel& model, const Forecast& forecast) {
  // Domains that the bank lacks can never be tested, so they hold back no verdict but Ready.
  double tested = 0.0;
  double untested = 0.0;
  for (std::size_t domain = 0; domain < forecast.domains.size(); ++domain) {
    if (model.domain_sizes()[domain] > 0) {
      (forecast.domains[domain].answers > 0 ? tested : untested) += model.design().domains[domain].weight;
    }
  }
  return forecast.answers >= kFewestAnswers && untested <= tested + 1e-9;
}

double untested_share(std::span<const ExamDomain> domains, const Forecast& forecast) {
  double share = 0.0;
  for (std::size_t domain = 0; domain < domains.size(); ++domain) {
    const double needed = std::max(1.0, std::floor(kFewestAnswers * domains[domain].weight + 1e-9));
    share += static_cast<double>(forecast.domains[domain].answers) < needed ? domains[domain].weight : 0.0;
  }
  return share;
}

Forecast forecast_exam(const Belief& belief, std::optional<irt::Normal> exam_gap) {
  const ExamDesign& design = belief.model().design();
  std::vector<Outlook> outlooks;
  std::vector<irt::Normal> overall;
  for (const Belief::Hypothesis& hypothesis : belief.hypotheses()) {
    DomainLevels levels = hypothesis.filter.levels();
    overall.push_back(levels.overall(design.domains));
    outlooks.push_back(
        outlook_of(belief.model(), *hypothesis.curves, std::move(levels), exam_gap.value_or(design.exam_gap)));
  }
  const irt::Normal ability =
      belief.model().ability_at(belief.mix_level([&](std::size_t number) { return overall[number]; }));
  const ShareMoments score = belief.mix([&](std::size_t number) { return outlooks[number].score; });
  const PassRule& rule = belief.model().marks_rule();
  const ScoreDistribution scores(rule.questions, score);
  Forecast forecast{.ability = ability.mean,
                    .ability_se = ability.sd,
                    .pass_probability = never_certain(design, scores.pass_probability(rule)),
                    .score = scores.range(),
                    .score_variance = score.variance};
  forecast.domains.reserve(design.domains.size());
  for (std::size_t domain = 0; domain < design.domains.size(); ++domain) {
    double passage_luck = 0.0;
    const ShareMoments accuracy = belief.mix([&](std::size_t number) {
      const AccuracyTerms& terms = outlooks[number].domains[domain];
      passage_luck += belief.hypotheses()[number].weight * terms.passage_luck;
      return ShareMoments{.mean = terms.mean, .variance = terms.variance()};
    });
    forecast.domains.push_back(forecast_domain(design, domain, belief.answers(domain), accuracy, passage_luck));
    forecast.answers += belief.answers(domain);
  }
  forecast.verdict = verdict_of(belief.model(), forecast);
  return forecast;
}

std::vector<TrendPoint> forecast_trend(const ExamModel& model, const CountedAnswers& counted) {
  std::vector<TrendPoint> trend;
  Belief belief(model);
  counted.for_each_sitting([&](const Sitting& sitting, const AnswerRun& run) {
    belief.absorb(sitting, run);
    const Forecast forecast = forecast_exam(belief);
    trend.push_back({.sitting = sitting, .pass_probability = forecast.pass_probability, .score = forecast.score});
  });
  return trend;
}

double pass_probability_after(const ExamModel& model, const Forecast& forecast, double gain) {
  const double before = forecast.score.value;
  const double after = std::min(1.0, before + gain);
  const double variance = forecast.score_variance * after * (1.0 - after) / (before * (1.0 - before));
  const ScoreDistribution scores(model.marks_rule().questions, {.mean = after, .variance = variance});
  return never_certain(model.design(), scores.pass_probability(model.marks_rule()));
}

}  // namespace ogive::analytics
