#include "ogive/tools/operations/cohort.hpp"

#include <array>

#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"

namespace ogive::tools {
namespace {

StyledText describe_pooled_cohort(const analytics::Cohort& cohort, const Invocation& invocation) {
  if (cohort.learners == 0) {
    return fmt::format("There are no learners yet. Next: {}\n", invocation.command_line("exam --learner NAME"));
  }
  const auto share = [](std::optional<double> value) { return value ? fmt::format("{:.0f}%", 100 * *value) : "-"; };
  const TableRows rows =
      table_rows(cohort.domains, [&](const analytics::CohortDomain& pooled) -> std::vector<std::string> {
        const std::string unnamed = cohort.domains.size() == 1 ? "All questions" : "Questions without a domain";
        return {pooled.domain.name.empty() ? unnamed : shorten(pooled.domain.name, 30),
                share(pooled.domain.weight),
                std::to_string(pooled.scores.size()),
                std::to_string(pooled.answers),
                share(pooled.share_right()),
                share(pooled.expected_score())};
      });
  return wrap(data::count_of(cohort.learners, "learner") + ", weakest domain first:") +
         format_table({"Domain", ">Weight", ">Learners", ">Answers", ">Right", ">Expected"}, rows) + "\n" +
         wrap(
             "Right is the plain share of their first answers to each question. Expected is what they would score "
             "there on the real exam today, which allows for how hard those questions were and for what they have "
             "learned since.");
}

StyledText describe_suspects(const Listing<engine::SuspectLearner>& listed, const Invocation& /*invocation*/) {
  if (listed.results.empty()) {
    return wrap("Nobody's answers look like random clicks or copied keys, or came impossibly fast.");
  }
  const TableRows rows =
      table_rows(listed.results, [](const engine::SuspectLearner& suspect) -> std::vector<std::string> {
        constexpr std::array kReasons{"Looks like random clicking", "Looks like copied keys", "Too fast to have read"};
        const analytics::Suspect& finding = suspect.finding;
        return {shorten(suspect.learner.name, 30), kReasons.at(static_cast<std::size_t>(finding.reason)),
                fmt::format("{} of {}", finding.right, finding.answers), std::to_string(finding.too_fast)};
      });
  return format_table({"Learner", "Reason", ">Right", ">Too fast"}, rows) + "\n" +
         wrap(
             "Calibration leaves these learners out. Their answers are kept, and their own readiness is worked out as "
             "anyone's is. This is no proof of cheating: an outstanding learner can look like one who copies.");
}

}  // namespace

std::vector<Command> cohort_commands() {
  return {described_command<AssessCohort>(describe_pooled_cohort, {.example = "ogive cohort --group evening"}),
          described_command<ListSuspects>(describe_suspects, {.example = "ogive suspects"})};
}

}  // namespace ogive::tools
