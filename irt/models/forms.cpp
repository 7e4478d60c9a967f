#include "ogive/irt/models/forms.hpp"

#include <numeric>

#include "ogive/irt/check.hpp"
#include "ogive/irt/models/step_model.hpp"

namespace ogive::irt {

const ItemModel& model_for(const NamedModel& named, const ItemForm& form) {
  if (form.steps > 1) {
    return named.step_model != nullptr ? *named.step_model : partial_credit_model;
  }
  return named.wrong_answers && form.wrong_answers.size() > 1 ? nested_model : *named.item_model;
}

ItemPosterior in_form(ItemPosterior item, const NamedModel& named, const ItemForm& form) {
  item.model = &model_for(named, form);
  item.shape.clear();
  if (item.model != named.item_model) {
    item.shape = shaped_model_of(item).shape_prior(form, {}).mean;
    item.guessing = form.steps > 1 ? 0.0 : item.guessing;
  }
  return item;
}

std::vector<double> wrong_answer_shares(const ItemForm& form, std::span<const std::size_t> answers) {
  std::vector<double> shares;
  for (const WrongAnswer& answer : form.wrong_answers) {
    const std::size_t outcome = 2 + shares.size();
    shares.push_back(answer.plausibility + answer.votes +
                     (outcome < answers.size() ? static_cast<double>(answers[outcome]) : 0.0));
  }
  const double total = std::reduce(shares.begin(), shares.end());
  for (double& share : shares) {
    share /= total;
  }
  return shares;
}

std::string_view step_model_name(const ItemPosterior& item) {
  for (const NamedModel& named : named_models()) {
    if (!item.shape.empty() && named.step_model == item.model && named.slopes == SlopeRule::own) {
      return named.name;
    }
  }
  return {};
}

const ItemModel& step_model_named(std::string_view name) {
  return model_for(named_model(parse_model(name).value_or(Model::two_pl)), {.steps = 2});
}

std::vector<double> steps_of(const ItemPosterior& item) {
  return item.shape.empty() || item.model == &nested_model ? std::vector<double>()
                                                           : shaped_model_of(item).reported_shape(item);
}

ItemPosterior item_with_steps(const ItemModel& model, double a, std::span<const double> steps) {
  check_between("the number of steps", static_cast<double>(steps.size()), 1.0, kMostSteps);
  return steps.size() == 1 ? known({.a = a, .b = steps.front()})
                           : static_cast<const StepModel&>(model).from_steps(a, steps);
}

std::vector<double> wrong_answer_curves(const ItemPosterior& item) {
  return item.model == &nested_model ? shaped_model_of(item).reported_shape(item) : std::vector<double>();
}

std::size_t draw_outcome(const ItemPosterior& item, double theta, Random& random) {
  const ItemModel& model = model_of(item);
  double left = random.uniform();
  for (std::size_t outcome = 1; outcome < model.outcome_count(item); ++outcome) {
    left -= model.probability(item, theta, outcome);
    if (left < 0.0) {
      return outcome;
    }
  }
  return 0;
}

}  // namespace ogive::irt
