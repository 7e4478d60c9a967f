#include "ogive/tools/json/simulation.hpp"

namespace ogive::tools {
namespace {

Json simulated_accuracy_json(const engine::Accuracy& accuracy) {
  return {{"learners", accuracy.learners}, {"rmse", accuracy.rmse},         {"reported_se", accuracy.reported_se},
          {"bias", accuracy.bias},         {"coverage", accuracy.coverage}, {"mean_length", accuracy.mean_length}};
}

Json ability_band_json(const engine::AbilityBand& band) {
  Json json{{"from", or_null(band.from)}, {"to", or_null(band.to)}};
  json.update(simulated_accuracy_json(band.accuracy));
  return json;
}

Json decision_agreement_json(const engine::DecisionAgreement& point) {
  return {{"length", point.length}, {"with_ability", point.with_ability}, {"with_marks", point.with_marks}};
}

Json simulated_rule_json(const engine::SimulationResult& result) {
  Json json{{"select", result.rule}};
  json.update(simulated_accuracy_json(result.overall));
  json.update({{"max_exposure", result.max_exposure},
               {"unused_items", result.unused_items},
               {"overlap", result.overlap},
               {"content_violations", result.content_violations},
               {"pass_fail_accuracy", result.pass_fail_accuracy},
               {"by_ability", json_array(result.by_ability, ability_band_json)}});
  for (const auto& [reason, sessions] : result.stop_reasons) {
    json["stop_reasons"][std::string(data::name_of(reason))] = sessions;
  }
  if (!result.agreement.empty()) {
    json["questions_for_90"] = or_null(engine::questions_to_agree(result, 0.90));
    json["questions_for_95"] = or_null(engine::questions_to_agree(result, 0.95));
    json["agreement"] = json_array(result.agreement, decision_agreement_json);
  }
  return json;
}

}  // namespace

Json simulation_json(std::span<const engine::SimulationResult> results) {
  Json json = simulated_rule_json(results.front());
  if (results.size() > 1) {
    json["rules"] = json_array(results, simulated_rule_json);
  }
  return json;
}

Json next_item_json(const engine::NextItem& pick) { return {{"learner", pick.learner}, {"item", or_null(pick.item)}}; }

}  // namespace ogive::tools
