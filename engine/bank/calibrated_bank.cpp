#include "ogive/engine/bank/calibrated_bank.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/irt/models/forms.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/population.hpp"

namespace ogive::engine {
namespace {

/// The mean and covariance of the mixture of all calibrated items and one vague item, which keeps a tiny bank humble.
irt::ItemPosterior mixture_of(const data::Calibration& calibration) {
  std::vector<irt::ItemPosterior> items{{.slope_variance = 0.25, .intercept_variance = 2.25}};
  for (const std::optional<data::ItemParameters>& parameters : calibration.items) {
    if (parameters) {
      items.push_back(to_posterior(*parameters));
    }
  }
  const double share = 1.0 / static_cast<double>(items.size());
  irt::ItemPosterior mixture{.slope = 0.0};
  for (const irt::ItemPosterior& item : items) {
    mixture.slope += share * item.slope;
    mixture.intercept += share * item.intercept;
    mixture.guessing += share * item.guessing;
  }
  for (const irt::ItemPosterior& item : items) {
    const double slope_gap = item.slope - mixture.slope;
    const double intercept_gap = item.intercept - mixture.intercept;
    mixture.slope_variance += share * (item.slope_variance + slope_gap * slope_gap);
    mixture.intercept_variance += share * (item.intercept_variance + intercept_gap * intercept_gap);
    mixture.covariance += share * (item.covariance + slope_gap * intercept_gap);
  }
  return mixture;
}

}  // namespace

CalibratedBank::CalibratedBank(std::shared_ptr<const data::Bank> items_and_blueprint, data::Calibration stored)
    : bank(std::move(items_and_blueprint)), calibration(std::move(stored)), typical_item(mixture_of(calibration)) {
  calibration.items.resize(bank->size());
  posteriors.reserve(bank->size());
  const irt::NamedModel& named =
      irt::named_model(irt::parse_model(calibration.summary.model).value_or(irt::Model::two_pl));
  typical_item.model = named.item_model;
  for (std::size_t item = 0; item < bank->size(); ++item) {
    if (!covers(item)) {
      posteriors.push_back(
          irt::in_form(typical_item, named, {.steps = static_cast<std::size_t>(bank->max_score(item))}));
      continue;
    }
    const data::ItemParameters& parameters = *calibration.items[item];
    irt::ItemPosterior& posterior = posteriors.emplace_back(to_posterior(parameters));
    if (!parameters.wrong_answers.empty() &&
        parameters.options_fingerprint != data::fingerprint_of_options((*bank)[item])) {
      posterior.shape.clear();  // The curves are those of other options.
    }
    posterior.model = posterior.shape.empty() ? named.item_model : posterior.model;
  }
}

bool CalibratedBank::covers(std::size_t item) const {
  const std::optional<data::ItemParameters>& parameters = calibration.items[item];
  return parameters && (parameters->key.empty() || parameters->key == (*bank)[item].key) &&
         std::max<std::ptrdiff_t>(1, std::ssize(parameters->steps)) == bank->max_score(item);
}

irt::ItemPosterior to_posterior(const data::ItemParameters& parameters) {
  irt::ItemPosterior posterior{.slope = parameters.a,
                               .intercept = -parameters.a * parameters.b,
                               .guessing = parameters.c,
                               .slope_variance = parameters.a_se * parameters.a_se,
                               .intercept_variance = parameters.intercept_se * parameters.intercept_se,
                               .covariance = parameters.covariance};
  if (!parameters.steps.empty()) {
    posterior.model = &irt::step_model_named(parameters.step_model);
    posterior.shape = irt::item_with_steps(*posterior.model, parameters.a, parameters.steps).shape;
  } else if (!parameters.wrong_answers.empty()) {
    posterior.model = &irt::nested_model;
    posterior.shape = parameters.wrong_answers;
  }
  return posterior;
}

data::ItemParameters to_parameters(const irt::ItemPosterior& posterior, const irt::Normal& population) {
  const irt::Item item = irt::point_estimate(posterior);
  const irt::Range share = irt::share_right(posterior, population);
  return {.a = item.a,
          .b = item.b,
          .c = item.c,
          .a_se = std::sqrt(posterior.slope_variance),
          .b_se = irt::difficulty_se(posterior),
          .intercept_se = std::sqrt(posterior.intercept_variance),
          .covariance = posterior.covariance,
          .p_correct = share.value,
          .p_low = share.low,
          .p_high = share.high,
          .step_model = std::string(irt::step_model_name(posterior)),
          .steps = irt::steps_of(posterior),
          .wrong_answers = irt::wrong_answer_curves(posterior)};
}

}  // namespace ogive::engine
