#include "ogive/tools/json/calibration.hpp"

#include <limits>

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/advice.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/fitting.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

std::string describe_basis(const data::CalibrationSummary& summary) {
  const auto count = [](std::int64_t number, std::string_view noun) {
    return data::count_of(static_cast<std::size_t>(number), noun);
  };
  std::vector<std::string> parts;
  if (summary.votes > 0) {
    parts.push_back(count(summary.votes, "vote"));
  }
  if (summary.responses > 0) {
    parts.push_back(fmt::format("{} by {}", count(summary.responses, "response"), count(summary.learners, "learner")));
  }
  if (parts.empty()) {
    parts.emplace_back(summary.basis == "imported" ? "imported parameters" : "no votes or responses");
  }
  return fmt::format("{}, from {}", count(summary.items, "question"), data::join(parts, " and "));
}

std::string describe_activated(const data::CalibrationSummary& summary) {
  return wrap(fmt::format("Calibration {} is now active: {}.", summary.number, describe_basis(summary)));
}

void run_calibrate(Invocation& invocation) {
  const engine::CalibrateResult result = [&] {
    ProgressLine line;
    return advised(
        engine::calibrate(invocation.exam(), {.model = irt::parse_model(invocation.text("model").value_or("auto")),
                                              .new_scale = invocation.has("new-scale"),
                                              .progress = [&](const std::string& stage) { line.show(stage); }}),
        command_line_advice);
  }();
  std::ranges::for_each(result.warnings, print_warning);
  invocation.show([&] { return calibrate_result_json(result); },
                  [&] {
                    return describe_activated(result.summary) +
                           wrap(fmt::format("Model: {}. {}", result.summary.model, result.model_reason), 2) +
                           wrap("Scale: " + result.scale, 2) +
                           fmt::format("Next: {}\n", invocation.command_line("exam --learner NAME"));
                  });
}

void run_calibration_list(Invocation& invocation) {
  const engine::CalibrationHistory history = engine::calibration_history(invocation.exam());
  invocation.show([&] { return calibration_history_json(history); },
                  [&] {
                    TableRows rows;
                    rows.reserve(history.calibrations.size());
                    for (const data::CalibrationSummary& summary : history.calibrations) {
                      rows.push_back({std::to_string(summary.number), summary.number == history.active ? "active" : "",
                                      data::format_time(summary.created_at), summary.model, describe_basis(summary)});
                    }
                    return rows.empty() ? fmt::format("None yet. Next: {}\n", invocation.command_line("calibrate"))
                                        : format_table({">Number", "", "Made", "Model", "Covers"}, rows);
                  });
}

std::optional<int> calibration_argument(const Invocation& invocation, std::size_t position) {
  if (position >= invocation.arguments().size()) {
    return std::nullopt;
  }
  return parse_integer_argument("the calibration", invocation.arguments()[position], 1,
                                std::numeric_limits<int>::max());
}

StyledText describe_difference(const engine::CalibrationDifference& difference) {
  constexpr std::size_t kShown = 20;
  TableRows rows;
  for (const engine::ItemMove& move : std::span(difference.moves).first(std::min(kShown, difference.moves.size()))) {
    rows.push_back({move.item, fmt::format("{:+.1f}", 100 * move.share_change),
                    fmt::format("{:.2f} → {:.2f}", move.before.b, move.after.b),
                    fmt::format("{:.2f} → {:.2f}", move.before.a, move.after.a),
                    fmt::format("{} → {}", move.before.responses, move.after.responses)});
  }
  return wrap(
             fmt::format("From calibration {} to {}: {} in both, {} added, {} dropped. The learners' mean ability went "
                         "from {:.2f} to {:.2f}. The largest moves, in percentage points of the share right:",
                         difference.from.number, difference.to.number,
                         data::count_of(difference.moves.size(), "question"), difference.added.size(),
                         difference.dropped.size(), difference.from.ability_mean, difference.to.ability_mean)) +
         "\n" + format_table({"Question", ">Points", ">Difficulty", ">Discrimination", ">Responses"}, rows);
}

void run_calibration_diff(Invocation& invocation) {
  const std::optional<int> from = calibration_argument(invocation, 0);
  const std::optional<int> to = calibration_argument(invocation, 1);
  const engine::CalibrationDifference difference = engine::compare_calibrations(invocation.exam(), from, to);
  invocation.show([&] { return calibration_difference_json(difference); },
                  [&] { return describe_difference(difference); });
}

void run_calibration_activate(Invocation& invocation) {
  const std::optional<int> number = calibration_argument(invocation, 0);
  const data::CalibrationSummary summary = engine::activate_calibration(invocation.exam(), number);
  invocation.show([&] { return calibration_json(summary); }, [&] { return describe_activated(summary); });
}

}  // namespace

std::vector<Command> calibration_commands() {
  return {
      {.name = "calibrate",
       .summary = "Work out how hard each question is, from votes and responses",
       .flags = {model_flag(),
                 {"new-scale", "",
                  "Start afresh: drop imported parameters and anchors, and centre abilities on today's learners"}},
       .example = "ogive calibrate",
       .run = run_calibrate},
      {.name = "calibration list",
       .summary = "List the calibrations",
       .example = "ogive calibration list",
       .run = run_calibration_list},
      {.name = "calibration diff",
       .summary = "Show what moved between two calibrations (default: the active and the one before)",
       .arguments = {"[FROM]", "[TO]"},
       .example = "ogive calibration diff 1 2",
       .run = run_calibration_diff},
      {.name = "calibration activate",
       .summary = "Make any stored calibration the active one",
       .arguments = {"NUMBER"},
       .example = "ogive calibration activate 3",
       .run = run_calibration_activate},
      {.name = "calibration rollback",
       .summary = "Go back to the calibration before the active one",
       .example = "ogive calibration rollback",
       .run = run_calibration_activate},
  };
}

}  // namespace ogive::tools
