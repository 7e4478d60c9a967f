#include "ogive/engine/calibration/learning.hpp"

#include <algorithm>
#include <functional>
#include <memory>

#include <fmt/core.h>

#include "ogive/analytics/learning/exam_gap.hpp"
#include "ogive/analytics/reports/wording.hpp"
#include "ogive/engine/readiness/forecaster.hpp"

namespace ogive::engine {
namespace {

analytics::FittedItems fitted_items(const irt::FitResult& fit, const irt::FitOptions& options) {
  analytics::FittedItems fitted{
      .items = on_standard_scale(fit), .prior_means = options.intercept_offsets, .prior_sd = fit.prior.intercept_sd};
  for (double& mean : fitted.prior_means) {
    mean += fit.prior.intercept_mean;
  }
  return fitted;
}

}  // namespace

analytics::Study allow_for_learning(const Evidence& evidence, JointFit& joint, const CalibrateOptions& options) {
  const auto report = [&] {
    if (options.progress) {
      options.progress("Following the learners");
    }
  };
  report();
  const Forecaster layout(std::make_shared<const CalibratedBank>(evidence.bank, data::Calibration()));
  const auto refit = [&](const irt::AnswerCounts& counts, std::span<const double> offsets) {
    report();
    irt::FitOptions fitting = joint.options;
    std::ranges::transform(fitting.intercept_offsets, offsets, fitting.intercept_offsets.begin(), std::plus());
    const std::vector<irt::ItemPosterior> items = on_standard_scale(joint.fit);
    fitting.start.assign(items.begin(), items.end());
    fitting.tolerance = 1e-3;
    joint.fit = irt::fit_to_counts(evidence.first_attempts, counts, fitting);
    return fitted_items(joint.fit, fitting);
  };
  return analytics::learn_study(layout.model(), evidence.histories, fitted_items(joint.fit, joint.options), refit);
}

std::string describe_study(const analytics::Study& study) {
  const bool repeats = (study.shown & analytics::kRepeatsShown) != 0;
  if ((study.shown & analytics::kStudyShown) == 0) {
    return repeats ? "The logs show how much of a repeated question is remembered." : "";
  }
  return fmt::format("The difficulties allow for how learners change as they practise.{}",
                     repeats ? " The logs also show how much of a repeated question is remembered." : "");
}

std::string learn_from_real_results(const Evidence& evidence, data::Calibration& calibration) {
  const auto forecaster = [&] {
    return Forecaster(std::make_shared<const CalibratedBank>(evidence.bank, calibration));
  };
  if (evidence.real_results.empty()) {
    return {};
  }
  const Forecaster uncorrected = forecaster();
  analytics::ExamGap gap;
  for (const RealResult& result : evidence.real_results) {
    gap.add(analytics::Belief(uncorrected.model(), result.before, result.time), result.passed);
  }
  const irt::Normal estimate = gap.estimate();
  calibration.summary.real_results = static_cast<std::int64_t>(gap.results());
  calibration.summary.exam_gap = estimate.mean;
  calibration.summary.exam_gap_se = estimate.sd;
  return gap.results() == 0 ? "" : analytics::wording::correction(*forecaster().assumptions());
}

}  // namespace ogive::engine
