#include "ogive/engine/readiness/variation.hpp"

#include <algorithm>
#include <utility>

#include "ogive/analytics/readiness/learn_variation.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

/// The histories of learners drawn at random, the same on every run, up to a fixed number of responses.
std::vector<std::vector<data::Response>> sample_histories(const Exam& exam) {
  constexpr std::size_t kEnoughResponses = 40'000;
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  std::vector<data::Learner> learners = data::load_learners(exam.database(), exam.row());
  irt::Random(0).shuffle(learners);
  std::vector<std::vector<data::Response>> histories;
  for (std::size_t responses = 0; histories.size() < learners.size() && responses < kEnoughResponses;) {
    histories.push_back(data::load_history(exam.database(), *bank, learners[histories.size()].row));
    responses += histories.back().size();
  }
  return histories;
}

}  // namespace

void add_level_variation(const Exam& exam, const std::shared_ptr<const data::Bank>& bank,
                         data::Calibration& calibration) {
  if (calibration.summary.responses == 0) {
    return;
  }
  const Forecaster forecaster(std::make_shared<const CalibratedBank>(bank, calibration));
  std::vector<analytics::CountedAnswers> sample;
  for (std::vector<data::Response>& history : sample_histories(exam)) {
    // Another process may have added items, and answers to them, since the calibration began.
    std::erase_if(history, [&](const data::Response& response) { return response.item >= bank->size(); });
    sample.push_back(forecaster.sift(history).counted);
  }
  const analytics::LearnedVariation learned = analytics::learn_variation(forecaster.model(), sample);
  data::CalibrationSummary& summary = calibration.summary;
  summary.domain_sd = learned.domain_sd;
  summary.topic_sd = learned.topic_sd;
  summary.sitting_gain = learned.sitting_gain;
  summary.sitting_sd = learned.sitting_sd;
  summary.monthly_sd = learned.monthly_sd;
}

}  // namespace ogive::engine
