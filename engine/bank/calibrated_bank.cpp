#include "ogive/engine/bank/calibrated_bank.hpp"

#include <cmath>
#include <utility>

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
  if (const std::optional<irt::Model> model = irt::parse_model(calibration.summary.model)) {
    typical_item.model = irt::named_model(*model).item_model;
  }
  for (std::size_t item = 0; item < bank->size(); ++item) {
    posteriors.push_back(covers(item) ? to_posterior(*calibration.items[item]) : typical_item);
    posteriors.back().model = typical_item.model;
  }
}

bool CalibratedBank::covers(std::size_t item) const {
  const std::optional<data::ItemParameters>& parameters = calibration.items[item];
  return parameters && (parameters->key.empty() || parameters->key == (*bank)[item].key);
}

irt::ItemPosterior to_posterior(const data::ItemParameters& parameters) {
  return {.slope = parameters.a,
          .intercept = -parameters.a * parameters.b,
          .guessing = parameters.c,
          .slope_variance = parameters.a_se * parameters.a_se,
          .intercept_variance = parameters.intercept_se * parameters.intercept_se,
          .covariance = parameters.covariance};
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
          .p_high = share.high};
}

}  // namespace ogive::engine
