#include "ogive/irt/fit/problem.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "ogive/irt/check.hpp"
#include "ogive/irt/models/forms.hpp"

namespace ogive::irt::em {
namespace {

constexpr double kUsualGuessing = 0.2;

template <typename Value>
Value entry_or(const std::vector<Value>& values, std::size_t item, const Value& otherwise) {
  return values.empty() ? otherwise : values[item];
}

void check_given_items(std::string_view name, const std::vector<std::optional<ItemPosterior>>& items) {
  for (const auto& item : items) {
    if (item) {
      check_between(std::string(name) + ": slope", item->slope, -1e6, 1e6);
      check_between(std::string(name) + ": intercept", item->intercept, -1e12, 1e12);
      check_between(std::string(name) + ": guessing", item->guessing, 0.0, std::nextafter(1.0, 0.0));
    }
  }
}

void check_options(const FitOptions& options, const Responses& responses) {
  check_positive("max_iterations", options.max_iterations);
  check_positive("tolerance", options.tolerance);
  const auto check_size = [&](std::string_view name, const auto& values) {
    if (!values.empty()) {
      check_item_count(name, values.size(), responses);
    }
  };
  check_size("start", options.start);
  check_size("anchors", options.anchors);
  check_size("intercept_offsets", options.intercept_offsets);
  check_size("guessing_means", options.guessing_means);
  check_size("forms", options.forms);
  for (const ItemForm& form : options.forms) {
    check_between("forms: steps", static_cast<double>(form.steps), 1.0, kMostSteps);
    check_between("forms: wrong answers", static_cast<double>(form.wrong_answers.size()), 0.0, kMostWrongAnswers);
  }
  if (const auto& groups = options.learner_groups;
      !groups.empty() && (groups.size() != responses.learner_count() || std::ranges::max(groups) > groups.size())) {
    throw std::invalid_argument("learner_groups needs an entry for each learner, and none above their number");
  }
  check_given_items("start", options.start);
  check_given_items("anchors", options.anchors);
  for (const double offset : options.intercept_offsets) {
    check_finite("intercept_offsets", offset);
  }
  for (const double mean : options.guessing_means) {
    check_between("guessing_means", mean, 0.0, 1.0);
  }
}

/// A slope of 1, and the intercept that gives the item's share of right answers.
ItemPosterior start_from_counts(const ItemFacts& item, double guessing) {
  const double share = (item.marks + 1.2) / (static_cast<double>(item.answers()) + 2.0);
  const double knows = std::max((share - guessing) / (1.0 - guessing), 0.25 * share);
  return {.intercept = logit(knows) * std::sqrt(1.0 + kLogisticFlattening), .guessing = guessing};
}

std::vector<ItemPosterior> checked_forms(const Responses& responses, const FitOptions& options) {
  check_options(options, responses);
  std::vector<ItemPosterior> forms(responses.item_count());
  for (std::size_t item = 0; item < forms.size(); ++item) {
    const std::optional<ItemPosterior> anchor = entry_or(options.anchors, item, {});
    forms[item] = anchor ? *anchor : in_form({}, named_model(options.model), entry_or(options.forms, item, {}));
  }
  return forms;
}

/// `answers` has the count of each outcome.
ItemFacts facts_of(std::span<const std::size_t> answers, std::size_t top_score) {
  ItemFacts facts;
  for (std::size_t outcome = 0; outcome < answers.size(); ++outcome) {
    const std::size_t score = score_of_outcome(outcome, top_score);
    facts.count += answers[outcome];
    facts.wrong += score < top_score ? answers[outcome] : 0;
    facts.right += score > 0 ? answers[outcome] : 0;
    facts.marks += static_cast<double>(answers[outcome] * score) / static_cast<double>(top_score);
  }
  return facts;
}

}  // namespace

void check_item_count(std::string_view name, std::size_t size, const Responses& responses) {
  if (size != responses.item_count()) {
    throw std::invalid_argument(std::string(name) + " has " + std::to_string(size) + " entries, but there are " +
                                std::to_string(responses.item_count()) + " items");
  }
}

Problem::Problem(const Responses& log, const FitOptions& settings)
    : responses(log),
      options(settings),
      model(named_model(settings.model)),
      forms(checked_forms(log, settings)),
      rows(log, forms),
      items(log.item_count()) {
  std::vector<std::size_t> row_counts(rows.size());
  for (const Response response : rows.log().all()) {
    ++row_counts[response.row()];
  }
  for (std::size_t index = 0; index < items.size(); ++index) {
    const ItemPosterior& form = forms[index];
    const auto answers = std::span(row_counts).subspan(rows.first(index), rows.count(index));
    const std::size_t top_score = model_of(form).top_score(form);
    ItemFacts& facts = items[index] = facts_of(answers, top_score);
    facts.anchor = entry_or(options.anchors, index, {});
    facts.intercept_offset = entry_or(options.intercept_offsets, index, 0.0);
    facts.guesses = guessing() && top_score == 1;
    facts.guessing_logit = logit(std::clamp(entry_or(options.guessing_means, index, kUsualGuessing), 0.005, 0.6));
    if (!form.shape.empty() && !facts.anchor) {
      facts.shape_prior = shaped_model_of(form).shape_prior(options.forms[index], answers);
    }
    anchored = anchored || (items[index].anchor && items[index].answers() > 0);
  }
  for (std::size_t learner = 0; learner < responses.learner_count(); ++learner) {
    const std::size_t answers = responses.of(learner).size();
    learners += answers > 0 ? 1U : 0U;
    answer_pairs += answers * answers - answers;
  }
}

Estimates starting_estimates(const Problem& problem) {
  Estimates estimates;
  if (const auto& groups = problem.options.learner_groups; !groups.empty()) {
    estimates.groups.resize(std::ranges::max(groups) + std::size_t{1});
  }
  for (std::size_t index = 0; index < problem.items.size(); ++index) {
    const ItemFacts& facts = problem.items[index];
    ItemPosterior item = start_from_counts(facts, facts.guesses ? logistic(facts.guessing_logit) : 0.0);
    item.model = problem.forms[index].model;
    item.shape = facts.shape_prior.mean;
    if (const auto given = entry_or(problem.options.start, index, {})) {
      item.slope = given->slope;
      item.intercept = given->intercept;
      item.guessing = given->guessing > 0.0 ? given->guessing : item.guessing;
      item.shape = given->model == item.model && given->shape.size() == item.shape.size() ? given->shape : item.shape;
    }
    estimates.items.push_back(item);
  }
  constrain(problem, estimates);
  return estimates;
}

void constrain(const Problem& problem, Estimates& estimates) {
  constexpr double kFlattest = 0.02;
  constexpr double kSteepest = 20.0;
  constexpr double kFarthest = 100.0;
  ItemPrior& prior = estimates.prior;
  Normal& population = estimates.population;
  population.sd = std::clamp(population.sd, kFlattest, kSteepest);
  if (problem.anchored && problem.unit_slope()) {
    prior.slope_mean = population.sd;
  }
  prior.slope_mean = std::clamp(prior.slope_mean, kFlattest, kSteepest);
  prior.slope_sd = problem.shared_slope() ? 0.0 : std::clamp(prior.slope_sd, 0.1 * kFlattest, 2.0);
  prior.guessing_shift = std::min(prior.guessing_shift, 0.0);
  estimates.targeting.rate = std::min(estimates.targeting.rate, 0.0);
  prior.intercept_sd = std::clamp(prior.intercept_sd, kFlattest, 6.0);
  for (Normal& group : estimates.groups) {
    group = {.mean = std::clamp(group.mean, -4.0, 4.0), .sd = std::clamp(group.sd, 0.25, 2.5)};
  }

  for (std::size_t index = 0; index < estimates.items.size(); ++index) {
    ItemPosterior& item = estimates.items[index];
    if (const auto& anchor = problem.items[index].anchor) {
      item = {.slope = anchor->slope * population.sd,
              .intercept = anchor->intercept + anchor->slope * population.mean,
              .guessing = anchor->guessing,
              .model = anchor->model,
              .shape = anchor->shape};
      model_of(item).move_shape(item.shape, population.mean, population.sd);
      continue;
    }
    item.slope = problem.shared_slope() ? prior.slope_mean : std::clamp(item.slope, -kSteepest, kSteepest);
    item.intercept = std::clamp(item.intercept, -kFarthest, kFarthest);
    item.guessing = problem.items[index].guesses ? std::clamp(item.guessing, 1e-4, 0.9) : 0.0;
    for (double& value : item.shape) {
      value = std::clamp(value, -kFarthest, kFarthest);
    }
    if (item.intercept_variance <= 0.0) {
      set_covariance(item, Matrix3::Zero());
    }
  }
}

Vector3 parameters(const ItemPosterior& item) {
  return {item.slope, item.intercept, item.guessing > 0.0 ? logit(item.guessing) : 0.0};
}

ItemPosterior nudged(ItemPosterior item, Eigen::Index parameter, double step) {
  if (parameter != 2) {
    (parameter == 0 ? item.slope : parameter == 1 ? item.intercept : item.shape[parameter - 3]) += step;
  }
  return item;
}

void set_covariance(ItemPosterior& item, const Matrix3& covariance) {
  item.slope_variance = std::max(0.0, covariance(0, 0));
  item.intercept_variance = std::max(0.0, covariance(1, 1));
  item.covariance = covariance(1, 0);
}

Matrix3 given_guessing(const Matrix3& covariance) {
  if (covariance(2, 2) > 0.0) {
    return covariance - covariance.col(2) / covariance(2, 2) * covariance.row(2);
  }
  return covariance;
}

}  // namespace ogive::irt::em
