#include <fmt/core.h>

#include "ogive/data/output/output_file.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/fitting.hpp"
#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/without_database.hpp"

namespace ogive::tools {
namespace {

std::vector<std::string> learner_score_row(const engine::LearnerScore& score) {
  return {score.learner, std::to_string(score.answers),
          score.estimate ? fmt::format("{:.3f}", score.estimate->ability) : "-",
          score.estimate ? fmt::format("{:.3f}", score.estimate->se) : "-"};
}

void run_score(Invocation& invocation) {
  ScoreLog request;
  invocation.fill(request.fields());
  const auto parameters = read_file_with(data::read_parameters, invocation, invocation.arguments().front());
  const auto scores = request.run(parameters, read_log_argument(invocation, 1, wide_numbers_for(parameters)));
  const std::optional<std::string> output = invocation.text("output");
  if (output) {
    data::write_output_file(*output, engine::scores_csv(scores));
  }
  invocation.show(
      [&] { return ScoreLog::to_json(scores); },
      [&]() -> StyledText {
        if (output) {
          return fmt::format("Wrote {} to {}.\n", data::count_of(scores.size(), "score"), *output);
        }
        return format_table({"Learner", ">Answers", ">Ability", ">SE"}, table_rows(scores, learner_score_row));
      });
}

void run_next(Invocation& invocation) {
  PickNextItems request;
  invocation.fill(request.fields());
  const auto parameters = read_file_with(data::read_parameters, invocation, invocation.arguments().front());
  const std::vector<engine::NextItem> picks =
      request.run(parameters, read_log_argument(invocation, 1, wide_numbers_for(parameters)));
  const auto row = [](const engine::NextItem& pick) {
    return std::vector{pick.learner, pick.item.value_or("none left")};
  };
  invocation.show([&] { return PickNextItems::to_json(picks); },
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
           flags_of(ScoreLog().fields(), {"method", "ability_variance"}) +
           std::vector<Flag>{{.name = "output", .value = "FILE", .help = "Write the scores as CSV", .letter = 'o'}}),
       .example = "ogive score parameters.csv log.csv --method wle",
       .run = run_score},
      {.name = "next",
       .summary = "Pick each learner's next question from a parameter file and a log, with no database",
       .arguments = {"PARAMETERS_FILE", "LOG_FILE"},
       .flags = reading_flags(flags_of(PickNextItems().fields(), {"select"})),
       .example = "ogive next parameters.csv log.csv --select mfi",
       .run = run_next},
  };
}

}  // namespace ogive::tools
