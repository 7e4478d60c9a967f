#pragma once

#include <span>
#include <vector>

#include "ogive/analytics/readiness/level_filter.hpp"

namespace ogive::analytics {

using Learners = std::span<const CountedAnswers* const>;

/// Calls `visit` with each of a learner's answers and its Reading, and returns the filter. `items` are on the scale of
/// levels.
template <typename Visit>
LevelFilter follow(const ExamModel& model, const LearnerRates& rates, std::span<const irt::ItemPosterior> items,
                   const CountedAnswers& counted, const Visit& visit) {
  LevelFilter filter(model, rates);
  counted.for_each_sitting([&](const Sitting& sitting, const AnswerRun& run) {
    filter.begin_sitting(sitting.time);
    for (std::size_t place = 0; place < run.answers.size(); ++place) {
      const irt::Response answer = run.answers[place];
      visit(answer, filter.absorb(answer, items[answer.item()], run.recollection(place)));
    }
  });
  return filter;
}

/// When everyone works through the bank in one order, learning can be traded for easier late questions with hardly a
/// change in the likelihood, and estimating rates and items in turn would crawl along that ridge. So the rates are
/// estimated together with one more number, the tilt, which moves every item's intercept by its own `step`.
struct Tilt {
  std::vector<double> steps;  // By item; empty for no tilt.
  double pull = 0.0;          // The derivative of the items' log prior by the tilt,
  double precision = 1.0;     // and minus its second.
};

struct RateFit {
  LearnerRates rates;
  std::vector<irt::ItemPosterior> items;  // On the scale of levels.
  double score = 0.0;                     // The log-likelihood, plus what the tilt did to the items' log prior.
};

struct RateSearch {
  unsigned shown = 0;  // The rates that need no more than this are free.
  Tilt tilt;
  int most_steps = 0;
};

/// Raises the posterior of the rates by Fisher scoring on the chance that the filter gives each next answer, which is
/// the marginal likelihood, and sets their level_doubt by the delta method. The result is the same at any thread count.
[[nodiscard]] RateFit fit_rates(const ExamModel& model, Learners learners, RateFit start, const RateSearch& search);

}  // namespace ogive::analytics
