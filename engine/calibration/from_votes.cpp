#include "ogive/engine/calibration/from_votes.hpp"

#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {

double typical_slope(irt::Model model) {
  // A curve that starts from a floor of guessing must be steeper to tell learners apart as well.
  const irt::NamedModel& named = irt::named_model(model);
  return named.guessing && named.slopes != irt::SlopeRule::unit ? 1.2 : 1.0;
}

data::Calibration calibrate_from_votes(const Evidence& evidence, irt::Model model) {
  const std::vector<irt::Normal> priors = irt::learn_difficulty_priors(evidence.votes, evidence.traits);
  data::Calibration calibration{
      .summary = {.model = std::string(irt::name_of(model)), .discrimination_log_sd = kTypicalSlopeLogSd}};
  calibration.items.resize(priors.size());
  const irt::NamedModel& named = irt::named_model(model);
  constexpr double kSlopeSdWithinBank = 0.3;
  irt::parallel_for(priors.size(), [&](std::size_t item) {
    const irt::ItemShape shape{.slope = typical_slope(model),
                               .slope_sd = named.slopes == irt::SlopeRule::own ? kSlopeSdWithinBank : 0.0,
                               .guessing = named.guessing ? evidence.guessing[item] : 0.0};
    const irt::VotedItem voted =
        irt::item_from_votes(irt::plain_difficulty_posterior(evidence.votes[item], priors[item]), shape);
    // The exact posterior of the share replaces the one that the item's normal approximation would give.
    data::ItemParameters& parameters = calibration.items[item].emplace(to_parameters(voted.item, {}));
    parameters.p_correct = voted.share_right.value;
    parameters.p_low = voted.share_right.low;
    parameters.p_high = voted.share_right.high;
  });
  return calibration;
}

}  // namespace ogive::engine
