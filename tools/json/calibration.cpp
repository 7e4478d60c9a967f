#include "ogive/tools/json/calibration.hpp"

namespace ogive::tools {
namespace {

Json item_move_json(const engine::ItemMove& move) {
  const auto side = [](const data::ItemParameters& parameters) {
    const std::vector<double>& curves = parameters.wrong_answers;
    return Json{{"a", parameters.a},
                {"b", parameters.b},
                {"c", parameters.c},
                {"b_se", parameters.b_se},
                {"p_correct", parameters.p_correct},
                {"responses", parameters.responses},
                {"steps", parameters.steps},
                {"wrong_slopes", std::vector<double>(curves.begin() + std::ssize(curves) / 2, curves.end())}};
  };
  return {{"item", move.item},
          {"share_change", move.share_change},
          {"before", side(move.before)},
          {"after", side(move.after)}};
}

}  // namespace

Json calibration_json(const data::CalibrationSummary& summary) {
  return {{"calibration", summary.number},
          {"created_at", data::format_time(summary.created_at)},
          {"model", summary.model},
          {"basis", summary.basis},
          {"items", summary.items},
          {"learners", summary.learners},
          {"responses", summary.responses},
          {"votes", summary.votes},
          {"converged", summary.converged},
          {"ability_mean", summary.ability_mean},
          {"ability_sd", summary.ability_sd},
          {"voter_offset", or_null(summary.voter_offset)},
          {"vote_worth", or_null(summary.vote_worth)},
          {"real_results", summary.real_results},
          {"exam_gap", summary.exam_gap},
          {"exam_gap_se", summary.exam_gap_se}};
}

Json calibrate_result_json(const engine::CalibrateResult& result) {
  Json json = calibration_json(result.summary);
  json["model_reason"] = result.model_reason;
  json["scale"] = result.scale;
  json["groups"] = json_array(result.groups, [](const engine::GroupAbility& one) {
    return Json{{"group", one.group},
                {"learners", one.learners},
                {"ability_mean", one.ability.mean},
                {"ability_sd", one.ability.sd}};
  });
  json["warnings"] = result.warnings;
  return json;
}

Json calibration_difference_json(const engine::CalibrationDifference& difference) {
  return {{"from", calibration_json(difference.from)},
          {"to", calibration_json(difference.to)},
          {"items", json_array(difference.moves, item_move_json)},
          {"added", difference.added},
          {"dropped", difference.dropped}};
}

}  // namespace ogive::tools
