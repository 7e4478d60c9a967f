#include "ogive/engine/calibration/from_votes.hpp"

#include <algorithm>

#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/irt/item_model.hpp"
#include "ogive/irt/models/forms.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/population.hpp"
#include "ogive/irt/scoring.hpp"

namespace ogive::engine {

double typical_slope(irt::Model model) {
  // A curve that starts from a floor of guessing must be steeper to tell learners apart as well.
  const irt::NamedModel& named = irt::named_model(model);
  return named.guessing && named.slopes != irt::SlopeRule::unit ? 1.2 : 1.0;
}

namespace {

data::Calibration calibration_of(const std::vector<irt::Votes>& votes, const Evidence& evidence, irt::Model model) {
  const std::vector<irt::Normal> priors = irt::learn_difficulty_priors(votes, evidence.traits);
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
        irt::item_from_votes(irt::plain_difficulty_posterior(votes[item], priors[item]), shape);
    // The exact posterior of the share replaces the one that the item's normal approximation would give.
    data::ItemParameters& parameters =
        calibration.items[item].emplace(to_parameters(irt::in_form(voted.item, named, evidence.forms[item]), {}));
    parameters.options_fingerprint =
        parameters.wrong_answers.empty() ? 0 : data::fingerprint_of_options((*evidence.bank)[item]);
    parameters.p_correct = voted.share_right.value;
    parameters.p_low = voted.share_right.low;
    parameters.p_high = voted.share_right.high;
  });
  return calibration;
}

}  // namespace

data::Calibration calibrate_from_votes(const Evidence& evidence, irt::Model model) {
  const CalibratedBank voted(evidence.bank, calibration_of(evidence.votes, evidence, model));
  if (evidence.learners == 0) {
    return voted.calibration;
  }
  // An answer is one more vote, once the learner's own level is taken out: the voters' share, plus how much better the
  // answer was than expected of that learner.
  std::vector<irt::Votes> votes = evidence.votes;
  for (std::size_t learner = 0; learner < evidence.first_attempts.learner_count(); ++learner) {
    const std::span<const irt::Response> answers = evidence.first_attempts.of(learner);
    if (answers.empty()) {
      continue;
    }
    const irt::GridDistribution ability = irt::ability_posterior(voted.posteriors, answers, {.sd = 2.0});
    for (const irt::Response answer : answers) {
      const double share = voted.calibration.items[answer.item()].value().p_correct;
      const std::size_t top = evidence.forms[answer.item()].steps;
      const double earned =
          static_cast<double>(irt::score_of_outcome(answer.outcome(), top)) / static_cast<double>(top);
      votes[answer.item()].right += share + earned - ability.expectation([&](double theta) {
        return irt::expected_share(voted.posteriors[answer.item()], theta);
      });
      votes[answer.item()].total += 1.0;
    }
  }
  for (irt::Votes& item : votes) {
    item.right = std::clamp(item.right, 0.0, item.total);
  }
  return calibration_of(votes, evidence, model);
}

}  // namespace ogive::engine
