#include <cmath>

#include <fmt/core.h>

#include "ogive/data/output/output_file.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/engine/exam/selection/rules.hpp"
#include "ogive/engine/files/score_log.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/fitting.hpp"
#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/json/fit.hpp"
#include "ogive/tools/json/simulation.hpp"
#include "ogive/tools/operations/sessions.hpp"

namespace ogive::tools {
namespace {

std::vector<std::string> learner_score_row(const engine::LearnerScore& score) {
  return {score.learner, std::to_string(score.answers),
          score.estimate ? fmt::format("{:.3f}", score.estimate->ability) : "-",
          score.estimate ? fmt::format("{:.3f}", score.estimate->se) : "-"};
}

void run_score(Invocation& invocation) {
  const double variance = invocation.number<double>("ability-variance", {0.001, 1000.0}).value_or(1.0);
  const auto parameters = read_file_with(data::read_parameters, invocation, invocation.arguments().front());
  const data::ResponseLog log = read_log_argument(invocation, 1);
  const auto method = invocation.word("method", {"eap", "map", "wle", "ml"}, irt::ScoringMethod::eap);
  const auto scores = engine::score_log(parameters, log, method, {.sd = std::sqrt(variance)});
  const std::optional<std::string> output = invocation.text("output");
  if (output) {
    data::write_output_file(*output, engine::scores_csv(scores));
  }
  invocation.show(
      [&] { return json_array(scores, learner_score_json); },
      [&]() -> StyledText {
        if (output) {
          return fmt::format("Wrote {} to {}.\n", data::count_of(scores.size(), "score"), *output);
        }
        return format_table({"Learner", ">Answers", ">Ability", ">SE"}, table_rows(scores, learner_score_row));
      });
}

void run_next(Invocation& invocation) {
  const auto parameters = read_file_with(data::read_parameters, invocation, invocation.arguments().front());
  const data::ResponseLog log = read_log_argument(invocation, 1);
  const std::vector<engine::NextItem> picks =
      engine::next_items(parameters, log, engine::selection_rule_named(invocation.text("select").value_or("auto")),
                         invocation.seed().value_or(1));
  const auto row = [](const engine::NextItem& pick) {
    return std::vector{pick.learner, pick.item.value_or("none left")};
  };
  invocation.show([&] { return json_array(picks, next_item_json); },
                  [&] {
                    return format_table({"Learner", "Next question"}, table_rows(picks, row));
                  });
}

}  // namespace

std::vector<Command> score_commands() {
  return {
      {.name = "score",
       .summary = "Estimate abilities from a parameter file and a log, with no database",
       .arguments = {"PARAMETERS_FILE", "LOG_FILE"},
       .flags = reading_flags(
           {{"method", "eap|map|wle|ml", "The estimator (default: eap); ml has no value for all right or all wrong"},
            {"ability-variance", "V", "The population's, for eap and map (default: 1); a Rasch fit prints its own"},
            {.name = "output", .value = "FILE", .help = "Write the scores as CSV", .letter = 'o'}}),
       .example = "ogive score parameters.csv log.csv --method wle",
       .run = run_score},
      {.name = "next",
       .summary = "Pick each learner's next question from a parameter file and a log, with no database",
       .arguments = {"PARAMETERS_FILE", "LOG_FILE"},
       .flags = reading_flags(flags_of(SessionDesign().fields(), {"select"})),
       .example = "ogive next parameters.csv log.csv --select mfi",
       .run = run_next},
  };
}

}  // namespace ogive::tools
