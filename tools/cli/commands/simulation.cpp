#include "ogive/tools/operations/simulation.hpp"

#include <fmt/core.h>

#include "ogive/data/output/output_file.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/sessions/flags.hpp"

namespace ogive::tools {
namespace {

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

void run_simulate(Invocation& invocation) {
  const int sources = invocation.has("replay") + invocation.has("replay-stored") +
                      (invocation.has("learners") || invocation.has("truth") || invocation.has("write-log"));
  if (sources > 1) {
    throw UsageError("a replay takes its learners from one log, so --learners, --truth and --write-log do not apply");
  }
  static_cast<void>(session_options_of(invocation));  // A design that makes no sense is a wrong command line.
  Simulate request = request_of(invocation, Simulate{.keep_log = invocation.has("write-log")});
  if (const std::optional<std::string> file = invocation.text("truth")) {
    request.truth = {*file, read_file_with(data::read_parameters, invocation, *file)};
  }
  if (const std::optional<std::string> file = invocation.text("replay")) {
    request.replay = read_file_with(data::read_response_log, invocation, *file);
  }
  const Simulate::Reply reply = call(invocation, std::move(request));
  std::ranges::for_each(reply.warnings, print_warning);
  if (const std::optional<std::string> file = invocation.text("write-log")) {
    data::write_output_file(*file, reply.log_csv);
  }
  invocation.show([&] { return Simulate::to_json(reply); }, [&] { return simulation_text(reply.results); });
}

}  // namespace

std::vector<Command> simulation_commands() {
  return {
      command_for<Simulate>({.flags = {{"truth", "FILE", "True parameters, where they differ from the calibration's"},
                                       {"write-log", "FILE", "Write the simulated answers as learner,item,correct"},
                                       {"replay", "FILE", "Draw the learners and their answers from a real log"},
                                       encoding_flag()},
                             .example = "ogive simulate --learners 2000 --length 20 --compare",
                             .run = run_simulate})};
}

}  // namespace ogive::tools
