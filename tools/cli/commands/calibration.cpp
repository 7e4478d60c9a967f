#include "ogive/tools/operations/calibration.hpp"

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"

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

std::string describe_activated(const data::CalibrationSummary& summary, const Invocation& /*invocation*/) {
  return wrap(fmt::format("Calibration {} is now active: {}.", summary.number, describe_basis(summary)));
}

StyledText describe_calibrated(const engine::CalibrateResult& result, const Invocation& invocation) {
  constexpr std::size_t kMostGroups = 10;
  std::string text = describe_activated(result.summary, invocation) +
                     wrap(fmt::format("Model: {}. {}", result.summary.model, result.model_reason), 2) +
                     wrap("Scale: " + result.scale, 2);
  text += result.learning.empty() ? "" : wrap("Learning: " + result.learning, 2);
  text += result.real_exam.empty() ? "" : wrap("Real exam: " + result.real_exam, 2);
  if (result.groups.size() <= kMostGroups) {
    for (const auto& [group, learners, ability] : result.groups) {
      text += wrap(fmt::format("Group {}: {}, mean ability {:.2f}, spread {:.2f}.", shorten(group, 30),
                               data::count_of(learners, "learner"), ability.mean, ability.sd),
                   2);
    }
  }
  return text + fmt::format("Next: {}\n", invocation.command_line("exam --learner NAME"));
}

void run_calibrate(Invocation& invocation) {
  const engine::CalibrateResult result = call(invocation, request_of<Calibrate>(invocation));
  std::ranges::for_each(result.warnings, print_warning);
  show_reply<Calibrate>(invocation, result, describe_calibrated);
}

StyledText describe_calibrations(const Listing<ListCalibrations::Entry>& listed, const Invocation& invocation) {
  const TableRows rows =
      table_rows(listed.results, [](const ListCalibrations::Entry& entry) -> std::vector<std::string> {
        return {std::to_string(entry.number), entry.active ? "active" : "", data::format_time(entry.created_at),
                entry.model, describe_basis(entry)};
      });
  return rows.empty() ? fmt::format("None yet. Next: {}\n", invocation.command_line("calibrate"))
                      : format_table({">Number", "", "Made", "Model", "Covers"}, rows);
}

StyledText describe_difference(const engine::CalibrationDifference& difference, const Invocation& /*invocation*/) {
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

}  // namespace

std::vector<Command> calibration_commands() {
  return {
      command_for<Calibrate>({.example = "ogive calibrate", .run = run_calibrate}),
      described_command<ListCalibrations>(describe_calibrations, {.example = "ogive calibration list"}),
      described_command<CompareCalibrations>(
          describe_difference, {.arguments = {"[FROM]", "[TO]"}, .example = "ogive calibration diff 1 2"}),
      described_command<ActivateCalibration>(describe_activated,
                                             {.arguments = {"NUMBER"}, .example = "ogive calibration activate 3"}),
      described_command<ActivateCalibration>(describe_activated,
                                             {.name = "calibration rollback",
                                              .summary = "Go back to the calibration before the active one",
                                              .example = "ogive calibration rollback"},
                                             {"calibration"}),
  };
}

}  // namespace ogive::tools
