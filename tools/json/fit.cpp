#include "ogive/tools/json/fit.hpp"

#include "ogive/engine/calibration/fit_messages.hpp"
#include "ogive/irt/models/named_models.hpp"

namespace ogive::tools {
namespace {

Json model_choice_json(const std::optional<irt::ModelChoice>& choice) {
  if (!choice) {
    return nullptr;
  }
  const auto evidence_json = [](const irt::ModelEvidence& evidence) {
    return Json{{"model", irt::name_of(evidence.model)},
                {"log_loss", evidence.log_loss},
                {"excess", evidence.excess},
                {"excess_se", evidence.excess_se}};
  };
  return {{"reason", engine::describe_choice(*choice)},
          {"held_out_learners", choice->held_out_learners},
          {"evidence", json_array(choice->evidence, evidence_json)}};
}

/// Under a model for part marks, a right-or-wrong item has one step.
Json fitted_item_json(const data::ParameterRow& row, const irt::ItemErrors& errors, bool by_steps) {
  Json json{{"item", row.item}, {"a", row.a},       {"b", row.b},      {"c", row.c},
            {"a_se", errors.a}, {"b_se", errors.b}, {"c_se", errors.c}};
  if (by_steps || !row.steps.empty()) {
    json["steps"] = row.steps.empty() ? std::vector{row.b} : row.steps;
    json["steps_se"] = row.steps.empty() ? std::vector{errors.b} : errors.shape;
  }
  if (!row.scores.empty()) {
    json["scores"] = row.scores;
  }
  for (std::size_t answer = 0; answer < row.wrong_answers.size(); ++answer) {
    json["wrong_answers"].push_back({{"answer", row.wrong_answers[answer]},
                                     {"intercept", row.wrong_intercepts[answer]},
                                     {"slope", row.wrong_slopes[answer]},
                                     {"intercept_se", errors.shape[answer]},
                                     {"slope_se", errors.shape[row.wrong_answers.size() + answer]}});
  }
  return json;
}

Json prediction_scores_json(const analytics::PredictionScores& scores) {
  return {{"log_loss", scores.log_loss},
          {"auc", or_null(scores.auc)},
          {"calibration_error", scores.calibration_error},
          {"accuracy", scores.accuracy}};
}

}  // namespace

Json log_fit_json(const engine::LogFit& fitted, const irt::Responses& responses,
                  std::span<const data::ParameterRow> rows) {
  const irt::FitResult& fit = fitted.fit;
  const engine::ItemNamer id_of = [&](std::size_t item) { return rows[item].item; };
  const auto ids_json = [&](const std::vector<std::size_t>& items) { return json_array(items, id_of); };
  const auto warning_json = [&](const irt::FitWarning& warning) {
    return Json{{"kind", irt::name_of(warning.kind)},
                {"message", engine::describe_warning(warning, fit.groups, id_of)},
                {"items", ids_json(warning.items)}};
  };
  Json json{{"model", irt::name_of(fitted.model)},
            {"model_choice", model_choice_json(fitted.choice)},
            {"learners", responses.learner_count()},
            {"responses", responses.size()},
            {"loglik", fit.loglik},
            {"iterations", fit.iterations},
            {"converged", fit.converged},
            {"fit_seconds", fitted.seconds},
            {"ability_variance", fit.population.sd * fit.population.sd},
            {"standard_errors", fit.exact_errors ? "exact" : "approximate"},
            {"warnings", json_array(fit.warnings, warning_json)},
            {"unlinked_groups", json_array(fit.groups, ids_json)}};
  Json& items = json["items"] = Json::array();
  for (std::size_t item = 0; item < rows.size(); ++item) {
    items.push_back(
        fitted_item_json(rows[item], fit.errors[item], irt::named_model(fitted.model).step_model != nullptr));
  }
  return json;
}

Json evaluation_json(const engine::Evaluation& evaluation) {
  Json json{{"model", irt::name_of(evaluation.model)},
            {"model_choice", model_choice_json(evaluation.choice)},
            {"converged", evaluation.converged},
            {"training_responses", evaluation.training_responses},
            {"held_out_responses", evaluation.held_out_responses}};
  json.update(prediction_scores_json(evaluation.scores));
  json["baselines"] = json_array(evaluation.baselines, [](const analytics::Baseline& baseline) {
    Json row{{"name", baseline.name}};
    row.update(prediction_scores_json(baseline.scores));
    return row;
  });
  return json;
}

Json learner_score_json(const engine::LearnerScore& score) {
  return {{"learner", score.learner},
          {"answers", score.answers},
          {"ability", score.estimate ? Json(score.estimate->ability) : Json()},
          {"ability_se", score.estimate ? Json(score.estimate->se) : Json()}};
}

}  // namespace ogive::tools
