#include "ogive/analytics/audit/statistics/bank_statistics.hpp"

#include <cmath>
#include <utility>

#include "ogive/analytics/answers/model_curves.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::analytics::audit {

BankStatistics measure_bank(const Log& log, const Model& model, std::span<const data::Item> items) {
  BankStatistics statistics{.items = std::vector<ItemStatistics>(items.size()),
                            .responses = log.marks.size(),
                            .group_names = log.group_names};
  for (std::size_t item = 0; item < items.size(); ++item) {
    statistics.items[item].top_score = item < model.items.size() ? top_score_of(model.items[item]) : 1;
    statistics.items[item].parts.resize(items[item].parts.size());
  }
  if (statistics.responses == 0) {
    return statistics;
  }
  const AbilityGrid grid(model);
  ObservedLog observed = observe(log, grid, std::vector<bool>(items.size(), true));
  const auto correlations = rest_correlations(log.marks, grid.top_scores());
  const auto squares = mean_squares(log.marks, grid);
  const auto shapes = fit_shapes(log.marks, model, grid);
  const auto by_group = contrast_groups(log, observed);
  const auto by_period = contrast_periods(log, observed);
  irt::parallel_for(statistics.items.size(), [&](std::size_t item) {
    const std::vector<Observation>& observations = observed.items[item];
    if (observations.empty()) {
      return;
    }
    const std::size_t top = grid.top_scores()[item];
    double right = 0.0;
    double score = 0.0;
    for (const Observation& observation : observations) {
      right += observation.correct;
      score += std::round(observation.credit() * static_cast<double>(top));
    }
    statistics.items[item] = {.responses = observations.size(),
                              .top_score = top,
                              .share_right = right / static_cast<double>(observations.size()),
                              .mean_score = score / static_cast<double>(observations.size()),
                              .rest_correlation = correlations[item],
                              .slope = fit_slope(observations),
                              .shape = shapes[item],
                              .mean_squares = squares[item],
                              .dif = by_group[item],
                              .drift = by_period[item],
                              .choices = profile_choices(observations),
                              .curve = option_curves(observations, items[item].options.size(), top),
                              .parts = profile_parts(items[item], observations, log)};
  });
  statistics.abilities = std::move(observed.abilities);
  if (const std::optional<CompleteTest> test = find_complete_test(log.marks, grid.top_scores())) {
    statistics.complete_items = test->items.size();
    statistics.complete_learners = test->learners;
    statistics.alpha = cronbach_alpha(*test);
    const std::vector<std::optional<ScoreFit>> fits = s_x2(*test, model);
    for (std::size_t place = 0; place < fits.size(); ++place) {
      statistics.items[test->items[place]].s_x2 = fits[place];
    }
  }
  return statistics;
}

}  // namespace ogive::analytics::audit
