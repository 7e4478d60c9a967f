#include "ogive/analytics/audit/statistics/bank_statistics.hpp"

#include <algorithm>
#include <utility>

#include "ogive/irt/parallel.hpp"

namespace ogive::analytics::audit {

BankStatistics measure_bank(const Log& log, const Model& model, std::span<const std::size_t> option_counts) {
  BankStatistics statistics{.items = std::vector<ItemStatistics>(option_counts.size()),
                            .responses = log.marks.size(),
                            .group_names = log.group_names};
  if (statistics.responses == 0) {
    return statistics;
  }
  const AbilityGrid grid(model);
  ObservedLog observed = observe(log, grid, std::vector<bool>(option_counts.size(), true));
  const auto correlations = rest_correlations(log.marks);
  const auto shapes = fit_shapes(log.marks, model, grid);
  const auto by_group = contrast_groups(log, observed);
  const auto by_period = contrast_periods(log, observed);
  irt::parallel_for(statistics.items.size(), [&](std::size_t item) {
    const std::vector<Observation>& observations = observed.items[item];
    if (observations.empty()) {
      return;
    }
    const auto right = std::ranges::count_if(observations, [](const Observation& one) { return one.correct != 0; });
    statistics.items[item] = {.responses = observations.size(),
                              .share_right = static_cast<double>(right) / static_cast<double>(observations.size()),
                              .rest_correlation = correlations[item],
                              .slope = fit_slope(observations),
                              .shape = shapes[item],
                              .dif = by_group[item],
                              .drift = by_period[item],
                              .choices = profile_choices(observations),
                              .curve = option_curves(observations, option_counts[item])};
  });
  statistics.abilities = std::move(observed.abilities);
  if (const std::optional<CompleteTest> test = find_complete_test(log.marks)) {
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
