#include "ogive/tools/json/simulation.hpp"

#include <fmt/core.h>

#include "ogive/data/output/output_file.hpp"
#include "ogive/engine/exam/selection/rules.hpp"
#include "ogive/engine/files/marked_log.hpp"
#include "ogive/engine/learners/first_attempts.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/engine/simulation/files.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/sessions/flags.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

using data::SelectionRule;
using engine::SimulationResult;

std::string simulated_share(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::vector<std::string> accuracy_cells(std::string label, const engine::Accuracy& accuracy) {
  return {std::move(label), fmt::format("{:.3f}", accuracy.rmse), fmt::format("{:+.3f}", accuracy.bias),
          simulated_share(accuracy.coverage), fmt::format("{:.1f}", accuracy.mean_length)};
}

StyledText selection_rules_table(const std::vector<SimulationResult>& results) {
  TableRows rows;
  for (const SimulationResult& result : results) {
    std::vector<std::string>& row = rows.emplace_back(accuracy_cells(std::string(result.rule), result.overall));
    row.insert(row.end(), {simulated_share(result.pass_fail_accuracy), simulated_share(result.max_exposure),
                           std::to_string(result.unused_items), simulated_share(result.overlap),
                           std::to_string(result.content_violations)});
  }
  return format_table({"Rule", ">Error", ">Bias", ">Coverage", ">Length", ">Pass/fail", ">Exposure", ">Unused",
                       ">Overlap", ">Violations"},
                      rows);
}

StyledText ability_bands_table(const SimulationResult& result) {
  TableRows rows;
  for (const engine::AbilityBand& band : result.by_ability) {
    const std::string label = !band.from ? fmt::format("below {:.1f}", *band.to)
                              : !band.to ? fmt::format("{:.1f} and up", *band.from)
                                         : fmt::format("{:.1f} to {:.1f}", *band.from, *band.to);
    rows.emplace_back(accuracy_cells(label, band.accuracy)).push_back(std::to_string(band.accuracy.learners));
  }
  return format_table(
      {fmt::format("Ability ({})", result.rule), ">Error", ">Bias", ">Coverage", ">Length", ">Learners"}, rows);
}

StyledText decision_agreement_table(const std::vector<SimulationResult>& results) {
  const TableRows rows = table_rows(results, [](const SimulationResult& result) {
    const auto needed = [&](double share) {
      const std::optional<std::size_t> length = engine::questions_to_agree(result, share);
      return length ? std::to_string(*length) : fmt::format("over {}", result.agreement.size());
    };
    return std::vector{std::string(result.rule), needed(0.90), needed(0.95)};
  });
  return "\nQuestions until the decision is the whole test's:\n" +
         format_table({"Rule", ">For 90% of learners", ">For 95%"}, rows);
}

StyledText simulation_text(const std::vector<SimulationResult>& results) {
  const SimulationResult& first = results.front();
  const bool replay = !first.agreement.empty();
  return fmt::format("{} {}; nothing was stored.\n\n", replay ? "Replayed" : "Simulated",
                     data::count_of(first.overall.learners, "learner")) +
         selection_rules_table(results) + "\n" + ability_bands_table(first) +
         (replay ? decision_agreement_table(results) : "") + "\n" +
         wrap(
             "Error: how far ability estimates are off (RMSE); learners differ by about 1. Coverage: how often the 90% "
             "range holds the truth. Pass/fail: right decisions. Exposure: the share of sessions that saw the most "
             "used question. Overlap: questions that two sessions share. Violations: sessions off the blueprint.");
}

/// The rule asked for and, with --compare, the others after it.
std::vector<SelectionRule> rules_to_simulate(const Invocation& invocation, SelectionRule chosen) {
  std::vector rules{chosen};
  for (const std::string& name : engine::selection_rule_names()) {
    if (invocation.has("compare") && name != engine::selection_rule(chosen).name) {
      rules.push_back(engine::selection_rule_named(name));
    }
  }
  return rules;
}

std::optional<irt::Responses> log_to_replay(const Invocation& invocation, const engine::Exam& exam) {
  if (const std::optional<std::string> file = invocation.text("replay")) {
    return engine::first_attempts_on(*exam.bank(), read_file_with(data::read_response_log, invocation, *file));
  }
  return invocation.has("replay-stored") ? std::optional(engine::load_first_attempts(exam).marks) : std::nullopt;
}

engine::SimulationOptions simulation_options_of(const Invocation& invocation) {
  const int sources = invocation.has("replay") + invocation.has("replay-stored") +
                      (invocation.has("learners") || invocation.has("truth") || invocation.has("write-log"));
  if (sources > 1) {
    throw UsageError("a replay takes its learners from one log, so --learners, --truth and --write-log do not apply");
  }
  engine::SimulationOptions options{.session = session_options_of(invocation), .keep_log = invocation.has("write-log")};
  options.session.seed = options.session.seed.value_or(1);
  options.learners = invocation.number<int>("learners", {1, engine::kMostSimulatedLearners}).value_or(options.learners);
  return options;
}

void run_simulate(Invocation& invocation) {
  engine::SimulationOptions options = simulation_options_of(invocation);
  const engine::Exam exam = invocation.exam();
  std::ranges::for_each(engine::preflight_session(exam, options.session), print_warning);
  if (const std::optional<std::string> file = invocation.text("truth")) {
    options.truth =
        engine::truth_in_bank(*exam.bank(), read_file_with(data::read_parameters, invocation, *file), *file);
  }
  const std::optional<irt::Responses> log = log_to_replay(invocation, exam);

  std::vector<SimulationResult> results;
  for (const SelectionRule rule : rules_to_simulate(invocation, options.session.select)) {
    ProgressLine progress;
    progress.show(fmt::format("Simulating {}…", engine::selection_rule(rule).name));
    options.session.select = rule;
    results.push_back(log ? engine::replay_sessions(exam, options.session, *log)
                          : engine::simulate_sessions(exam, options));
  }
  if (const std::optional<std::string> file = invocation.text("write-log")) {
    data::write_output_file(*file, engine::simulated_log_csv(*exam.bank(), results.front().log, *options.session.seed));
  }
  invocation.show([&] { return simulation_json(results); }, [&] { return simulation_text(results); });
}

}  // namespace

std::vector<Command> simulation_commands() {
  return {
      {.name = "simulate",
       .summary = "Measure an exam design on simulated learners, or replay a real log",
       .flags = exam_design_flags({{"learners", "N", "How many to simulate (default: 1000)"},
                                   {"compare", "", "Run every selection rule on the same learners"},
                                   {"truth", "FILE", "True parameters, where they differ from the calibration's"},
                                   {"write-log", "FILE", "Write the simulated answers as learner,item,correct"},
                                   {"replay", "FILE", "Draw the learners and their answers from a real log"},
                                   {"replay-stored", "", "The same with the database's responses"},
                                   encoding_flag()}),
       .example = "ogive simulate --learners 2000 --length 20 --compare",
       .run = run_simulate},
  };
}

}  // namespace ogive::tools
