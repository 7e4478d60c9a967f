#include "ogive/engine/calibration/from_logs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "ogive/engine/calibration/from_votes.hpp"
#include "ogive/irt/linking.hpp"
#include "ogive/irt/models/forms.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/votes/voters.hpp"

namespace ogive::engine {
namespace {

/// How much easier than the bank each item is expected to be, from its domain and its label.
std::vector<double> expected_easiness(const std::vector<irt::Normal>& priors) {
  double mean = 0.0;
  for (const irt::Normal& prior : priors) {
    mean += prior.mean / static_cast<double>(priors.size());
  }
  std::vector<double> easiness(priors.size());
  std::ranges::transform(priors, easiness.begin(), [mean](const irt::Normal& prior) { return mean - prior.mean; });
  return easiness;
}

/// The voters' place on the standard scale, from how the learners fare on the items as the votes describe them.
/// `shapes` lends the slopes and guessing that votes cannot tell.
irt::Normal locate_voters(const Evidence& evidence, const std::vector<irt::Normal>& priors,
                          const std::vector<irt::ItemPosterior>& shapes) {
  std::vector<irt::ItemPosterior> voted(priors.size());
  irt::parallel_for(voted.size(), [&](std::size_t item) {
    if (evidence.votes[item].total > 0.0 && evidence.response_counts[item] > 0) {
      const irt::ItemPosterior& shape = shapes[item];
      voted[item] = irt::item_from_votes(irt::plain_difficulty_posterior(evidence.votes[item], priors[item]),
                                         {shape.slope, std::sqrt(shape.slope_variance), shape.guessing})
                        .item;
      voted[item] = irt::in_form(voted[item], irt::named_model(irt::Model::two_pl), evidence.forms[item]);
    }
  });
  return {.mean = -irt::learners_lead(voted, evidence.votes, evidence.first_attempts)};
}

double mean_vote_worth(const std::vector<irt::Votes>& votes, const irt::Voters& voters) {
  double worth = 0.0;
  double total = 0.0;
  for (const irt::Votes& item : votes) {
    worth += irt::vote_worth(item, voters) * item.total;
    total += item.total;
  }
  return worth / total;
}

bool votes_and_logs_overlap(const Evidence& evidence) {
  for (std::size_t item = 0; item < evidence.votes.size(); ++item) {
    if (evidence.votes[item].total > 0.0 && evidence.response_counts[item] > 0) {
      return true;
    }
  }
  return false;
}

/// The groups that have answers, with the learners of no group as one more, and each learner's place among them.
std::vector<std::uint32_t> number_groups(const Evidence& evidence, std::vector<GroupAbility>& groups) {
  std::vector<std::uint32_t> places(evidence.roll.size());
  data::StringMap<std::uint32_t> numbers;
  for (std::size_t learner = 0; learner < places.size(); ++learner) {
    if (!evidence.first_attempts.of(learner).empty()) {
      const auto [entry, added] =
          numbers.try_emplace(evidence.roll[learner].group, static_cast<std::uint32_t>(groups.size()));
      if (added) {
        groups.push_back({.group = entry->first});
      }
      ++groups[places[learner] = entry->second].learners;
    }
  }
  return places;
}

/// One learner who knows all the easy questions and none of the hard ones would make the whole bank look sharp.
void hold_slopes(const Evidence& evidence, irt::FitOptions& fitting) {
  fitting.hold_slopes = true;
  fitting.start.assign(evidence.bank->size(), irt::ItemPosterior{.slope = typical_slope(fitting.model)});
}

void add_votes(const Evidence& evidence, const irt::Voters& voters, irt::FitOptions& fitting) {
  fitting.extra_evidence = [&evidence, voters](std::size_t item, double slope, double intercept, double guessing) {
    return irt::vote_term(evidence.votes[item], voters, {slope, intercept, guessing});
  };
}

/// The items and the voters are each estimated given the other, until the voters settle.
void weigh_votes(const Evidence& evidence, const std::vector<irt::Normal>& priors, irt::Voters voters,
                 JointFit& joint) {
  for (int round = 0; round < 5; ++round) {
    const std::vector<irt::ItemPosterior> items = on_standard_scale(joint.fit);
    const irt::Voters better{.population = locate_voters(evidence, priors, items),
                             .item_noise = irt::estimate_item_noise(items, evidence.votes, voters)};
    if (std::hypot(better.population.mean - voters.population.mean, better.item_noise - voters.item_noise) < 0.03) {
      break;
    }
    voters = better;
    add_votes(evidence, voters, joint.options);
    joint.options.start.assign(items.begin(), items.end());
    joint.fit = irt::fit(evidence.first_attempts, joint.options);
  }
  joint.voter_offset = voters.population.mean;
  joint.vote_worth = mean_vote_worth(evidence.votes, voters);
}

}  // namespace

std::vector<irt::ItemPosterior> on_standard_scale(const irt::FitResult& fit) {
  const irt::ScaleChange standardise{.stretch = 1.0 / fit.population.sd,
                                     .shift = -fit.population.mean / fit.population.sd};
  std::vector<irt::ItemPosterior> items(fit.items.size());
  std::ranges::transform(fit.items, items.begin(), standardise);
  return items;
}

JointFit fit_votes_and_logs(const Evidence& evidence, std::vector<std::optional<irt::ItemPosterior>> anchors,
                            const CalibrateOptions& options) {
  const std::vector<irt::Normal> priors = irt::learn_difficulty_priors(evidence.votes, evidence.traits);
  const bool voters_differ = !evidence.voters_set_the_scale() && votes_and_logs_overlap(evidence);
  irt::Voters voters;
  if (voters_differ) {
    std::vector<irt::ItemPosterior> usual_shapes(priors.size());
    std::ranges::transform(evidence.guessing, usual_shapes.begin(),
                           [](double guessing) { return irt::ItemPosterior{.guessing = guessing}; });
    voters.population = locate_voters(evidence, priors, usual_shapes);
  }

  std::string_view stage = "Comparing models";
  JointFit joint{.options = {.anchors = std::move(anchors),
                             .intercept_offsets = expected_easiness(priors),
                             .guessing_means = evidence.guessing,
                             .forms = evidence.forms}};
  irt::FitOptions& fitting = joint.options;
  if (options.progress) {
    fitting.progress = [&](const irt::FitProgress& progress) {
      options.progress(fmt::format("{}: cycle {}", stage, progress.iteration));
    };
  }
  if (evidence.has_votes()) {
    add_votes(evidence, voters, fitting);
  }

  if (options.model) {
    joint.model = *options.model;
  } else {
    joint.choice = irt::choose_model(evidence.first_attempts, fitting);
    // Until the logs can tell, keep to the model that the votes alone were given.
    const bool undecided = joint.choice->reason == irt::ChoiceReason::too_few_responses && evidence.has_votes();
    joint.model = joint.choice->model = undecided ? irt::Model::three_pl : joint.choice->model;
  }
  stage = "Fitting";
  fitting.model = joint.model;
  if (evidence.learners < kLearnersForPopulation && fitting.anchors.empty()) {
    hold_slopes(evidence, fitting);
  }
  fitting.learner_groups = number_groups(evidence, joint.groups);
  if (joint.groups.size() < 2) {
    fitting.learner_groups.clear();
  }
  joint.fit = irt::fit(evidence.first_attempts, fitting);
  if (voters_differ) {
    stage = "Weighing the votes";
    weigh_votes(evidence, priors, voters, joint);
  }
  fitting.progress = nullptr;
  for (std::size_t group = 0; group < joint.groups.size(); ++group) {
    joint.groups[group].ability =
        fitting.learner_groups.empty() ? joint.fit.population : joint.fit.group_populations[group];
  }
  std::erase_if(joint.groups, [](const GroupAbility& one) { return one.group.empty(); });
  return joint;
}

}  // namespace ogive::engine
