#include "ogive/analytics/readiness/forecast.hpp"

#include <algorithm>
#include <cmath>

namespace ogive::analytics {
namespace {

/// A domain's accuracy as a function of the standardised level z: mean + linear z + curved (z^2 - 1) / sqrt(2).
struct AccuracyTerms {
  double mean = 0.0;
  double linear = 0.0;
  double curved = 0.0;  // Also carries the variance of the higher terms.
  double doubt = 0.0;
  double level_sd = 1.0;

  [[nodiscard]] double variance() const { return linear * linear + curved * curved + doubt; }
};

AccuracyTerms expand_accuracy(const BankCurves& curves, std::size_t domain, const irt::Normal& level) {
  AccuracyTerms terms{.doubt = std::max(0.0, curves.doubt[domain].at(level.mean)), .level_sd = level.sd};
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

/// How fast a learner may be changing, with the chance of that.
struct Pace {
  LevelVariation variation;
  double prior = 1.0;
};

/// Where the logs show little change, any one learner may still be improving quickly: their own answers decide.
std::vector<Pace> possible_paces(const LevelVariation& usual, const CountedAnswers& counted) {
  constexpr double kQuickGain = 0.12;
  constexpr double kQuickSd = 0.2;
  constexpr double kQuickShare = 0.3;
  if (counted.sittings.size() < 2 || usual.sitting_gain >= kQuickGain || usual.sitting_sd >= kQuickSd) {
    return {{.variation = usual}};
  }
  LevelVariation quick = usual;
  quick.sitting_gain = kQuickGain;
  quick.sitting_sd = kQuickSd;
  return {{.variation = usual, .prior = 1.0 - kQuickShare}, {.variation = quick, .prior = kQuickShare}};
}

/// What one belief implies for the real exam.
struct Outlook {
  double log_weight = 0.0;
  irt::Normal level;
  ShareMoments score;
  std::vector<AccuracyTerms> domains;
};

Outlook outlook_of(const ExamDesign& design, const BankCurves& curves, const Pace& pace, const Belief& belief) {
  Outlook outlook{.log_weight = std::log(curves.prior * pace.prior) + belief.log_evidence(),
                  .level = belief.overall_level(),
                  .score = {.mean = 0.0}};
  outlook.domains.reserve(design.domains.size());
  for (std::size_t domain = 0; domain < design.domains.size(); ++domain) {
    const AccuracyTerms terms = expand_accuracy(curves, domain, belief.level(domain));
    const double weight = design.domains[domain].weight;
    const double luck = std::max(0.0, terms.mean * (1.0 - terms.mean) - terms.variance());
    outlook.score.mean += weight * terms.mean;
    outlook.score.variance += weight * (weight * terms.variance() + luck / design.rule.questions);
    for (std::size_t earlier = 0; earlier < domain; ++earlier) {
      // Mehler's formula: Hermite terms of order k in two normals with correlation r have correlation r^k.
      const AccuracyTerms& other = outlook.domains[earlier];
      const double r = belief.covariance(domain, earlier) / (terms.level_sd * other.level_sd);
      outlook.score.variance += 2.0 * weight * design.domains[earlier].weight * r *
                                (terms.linear * other.linear + r * terms.curved * other.curved);
    }
    outlook.domains.push_back(terms);
  }
  return outlook;
}

/// Outlooks under each pace and value of the bank's discrimination, weighted by how well each explains the answers.
class OutlookMixture {
 public:
  explicit OutlookMixture(std::span<const Outlook> outlooks) : outlooks_(outlooks) {
    const double highest = std::ranges::max_element(outlooks, {}, &Outlook::log_weight)->log_weight;
    for (std::size_t part = 0; part < outlooks.size(); ++part) {
      total_ += weights_.at(part) = std::exp(outlooks[part].log_weight - highest);
    }
  }

  template <typename MomentsOf>
  [[nodiscard]] ShareMoments mix(MomentsOf moments_of) const {
    double mean = 0.0;
    double square = 0.0;
    for (std::size_t part = 0; part < outlooks_.size(); ++part) {
      const ShareMoments moments = moments_of(outlooks_[part]);
      mean += weights_[part] * moments.mean;
      square += weights_[part] * (moments.variance + moments.mean * moments.mean);
    }
    mean /= total_;
    return {.mean = mean, .variance = std::max(0.0, square / total_ - mean * mean)};
  }

  [[nodiscard]] ShareMoments score() const {
    return mix([](const Outlook& outlook) { return outlook.score; });
  }

 private:
  std::span<const Outlook> outlooks_;
  std::array<double, 2 * kHermiteNodes.size()> weights_{};
  double total_ = 0.0;
};

/// Allows for the model itself being wrong, which is likelier the less is known about the bank.
double never_certain(const ExamDesign& design, double probability) {
  const double least = std::min(0.05, 0.001 + 0.1 * design.slope_log_sd * design.slope_log_sd);
  return std::lerp(least, 1.0 - least, std::clamp(probability, 0.0, 1.0));
}

DomainForecast forecast_domain(const ExamDesign& design, const OutlookMixture& mixture, std::size_t domain) {
  const ShareMoments accuracy = mixture.mix([domain](const Outlook& outlook) {
    return ShareMoments{.mean = outlook.domains[domain].mean, .variance = outlook.domains[domain].variance()};
  });
  const int questions =
      std::max(1, static_cast<int>(std::lround(design.domains[domain].weight * design.rule.questions)));
  return {.score = ScoreDistribution(questions, after_draw(accuracy, questions)).range(),
          .accuracy_sd = std::sqrt(accuracy.variance)};
}

Verdict verdict_of(const ExamModel& model, const Forecast& forecast) {
  // Domains that the bank lacks can never be tested, so they widen the forecast but do not hold back a verdict.
  double tested = 0.0;
  double untested = 0.0;
  for (std::size_t domain = 0; domain < forecast.domains.size(); ++domain) {
    if (model.domain_sizes()[domain] > 0) {
      (forecast.domains[domain].answers > 0 ? tested : untested) += model.design().domains[domain].weight;
    }
  }
  if (forecast.answers < kFewestAnswers || untested > tested + 1e-9) {
    return Verdict::too_early;
  }
  const double as_shown = std::round(100.0 * forecast.pass_probability) / 100.0;
  if (as_shown >= kReadyFrom) {
    return Verdict::ready;
  }
  return as_shown >= kBorderlineFrom ? Verdict::borderline : Verdict::not_yet;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames{"ready", "borderline", "not_yet", "too_early"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Forecast forecast_exam(const ExamModel& model, const LevelVariation& variation, const CountedAnswers& counted,
                       std::optional<std::int64_t> now) {
  const ExamDesign& design = model.design();
  std::vector<Outlook> outlooks;
  for (const Pace& pace : possible_paces(variation, counted)) {
    for (const BankCurves& curves : model.curves()) {
      Belief belief(model, curves, pace.variation);
      belief.follow(counted);
      belief.wait_until(now);
      outlooks.push_back(outlook_of(design, curves, pace, belief));
    }
  }
  const OutlookMixture mixture(outlooks);
  const ShareMoments level = mixture.mix([](const Outlook& outlook) {
    return ShareMoments{.mean = outlook.level.mean, .variance = outlook.level.sd * outlook.level.sd};
  });
  const ShareMoments score = mixture.score();
  const ScoreDistribution scores(design.rule.questions, score);
  Forecast forecast{.answers = counted.answers.size(),
                    .ability = design.population.mean + design.population.sd * level.mean,
                    .ability_se = design.population.sd * std::sqrt(level.variance),
                    .pass_probability = never_certain(design, scores.pass_probability(design.rule)),
                    .score = scores.range(),
                    .score_variance = score.variance};
  forecast.domains.reserve(design.domains.size());
  for (std::size_t domain = 0; domain < design.domains.size(); ++domain) {
    forecast.domains.push_back(forecast_domain(design, mixture, domain));
  }
  for (const irt::Response answer : counted.answers) {
    ++forecast.domains[model.domain_of(answer.item())].answers;
  }
  forecast.verdict = verdict_of(model, forecast);
  return forecast;
}

std::vector<TrendPoint> forecast_trend(const ExamModel& model, const LevelVariation& variation,
                                       const CountedAnswers& counted) {
  const ExamDesign& design = model.design();
  std::vector<std::vector<Outlook>> by_sitting(counted.sittings.size());
  for (const Pace& pace : possible_paces(variation, counted)) {
    for (const BankCurves& curves : model.curves()) {
      Belief belief(model, curves, pace.variation);
      belief.follow(counted, [&](std::size_t sitting, std::span<const irt::Response>) {
        by_sitting[sitting].push_back(outlook_of(design, curves, pace, belief));
      });
    }
  }
  std::vector<TrendPoint> trend;
  trend.reserve(by_sitting.size());
  for (std::size_t sitting = 0; sitting < by_sitting.size(); ++sitting) {
    const ScoreDistribution scores(design.rule.questions, OutlookMixture(by_sitting[sitting]).score());
    trend.push_back({.sitting = counted.sittings[sitting],
                     .pass_probability = never_certain(design, scores.pass_probability(design.rule)),
                     .score = scores.range()});
  }
  return trend;
}

double pass_probability_after(const ExamDesign& design, const Forecast& forecast, double gain) {
  const double before = forecast.score.value;
  const double after = std::min(1.0, before + gain);
  const double variance = forecast.score_variance * after * (1.0 - after) / (before * (1.0 - before));
  const ScoreDistribution scores(design.rule.questions, {.mean = after, .variance = variance});
  return never_certain(design, scores.pass_probability(design.rule));
}

}  // namespace ogive::analytics
