#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/counted_answers.hpp"
#include "ogive/analytics/readiness/exam_model.hpp"
#include "ogive/irt/fit/answer_counts.hpp"

namespace ogive::analytics {

/// The items as a fit has left them, on the scale of levels.
struct FittedItems {
  std::vector<irt::ItemPosterior> items;
  std::vector<double> prior_means;  // Of their intercepts.
  double prior_sd = 1.0;
};

/// Fits the items to these counts. The offsets, by item, are to be added to the prior means of the intercepts.
using RefitItems = std::function<FittedItems(const irt::AnswerCounts& counts, std::span<const double> offsets)>;

struct Study {
  LearnerRates rates;
  unsigned shown = 0;  // What the logs bear on. With kStudyShown, the items have been fitted anew.
};

/// Learns the rates from the learners' answers. `items` were fitted as if nobody changed. If the log is one of weeks of
/// study, or shows clearly that learners change, the rates and the items are estimated in turn. Of `model`, only
/// domains and topics are used.
[[nodiscard]] Study learn_study(const ExamModel& model, std::span<const CountedAnswers> learners, FittedItems items,
                                const RefitItems& refit);

}  // namespace ogive::analytics
