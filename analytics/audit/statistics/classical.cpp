#include "ogive/analytics/audit/statistics/classical.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "ogive/analytics/answers/model_curves.hpp"
#include "ogive/analytics/audit/statistics/significance.hpp"

namespace ogive::analytics::audit {
namespace {

/// One step of Lord & Wingersky's (1984) recursion per item.
std::vector<double> with_items(std::vector<double> scores, std::span<const double> chances) {
  for (const double chance : chances) {
    scores.push_back(0.0);
    for (std::size_t score = scores.size() - 1; score > 0; --score) {
      scores[score] = scores[score] * (1.0 - chance) + scores[score - 1] * chance;
    }
    scores[0] *= 1.0 - chance;
  }
  return scores;
}

/// The same step for an item with part marks, at one of the nodes of its curves.
std::vector<double> with_steps(const std::vector<double>& scores, const ModelCurves& steps, std::size_t node) {
  std::vector<double> sums(scores.size() + steps.size() - 1);
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (std::size_t score = 0; score < scores.size(); ++score) {
      sums[score + step] += scores[score] * steps[step][node];
    }
  }
  return sums;
}

/// P(total score, wrong) and P(total score, right) for one item.
using JointChances = std::vector<std::array<double, 2>>;

/// Adds one ability's share to each item's table. `others` is the distribution of the score on the items outside
/// `chances`; halving gives each item its rest score in n^2 log n steps, where starting afresh would take n^3.
void add_joint_chances(const std::vector<double>& others, std::span<const double> chances,
                       std::span<JointChances> tables) {
  if (chances.size() == 1) {
    for (std::size_t rest = 0; rest < others.size(); ++rest) {
      tables[0][rest][0] += others[rest] * (1.0 - chances[0]);
      tables[0][rest + 1][1] += others[rest] * chances[0];
    }
    return;
  }
  const std::size_t half = chances.size() / 2;
  add_joint_chances(with_items(others, chances.subspan(half)), chances.first(half), tables.first(half));
  add_joint_chances(with_items(others, chances.first(half)), chances.subspan(half), tables.subspan(half));
}

struct ScoreGroup {
  double learners = 0.0;
  double right = 0.0;
  double expected = 0.0;
};

void merge_thin_groups(std::vector<ScoreGroup>& groups) {
  const auto is_thin = [](const ScoreGroup& group) {
    return std::min(group.expected, group.learners - group.expected) < 1.0;
  };
  for (auto thin = std::ranges::find_if(groups, is_thin); thin != groups.end() && groups.size() > 1;
       thin = std::ranges::find_if(groups, is_thin)) {
    const bool downwards =
        thin + 1 == groups.end() || (thin != groups.begin() && thin[-1].learners <= thin[1].learners);
    ScoreGroup& neighbour = downwards ? thin[-1] : thin[1];
    neighbour.learners += thin->learners;
    neighbour.right += thin->right;
    neighbour.expected += thin->expected;
    groups.erase(thin);
  }
}

std::optional<ScoreFit> fit_score_groups(std::vector<ScoreGroup> groups, int parameters) {
  merge_thin_groups(groups);
  ScoreFit fit{.degrees_of_freedom = static_cast<int>(groups.size()) - parameters};
  if (fit.degrees_of_freedom < 1 || groups.size() < 2) {
    return std::nullopt;
  }
  for (const ScoreGroup& group : groups) {
    const double gap = group.right - group.expected;
    fit.chi_square += gap * gap / (group.expected * (1.0 - group.expected / group.learners));
  }
  fit.p = chi_square_tail(fit.chi_square, fit.degrees_of_freedom);
  return fit;
}

/// The items that nine learners in ten answered, and the responses that they hold.
std::pair<std::vector<std::size_t>, std::size_t> common_items(const irt::Responses& marks) {
  std::vector<std::size_t> counts(marks.item_count());
  for (const irt::Response response : marks.all()) {
    ++counts[response.item()];
  }
  std::size_t learners = 0;
  for (std::size_t learner = 0; learner < marks.learner_count(); ++learner) {
    learners += marks.of(learner).empty() ? 0 : 1;
  }
  std::vector<std::size_t> items;
  std::size_t responses = 0;
  for (std::size_t item = 0; item < counts.size(); ++item) {
    if (counts[item] > 0 && 10 * counts[item] >= 9 * learners) {
      items.push_back(item);
      responses += counts[item];
    }
  }
  return {items, responses};
}

}  // namespace

std::vector<std::optional<double>> rest_correlations(const irt::Responses& marks,
                                                     std::span<const std::size_t> top_scores) {
  struct Sums {
    double count, mark, mark_square, rest, rest_square, product;
  };
  const auto score_of = [&](irt::Response response) {
    return static_cast<double>(irt::score_of_outcome(response.outcome(), top_scores[response.item()]));
  };
  std::vector<Sums> sums(marks.item_count());
  for (std::size_t learner = 0; learner < marks.learner_count(); ++learner) {
    const std::span<const irt::Response> responses = marks.of(learner);
    if (responses.size() < 2) {
      continue;
    }
    double score = 0.0;
    std::size_t possible = 0;
    for (const irt::Response response : responses) {
      score += score_of(response);
      possible += top_scores[response.item()];
    }
    for (const irt::Response response : responses) {
      const double mark = score_of(response);
      const double rest = (score - mark) / static_cast<double>(possible - top_scores[response.item()]);
      Sums& item = sums[response.item()];
      item = {item.count + 1.0,
              item.mark + mark,
              item.mark_square + mark * mark,
              item.rest + rest,
              item.rest_square + rest * rest,
              item.product + mark * rest};
    }
  }
  std::vector<std::optional<double>> correlations(sums.size());
  for (std::size_t item = 0; item < sums.size(); ++item) {
    const auto& [count, mark, mark_square, rest, rest_square, product] = sums[item];
    const double mark_spread = count * mark_square - mark * mark;
    const double rest_spread = count * rest_square - rest * rest;
    if (mark_spread > 0.0 && rest_spread > 1e-9 * count * count) {
      correlations[item] = (count * product - mark * rest) / std::sqrt(mark_spread * rest_spread);
    }
  }
  return correlations;
}

