#include "ogive/engine/calibration/from_votes.hpp"

#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {
namespace {

// Votes say nothing about slopes. Real banks' typical slopes run from about 0.5 (a licensure exam) to 1.7.
constexpr double kTypicalSlope = 1.0;
// A curve that starts from a floor of guessing must be steeper to tell learners apart as well.
constexpr double kTypicalSlopeWithGuessing = 1.2;
constexpr double kTypicalSlopeLogSd = 0.5;
constexpr double kSlopeSdWithinBank = 0.3;

}  // namespace

data::Calibration calibrate_from_votes(const Evidence& evidence, irt::Model model) {
  const std::vector<irt::Normal> priors = irt::learn_difficulty_priors(evidence.votes, evidence.traits);
  data::Calibration calibration{
      .summary = {.model = std::string(irt::name_of(model)), .discrimination_log_sd = kTypicalSlopeLogSd}};
  calibration.items.resize(priors.size());
  const irt::NamedModel& named = irt::named_model(model);
  const double typical_slope = named.guessing ? kTypicalSlopeWithGuessing : kTypicalSlope;
  irt::parallel_for(priors.size(), [&](std::size_t item) {
    const irt::ItemShape shape{.slope = named.slopes == irt::SlopeRule::unit ? 1.0 : typical_slope,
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
