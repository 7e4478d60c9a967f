#include "ogive/analytics/audit/gaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "ogive/analytics/answers/model_curves.hpp"
#include "ogive/analytics/html/format.hpp"

namespace ogive::analytics::audit {
namespace {

constexpr double kWidestAbility = 3.0;

using Curves = std::vector<irt::ItemPosterior>;

double ability_at(const Model& model, double standard) {
  return model.population.mean + model.population.sd * standard;
}

double find_pass_ability(std::map<std::string, Curves>& by_domain, std::map<std::string, std::vector<double>>& points,
                         const Model& model, const ExamTarget& target) {
  double low = -kWidestAbility;
  double high = kWidestAbility;
  while (high - low > 1e-3) {
    const double middle = (low + high) / 2.0;
    double surplus = 0.0;
    for (const auto& [domain, share] : target.domains) {
      const Curves& curves = by_domain[domain];
      const std::vector<double>& worth = points[domain];
      for (std::size_t item = 0; item < curves.size(); ++item) {
        surplus += share / static_cast<double>(curves.size()) * worth[item] *
                   (irt::expected_share(curves[item], ability_at(model, middle)) - target.pass_mark);
      }
    }
    (surplus < 0.0 ? low : high) = middle;
  }
  return (low + high) / 2.0;
}

/// A question suits learners who know its answer 25% to 85% of the time, where it gives at least half of its most
/// information. With part marks, that is the share of them that they earn.
std::optional<Gap> gap_at(const DomainCoverage& domain, std::string_view place, const Curves& curves, double theta,
                          std::string_view learners) {
  std::size_t too_easy = 0;
  std::size_t too_hard = 0;
  for (const irt::ItemPosterior& curve : curves) {
    const double knows = top_score_of(curve) > 1 ? irt::expected_share(curve, theta)
                                                 : irt::logistic(irt::averaged_log_odds(curve, theta));
    too_easy += knows > 0.85 ? 1 : 0;
    too_hard += knows < 0.25 ? 1 : 0;
  }
  const std::size_t suitable = curves.size() - too_easy - too_hard;
  if (10 * suitable >= 9 * domain.needed) {  // Nearly enough is not worth a line of advice.
    return std::nullopt;
  }
  Gap gap{.domain = domain.domain,
          .missing = domain.needed - suitable,
          .kind = too_easy > too_hard   ? "harder"
                  : too_hard > too_easy ? "easier"
                                        : "more"};
  const std::string supply =
      suitable == curves.size()
          ? fmt::format("it has {}", suitable)
          : fmt::format("{} of its {} suit{} {}", suitable == 0 ? "none" : fmt::format("only {}", suitable),
                        curves.size(), suitable == 1 ? "s" : "", learners);
  gap.advice = fmt::format("Write {} {}: one exam needs {}, and {}.",
                           html::counted(gap.missing, gap.kind + " question"), place, domain.needed, supply);
  return gap;
}

/// The largest gap of each kind. Any new questions make up for too few, so "more" stands only alone.
std::vector<Gap> gaps_of(const DomainCoverage& domain, std::string_view place, const Curves& curves, const Model& model,
                         double pass_ability) {
  constexpr double kTopTenth = 1.2816;
  const std::array<std::pair<double, std::string_view>, 3> levels{
      {{pass_ability, "learners near the pass mark"}, {-kTopTenth, "weak learners"}, {kTopTenth, "strong learners"}}};
  std::vector<Gap> gaps;
  for (const auto& [ability, learners] : levels) {
    if (const std::optional<Gap> gap = gap_at(domain, place, curves, ability_at(model, ability), learners)) {
      const auto same_kind = std::ranges::find(gaps, gap->kind, &Gap::kind);
      if (same_kind == gaps.end()) {
        gaps.push_back(*gap);
      } else if (gap->missing > same_kind->missing) {
        *same_kind = *gap;
      }
    }
  }
  if (gaps.size() > 1) {
    std::erase_if(gaps, [](const Gap& gap) { return gap.kind == "more"; });
  }
  return gaps;
}

}  // namespace

Coverage find_gaps(std::span<const data::Item> items, const Model& model, const ExamTarget& target) {
  std::map<std::string, Curves> by_domain;
  std::map<std::string, std::vector<double>> points;
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (items[item].status == data::ItemStatus::active) {
      by_domain[items[item].domain].push_back(model.items[item]);
      points[items[item].domain].push_back(
          items[item].points.value_or(static_cast<double>(top_score_of(model.items[item]))));
    }
  }
  Coverage coverage{.abilities = irt::even_nodes(-kWidestAbility, kWidestAbility, 25),
                    .pass_ability = find_pass_ability(by_domain, points, model, target)};
  for (const auto& [name, share] : target.domains) {
    const Curves& curves = by_domain[name];
    DomainCoverage domain{.domain = name,
                          .items = curves.size(),
                          .needed = static_cast<std::size_t>(std::lround(share * target.questions))};
    for (const double ability : coverage.abilities) {
      double& sum = domain.information.emplace_back();
      for (const irt::ItemPosterior& curve : curves) {
        sum += irt::information(curve, ability_at(model, ability)) * model.population.sd * model.population.sd;
      }
    }
    const std::string place = !name.empty()               ? "in " + name
                              : target.domains.size() > 1 ? "for the part without a domain"
                                                          : "for the bank";
    std::ranges::move(gaps_of(domain, place, curves, model, coverage.pass_ability), std::back_inserter(coverage.gaps));
    coverage.domains.push_back(std::move(domain));
  }
  std::ranges::stable_sort(coverage.gaps, std::greater(), &Gap::missing);
  return coverage;
}

}  // namespace ogive::analytics::audit