std::optional<CompleteTest> find_complete_test(const irt::Responses& marks, std::span<const std::size_t> top_scores) {
  const auto [items, responses] = common_items(marks);
  const std::size_t length = items.size();
  if (length < 2 || length > 500 || 5 * responses < 4 * marks.size()) {
    return std::nullopt;
  }
  std::vector<std::size_t> places(marks.item_count(), length);
  std::size_t top_total = 0;
  for (std::size_t place = 0; place < length; ++place) {
    places[items[place]] = place;
    top_total += top_scores[items[place]];
  }
  CompleteTest test{
      .items = items, .with_score = std::vector<double>(top_total + 1), .squares = std::vector<double>(length)};
  test.right.assign(length, test.with_score);
  std::vector<std::size_t> scores(length);
  for (std::size_t learner = 0; learner < marks.learner_count(); ++learner) {
    std::size_t answered = 0;
    for (const irt::Response response : marks.of(learner)) {
      if (const std::size_t place = places[response.item()]; place < length) {
        ++answered;
        scores[place] = irt::score_of_outcome(response.outcome(), top_scores[response.item()]);
      }
    }
    if (answered == length) {
      const std::size_t total = std::reduce(scores.begin(), scores.end());
      ++test.learners;
      test.with_score[total] += 1.0;
      for (std::size_t place = 0; place < length; ++place) {
        test.right[place][total] += static_cast<double>(scores[place]);
        test.squares[place] += static_cast<double>(scores[place] * scores[place]);
      }
    }
  }
  return test.learners >= 2 ? std::optional(std::move(test)) : std::nullopt;
}

std::optional<double> cronbach_alpha(const CompleteTest& test) {
  const auto learners = static_cast<double>(test.learners);
  double mean = 0.0;
  double item_variances = 0.0;
  for (std::size_t place = 0; place < test.items.size(); ++place) {
    const double item_mean = std::accumulate(test.right[place].begin(), test.right[place].end(), 0.0) / learners;
    mean += item_mean;
    item_variances += test.squares[place] / learners - item_mean * item_mean;
  }
  double variance = 0.0;
  for (std::size_t score = 0; score < test.with_score.size(); ++score) {
    variance += test.with_score[score] / learners * std::pow(static_cast<double>(score) - mean, 2);
  }
  const auto length = static_cast<double>(test.items.size());
  return variance > 1e-12 ? std::optional(length / (length - 1.0) * (1.0 - item_variances / variance)) : std::nullopt;
}

double marginal_reliability(std::span<const irt::ItemPosterior> items, const irt::Normal& population) {
  return irt::normal_grid(population).expectation([&](double theta) {
    double information = 0.0;
    for (const irt::ItemPosterior& item : items) {
      information += irt::information(item, theta);
    }
    return information / (information + 1.0 / (population.sd * population.sd));
  });
}

std::vector<std::optional<ScoreFit>> s_x2(const CompleteTest& test, const Model& model) {
  const irt::GridDistribution population = irt::normal_grid(model.population, 121);
  std::vector<std::size_t> places;  // Of the items that are right or wrong.
  std::vector<ModelCurves> with_part_marks;
  for (std::size_t place = 0; place < test.items.size(); ++place) {
    if (const irt::ItemPosterior& item = model.items[test.items[place]]; top_score_of(item) > 1) {
      with_part_marks.push_back(score_curves(at_centre(item), population.nodes));
    } else {
      places.push_back(place);
    }
  }
  std::vector<JointChances> tables(places.size(), JointChances(test.with_score.size()));
  std::vector<double> chances(places.size());
  for (std::size_t node = 0; node < population.nodes.size() && !places.empty(); ++node) {
    std::vector<double> others{population.weights[node]};
    for (const ModelCurves& steps : with_part_marks) {
      others = with_steps(others, steps, node);
    }
    std::ranges::transform(places, chances.begin(), [&](std::size_t place) {
      return irt::probability(irt::point_estimate(model.items[test.items[place]]), population.nodes[node]);
    });
    add_joint_chances(others, chances, tables);
  }
  std::vector<std::optional<ScoreFit>> fits(test.items.size());
  for (std::size_t table = 0; table < tables.size(); ++table) {
    const std::size_t place = places[table];
    std::vector<ScoreGroup> groups;
    // All right and all wrong say nothing about an item.
    for (std::size_t score = 1; score + 1 < test.with_score.size(); ++score) {
      const auto [wrong, right] = tables[table][score];
      if (const double learners = test.with_score[score]; learners > 0.0 && wrong + right > 0.0) {
        groups.push_back({learners, test.right[place][score], learners * right / (wrong + right)});
      }
    }
    fits[place] = fit_score_groups(std::move(groups), model.parameters_per_item);
  }
  return fits;
}

}  // namespace ogive::analytics::audit
