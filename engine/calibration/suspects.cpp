#include "ogive/engine/calibration/suspects.hpp"

#include <algorithm>

#include "ogive/engine/calibration/scale.hpp"

namespace ogive::engine {
namespace {

/// Among few learners, a suspect bends the items toward their own answers. So anyone in doubt is judged under a fit
/// without them.
std::vector<analytics::Suspect> suspects_in(const Evidence& evidence, const JointFit& joint) {
  constexpr std::int64_t kTooManyToBend = 500;
  constexpr double kWidening = 1.1;  // Those in doubt are the extremes, so the rest vary less than all do.
  if (evidence.learners < kTooManyToBend) {
    const auto doubtful = screen_learners(evidence, joint.fit.items, joint.fit.population, analytics::Proof::slight);
    if (!doubtful.empty() && 2 * std::ssize(doubtful) <= evidence.learners) {
      Evidence others = evidence;
      others.leave_out(doubtful);
      const irt::FitResult fit = fit_votes_and_logs(others, fit_anchors(others), {.model = joint.model}).fit;
      return screen_learners(evidence, fit.items, {.mean = fit.population.mean, .sd = kWidening * fit.population.sd});
    }
  }
  return screen_learners(evidence, joint.fit.items, joint.fit.population);
}

}  // namespace

std::optional<JointFit> fit_honest_learners(Evidence& evidence, CalibrateOptions options) {
  constexpr int kMostScreenings = 2;  // Many suspects blur the first fit, and so hide others.
  std::optional<irt::ModelChoice> choice;
  for (int screenings = 0; evidence.learners > 0; ++screenings) {
    JointFit joint = fit_votes_and_logs(evidence, fit_anchors(evidence), options);
    choice = joint.choice = joint.choice ? joint.choice : choice;
    const auto suspects =
        screenings < kMostScreenings ? suspects_in(evidence, joint) : std::vector<analytics::Suspect>();
    if (suspects.empty()) {
      return joint;
    }
    // So few cannot have swayed the choice of model, which takes most of the time.
    if (100 * std::ssize(suspects) < evidence.learners) {
      options.model = joint.model;
    }
    evidence.leave_out(suspects);
  }
  return std::nullopt;
}

std::vector<SuspectLearner> list_suspects(const Exam& exam) {
  Evidence evidence = gather_evidence(exam);
  (void)fit_honest_learners(evidence, {});
  std::ranges::sort(evidence.left_out, {}, &analytics::Suspect::learner);
  std::vector<SuspectLearner> suspects;
  suspects.reserve(evidence.left_out.size());
  for (const analytics::Suspect& suspect : evidence.left_out) {
    suspects.push_back({evidence.roll[suspect.learner], suspect});
  }
  return suspects;
}

}  // namespace ogive::engine
