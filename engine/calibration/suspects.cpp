#include "ogive/engine/calibration/suspects.hpp"

#include "ogive/data/store/database.hpp"
#include "ogive/engine/calibration/evidence.hpp"

namespace ogive::engine {

std::vector<SuspectLearner> list_suspects(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto calibrated = exam.calibrated();
  const Evidence evidence = gather_evidence(exam);
  std::vector<SuspectLearner> suspects;
  for (const analytics::Suspect& suspect :
       screen_learners(evidence, calibrated->posteriors, calibrated->population())) {
    suspects.push_back({evidence.roll[suspect.learner], suspect});
  }
  return suspects;
}

}  // namespace ogive::engine
