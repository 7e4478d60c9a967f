#include "ogive/irt/votes/voters.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <boost/math/tools/minima.hpp>

#include "ogive/irt/item_model.hpp"
#include "ogive/irt/learner_sample.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::irt {
namespace {

template <typename Function>
double best_between(double low, double high, Function objective) {
  constexpr int kBits = 12;
  return boost::math::tools::brent_find_minima([&](double x) { return -objective(x); }, low, high, kBits).first;
}

/// One item's votes beside what the logs and the prior expect of them, both over the voters' mean log-odds.
struct VoteCheck {
  Normal expected;
  std::vector<double> likelihood;
  double by_chance = 0.0;  // The likelihood if the votes have nothing to do with the item.
};

/// Takes the votes back out of the joint posterior, as expectation propagation does (Minka 2001).
Normal expected_without_votes(const ItemPosterior& item, const Votes& votes, const Voters& voters) {
  const ItemEvidence term = vote_term(votes, voters, item);
  // The votes pin the log-odds at this ability and leave the slope free.
  const double pivot = term.information[0][1] / std::max(term.information[1][1], 1e-12);
  const double precision = 1.0 / std::max(log_odds_variance(item, pivot), 1e-9);
  const double variance = 1.0 / std::max(precision - term.information[1][1], 0.01 * precision);
  return {.mean = item.slope * voters.population.mean + item.intercept - variance * term.gradient[1],
          .sd = std::sqrt(variance)};
}

VoteCheck check_votes(const ItemPosterior& item, const Votes& votes, const Voters& voters,
                      const std::vector<double>& nodes) {
  constexpr double kMostVotes = 200.0;  // More would slip between the nodes.
  const double total = std::min(votes.total, kMostVotes);
  const double right = votes.right * total / votes.total;
  const auto likelihood_at = [&](double log_odds) {
    const double share =
        std::clamp(model_of(item).share_right(item, {log_odds, item.slope * voters.population.sd}), 1e-9, 1.0 - 1e-9);
    return std::pow(share, right) * std::pow(1.0 - share, total - right);
  };
  return {
      .expected = expected_without_votes(item, votes, voters),
      .likelihood = values_at(nodes, likelihood_at),
      .by_chance = std::exp(std::lgamma(right + 1.0) + std::lgamma(total - right + 1.0) - std::lgamma(total + 2.0))};
}

}  // namespace

double vote_worth(const Votes& votes, const Voters& voters) {
  // Noise in the log-odds acts as a correlation between an item's votes; this is Kish's design effect.
  const double share = (votes.right + 1.0) / (votes.total + 2.0);
  const double correlation =
      voters.item_noise * voters.item_noise * share * (1.0 - share) / (1.0 + kLogisticFlattening);
  return 1.0 / (1.0 + std::max(0.0, votes.total - 1.0) * correlation);
}

ItemEvidence vote_term(const Votes& votes, const Voters& voters, const ItemPosterior& item) {
  if (votes.total <= 0.0) {
    return {};
  }
  const auto [unbounded_share, change] = model_of(item).differentiate_share(item, voters.population);
  const double share = std::clamp(unbounded_share, 1e-12, 1.0 - 1e-12);
  const double worth = vote_worth(votes, voters);
  const double per_variance = worth / (share * (1.0 - share));

  ItemEvidence term;
  for (std::size_t row = 0; row < 3; ++row) {
    term.gradient[row] = per_variance * (votes.right - votes.total * share) * change[row];
    for (std::size_t column = 0; column < 3; ++column) {
      term.information[row][column] = per_variance * votes.total * change[row] * change[column];
    }
  }
  return term;
}

double learners_lead(std::span<const ItemPosterior> voted, std::span<const Votes> votes, const Responses& responses) {
  constexpr Normal kLeadPrior{.mean = 0.0, .sd = 0.7};
  std::vector<bool> has_votes(votes.size());
  std::transform(votes.begin(), votes.end(), has_votes.begin(), [](const Votes& item) { return item.total > 0.0; });
  const LearnerSample sample(responses, voted, has_votes);
  return best_between(-3.0, 3.0,
                      [&](double lead) { return kLeadPrior.log_kernel(lead) + sample.log_likelihood({lead}); });
}

double estimate_item_noise(std::span<const ItemPosterior> joint, std::span<const Votes> votes, const Voters& voters) {
  const Normal log_noise_prior{.mean = std::log(Voters{}.item_noise), .sd = 0.8};
  constexpr std::size_t kEnoughItems = 1000;
  constexpr double kUnrelatedShare = 0.02;  // A few miskeyed or leaked items must not discredit all votes.
  constexpr double kSpacing = 0.125;
  const std::vector<double> nodes = even_nodes(-80 * kSpacing, 80 * kSpacing, 161);

  // The best-known items say the most about the voters.
  std::vector<std::size_t> items;
  for (std::size_t item = 0; item < joint.size(); ++item) {
    if (votes[item].total > 0.0 && joint[item].intercept_variance > 0.0) {
      items.push_back(item);
    }
  }
  std::ranges::stable_sort(items, {}, [&](std::size_t item) { return joint[item].slope_variance; });
  std::vector<VoteCheck> checks;
  for (const std::size_t item : std::span(items).first(std::min(kEnoughItems, items.size()))) {
    checks.push_back(check_votes(joint[item], votes[item], voters, nodes));
  }

  return std::exp(best_between(std::log(0.02), std::log(4.0), [&](double log_noise) {
    double sum = log_noise_prior.log_kernel(log_noise);
    for (const VoteCheck& check : checks) {
      const Normal spread{check.expected.mean,
                          std::max(kSpacing / 2.0, std::hypot(check.expected.sd, std::exp(log_noise)))};
      double mass = 1e-300;
      double likelihood = 0.0;
      for (std::size_t node = 0; node < nodes.size(); ++node) {
        const double weight = std::exp(spread.log_kernel(nodes[node]));
        mass += weight;
        likelihood += weight * check.likelihood[node];
      }
      sum += std::log((1.0 - kUnrelatedShare) * likelihood / mass + kUnrelatedShare * check.by_chance);
    }
    return sum;
  }));
}

}  // namespace ogive::irt
