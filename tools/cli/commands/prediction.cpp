#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/fitting.hpp"
#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/operations/calibration.hpp"

namespace ogive::tools {
namespace {

std::vector<std::string> prediction_row(std::string_view name, const analytics::PredictionScores& scores) {
  return {std::string(name), fmt::format("{:.4f}", scores.log_loss),
          scores.auc ? fmt::format("{:.4f}", *scores.auc) : "-", fmt::format("{:.4f}", scores.calibration_error),
          fmt::format("{:.1f}%", 100 * scores.accuracy)};
}

StyledText describe_evaluation(const engine::Evaluation& evaluation) {
  TableRows rows{prediction_row("Calibrated model", evaluation.scores)};
  for (const analytics::Baseline& baseline : evaluation.baselines) {
    rows.push_back(prediction_row(baseline.description, baseline.scores));
  }
  return wrap(fmt::format("Calibrated on {} and predicted {}.",
                          data::count_of(evaluation.training_responses, "response"),
                          data::count_of(evaluation.held_out_responses, "held-out response"))) +
         describe_model(evaluation.model, evaluation.choice) + "\n" +
         format_table({"Predicted by", ">Log loss", ">AUC", ">Calibration error", ">Accuracy"}, rows) + "\n" +
         wrap(
             "Log loss: lower is better, and a coin scores 0.693. AUC: how often a right answer was rated likelier "
             "than a wrong one. Calibration error: the mean gap between predicted and actual shares right.");
}

void run_evaluate(Invocation& invocation) {
  const std::size_t files = invocation.arguments().size();
  if (files == 2 && invocation.has("holdout")) {
    throw UsageError("--holdout splits one log, but the held-out responses were given in a file of their own.");
  }
  auto request = request_of<Evaluate>(invocation);
  const auto evaluate_files = [&] {
    std::vector<data::ResponseLog> logs;
    logs.reserve(files);
    for (std::size_t position = 0; position < files; ++position) {
      logs.push_back(read_log_argument(invocation, position));
    }
    ProgressLine line;
    request.options.progress = [&](const std::string& stage) { line.show(stage); };
    return files == 1 ? engine::evaluate(logs[0], request.options)
                      : engine::evaluate(logs[0], logs[1], request.options);
  };
  const engine::Evaluation evaluation = files == 0 ? call(invocation, request) : evaluate_files();
  if (!evaluation.converged) {
    print_warning("The fit did not converge; the predictions come from its last cycle.");
  }
  invocation.show([&] { return evaluation_json(evaluation); }, [&] { return describe_evaluation(evaluation); });
}

void run_predict(Invocation& invocation) {
  Predict request = invocation.has("in-order")
                        ? Predict{.in_order = read_log_argument(invocation, 0)}
                        : Predict{.pairs = read_file_with(data::read_pairs, invocation, invocation.arguments()[0])};
  show_reply<Predict>(invocation, call(invocation, std::move(request)), [](const auto& listed, const Invocation&) {
    return format_table({"Learner", "Question", ">Chance right"},
                        table_rows(listed.results, [](const Predict::Entry& entry) {
                          return std::vector{entry.learner, entry.item, fmt::format("{:.3f}", entry.chance)};
                        }));
  });
}

}  // namespace

std::vector<Command> prediction_commands() {
  return {
      command_for<Evaluate>(
          {.summary = "Test how well a calibration predicts held-out answers, from the database or from files",
           .arguments = {"[LOG_FILE]", "[HELD_OUT_FILE]"},
           .flags = reading_flags(),
           .example = "ogive evaluate train.csv held-out.csv",
           .run = run_evaluate}),
      command_for<Predict>(
          {.arguments = {"PAIRS_FILE"},
           .flags = reading_flags(
               {{"in-order", "",
                 "Read a log of marked answers, and predict each row from the learner's history and earlier rows"}}),
           .example = "ogive predict pairs.csv --json",
           .run = run_predict}),
  };
}

}  // namespace ogive::tools
