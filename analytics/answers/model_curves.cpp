#include "ogive/analytics/answers/model_curves.hpp"

#include <algorithm>

#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::analytics {
namespace {

ModelCurves outcome_curves(const irt::ItemPosterior& curve, std::span<const double> abilities) {
  const irt::ItemModel& model = irt::model_of(curve);
  ModelCurves curves(model.outcome_count(curve));
  std::vector<double> chances(curves.size() * abilities.size());
  model.curves(curve, abilities, {.probabilities = chances});
  for (std::size_t outcome = 0; outcome < curves.size(); ++outcome) {
    const auto row = std::span(chances).subspan(outcome * abilities.size(), abilities.size());
    curves[outcome].assign(row.begin(), row.end());
  }
  return curves;
}

/// A class of answers does not say which options it misses or adds, so they share alike.
double share_with_option(const data::Item& item, const data::WrongAnswerClass& wrong, std::size_t option) {
  if (!wrong.answer.empty()) {
    return wrong.answer.contains(option) ? 1.0 : 0.0;
  }
  const auto keyed = static_cast<double>(item.key.size());
  return item.key.contains(option) ? std::max(0.0, 1.0 - wrong.missed / keyed)
                                   : std::min(1.0, wrong.extra / (static_cast<double>(item.options.size()) - keyed));
}

}  // namespace

irt::ItemPosterior at_centre(irt::ItemPosterior item) {
  item.slope_variance = item.intercept_variance = item.covariance = 0.0;
  return item;
}

ModelCurves score_curves(const irt::ItemPosterior& curve, std::span<const double> abilities) {
  const ModelCurves outcomes = outcome_curves(curve, abilities);
  ModelCurves scores(top_score_of(curve) + 1);
  for (std::size_t score = 0; score < scores.size(); ++score) {
    scores[score] = outcomes[irt::outcome_of_score(score, scores.size() - 1)];
  }
  return scores;
}

ModelCurves wrong_answer_chances(const data::Item& item, const irt::ItemPosterior& curve,
                                 std::span<const double> abilities) {
  if (curve.shape.empty() || top_score_of(curve) > 1 || item.key.empty() ||
      irt::model_of(curve).outcome_count(curve) != 2 + data::wrong_answers_to(item).size()) {
    return {};
  }
  ModelCurves curves = outcome_curves(curve, abilities);
  curves.erase(curves.begin(), curves.begin() + 2);
  return curves;
}

ModelCurves option_chances(const data::Item& item, const irt::ItemPosterior& curve, std::span<const double> abilities) {
  const ModelCurves wrong = wrong_answer_chances(item, curve, abilities);
  if (wrong.empty()) {
    return {};
  }
  const std::vector<data::WrongAnswerClass> answers = data::wrong_answers_to(item);
  const auto right = data::vector_of(abilities, [&](double theta) { return irt::probability(curve, theta); });
  ModelCurves options(item.options.size());
  for (std::size_t option = 0; option < options.size(); ++option) {
    options[option] = item.key.contains(option) ? right : std::vector<double>(abilities.size());
    for (std::size_t answer = 0; answer < answers.size(); ++answer) {
      const double share = share_with_option(item, answers[answer], option);
      for (std::size_t node = 0; node < abilities.size(); ++node) {
        options[option][node] += share * wrong[answer][node];
      }
    }
  }
  return options;
}

}  // namespace ogive::analytics
