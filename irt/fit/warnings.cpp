#include "ogive/irt/fit/warnings.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace ogive::irt {
namespace {

constexpr std::size_t kFewLearners = 30;
constexpr double kRunawaySlope = 7.0;

/// Union-find with path halving.
std::size_t group_root(std::vector<std::size_t>& parents, std::size_t item) {
  while (parents[item] != item) {
    item = parents[item] = parents[parents[item]];
  }
  return item;
}

}  // namespace

std::string_view name_of(FitWarningKind kind) {
  constexpr std::array<std::string_view, 9> kNames{"not_converged",   "few_learners",   "empty_learners",
                                                   "unlinked_groups", "unseen",         "all_right",
                                                   "all_wrong",       "negative_slope", "runaway_slope"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::vector<std::vector<std::size_t>> unlinked_groups(const em::Problem& problem) {
  const Responses& responses = problem.responses;
  std::vector<std::size_t> parents(responses.item_count());
  std::iota(parents.begin(), parents.end(), std::size_t{0});
  auto remaining = std::ranges::count_if(problem.items, [](const em::ItemFacts& item) { return item.answers() > 0; });
  for (std::size_t learner = 0; learner < responses.learner_count() && remaining > 1; ++learner) {
    const auto answers = responses.of(learner);
    for (const Response response : answers) {
      const std::size_t first = group_root(parents, answers.front().item());
      const std::size_t root = group_root(parents, response.item());
      remaining -= root == first ? 0 : 1;
      parents[root] = first;
    }
  }
  if (remaining <= 1) {
    return {};
  }

  std::map<std::size_t, std::vector<std::size_t>> by_root;
  for (std::size_t item = 0; item < parents.size(); ++item) {
    if (problem.items[item].answers() > 0) {
      by_root[group_root(parents, item)].push_back(item);
    }
  }
  std::vector<std::vector<std::size_t>> groups;
  groups.reserve(by_root.size());
  for (auto& [root, items] : by_root) {
    groups.push_back(std::move(items));
  }
  std::ranges::stable_sort(groups, std::greater{}, [](const auto& items) { return items.size(); });
  return groups;
}

std::vector<FitWarning> collect_warnings(const em::Problem& problem, const FitResult& result) {
  std::vector<FitWarning> warnings;
  const auto warn_if = [&](bool due, FitWarningKind kind, std::size_t count) {
    if (due) {
      warnings.push_back({.kind = kind, .count = count});
    }
  };
  const std::size_t empty_learners = problem.responses.learner_count() - problem.learners;
  warn_if(!result.converged, FitWarningKind::not_converged, static_cast<std::size_t>(result.iterations));
  warn_if(problem.learners < kFewLearners, FitWarningKind::few_learners, problem.learners);
  warn_if(empty_learners > 0, FitWarningKind::empty_learners, empty_learners);
  warn_if(!result.groups.empty(), FitWarningKind::unlinked_groups, result.groups.size());

  const auto warn_about_items = [&](FitWarningKind kind, const auto& due) {
    std::vector<std::size_t> items;
    for (std::size_t item = 0; item < result.items.size(); ++item) {
      if (!problem.items[item].anchor && due(problem.items[item], result.items[item].slope * result.population.sd)) {
        items.push_back(item);
      }
    }
    if (const std::size_t count = items.size(); count > 0) {
      warnings.push_back({.kind = kind, .count = count, .items = std::move(items)});
    }
  };
  using Facts = const em::ItemFacts&;
  warn_about_items(FitWarningKind::unseen, [](Facts item, double) { return item.answers() == 0; });
  warn_about_items(FitWarningKind::all_right, [](Facts item, double) { return item.right > 0 && item.wrong == 0; });
  warn_about_items(FitWarningKind::all_wrong, [](Facts item, double) { return item.wrong > 0 && item.right == 0; });
  warn_about_items(FitWarningKind::negative_slope, [](Facts, double slope) { return slope < 0.0; });
  warn_about_items(FitWarningKind::runaway_slope, [](Facts, double slope) { return std::abs(slope) > kRunawaySlope; });
  return warnings;
}

}  // namespace ogive::irt
