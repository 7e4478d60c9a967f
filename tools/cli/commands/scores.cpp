#include <fmt/core.h>

#include "ogive/engine/calibration/predict.hpp"
#include "ogive/engine/files/score_log.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

irt::ScoringMethod scoring_method(const std::string& name) {
  using enum irt::ScoringMethod;
  return name == "map" ? map : name == "wle" ? wle : name == "ml" ? ml : eap;
}

Json learner_score_json(const engine::LearnerScore& score) {
  return {{"learner", score.learner},
          {"answers", score.answers},
          {"ability", score.estimate ? Json(score.estimate->ability) : Json()},
          {"ability_se", score.estimate ? Json(score.estimate->se) : Json()}};
}

std::vector<std::string> learner_score_row(const engine::LearnerScore& score) {
  return {score.learner, std::to_string(score.answers),
          score.estimate ? fmt::format("{:.3f}", score.estimate->ability) : "-",
          score.estimate ? fmt::format("{:.3f}", score.estimate->se) : "-"};
}

void run_score(Invocation& invocation) {
  data::Reading reading;
  const auto parameters = data::read_parameters(data::read_input_file(invocation.arguments()[0]), reading);
  const auto log = data::read_response_log(data::read_input_file(invocation.arguments()[1]), reading);
  const auto scores = engine::score_log(parameters, log, scoring_method(invocation.text("method").value_or("eap")));
  invocation.show([&] { return json_array(scores, learner_score_json); },
                  [&] {
                    std::vector<std::vector<std::string>> rows(scores.size());
                    std::ranges::transform(scores, rows.begin(), learner_score_row);
                    return format_table({"Learner", ">Answers", ">Ability", ">SE"}, rows);
                  });
}

void run_predict(Invocation& invocation) {
  data::Reading reading;
  const auto pairs = data::read_pairs(data::read_input_file(invocation.arguments()[0]), reading);
  const std::vector<double> chances = engine::predict_answers(invocation.exam(), pairs);
  invocation.show(
      [&] {
        Json rows = Json::array();
        for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
          rows.push_back({{"learner", pairs[pair].learner}, {"item", pairs[pair].item}, {"p", chances[pair]}});
        }
        return rows;
      },
      [&] {
        std::vector<std::vector<std::string>> rows(pairs.size());
        for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
          rows[pair] = {pairs[pair].learner, pairs[pair].item, fmt::format("{:.3f}", chances[pair])};
        }
        return format_table({"Learner", "Question", ">Chance right"}, rows);
      });
}

}  // namespace

std::vector<Command> score_commands() {
  return {
      {.name = "predict",
       .summary = "Give the chance of a right answer for each learner,item pair in a file",
       .arguments = {"PAIRS"},
       .example = "ogive predict pairs.csv --json",
       .run = run_predict},
      {.name = "score",
       .summary = "Estimate abilities from a parameter file and a log, with no database",
       .arguments = {"PARAMETERS", "LOG"},
       .flags = {{"method", "eap|map|wle|ml",
                  "the estimator (default: eap); ml has no value for all right or all wrong"}},
       .example = "ogive score parameters.csv log.csv --method wle",
       .run = run_score},
  };
}

}  // namespace ogive::tools
