#include "ogive/engine/calibration/learning.hpp"

#include <algorithm>
#include <functional>
#include <memory>

#include <fmt/core.h>

#include "ogive/analytics/learning/exam_gap.hpp"
#include "ogive/analytics/reports/wording.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/irt/linking.hpp"
#include "ogive/irt/models/named_models.hpp"

namespace ogive::engine {
namespace {

void forget_wrong_answers(irt::ItemPosterior& item) {
  if (item.model == &irt::nested_model) {
    item.model = nullptr;
    item.shape.clear();
  }
}

/// Makes the fit one of marks alone.
void forget_wrong_answers(JointFit& joint) {
  for (irt::ItemPosterior& item : joint.fit.items) {
    forget_wrong_answers(item);
  }
  for (std::optional<irt::ItemPosterior>& anchor : joint.options.anchors) {
    if (anchor) {
      forget_wrong_answers(*anchor);
    }
  }
  for (irt::ItemForm& form : joint.options.forms) {
    form.wrong_answers.clear();
  }
}

/// `before` has the items on the standard scale.
void restore_wrong_answers(const std::vector<irt::ItemPosterior>& before, irt::FitResult& fit) {
  const irt::ScaleChange to_fit{.stretch = fit.population.sd, .shift = fit.population.mean};
  for (std::size_t item = 0; item < before.size(); ++item) {
    if (before[item].model == &irt::nested_model) {
      fit.items[item].model = before[item].model;
      fit.items[item].shape = to_fit(before[item]).shape;
    }
  }
}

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
  // Refitted against levels that they themselves have moved, the curves of wrong answers would grow ever steeper.
  const std::vector<irt::ItemPosterior> whole = on_standard_scale(joint.fit);
  forget_wrong_answers(joint);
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
  const analytics::Study study =
      analytics::learn_study(layout.model(), evidence.histories, fitted_items(joint.fit, joint.options), refit);
  restore_wrong_answers(whole, joint.fit);
  return study;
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
