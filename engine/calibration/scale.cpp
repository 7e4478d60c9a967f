#include "ogive/engine/calibration/scale.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ogive/irt/models/named_models.hpp"

namespace ogive::engine {
namespace {

/// With fewer responses, an item's own estimate is unlikely to beat the imported one.
constexpr std::int64_t kResponsesToReestimate = 100;
/// Fewer learners place the scale's zero and unit so loosely that keeping them would only preserve an accident.
constexpr std::int64_t kLearnersToSettleScale = 100;

bool is_imported(const data::ItemParameters& parameters) { return parameters.intercept_se == 0.0; }

/// The items that have responses now, and whose place on the earlier scale rests on responses or was imported.
std::vector<bool> common_items(const Evidence& evidence) {
  const data::Calibration& previous = evidence.previous->calibration;
  std::vector<bool> common(previous.items.size());
  for (std::size_t item = 0; item < common.size(); ++item) {
    const std::optional<data::ItemParameters>& before = previous.items[item];
    common[item] = evidence.previous->covers(item) && evidence.response_counts[item] > 0 &&
                   (is_imported(*before) || (previous.summary.scale_settled && before->responses > 0));
  }
  return common;
}

/// The Rasch model sets a to 1, so a link cannot keep the unit of a scale on which it was not.
std::optional<std::string> warn_of_rasch_unit(const Evidence& evidence, const irt::FitResult& fit,
                                              const std::vector<bool>& common) {
  constexpr double kNoticeableLogChange = 0.05;
  const data::CalibrationSummary& previous = evidence.previous->calibration.summary;
  if (irt::named_model(irt::parse_model(previous.model).value_or(irt::Model::two_pl)).slopes == irt::SlopeRule::unit) {
    return std::nullopt;
  }
  const double stretch =
      irt::link_scales(evidence.first_attempts, fit.items, evidence.previous->posteriors, {.common = common})
          .change.stretch;
  if (std::abs(std::log(stretch)) < kNoticeableLogChange) {
    return std::nullopt;
  }
  return fmt::format(
      "The Rasch model has a unit of its own: differences in ability are now {:.2f} times those of calibration {}, and "
      "later calibrations keep the new unit. For the same curves in the old one, activate calibration {} and calibrate "
      "with the 1pl model.",
      1.0 / stretch, previous.number, previous.number);
}

}  // namespace

std::string describe_own_scale(const Evidence& evidence) {
  if (evidence.learners == 0 || evidence.voters_set_the_scale()) {
    return fmt::format("An ability of 0 is the average voter's, until {} learners have answered.",
                       kLearnersForPopulation);
  }
  return "An ability of 0 is the average learner's so far. " +
         (evidence.learners >= kLearnersToSettleScale
              ? "Later calibrations keep this scale."
              : fmt::format("It settles once {} learners have answered.", kLearnersToSettleScale));
}

bool keeps_parameters(const Evidence& evidence, std::size_t item) {
  if (!evidence.previous) {
    return false;
  }
  const std::optional<data::ItemParameters>& before = evidence.previous->calibration.items[item];
  return evidence.previous->covers(item) && is_imported(*before) &&
         (before->anchor || evidence.response_counts[item] < kResponsesToReestimate);
}

std::vector<std::optional<irt::ItemPosterior>> fit_anchors(const Evidence& evidence) {
  std::vector<std::optional<irt::ItemPosterior>> anchors(evidence.bank->size());
  std::size_t responses = 0;
  bool declared = false;
  for (std::size_t item = 0; item < anchors.size(); ++item) {
    if (keeps_parameters(evidence, item) && evidence.response_counts[item] > 0) {
      anchors[item] = evidence.previous->posteriors[item];
      responses += static_cast<std::size_t>(evidence.response_counts[item]);
      declared = declared || evidence.previous->calibration.items[item]->anchor;
    }
  }
  // A few rarely asked items that merely await responses must not carry the whole scale; linking does that better.
  if (!declared && 2 * responses < evidence.first_attempts.size()) {
    anchors.clear();
  }
  return anchors;
}

ScaleDecision link_to_previous(const Evidence& evidence, const irt::FitResult& fit, irt::Model model) {
  ScaleDecision decision{.description = describe_own_scale(evidence),
                         .settled = evidence.learners >= kLearnersToSettleScale};
  if (!evidence.previous) {
    return decision;
  }
  const data::CalibrationSummary& previous = evidence.previous->calibration.summary;
  const std::vector<bool> common = common_items(evidence);
  const auto shared = static_cast<std::size_t>(std::ranges::count(common, true));
  if (shared == 0) {
    return decision;
  }
  const bool fixed_unit = irt::named_model(model).slopes == irt::SlopeRule::unit;
  const irt::Link link = irt::link_scales(evidence.first_attempts, fit.items, evidence.previous->posteriors,
                                          {.common = common, .may_stretch = !fixed_unit});
  const bool plausible = link.disagreement < 0.15 && link.change.stretch > 0.2 && link.change.stretch < 5.0 &&
                         std::abs(link.change.shift) < 6.0;
  if (!plausible) {
    decision.warning = fmt::format(
        "The responses disagree too much with calibration {} to keep its scale; abilities before and after are not "
        "comparable.",
        previous.number);
    return decision;
  }
  const std::optional<std::string> new_unit = fixed_unit ? warn_of_rasch_unit(evidence, fit, common) : std::nullopt;
  return {.change = link.change,
          .description = fmt::format("That of calibration {}, linked through {}{}.", previous.number,
                                     data::count_of(shared, "question"), new_unit ? ", in another unit" : ""),
          .settled = true,
          .warning = new_unit,
          .remedy = data::Remedy::recalibrate_in_old_unit};
}

}  // namespace ogive::engine
