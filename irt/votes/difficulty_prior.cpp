#include "ogive/irt/votes/difficulty_prior.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <stdexcept>
#include <tuple>

#include "ogive/irt/quadrature.hpp"

namespace ogive::irt {
namespace {

// Hyperpriors. A typical practice question is answered right by about two in three.
constexpr Normal kBankMean{.mean = -0.7, .sd = 1.0};
constexpr Normal kDomainEffect{.mean = 0.0, .sd = 0.3};
constexpr std::array<Normal, 4> kLabelEffects{{{0.0, 0.3}, {-0.5, 0.4}, {0.0, 0.4}, {0.5, 0.4}}};
constexpr double kUsualSpread = 1.2;
constexpr double kSpreadPriorItems = 4.0;

/// One additive term of the prior mean.
struct Effect {
  Normal prior;
  double value = prior.mean;
  double variance = prior.sd * prior.sd;
};

/// Items with the same traits and the same votes.
struct VoteCell {
  std::array<std::size_t, 3> effects{};
  std::vector<double> likelihood;
  double items = 0.0;
};

std::array<std::size_t, 3> effects_of(const ItemTraits& traits) {
  return {0, 1 + static_cast<std::size_t>(traits.label), 1 + kLabelEffects.size() + traits.domain};
}

class PriorLearner {
 public:
  PriorLearner(std::span<const Votes> votes, std::span<const ItemTraits> traits) {
    effects_.push_back({kBankMean});
    for (const Normal& label : kLabelEffects) {
      effects_.push_back({label});
    }
    std::map<std::tuple<std::array<std::size_t, 3>, double, double>, double> counts;
    for (std::size_t item = 0; item < votes.size(); ++item) {
      const std::array<std::size_t, 3> effects = effects_of(traits[item]);
      effects_.resize(std::max(effects_.size(), effects.back() + 1), {kDomainEffect});
      // Beyond this many votes an item adds nothing about the bank, and its likelihood would slip between the nodes.
      constexpr double kMostVotes = 200.0;
      if (const double total = std::min(votes[item].total, kMostVotes); total > 0.0) {
        ++counts[{effects, std::round(votes[item].right * total / votes[item].total), std::ceil(total)}];
      }
    }
    for (const auto& [key, items] : counts) {
      const auto& [effects, right, total] = key;
      const auto log_likelihood = values_at(nodes_, std::bind_front(vote_log_likelihood, Votes{right, total}));
      cells_.push_back({effects, from_log_weights(nodes_, log_likelihood).weights, items});
    }
  }

  void learn() {
    for (int cycle = 0; cycle < 200; ++cycle) {
      if (improve() < 1e-4) {
        return;
      }
    }
  }

  [[nodiscard]] Normal prior_for(const ItemTraits& traits) const {
    double variance = spread_ * spread_;
    for (const std::size_t effect : effects_of(traits)) {
      variance += effects_[effect].variance;
    }
    return {.mean = mean_of(effects_of(traits)), .sd = std::sqrt(variance)};
  }

 private:
  [[nodiscard]] double mean_of(const std::array<std::size_t, 3>& effects) const {
    return effects_[effects[0]].value + effects_[effects[1]].value + effects_[effects[2]].value;
  }

  /// Each cell's posterior under the present prior. Cells are sorted by their effects, so runs share one prior.
  [[nodiscard]] std::vector<Normal> posteriors() const {
    std::vector<Normal> result;
    std::vector<double> prior(nodes_.size());
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const VoteCell& cell = cells_[index];
      if (index == 0 || cell.effects != cells_[index - 1].effects) {
        const Normal normal{.mean = mean_of(cell.effects), .sd = spread_};
        std::ranges::transform(nodes_, prior.begin(),
                               [&](double x) { return std::exp(normal.log_kernel(x)) + 1e-200; });
      }
      std::array<double, 3> moments{};
      for (std::size_t node = 0; node < nodes_.size(); ++node) {
        const double weight = prior[node] * cell.likelihood[node];
        moments[0] += weight;
        moments[1] += weight * nodes_[node];
        moments[2] += weight * nodes_[node] * nodes_[node];
      }
      const double mean = moments[1] / moments[0];
      result.push_back({mean, std::sqrt(std::max(0.0, moments[2] / moments[0] - mean * mean))});
    }
    return result;
  }

  /// One EM cycle (Dempster, Laird & Rubin 1977); returns how far any item's prior moved.
  double improve() {
    const std::vector<Normal> posterior = posteriors();
    const double variance = spread_ * spread_;
    std::vector<double> means_before(cells_.size());
    std::ranges::transform(cells_, means_before.begin(), [&](const VoteCell& cell) { return mean_of(cell.effects); });

    for (std::size_t term = 0; term < 3; ++term) {
      update_term(term, posterior);
    }
    double squares = kSpreadPriorItems * kUsualSpread * kUsualSpread;
    double items = kSpreadPriorItems;
    double moved = 0.0;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const double mean = mean_of(cells_[index].effects);
      squares += cells_[index].items * (std::pow(posterior[index].mean - mean, 2) + std::pow(posterior[index].sd, 2));
      items += cells_[index].items;
      moved = std::max(moved, std::abs(mean - means_before[index]));
    }
    spread_ = std::sqrt(squares / items);
    return std::max(moved, std::abs(spread_ - std::sqrt(variance)));
  }

  /// Moves the bank mean (term 0), the label effects (1) or the domain effects (2) to their best, given the others.
  void update_term(std::size_t term, const std::vector<Normal>& posterior) {
    struct Sums {
      double items = 0.0;
      double residual = 0.0;
      double known = 0.0;  // Items, each counted by the share of the prior variance that its votes remove.
    };
    const double variance = spread_ * spread_;
    std::vector<Sums> sums(effects_.size());
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const VoteCell& cell = cells_[index];
      Sums& sum = sums[cell.effects[term]];
      sum.items += cell.items;
      sum.residual += cell.items * (posterior[index].mean - mean_of(cell.effects) + effects_[cell.effects[term]].value);
      sum.known += cell.items * std::max(0.0, 1.0 - std::pow(posterior[index].sd, 2) / variance);
    }
    for (std::size_t index = 0; index < effects_.size(); ++index) {
      if (Effect& effect = effects_[index]; sums[index].items > 0.0) {
        const double precision = 1.0 / (effect.prior.sd * effect.prior.sd);
        effect.value = (precision * effect.prior.mean + sums[index].residual / variance) /
                       (precision + sums[index].items / variance);
        effect.variance = 1.0 / (precision + sums[index].known / variance);
      }
    }
  }

  std::vector<double> nodes_ = even_nodes(-10.0, 10.0, 161);
  std::vector<Effect> effects_;
  std::vector<VoteCell> cells_;
  double spread_ = kUsualSpread;
};

}  // namespace

std::vector<Normal> learn_difficulty_priors(std::span<const Votes> votes, std::span<const ItemTraits> traits) {
  if (votes.size() != traits.size()) {
    throw std::invalid_argument("votes and traits must have one entry per item");
  }
  PriorLearner learner(votes, traits);
  learner.learn();
  std::vector<Normal> priors(traits.size());
  std::ranges::transform(traits, priors.begin(), [&](const ItemTraits& item) { return learner.prior_for(item); });
  return priors;
}

}  // namespace ogive::irt
